"""Play, learn and solve three-dimensional line games.

>>> import cubeline
>>> position = cubeline.load("cage").start().play("r1").play("b1").play("o3")
>>> print(position)
rb/-/o/-/-/-/-/- 2 -
"""

from importlib import import_module
from types import ModuleType

from cubeline.errors import CubelineError, IllegalMoveError, NotationError, RulesError
from cubeline.rules import Game, Move, Outcome, Position, Rules, load, perft

__version__ = "0.1.0"

__all__ = [
    "CubelineError",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Outcome",
    "Position",
    "Rules",
    "RulesError",
    "load",
    "perft",
]

_PARTS = (
    "analysis",
    "arena",
    "assistant",
    "bench",
    "bots",
    "disk",
    "engine",
    "envs",
    "exam",
    "pictures",
    "proofs",
    "puzzles",
    "records",
    "solver",
    "text",
    "workers",
)


def __getattr__(name: str) -> ModuleType:
    """Import the heavier parts on first use, so that ``import cubeline`` stays quick."""
    if name in _PARTS:
        return import_module(f"cubeline.{name}")
    raise AttributeError(f"module 'cubeline' has no attribute {name!r}")


def _draw(subject: Position | Game) -> str:
    return str(__getattr__("pictures").svg(subject))


# A notebook looks for this method. It is given here, since the rules import nothing above them.
Position._repr_svg_ = Game._repr_svg_ = _draw  # type: ignore[attr-defined]
