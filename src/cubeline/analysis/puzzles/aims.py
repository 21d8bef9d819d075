"""What each seed looks for, so that any 30 in a row cover the grades and themes."""

from typing import NamedTuple

from cubeline.puzzles.model import Goal, Theme
from cubeline.rules import GridRules, Rules


class Aim(NamedTuple):
    """A kind of puzzle."""

    goal: Goal
    grade: int
    theme: Theme | None = None


class _Mix(NamedTuple):
    """The theme, if any, of each win by grade, and the grade of each defence."""

    wins: dict[int, tuple[Theme | None, ...]]
    defences: tuple[int, ...]


_CAGE = _Mix(
    {
        1: ("twist", "flip", "falling-cube", None),
        2: ("twist", "flip", "falling-cube", "fork", None),
        3: ("twist", "flip", "falling-cube", "fork", "quiet-move"),
        4: ("flip", "falling-cube", "fork", None, None),
        5: (None,) * 6,
    },
    (1, 2, 2, 3, 4),
)
_PEGS = _Mix(
    {
        1: (None,) * 4,
        2: ("fork", "fork", None, None, None),
        3: ("fork", "fork", "quiet-move", None, None),
        4: ("fork", "quiet-move", "quiet-move", None, None),
        5: (None,) * 6,
    },
    (1, 2, 2, 3, 4),
)
# With free placing, every longer win ends in a fork, and a fork to come has three defences.
_FREE = _Mix(
    {1: (None,) * 4, 2: (None,) * 6, 3: (None,) * 5, 4: (None,) * 5, 5: (None,) * 6}, (1, 3, 3, 4)
)


def aim_of(rules: Rules, seed: int) -> Aim:
    """The kind of puzzle that *seed* looks for in this game."""
    mix = (_PEGS if rules.gravity else _FREE) if isinstance(rules, GridRules) else _CAGE
    aims = [Aim("win", grade, theme) for grade, themes in mix.wins.items() for theme in themes]
    aims += [Aim("defend", grade) for grade in mix.defences]
    return aims[seed * 7 % len(aims)]  # in strides, so that a few seeds differ too
