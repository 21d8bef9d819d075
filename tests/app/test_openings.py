"""The opening explorer: which moves are one, and which games count for each."""

import random
from collections import Counter
from contextlib import closing

import pytest

from cubeline import records
from cubeline.app import games
from cubeline.app.openings import OpeningRequest, explore
from cubeline.app.requests import NewGameRequest
from cubeline.app.user import User
from cubeline.rules import Game, load
from cubeline.rules.tactics import canonical
from cubeline.session import GameSession, Seat
from cubeline.storage.database import Database

ME, COMPUTER = Seat("Ada"), Seat(level="child")


@pytest.fixture
def user(data_dir):
    with closing(Database(data_dir)) as database:
        yield User(database)


def store(user, game, moves, seats=(ME, COMPUTER), resigns=None, comments=None):
    session = GameSession.begin(Game(game, moves), seats)
    if resigns:
        session.game.resign(resigns)
    session.comments = comments or {}
    return user.games.add(session).id


def won(user, *seats):
    """A game of Qubic that is started as in the app, and that the first seat wins."""
    saved = user.load_game(games.start(user, NewGameRequest(game="qubic", seats=list(seats))).id)
    for move in ("Aa1", "Da1", "Aa2", "Da2", "Aa3", "Da3", "Aa4"):
        saved.session.play(move)
    return user.games.save(saved).id


def rows(user, game, moves=""):
    return explore(user, OpeningRequest(game=game, moves=moves.split())).moves


def results(user, game, moves=""):
    """Wins, draws and losses with each move that has any: having played it, and faced it."""
    found = {
        row.move: (*row.played.model_dump().values(), *row.faced.model_dump().values())
        for row in rows(user, game, moves)
    }
    return {move: counts for move, counts in found.items() if any(counts)}


def test_symmetric_first_moves_are_one(user):
    # Patashnik's 16 rich points and 48 others; a square's corners, edges and centre.
    assert sorted(1 + len(row.alike) for row in rows(user, "qubic")) == [16, 48]
    assert sorted(1 + len(row.alike) for row in rows(user, "score-four")) == [4, 4, 8]
    drops = [row for row in rows(user, "cage") if row.move[-1].isdigit()]
    assert [1 + len(row.alike) for row in drops] == [12, 12]  # three colours, in four slots


def test_results_are_the_persons_whichever_seat_they_had(user):
    store(user, "score-four", "a1 b2", resigns=2)
    store(user, "score-four", "d4 c3", resigns=1, comments={0: "b2 b2", 1: "not (a1) d1"})
    store(user, "score-four", "a4 d1", (COMPUTER, ME), resigns=1)
    store(user, "score-four", "b2 a1", resigns=2)
    assert results(user, "score-four") == {"a1": (1, 0, 1, 1, 0, 0), "b2": (1, 0, 0, 0, 0, 0)}
    assert results(user, "score-four", "a1") == {"b2": (0, 0, 0, 1, 0, 1), "d4": (1, 0, 0, 0, 0, 0)}
    assert results(user, "score-four", "a1 b2") == {}


def test_side_lines_are_not_taken_for_the_game(user):
    text = '[Game "qubic"] [Seats "human,child"] [Termination "resigned"] [Result "1"]'
    (record,) = records.loads(f"{text} 1. Aa1 (1. Aa2 {{an edge}} Bb2 (1... Aa1)) 1... Dd4")
    user.games.add(GameSession.from_record(record))
    assert results(user, "qubic") == {"Aa1": (1, 0, 0, 0, 0, 0)}
    assert results(user, "qubic", "Aa1") == {"Dd4": (0, 0, 0, 1, 0, 0)}


def test_games_that_say_nothing_of_the_person_or_the_opening_do_not_count(user):
    store(user, "qubic", "Aa1 Bb2")
    store(user, "qubic", "Aa1 Bb2", (Seat(), Seat()), resigns=2)
    store(user, "qubic:markers=7", "Aa1 Bb2", resigns=2)
    store(user, Game("qubic", "Dd4 Dd3").position, "Aa1 Bb2", resigns=2)
    store(User(user.database, "another"), "qubic", "Aa1 Bb2", resigns=2)
    user.games.remove(store(user, "qubic", "Aa1 Bb2", resigns=2))
    assert results(user, "qubic") == {}


def test_a_rematch_of_the_cage_counts_though_the_colours_changed_seats(user):
    rematch = GameSession.begin(Game("cage"), [COMPUTER, ME]).rematch().game.rules
    store(user, rematch, "b3 o3 flip y1", resigns=2)
    assert results(user, "cage", "r1") == {"b1": (0, 0, 0, 1, 0, 0)}
    assert results(user, "cage", "r1 b1") == {"flip": (1, 0, 0, 0, 0, 0)}


@pytest.mark.parametrize("name", ["cage", "qubic", "score-four"])
def test_a_game_counts_under_the_move_that_leads_to_the_same_position(user, name):
    rng, rules, line = random.Random(19), load(name), Game(name)
    while line.ply < 5:
        line.play(rng.choice(line.legal_moves()))
    stored = []
    for _ in range(12):  # images of a part of the line, which then go their own way
        view, game = rng.choice(rules.symmetries), Game(name)
        for move in line.moves[: rng.randrange(6)]:
            game.play(view.move(move))
            view = view.after(move)
        game.play(rng.choice(game.legal_moves()))
        store(user, name, game.moves, resigns=2)
        stored.append([canonical(position)[0] for position in game.positions])
    keys = [canonical(position)[0] for position in line.positions]
    for ply, position in enumerate(line.positions):
        expected = Counter(g[ply + 1] for g in stored if g[:-1][: ply + 1] == keys[: ply + 1])
        found = results(user, name, " ".join(line.moves[:ply]))
        assert {canonical(position.play(m))[0]: sum(n) for m, n in found.items()} == expected


def test_a_game_between_two_profiles_counts_for_both(user):
    ada, bob, eve = (user.profiles.add(name, "star").id for name in ("Ada", "Bob", "Eve"))
    session = GameSession.begin(Game("qubic", "Aa1 Bb2"), [Seat("Bob"), Seat("Ada")])
    session.profiles = [bob, ada]
    session.game.resign(1)
    user.games.add(session)
    store(user, "qubic", "Aa2 Bb2", resigns=2)
    assert results(user.as_profile(ada), "qubic")["Aa1"] == (0, 0, 0, 1, 0, 0)
    assert results(user.as_profile(bob), "qubic") == {"Aa1": (0, 0, 1, 0, 0, 0)}
    assert results(user.as_profile(eve), "qubic") == {}


@pytest.mark.parametrize("whole_list", [True, False])
def test_such_a_game_counts_once_when_the_other_imports_it(user, whole_list):
    ada, bob = (user.as_profile(user.profiles.add(name, "star").id) for name in ("Ada", "Bob"))
    game_id = won(ada, {"name": "Ada"}, {"name": "Bob"})
    one, every = games.export_game(ada, game_id)[0], "".join(games.export_games(ada)).encode()
    for person in (ada, bob):
        games.import_games(person, every if whole_list else one)
    assert (ada.games.count(), bob.games.count()) == (1, 1)
    assert results(ada, "qubic") == {"Aa1": (1, 0, 0, 0, 0, 0)}
    assert results(bob, "qubic") == {"Aa1": (0, 0, 0, 0, 0, 1)}


@pytest.mark.parametrize("level", ["child", "expert"])
def test_a_guests_game_is_not_the_profiles(user, level):
    user.profiles.add("Ada", "star")
    for name in ("Gran", "Ada"):
        won(user, {"name": name}, {"level": level})
    assert results(user, "qubic") == {"Aa1": (1, 0, 0, 0, 0, 0)}
