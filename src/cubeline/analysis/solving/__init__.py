"""The solver: which searches to run on a position, for how long, and what they add up to."""

from cubeline.analysis.solving.solution import Solution
from cubeline.analysis.solving.solver import prepare, solve, solve_moves

__all__ = ["Solution", "prepare", "solve", "solve_moves"]
