"""Saving a file whole or not at all, and saying why a file cannot be used."""

import errno
import os
import stat
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

from cubeline.errors import CubelineError, NotationError
from cubeline.text import Text, printable

# The system's own words for these are in English only.
_CAUSES: dict[int | None, Text] = {
    errno.ENOENT: Text("there is no such file"),
    errno.EISDIR: Text("it is a folder, not a file"),
    errno.EACCES: Text("permission denied"),
    errno.ENOSPC: Text("no space left on device"),
    errno.EROFS: Text("read-only file system"),
    errno.ENAMETOOLONG: Text("file name too long"),
}

T = TypeVar("T")


def read(path: str | os.PathLike[str], loads: Callable[[bytes], T], limit: int) -> T:
    """What *loads* makes of a file. Of one past *limit*, it gets a byte too many, to refuse."""
    try:
        with Path(path).open("rb") as file:
            return loads(file.read(limit + 1))
    except NotationError as error:
        why = error.text
    except (OSError, ValueError) as error:
        why = cause(error)
    raise NotationError(Text("cannot read {path}: {why}", path=printable(os.fspath(path)), why=why))


def save(path: str | os.PathLike[str], data: bytes) -> None:
    """Write *data* to *path*. If that fails, a file that was there is left as it was."""
    save_with(path, lambda file: file.write(data))


def save_with(path: str | os.PathLike[str], write: Callable[[IO[bytes]], object]) -> None:
    """Like :func:`save`, for what *write* puts in the file that it is given."""
    with _explained(path):
        _write(Path(path), write)


def check_savable(path: str | os.PathLike[str]) -> None:
    """Raise now what :func:`save` would after long work, as far as that can be told."""
    with _explained(path):
        if Path(path).is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if not Path(path).exists():
            tempfile.TemporaryFile(dir=Path(path).resolve().parent).close()


def remove_leftovers(path: str | os.PathLike[str]) -> None:
    """Remove what killed saves of *path* left beside it. Nobody else may be saving it."""
    target = Path(path).resolve()
    for leftover in target.parent.glob(f"{_prefix(target)}*.tmp"):
        leftover.unlink(missing_ok=True)


def _prefix(target: Path) -> str:
    return f".cubeline-{zlib.crc32(os.fsencode(target.name)):08x}-"


@contextmanager
def _explained(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        missing = isinstance(error, FileNotFoundError)
        why = Text("its folder does not exist") if missing else cause(error)
        shown = printable(os.fspath(path))
        raise CubelineError(Text("cannot save {path}: {why}", path=shown, why=why)) from error


def _write(path: Path, write: Callable[[IO[bytes]], object]) -> None:
    try:
        mode = path.stat().st_mode
    except FileNotFoundError:
        mode = None
    if mode is not None and not stat.S_ISREG(mode):  # a pipe or a device is never replaced
        with path.open("wb") as file:
            write(file)
        return
    if mode is not None and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    target = path.resolve()  # so that a link stays a link
    temporary = target.with_name(f"{_prefix(target)}{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if mode is not None:
                temporary.chmod(stat.S_IMODE(mode))
            write(file)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(target)
    finally:
        if temporary.exists():
            temporary.unlink()


def cause(error: OSError | ValueError) -> Text:
    """Why a file could not be read or written."""
    if isinstance(error, OSError) and error.errno in _CAUSES:
        return _CAUSES[error.errno]
    said = error.strerror if isinstance(error, OSError) else None
    return Text("{cause}", cause=(said or str(error)).lower())
