"""What is known of a user's booklet, and how large one may be.

The assistant reads and quotes booklets, and the storage keeps them.
"""

import os
import sys
import unicodedata
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cubeline.errors import CubelineError
from cubeline.i18n import Text, printable

MAX_BYTES = 50 << 20
MAX_PAGES = 500
MAX_TITLE = 200
MAX_CHARACTERS = 3_000_000
#: The scanned pages or photos of one booklet, each of which takes seconds to recognise.
MAX_SCANS = 100
#: Page layout takes time and memory for each word of a PDF, and each line or cell of a text file.
MAX_WORDS, MAX_LINES = 600_000, 100_000
MAX_PAGE_CHARACTERS = 200_000

TOO_INTRICATE = Text(
    "a booklet has at most {words} words in a PDF, {characters} characters on one of its pages, "
    "or {lines} lines and cells in a text file; keep only the rules",
    words=MAX_WORDS,
    characters=MAX_PAGE_CHARACTERS,
    lines=MAX_LINES,
)


@dataclass(frozen=True, slots=True)
class Booklet:
    """A booklet's text. One that is not *paged* is quoted with no page number.

    Each of *pages* has one paragraph a line, and a line that starts with ``"# "`` is a heading.
    *labels* are the numbers printed on the pages, in the same order, if any are known. *recognised*
    holds the pages, counted from 1, whose text was read from a picture and may have mistakes.

    >>> booklet = Booklet("1", "Rules", ("Qubic", "The youngest starts."), labels=(None, "1"))
    >>> booklet.label(1), booklet.label(2), booklet.is_recognised(2)
    (None, '1', False)
    """

    id: str
    title: str
    pages: tuple[str, ...]
    paged: bool = True
    labels: tuple[str | None, ...] = ()
    recognised: frozenset[int] = frozenset()

    def label(self, page: int | None) -> str | None:
        """The number printed on *page*, such as ``"iv"``, or None if none is known."""
        return self.labels[page - 1] if page and self.labels else None

    def is_recognised(self, page: int | None) -> bool:
        """Whether the text of *page* was read from a picture."""
        return page in self.recognised


class TextSpan(NamedTuple):
    """Text on one line of a page: a character, a word or more.

    Its baseline starts at *x*, *y*, measured from the top left of the page as it is shown, and runs
    for *width* at *angle* degrees clockwise. *size* is the font's, in the same unit.
    """

    text: str
    x: float
    y: float
    width: float
    size: float
    angle: float = 0.0
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Sheet:
    """A page's text with its positions, in any order. *label* is the file's name for the page.

    The text is ``typeset`` in a PDF, ``typed`` in a text file, or ``recognised`` from a picture.
    """

    width: float
    height: float
    spans: tuple[TextSpan, ...]
    origin: Literal["typeset", "typed", "recognised"] = "typeset"
    label: str | None = None


@dataclass(frozen=True, slots=True)
class PageNote:
    """What reading a page found besides its text.

    An *unread* page is a picture that was not put through recognition. A page that was keeps its
    *sheet*, since finding the positions again would take seconds.
    """

    label: str | None = None
    recognised: bool = False
    unread: bool = False
    sheet: Sheet | None = None


def tidy_title(title: str) -> str:
    """*title* as it would be kept."""
    title = unicodedata.normalize("NFC", " ".join(title.split()))
    if not 0 < len(title) <= MAX_TITLE:
        raise CubelineError(Text("a booklet's title has 1 to {limit} characters", limit=MAX_TITLE))
    return printable(title)


def how_to_recognise() -> Text:
    """How to get the extra ``ocr``, in words that follow "this is a scan, and"."""
    if sys.platform == "emscripten":
        return Text(
            "reading it needs text recognition (OCR), which only a cubeline server has; "
            "here, add a PDF that holds its text, or a text file"
        )
    return Text(
        "reading it needs text recognition (OCR); whoever runs cubeline can add that, "
        "in its folder, with: {command}",
        command="./run install ocr" if "CUBELINE_RUN" in os.environ else 'pip install ".[ocr]"',
    )


def check_size(size: int) -> None:
    """Refuse a file of *size* bytes if it is too large to be a booklet."""
    if size > MAX_BYTES:
        raise CubelineError(
            Text("a booklet is at most {mb} MB; keep only the rules", mb=MAX_BYTES >> 20)
        )


def check_pages(count: int) -> None:
    """Refuse too many pages."""
    if count > MAX_PAGES:
        raise CubelineError(
            Text(
                "a booklet has at most {limit} pages, and this has {count}; keep only the rules",
                limit=MAX_PAGES,
                count=count,
            )
        )


def check_scans(count: int) -> None:
    """Refuse too many pages to recognise."""
    if count > MAX_SCANS:
        raise CubelineError(
            Text(
                "a booklet has at most {limit} scanned pages or photos, and this has {count}; "
                "keep only the rules",
                limit=MAX_SCANS,
                count=count,
            )
        )


def check_characters(count: int) -> None:
    """Refuse too much text."""
    if count > MAX_CHARACTERS:
        raise CubelineError(
            Text(
                "a booklet holds at most {millions} million characters; keep only the rules",
                millions=MAX_CHARACTERS // 10**6,
            )
        )
