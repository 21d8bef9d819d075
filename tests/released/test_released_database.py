"""The database of cdb78de opens whole. Expected values are its raw rows."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.server.rooms.conftest import House
from tests.server.rooms.guests import Guest

GAMES = {
    "u9ggz34b2cuu": "r1 b3 r1 g5 r1",
    "y8wqa6z7nwm9": "Aa1 Bb2 Cc3",
    "fjd9bkhq35ng": "r1 b3 y5 U flip",
    "7cph6r978kk4": "Aa1 B Cc3 D'",
}
ROOM = "efeqa34hx9at"


def get(client, path):
    response = client.get(f"/api/{path}")
    assert response.status_code == 200, response.text
    return response


def moment(microseconds):
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(microseconds=microseconds)


def holds(found, stored):
    """Whether *found* says all that *stored* does. Later versions may say more."""
    if isinstance(stored, dict):
        return isinstance(found, dict) and all(holds(found[k], v) for k, v in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def moves_of(game):
    return [step["move"] for step in game["steps"]]


def test_the_list_has_the_four_games_latest_first(client, rows):
    library, stored = get(client, "games").json(), rows("games")
    assert [game["id"] for game in library["games"]] == list(reversed(GAMES))
    assert library["total"] == 4
    for game in library["games"]:
        summary = json.loads(stored[game["id"]]["summary"])
        assert game["board"]["game"] == summary.pop("game")
        del summary["colours"]
        assert holds(game, summary)
        assert datetime.fromisoformat(game["updated"]) == moment(stored[game["id"]]["updated"])


@pytest.mark.parametrize("game_id", GAMES)
def test_a_game_has_its_moves_seats_result_and_record(client, rows, game_id):
    game, row = get(client, f"games/{game_id}").json(), rows("games")[game_id]
    summary = json.loads(row["summary"])
    assert moves_of(game) == GAMES[game_id].split()
    assert (game["revision"], game["now"]["cells"]) == (row["revision"], summary["cells"])
    assert holds(game, {"seats": summary["seats"], "outcome": summary["outcome"]})
    for path in (f"games/{game_id}/record", "export"):
        assert set(row["record"].splitlines()) <= set(get(client, path).text.splitlines())


@pytest.mark.parametrize(("game_id", "move"), [("fjd9bkhq35ng", "y8"), ("7cph6r978kk4", "Dd4")])
def test_an_unfinished_game_is_played_on(connect, rows, game_id, move):
    body = {"revision": rows("games")[game_id]["revision"], "move": move}
    response = connect().post(f"/api/games/{game_id}/moves", json=body)
    assert response.is_success, response.text
    assert moves_of(response.json()) == [*GAMES[game_id].split(), move]


@pytest.mark.parametrize("game_id", GAMES)
def test_the_terminal_replays_a_game_by_its_id(cli, game_id):
    result = cli(f"replay {game_id} --json")
    assert (result.status, result.err) == (0, "")
    assert result.json[0]["moves"] == GAMES[game_id].split()


def test_the_questions_keep_their_answers_and_sources(client, rows):
    history, stored = get(client, "history").json(), rows("questions")
    assert [asked["question"] for asked in history["answers"]] == [
        "can I flip now?",
        "qui prépare le thé ?",
    ]
    for asked in history["answers"]:
        row = stored[asked["id"]]
        answer = json.loads(row["answer"])
        ruling = answer.pop("ruling")
        assert holds(asked, answer | {"game": row["game"]})
        assert (asked["ruling"] and asked["ruling"]["move"]) == (ruling and ruling["move"])
        assert datetime.fromisoformat(asked["asked"]) == moment(row["asked"])
    assert get(client, "history?search=prepare").json()["total"] == 1


def test_the_booklet_keeps_its_file_and_pages_and_is_quoted(client, rows):
    ((booklet_id, row),) = rows("booklets").items()
    (booklet,) = get(client, "booklets").json()["booklets"]
    assert holds(booklet, {"id": booklet_id, "game": "qubic", "title": "Club", "pages": 2})
    assert get(client, f"booklets/{booklet_id}/file").content == row["data"]
    pages = [get(client, f"booklets/{booklet_id}/pages/{n}").json()["text"] for n in (1, 2)]
    assert pages == json.loads(row["pages"])
    body = {"game": "qubic", "question": "une partie dure dix minutes ?"}
    sources = client.post("/api/ask", json=body).json()["sources"]
    assert (booklet_id, 2) in [(source["booklet"], source["page"]) for source in sources]


def test_the_booklet_can_be_read_again_and_stays_the_same_booklet(client):
    (before,) = get(client, "booklets").json()["booklets"]
    text = get(client, f"booklets/{before['id']}/pages/2").json()["text"]
    after = client.post(f"/api/booklets/{before['id']}/reread").json()
    assert before["outdated"] and after == before | {"outdated": False}
    assert get(client, f"booklets/{before['id']}/pages/2").json()["text"] == text


def test_the_puzzle_that_was_tried_still_is(client):
    statuses = {each["id"]: each["status"] for each in get(client, "puzzles").json()["puzzles"]}
    assert {key: status for key, status in statuses.items() if status != "new"} == {
        "001c496056": "tried"
    }


def test_that_try_counts_for_a_rating_and_practice_can_be_stored(client):
    standing = get(client, "puzzles").json()["standing"]
    assert standing["tried"] == 1 and standing["rating"] < 1500
    line = get(client, "lines").json()["lines"][0]
    client.post(f"/api/lines/{line['id']}/results", json={"step": 0, "right": True})
    assert (line["learnt"], get(client, "lines").json()["lines"][0]["learnt"]) == (0, 1)


def test_the_guests_get_their_seats_back_and_play_on(released):
    house = House(released)
    try:
        guests = [Guest(house.address, letter * 43) for letter in "AB"]
        for seat, guest in enumerate(guests, start=1):
            (listed,) = guest.http("GET", "rooms").json()
            assert holds(listed, {"id": ROOM, "you": seat, "host": seat == 1, "plies": 3})
            assert listed["names"] == ["Guest 1", "Guest 2"]
            assert guest.http("GET", "games").json()["total"] == 0
        host, other = (guest.enter(ROOM) for guest in guests)
        assert (host.room["you"], other.room["you"], other.revision) == (1, 2, 5)
        assert host.moves == other.moves == ["r1", "b2", "U"]
        assert house.guest().enter(ROOM).room["you"] is None
        assert host.attempt("move", move="r1") is not None
        other.do("move", move="b5")
        host.do("move", move="r1")
        house.restart()
        assert guests[1].enter(ROOM).moves == ["r1", "b2", "U", "b5", "r1"]
    finally:
        house.stop()
