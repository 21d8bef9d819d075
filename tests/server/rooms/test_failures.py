"""Things that cross, fail, or go on for too long."""

import threading
import time
from dataclasses import replace

import pytest

from cubeline import records
from cubeline.i18n import Text
from cubeline.rooms import actions as acts
from cubeline.rooms.store import RoomWrite
from cubeline.server import limits
from cubeline.storage.database import DiskFullError
from tests.rooms.stock import loaded
from tests.server.rooms.conftest import hold_writes
from tests.server.rooms.guests import gone, play


@pytest.fixture
def full_disk(monkeypatch):
    """While this is set, no change to a room can be stored."""
    is_full, run = threading.Event(), RoomWrite.run

    def unless_full(change, connection):
        if is_full.is_set():
            raise DiskFullError(Text("the disk is full"), Text("the disk is full"))
        run(change, connection)

    monkeypatch.setattr(RoomWrite, "run", unless_full)
    return is_full


def test_someone_who_returns_while_a_stand_in_is_being_stored_keeps_their_seat(house, monkeypatch):
    ada, bob = house.table()
    gone(bob, ada)
    monkeypatch.setattr(limits, "ABSENCE_SECONDS", 0)
    reached, go_on = hold_writes(monkeypatch)
    ada.say("stand-in", seat=2)
    assert reached.wait(30)
    back = bob.guest.knock(bob.id)
    back.until(lambda: back.room)
    go_on.set()
    ada.sync()
    assert back.sync().room["seats"][1]["away"] is None


def test_coming_back_stores_nothing_unless_a_computer_stands_in(house):
    ada, bob = house.table()
    version = loaded(house.database, ada.id).version
    bob.guest.enter(bob.id)
    assert loaded(house.database, ada.id).version == version


def test_the_time_that_a_room_lay_on_the_disk_counts_as_absence(house, monkeypatch):
    ada, bob = house.table()
    house.restart()
    path = f"rooms/{ada.id}"
    assert "may be back" in ada.guest.http("DELETE", path).json()["message"]
    house.restart()
    monkeypatch.setattr(limits, "ABSENCE_SECONDS", 0.2)
    while house.app.state.rooms._uptime._seconds < 0.25:  # which leaves out a long pause
        time.sleep(0.05)
    assert ada.guest.http("DELETE", path).status_code == 204
    assert bob.guest.knock(bob.id).last_words() == 4404


def test_a_room_is_not_closed_on_someone_who_has_stepped_away_but_is_there(house, computer):
    ada, bob, cy = house.table("qubic:players=3", 3)
    bob.do("leave")
    cy.do("resign")
    path = f"rooms/{ada.id}"
    assert ada.guest.http("DELETE", path).json()["message"] == "Bob is still here."
    bob.do("resign")
    assert ada.guest.http("DELETE", path).status_code == 204


def test_nobody_loses_on_time_while_the_disk_is_full(house, full_disk):
    ada, bob = house.table(clock={"seconds": 600})
    ada.do("move", move="r1")
    (live,) = house.app.state.rooms._rooms.values()
    full_disk.set()
    for thought in (500, 700):  # the second outlasts the clock
        live.channel.since -= thought
        assert bob.attempt("move", move="b3")["status"] == 507
        assert ada.sync().room["clock"]["left_ms"][1] > 550_000
        live.channel.since -= 40
        assert ada.guest.enter(ada.id).room["clock"]["left_ms"][1] <= 560_000
    full_disk.clear()
    assert bob.do("move", move="b3").outcome is None


def test_a_computer_s_move_earns_its_seat_no_time(house):
    ada, _ = house.table(clock={"seconds": 600, "increment": 100})
    room = loaded(house.database, ada.id)
    room.seats = [replace(place, away="left") for place in room.seats]
    for move in ("r1", "b3", "r2"):
        acts.computer_move(room, room.revision, move)
    assert room.clock.left == (600_000, 600_000)


def test_the_clock_stops_when_no_more_moves_are_allowed(house, monkeypatch):
    for module in ("rooms.room", "session"):
        monkeypatch.setattr(f"cubeline.{module}.MAX_MOVES", 2)
    ada, bob = house.table(clock={"seconds": 600})
    play([ada, bob], "r1 b3")
    assert "at most 2 moves" in ada.attempt("move", move="r2")["message"]
    assert ada.guest.enter(ada.id).room["clock"]["running"] is None
    bob.do("propose", wish="take-back")
    assert ada.answer().room["clock"]["running"] == 2


def test_what_a_stand_in_wins_is_not_in_the_person_s_score(house, computer):
    computer.set()
    (ada,) = house.table(
        "qubic", 1, levels=[None, "child"], moves=["Aa2", "Dd4", "Aa3", "Dd3", "Aa4", "Cb2"]
    )
    ada.do("leave").until(lambda: ada.room["phase"] == "finished")
    assert ada.outcome["winner"] == 1
    listed = ada.guest.http("GET", "games").json()
    assert listed["total"] == 1 and not listed["scores"]


@pytest.mark.parametrize(
    "name", ['"]\\ {x}', "a\u2028b\ufeff", "cubeline expert", "\U0001f3b2" * 60]
)
def test_any_name_survives_into_the_record(house, name):
    ada, bob = house.lobby()
    bob.do("sit", seat=2, name=name).do("start").do("resign")
    (record,) = records.loads(ada.guest.http("GET", "export").text)
    assert (record.tags["Player2"], record.tags["Seats"]) == (name, "human,human")


@pytest.mark.parametrize("game", ["cage:cubes=3+5", "cage:players=3,cubes=2+3+4"])
def test_a_rematch_with_a_handicap_is_read_back_as_it_was_shown(house, game):
    tabs = house.table(game, game.count("+") + 1)
    for wish in ("draw", "rematch"):
        for tab in tabs:
            tab.do("propose", wish=wish)
    shown = tabs[0].sync().game
    house.restart()
    assert tabs[0].guest.enter(tabs[0].id).game == shown
    (first,) = records.loads(tabs[0].guest.http("GET", "export").text)
    assert first.game.rules.cubes[1] == loaded(house.database, tabs[0].id).game.rules.cubes[0]
