"""The room, its list entry, the saved game and the record say the same of who played and won."""

import pytest

from cubeline import records
from cubeline.server import limits
from tests.server.rooms.guests import gone

#: Bob, in the second seat, lacks only Aa1, which is the stand-in's choice.
BOB_WINS = {
    2: ["Dd4", "Aa2", "Dd3", "Aa3", "Cb2", "Aa4"],
    3: ["Dd4", "Aa2", "Bc1", "Dd3", "Aa3", "Bb4", "Cb2", "Aa4", "Cd1"],
}


def accounts(tab):
    """The seats and the outcome, as each place has them."""
    guest = tab.sync().guest
    (listed,), (saved,) = (
        guest.http("GET", "rooms").json(),
        guest.http("GET", "games").json()["games"],
    )
    opened, again = guest.http("GET", f"games/{saved['id']}").json(), guest.enter(tab.id).game
    told = [(each["seats"], each["outcome"]) for each in (listed, saved, opened, again)]
    return [*told, (tab.room["players"], tab.outcome)]


@pytest.mark.parametrize(
    ("people", "how", "reason"),
    [(3, "resign", "resigned"), (3, "flag", "time"), (2, "leave", "away"), (3, "vanish", "away")],
)
def test_a_stand_in_s_win_is_nowhere_the_person_s(
    house, computer, monkeypatch, people, how, reason
):
    monkeypatch.setattr(limits, "ABSENCE_SECONDS", 0)
    given, clock = BOB_WINS[people], {"seconds": 600}
    ada, bob, *others = house.table(f"qubic:players={people}", people, moves=given, clock=clock)
    ada.do("move", move="Da2")
    if how == "flag":
        house.app.state.rooms._rooms[ada.id].channel.since -= 600
        assert bob.attempt("move", move="Aa1")["status"] == 403
    elif how == "vanish":
        gone(bob, ada)
        ada.do("stand-in", seat=2)
    else:
        bob.do(how)
    left = {"reason": reason, "ply": len(given) + 1}
    if reason != "away":  # everyone is told at once
        assert [tab.sync().room["players"][1]["left"] for tab in (ada, *others)] == [left] * 2
    computer.set()
    ada.until(lambda: ada.room["phase"] == "finished")
    for tab in (ada, bob.guest.enter(bob.id)):
        (seats, outcome), *rest = accounts(tab)
        assert rest == [(seats, outcome)] * 4
        assert (seats[1]["name"], seats[1]["left"]) == ("Bob", left)
        assert (outcome["winner"], outcome["stand_in"]) == (2, True)
    (record,) = records.loads(bob.guest.http("GET", "export").text)
    assert (record.tags["Player2"], record.tags["WonBy"]) == ("Bob", "stand-in")


def test_stepping_away_for_no_move_leaves_the_win_one_s_own(house):
    ada, bob = house.table()
    bob.do("leave")
    ada.do("resign")
    for seats, outcome in accounts(bob):
        assert seats[1] == {"name": "Bob", "level": None} and not outcome.get("stand_in")


def test_a_saved_game_cannot_be_changed_into_another_result(house):
    ada, _ = house.table()
    ada.do("move", move="r1").do("resign")
    path = f"games/{ada.room['saved']}"
    refused = ada.guest.http("POST", f"{path}/undo", {"revision": 1})
    assert refused.status_code == 422 and "played in a room" in refused.json()["message"]
    kept = ada.guest.http("GET", path).json()
    assert (kept["outcome"]["winner"], kept["can_undo"]) == (2, False)


def test_a_player_who_gets_the_owner_s_key_during_a_game_finds_it_among_the_owner_s(house):
    ada, _ = house.table()
    ada.guest.headers["authorization"] = house.owner().headers["authorization"]
    saved = ada.guest.enter(ada.id).do("resign").room["saved"]
    assert [game["id"] for game in house.owner().http("GET", "games").json()["games"]] == [saved]


def test_a_refusal_calls_people_by_name(house):
    ada, _ = house.table()
    message = ada.attempt("move", move="b1")["message"]
    assert "Bob" in message and "Ada" in message and "player 2" not in message


def test_each_seat_s_copy_goes_to_its_profile_unless_that_has_been_deleted(house):
    guests = [house.owner() for _ in range(3)]
    ids = [
        guest.http("POST", "profiles", {"name": name, "symbol": "sun"}).json()["id"]
        for guest, name in zip(guests, ("Ada", "Bob", "Cy"), strict=True)
    ]
    body = {"game": "qubic:players=3", "moves": [*BOB_WINS[3], "Da2"], "seat": 1}
    room = guests[1].http("POST", f"rooms?profile={ids[1]}", body).json()["id"]
    bob = guests[1].enter(room, f"?profile={ids[1]}")
    ada = guests[0].enter(room, f"?profile={ids[0]}").do("sit", seat=2, name="Ada")
    guests[2].enter(room, f"?profile={ids[2]}").do("sit", seat=3, name="Cy")
    guests[1].enter(room, f"?profile={ids[0]}")  # another tab does not change whose seat it is
    bob.do("start")
    guests[2].http("DELETE", f"profiles/{ids[2]}")
    ada.do("move", move="Aa1")
    for tab, profile in ((ada, ids[0]), (bob, ids[1])):
        listed = tab.guest.http("GET", f"games?profile={profile}").json()["games"]
        assert [game["id"] for game in listed] == [tab.sync().room["saved"]]
    assert house.database.query("SELECT count(*) FROM games") == [(2,)]
