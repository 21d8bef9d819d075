"""The database in a browser: one file in memory, of which the worker keeps a lasting copy."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

from cubeline.i18n import Text
from cubeline.storage.database import Database, DiskFullError, StorageError

#: Why the browser has not kept a change.
Refusal: TypeAlias = Literal["full", "failed"]


class BrowserDatabase(Database):
    """It has no log, so the file alone is whole after every transaction."""

    _has_log = False
    _refusal: Refusal | None = None

    def forget(self) -> None:
        """Drop all that was read from the file, which the worker has changed."""
        idle, self._idle, self._is_open = self._idle, [], False
        for connection in idle:
            connection.close()

    @contextmanager
    def refusing(self, refusal: Refusal) -> Iterator[None]:
        """Meanwhile writing fails, as it does on a disk that is full."""
        self._refusal = refusal
        try:
            yield
        finally:
            self._refusal = None

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction, which the worker keeps once the request's step has ended."""
        if self._refusal:
            raise refused(self._refusal)
        with super().writing() as connection:
            yield connection


def refused(refusal: Refusal) -> StorageError:
    """The error for a change that the browser has not kept."""
    if refusal == "full":
        why = Text(
            "this browser has no room left for cubeline; delete some booklets or games, "
            "or free some space on the device"
        )
        return DiskFullError(why, why)
    why = Text("this browser could not store it; try again, or reload the page")
    return StorageError(why, why)
