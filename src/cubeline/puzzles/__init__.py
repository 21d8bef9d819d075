"""Puzzles as data, with an answer stored for every move, so that playing one needs no search.

:mod:`cubeline.analysis.puzzles` makes and proves them.
"""

from cubeline.puzzles.collection import daily, shipped
from cubeline.puzzles.files import dumps, loads, read, save
from cubeline.puzzles.model import Puzzle, Refutation, Step

__all__ = ["Puzzle", "Refutation", "Step", "daily", "dumps", "loads", "read", "save", "shipped"]
