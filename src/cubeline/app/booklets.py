"""One's own rule booklets: adding and reading them, and showing their pages."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import asdict
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from cubeline.app.pacing import expect_long_work
from cubeline.app.user import User
from cubeline.app.views import File
from cubeline.assistant.booklets import Pages, page_image, read_in_steps
from cubeline.assistant.booklets.paragraphs import highlights
from cubeline.assistant.booklets.reading import page_sheet
from cubeline.assistant.booklets.sentences import unmarked
from cubeline.i18n import Text
from cubeline.rules import load
from cubeline.storage.booklets import StoredBooklet
from cubeline.storage.database import MissingError
from cubeline.storage.owners import LOCAL

#: Each kind of booklet's suffix and media type. A text keeps the encoding that it came in.
FILE_TYPES = {"pdf": ("pdf", "application/pdf"), "text": ("txt", "application/octet-stream")}


class BookletView(BaseModel):
    """One of the visitor's own rule booklets."""

    id: str
    game: str
    title: str
    kind: Literal["pdf", "text"] = Field(description="Photos are kept as a PDF.")
    pages: int | None = Field(description="Null for a text with no page breaks.")
    added: datetime
    recognised: list[int] = Field(description="The pages whose text was read from a picture.")
    unread: list[int] = Field(description="The pictures that were not read, for want of `ocr`.")
    outdated: bool = Field(description="Whether an older version read it. It can be read again.")


class Booklets(BaseModel):
    """The visitor's booklets."""

    booklets: list[BookletView]


class BookletPage(BaseModel):
    """The text of one page of a booklet."""

    booklet: BookletView
    page: int
    label: str | None = Field(description="The number printed on the page, if it is known.")
    text: str = Field(description="One paragraph a line.")


class Highlights(BaseModel):
    """Where a passage is on a page's picture."""

    outlines: list[list[tuple[float, float]]] = Field(
        description="Four corners for each line, as fractions of the picture's width and height."
    )


class BookletProgress(BaseModel):
    """What is about to be done, and to how many of how many pages that has been done."""

    stage: Literal["reading", "installing", "recognising", "arranging", "done"]
    done: int
    total: int
    booklet: BookletView | None = Field(None, description="The booklet, when the stage is `done`.")


#: Yields before each step of the reading, and once more when the booklet is kept. Closing it
#: before then changes nothing.
Reading = Generator[BookletProgress, None, BookletView]


def add(user: User, game: str, title: str, files: Sequence[bytes]) -> Reading:
    """Keep a PDF, a text file or some photos. Answers about *game* then quote it."""
    name = load(game).name
    return _read_and_keep(user, lambda: files, lambda text: keep(user, name, title, text))


def reread(user: User, booklet_id: str) -> Reading:
    """Read the stored file again. If that fails, the booklet stays as it was."""
    user.booklets.get(booklet_id)
    return _read_and_keep(
        user,
        lambda: [user.booklets.data(booklet_id)],
        lambda text: user.booklets.replace_text(booklet_id, text.pages, text.notes),
    )


def read(user: User, files: Sequence[bytes]) -> Generator[BookletProgress, None, Pages]:
    """The first part of :func:`add`: the text of the files. Nothing is kept yet."""
    with closing(read_in_steps(files, may_install=user.account == LOCAL)) as steps:
        while not isinstance(step := next(steps), Pages):
            yield BookletProgress(**step._asdict())
            if step.stage in ("installing", "recognising"):
                expect_long_work("recognition")
    return step


def keep(user: User, game: str, title: str, text: Pages) -> StoredBooklet:
    """The second part of :func:`add`."""
    return user.booklets.add(game, title, text.file, text.kind, text.pages, text.paged, text.notes)


def list_booklets(user: User, game: str | None = None) -> Booklets:
    """The user's booklets, or those for one game, latest first."""
    return Booklets(booklets=list(map(_shown, user.booklets.all(game))))


def delete(user: User, booklet_id: str) -> None:
    """Delete a booklet for good. Answers in the history keep what they quoted."""
    user.booklets.remove(booklet_id)


def page_text(user: User, booklet_id: str, page: int) -> BookletPage:
    """A page's text. Pages count from 1, and a text with no page breaks is all on the first."""
    stored = _with_page(user.booklets.get(booklet_id), page)
    booklet = user.booklets.text(booklet_id)
    text, label = unmarked(booklet.pages[page - 1]), booklet.label(page)
    return BookletPage(booklet=_shown(stored), page=page, label=label, text=text)


def page_picture(user: User, booklet_id: str, page: int, width: int) -> bytes:
    """A PNG picture of a page of a PDF, *width* pixels wide."""
    _check_drawn(user.booklets.get(booklet_id), page)
    expect_long_work()
    return page_image(user.booklets.data(booklet_id), page, width)


def page_highlights(user: User, booklet_id: str, page: int, passage: str) -> Highlights:
    """Where *passage*, or the part of it that is on this page, lies on the page's picture."""
    booklets = user.booklets
    _check_drawn(booklets.get(booklet_id), page)
    expect_long_work()
    sheet = booklets.sheet(booklet_id, page) or page_sheet(booklets.data(booklet_id), page)
    return Highlights(outlines=list(map(list, highlights(sheet, passage))))


def export(user: User, booklet_id: str) -> File:
    """The file as it was added, or the PDF that was made of photos."""
    stored = user.booklets.get(booklet_id)
    expect_long_work()
    suffix, media_type = FILE_TYPES[stored.kind]
    return File(user.booklets.data(booklet_id), media_type, suffix, (stored.title[:60],))


def _read_and_keep(
    user: User, files: Callable[[], Sequence[bytes]], store: Callable[[Pages], StoredBooklet]
) -> Reading:
    text = yield from read(user, files())
    kept, count = _shown(store(text)), len(text.pages)
    yield BookletProgress(stage="done", done=count, total=count, booklet=kept)
    return kept


def _check_drawn(stored: StoredBooklet, page: int) -> None:
    if _with_page(stored, page).kind != "pdf":
        raise MissingError(Text("this booklet is plain text, so its pages have no picture"))


def _with_page(stored: StoredBooklet, page: int) -> StoredBooklet:
    last = stored.page_count or 1
    if not 1 <= page <= last:
        raise MissingError(Text("this booklet's pages go from 1 to {last}", last=last))
    return stored


def _shown(stored: StoredBooklet) -> BookletView:
    return BookletView.model_validate(asdict(stored) | {"pages": stored.page_count})
