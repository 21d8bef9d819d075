"""A board twice over: as the toy stands on a table, and as flat panels in which no cell is hidden.

Each fills a square of ``SIDE`` units from the canvas's origin.
"""

from itertools import chain
from typing import NamedTuple

from cubeline.i18n import Text
from cubeline.pictures.canvas import Matrix, box, circle, mix, polygon
from cubeline.pictures.pieces import BLACK, INK, SOFT, WHITE, Painter
from cubeline.rules import GridRules, Position, Rules
from cubeline.rules.base import EMPTY
from cubeline.rules.cage import frame
from cubeline.rules.grid.geometry import FILES, LEVELS

SIDE = 360

_FRAME, _HOLE, _TRAY, _DIMPLE = "#2a2d36", "#50555f", "#d9e5f1", "#a9bdd3"
_WOOD, _PEG, _GREY = "#e3bf8a", "#9a7445", "#8c8c8c"


def draw_toy(painter: Painter, end: Position, language: str) -> None:
    """The board in perspective. A cage is seen from the corner that best shows the game's *end*."""
    rules = painter.position.rules
    if not isinstance(rules, GridRules):
        _cage(painter, max(_CORNERS, key=lambda sides: _in_view(end, sides)), language)
    elif rules.gravity:
        _pegs(painter, rules.size)
    elif rules.preset == "tetrano" and rules.size == 4 and not rules.turning:
        _one_board(painter)
    else:
        _stack(painter, rules.size)


def _side(name: str) -> list[list[int]]:
    """The cells of a side of the cage, as one who faces it sees them, top row first."""
    return [[frame.SLOTS * layer + s for s in frame.SIDES[name][::-1]] for layer in (2, 1, 0)]


_CORNERS = (("front", "right"), ("right", "back"), ("back", "left"), ("left", "front"))
#: Where the faces that show lie, and their shades: the two sides, and then the top.
_FACES: tuple[tuple[Matrix, float], ...] = (
    ((1, 0.3, 0, 1.08, -3, -1.5), 0.04),
    ((0.72, -0.42, 0, 1.08, 0, -0.6), 0.22),
    ((1, 0.3, -0.72, 0.42, -0.84, -2.76), 0),
)


def _in_view(position: Position, sides: tuple[str, str]) -> tuple[int, int]:
    """How many cubes of a finished line show on these sides, and how many cubes in all."""
    cells, outcome = [c for side in sides for row in _side(side) for c in row], position.outcome()
    winning = sum(cell in outcome.cells for cell in set(cells)) if outcome else 0
    return winning, sum(position.cells[cell] != EMPTY for cell in set(cells))


def _cage(painter: Painter, sides: tuple[str, str], language: str) -> None:
    canvas, turned = painter.canvas, 2 * _CORNERS.index(sides)
    plan = ((0, 1, 2), (7, None, 3), (6, 5, 4))  # the slots from above, with the front nearest
    top = [[-1 if s is None else 16 + (s - turned) % frame.SLOTS for s in row] for row in plan]
    with canvas.within((60, 0, 0, 60, 200, 186)):
        for side, at in zip(sides, ((-2, 2.55), (1.6, 2.45)), strict=True):
            name = frame.SIDE_NAMES[side].render(language).capitalize()
            canvas.write(name, at, 13, SOFT, "middle", bold=True)
        for (matrix, shade), rows in zip(_FACES, (*map(_side, sides), top), strict=True):
            body = mix(_FRAME, WHITE, 0.08) if rows is top else mix(_FRAME, BLACK, shade)
            with canvas.within(matrix):
                canvas.draw(box(0, 0, 3, 3, 0.02), fill=body, stroke=body, width=3)
                for n, cell in enumerate(chain(*rows)):
                    x, y = n % 3 + 0.5, n // 3 + 0.5
                    if cell < 0:
                        continue
                    canvas.draw(painter.outline(x, y, 0.38), fill=mix(_HOLE, BLACK, shade))
                    painter.cell(cell, x, y, 0.38, shade)
                    if rows is top and painter.position.cells[cell] == EMPTY:
                        slot = str(cell % frame.SLOTS + 1)
                        canvas.write(slot, (x + 0.12, y + 0.16), 13, "#c9cdd6", "middle")


def _stack(painter: Painter, size: int) -> None:
    canvas, gap = painter.canvas, SIDE / size
    across, lean, deep, radius = 230 / size, 96 / size, 0.8 * gap / size, 48 / size
    for level in range(size):
        tray: Matrix = (across, 0, lean, -deep, 20, SIDE - gap * level - 8)
        for drop, fill in ((4, _DIMPLE), (0, _TRAY)):
            with canvas.within((*tray[:5], tray[5] + drop)):
                canvas.draw(box(0, 0, size, size, 0.15), fill=fill)
        canvas.write(LEVELS[level], (22, tray[5] - 0.4 * gap), 15, SOFT, "middle", bold=True)
        for rank in reversed(range(size)):
            for file in range(size):
                x = tray[4] + across * (file + 0.5) + lean * (rank + 0.5)
                y = tray[5] - deep * (rank + 0.5)
                with canvas.within((1, 0, 0, 0.42, x, y)):
                    canvas.draw(circle(0, 0, radius), fill=_DIMPLE)
                painter.cell((level * size + rank) * size + file, x, y - 0.6 * radius, radius)


def _pegs(painter: Painter, size: int) -> None:
    """The rows are so staggered that no bead is behind another."""
    canvas, across = painter.canvas, 230 / size
    radius = min(0.235 * across, 228 / size**2)
    step, front = 1.85 * radius, SIDE - 26
    deep = size * step / 2 + 8
    for drop, fill in ((12, mix(_WOOD, BLACK, 0.22)), (6, mix(_WOOD, BLACK, 0.22)), (0, _WOOD)):
        with canvas.within((across, 0, across / 2, -deep, 2, front + drop)):
            canvas.draw(box(0, 0, size, size, 0.18), fill=fill)
    for rank in reversed(range(size)):
        for file in range(size):
            x, y = 2 + across * (file + rank / 2 + 0.75), front - deep * (rank + 0.4)
            with canvas.within((1, 0, 0, 0.42, x, y)):
                canvas.draw(circle(0, 0, 0.7 * radius), fill=mix(_WOOD, BLACK, 0.16))
            canvas.draw(box(x - 2, y - size * step - 4, 4, size * step + 5, 2), fill=_PEG)
            for level in range(size):
                cell = (level * size + rank) * size + file
                painter.cell(cell, x, y - 0.8 * radius - step * level, radius)


def _one_board(painter: Painter) -> None:
    """Tetrano's flat board, whose squares each have a place for every level."""
    for square in range(16):
        left, top = 6 + 85 * (square % 4), 270 - 85 * (square // 4)
        painter.canvas.draw(box(left, top, 79, 79, 14), fill=_TRAY)
        for level in range(4):
            x, y = left + 21.5 + 36 * (level % 2), top + 57.5 - 36 * (level // 2)
            painter.canvas.draw(circle(x, y, 11), fill=_DIMPLE)
            painter.canvas.write(LEVELS[level], (x, y + 4), 11, WHITE, "middle", bold=True)
            painter.cell(16 * level + square, x, y, 14.5)


class Panel(NamedTuple):
    """A flat slice of the board: its cells, top row first, and what its edges are marked with."""

    title: Text
    cells: list[list[int]]
    rows: str
    columns: list[str]


def panels(rules: Rules) -> list[Panel]:
    """The cage's sides from outside, each row of pegs from the front, or each level from above."""
    if not isinstance(rules, GridRules):
        return [
            Panel(
                frame.SIDE_NAMES[side],
                _side(side),
                "UED",
                [str(slot + 1) for slot in frame.SIDES[side][::-1]],
            )
            for side in ("front", "right", "back", "left")
        ]
    size = rules.size
    down, files = range(size - 1, -1, -1), FILES[:size]

    def row(level: int, rank: int) -> list[int]:
        return [(level * size + rank) * size + file for file in range(size)]

    if rules.gravity:
        ends = {0: Text("front row"), size - 1: Text("back row")}
        return [
            Panel(
                ends.get(rank, Text("row {n}", n=rank + 1)),
                [row(level, rank) for level in down],
                LEVELS[:size][::-1],
                [f"{file}{rank + 1}" for file in files],
            )
            for rank in range(size)
        ]
    ends = {
        0: Text("A, at the bottom"),
        size - 1: Text("{level}, at the top", level=LEVELS[size - 1]),
    }
    return [
        Panel(
            ends.get(level, Text("level {level}", level=LEVELS[level])),
            [row(level, rank) for rank in down],
            "".join(str(rank + 1) for rank in down),
            list(files),
        )
        for level in range(size)
    ]


def draw_panels(painter: Painter, language: str) -> None:
    """All the panels, in two rows."""
    found = panels(painter.position.rules)
    across = -(-len(found) // 2)
    pitch, width = (SIDE / 2, 138) if across == 2 else (SIDE / 3 - 5, 94)
    for n, panel in enumerate(found):
        row, column = divmod(n, across)
        centring = pitch / 2 * (2 * across - len(found)) * row
        x, y = pitch * column + centring + 18, SIDE / 2 * row + 20 + (138 - width) / 2
        with painter.canvas.within((1, 0, 0, 1, x, y)):
            draw_panel(painter, panel, width, language)


def draw_panel(painter: Painter, panel: Panel, width: float, language: str) -> None:
    """A square *width* wide at the origin. Its labels take 20 more above, and 16 left and below."""
    canvas, rules = painter.canvas, painter.position.rules
    has_pegs = rules.gravity and not painter.is_cage
    body, hole = (_FRAME, _HOLE) if painter.is_cage else (_TRAY, _DIMPLE)
    if has_pegs:
        body, hole = mix(_WOOD, WHITE, 0.6), _PEG
    ink, soft = (BLACK, BLACK) if painter.mono else (INK, SOFT)
    if painter.mono:
        body, hole = WHITE, _GREY
    canvas.draw(box(0, 0, width, width, 9), fill=body, stroke=BLACK if painter.mono else "")
    title = panel.title.render(language)
    canvas.write(title[0].upper() + title[1:], (2, -7), 13, ink, bold=True, room=width)
    pitch = (width - 6) / len(panel.cells)
    places = [3 + pitch * (n + 0.5) for n in range(len(panel.cells))]
    for at, row_name, column_name in zip(places, panel.rows, panel.columns, strict=True):
        canvas.write(row_name, (-8, at + 4), 11.5, soft, "middle")
        canvas.write(column_name, (at, width + 13), 11.5, soft, "middle")
        if has_pegs:
            canvas.draw(polygon((at, 8), (at, width - 1)), stroke=hole, width=2)
    for y, row in zip(places, panel.cells, strict=True):
        for x, cell in zip(places, row, strict=True):
            if painter.is_cage and not painter.mono:
                canvas.draw(painter.outline(x, y, 0.39 * pitch), fill=hole)
            elif not has_pegs:
                canvas.draw(circle(x, y, pitch * (0.07 if painter.mono else 0.16)), fill=hole)
            painter.cell(cell, x, y, 0.39 * pitch)
