"""The oracle that proofs and solvers are tested against."""

import pytest

from cubeline import load
from tests.solver.retrograde import analyse, late_position


def test_it_finds_a_published_result():
    # ladislavdubravsky/rubik-cage, README at 9e66349
    start = load("cage:colours=1,cubes=3+1,all-out=continue,undo=layer").start()
    assert analyse(start, symmetric=True)[start] == ("win", 9)


def test_symmetry_changes_no_value():
    start = late_position("cage:colours=1,cubes=3+1", 2)
    assert analyse(start).items() <= analyse(start, symmetric=True).items()


@pytest.mark.parametrize("player", [1, 2, 3])
def test_each_value_is_the_best_of_the_next_ones(player):
    values = analyse(late_position("ttt3d:players=3", 20), player)

    def score(value, plies):
        return 0 if value == "draw" else (100 - plies) * (1 if value == "win" else -1)

    for position, value in values.items():
        if not position.outcome():
            after = (values[position.play(move)] for move in position.legal_moves())
            best = max if position.to_move == player else min
            assert score(*value) == best(score(v, (plies or 0) + 1) for v, plies in after)
