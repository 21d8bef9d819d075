"""Computers think without holding anything up, and never move in a game that has changed."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from cubeline import bots
from cubeline.server.jobs.runner import ScheduledJobs

PATIENCE = 60  # only ever waited out by a test that is failing


@pytest.fixture
def later(client, experts):
    """Make a request in the background."""
    with ThreadPoolExecutor(20) as pool:
        yield pool.submit
        experts.let_go.set()


def test_the_real_engine_hints_and_plays_the_win(client, start):
    table = start(seats="strong Ada", moves="r1 b3 r1 g5")
    assert table.post("clues").json()["move"] == "r1"
    assert table.do("computer")["outcome"]["winner"] == 1
    assert client.get("/api/engine?game=cage").json() == {"ready": True, "compiling": False}
    assert "game is over" in table.post("computer").text


def test_two_requests_share_one_search(client, start, experts, later, monkeypatch):
    share, asked = ScheduledJobs.share, threading.Semaphore(0)
    monkeypatch.setattr(ScheduledJobs, "share", lambda *args: (asked.release(), share(*args))[1])
    table = start(seats="expert Ada")
    both = [later(table.post, "computer") for _ in range(2)]
    assert asked.acquire(timeout=PATIENCE) and asked.acquire(timeout=PATIENCE)
    table.stored()
    experts.let_go.set()
    assert [len(one.result().json()["steps"]) for one in both] == [1, 1]
    assert (experts.searches, table.stored()["revision"]) == (1, 2)


@pytest.mark.parametrize("search", ["computer", "clues"])
@pytest.mark.parametrize("change", ["undo", "draw", "resign", "delete"])
def test_a_change_stops_the_search_and_its_move_is_never_made(
    client, start, experts, later, search, change, monkeypatch
):
    def hint(game, *, stop, **_):
        bots.choose(game, "expert", stop=stop, time_ms=None)
        yield None

    monkeypatch.setattr("cubeline.analysis.hints.hinting", hint)
    monkeypatch.setattr("cubeline.server.jobs.runner._POLLS", 1)
    table = start(seats="Ada expert", moves="r1")
    waiting = later(table.post, search)
    assert experts.began.acquire(timeout=PATIENCE)
    if change == "delete":
        client.delete(table.url)
    else:
        table.do(change, **({"player": 1} if change == "resign" else {}))
    assert waiting.result(PATIENCE).status_code == 409
    assert experts.stopped.wait(PATIENCE)
    assert change == "delete" or table.stored() == table.game


def test_a_change_by_another_process_wins_over_the_computers_move(connect, start, experts, later):
    table = start(seats="Ada expert", moves="r1")
    waiting = later(table.post, "computer")
    assert experts.began.acquire(timeout=PATIENCE)
    connect().post(f"{table.url}/undo", json={"revision": 1})
    experts.let_go.set()
    assert (waiting.result().status_code, table.stored()["steps"]) == (409, [])


def test_other_levels_do_not_queue_behind_experts(start, experts, later):
    waiting = [later(start(seats="expert Ada").post, "computer") for _ in range(8)]
    assert experts.began.acquire(timeout=PATIENCE)
    for level in ("random", "child", "casual", "strong"):
        assert start(seats=f"{level} Ada").do("computer")["steps"]
    assert experts.searches <= 4 and not any(request.done() for request in waiting)


def test_too_many_searches_are_refused(start, experts, later):
    tables = [
        start(seats="expert Ada") for _ in range(16 + 1)
    ]  # the limit in docs/reference/server.md
    asked = [later(table.post, "computer") for table in tables]
    assert next(as_completed(asked, PATIENCE)).result().status_code == 429
    experts.let_go.set()
    assert sorted(one.result().status_code for one in asked) == [200] * 16 + [429]


def test_a_compile_holds_up_only_those_who_need_it(client, start, experts, later, monkeypatch):
    def prepare(rules, level, on_compile):
        if rules.family == "grid":
            on_compile()
            experts.began.release()
            experts.let_go.wait()

    monkeypatch.setattr(bots, "prepare", prepare)
    table = start("qubic", "casual Ada")
    waiting = later(table.post, "computer")
    assert experts.began.acquire(timeout=PATIENCE)
    assert client.get("/api/engine?game=tetrano").json() == {"ready": False, "compiling": True}
    start("qubic", "child Ada").do("computer")
    start("cage", "casual Ada").do("computer")
    table.do("draw")
    assert waiting.result(PATIENCE).status_code == 409
    experts.let_go.set()
    start("qubic", "casual Ada").do("computer")


def test_an_engine_that_cannot_load_is_reported_and_tried_again(start, experts, monkeypatch):
    monkeypatch.setattr("cubeline.server.jobs.warmup._RETRY_SECONDS", 0)
    table = start(seats="strong Ada")
    with monkeypatch.context() as broken:
        broken.setattr(bots, "prepare", lambda *_, **__: 1 / 0)
        response = table.post("computer")
    assert response.status_code == 503 and "cannot play here" in response.text
    assert len(table.do("computer")["steps"]) == 1
