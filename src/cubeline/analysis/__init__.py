"""Exact values of positions, with proofs.

>>> import cubeline
>>> solution = cubeline.analysis.solve(cubeline.load("ttt3d").start())
>>> solution.value, solution.plies, solution.shortest, solution.best
('win', 7, True, 'Bb2')
"""

from cubeline.analysis.solving import Solution, prepare, solve, solve_moves
from cubeline.proofs import check_proof

__all__ = ["Solution", "check_proof", "prepare", "solve", "solve_moves"]
