"""The lines through the shipped proofs that the trainer teaches, and the steps of each.

They are kept as a file, so that listing them reads no proof. ``analysis.trainer`` makes it.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cubeline import disk
from cubeline.rules import Move, load

PATH = Path(__file__).with_name("lines.json")
#: Each game's first move. Of the cage's corners, it is the one that pictures show at the front.
GAMES = {"cage": "r5", "qubic": "Aa1"}

# The first steps each begin one of the learner's moves earlier, and the others two.
_SHORT_STEPS = 4


@dataclass(frozen=True, slots=True)
class Line:
    """A whole game that the first player wins by the proof."""

    game: str
    moves: tuple[Move, ...]

    @property
    def id(self) -> str:
        """It goes by the defender's first move. Saved progress refers to it."""
        return f"{self.game}-{self.moves[1].action}"

    @property
    def steps(self) -> list[int]:
        """The plies that each step begins after, from the last two moves back to the first.

        >>> Line("qubic", load("qubic").moves[:21]).steps
        [18, 16, 14, 12, 8, 4, 0]
        """
        starts = range(0, len(self.moves) - 2, 2)[::-1]
        return list(dict.fromkeys([*starts[:_SHORT_STEPS], *starts[_SHORT_STEPS + 1 :: 2], 0]))


def save(lines: Iterable[Line]) -> None:
    """Make *lines* the ones that ship."""
    listed = [{"game": line.game, "moves": " ".join(line.moves)} for line in lines]
    disk.save(PATH, json.dumps({"format": 1, "lines": listed}, indent=0).encode() + b"\n")


@cache
def shipped() -> Mapping[str, Line]:
    """The lines by id, each game's shortest first."""
    lines = [
        Line(each["game"], tuple(map(load(each["game"]).parse_move, each["moves"].split())))
        for each in json.loads(PATH.read_bytes())["lines"]
    ]
    return {line.id: line for line in sorted(lines, key=lambda x: (x.game, len(x.moves)))}
