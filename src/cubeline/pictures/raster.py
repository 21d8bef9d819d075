"""Pictures as pixels, and the PNG and GIF files that hold them.

Pillow has no wheel for the browser's Python, and PDFium has. So PDFium paints the pixels wherever
cubeline runs, and the two formats are written here.
"""

import re
import struct
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing

import numpy as np
import pypdfium2  # type: ignore[import-untyped]
from numpy.typing import NDArray

from cubeline.pictures.canvas import Canvas

#: Rows of pixels, each red, green and blue.
Pixels = NDArray[np.uint8]

_PDFIUM = threading.Lock()  # it must never be called by two threads at once


def paint(canvas: Canvas, scale: int = 1) -> Pixels:
    """The picture, with *scale* pixels to each of its units."""
    pdf = canvas.pdf()
    with (
        _PDFIUM,
        closing(pypdfium2.PdfDocument(pdf)) as document,
        closing(document[0]) as page,
        closing(page.render(scale=scale, rev_byteorder=True)) as bitmap,
    ):
        return np.array(bitmap.to_numpy()[:, :, :3], np.uint8)


def png(pixels: Pixels) -> bytes:
    """A PNG file."""
    height, width, _ = pixels.shape
    rows = np.pad(pixels.reshape(height, -1), ((0, 0), (1, 0)))  # each begins "no filter"
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(rows.tobytes()),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


# A GIF's frame has 255 colours of its own, and one more for "as in the frame before".

_SAME = 255
_CLEAR, _END, _MOST_CODES = 256, 257, 4096
_RUN = re.compile(b"\xff+")


def gif(frames: Iterable[tuple[Pixels, int]]) -> Iterator[bytes]:
    """The parts of a GIF file that loops. Each frame stays for so many milliseconds."""
    before = None
    for pixels, milliseconds in frames:
        height, width, _ = pixels.shape
        wide = pixels.astype(np.int32)
        now = wide[:, :, 0] << 16 | wide[:, :, 1] << 8 | wide[:, :, 2]
        if before is None:
            yield b"GIF89a" + struct.pack("<HHBBB", width, height, 0x70, 0, 0)
            yield b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
            before = np.full_like(now, -1)
        changed, before = now != before, now
        indexes = np.full(now.shape, _SAME, np.uint8)
        palette, indexes[changed] = _quantised(now[changed])
        data = _lzw(indexes.tobytes())
        blocks = (data[at : at + 255] for at in range(0, len(data), 255))
        yield b"".join(
            [
                b"!\xf9" + struct.pack("<BBHBB", 4, 0b101, milliseconds // 10, _SAME, 0),
                b"," + struct.pack("<HHHHB", 0, 0, width, height, 0x87),
                palette.ljust(768, b"\0"),
                b"\x08",
                *(bytes([len(block)]) + block for block in blocks),
                b"\0",
            ]
        )
    yield b";"


def _quantised(colours: NDArray[np.int32]) -> tuple[bytes, NDArray[np.intp]]:
    """A palette, and the index of the nearest in it to each of *colours*.

    Each next entry is the colour that would otherwise be most wrong, over all its pixels.
    """
    distinct, inverse, counts = np.unique(colours, return_inverse=True, return_counts=True)
    rgb = np.stack([distinct >> 16, distinct >> 8 & 255, distinct & 255], axis=1)
    error, nearest = np.full(len(rgb), 1e6), np.zeros(len(rgb), np.intp)
    palette: list[bytes] = []
    while len(palette) < _SAME and error.any():
        chosen = rgb[np.argmax(error * counts)]
        distance = ((rgb - chosen) ** 2).sum(axis=1)
        nearest[distance < error] = len(palette)
        error = np.minimum(error, distance)
        palette.append(bytes(chosen.tolist()))
    return b"".join(palette), nearest[inverse]


def _lzw(data: bytes) -> bytes:
    """GIF's compression. Most of a frame is runs of ``_SAME``, so those are passed in one step."""
    table: dict[int, int] = {}
    runs = [_SAME]  # the code of a run of each length
    packed, bits, count, width = bytearray(), _CLEAR, 9, 9
    at, end = 0, len(data)
    while at < end:
        if run := _RUN.match(data, at, at + len(runs)):
            code, at = runs[run.end() - at - 1], run.end()
        else:
            code, at = data[at], at + 1
        while at < end and (longer := table.get(code << 8 | data[at])):
            code, at = longer, at + 1
        bits, count = bits | code << count, count + width
        fresh = _END + 1 + len(table)
        if fresh == _MOST_CODES:
            bits, count = bits | _CLEAR << count, count + width
            table, runs, width = {}, [_SAME], 9
        else:
            width = fresh.bit_length()
            if at < end:
                table[code << 8 | data[at]] = fresh
                if code == runs[-1] and data[at] == _SAME:
                    runs.append(fresh)
        while count >= 8:
            packed.append(bits & 255)
            bits, count = bits >> 8, count - 8
    return bytes(packed) + (bits | _END << count).to_bytes((count + width + 7) // 8, "little")
