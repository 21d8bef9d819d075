"""Finding a position in a winning strategy, and the expert who plays from shipped proofs."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest

from cubeline import Game, bots, load, proofs
from cubeline.proofs import follow, shipped
from cubeline.proofs.follow import winning_move
from tests.proofs.building import prove, prove_win, values_of
from tests.solver.retrograde import late_position

WINS = [
    ("ttt3d", "", "Bb2", 7),
    ("ttt3d:gravity=on", "b2 a2", "a1", 7),
    ("ttt3d:line=2,opening=restricted", "", "Ab1", 3),
    ("ttt3d", "Ab1 Bb2 Ba1", "Aa1", 5),
]


@pytest.mark.parametrize("case", WINS, ids=str)
def test_following_wins_from_every_image_of_the_start(case):
    proof, rng = proofs.loads(proofs.dumps(prove_win(*case))), random.Random(0)
    assert proofs.check(proof).valid
    for symmetry in proof.position.rules.symmetries:
        position, plies = symmetry.position(proof.position), 0
        while not position.outcome():
            if position.to_move == proof.player:
                position = position.play(winning_move(proof, position, rng=rng))
            else:  # a reply that blocks, if there is one
                replies = [position.play(move) for move in position.legal_moves()]
                position = min(replies, key=lambda after: (wins(after), rng.random()))
            plies += 1
        assert position.outcome().winner == proof.player
        assert plies <= proof.plies


def wins(position) -> bool:
    return any(position.play_unchecked(move).outcome() for move in position.legal_moves())


@pytest.mark.parametrize(
    "case", [("score-four", 52, 1), ("ttt3d:markers=5", 7, 0), ("ttt3d:players=3", 20, 0)], ids=str
)
def test_a_move_that_is_given_always_keeps_the_win(case):
    start, given = late_position(*case), 0
    for player in range(1, start.rules.players + 1):
        proof, values = prove(start, player, symmetric=True), values_of(start, player)
        for position in list(values)[:400] if proof.claim == "win" else ():
            if move := winning_move(proof, position):
                given += 1
                assert values[position.play(move)].value == "win"
    assert given


def test_there_is_no_move_outside_the_proof():
    proof = prove_win(*WINS[0])
    for game, moves in [("ttt3d", "Aa1 Bb2"), ("ttt3d", "Bb2"), ("ttt3d:markers=9", "")]:
        assert winning_move(proof, Game(game, moves).position) is None
    assert winning_move(replace(proof, claim="no-loss", plies=None), proof.position) is None


def test_where_pieces_move_the_games_own_moves_are_followed():
    start = load("cage:colours=1,cubes=3+1,all-out=continue,undo=layer").start()
    proof, values, rng = prove(start, 1, symmetric=True), values_of(start, 1), random.Random(0)
    played = set()
    for _ in range(60):
        game = Game(start)
        while not game.outcome():
            game.play(winning_move(proof, game, rng=rng) or rng.choice(game.legal_moves()))
            assert game.outcome() or values[game.position].value == "win"
        assert game.outcome().winner == 1
        played.update(move.kind for move in game.moves[:-2])
    assert played == {"drop", "twist", "flip"}
    assert winning_move(proof, Game(start, "U flip")) is None


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Ship a proof of ttt3d, beside one of another position of it."""
    proofs.save(prove_win(*WINS[3]), tmp_path / "a.proof")
    proofs.save(prove_win(*WINS[0]), tmp_path / "b.proof")
    monkeypatch.setattr(shipped, "FOLDER", tmp_path)
    shipped.proof_for.cache_clear()
    yield tmp_path
    shipped.proof_for.cache_clear()


def test_a_proof_is_found_under_any_name_of_its_game(folder):
    assert shipped.proof_for(load("4tec:size=3")).position == load("ttt3d").start()
    assert shipped.proof_for(load("ttt3d:players=3")) is None


def assert_expert_wins(proof, games):
    for level in ("random", "child", "casual"):
        for seed in range(games):
            game = Game(proof.position)
            while not game.outcome():
                if game.to_move == proof.player:
                    choice = bots.think(game, "expert", max_nodes=1, seed=seed)
                    assert (choice.nodes, choice.depth) == (0, 0), game.moves
                    game.play(choice.move)
                else:
                    game.play(bots.choose(game, level, max_nodes=2000, seed=seed))
            assert game.outcome().winner == proof.player, game.moves


def test_expert_wins_from_a_proof(folder):
    assert_expert_wins(shipped.proof_for(load("ttt3d")), 5)


def test_a_game_is_followed_where_the_search_for_its_position_gives_up(monkeypatch):
    proof, game = shipped.proof_for(load("qubic")), Game("qubic", "Aa1 Ab1")
    assert winning_move(proof, game.position)
    monkeypatch.setattr(follow, "_MOST_STEPS", 0)
    assert winning_move(proof, game.position) is None
    assert_expert_wins(proof, 2)


def test_expert_can_be_made_to_search_instead(folder):
    assert bots.think(load("ttt3d").start(), "expert", max_nodes=2000, proofs=False).nodes > 0


@pytest.mark.parametrize("path", shipped.paths(), ids=lambda path: path.name)
def test_expert_wins_from_each_shipped_proof(path):
    proof = proofs.read(path)
    assert (proof.claim, proof.position) == ("win", proof.position.rules.start())
    assert_expert_wins(proof, 8)


def test_the_command_best_answers_from_a_proof_without_numba():
    command = ["-X", "importtime", "-m", "cubeline", "best", "qubic", "--level", "expert"]
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True)
    assert "a proved win" in done.stdout
    assert "cubeline.proofs.follow" in done.stderr
    assert "numba" not in done.stderr
    assert not bots.has_proof(Game("qubic"), "strong")
    assert not bots.has_proof(Game("qubic", "Aa1"), "expert")


def test_playing_from_a_proof_needs_no_numba(folder):
    script = f"""
import pathlib, sys
from cubeline import bots, load
from cubeline.proofs import shipped
shipped.FOLDER = pathlib.Path({str(folder)!r})
print(bots.choose(load("ttt3d").start(), "expert"), "numba" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("Bb2 False\n", "")
