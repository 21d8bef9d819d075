"""What a review or a hint offers as better. ``solve`` is the judge."""

import pytest

from cubeline import Game, bots, load
from cubeline.analysis import hint, hints, review, review_search, solve
from cubeline.analysis.position_table import nodes_in_a_second
from cubeline.i18n import sentence
from cubeline.session import Seat
from tests.analysis import claims

#: Stands for a second of the solver's work, so that many games can be tried.
SECOND = 100_000
FAULTS = ("inaccuracy", "mistake", "missed-win", "blunder")


@pytest.fixture
def short_seconds(monkeypatch):
    for module in (review_search, hints):
        monkeypatch.setattr(module, "nodes_in_a_second", lambda _: SECOND)
    monkeypatch.setattr(review_search, "_ONE_ESTIMATE", 15_000)
    monkeypatch.setattr(hints, "_ENGINE_MS", 5)
    monkeypatch.setattr(hints, "_SOLVER_NODES", 20_000)


def seeded_game(name, seed):
    """Two careless moves and then the casual level's, or with three players all careless."""
    rules = load(name)
    game = claims.careless_game(rules, seed, 2 if rules.players == 2 else 30)
    while not game.outcome() and game.ply < 30:
        game.play(bots.choose(game, "casual", max_nodes=2000, seed=seed))
    return game


def is_refuted(position, move, nodes):
    """Whether the solver finds that another player wins after *move*."""
    rivals = set(range(1, position.rules.players + 1)) - {position.to_move}
    after = position.play(move)
    return any(
        solve(after, player=rival, max_nodes=nodes, shortest=False).value == "win"
        for rival in rivals
    )


def offers(game, found, nodes):
    """Check each alternative that the review offers, and count them."""
    for move in found.moves:
        assert (move.better is not None) == (move.verdict in FAULTS)
        if move.better:
            assert not is_refuted(game.positions[move.ply - 1], move.better, nodes), move
    return sum(move.better is not None for move in found.moves)


@pytest.mark.parametrize("name", ["cage", "qubic", "score-four", "ttt3d:players=3"])
@pytest.mark.thorough(but_first=True)
def test_no_alternative_in_seeded_games_is_refuted_whatever_the_budget(name, short_seconds):
    offered = 0
    for seed, budget in enumerate([{"seconds": 0}, {"max_nodes": 1}, {"max_nodes": 9 * SECOND}]):
        game = seeded_game(name, seed)
        offered += offers(game, review(game, **budget), SECOND)
    assert offered


@pytest.mark.parametrize("name", ["cage", "qubic"])
def test_a_hint_is_not_refuted_unless_it_says_that_the_game_is_lost(name, short_seconds):
    kinds = set()
    for seed in range(8):
        if {"lost", "quiet"} <= kinds:
            break
        for position in seeded_game(name, seed).positions[2:-1][:8]:
            found = hint(Game(position))
            kinds.add(found.kind)
            assert found.kind == "lost" or not is_refuted(position, found.move, SECOND), position
    assert {"lost", "quiet"} <= kinds


@pytest.mark.parametrize(
    "moves",
    ["Ab1 Ad1 Bd3 Dd1 Cb4 Bc2 Dc1 Bb3 Ba2 Bd1 Ad2 Cd1", "Ca4 Aa4 Dc4 Da1 Bc3 Aa1 Dc2 Ba3 Dd4 Ca2"],
)
@pytest.mark.thorough(but_first=True)
def test_where_the_alternatives_keep_losing_the_game_was_probably_lost_already(moves):
    game = Game("qubic", moves)
    found = review(game, max_nodes=1)
    assert offers(game, found, nodes_in_a_second(game.rules)) == 0
    assert (found.turning_point, found.lost_before.ply) == (None, 5)
    assert (found.lost_before.verdict, found.lost_before.proved) == ("lost", False)
    assert "probably lost already" in str(found.lost_before.remedy)


def test_a_loss_in_the_cage_that_is_hard_to_prove_gets_no_alternative_that_is_easy_to_refute():
    game = Game("cage", "o6 w7 o6 w6 o7 w7")
    found = review(game, max_nodes=32_000_000)
    offers(game, found, nodes_in_a_second(game.rules))
    assert found.moves[4].standing.proved == 2


@pytest.mark.parametrize("nodes", [1, 2_000_000])
def test_a_move_that_wins_slowly_is_no_missed_win(nodes):
    # `cubeline solve cage --moves "o1 g1 o7"` proves the win, with far more nodes than these.
    move = review(Game("cage", "o1 g1 o7"), max_nodes=nodes).moves[2]
    assert (move.verdict, move.better) == ("unknown", None)


@pytest.mark.parametrize(
    ("name", "moves"),
    [("score-four", "a1 d4 b2"), ("qubic:players=3", "Aa1"), ("3d5", "Ab1 Cc3")],
)
def test_a_move_of_which_nothing_is_proved_is_not_called_good(name, moves, short_seconds):
    found = review(Game(name, moves), max_nodes=1)
    assert {move.verdict for move in found.moves} <= {"unknown", "mistake"}


def test_a_win_is_as_long_in_a_review_and_a_hint_as_for_the_solver():
    # The first player wins 3×3×3 from the centre in seven plies: see docs/research/results.md.
    reasons = [str(m.reason) for m in review(Game("ttt3d", "Bb2"), max_nodes=10**6).moves]
    assert reasons == ["after this, player 1 can force a win within 6 moves"]
    assert "a win within 7 moves" in str(hint(Game("ttt3d")).what.text)


@pytest.mark.parametrize("twist", ["U", "Dw'", "flip"])
def test_a_twist_of_the_empty_cage_is_proved_to_lose(twist, short_seconds):
    (move,) = review(Game("cage", twist), max_nodes=1).moves
    assert (move.verdict, move.proved, move.standing.proved) == ("blunder", True, 2)
    found = hint(Game("cage", twist), means="rules")
    assert (found.proof, found.move[0] in "bgw", found.move[1] in "1357") == ("win", True, True)


@pytest.mark.parametrize("name", ["cage:undo=layer", "cage:cubes=4+3", "cage:colours=2"])
def test_the_shipped_proof_says_nothing_of_other_rules(name, short_seconds):
    (move,) = review(Game(name, "U"), max_nodes=1).moves
    assert move.standing.proved is None
    assert hint(Game(name, "U"), means="rules").proof is None


def test_the_only_person_at_a_game_is_spoken_to(short_seconds):
    found = review(Game("cage", "r1 b3 r1 g5 r1"), max_nodes=1, seats=[Seat(), Seat(level="child")])
    assert sentence(found.moves[4].reason, "en") == "This move gives you three on the back side."
    assert sentence(found.moves[4].reason, "fr").startswith("Vous alignez trois cubes")


def test_people_are_called_by_name_and_a_stand_in_is_not_taken_for_them(short_seconds):
    seats = [Seat("ada"), Seat("Ben"), Seat(level="strong")]
    game = Game("cage:players=3", "r1 b3 y5 r1 g7 w6")
    assert "ada" in str(hint(Game("cage", "r1"), seats=seats[:2], means="rules").what.text)
    game.resign(1)
    game.play("r1")
    *_, fault, win = review(game, max_nodes=1, seats=seats).moves
    assert sentence(fault.reason, "en").endswith("red in slot 1 gives ada three on the back side.")
    assert sentence(win.reason, "en") == "This move gives ada’s stand-in three on the back side."
