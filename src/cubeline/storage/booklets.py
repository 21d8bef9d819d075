"""One owner's booklets."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from cubeline.booklet import Booklet, PageNote, Sheet, TextSpan, tidy_title
from cubeline.errors import CubelineError
from cubeline.i18n import Text, quoted
from cubeline.rules.catalogue import find
from cubeline.storage.database import MissingError
from cubeline.storage.owners import Store, check_quota, moment, new_id, stamp, stamp_of

#: What one owner may keep.
MAX_BOOKLETS = 30
MAX_TOTAL_BYTES = 250 << 20
#: Their text must all fit in the assistant's cache of indexes, with room for other people's.
MAX_TOTAL_CHARACTERS = 6_000_000

# A file is written and deleted a part at a time, since every other writer waits for each.
_PART = 1 << 20
_COLUMNS = "id, game, title, kind, page_count, added, size"
_LATEST_FIRST = "ORDER BY added DESC, rowid DESC"


@dataclass(frozen=True, slots=True)
class StoredBooklet:
    """A booklet at a glance. *page_count* is None for a text with no pages; *size* is in bytes.

    *recognised* are the pages whose text was read from a picture, and *unread* the pictures that
    were not read. An *outdated* booklet was added by a version that knew nothing of page layout.
    """

    id: str
    game: str
    title: str
    kind: Literal["pdf", "text"]
    page_count: int | None
    added: datetime
    size: int
    recognised: tuple[int, ...]
    unread: tuple[int, ...]
    outdated: bool


class BookletStore(Store):
    """The booklets that *owner* has in *database*.

    A booklet belongs to a game whatever its options: ``cubic:players=3`` means ``qubic``.
    """

    table = "booklets"
    missing = Text("this booklet is not among yours; it may have been removed")

    def add(
        self,
        game: str,
        title: str,
        data: bytes,
        kind: Literal["pdf", "text"],
        pages: Sequence[str],
        paged: bool,
        notes: Sequence[PageNote] = (),
        *,
        added: datetime | None = None,
    ) -> StoredBooklet:
        """Keep the file *data* and its *pages*. A file that this game already has is refused."""
        game, title, digest = find(game).name, tidy_title(title), hashlib.sha256(data).hexdigest()
        when = stamp_of(added) if added else stamp()
        row = (new_id(), game, title, kind, len(pages) if paged else None, when, len(data))
        text = json.dumps(list(pages), ensure_ascii=False)
        with self.database.writing() as connection:
            if same := connection.execute(
                "SELECT title FROM booklets WHERE owner = ? AND game = ? AND digest = ?",
                (self.owner, game, digest),
            ).fetchone():
                raise CubelineError(
                    Text("you have already added this file, as {title}", title=quoted(same[0]))
                )
            self._check_space(connection, len(data))
            self._check_text(connection, len(text))
            check_quota(connection, self.owner, len(data) + len(text))
            connection.execute(
                f"INSERT INTO booklets ({_COLUMNS}, owner, digest, pages, data)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (*row, self.owner, digest, text, data[:_PART]),
            )
            _write_notes(connection, row[0], notes)
        try:
            for start in range(_PART, len(data), _PART):
                with self.database.writing() as connection:
                    self._row(row[0], "id", connection)
                    connection.execute(
                        "INSERT INTO booklet_parts (booklet, start, data) VALUES (?, ?, ?)",
                        (row[0], start, data[start : start + _PART]),
                    )
        except BaseException:
            with suppress(CubelineError):
                self.remove(row[0])
            raise
        return _stored(row, notes)

    def replace_text(
        self, booklet_id: str, pages: Sequence[str], notes: Sequence[PageNote]
    ) -> StoredBooklet:
        """Keep a new reading of a booklet's file, unless it lacks pages that were recognised."""
        text = json.dumps(list(pages), ensure_ascii=False)
        with self.database.writing() as connection:
            (before,) = self._row(booklet_id, "length(pages)", connection)
            both = zip(_notes(connection, booklet_id), notes, strict=False)
            if any(old.recognised and new.unread for old, new in both):
                raise CubelineError(
                    Text("without text recognition, this booklet would lose its scanned pages")
                )
            if len(text) > before:
                self._check_text(connection, len(text) - before)
                check_quota(connection, self.owner, len(text) - before)
            connection.execute("UPDATE booklets SET pages = ? WHERE id = ?", (text, booklet_id))
            connection.execute("DELETE FROM booklet_pages WHERE booklet = ?", (booklet_id,))
            _write_notes(connection, booklet_id, notes)
            return _stored(self._row(booklet_id, _COLUMNS, connection), notes)

    def all(self, game: str | None = None) -> list[StoredBooklet]:
        """The booklets, or those of one game, latest first."""
        name = None if game is None else find(game).name
        with self.database.reading() as connection:
            rows = connection.execute(
                f"SELECT {_COLUMNS} FROM booklets WHERE owner = ? AND game = coalesce(?, game)"
                f" {_LATEST_FIRST}",
                (self.owner, name),
            ).fetchall()
            return [_stored(row, _notes(connection, row[0])) for row in rows]

    def find(self, game: str, data: bytes) -> str | None:
        """The id of the booklet of *game* whose file is *data*."""
        query = "SELECT id FROM booklets WHERE owner = ? AND game = ? AND digest = ?"
        digest = hashlib.sha256(data).hexdigest()
        rows = self.database.query(query, self.owner, find(game).name, digest)
        return str(rows[0][0]) if rows else None

    def texts(self, game: str) -> list[Booklet]:
        """What each booklet of *game* says, latest first."""
        name = find(game).name
        with self.database.reading() as connection:
            rows = connection.execute(
                "SELECT id, title, pages, page_count FROM booklets WHERE owner = ? AND game = ?"
                f" {_LATEST_FIRST}",
                (self.owner, name),
            ).fetchall()
            return [_booklet(connection, *row) for row in rows]

    def characters(self, game: str) -> int:
        """About how much text :meth:`texts` would give."""
        query = "SELECT total(length(pages)) FROM booklets WHERE owner = ? AND game = ?"
        return int(self.database.query(query, self.owner, find(game).name)[0][0])

    def get(self, booklet_id: str) -> StoredBooklet:
        """The booklet with this id."""
        with self.database.reading() as connection:
            row = self._row(booklet_id, _COLUMNS, connection)
            return _stored(row, _notes(connection, booklet_id))

    def text(self, booklet_id: str) -> Booklet:
        """What the booklet with this id says."""
        with self.database.reading() as connection:
            row = self._row(booklet_id, "id, title, pages, page_count", connection)
            return _booklet(connection, *row)

    def notes(self, booklet_id: str) -> Iterator[PageNote]:
        """The notes on a booklet's pages, with their sheets."""
        with self.database.reading() as connection:
            self._row(booklet_id, "id", connection)
            notes = _notes(connection, booklet_id)
        for page, note in enumerate(notes, start=1):
            yield replace(note, sheet=self.sheet(booklet_id, page)) if note.recognised else note

    def sheet(self, booklet_id: str, page: int) -> Sheet | None:
        """Where the text of *page* is, if cubeline recognised it."""
        query = "SELECT sheet FROM booklet_pages WHERE booklet = ? AND page = ? AND sheet NOT NULL"
        with self.database.reading() as connection:
            self._row(booklet_id, "id", connection)
            row = connection.execute(query, (booklet_id, page)).fetchone()
        if not row:
            return None
        width, height, spans = json.loads(row[0])
        return Sheet(width, height, tuple(map(TextSpan._make, spans)), "recognised")

    def data(self, booklet_id: str) -> bytes:
        """The file, as it was added."""
        with self.database.reading() as connection:
            size, first = self._row(booklet_id, "size, data", connection)
            query = "SELECT data FROM booklet_parts WHERE booklet = ? ORDER BY start"
            data = b"".join(
                [first, *(part for (part,) in connection.execute(query, (booklet_id,)))]
            )
        if len(data) != size:
            raise MissingError(
                Text(
                    "only a part of this booklet's file is stored; "
                    "if it is not still being added, remove it and add it again"
                )
            )
        return data

    def remove(self, booklet_id: str) -> None:
        """Erase a booklet, beginning with the later parts of its file."""
        size = self.get(booklet_id).size
        for start in reversed(range(_PART, size, _PART)):
            with self.database.writing() as connection:
                query = "DELETE FROM booklet_parts WHERE booklet = ? AND start >= ?"
                connection.execute(query, (booklet_id, start))
        super().remove(booklet_id)

    def _check_space(self, connection: sqlite3.Connection, size: int) -> None:
        query = "SELECT count(*), total(size) FROM booklets WHERE owner = ?"
        count, used = connection.execute(query, (self.owner,)).fetchone()
        if count >= MAX_BOOKLETS or used + size > MAX_TOTAL_BYTES:
            raise CubelineError(
                Text(
                    "you can keep at most {limit} booklets, of {mb} MB in all; remove one",
                    limit=MAX_BOOKLETS,
                    mb=MAX_TOTAL_BYTES >> 20,
                )
            )

    def _check_text(self, connection: sqlite3.Connection, characters: int) -> None:
        query = "SELECT total(length(pages)) FROM booklets WHERE owner = ?"
        (written,) = connection.execute(query, (self.owner,)).fetchone()
        if written + characters > MAX_TOTAL_CHARACTERS:
            raise CubelineError(
                Text(
                    "your booklets can hold at most {millions} million characters in all; "
                    "remove one, or keep only the rules",
                    millions=MAX_TOTAL_CHARACTERS // 10**6,
                )
            )


def _write_notes(
    connection: sqlite3.Connection, booklet_id: str, notes: Sequence[PageNote]
) -> None:
    for page, note in enumerate(notes, start=1):
        sheet = note.sheet and json.dumps([note.sheet.width, note.sheet.height, note.sheet.spans])
        connection.execute(
            "INSERT INTO booklet_pages VALUES (?, ?, ?, ?, ?, ?)",
            (booklet_id, page, note.label, note.recognised, note.unread, sheet),
        )


def _notes(connection: sqlite3.Connection, booklet_id: str) -> list[PageNote]:
    """The notes on a booklet's pages, without their sheets."""
    query = "SELECT label, recognised, unread FROM booklet_pages WHERE booklet = ? ORDER BY page"
    rows = connection.execute(query, (booklet_id,))
    return [PageNote(label, bool(recognised), bool(unread)) for label, recognised, unread in rows]


def _stored(row: Sequence[Any], notes: Sequence[PageNote]) -> StoredBooklet:
    booklet_id, game, title, kind, page_count, added, size = row
    recognised = tuple(page for page, note in enumerate(notes, start=1) if note.recognised)
    unread = tuple(page for page, note in enumerate(notes, start=1) if note.unread)
    facts = recognised, unread, not notes
    return StoredBooklet(booklet_id, game, title, kind, page_count, moment(added), size, *facts)


def _booklet(
    connection: sqlite3.Connection, booklet_id: str, title: str, pages: str, count: int | None
) -> Booklet:
    notes = _notes(connection, booklet_id)
    return Booklet(
        booklet_id,
        title,
        tuple(json.loads(pages)),
        paged=count is not None,
        labels=tuple(note.label for note in notes),
        recognised=frozenset(page for page, note in enumerate(notes, start=1) if note.recognised),
    )
