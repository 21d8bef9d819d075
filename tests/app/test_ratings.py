"""Which games are rated, each only once, and the level that a rating suggests."""

import random

import pytest

from cubeline import Game, load
from cubeline.app import games, notes, playing, profiles, questions, ratings, trainer
from cubeline.app.requests import ChangeRequest, NewGameRequest, SetupRequest
from cubeline.assistant.answer import Answer, Ruling
from cubeline.bots.ratings import RATINGS
from cubeline.puzzles import lines
from cubeline.storage.results import Result
from tests.app.test_archives import exported, imported, latest, play, users  # noqa: F401

WIN = "Aa1 Da1 Aa2 Da2 Aa3 Da3 Aa4"


@pytest.fixture
def user(users):  # noqa: F811
    return users[0]


def start(user, game="qubic", level="level-4", name="", **more):
    seats = [{"name": name}, {"level": level}]
    return games.start(user, NewGameRequest(game=game, seats=seats, **more)).id


def go_on(user, game_id, steps):
    """Play for both sides, and give how the game counts."""
    for step in steps.split():
        saved = user.load_game(game_id)
        if step == "draw":
            games.agree_draw(user, game_id, ChangeRequest(revision=saved.revision))
        elif saved.session.level_to_move and step[0].isupper():
            games.play_chosen(user, saved, step)
        else:
            play(user, game_id, step)
    return games.open_game(user, game_id).rating


def test_a_first_win_moves_the_rating_as_glicko_says(user):
    # By the first Glicko's formula, which a single game's volatility barely changes.
    q, lead = 0.0057565, 1500 - (1000 + RATINGS["qubic"]["level-4"])
    g = (1 + 3 * (q * 60 / 3.14159) ** 2) ** -0.5
    expected = 1 / (1 + 10 ** (-g * lead / 400))
    gain = q / (350**-2 + (q * g) ** 2 * expected * (1 - expected)) * g * (1 - expected)
    counted = go_on(user, start(user, "tetrano"), WIN)
    assert (counted.unrated, counted.before) == (None, 1500)
    assert counted.after == pytest.approx(1500 + gain, abs=1)
    (rating,) = ratings.list_ratings(user)
    assert (rating.game, rating.rating, rating.provisional) == ("qubic", counted.after, True)
    assert ratings.list_ratings(user, load("cage")) == []


@pytest.mark.parametrize(
    ("setup", "steps", "why"),
    [
        ({}, f"Bb2 Cc3 undo {WIN}", "undo"),
        ({}, "Aa1 Da1 draw", "agreed"),
        ({}, "1", "unplayed"),
        ({"moves": ["Aa1"]}, WIN[4:], "position"),
        ({"position": str(load("qubic").start().play("Bb2").play("Cc3"))}, WIN, "position"),
        ({"level": "expert"}, WIN, "level"),
        ({"game": "q4"}, WIN, "rules"),
        ({"game": "cage:cubes=4+3"}, "r1 U 1", "rules"),
    ],
)
def test_a_game_that_is_no_fair_measure_says_why(user, setup, steps, why):
    assert go_on(user, start(user, **setup), steps).unrated == why
    assert user.results.all() == []


def test_a_resignation_is_a_loss_in_the_cage_with_any_colours(user):
    counted = go_on(user, start(user, "cage:sets=bgw+roy"), "b1 U 1")
    assert counted.after < 1500 and [each.game for each in user.results.all()] == ["cage"]


def test_help_with_the_position_on_the_board_unrates_only_that_game(user):
    helped, other, new = start(user), start(user), start(user)
    go_on(user, helped, "Aa1 Da1"), go_on(user, other, "Bb2 Da1")
    asked_in = questions.Situation(game := Game(load("qubic")))
    for move in ("Aa1", "Da1", "Aa2"):  # a line that goes on from it
        game.play(move)
    questions.remember(user, asked_in, "who starts?", Answer(answer="You.", language="en"))
    assert go_on(user, helped, "").unrated is None
    advice = Answer(answer="Aa3.", language="en", certainty="proved")
    questions.remember(user, asked_in, "what now?", advice)
    assert [go_on(user, each, "").unrated for each in (helped, other, new)] == [
        "advice",
        None,
        None,
    ]


@pytest.mark.parametrize(
    ("game", "moves", "explored", "why"),
    [
        ("qubic", "Dd4 Dd3", "Aa1 Aa2", "analysis"),
        ("qubic", "Dd4 Dd3", "Aa1 Aa4", None),
        ("qubic", "Dd4 Dd3", "Aa1 Aa2 Bb2", None),  # another game that began alike
        ("cage:sets=bgw+roy", "g3 U", "r1 U", "analysis"),  # a rematch
        ("cage:sets=bgw+roy", "g2 U", "r1 U", None),
    ],
)
def test_help_counts_in_a_mirror_and_in_other_colours(user, game, moves, explored, why):
    go_on(user, game_id := start(user, game), moves)
    ratings.note_help(user, Game(game.partition(":")[0], explored), "analysis")
    assert go_on(user, game_id, "").unrated == why


@pytest.mark.parametrize(
    ("action", "moves", "why"),
    [("add", "Aa1 Da1 Aa2", "analysis"), ("add", "Aa1 Bb2", None), ("comment", "Aa1 Da1", None)],
)
def test_trying_a_move_from_where_the_game_stands_is_help(user, action, moves, why):
    go_on(user, game_id := start(user), "Aa1 Da1")
    notes.note(user, game_id, notes.NoteRequest(action=action, moves=moves.split(), comment="Hm"))
    assert go_on(user, game_id, "").unrated == why


@pytest.mark.parametrize(("plies", "why"), [(3, "analysis"), (5, None)])
def test_the_trainer_is_help_only_with_the_position_that_it_judges(user, plies, why):
    line = next(each for each in lines.shipped().values() if each.game == "qubic")
    go_on(user, game_id := start(user), " ".join(line.moves[:2]))
    trainer.played(user, line.id, trainer.TrainerMoveRequest(moves=list(line.moves[:plies])))
    assert go_on(user, game_id, "").unrated == why


@pytest.mark.parametrize(("move", "why"), [("Bb2", None), ("Aa4", "advice")])
def test_a_ruling_is_advice_if_it_shows_a_win(user, move, why):
    go_on(user, game_id := start(user), WIN[:-4])
    game = user.load_game(game_id).session.game
    ruling = Ruling(game.position, game.rules.parse_move(move), game.position.play(move))
    said = Answer(answer="Yes.", language="en", ruling=ruling)
    questions.remember(user, questions.Situation(game), "can I?", said)
    assert go_on(user, game_id, "").unrated == why


def test_a_hint_that_crosses_with_the_winning_move_still_counts(user):
    go_on(user, game_id := start(user), WIN[:-4])
    saved = user.load_game(game_id)
    user.games.unrate(game_id, "hint")
    saved.session.play("Aa4")
    user.games.save(saved)
    assert user.results.all() == []


@pytest.mark.parametrize(
    ("moves", "unrated"), [("Aa1 Da1 Bb3 Da2", None), ("Aa1 Da1 Bb3 Da2 Cc1 Da3", "warning")]
)
def test_a_warning_counts_as_help_only_if_there_is_a_threat(user, moves, unrated):
    go_on(user, game_id := start(user), moves)
    games.threats(user, SetupRequest(game="qubic", moves=moves.split()))
    assert user.load_game(game_id).session.unrated == unrated


def test_moves_made_elsewhere_are_not_rated(users):  # noqa: F811
    here, there, _ = users
    go_on(here, carried := start(here), "Aa1 Da1")
    imported(there, exported(here))
    assert go_on(there, latest(there), "Aa2 Da2").unrated == "elsewhere"
    imported(here, exported(there))
    assert go_on(here, carried, "Aa3 Da3 Aa4").unrated == "elsewhere"
    saved = here.load_game(start(here))
    assert go_on(here, playing.keep(here, saved.session, saved).id, WIN).unrated == "elsewhere"


def test_a_game_counts_once_whatever_becomes_of_it(users):  # noqa: F811
    here, there, _ = users
    lost = go_on(here, game_id := start(here), "Aa1 Da1 1")
    assert go_on(here, game_id, "undo Aa2 Da2 Aa3 Da3 Aa4") == lost
    for _ in range(2):
        imported(there, exported(here)), imported(here, exported(there))
    assert go_on(there, latest(there), "") == lost
    games.delete(here, game_id)
    assert ratings.list_ratings(here) == ratings.list_ratings(there)
    assert [(each.games, each.rating) for each in ratings.list_ratings(here)] == [(1, lost.after)]


def test_only_the_profile_s_own_games_count_and_a_rematch_does(user):
    ada, bob = (
        user.as_profile(profiles.add(user, profiles.ProfileRequest(name=n, symbol="sun")).id)
        for n in ("Ada", "Bob")
    )
    reasons = [
        go_on(bob, start(bob, name=name), WIN).unrated for name in ("Ada", "Gran", "", "Bob")
    ]
    assert reasons == ["guest", "guest", None, None]
    assert go_on(bob, games.rematch(bob, latest(bob)).id, WIN).unrated is None
    assert ([each.score for each in bob.results.all()], ada.results.all()) == ([1, 1, 0], [])


@pytest.mark.parametrize("like", [2, 9])
def test_following_the_suggestions_leads_to_the_level_that_one_plays_like(user, like):
    strengths, rng, level = RATINGS["qubic"], random.Random(19), "casual"
    for n in range(40):
        chance = 1 / (1 + 10 ** ((strengths[level] - strengths[f"level-{like}"]) / 400))
        result = Result(str(n), n, "qubic", level, strengths[level], float(rng.random() < chance))
        user.results.merge([result])
        (rating,) = ratings.list_ratings(user)
        level = rating.level
    assert abs(int(level.removeprefix("level-")) - like) <= 1 and not rating.provisional
