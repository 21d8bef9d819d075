"""The routes for reviews, and for hints in steps."""

import json

import pytest

from cubeline.app import views

LOST = ["r1", "b3", "r1", "g5", "r1"]


@pytest.fixture(autouse=True)
def quickly(monkeypatch):
    monkeypatch.setattr("cubeline.analysis.reviews.DEFAULT_SECONDS", 0.1)
    monkeypatch.setattr("cubeline.analysis.reviews._REPORT_SECONDS", 0)
    monkeypatch.setattr("cubeline.analysis.review_search.nodes_in_a_second", lambda _: 50_000)


def reports(client, **body):
    response = client.post("/api/review", json=body)
    assert response.headers["content-type"] == "application/x-ndjson", response.text
    return [line["news"] for line in map(json.loads, response.iter_lines()) if "news" in line]


def test_a_review_streams_its_progress_and_ends_with_the_turning_point(client):
    *earlier, last = reports(client, game="cage", moves=LOST)
    assert earlier
    assert max(report["progress"] for report in earlier) < last["progress"] == 1
    fault = last["moves"][last["turning_point"] - 1]
    assert (fault["ply"], fault["better"]["player"]) == (4, 2)
    assert fault["reply"]["outcome"]["winner"] == fault["standing"]["proved"] == 1
    assert fault["reason"]["en"].startswith("This does not stop the threat")
    assert fault["reason"]["fr"].startswith("Ce coup ne pare pas la menace")


def test_a_review_and_a_hint_call_people_by_name(client, start):
    seats = [{"name": "Ada"}, {"name": "Ben"}]
    reason = reports(client, game="cage", moves=LOST, seats=seats)[-1]["moves"][-1]["reason"]
    assert reason["en"] == "This move gives Ada three on the back side."
    said = start("cage", "Ada Ben", moves="r1").post("clues").json()["what"]["text"]
    assert said["en"] == "Ada can force a win, but may not find it."


def test_of_a_long_game_only_the_end_is_sent(client, monkeypatch):
    monkeypatch.setattr("cubeline.analysis.review_search.MAX_PLIES", 2)
    last = reports(client, game="cage", moves=LOST)[-1]
    assert [move["ply"] for move in last["moves"]] == [4, 5]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, "chess"),
        ({"game": "cage", "moves": ["r1", "r2"]}, "ove 2"),
        ({"game": "qubic", "colours": ["r", "r"]}, "colour"),
    ],
)
def test_a_game_that_cannot_be_is_refused_before_any_work(client, body, cause):
    response = client.post("/api/review", json=body)
    assert response.status_code == 422
    assert cause in response.json()["message"]


def test_a_hint_comes_in_three_steps_and_changes_nothing(start):
    table = start(moves="y1 b5 y1 g7")
    clues = table.post("clues").json()
    assert clues["what"]["text"]["en"] == "You can win right now."
    assert (clues["where"]["cells"], clues["move"], clues["proof"]) == ([0, 8], "y1", "win")
    assert table.stored() == table.game


def test_a_hint_does_not_wait_for_the_engine_to_compile(start, monkeypatch):
    compiling = views.EngineView(ready=False, compiling=True)
    monkeypatch.setattr("cubeline.server.jobs.warmup.Warmup.status", lambda *_: compiling)
    monkeypatch.setattr("cubeline.bots.choose", None)
    clues = start("qubic", moves="Aa1 Db1 Ab1 Dc2 Ac1").post("clues").json()
    assert (clues["kind"], clues["move"], clues["proof"]) == ("threat", "Ad1", "only-move")


def test_a_stale_or_finished_game_gets_no_hint(start):
    assert start().post("clues", revision=7).status_code == 409
    assert start(moves=" ".join(LOST)).post("clues").status_code == 422


@pytest.mark.parametrize(
    "route", ["clues", "review", pytest.param("analysis", marks=pytest.mark.thorough)]
)
def test_help_with_a_game_under_way_makes_it_unrated(client, start, route):
    table = start(seats="Ada random")
    table.do("moves", move="r1")
    assert table.do("computer")["rating"]["unrated"] is None
    if route == "clues":
        assert table.post("clues").is_success
    else:
        body = {"game": "cage", "moves": table.moves} | (
            {"seconds": 1} if route != "review" else {}
        )
        assert client.post(f"/api/{route}", json=body).is_success
    stored = table.stored()
    assert stored["rating"]["unrated"] == ("hint" if route == "clues" else "analysis")
    assert stored["revision"] == table.game["revision"]
