"""How pieces and boards look: the page's colours and symbols, or black and white for paper."""

from dataclasses import dataclass
from math import cos, pi, sin
from typing import NamedTuple

from cubeline.pictures.canvas import Canvas, Outline, box, circle, mix, polygon
from cubeline.rules import Position
from cubeline.rules.base import EMPTY

BLACK, WHITE = "#000000", "#ffffff"
PAGE, EDGE, INK, SOFT = "#f6f3ec", "#dcd6c7", "#21242c", "#5b606c"
ACCENT, TINT, GOLD = "#4a3fd1", "#eae8fd", "#f0ad00"


class Look(NamedTuple):
    """A colour, and the *symbol* that tells it apart without it, from -12 to 12 each way."""

    fill: str
    ink: str
    symbol: tuple[Outline, ...]


_HEART: Outline = [
    [(0, 7.6)],
    [(-5.6, 3.6), (-8, 0.7), (-8, -2.5)],
    [(-8, -7), (-2.1, -8.4), (0, -4.7)],
    [(2.1, -8.4), (8, -7), (8, -2.5)],
    [(8, 0.7), (5.6, 3.6), (0, 7.6)],
]
_STAR = [(r * sin(n * pi / 5), 0.5 - r * cos(n * pi / 5)) for n, r in enumerate((9.5, 4.5) * 5)]
_CROSS = [
    (arm * x + side * -y, arm * y + side * x)
    for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
    for arm, side in ((7.5, -2.6), (7.5, 2.6), (2.6, 2.6))
]
LOOKS = {
    "r": Look("#dc3440", WHITE, (_HEART,)),
    "o": Look("#f98a1e", "#3a1a00", (polygon((0, -8), (8.5, 6.5), (-8.5, 6.5)),)),
    "y": Look("#ffd52e", "#3d2f00", (polygon(*_STAR),)),
    "b": Look("#2468e0", WHITE, (polygon((0, -9), (7.5, 0), (0, 9), (-7.5, 0)),)),
    "g": Look("#189a52", WHITE, (polygon(*_CROSS),)),
    "w": Look("#f7f5f0", "#23262e", (circle(0, 0, 7.8), circle(0, 0, 3.8))),
}


@dataclass(frozen=True, slots=True)
class Painter:
    """Draws the pieces of one *position* on a *canvas*."""

    canvas: Canvas
    position: Position
    #: A grid game's colours, a letter a seat.
    colours: str
    #: The cells to ring, which the last move filled. Those of a finished line are ringed in gold.
    fresh: frozenset[int] = frozenset()
    #: For paper: the pieces of the player to move are black, and the others white.
    mono: bool = False

    @property
    def is_cage(self) -> bool:
        """Whether the pieces are cubes, and not balls."""
        return self.position.rules.family == "cage"

    def outline(self, x: float, y: float, radius: float) -> Outline:
        """That of a piece, or of a ring round one."""
        if self.is_cage:
            return box(x - radius, y - radius, 2 * radius, 2 * radius, 0.36 * radius)
        return circle(x, y, radius)

    def piece(self, kind: str, x: float, y: float, radius: float, shade: float = 0) -> None:
        """A piece of this *kind*, with a *shade* of black where it faces away from the light."""
        owner = self.position.rules.owners[kind]
        fill, ink, symbol = LOOKS[kind if self.is_cage else self.colours[owner - 1]]
        edge = mix(fill, BLACK, 0.3 + shade)
        if self.mono:
            fill, ink = (BLACK, WHITE) if owner == self.position.to_move else (WHITE, BLACK)
            edge = BLACK
        self.canvas.draw(self.outline(x, y, radius), fill=mix(fill, BLACK, shade), stroke=edge)
        scale = radius / (14.5 if self.is_cage else 16)
        with self.canvas.within((scale, 0, 0, scale, x, y)):
            self.canvas.draw(*symbol, fill=mix(ink, BLACK, shade))

    def cell(self, cell: int, x: float, y: float, radius: float, shade: float = 0) -> None:
        """What stands in *cell*, if anything does, with its ring."""
        kind, outcome = self.position.cells[cell], self.position.outcome()
        if kind == EMPTY:
            return
        if outcome and cell in outcome.cells:
            ring = self.outline(x, y, radius * 1.27)
            self.canvas.draw(ring, fill=GOLD, stroke=mix(GOLD, BLACK, 0.3))
        elif cell in self.fresh:
            ring = self.outline(x, y, radius * 1.18)
            self.canvas.draw(ring, fill=WHITE, stroke=WHITE if self.is_cage else INK, width=1.5)
        self.piece(kind, x, y, radius, shade)
