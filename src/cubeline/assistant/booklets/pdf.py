"""PDF files and photos, opened in a process of their own.

PDFium is not thread-safe, and a faulty file can make it crash, loop or eat all the memory. A child
process with limits turns each of those into a message. A browser has no processes: there the page
restarts its worker.
"""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from cubeline.booklet import (
    MAX_PAGE_CHARACTERS,
    MAX_WORDS,
    TOO_INTRICATE,
    Sheet,
    TextSpan,
    check_characters,
    check_pages,
)
from cubeline.errors import CubelineError
from cubeline.i18n import Text, printable

_SECONDS = 60.0  # for all of a file's own text
_SCAN_SECONDS = 120.0  # for each page that is recognised
_MEMORY, _SCAN_MEMORY = 2 << 30, 4 << 30
_NARROWEST, _WIDEST = 16, 2400
_WORKER = Path(__file__).with_name("pdf_worker.py")

_FAULTS = {
    "broken": Text("this PDF is damaged and cannot be read; download or export it again"),
    "locked": Text("this PDF is encrypted; open it with its password, and save a copy without one"),
    "picture": Text("this is a picture that is damaged or cut short; save or take it again"),
    "huge": Text("a photo has at most 110 million pixels; save a smaller copy"),
}


class Page(NamedTuple):
    """A page's own text, the share of it that pictures cover, and the strokes in its drawings."""

    sheet: Sheet
    pictures: float
    shapes: int


class _Child:
    """PDFium in a child process."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", str(_WORKER)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def exchange(self, request: dict[str, Any], data: bytes) -> tuple[dict[str, Any] | None, bytes]:
        """The reply, or None if the process has died, or has been killed for taking too long."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        timer = threading.Timer(request["seconds"], self._process.kill)
        timer.start()
        try:
            requests.writelines([json.dumps(request).encode(), b"\n", data])
            requests.flush()
            facts = json.loads(replies.readline())
            data = replies.read(facts["size"])
            return facts if len(data) == facts["size"] else None, data
        except (OSError, ValueError):
            return None, b""
        finally:
            timer.cancel()

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # closing a pipe that still holds a request fails
            pass


class _InProcess:
    """PDFium in this process."""

    def __init__(self) -> None:
        from cubeline.assistant.booklets.pdf_worker import Jobs

        self._jobs = Jobs()

    def exchange(self, request: dict[str, Any], data: bytes) -> tuple[dict[str, Any] | None, bytes]:
        if request["seconds"] <= 0:
            return None, b""
        return self._jobs.answer(request["job"], data, request["values"])

    def close(self) -> None:
        self._jobs.close()


class Document:
    """One booklet, for a ``with`` block. Pages count from 0."""

    def __init__(self) -> None:
        self.count = self._photos = self._words = self._characters = 0
        self._seconds = _SECONDS
        self._pdfium = _InProcess() if sys.platform == "emscripten" else _Child()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pdfium.close()

    def open(self, data: bytes) -> None:
        """Take a PDF."""
        self.count = self._call("open", data)[0]["count"]
        check_pages(self.count)

    def bind(self, photos: Sequence[bytes]) -> None:
        """Make a PDF of JPEG and PNG files, one a page. It needs the extra ``ocr``."""
        self._photos = len(photos)
        self.count = self._call("bind", b"".join(photos), sizes=[*map(len, photos)])[0]["count"]

    def save(self) -> bytes:
        """The PDF that was made of photos."""
        return self._call("save")[1]

    def page(self, number: int) -> Page:
        """What the file itself says is on a page."""
        facts, _ = self._call("text", number=number, most=MAX_PAGE_CHARACTERS)
        self._characters += facts["characters"]
        check_characters(self._characters)
        self._words += len(facts.get("spans", ()))
        if self._words > MAX_WORDS or "spans" not in facts:
            raise CubelineError(TOO_INTRICATE)
        return Page(_sheet(facts), facts["pictures"], facts["shapes"])

    def recognise(self, number: int) -> Sheet:
        """What a page's picture says. It needs the extra ``ocr``."""
        return _sheet(self._call("recognise", number=number, turn=bool(self._photos))[0])

    def picture(self, number: int, width: int) -> bytes:
        """A PNG of a page."""
        return self._call("picture", number=number, width=min(max(width, _NARROWEST), _WIDEST))[1]

    def _call(self, job: str, data: bytes = b"", **values: object) -> tuple[dict[str, Any], bytes]:
        is_slow = job in ("bind", "recognise", "save")
        seconds = _SCAN_SECONDS if is_slow else self._seconds
        memory = _SCAN_MEMORY if is_slow else _MEMORY
        request = {"job": job, "size": len(data), "values": values}
        began = time.monotonic()
        facts, data = self._pdfium.exchange(request | {"seconds": seconds, "memory": memory}, data)
        taken = time.monotonic() - began
        self._seconds -= 0 if is_slow else taken
        if facts is None and taken >= seconds:
            raise too_slow(_SCAN_SECONDS if is_slow else _SECONDS)
        if facts is None and is_slow:
            raise CubelineError(
                Text("text recognition stopped, perhaps for want of memory; try a smaller file")
            )
        if facts is None or "fault" in facts:
            raise CubelineError(self._explained(facts or {"fault": "broken"}))
        return facts, data

    def _explained(self, facts: dict[str, Any]) -> Text:
        if facts["fault"] == "library":
            return Text("text recognition cannot run here: {why}", why=printable(facts["cause"]))
        if self._photos > 1 and "number" in facts:
            why = _FAULTS[facts["fault"]]
            return Text("photo {number}: {why}", number=facts["number"], why=why)
        return _FAULTS[facts["fault"]]


def _sheet(facts: dict[str, Any]) -> Sheet:
    spans = tuple(map(TextSpan._make, facts["spans"]))
    return Sheet(facts["width"], facts["height"], spans, facts["origin"], facts.get("label"))


def too_slow(seconds: float) -> CubelineError:
    """The error for a file that has used up its time."""
    return CubelineError(
        Text(
            "this file takes over {seconds} seconds to read; export a simpler copy",
            seconds=round(seconds),
        )
    )
