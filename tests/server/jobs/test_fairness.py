"""One visitor's long work never keeps another waiting. The tests hold that work still."""

import inspect
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.routing import APIRoute

from cubeline.api.routing import reply
from cubeline.app import views
from cubeline.app.pacing import LONG_GAME
from cubeline.assistant.booklets import retrieval
from cubeline.server import app
from cubeline.server.access import VISITOR_COOKIE
from cubeline.storage import games

PATIENCE = 60  # only ever waited out by a test that is failing
LONG = {"game": "cage:repetition=off", "moves": ["r1", "b3", *["D"] * LONG_GAME]}


def cookie(letter):
    return {"cookie": f"{VISITOR_COOKIE}={letter * 43}"}


class Gate:
    """Holds up the calls of a function that *is_long* picks, and counts them."""

    def __init__(self, monkeypatch, home, name, is_long):
        self.reached, self.opened, self.held = threading.Event(), threading.Event(), 0
        original = getattr(home, name)

        def waiting(*args):
            if is_long(*args):
                self.held += 1
                self.reached.set()
                assert self.opened.wait(PATIENCE)
            return original(*args)

        monkeypatch.setattr(home, name, waiting)


@pytest.fixture
def server(connect):
    return connect(key=None)


def bob_plays(server):
    game = server.post("/api/games", json={"game": "cage", "seats": [{}, {}]}, headers=cookie("B"))
    path, move = f"/api/games/{game.json()['id']}/moves", {"move": "r1", "revision": 1}
    assert server.post(path, json=move, headers=cookie("B")).json()["revision"] == 2


@pytest.mark.parametrize(
    ("letters", "at_once"), [("A", 1), ("CDEFGHIJKLMNOPQRSTUVWXYZ", 3)], ids=["one", "many"]
)
def test_a_move_is_answered_beside_45_looks_at_long_games(server, monkeypatch, letters, at_once):
    gate = Gate(monkeypatch, views, "steps", lambda game: game.ply > LONG_GAME)
    with ThreadPoolExecutor(45) as pool:
        looks = [
            pool.submit(server.post, "/api/look", json=LONG, headers=cookie(letter))
            for letter in (letters * 45)[:45]
        ]
        try:
            assert gate.reached.wait(PATIENCE)
            bob_plays(server)
            assert gate.held <= at_once
        finally:
            gate.opened.set()
    assert {look.result().status_code for look in looks} == {200}


def test_a_question_is_answered_while_anothers_booklet_is_indexed(server, monkeypatch):
    def ask(letter):
        body = {"game": "cage", "question": "who starts?"}
        return server.post("/api/ask", json=body, headers=cookie(letter)).json()

    long = "".join(f"Page {n} says that the oldest player starts. " for n in range(1500))
    for letter, text in (("A", long), ("B", "The tallest player starts the game.")):
        server.post("/api/booklets?game=cage&title=Ours", content=text, headers=cookie(letter))
    gate = Gate(monkeypatch, retrieval, "sentences", lambda pages: len(pages[0]) > 1000)
    with ThreadPoolExecutor(20) as pool:
        asked = [pool.submit(ask, "A") for _ in range(20)]
        try:
            assert gate.reached.wait(PATIENCE)
            assert "tallest" in json.dumps(ask("B"))
            bob_plays(server)
        finally:
            gate.opened.set()
    assert all(one.result()["answer"] for one in asked) and gate.held == 1


@pytest.mark.parametrize("path", ["ask", "common-questions"])
def test_a_question_about_a_long_stored_game_is_bulk_work(server, monkeypatch, path):
    game = server.post("/api/games", json={**LONG, "seats": [{}, {}]}, headers=cookie("A")).json()
    monkeypatch.setattr("cubeline.app.pacing.LONG_RECORD", 100)
    gate = Gate(monkeypatch, games, "read_session", lambda _: True)
    question = {"question": "who starts?"} if path == "ask" else {}
    body = {"game": "cage", "id": game["id"], **question}
    with ThreadPoolExecutor(1) as pool:
        asked = pool.submit(server.post, f"/api/{path}", json=body, headers=cookie("A"))
        try:
            assert gate.reached.wait(PATIENCE)
            pools = server.app.state.jobs.scheduler.pools
            assert (pools["request"].running.total, pools["bulk"].running.total) == (0, 1)
        finally:
            gate.opened.set()
    assert asked.result().is_success


def test_no_route_runs_on_threads_that_the_scheduler_does_not_share(connect, monkeypatch):
    routes = []
    monkeypatch.setattr(app._App, "include_router", lambda _, it, **__: routes.extend(it.routes))
    connect()
    routes = [route for route in routes if isinstance(route, APIRoute)]
    assert len(routes) > 40
    assert [route.name for route in routes if not inspect.iscoroutinefunction(route.endpoint)] == []


@pytest.mark.parametrize("count", [0, 200, 201, 450])
def test_a_long_list_is_written_in_batches_that_join_up(count):
    problems = [f'"{n}", é]' for n in range(count)]
    written = reply(views.ImportView(games=[], known=3, problems=problems)).content
    assert json.loads(written) == {"games": [], "known": 3, "problems": problems}
