"""The visitor's own rule booklets."""

from itertools import accumulate, pairwise
from typing import Annotated, Any

from pydantic import Field

from cubeline.api.jobs import Jobs, StreamLine
from cubeline.api.problems import HttpError, documented
from cubeline.api.routing import (
    Reply,
    Router,
    Upload,
    attachment,
    download,
    reply,
)
from cubeline.app import booklets
from cubeline.app.user import User
from cubeline.booklet import MAX_TITLE
from cubeline.i18n import Text

_LONGEST_PASSAGE = 2000

router = Router("/booklets")


class BookletLine(StreamLine[booklets.BookletProgress]):
    """One line of the stream (`application/x-ndjson`). It has one of these fields."""


_STREAM: dict[int | str, dict[str, Any]] = {
    202: {"model": BookletLine, "description": "With `progress`: a line before each step."}
}


@router.post(
    "",
    status=201,
    response_model=booklets.BookletView,
    responses=_STREAM | documented(507),
)
async def add_booklet(
    user: User,
    jobs: Jobs,
    data: Upload,
    game: str,
    title: Annotated[str, Field(min_length=1, max_length=MAX_TITLE)],
    sizes: Annotated[list[int] | None, Field(description="Each photo's bytes, in order.")] = None,
    progress: bool = False,
) -> object:
    """Keep the PDF, text file or photos in the body. Answers about `game` then quote it.

    Several photos come one after another, and `sizes` says where each ends.
    """
    if sizes and (min(sizes) < 1 or sum(sizes) != len(data)):
        raise HttpError(422, Text("the sizes of the photos do not add up to the request's body"))
    ends = pairwise(accumulate(sizes or [len(data)], initial=0))
    reading = await jobs.run(lambda: booklets.add(user, game, title, [data[a:b] for a, b in ends]))
    return await _read(jobs, reading, 202 if progress else 201)


@router.post(
    "/{id}/reread", response_model=booklets.BookletView, responses=_STREAM | documented(404, 507)
)
async def reread_booklet(user: User, jobs: Jobs, id: str, progress: bool = False) -> object:
    """Read the stored file again. If that fails, the booklet stays as it was."""
    reading = await jobs.run(lambda: booklets.reread(user, id))
    return await _read(jobs, reading, 202 if progress else 200)


@router.get("")
def list_booklets(user: User, game: str | None = None) -> booklets.Booklets:
    """The visitor's booklets, or those for one game, latest first."""
    return booklets.list_booklets(user, game or None)


@router.delete("/{id}", responses=documented(404, 507))
def delete_booklet(user: User, id: str) -> None:
    """Delete a booklet for good. Answers in the history keep what they quoted."""
    booklets.delete(user, id)


@router.get("/{id}/pages/{page}", responses=documented(404))
def booklet_page(user: User, id: str, page: int) -> booklets.BookletPage:
    """A page's text. Pages count from 1, and a text with no page breaks is all on the first."""
    return booklets.page_text(user, id, page)


@router.get("/{id}/pages/{page}/highlights", responses=documented(404))
def booklet_page_highlights(
    user: User, id: str, page: int, passage: Annotated[str, Field(max_length=_LONGEST_PASSAGE)]
) -> booklets.Highlights:
    """Where `passage`, or the part of it that is on this page, lies on the page's picture."""
    return booklets.page_highlights(user, id, page, passage)


@router.get(
    "/{id}/pages/{page}/image",
    responses=download("The page.", "image/png") | documented(404),
)
def booklet_page_image(
    user: User, id: str, page: int, width: Annotated[int, Field(ge=16, le=2400)] = 1200
) -> Reply:
    """A picture of a page of a PDF, `width` pixels wide."""
    return Reply(booklets.page_picture(user, id, page, width), "image/png")


@router.get(
    "/{id}/file",
    responses=download("The file.", *(kind for _, kind in booklets.FILE_TYPES.values()))
    | documented(404),
)
def download_booklet(user: User, id: str) -> Reply:
    """The file as it was added, or the PDF of photos. Nothing in a download runs as this site."""
    return attachment(booklets.export(user, id))


async def _read(jobs: Jobs, reading: booklets.Reading, status: int) -> object:
    """With status 202, the reply is a stream of progress."""
    if status == 202:
        return jobs.stream(lambda _: reading, "bulk", status=status)
    return reply(await jobs.finish(lambda _: reading, "bulk"), status)
