"""A picture as a list of flat shapes and labels, and writing that as SVG or as a PDF page.

Both are written from the same list, so a picture looks alike in every format. ``y`` points down.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from html import escape
from typing import Literal, NamedTuple

Point = tuple[float, float]
#: A closed outline. A step of one point is a straight line, and one of three is a Bézier curve.
Outline = Sequence[Sequence[Point]]
#: As in SVG: (x, y) goes to (ax + cy + e, bx + dy + f).
Matrix = tuple[float, float, float, float, float, float]

#: All that the font of a PNG or a GIF can spell.
CHARSET = "cp1252"

_ARC = 0.4477  # how far from a corner, in radii, the handles of a quarter circle are


def polygon(*points: Point) -> Outline:
    """Straight lines through *points*."""
    return [[point] for point in points]


def box(x: float, y: float, width: float, height: float, radius: float) -> Outline:
    """A rectangle with round corners."""
    right, bottom, r, h = x + width, y + height, radius, radius * _ARC
    return [
        [(right - r, y)],
        [(right - h, y), (right, y + h), (right, y + r)],
        [(right, bottom - r)],
        [(right, bottom - h), (right - h, bottom), (right - r, bottom)],
        [(x + r, bottom)],
        [(x + h, bottom), (x, bottom - h), (x, bottom - r)],
        [(x, y + r)],
        [(x, y + h), (x + h, y), (x + r, y)],
    ]


def circle(x: float, y: float, radius: float) -> Outline:
    """A circle round the point (*x*, *y*)."""
    first, *steps = box(x - radius, y - radius, 2 * radius, 2 * radius, radius)
    return [first, *steps[::2]]


def mix(colour: str, other: str, share: float) -> str:
    """*colour* with a *share* of *other* in it.

    >>> mix("#ff8000", "#000000", 0.25)
    '#bf6000'
    """
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def text_width(text: str, size: float) -> float:
    """About how wide *text* is in Helvetica."""
    return size * sum(
        0.3 if c in "ijlItfr.,:;'’!() " else 0.88 if c in "mwMW…" else 0.7 if c.isupper() else 0.56
        for c in text
    )


class Shape(NamedTuple):
    """*outlines*, filled even-odd. An empty colour is not painted."""

    outlines: list[Outline]
    fill: str
    stroke: str
    width: float


class Label(NamedTuple):
    """One line of text, whose baseline has its *anchor* at a *point*."""

    text: str
    point: Point
    size: float
    fill: str
    anchor: Literal["start", "middle", "end"]
    bold: bool


@dataclass(slots=True)
class Canvas:
    """A picture, and its *title* for those who cannot see it."""

    width: int
    height: int
    title: str = ""
    items: list[Shape | Label] = field(default_factory=list)
    _matrix: Matrix = (1, 0, 0, 1, 0, 0)

    def place(self, point: Point) -> Point:
        """Where *point* now falls in the picture."""
        (a, b, c, d, e, f), (x, y) = self._matrix, point
        return a * x + c * y + e, b * x + d * y + f

    @contextmanager
    def within(self, matrix: Matrix) -> Iterator[None]:
        """Put what is drawn meanwhile through *matrix*. Strokes and letters keep their size."""
        a, b, c, d, _, _ = outer = self._matrix
        p, q, r, s, x, y = matrix
        across, down = (a * p + c * q, b * p + d * q), (a * r + c * s, b * r + d * s)
        self._matrix = (*across, *down, *self.place((x, y)))
        yield
        self._matrix = outer

    def draw(self, *outlines: Outline, fill: str = "", stroke: str = "", width: float = 1) -> None:
        """Add a shape."""
        placed: list[Outline] = [[list(map(self.place, s)) for s in each] for each in outlines]
        self.items.append(Shape(placed, fill, stroke, width))

    def write(
        self,
        text: str,
        point: Point,
        size: float,
        fill: str,
        anchor: Literal["start", "middle", "end"] = "start",
        *,
        bold: bool = False,
        room: float = 0,
    ) -> None:
        """Add a label, which is made smaller if it would not fit in its *room*."""
        if room and text:
            size = min(size, room / text_width(text, 1.08 if bold else 1))
        self.items.append(Label(text, self.place(point), size, fill, anchor, bold))

    def svg(self) -> str:
        """It has no ids and no styles, so several can stand in one page."""
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{self.width}" height="{self.height}"'
            f' viewBox="0 0 {self.width} {self.height}" role="img" fill-rule="evenodd"'
            ' stroke-linejoin="round" font-family="Helvetica, Arial, sans-serif">',
            f"<title>{escape(self.title)}</title>",
            *(_svg_shape(i) if isinstance(i, Shape) else _svg_label(i) for i in self.items),
            "</svg>",
        ]
        return "\n".join(lines) + "\n"

    def pdf(self) -> bytes:
        """One page, for PDFium to turn into pixels."""
        marks = (_pdf_shape(i) if isinstance(i, Shape) else _pdf_label(i) for i in self.items)
        content = "\n".join([f"1 0 0 -1 0 {self.height} cm 1 j", *marks])
        font = "<< /Type /Font /Subtype /Type1 /BaseFont /{} /Encoding /WinAnsiEncoding >>"
        objects = [
            "<< /Type /Catalog /Pages 2 0 R >>",
            "<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {self.width} {self.height}]"
            " /Contents 4 0 R /Resources << /Font << /F0 5 0 R /F1 6 0 R >> >> >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
            font.format("Helvetica"),
            font.format("Helvetica-Bold"),
        ]
        text, index = "%PDF-1.4\n", "xref\n0 7\n0000000000 65535 f \n"
        for number, each in enumerate(objects, start=1):
            index += f"{len(text):010} 00000 n \n"
            text += f"{number} 0 obj\n{each}\nendobj\n"
        trailer = f"trailer\n<< /Size 7 /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
        return (text + index + trailer).encode("ascii")


def _numbers(points: Sequence[Point]) -> str:
    return " ".join(f"{x:.1f} {y:.1f}" for x, y in points)


def _svg_shape(shape: Shape) -> str:
    path = "".join(
        f"M{_numbers(first)}{''.join('LC'[len(s) > 1] + _numbers(s) for s in steps)}Z"
        for first, *steps in shape.outlines
    )
    stroke = f' stroke="{shape.stroke}" stroke-width="{shape.width:g}"' if shape.stroke else ""
    return f'<path d="{path}" fill="{shape.fill or "none"}"{stroke}/>'


def _svg_label(label: Label) -> str:
    (x, y), weight = label.point, "bold" if label.bold else "normal"
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{label.size:.1f}" font-weight="{weight}"'
        f' fill="{label.fill}" text-anchor="{label.anchor}">{escape(label.text)}</text>'
    )


def _rgb(colour: str) -> str:
    return " ".join(f"{part / 255:.4f}" for part in bytes.fromhex(colour[1:]))


def _pdf_shape(shape: Shape) -> str:
    words = [f"{_rgb(shape.fill)} rg"] if shape.fill else []
    if shape.stroke:
        words.append(f"{_rgb(shape.stroke)} RG {shape.width:.2f} w")
    for first, *steps in shape.outlines:
        words += [
            f"{_numbers(first)} m",
            *(f"{_numbers(s)} {'lc'[len(s) > 1]}" for s in steps),
            "h",
        ]
    return " ".join([*words, ("B*" if shape.stroke else "f*") if shape.fill else "S"])


def _pdf_label(label: Label) -> str:
    x, y = label.point
    x -= text_width(label.text, label.size) * {"start": 0, "middle": 0.5, "end": 1}[label.anchor]
    letters = label.text.replace("\xa0", " ").encode(CHARSET, "replace").hex()
    return (
        f"BT {_rgb(label.fill)} rg /F{label.bold:d} {label.size:.1f} Tf"
        f" 1 0 0 -1 {x:.1f} {y:.1f} Tm <{letters}> Tj ET"
    )
