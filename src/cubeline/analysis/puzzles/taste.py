"""What makes a position worth setting as a puzzle. None of this bears on what is proved."""

from collections.abc import Iterable

from cubeline.analysis.threats import threats
from cubeline.bots.manners import idle
from cubeline.puzzles.model import identify
from cubeline.rules import Move, Position
from cubeline.rules.base import EMPTY

_FEWEST_MOVES = 10
_FEWEST_PIECES = 1 / 5  # of the cells


def is_rich(position: Position) -> bool:
    """Whether there are enough pieces and moves for an answer to hide among."""
    cells = position.cells
    return (
        len(cells) - cells.count(EMPTY) >= _FEWEST_PIECES * len(cells)
        and len(position.legal_moves()) >= _FEWEST_MOVES
    )


def few(position: Position, moves: Iterable[Move], ideas: int) -> list[Move] | None:
    """The *moves*, if there are any, none is idle, and they come to at most so many *ideas*.

    Moves are one idea if they leave the same position, but for a symmetry: ``D`` and ``Uw`` are.
    """
    found, results = [], set()
    for move in moves:
        found.append(move)
        results.add(identify(position.play_unchecked(move)))
        if len(results) > ideas or (not move.adds_piece and idle(position, move)):
            return None
    return found or None


def is_plain(position: Position, player: int) -> bool:
    """Whether *player* has a row or a column that one more piece finishes, as anyone would see."""
    names = position.rules.cell_names
    return any(
        sum(one != other for one, other in zip(names[line[0]], names[line[-1]], strict=True)) == 1
        for threat in threats(position, player)
        if threat.move.adds_piece
        for line in threat.lines
    )


def is_forced(position: Position) -> bool:
    """Whether the mover faces a threat, so that the move is found without seeing the win."""
    return bool(threats(position, position.last_mover))
