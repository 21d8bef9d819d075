"""The SQLite file: opening it, bringing it up to date, and transactions."""

import errno
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from cubeline.storage.errors import NoRoomError, StorageError
from cubeline.storage.schema import APPLICATION_ID, MIGRATIONS, Migration
from cubeline.text import Text, printable

T = TypeVar("T")

FILE_NAME = "cubeline.sqlite3"

_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
    # Folding the log into the file holds up every writer, for not much longer at 32 MB than at 4.
    "wal_autocheckpoint = 8000",
)
_PATIENCE = 10.0  # seconds to wait for another process's write
_DAMAGED = Text("it is damaged, and is left as it is; restore a backup or move it away")
_FULL = Text("the disk is full")
_READ_ONLY = Text("it or its folder is read-only")


class Database:
    """The database in *folder*, for any number of threads and processes.

    It is created by the first write: looking leaves no trace.
    """

    def __init__(self, folder: Path, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path = folder / FILE_NAME
        self._migrations = migrations
        self._idle: list[sqlite3.Connection] = []
        self._hasty: list[sqlite3.Connection] = []  # idle too, and these wait for no lock
        self._is_open = False
        self._opening = threading.Lock()
        # SQLite makes a second writer sleep and retry. Our own threads can queue instead.
        self._writing = threading.Lock()

    def open(self) -> None:
        """Create, check or upgrade the file. One that cannot be used is left as it is."""
        with self._opening, self._explained():
            if self._is_open:
                return
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            version = self._inspect() if self.path.exists() else 0
            if version < len(self._migrations):
                with closing(self._connect()) as connection:
                    _use_write_ahead_log(connection)
                    connection.execute("BEGIN IMMEDIATE")
                    self._migrate(connection)
                    connection.commit()
            elif not self._has_log():  # a restored backup may have lost the setting
                with suppress(sqlite3.Error), closing(self._connect()) as connection:
                    _use_write_ahead_log(connection)
            self._is_open = True

    def close(self) -> None:
        """Let go of the file. It is opened again if it is needed."""
        with self._opening:
            idle = self._idle + self._hasty
            self._idle, self._hasty, self._is_open = [], [], False
        for connection in idle:
            connection.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A view of the database at one moment. It waits for no writer."""
        with self._explained():
            if self._is_open or self.path.exists():
                with self._transaction("BEGIN") as connection:
                    yield connection
            else:
                with closing(sqlite3.connect(":memory:")) as empty:
                    self._migrate(empty)
                    yield empty

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk when the block ends, or has no effect if it raises."""
        with self._explained(), self._writing, self._transaction("BEGIN IMMEDIATE") as connection:
            yield connection

    def write_quickly(
        self, work: Callable[[sqlite3.Connection], T], *, once: bool, wait: bool = True
    ) -> T | None:
        """Like :meth:`writing`, but *work* has to allow for an upgrade by a newer cubeline.

        *once* says that it runs a single statement, which is then its own transaction. Unless it
        may *wait* for another writer, it then does nothing and returns ``None``.
        """
        if not ((wait or self._is_open) and self._writing.acquire(blocking=wait)):
            return None
        try:
            connection = self._borrow(patient=wait)
            try:
                if not once:
                    connection.execute("BEGIN IMMEDIATE")
                result = work(connection)
                connection.commit()
            except BaseException:
                connection.close()
                raise
            (self._idle if wait else self._hasty).append(connection)
        except (sqlite3.DatabaseError, OSError) as error:
            if not wait and _code(error) == sqlite3.SQLITE_BUSY:
                return None
            raise self._error(_cause(error)) from error
        finally:
            self._writing.release()
        return result

    @contextmanager
    def erasing(self) -> Iterator[sqlite3.Connection]:
        """Like :meth:`writing`, and what is deleted is overwritten, in the file and in its log."""
        with self.writing() as connection:
            yield connection
        # A reader can hold the log back. It is then emptied when the database is closed.
        with suppress(sqlite3.Error), self._writing, closing(self._connect()) as connection:
            connection.execute("PRAGMA busy_timeout = 1000")
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        connection = self._borrow()
        try:
            connection.execute(begin)
            self._version(connection)  # a newer cubeline may have upgraded it since
            yield connection
            connection.commit()
        except BaseException:
            connection.close()  # which rolls back, whatever state the failure left it in
            raise
        self._idle.append(connection)

    def _borrow(self, *, patient: bool = True) -> sqlite3.Connection:
        if not self._is_open:
            self.open()
        try:
            return (self._idle if patient else self._hasty).pop()
        except IndexError:
            return self._connect(patient=patient)

    def _connect(self, mode: str = "rwc", *, patient: bool = True) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{self.path.absolute().as_uri()}?mode={mode}",
            uri=True,
            timeout=_PATIENCE if patient else 0,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
        except BaseException:
            connection.close()
            raise
        return connection

    def _has_log(self) -> bool:
        return self.path.with_name(f"{FILE_NAME}-wal").exists()

    def _inspect(self) -> int:
        # Closing a connection that may write would fold a leftover log into the file.
        with closing(self._connect("ro" if self._has_log() else "rw")) as connection:
            connection.execute("BEGIN")
            version = self._version(connection)
            if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._error(_DAMAGED)
            return version

    def _version(self, connection: sqlite3.Connection) -> int:
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if application != APPLICATION_ID and (
            application or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        ):
            raise self._error(Text("it belongs to another program, and is left as it is"))
        if version > len(self._migrations):
            raise self._error(
                Text(
                    "a newer cubeline wrote it (version {version}, and this one reads up to "
                    "{known}); it is left as it is, so update cubeline",
                    version=version,
                    known=len(self._migrations),
                )
            )
        return int(version)

    def _migrate(self, connection: sqlite3.Connection) -> None:
        for step in self._migrations[self._version(connection) :]:
            step(connection)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version = {len(self._migrations)}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            raise self._error(_cause(error)) from error

    def _error(self, why: Text) -> StorageError:
        kind = NoRoomError if why in (_FULL, _READ_ONLY) else StorageError
        path = printable(str(self.path))
        return kind(Text("cannot use the database {path}: {why}", path=path, why=why), why)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Two processes that switch at once can find each other busy, and SQLite does not retry."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _cause(error: Exception) -> Text:
    code, number = _code(error), getattr(error, "errno", None)
    if code == sqlite3.SQLITE_FULL or number in (errno.ENOSPC, errno.EDQUOT):
        return _FULL
    if code == sqlite3.SQLITE_READONLY or number in (errno.EROFS, errno.EACCES, errno.EPERM):
        return _READ_ONLY
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return _DAMAGED
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Text("another program is keeping it locked; try again")
    if code == sqlite3.SQLITE_CANTOPEN:
        return Text("it cannot be opened; check that its folder can be written to")
    if code == sqlite3.SQLITE_IOERR:
        return Text("the disk failed to read or write it, and may be full")
    if number in (errno.EEXIST, errno.ENOTDIR):
        return Text("a file stands where its folder should be")
    detail = getattr(error, "strerror", None) or str(error)
    return Text("the system reports: {detail}", detail=printable(detail))
