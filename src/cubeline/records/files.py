"""Records on disk."""

import os
from pathlib import Path

from cubeline import disk
from cubeline.errors import NotationError
from cubeline.records.decoding import check_size
from cubeline.records.reader import loads
from cubeline.records.record import MAX_BYTES, Record
from cubeline.records.writer import dumps
from cubeline.rules import Game
from cubeline.text import Text, printable


def read(path: str | os.PathLike[str], *, game: str | None = None) -> list[Record]:
    """The games in a record file, as :func:`loads` reads them."""
    shown = printable(os.fspath(path))
    try:
        return loads(_bytes_of(Path(path)), game=game)
    except NotationError as error:
        raise NotationError(Text("cannot read {path}: {why}", path=shown, why=error.text)) from None


def save(path: str | os.PathLike[str], record: Record | Game) -> None:
    """Write one game to *path* as UTF-8. If that fails, a file that was there is left as it was."""
    data = dumps(record).encode()
    check_size(len(data))
    disk.save(path, data)


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            data = file.read(MAX_BYTES + 1) if size <= MAX_BYTES else b""  # a pipe has no size
    except (OSError, ValueError) as error:
        raise NotationError(disk.cause(error)) from error
    check_size(size)
    return data
