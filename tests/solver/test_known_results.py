"""Results that others have published. The cage's are from ladislavdubravsky/rubik-cage."""

import pytest

from cubeline import load, proofs
from cubeline.analysis import solve, solve_moves

ONE_COLOUR = "cage:colours=1,all-out=continue,undo=layer,cubes="


@pytest.mark.parametrize(
    ("game", "value", "plies"),
    [
        ("ttt3d", "win", 7),  # the centre, and then four moves in all
        (ONE_COLOUR + "12", "win", 11),
        (ONE_COLOUR + "3+1", "win", 9),
        (ONE_COLOUR + "3+2", "draw", None),
    ],
)
def test_the_start_has_its_published_value_and_a_valid_proof(game, value, plies):
    solution = solve(load(game).start(), max_nodes=10**8, proof=True)
    assert (solution.value, solution.plies, solution.shortest) == (value, plies, plies is not None)
    verdict = proofs.check(solution.proof)
    assert (verdict.valid, verdict.proof.claim, verdict.longest) == (True, value, plies)


def test_a_corner_wins_an_edge_draws_and_a_twist_or_flip_loses_in_12():
    found = solve_moves(load(ONE_COLOUR + "12").start(), max_nodes=10**8, shortest=True)
    assert len(found) == 8 + 11
    for move, solution in found.items():
        drop = ("win", 11) if move[-1] in "1357" else ("draw", None)
        assert (solution.value, solution.plies) == (drop if move.adds_piece else ("loss", 12))
