"""Pictures of positions and games: SVG, PNG and animated GIF.

>>> from cubeline import Game
>>> svg(Game("cage", "r1 b3")).startswith("<svg")
True

*names* says who plays, and in which colours. SVG needs only the standard library.
"""

from collections.abc import Iterator
from itertools import chain, repeat
from typing import Literal

from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.pictures.scenes import each_scene, scene
from cubeline.rules import Game, Position
from cubeline.rules.wording import Names
from cubeline.steps import Slices, finish

__all__ = ["gif", "png", "svg"]

PictureFormat = Literal["svg", "png", "gif"]

#: The moves of a GIF, and the milliseconds for which it shows each, and the end.
MAX_GIF_MOVES = 500
MOVE_MS, END_MS = 1000, 4000


def svg(subject: Position | Game, names: Names | None = None, language: str = "en") -> str:
    """A position, or a game as it stands, as the text of an SVG file."""
    return scene(_game(subject), names, language).svg()


def png(subject: Position | Game, names: Names | None = None, language: str = "en") -> bytes:
    """The same as a PNG file."""
    return finish(making("png", _game(subject), names, language))


def gif(game: Game, names: Names | None = None, language: str = "en") -> bytes:
    """A game from its start, a move a second, as a GIF file."""
    return finish(making("gif", game, names, language))


def making(kind: PictureFormat, game: Game, names: Names | None, language: str) -> Slices[bytes]:
    """A file of any *kind*, a frame at a time."""
    if kind == "svg":
        return svg(game, names, language).encode()
    from cubeline.pictures import raster

    if kind == "png":
        return raster.png(raster.paint(scene(game, names, language), scale=2))
    if game.ply > MAX_GIF_MOVES:
        raise CubelineError(
            Text(
                "a GIF has at most {limit} moves, and this game has {n:,}; save a position instead",
                limit=MAX_GIF_MOVES,
                n=game.ply,
            )
        )
    frames: Iterator[raster.Pixels] = map(raster.paint, each_scene(game, names, language))
    pauses = chain(repeat(MOVE_MS, game.ply), [END_MS])
    parts = []
    for part in raster.gif(zip(frames, pauses, strict=True)):
        parts.append(part)
        yield
    return b"".join(parts)


def _game(subject: Position | Game) -> Game:
    return subject if isinstance(subject, Game) else Game(subject)
