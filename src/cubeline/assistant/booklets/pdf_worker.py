"""The program that opens a PDF or photos. It is run by its path, for :mod:`.pdf`.

Each request and each reply is a line of JSON, followed by as many bytes as its ``size`` says. So
that it starts quickly, it imports nothing of cubeline until there is a picture to read.
"""

import ctypes
import io
import json
import math
import os
import re
import struct
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import accumulate, islice, pairwise
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
from pypdfium2 import raw

_TALLEST = 3  # a picture's height, in widths
_MOST_OBJECTS = 20_000  # that are looked at on one page
_SCAN_PIXELS = 2400  # along a page's longer side, for recognition
_PHOTO_POINTS = 842  # a photo's longer side, as a page
_BOLD = re.compile(rb"(?i)bold|black|heavy|demi|bx\d")

Reply = tuple[dict[str, object], bytes]
#: The fields of a ``TextSpan``.
TextSpan = tuple[str, float, float, float, float, float, bool]


class Jobs:
    """What can be asked. Pages count from 0."""

    document: Any

    def answer(self, job: str, data: bytes, values: dict[str, Any]) -> Reply:
        """What the method named *job* gives, or the fault that it has met."""
        try:
            reply: Reply = getattr(self, job)(data, **values)
        except pypdfium2.PdfiumError as error:
            is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
            return {"fault": "locked" if is_locked else "broken"}, b""
        except (ImportError, MemoryError) as error:
            return {"fault": "library", "cause": str(error) or "out of memory"}, b""
        return reply

    def close(self) -> None:
        """Free the document."""
        if hasattr(self, "document"):
            self.document.close()

    def open(self, data: bytes) -> Reply:
        self.document = pypdfium2.PdfDocument(data)
        return {"count": len(self.document)}, b""

    def bind(self, data: bytes, sizes: list[int]) -> Reply:
        """Start a PDF that has one of these photos on each page."""
        from cubeline.assistant.booklets import ocr

        self.document = pypdfium2.PdfDocument.new()
        for number, (start, end) in enumerate(pairwise(accumulate(sizes, initial=0)), start=1):
            try:
                jpeg, size = ocr.as_jpeg(data[start:end])
            except ocr.PictureError as error:
                return {"fault": str(error), "number": number}, b""
            width, height = (side * _PHOTO_POINTS / max(size) for side in size)
            picture = pypdfium2.PdfImage.new(self.document)
            picture.load_jpeg(io.BytesIO(jpeg), inline=True)
            picture.set_matrix(pypdfium2.PdfMatrix().scale(width, height))
            with closing(self.document.new_page(width, height)) as page:
                page.insert_obj(picture)
                page.gen_content()
        return {"count": len(sizes)}, b""

    def save(self, _: bytes) -> Reply:
        self.document.save(file := io.BytesIO())
        # Without its date and its random id, the same photos always make the same file.
        unique = rb"(?<=/CreationDate\(D:)\d{14}|(?:(?<=/ID\[<)|(?<=><))[0-9A-F]{32}(?=>)"
        return {}, re.sub(unique, lambda found: b"1" * len(found[0]), file.getvalue())

    def text(self, _: bytes, number: int, most: int) -> Reply:
        with closing(self.document[number]) as page, closing(page.get_textpage()) as text:
            count = text.count_chars()
            if count > most:
                return {"characters": count}, b""
            view = _View(page)
            words = list(filter(view.shows, _words(text, view)))
            facts = _drawings(page, view)
            facts["spans"] = words + facts["spans"]
            facts["label"] = self.document.get_page_label(number)
            return facts | {"characters": count, "width": view.width, "height": view.height}, b""

    def recognise(self, _: bytes, number: int, turn: bool) -> Reply:
        """Read the page's picture. With *turn*, a page that lies on its side is set upright."""
        from cubeline.assistant.booklets import ocr

        with closing(self.document[number]) as page:
            scale = _SCAN_PIXELS / max(page.get_size())
            pixels = page.render(scale=scale, may_draw_forms=False).to_numpy()
            spans, quarters = ocr.recognise(pixels, upright=turn)
            if turn:
                page.set_rotation(90 * quarters)
        with closing(self.document[number]) as page:
            width, height = page.get_size()
        scaled = [
            (text, *(round(length / scale, 1) for length in lengths), round(angle, 2), False)
            for text, *lengths, angle, _ in spans
        ]
        return {"width": width, "height": height, "spans": scaled, "origin": "recognised"}, b""

    def picture(self, _: bytes, number: int, width: int) -> Reply:
        with closing(self.document[number]) as page:
            scale = min(width / page.get_width(), _TALLEST * width / page.get_height())
            # Sizes are rounded up, so a hair less keeps the picture from being a pixel too wide.
            return {}, _png(page.render(scale=scale * (1 - 1e-9), rev_byteorder=True))


class _View:
    """A page as it is shown: cropped, rotated, and measured from the top left."""

    def __init__(self, page: Any) -> None:
        self.width, self.height = page.get_size()
        self._box, self.rotation = page.get_bbox(), page.get_rotation()

    def point(self, x: float, y: float) -> tuple[float, float]:
        left, bottom, right, top = self._box
        distances = (x - left, top - y, right - x, y - bottom)
        quarters = self.rotation // 90
        return distances[-quarters], distances[1 - quarters]

    def shows(self, span: TextSpan) -> bool:
        _, x, y, width, _, angle, _ = span
        x += width / 2 * math.cos(math.radians(angle))
        y += width / 2 * math.sin(math.radians(angle))
        return 0 <= x <= self.width and 0 <= y <= self.height


def _words(text: Any, view: _View) -> Iterator[TextSpan]:
    """Runs of characters that follow one another. One that ends in a space was followed by one."""
    handle, box, word = text.raw, raw.FS_RECTF(), None
    for index in range(text.count_chars()):
        code = raw.FPDFText_GetUnicode(handle, index)
        if code in (9, 10, 13, 32, 160):
            if word:
                # PDFium guesses at spaces too, and sees them between spaced-out letters. The gap is
                # a better guide, except after a letter that leans into it, as an italic f does.
                is_guess = raw.FPDFText_IsGenerated(handle, index)
                yield word.span(view, " " * (not is_guess or word.overhangs(handle, index - 1)))
            word = None
            continue
        # PDFium gives 2 for a hyphen that ends a line.
        letter = "-" if code == 2 else chr(code) if 31 < code <= sys.maxunicode else "\ufffd"
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        if not (word and word.takes(letter, box)):
            if word:
                yield word.span(view)
            word = _Word(handle, index, letter, box)
    if word:
        yield word.span(view)


class _Word:
    """A word as it is gathered, in the PDF's own coordinates."""

    def __init__(self, handle: Any, index: int, letter: str, box: Any) -> None:
        matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        font = ctypes.create_string_buffer(128)
        raw.FPDFText_GetMatrix(handle, index, matrix)
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        raw.FPDFText_GetFontInfo(handle, index, font, len(font), None)
        size = raw.FPDFText_GetFontSize(handle, index)
        stretch = math.copysign(math.hypot(matrix.a, matrix.b), size) or 1
        self.text, self.x, self.y, self.font = letter, x.value, y.value, font.value
        self.cos, self.sin = matrix.a / stretch, matrix.b / stretch
        self.size = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c) / stretch)
        self.middle, self.end, self.level, self.height = self._place(box)
        if not self.size / 8 < self.height < self.size * 4:  # a font with a scale of its own
            self.size = self.height

    def _place(self, box: Any) -> tuple[float, float, float, float]:
        """How far along the word a box's middle and end are, how far up it is, and its height."""
        left, bottom, right, top = box.left, box.bottom, box.right, box.top
        x, y = (left + right) / 2 - self.x, (bottom + top) / 2 - self.y
        middle = x * self.cos + y * self.sin
        half = (abs((right - left) * self.cos) + abs((top - bottom) * self.sin)) / 2
        height = abs((top - bottom) * self.cos) + abs((right - left) * self.sin)
        return middle, middle + half, y * self.cos - x * self.sin, height

    def takes(self, letter: str, box: Any) -> bool:
        """Add a character if it comes next on the page, as it does in the file."""
        middle, end, level, height = self._place(box)
        gap, reach = 2 * middle - end - self.end, 0.4 * min(self.size, height)
        if not (gap < reach and middle > self.middle - reach and abs(level - self.level) < reach):
            return False
        self.text, self.middle, self.end = self.text + letter, middle, max(end, self.end)
        return True

    def overhangs(self, handle: Any, index: int) -> bool:
        """Whether the ink of its last character, at *index*, goes as far as the word does."""
        left, right, bottom, top = (ctypes.c_double() for _ in range(4))
        raw.FPDFText_GetCharBox(handle, index, left, right, bottom, top)
        ink = raw.FS_RECTF(left.value, top.value, right.value, bottom.value)
        return bool(self._place(ink)[1] > self.end - self.size / 1000)

    def span(self, view: _View, space: str = "") -> TextSpan:
        x, y = view.point(self.x, self.y)
        angle = view.rotation - math.degrees(math.atan2(self.sin, self.cos))
        bold = bool(_BOLD.search(self.font))
        lengths = round(x, 2), round(y, 2), round(self.end, 2), round(self.size, 2)
        return self.text + space, *lengths, round(angle, 1), bold


def _drawings(page: Any, view: _View) -> dict[str, Any]:
    """What is on the page besides the text that shows, with a span for each dot, as a bullet."""
    area, shapes, hidden, shown, dots = 0.0, 0, 0, 0, []
    for part in islice(page.get_objects(), _MOST_OBJECTS):
        if part.level == 0:
            left, bottom, right, top = part.get_bounds()
        if part.type == raw.FPDF_PAGEOBJ_IMAGE:
            area += (right - left) * (top - bottom)
        elif part.type == raw.FPDF_PAGEOBJ_TEXT:
            mode = raw.FPDFTextObj_GetTextRenderMode(part)
            hidden += mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE
            shown += mode != raw.FPDF_TEXTRENDERMODE_INVISIBLE
        elif part.type == raw.FPDF_PAGEOBJ_PATH:
            shapes += raw.FPDFPath_CountSegments(part)
            side = right - left
            if part.level == 0 and 2 < side < 7 and abs(top - bottom - side) < 0.2 * side:
                x, y = view.point((left + right) / 2, (bottom + top) / 2)
                dots.append(("•", x - side / 2, y + side, side, 3 * side, 0, False))
    pictures = min(area / (view.width * view.height), 1)
    return {
        "pictures": pictures,
        "shapes": shapes,
        # A scanner's own recognition leaves its text hidden behind the picture.
        "origin": "recognised" if hidden > shown and pictures else "typeset",
        "spans": dots if shown else [],
    }


def _png(bitmap: Any) -> bytes:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels, length = bytes(bitmap.buffer), bitmap.width * bitmap.n_channels
    rows = b"".join(b"\0" + pixels[at : at + length] for at in range(0, len(pixels), bitmap.stride))
    colour_type = {3: 2, 4: 6}[bitmap.n_channels]
    header = struct.pack(">IIBBBBB", bitmap.width, bitmap.height, 8, colour_type, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 3), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


def _confine(memory: int, seconds: float) -> None:
    """Bound memory, and processor time too, in case the parent is no longer there to do it."""
    if sys.platform != "win32":
        import resource

        limits = {
            resource.RLIMIT_AS: memory,
            resource.RLIMIT_CPU: math.ceil(time.process_time() + 4 * seconds),
            resource.RLIMIT_CORE: 0,
        }
        for kind, limit in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, resource.getrlimit(kind)[1]))


def _serve() -> None:
    jobs, requests = Jobs(), sys.stdin.buffer
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not pass for a reply
    while line := requests.readline():
        request = json.loads(line)
        _confine(request["memory"], request["seconds"])
        data = requests.read(request["size"])
        facts, data = jobs.answer(request["job"], data, request["values"])
        replies.write(json.dumps(facts | {"size": len(data)}).encode() + b"\n" + data)
        replies.flush()


if __name__ == "__main__":
    _serve()
