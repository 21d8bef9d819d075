"""The puzzles that come with cubeline, and the one for each day."""

from collections.abc import Mapping
from datetime import date
from functools import cache
from pathlib import Path

from cubeline.puzzles.files import read
from cubeline.puzzles.model import Puzzle

PATH = Path(__file__).with_name("puzzles.json")
#: ``cubeline puzzles`` makes the file again from so many seeds for each of these games.
GAMES, SEEDS = ("cage", "qubic", "score-four"), 120

_DAILY_GRADES = (2, 3, 4)


@cache
def shipped() -> Mapping[str, Puzzle]:
    """The puzzles by id, shortest first."""
    return {p.id: p for p in sorted(read(PATH), key=lambda p: (p.grade, p.moves, p.id))}


def daily(day: date) -> Puzzle:
    """The puzzle of a *day*. The games take turns, and each goes through its middle grades."""
    turn, game = divmod(day.toordinal(), len(GAMES))
    ids = sorted(
        puzzle.id
        for puzzle in shipped().values()
        if puzzle.position.rules.name == GAMES[game] and puzzle.grade in _DAILY_GRADES
    )
    return shipped()[ids[turn % len(ids)]]
