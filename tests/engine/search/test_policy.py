"""The tree search's policy for grid games, against lines that are counted in plain Python."""

from itertools import islice

import numpy as np
import pytest

from cubeline import Game, load
from cubeline.engine.boards import board_stack, for_rules
from cubeline.engine.jit import blank
from cubeline.engine.search import policy
from cubeline.engine.training import __main__ as command
from cubeline.engine.training import policy as training


def judged(position, move, worth):
    """The choice at *position*, and the chance of *move* and the slopes of its logarithm."""
    choice, slopes = blank(policy.CHOICE), np.zeros((policy.SITUATIONS, policy.FEATURES))
    choice["worth"] = worth
    boards, moves = board_stack(position, 1), np.array([move.action], np.int64)
    chance = training.imitate(for_rules(position.rules)[1], choice, boards, moves, slopes)
    return choice, chance, slopes


def holders(position, line):
    return [position.cells[cell] for cell in line if position.cells[cell] != "."]


@pytest.mark.parametrize("name", ["qubic:players=3", "score-four:players=3", "3d5:players=4"])
def test_it_counts_each_players_pairs_through_each_free_cell(name):
    rules, rng, counted = load(name), np.random.default_rng(0), 0
    position = rules.start()
    for _ in range(45):
        moves = [move for move in position.legal_moves() if not position.wins_at_once(move)]
        position = position.play(moves[rng.integers(len(moves))])
        choice, chance, _ = judged(position, position.legal_moves()[0], policy.shipped())
        if chance == 1:  # the only move, which needs no features
            continue
        roles = {str(position.to_move): 0, str(position.next_mover): 1}
        pairs = np.zeros((3, policy.CELLS), np.int8)
        for line in rules.lines:
            held = holders(position, line)
            if len(held) == len(line) - 2 and len(set(held)) == 1:
                pairs[roles.get(held[0], 2), [n for n in line if position.cells[n] == "."]] += 1
        assert (choice["features"][policy._PAIR : policy._PAIR + 3] == pairs).all()
        counted += int(pairs.sum())
    assert counted > 50


def test_the_chances_add_up_to_one_and_a_corner_beats_an_edge():
    start = load("qubic:players=3").start()
    chances = {move: judged(start, move, policy.shipped())[1] for move in start.legal_moves()}
    assert sum(chances.values()) == pytest.approx(1)
    assert chances["Aa1"] == chances["Bb2"] > chances["Ab1"]  # on seven lines, seven, and four


def test_a_slope_is_what_a_change_of_weight_does_to_the_chance():
    position = Game("qubic:players=3", "Aa1 Bb2 Dd4 Ad1 Cb2 Da4 Ba3 Cc1").position
    worth = np.ones_like(policy.shipped())
    for move in islice(position.legal_moves(), 0, None, 9):
        choice, _, slopes = judged(position, move, worth)
        for feature in range(policy.FEATURES):
            step = np.zeros_like(worth)
            step[..., feature] = 1
            more, less = (judged(position, move, worth + sign * step)[1] for sign in (1, -1))
            expected = np.log(more / less) / (-2 * np.log(policy.ODDS_A_POINT))
            assert slopes[choice["situation"], feature] == pytest.approx(expected, abs=0.02)


def test_a_seed_decides_what_the_command_makes(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_TEACHER_GAMES", 1)
    monkeypatch.setattr(training, "_REINFORCEMENT", (2, 50, 0.2))
    files = [tmp_path / name for name in "abc"]
    for file, seed in zip(files, "112", strict=True):
        command.main(["policy", str(file), "--rounds", "1", "--seed", seed])
    assert files[0].read_bytes() == files[1].read_bytes() != files[2].read_bytes()
    made = np.load(files[0])
    assert (made.shape, made.dtype) == (policy.shipped().shape, policy.shipped().dtype)
