"""Puzzles from a person's own moves, whose claims are checked with the rules alone."""

import pytest

from cubeline import puzzles
from cubeline.puzzles.mistakes import from_mistake
from cubeline.rules import Game
from cubeline.rules.tactics import loses_at_once
from cubeline.steps import finish


def made(name, moves):
    game = Game(name, moves)
    puzzle = finish(from_mistake(game.positions[-2], game.moves[-1]))
    if puzzle:
        assert puzzles.loads(puzzles.dumps([puzzle])) == [puzzle]
        assert game.moves[-1] in puzzle.steps[puzzle.position].wrong
    return puzzle


def test_a_win_that_was_missed_is_to_be_found():
    puzzle = made("score-four", "a1 d4 a1 d4 a1 d4 b2")
    assert (puzzle.goal, puzzle.moves, puzzle.solution()) == ("win", 1, ["a1"])


def test_a_threat_that_was_overlooked_is_to_be_stopped():
    puzzle = made("score-four", "a1 d4 a1 c2 a1 b3")
    assert (puzzle.goal, puzzle.moves, puzzle.solution()) == ("defend", 1, ["a1"])
    assert "only-defence" in puzzle.themes


def test_every_defence_is_accepted_where_there_are_several():
    puzzle = made("cage", "r1 b3 r1 g5")
    step = puzzle.steps[puzzle.position]
    assert len(step.right) > 1 and "only-defence" not in puzzle.themes
    assert not any(loses_at_once(puzzle.position, move) for move in step.right)
    for move, why in step.wrong.items():
        assert why.moves <= puzzle.moves
        assert loses_at_once(puzzle.position, move) == (why.moves == 1)


@pytest.mark.parametrize(
    "moves",
    [
        pytest.param("a1 d4 a1 d4 a1 d4 a1", id="it wins"),
        pytest.param("a1 a1 b1 b1 c1 d1", id="it is the defence"),
    ],
)
def test_a_move_that_is_not_proved_wrong_makes_no_puzzle(moves):
    assert made("score-four", moves) is None
