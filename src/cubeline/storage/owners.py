"""What all stored things have in common: an id, a time, and an owner who has a quota.

An account is :data:`LOCAL`, or a visitor to the server. An owner is an account, or one of its
further :mod:`.profiles`. Only visitors have a quota, since the disk is the local owner's, and it
counts all their profiles together.
"""

import re
import secrets
import sqlite3
import time
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar

from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.storage.database import Database, MissingError, QuotaError

#: The owner that the command line shares with whoever has the server's key.
LOCAL = "local"

_LETTERS, _LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 12
_ID = re.compile(f"[{_LETTERS}]{{{_LENGTH}}}")


NO_PROFILE = Text("there is no such profile here; it may have been deleted")


class NoProfileError(CubelineError):
    """A request was made as a profile that its account does not have."""


def account_of(owner: str) -> str:
    """The account that *owner* is, or is a profile of."""
    return owner.partition("/")[0]


def new_id() -> str:
    """An id that cannot be guessed, with no characters that look alike."""
    base = len(_LETTERS)
    number = secrets.randbelow(base**_LENGTH)  # each draw is a call to the system
    return "".join([_LETTERS[number // base**place % base] for place in range(_LENGTH)])


def is_id(text: str) -> bool:
    """Whether *text* has the form of an id."""
    return _ID.fullmatch(text) is not None


def stamp() -> int:
    """The time as it is stored: microseconds since 1970."""
    return time.time_ns() // 1000


def moment(stored: int) -> datetime:
    """The time that a :func:`stamp` stands for."""
    return datetime(1970, 1, 1, tzinfo=UTC) + timedelta(microseconds=stored)


def stamp_of(when: datetime) -> int:
    """The :func:`stamp` for a time that knows its zone."""
    return (when - moment(0)) // timedelta(microseconds=1)


class Store:
    """What *owner* has in one table. Every query names the owner, so no caller can forget to."""

    table: ClassVar[str]
    #: What to say of an id that is not the owner's.
    missing: ClassVar[Text]

    def __init__(self, database: Database, owner: str = LOCAL) -> None:
        self.database = database
        self.owner = owner

    def count(self, connection: sqlite3.Connection | None = None) -> int:
        """How many there are, as the transaction on *connection* sees it if one is given."""
        query = f"SELECT count(*) FROM {self.table} WHERE owner = ?"
        return int(self._select(connection, query, self.owner)[0][0])

    def remove(self, row_id: str) -> None:
        """Erase the one with this id."""
        self._row(row_id, "id")  # first, since looking leaves no trace and waits for no writer
        with self.database.writing() as connection:
            query = f"DELETE FROM {self.table} WHERE id = ? AND owner = ?"
            connection.execute(query, (row_id, self.owner))

    def _row(self, row_id: str, columns: str, connection: sqlite3.Connection | None = None) -> Any:
        query = f"SELECT {columns} FROM {self.table} WHERE id = ? AND owner = ?"
        if not (rows := is_id(row_id) and self._select(connection, query, row_id, self.owner)):
            raise MissingError(self.missing)
        return rows[0]

    def _select(
        self, connection: sqlite3.Connection | None, query: str, *values: object
    ) -> list[Any]:
        if connection is None:
            return self.database.query(query, *values)
        return connection.execute(query, values).fetchall()


#: What one visitor may keep in games, rooms, questions and booklets.
MAX_BYTES_EACH = 300 << 20
#: What all visitors may keep together.
MAX_BYTES = 2500 << 20
#: The last part of that is kept for those who have little, so that a few who store a lot cannot
#: stop a newcomer from playing.
RESERVED_BYTES, LITTLE_BYTES = 500 << 20, 1 << 20


def check_quota(connection: sqlite3.Connection, owner: str, adding: int) -> None:
    """Refuse to let *owner* store something new of about *adding* bytes, if it would not fit.

    Only new things are checked, so a game that has begun can always go on.
    """
    account = account_of(owner)
    query = "SELECT 1 FROM profiles WHERE owner = ?"
    if owner != account and not connection.execute(query, (owner,)).fetchall():
        raise NoProfileError(NO_PROFILE)  # it was deleted while the request was under way
    if account == LOCAL:
        return
    query = "SELECT owner, bytes FROM usage WHERE owner IN (?, '')"
    used = dict(connection.execute(query, (account,)).fetchall())
    own = used.get(account, 0) + adding
    if own > MAX_BYTES_EACH:
        raise QuotaError(
            Text(
                "you can keep at most {mb} MB on this server; "
                "delete some booklets, games or questions",
                mb=MAX_BYTES_EACH >> 20,
            )
        )
    everyone = used.get("", 0) + adding
    if everyone > MAX_BYTES - (RESERVED_BYTES if own > LITTLE_BYTES else 0):
        raise QuotaError(
            Text(
                "this server's space for visitors is full; "
                "delete something of yours, or tell whoever runs it"
            )
        )


#: What each profile has of its own. Booklets describe the toy, so they are the account's.
TABLES = ("games", "questions", "puzzle_progress", "lessons", "results", "cards")


def move(connection: sqlite3.Connection, owner: str, *, into: str) -> None:
    """Move what *owner* has in :data:`TABLES`, whatever the limits. Of two results for a puzzle,
    *into*'s stands, unless it is unfinished. Of two cards, the one that is further on does.
    """
    both = {"old": owner, "new": into}
    connection.execute(
        "DELETE FROM puzzle_progress WHERE owner = :old AND puzzle IN"
        " (SELECT puzzle FROM puzzle_progress WHERE owner = :new AND status != 'tried')",
        both,
    )
    own, other = (
        f"({row}.learnt, coalesce(json_extract({row}.schedule, '$[3]'), 0), {row}.owner = :new)"
        for row in ("cards", "other")
    )
    connection.execute(
        "DELETE FROM cards WHERE owner IN (:old, :new) AND EXISTS (SELECT 1 FROM cards AS other"
        f" WHERE other.owner IN (:old, :new) AND other.id = cards.id AND {other} > {own})",
        both,
    )
    for table in TABLES:
        connection.execute(f"UPDATE OR REPLACE {table} SET owner = :new WHERE owner = :old", both)
