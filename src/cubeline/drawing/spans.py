"""Lines of styled text, and setting panels of them side by side."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple


class Span(NamedTuple):
    """Text in one Rich style."""

    text: str
    style: str = ""


Line = list[Span]


def length(line: Line) -> int:
    """The columns that *line* takes."""
    return sum(len(span.text) for span in line)


def beside(panels: Sequence[list[Line]], width: int, gap: int = 2) -> list[Line]:
    """*panels* from left to right, in as many bands of even length as *width* requires."""
    widths = [max(map(length, panel)) + gap for panel in panels]
    bands = next(
        (n for n in range(1, len(panels)) if sum(widths[: -(-len(panels) // n)]) - gap <= width),
        len(panels),
    )
    each = -(-len(panels) // bands)
    lines: list[Line] = []
    for first in range(0, len(panels), each):
        if first:
            lines.append([])
        for row in zip_longest(*panels[first : first + each], fillvalue=Line()):
            padded = zip(row, widths[first:], strict=False)
            line = [s for part, n in padded for s in (*part, Span(" " * (n - length(part))))]
            lines.append(line[:-1])
    return lines
