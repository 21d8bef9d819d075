"""A puzzle has a theme if every accepted way through it has a move of that kind by the solver."""

from collections.abc import Callable, Mapping
from functools import cache

from cubeline.analysis.threats import threats
from cubeline.bots.manners import idle
from cubeline.puzzles.model import Goal, Theme
from cubeline.rules import Move, Position
from cubeline.rules.base import EMPTY

#: For each position of a puzzle, its right moves and their replies.
Tree = Mapping[Position, Mapping[Move, Move | None]]
_Test = Callable[[Position, Move], bool]


def _twists(position: Position, move: Move) -> bool:
    return move.kind in ("twist", "turn") and not idle(position, move)


def _flips(position: Position, move: Move) -> bool:
    return move.kind == "flip"


def _lets_fall(position: Position, move: Move) -> bool:
    if move.kind != "twist":
        return False
    after = position.play_unchecked(move).cells
    carried = (to for to, piece in zip(move.carries, position.cells, strict=True) if piece != EMPTY)
    return any(after[cell] == EMPTY for cell in carried)


def _forks(position: Position, move: Move) -> bool:
    made = threats(position.play_unchecked(move), position.to_move)
    return len({threat.cells for threat in made}) > 1


def _is_quiet(position: Position, move: Move) -> bool:
    after = position.play_unchecked(move)
    return not (
        after.outcome() or threats(after, position.to_move) or threats(position, after.to_move)
    )


_OF_ANY_GOAL: dict[Theme, _Test] = {
    "twist": _twists,
    "flip": _flips,
    "falling-cube": _lets_fall,
}
_OF_WINS: dict[Theme, _Test] = {**_OF_ANY_GOAL, "fork": _forks, "quiet-move": _is_quiet}


def themes_of(start: Position, goal: Goal, tree: Tree) -> tuple[Theme, ...]:
    """The themes of the puzzle whose right moves are *tree*."""

    @cache
    def always(theme: Theme, position: Position) -> bool:
        return all(
            _OF_WINS[theme](position, move)
            or (reply is not None and always(theme, position.play(move).play(reply)))
            for move, reply in tree[position].items()
        )

    tests = _OF_WINS if goal == "win" else _OF_ANY_GOAL
    found: list[Theme] = [theme for theme in tests if always(theme, start)]
    if goal == "defend":
        found.append("only-defence")
    return tuple(found)
