"""Puzzles and progress through the API."""

import errno

import pytest

from cubeline.puzzles import shipped
from cubeline.storage.database import Database


@pytest.fixture
def puzzle():
    """A win in two with more than one right first move."""
    return next(p for p in shipped().values() if p.moves == 2 and len(first(p).right) > 1)


def first(puzzle):
    return puzzle.steps[puzzle.position]


def attempt(client, puzzle, move, *line):
    return client.post(f"/api/puzzles/{puzzle.id}/moves", json={"move": move, "line": line})


def solve(client, puzzle):
    *line, last = puzzle.solution()
    return attempt(client, puzzle, last, *line).json()


def statuses(client):
    listed = client.get("/api/puzzles").json()["puzzles"]
    return {each["id"]: each["status"] for each in listed if each["status"] != "new"}


def test_the_list_gives_no_move_away_and_stores_nothing(client, data_dir):
    listed = client.get("/api/puzzles?date=2027-03-01").json()
    assert [each["id"] for each in listed["puzzles"]] == list(shipped())
    assert set(listed["puzzles"][0]) == {
        *("id", "game", "position", "cells", "goal", "moves"),
        *("safe_for", "grade", "themes", "rating", "status"),
    }
    assert {board["game"] for board in listed["boards"]} == {"cage", "qubic", "score-four"}
    assert client.get("/api/puzzles?date=2027-03-01").json()["daily"] == listed["daily"]
    assert client.get("/api/puzzles?date=2027-03-02").json()["daily"] != listed["daily"]
    assert not data_dir.exists()


def test_every_move_that_wins_in_time_is_accepted(client, puzzle):
    for move in first(puzzle).right:
        verdict = attempt(client, puzzle, move).json()
        assert (verdict["fault"], verdict["status"]) == (None, None)
        position = puzzle.position.play(move).play(verdict["reply"])
        for last in position.legal_moves():
            outcome = position.play(last).outcome()
            won = bool(outcome and outcome.winner == position.to_move)
            fault = attempt(client, puzzle, last, move, verdict["reply"]).json()["fault"]
            assert (fault is None) == won
        client.delete("/api/puzzles/progress")


def test_progress_outlasts_the_server_and_can_be_cleared(connect, puzzle):
    assert solve(connect(), puzzle)["status"] == "solved"
    client = connect()
    assert statuses(client) == {puzzle.id: "solved"}
    assert client.delete("/api/puzzles/progress").status_code == 204
    assert statuses(client) == {}


def test_a_wrong_move_or_a_hint_makes_it_solved_with_help(client, puzzle):
    assert attempt(client, puzzle, next(iter(first(puzzle).wrong))).json()["status"] == "tried"
    assert solve(client, puzzle)["status"] == "helped"
    client.delete("/api/puzzles/progress")
    url = f"/api/puzzles/{puzzle.id}/help"
    english = client.post(url, json={}).json()
    french = client.post(url, json={}, headers={"accept-language": "fr"}).json()
    assert english["solution"] == french["solution"] == puzzle.solution()
    assert english["clues"][0]["text"] != french["clues"][0]["text"]
    assert solve(client, puzzle)["status"] == "helped"


def test_each_visitor_has_their_own_progress(connect, puzzle):
    local, guest, other = connect(), connect(key=None), connect(key=None)
    guest.get("/")  # which brings the cookie
    solve(guest, puzzle)
    other.delete("/api/puzzles/progress")
    assert (statuses(local), statuses(other)) == ({}, {})
    assert statuses(guest) == {puzzle.id: "solved"}


def test_a_full_disk_does_not_withhold_the_answer(client, puzzle, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "full")

    monkeypatch.setattr(Database, "_connect", full)
    verdict = solve(client, puzzle)
    assert (verdict["fault"], verdict["status"]) == (None, None)
    assert "the disk is full" in verdict["unsaved"]


def test_a_bad_request_is_explained_and_costs_no_progress(client, puzzle):
    move = puzzle.solution()[0]
    cage = next(p for p in shipped().values() if p.position.barred_moves())
    for response, status, why in [
        (client.post("/api/puzzles/none/help", json={}), 404, "no puzzle"),
        (attempt(client, puzzle, "Zz9"), 422, "Zz9"),
        (attempt(client, puzzle, move, move), 422, "not right moves"),
        (attempt(client, cage, cage.position.barred_moves()[0]), 422, "reverse"),
        (client.get("/api/puzzles?date=tomorrow"), 422, "date"),
    ]:
        assert (response.status_code, why in response.json()["message"]) == (status, True)
    assert statuses(client) == {}
