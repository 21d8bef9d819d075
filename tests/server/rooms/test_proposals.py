"""Take-backs, draws, aids and rematches, which need everyone."""

import pytest

from cubeline.server import limits
from tests.server.rooms.guests import gone, play


def test_a_take_back_waits_for_everyone_and_returns_to_the_asker_s_turn(house):
    ada, bob, cy = tabs = house.table("qubic:players=3", 3)
    play(tabs, "Aa1 Ab1 Ac1 Ba1 Bb1")
    ada.do("propose", wish="take-back")
    assert bob.answer().room["proposal"]["waiting_for"] == [3] and len(bob.moves) == 5
    cy.answer()
    assert [tab.sync().moves for tab in tabs] == [["Aa1", "Ab1", "Ac1"]] * 3
    assert ada.room["proposal"] is None and ada.turn["revision"] == ada.revision


def test_a_take_back_restores_the_barred_move(house):
    ada, bob = house.table()
    play([ada, bob], "r1 b2 U g4")
    bob.do("propose", wish="take-back")
    ada.answer()
    assert bob.attempt("move", move="U'")["rule"] == "no-undo"


def test_there_must_be_a_move_to_take_back(house):
    ada, bob = house.table()
    ada.do("move", move="r1")
    assert "no move of yours" in bob.attempt("propose", wish="take-back")["message"]


def test_a_declined_proposal_is_shown_and_changes_nothing(house):
    ada, bob = house.table()
    ada.do("propose", wish="draw")
    bob.answer(False)
    assert ada.sync().room["proposal"]["declined_by"] == 2 and ada.outcome is None
    assert ada.do("move", move="r1").room["proposal"] is None


def test_an_offer_of_a_draw_outlasts_one_s_own_move_but_not_the_other_s(house):
    ada, bob = house.table()
    ada.do("propose", wish="draw").do("move", move="r1")
    number = bob.sync().room["proposal"]["number"]
    assert bob.room["proposal"]["waiting_for"] == [2]
    bob.do("move", move="b3")
    assert "no longer open" in bob.attempt("answer", number=number, agree=True)["message"]


def test_a_late_answer_is_no_answer_to_the_next_proposal(house):
    ada, bob = house.table()
    ada.do("move", move="r1").do("propose", wish="take-back")
    number = bob.sync().room["proposal"]["number"]
    ada.answer(False).do("propose", wish="draw")
    assert bob.attempt("answer", number=number, agree=True) and bob.outcome is None


def test_nobody_agrees_with_themselves_twice(house):
    ada, bob = house.table()
    ada.do("propose", wish="draw").do("propose", wish="draw").answer()
    assert ada.outcome is None
    assert "another proposal" in bob.attempt("propose", wish="aids")["message"].lower()
    assert bob.do("propose", wish="draw").outcome["reason"] == "agreed"


def test_aids_are_off_until_everyone_chooses_them(house):
    ada, bob = house.table()
    assert not ada.do("propose", wish="aids").room["aids"]
    assert bob.answer().room["aids"]
    assert bob.attempt("propose", wish="aids")["message"] == "That is already so."
    bob.do("propose", wish="no-aids")
    assert not ada.answer().room["aids"]


def test_a_rematch_moves_everyone_up_a_seat_with_their_colours(house):
    ada, bob = house.table("cage:players=3", levels=[None, None, "random"])
    assert "finish this game" in ada.attempt("propose", wish="rematch")["message"].lower()
    colours = [piece["colour"] for piece in bob.game["board"]["pieces"] if piece["player"] == 2]
    ada.do("propose", wish="draw")
    bob.answer().do("propose", wish="rematch")
    ada.answer()
    assert [seat["name"] for seat in ada.room["seats"]] == ["Bob", "", "Ada"]
    assert (ada.room["you"], bob.sync().room["you"], bob.room["saved"]) == (3, 1, None)
    assert [p["colour"] for p in bob.game["board"]["pieces"] if p["player"] == 1] == colours
    bob.do("move", move=f"{colours[0]}1").until(lambda: len(bob.moves) == 2)
    ada.do("propose", wish="draw")
    bob.answer()
    assert ada.guest.http("GET", "games").json()["total"] == 2


@pytest.mark.parametrize("wish", ["draw", "take-back", "aids"])
def test_a_finished_game_takes_only_a_rematch(house, wish):
    ada, bob = house.table()
    play([ada, bob], "r1 b3 r1 g5 r1")
    assert bob.attempt("propose", wish=wish)["message"] == "The game is over."


def test_a_hint_needs_aids_and_is_for_the_mover_alone(house, monkeypatch):
    async def only_the_rules(*_):
        return "rules"

    monkeypatch.setattr("cubeline.server.jobs.runner.ScheduledJobs.means", only_the_rules)
    ada, bob = house.table()
    play([ada, bob], "r1 b3 r1 g5")

    def hint(guest):
        return guest.http("POST", f"rooms/{ada.id}/clues", {"revision": ada.revision})

    assert "without hints" in hint(ada.guest).json()["message"]
    ada.do("propose", wish="aids")
    bob.answer()
    assert [hint(guest).status_code for guest in (bob.guest, house.guest())] == [403, 403]
    assert hint(ada.guest).json()["move"] == "r1"


def step_away(monkeypatch, tab, other, how):
    monkeypatch.setattr(limits, "ABSENCE_SECONDS", 0)
    if how == "left":
        tab.do("leave")
    else:
        gone(tab, other)
        other.do("stand-in", seat=tab.room["you"])


@pytest.mark.parametrize("away", ["absent", "left"])
@pytest.mark.parametrize("wish", ["draw", "aids", "take-back"])
def test_a_stand_in_agrees_to_nothing_in_a_person_s_name(house, monkeypatch, away, wish):
    ada, bob = house.table()
    play([ada, bob], "r1 b3")
    ada.do("propose", wish=wish)
    step_away(monkeypatch, bob, ada, away)
    assert ada.sync().room["proposal"]["waiting_for"] == [2]
    assert (ada.outcome, ada.room["aids"], len(ada.moves)) == (None, False, 2)
    bob.guest.enter(bob.id).answer()
    assert ada.sync().outcome or ada.room["aids"] or not ada.moves


def test_a_stand_in_s_own_moves_can_be_taken_back_but_no_earlier_one(house, computer, monkeypatch):
    ada, bob = house.table()
    play([ada, bob], "r1 b3 r2")
    computer.set()
    step_away(monkeypatch, bob, ada, "left")
    ada.until(lambda: len(ada.moves) == 4)
    assert ada.do("propose", wish="take-back").moves == ["r1", "b3"]
    assert ada.do("propose", wish="take-back").room["proposal"]["waiting_for"] == [2]


@pytest.mark.parametrize("away", ["absent", "left"])
def test_a_rematch_waits_for_someone_who_was_away_at_the_end(house, monkeypatch, away):
    ada, bob = house.table()
    step_away(monkeypatch, bob, ada, away)
    ada.do("resign").do("propose", wish="rematch")
    assert (ada.room["phase"], ada.room["proposal"]["waiting_for"]) == ("finished", [2])
    back = bob.guest.enter(bob.id)
    assert back.room["phase"] == "finished" and back.room["seats"][1]["away"] is None
    assert back.answer().do("move", move="b1").room["you"] == 1


def test_no_stand_in_can_be_called_to_start_a_rematch(house, monkeypatch):
    monkeypatch.setattr(limits, "ABSENCE_SECONDS", 0)
    ada, bob = house.table()
    bob.do("resign")
    gone(bob, ada)
    ada.do("propose", wish="rematch")
    assert ada.attempt("stand-in", seat=2)["message"] == "The game is over."
    assert ada.room["phase"] == "finished"


@pytest.mark.parametrize("restart", [False, True])
def test_a_rematch_waits_for_someone_who_asked_for_it_and_then_went_off(house, restart):
    ada, bob = house.table()
    bob.do("resign").do("propose", wish="rematch")
    gone(bob, ada)
    if restart:
        house.restart()
        ada = ada.guest.enter(ada.id)
    ada.answer()
    assert (ada.room["phase"], ada.room["proposal"]["waiting_for"]) == ("finished", [2])
    assert bob.guest.enter(bob.id).room["phase"] == ada.sync().room["phase"] == "playing"
