"""The trainer's progress, own mistakes and the puzzle rating through the API, as days go by."""

import json
from datetime import datetime, timedelta

import pytest

from cubeline.app import mistakes, repetition
from cubeline.puzzles import shipped
from cubeline.storage import cards, owners

from .test_puzzles import attempt, first, solve

#: The first player could have won on a1, and the second could have stopped that.
GAME = {"game": "score-four", "moves": ["a1", "d4", "a1", "c2", "a1", "b3", "d4"]}


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = owners.moment(owners.stamp())

        def wait(self, **time):
            self.now += timedelta(**time)

        def until(self, due):
            return datetime.fromisoformat(due) - self.now

    clock = Clock()
    for module in (repetition, mistakes, cards):
        monkeypatch.setattr(module, "stamp", lambda: owners.stamp_of(clock.now))
    return clock


def a_line(client):
    return next(line for line in client.get("/api/lines").json()["lines"] if len(line["steps"]) > 3)


def note(client, step, right):
    url = f"/api/lines/{a_line(client)['id']}/results"
    return client.post(url, json={"step": step, "right": right}).json()


def keep(client, *plies):
    return client.post("/api/mistakes", json=GAME | {"plies": plies}).json()["ids"]


def kept(client):
    return client.get("/api/puzzles").json()["mistakes"]


def drill(client, puzzle_id, move):
    return client.post(f"/api/puzzles/{puzzle_id}/moves", json={"move": move}).json()


def test_the_trainer_answers_a_move_in_one_line(client, data_dir):
    line = a_line(client)
    at = line["steps"][0]
    sent = client.post(f"/api/lines/{line['id']}/moves", json={"moves": line["moves"][: at + 1]})
    answer = json.loads(sent.text.splitlines()[-1])["news"]
    assert (answer["verdict"], answer["line"]) == ("keeps", [line["moves"][at + 1]])
    assert not data_dir.exists()


def test_a_missed_step_comes_back_at_ever_longer_intervals(client, clock):
    assert (note(client, 0, True)["next_step"], a_line(client)["due"]) == (1, None)
    assert clock.until(note(client, 1, False)["due"]) == timedelta(minutes=10)
    line = note(client, 1, True)  # straight after the miss, which proves no memory
    assert (line["next_step"], clock.until(line["due"])) == (2, timedelta(minutes=10))
    waits = []
    for _ in range(4):
        clock.wait(seconds=clock.until(line["due"]).total_seconds())
        assert (a_line(client)["is_due"], a_line(client)["next_step"]) == (True, 1)
        assert note(client, 0, True)["is_due"]  # an easier step is not the one that was missed
        line = note(client, 1, True)
        assert (line["is_due"], line["next_step"]) == (False, 2)
        waits.append(clock.until(line["due"]).days)
    assert waits == sorted(set(waits)) and waits[0] >= 1


def test_mistakes_are_kept_once_and_drilled(client, connect, clock):
    defence, win, again = keep(client, 6, 7, 6)
    assert defence == again and keep(client, 7) == [win]
    listed = {each["id"]: (each["goal"], each["played"], each["is_due"]) for each in kept(client)}
    assert listed == {defence: ("defend", "b3", True), win: ("win", "d4", True)}

    assert clock.until(drill(client, win, "a1")["due"]).days >= 1
    assert drill(client, defence, "b3")["fault"] == "loses"
    assert clock.until(drill(client, defence, "a1")["due"]) == timedelta(minutes=10)
    clock.wait(minutes=10)
    assert [(each["id"], each["is_due"]) for each in kept(client)] == [
        (defence, True),
        (win, False),
    ]
    assert clock.until(drill(client, win, "b1")["due"]) == timedelta(minutes=10)
    assert client.get("/api/puzzles").json()["standing"]["tried"] == 0

    guest = connect(key=None)
    assert (kept(guest), guest.delete(f"/api/mistakes/{win}").status_code) == ([], 404)
    assert client.delete(f"/api/mistakes/{win}").status_code == 204
    assert [each["id"] for each in kept(client)] == [defence]


def test_the_limit_on_mistakes_is_named(client, monkeypatch):
    monkeypatch.setattr(cards, "MAX_MISTAKES", 1)
    keep(client, 7)
    refused = client.post("/api/mistakes", json=GAME | {"plies": [6]})
    assert "at most 1 mistakes; remove some" in refused.json()["message"]
    assert len(kept(client)) == 1


def test_only_a_first_try_counts_for_the_rating_and_the_streak(client):
    one, two, three, four = list(shipped().values())[:4]
    ratings = [solve(client, one)["standing"]["rating"], solve(client, two)["standing"]["rating"]]
    missed = attempt(client, three, next(iter(first(three).wrong))).json()["standing"]
    assert 1500 < ratings[0] < ratings[1] > missed["rating"]
    after = solve(client, four)["standing"]
    assert after["provisional"]
    assert (after["tried"], after["streak"], after["best_streak"]) == (4, 1, 2)
    assert solve(client, three)["standing"] == solve(client, one)["standing"] == after
    client.delete("/api/puzzles/progress")
    assert client.get("/api/puzzles").json()["standing"]["rating"] == 1500


def test_a_bad_request_is_explained_and_stores_nothing(client, data_dir):
    url = f"/api/lines/{a_line(client)['id']}"
    three = {"game": "cage:players=3", "moves": ["r1"], "plies": [1]}
    for path, body, status, why in [
        ("/api/openings", {"game": "ttt3d"}, 422, "game"),
        ("/api/openings", {"game": "qubic", "moves": ["Aa1", "Aa1"]}, 422, "Move 2"),
        ("/api/lines/none/moves", {"moves": ["r1"]}, 404, "no line"),
        (f"{url}/moves", {"moves": []}, 422, "first player"),
        (f"{url}/results", {"step": 99, "right": True}, 422, "steps go from 0"),
        ("/api/mistakes", GAME | {"plies": [8]}, 422, "no move 8"),
        ("/api/mistakes", three, 422, "two players"),
        ("/api/puzzles/own-0123456789/help", {}, 404, "not among yours"),
    ]:
        response = client.post(path, json=body)
        assert (response.status_code, why in response.json()["message"]) == (status, True), path
    assert not data_dir.exists()
