"""Declaring routes, the limits on what they take, and making their replies.

A route's parameter is filled by its annotation. A ``User``, ``Jobs`` or ``Situate`` is the host's,
an :data:`Upload` is the body's bytes, and a model is the body's JSON. Any other is a part of the
path if that names it, and otherwise of the query.
"""

import re
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Annotated, Any, NamedTuple, NewType, TypeVar
from urllib.parse import quote

from pydantic import BaseModel, Field
from pydantic_core import to_json

from cubeline import booklet
from cubeline.app.pacing import in_slices
from cubeline.app.views import File
from cubeline.i18n import Text

F = TypeVar("F", bound=Callable[..., Any])

#: A request's body, in bytes. The longest game fits.
MAX_BODY = 256 * 1024
#: An imported file, in bytes.
MAX_IMPORT = 5 * 1024 * 1024
#: A file of everything, in bytes. The largest booklet fits, and a phone can hold it in memory.
MAX_ARCHIVE = 60 * 1024 * 1024
#: The games or questions in one page of a list.
MAX_PAGE = 200

#: A body that is a file.
Upload = NewType("Upload", bytes)
#: The parameters that choose a page of a list.
Offset = Annotated[int, Field(ge=0, le=10**9)]
PageSize = Annotated[int, Field(ge=0, le=MAX_PAGE)]


def body_limit(method: str, path: str) -> tuple[int, Text]:
    """The most bytes that a request may bring, and what to say of more."""
    if path == "/api/import":
        mb = MAX_IMPORT >> 20
        return MAX_IMPORT, Text("a file to import has at most {mb} MB; split this one", mb=mb)
    if path == "/api/import/archive":
        return MAX_ARCHIVE, Text(
            "a file of everything has at most {mb} MB; export it again without the booklets",
            mb=MAX_ARCHIVE >> 20,
        )
    if (method, path) == ("POST", "/api/booklets"):
        mb = booklet.MAX_BYTES >> 20
        return booklet.MAX_BYTES, Text("a booklet is at most {mb} MB; keep only the rules", mb=mb)
    return MAX_BODY, Text("a request's body has at most {kb} KB", kb=MAX_BODY >> 10)


class Route(NamedTuple):
    """A function and its address. *options* describe it in the OpenAPI document, as FastAPI's."""

    method: str
    path: str
    function: Callable[..., Any]
    status: int
    options: dict[str, Any]


class Router:
    """The routes of one subject."""

    def __init__(self, prefix: str = "") -> None:
        self.prefix, self.routes = prefix, list[Route]()

    def _add(self, method: str, path: str, status: int = 200, **options: Any) -> Callable[[F], F]:
        def add(function: F) -> F:
            self.routes.append(Route(method, self.prefix + path, function, status, options))
            return function

        return add

    def get(self, path: str, **options: Any) -> Callable[[F], F]:
        """Declare a route that changes nothing."""
        return self._add("GET", path, **options)

    def post(self, path: str, status: int = 200, **options: Any) -> Callable[[F], F]:
        """Declare a route that may have a body."""
        return self._add("POST", path, status, **options)

    def delete(self, path: str, **options: Any) -> Callable[[F], F]:
        """Declare a route that deletes something, and gives nothing."""
        return self._add("DELETE", path, 204, **options)


# Replies, and how the OpenAPI document describes files.


_BATCH = 200  # a list's items that are written out at a time
BYTES = {"schema": {"type": "string", "format": "binary"}}


@dataclass(frozen=True, slots=True)
class Reply:
    """What a route gives in place of a model, to choose its status or to send a file."""

    content: bytes | AsyncIterator[bytes]
    media_type: str = "application/json"
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)


def reply(model: BaseModel, status: int = 200) -> Reply:
    """*model* as JSON. Left to the host, a long game would be written out on its event loop.

    No other thread runs while Pydantic writes, so a long list is written in batches.
    """
    lists = {name: v for name, v in model if isinstance(v, list) and len(v) > _BATCH}
    fields = [to_json(model, exclude=set(lists))[1:-1]]
    for name, items in lists.items():
        starts = in_slices(range(0, len(items), _BATCH))
        batches = (to_json(items[at : at + _BATCH])[1:-1] for at in starts)
        fields.append(b"%s:[%s]" % (to_json(name), b",".join(batches)))
    return Reply(b"{%s}" % b",".join(filter(None, fields)), status=status)


def attachment(file: File) -> Reply:
    """*file* as a download."""
    return Reply(file.content, file.media_type, headers=attached(file.suffix, *file.words))


def attached(suffix: str, *parts: str) -> dict[str, str]:
    """The header that names a download. Only the letters and digits of *parts* reach it."""
    words = re.findall(r"\w+", " ".join([*parts, date.today().isoformat()]))
    plain, full = "-".join(filter(str.isascii, words)), quote("-".join(words))
    disposition = f"attachment; filename=\"{plain}.{suffix}\"; filename*=UTF-8''{full}.{suffix}"
    return {"content-disposition": disposition}


def download(description: str, *media_types: str) -> dict[int | str, dict[str, Any]]:
    """The ``responses`` of a route that gives a file."""
    return {200: {"description": description, "content": dict.fromkeys(media_types, BYTES)}}
