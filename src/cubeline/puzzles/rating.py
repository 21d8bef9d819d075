"""A person's puzzle rating and streak, which follow from their first try at each puzzle."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import log2

from cubeline import glicko
from cubeline.puzzles.model import Puzzle

# How unsure a puzzle's own rating is, since it comes from a formula and not from people's tries.
_DEVIATION = 150


def rating_of(puzzle: Puzzle) -> int:
    """1,000 for a win in one, 400 more each time that the winner's moves double, and 100 more for
    a defence or a quiet move. It is an estimate of ours, and has not been measured.
    """
    is_hidden = puzzle.goal == "defend" or "quiet-move" in puzzle.themes
    return int(round(1000 + 400 * log2(puzzle.moves) + 100 * is_hidden, -1))


@dataclass(slots=True)
class Standing:
    """The *streak* is of the latest puzzles that were all solved without a slip or a hint."""

    rating: glicko.Rating = field(default_factory=glicko.Rating)
    tried: int = 0
    streak: int = 0
    best_streak: int = 0


def standing(tries: Iterable[tuple[Puzzle, bool]]) -> Standing:
    """From each puzzle and whether it was solved at the first try, in order. Each is one game."""
    found = Standing()
    for puzzle, solved in tries:
        opponent = glicko.Rating(rating_of(puzzle), _DEVIATION)
        found.rating = glicko.updated(found.rating, [(opponent, float(solved))])
        found.tried += 1
        found.streak = found.streak + 1 if solved else 0
        found.best_streak = max(found.best_streak, found.streak)
    return found
