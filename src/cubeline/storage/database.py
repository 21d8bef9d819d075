"""The SQLite file: opening and upgrading it, transactions, erasing, backups, and its errors.

Before 3.51.3, SQLite can lose a transaction that starts the write-ahead log anew just as another
connection begins a checkpoint (sqlite.org/wal.html, "The WAL-Reset Bug"). Its own locks allow that:
the automatic checkpoint comes after a commit has let go of the write lock, and any other goes on
without that lock if it is busy. So every write and checkpoint here is under one lock of ours.
"""

import errno
import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar
from urllib.parse import quote
from weakref import WeakSet

from cubeline import disk
from cubeline.errors import CubelineError
from cubeline.i18n import Text, printable
from cubeline.storage.folder import FileLock, create_private, make_private
from cubeline.storage.schema import APPLICATION_ID, MIGRATIONS, Migration


class StorageError(CubelineError):
    """The database cannot be read or written. Nothing in it was changed.

    ``why`` is the cause alone, without the file's path.
    """

    def __init__(self, text: Text, why: Text) -> None:
        super().__init__(text)
        self.why = why


class DiskFullError(StorageError):
    """The disk is full or read-only."""


class QuotaError(StorageError):
    """A visitor, or all visitors together, already keep as much as they may."""

    def __init__(self, why: Text) -> None:
        super().__init__(why, why)


class MissingError(CubelineError):
    """This owner has no such game, booklet or question. Whether another has is never told."""


class StaleError(CubelineError):
    """A change was made against a revision that is no longer the latest."""

    def __init__(self) -> None:
        super().__init__(Text("the game has changed in the meantime, so this was not done"))


FILE_NAME = "cubeline.sqlite3"

_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",  # or users' text would pass through files outside the folder
)
_PATIENCE = 10.0  # seconds to wait for another process's write
#: In seconds: how long a try at erasing waits for readers that hold it back. Writers wait as long,
#: so it is patient only when the database is being closed.
_ERASE_PATIENCE, _LAST_ERASE_PATIENCE = 0.01, 1.0
#: The file is rebuilt once nothing has been written for so many seconds, if it holds at most so
#: many bytes. Writers wait for that too.
_QUIET, _MAX_REBUILT = 2.0, 8 << 20
_DAMAGED = Text("it is damaged, and is left as it is; restore a backup or move it away")
_FULL = Text("the disk is full")
_READ_ONLY = Text("it or its folder is read-only")


class Database:
    """The database in *folder*, for any number of threads and processes. It starts none itself.

    It is created by the first write: looking leaves no trace. Its files are private to the user,
    and a row that is deleted is overwritten in the file and gone from the log.
    """

    #: Whether changes go to a log beside the file first, so that readers never wait for a writer.
    _has_log: ClassVar[bool] = True
    _all_open: ClassVar[WeakSet["Database"]] = WeakSet()

    def __init__(self, folder: Path, migrations: Sequence[Migration] = MIGRATIONS) -> None:
        self.path = folder / FILE_NAME
        self._log = folder / f"{FILE_NAME}-wal"
        #: There while the log holds deleted rows, so that any process can finish the erasing.
        self._unerased = folder / f"{FILE_NAME}-erase"
        self._migrations = migrations
        self._idle: list[sqlite3.Connection] = []
        self._is_open = False
        self._opening = threading.Lock()
        # A process that wants the file's lock sleeps and retries. Our own threads queue instead.
        self._writing, self._next_to_write = threading.Lock(), threading.Lock()
        self._file_lock = FileLock(folder / f"{FILE_NAME}-lock", timeout=_PATIENCE)
        self._has_deleted = self._should_rebuild = False
        self._last_write = 0.0

    def open(self) -> None:
        """Create, check or upgrade the file. One that cannot be used is left as it is."""
        with self._opening, self._explained():
            if self._is_open:
                return
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            version = self._inspect() if self.path.exists() else 0
            for suffix in ("", "-wal", "-shm"):  # new ones take the first one's permissions
                make_private(Path(f"{self.path.resolve()}{suffix}"))
            if version < len(self._migrations):
                with self._locked():
                    create_private(self.path)
                    with closing(self._connect()) as connection:
                        if self._has_log:
                            _use_write_ahead_log(connection)
                        connection.execute("BEGIN IMMEDIATE")
                        self._migrate(connection)
                        connection.commit()
            elif self._has_log and not self._log.exists():  # a restored backup has lost the setting
                with suppress(sqlite3.Error), closing(self._connect()) as connection:
                    _use_write_ahead_log(connection)
            self._is_open = True
            self._all_open.add(self)

    def close(self) -> None:
        """Let go of the file. It is opened again if it is needed."""
        with self._opening:
            if self._is_open:
                self._finish_erasing(_LAST_ERASE_PATIENCE, may_rebuild=True)
            idle, self._idle, self._is_open = self._idle, [], False
            for connection in idle:
                connection.close()
            self._all_open.discard(self)
        with self._writing:
            self._file_lock.close()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A view of the database at one moment. It waits for no writer, and must write nothing."""
        with self._explained():
            if self._is_open or self.path.exists():
                self._ensure_open()
                with self._transaction("BEGIN") as connection:
                    yield connection
            else:
                with closing(sqlite3.connect(":memory:")) as empty:
                    self._migrate(empty)
                    yield empty

    def query(self, statement: str, *values: object) -> list[Any]:
        """The rows that one ``SELECT`` finds."""
        with self.reading() as connection:
            return connection.execute(statement, values).fetchall()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A transaction that is on the disk when the block ends, or has no effect if it raises.

        What it deletes is erased by then too, unless a reader can still see it: it is then left
        to :meth:`erase_pending` or :meth:`close`.
        """
        self._ensure_open()
        with self._explained(), self._locked(), self._transaction("BEGIN IMMEDIATE") as connection:
            self._has_deleted = False
            yield connection
            if has_deleted := self._has_deleted:
                with suppress(OSError):  # a full disk is no reason to keep anything
                    create_private(self._unerased)
        self._last_write = time.monotonic()
        if has_deleted:
            self._erase(_ERASE_PATIENCE)

    def erase_pending(self) -> None:
        """Finish any erasing that readers held back, here or in another process.

        Closing does so too. A program that stays open should call this every second or so.
        """
        with self._opening:
            if self._is_open:
                is_quiet = time.monotonic() - self._last_write > _QUIET
                self._finish_erasing(_ERASE_PATIENCE, may_rebuild=is_quiet)

    def copy_to(self, empty: Path) -> None:
        """Fill an *empty* file with a backup. The database is checked, but not upgraded."""
        with self._explained():
            if not self.path.exists():
                raise self._error(Text("there is no such file"))
            self._inspect()
            with closing(self._connect_to_look()) as connection:
                try:
                    connection.execute("VACUUM INTO ?", (str(empty.absolute()),))
                except sqlite3.Error as error:
                    if _code(error) == sqlite3.SQLITE_FULL:  # the copy's disk, not ours
                        raise CubelineError(Text("there is no room for the backup")) from error
                    raise

    def _ensure_open(self) -> None:
        if not self._is_open:  # without the lock, which erasing may hold for a while
            self.open()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """No other thread or process of ours writes or checkpoints meanwhile."""
        # Without the second lock, a thread that writes again at once would pass one that waits.
        with self._next_to_write:
            self._writing.acquire()
        try:
            self._file_lock.acquire()
            try:
                yield
            finally:
                self._file_lock.release()
        finally:
            self._writing.release()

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

    def _borrow(self) -> sqlite3.Connection:
        with suppress(IndexError):
            return self._idle.pop()
        connection = self._connect()
        try:
            self._watch_deletions(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _watch_deletions(self, connection: sqlite3.Connection) -> None:
        def note() -> None:
            self._has_deleted = True

        connection.create_function("note_deletion", 0, note)
        tables = connection.execute(
            "SELECT name FROM sqlite_master"
            " WHERE type = 'table' AND rootpage AND name NOT LIKE 'sqlite%'"
        )
        for (table,) in tables.fetchall():
            connection.execute(
                f'CREATE TEMP TRIGGER "deleted from {table}" AFTER DELETE ON main."{table}"'
                " BEGIN SELECT note_deletion(); END"
            )

    def _erase(self, patience: float) -> None:
        """Fold the log into the file and empty it, unless a reader still needs it."""
        with (
            suppress(sqlite3.Error, OSError),
            self._locked(),
            closing(self._connect("rw", patience)) as connection,
        ):
            self._should_rebuild |= self._empty_log(connection)

    def _rebuild(self, patience: float) -> None:
        """A row that once moved to another page may have left a copy in the first one's unused
        part, which ``secure_delete`` does not know of.
        """
        with (
            suppress(sqlite3.Error, OSError),
            self._locked(),
            closing(self._connect("rw", patience)) as connection,
        ):
            self._should_rebuild = False
            (size,) = connection.execute(
                "SELECT (page_count - freelist_count) * page_size"
                " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
            ).fetchone()
            if size <= _MAX_REBUILT:
                create_private(self._unerased)
                connection.execute("VACUUM")
                self._empty_log(connection)

    def _empty_log(self, connection: sqlite3.Connection) -> bool:
        is_held_back, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if not is_held_back:
            self._unerased.unlink(missing_ok=True)
        return not is_held_back

    def _finish_erasing(self, patience: float, *, may_rebuild: bool) -> None:
        if os.access(self._unerased, os.F_OK):
            self._erase(patience)
        if may_rebuild and self._should_rebuild:
            self._rebuild(patience)

    def _connect(self, mode: str = "rwc", patience: float = _PATIENCE) -> sqlite3.Connection:
        connection = sqlite3.connect(
            # Path.as_uri would load an HTTP client, which is slow on a phone.
            f"file:{quote(bytes(self.path.absolute()), safe='')}?mode={mode}",
            uri=True,
            timeout=patience,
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

    def _connect_to_look(self) -> sqlite3.Connection:
        # Closing a connection that may write would fold a leftover log into the file.
        return self._connect("ro" if self._log.exists() else "rw")

    def _check_log(self) -> None:
        """SQLite would replay the log of the database that a backup has replaced, and ruin it."""
        # Reading the file would drop the locks of any connection that this process has to it.
        if any(other.path.resolve() == self.path.resolve() for other in self._all_open):
            return
        with suppress(FileNotFoundError):
            if self._log.stat().st_size and is_backup(self.path):
                raise self._error(
                    Text(
                        "it is a restored backup, but the log of the database that it replaced is "
                        "still beside it; stop cubeline, and delete {name}-wal and {name}-shm",
                        name=FILE_NAME,
                    )
                )

    def _inspect(self) -> int:
        self._check_log()
        with closing(self._connect_to_look()) as connection:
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
        kind = DiskFullError if why in (_FULL, _READ_ONLY) else StorageError
        path = printable(str(self.path))
        return kind(Text("cannot use the database {path}: {why}", path=path, why=why), why)


def is_backup(path: Path) -> bool:
    """Whether *path* is a database of ours that no cubeline has opened, which gives it a log."""
    with path.open("rb") as file:
        header = file.read(72)  # sqlite.org/fileformat.html, "The Database Header"
    is_ours = header.startswith(b"SQLite format 3\0") and header[68:] == APPLICATION_ID.to_bytes(4)
    return is_ours and header[18:20] == b"\1\1"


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


def back_up(database: Database, file: Path) -> None:
    """Write a private copy to *file*, whole or not at all. Only an earlier backup is replaced."""
    with disk.saving(file):
        target = file.resolve()  # so that a link stays a link
        if why := _objection(database, target):
            shown = printable(str(file))
            raise CubelineError(Text("cannot save {path}: {why}", path=shown, why=why))
        descriptor, name = tempfile.mkstemp(".tmp", ".cubeline-", target.parent)
        try:
            with os.fdopen(descriptor, "wb") as copy:
                database.copy_to(Path(name))
                os.fsync(copy.fileno())  # which SQLite does not promise for a copy
            Path(name).replace(target)
        finally:
            Path(name).unlink(missing_ok=True)


def _objection(database: Database, target: Path) -> Text | None:
    live = database.path.resolve()
    if target.is_dir():
        return Text("it is a folder, not a file")
    is_in_use = target.exists() and live.exists() and target.samefile(live)
    if is_in_use or (target.parent == live.parent and target.name.startswith(f"{FILE_NAME}-")):
        return Text("that is the database itself; choose another name")
    if target.exists() and not (
        target.is_file() and (not target.stat().st_size or is_backup(target))
    ):
        return Text("it is not a backup of cubeline's, so it is left as it is; choose another name")
    return None
