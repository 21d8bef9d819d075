"""The file that holds all that one person has: its format, its limits, and reading and writing it.

It is a ZIP file. ``cubeline.json`` is a :class:`Manifest`. The parts in :data:`OWN_PARTS` have an
entry a line, and are the first profile's; profile N, from 2, has its own in ``profiles/N/``.
Booklet N, counted from 1, has three parts in
``booklets/``: its file as ``N.data``, its text as ``N.txt`` with a form feed between pages, and a
line for each page in ``N.jsonl``.

A new kind of thing gets a new part or field, and a new ``VERSION``, so that an older cubeline never
drops it unnoticed. Parts are read a line at a time, and none is ever unpacked to the disk.
"""

import io
import json
import zipfile
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import IO, Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field, ValidationError

from cubeline import booklet
from cubeline.errors import CubelineError, NotationError
from cubeline.i18n import Text, quoted
from cubeline.records import MAX_MOVES
from cubeline.rules.outcome import Leaving, OffBoard
from cubeline.rules.wording import MAX_NAME
from cubeline.steps import Slices
from cubeline.storage.booklets import MAX_BOOKLETS
from cubeline.storage.cards import MAX_MISTAKES
from cubeline.storage.games import MAX_GAMES
from cubeline.storage.history import MAX_QUESTIONS
from cubeline.storage.lessons import LESSON_NAME, MAX_LESSONS
from cubeline.storage.profiles import MAX_IDS, MAX_PROFILES, Symbol

FORMAT, VERSION = "cubeline", 2
#: What a ZIP file starts with.
MAGIC = b"PK\x03\x04"
#: The bytes of the manifest, of one line of a part, and of the ZIP file's own list of its parts.
MAX_LINE = 1 << 20
#: The bytes of all the parts, unpacked. The booklets that one person may keep take 250 MB.
MAX_UNPACKED = 400 << 20


class Part(NamedTuple):
    """A member of the ZIP file, with the most bytes that it may have, and lines if it has any."""

    name: str
    size: int
    lines: int = 0
    #: The first version that has it.
    since: int = 1

    def of_profile(self, number: int) -> "Part":
        """The same part of the profile with this *number*, from 1."""
        return self._replace(name=f"profiles/{number}/{self.name}") if number > 1 else self


MANIFEST = Part("cubeline.json", MAX_LINE)
GAMES = Part("games.jsonl", 32 << 20, MAX_GAMES * 2)  # rooms add games to a list that is full
QUESTIONS = Part("questions.jsonl", 64 << 20, MAX_QUESTIONS * 2)
PUZZLES = Part("puzzles.jsonl", 4 << 20, 20_000)
LESSONS = Part("lessons.jsonl", 1 << 20, MAX_LESSONS * 2, since=2)
RESULTS = Part("results.jsonl", 32 << 20, 200_000, since=2)
CARDS = Part("practice.jsonl", 64 << 20, MAX_MISTAKES * 10, since=2)
#: What each profile has.
OWN_PARTS = (GAMES, QUESTIONS, PUZZLES, LESSONS, RESULTS, CARDS)


def booklet_parts(number: int) -> tuple[Part, Part, Part]:
    """A booklet's file, its text, and the notes on its pages."""
    return (
        Part(f"booklets/{number}.data", booklet.MAX_BYTES),
        Part(f"booklets/{number}.txt", 4 * (booklet.MAX_CHARACTERS + booklet.MAX_PAGES)),
        Part(f"booklets/{number}.jsonl", 16 << 20, booklet.MAX_PAGES),
    )


# The entries.

Id = Annotated[str, Field(pattern=r"^[a-z0-9]{12}$")]
Moment = Annotated[
    AwareDatetime, Field(ge=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]
#: What the page keeps in the browser. Only the page knows what they mean.
Settings = Annotated[
    dict[Annotated[str, Field(max_length=100)], Annotated[str, Field(max_length=100_000)]],
    Field(max_length=1000),
]
_Length = Annotated[float, Field(ge=-1e6, le=1e6)]
_Extent = Annotated[float, Field(ge=1e-3, le=1e6)]


class Entry(BaseModel):
    """Takes only its own fields, each of its own type."""

    model_config = ConfigDict(strict=True, extra="forbid")


class UndoneEntry(Entry):
    """What one undo took back."""

    moves: list[str] = Field(max_length=MAX_MOVES)
    comments: list[str | None] = Field(max_length=MAX_MOVES)
    ending: OffBoard | None
    winner: int | None = Field(ge=1, le=2)
    left: tuple[int, Leaving | None] | None = None


class GameEntry(Entry):
    """A game. The *record* has its seats, names, date, comments and any state of play by link."""

    #: Its id where the file was made, and where it began if that was elsewhere. The *origin* is
    #: empty for a game that came from a record with no id.
    id: Id
    origin: Id | Literal[""] | None
    updated: Moment
    #: How many of the moves came with the game, which decides whether it counts in the score.
    given: int = Field(ge=0, le=MAX_MOVES)
    undone: list[UndoneEntry] = Field(max_length=MAX_MOVES)
    record: str


class QuestionEntry(Entry):
    """A question, and its answer as the history keeps it."""

    asked: Moment
    game: str = Field(max_length=500)
    question: str
    answer: dict[str, Any]


class PuzzleEntry(Entry):
    """How far a puzzle has got."""

    id: str = Field(pattern=r"^[\w-]{1,100}$")
    status: Literal["tried", "helped", "solved"]
    updated: Moment


class ScheduleEntry(Entry):
    """What FSRS knows of a card."""

    state: int = Field(ge=1, le=3)
    stability: float = Field(ge=0.001, le=1e9)
    difficulty: float = Field(ge=1, le=10)
    reviewed: Moment
    due: Moment


class CardEntry(Entry):
    """A line of the trainer, or a mistake with the move *played* and a file of its one *puzzle*."""

    id: str = Field(pattern=r"^[a-z0-9-]{1,100}$")
    updated: Moment
    learnt: int = Field(ge=0, le=1000)
    missed: int | None = Field(ge=0, le=1000)
    played: str | None = Field(min_length=1, max_length=100)
    puzzle: str = Field(max_length=200_000)
    schedule: ScheduleEntry | None


class LessonEntry(Entry):
    """A lesson that has been finished."""

    name: str = Field(pattern=LESSON_NAME)
    finished: Moment


class ResultEntry(Entry):
    """How a rated game ended, and the *strength* that its level had then."""

    id: Id
    played: Moment
    game: str = Field(pattern=r"^[a-z0-9-]{1,50}$")
    level: str = Field(pattern=r"^[a-z0-9-]{1,50}$")
    strength: int = Field(ge=-1000, le=4000)
    score: float = Field(ge=0, le=1, multiple_of=0.5)


class ProfileEntry(Entry):
    """A profile, with its own id and then any others that its games know it by."""

    ids: list[Id] = Field(min_length=1, max_length=MAX_IDS)
    name: str = Field(
        max_length=MAX_NAME, pattern=r"^[^\s\x00-\x1f\x7f-\x9f][^\x00-\x1f\x7f-\x9f]*$"
    )
    symbol: Symbol


class PageEntry(Entry):
    """A booklet's page. One that was recognised has its width, its height and its text's spans."""

    label: str | None = Field(max_length=200)
    recognised: bool
    unread: bool
    sheet: (
        tuple[_Extent, _Extent, list[tuple[str, _Length, _Length, _Length, _Length, _Length, bool]]]
        | None
    )


class BookletEntry(Entry):
    """A booklet. Answers that quote it name its *id*."""

    id: Id
    game: str = Field(max_length=500)
    title: str
    kind: Literal["pdf", "text"]
    paged: bool
    added: Moment


class Manifest(Entry):
    """What the file is, and what in it is small."""

    format: str
    version: int
    made: Moment
    settings: Settings
    booklets: list[BookletEntry] = Field(max_length=MAX_BOOKLETS * 2)  # two owners' may be joined
    #: Empty if nobody had given a name.
    profiles: list[ProfileEntry] = Field(default=[], max_length=MAX_PROFILES * 10)


AnyEntry = TypeVar("AnyEntry", bound=Entry)

_NOT_OURS = Text("this is not a file of everything, as cubeline exports it")
_DAMAGED = Text("this file is damaged or incomplete; copy it or export it again")


def parse(kind: type[AnyEntry], line: bytes) -> AnyEntry:
    """The entry in a line of JSON."""
    try:
        return kind.model_validate_json(line)
    except ValidationError as error:
        if field := ".".join(map(str, error.errors()[0]["loc"][:3])):
            why = Text("the field {field} is missing, unknown or wrong", field=quoted(field))
            raise NotationError(why) from None
        raise NotationError(Text("it is not a JSON object")) from None


def _too_large(part: Part) -> NotationError:
    return NotationError(
        Text(
            "the part {name} is too large: it has at most {mb} MB, in lines of 1 MB",
            name=part.name,
            mb=-(-part.size >> 20),
        )
    )


class Writer:
    """Writes the parts to *file*. What a :class:`Reader` would refuse is refused here."""

    def __init__(self, file: IO[bytes]) -> None:
        self._zip = zipfile.ZipFile(file, "w")

    def close(self) -> None:
        """End the file."""
        self._zip.close()

    def write(self, part: Part, data: bytes, *, compress: bool = True) -> None:
        """Add a part that has no lines."""
        if len(data) > part.size:
            raise _too_large(part)
        self._zip.writestr(_member(part, compress), data)

    def write_lines(self, part: Part, entries: Iterable[object]) -> Slices[None]:
        """Add a part that has a line for each of *entries*."""
        size = 0
        with self._zip.open(_member(part, True), "w") as member:
            for entry in entries:
                size += member.write(line := as_json(entry) + b"\n")
                if size > part.size or len(line) > MAX_LINE:
                    raise _too_large(part)
                yield


def as_json(value: object) -> bytes:
    """Plain data and times as one line."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=datetime.isoformat)
    return text.encode(errors="replace")


def _member(part: Part, compress: bool) -> zipfile.ZipInfo:
    member = zipfile.ZipInfo(part.name, datetime.now().timetuple()[:6])
    member.compress_type = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    return member


class _ShortReads(io.BufferedIOBase):
    """A file that refuses to be read in large pieces.

    ``zipfile`` reads the list of parts whole, and takes ten times its size to hold it.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int | None = -1) -> bytes:
        if size and size > 2 * MAX_LINE:
            raise NotationError(_NOT_OURS)
        return self._file.read(-1 if size is None else size)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except CubelineError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        NotImplementedError,
        ValueError,
        OverflowError,
        OSError,
    ):
        raise NotationError(_DAMAGED) from None


class Reader:
    """The parts of *file*. Call :meth:`check` before believing any of them."""

    def __init__(self, file: IO[bytes]) -> None:
        with _unpacking():
            if file.read(len(MAGIC)) != MAGIC:
                raise NotationError(_NOT_OURS)
            self._zip = zipfile.ZipFile(_ShortReads(file))
        # A file that was unpacked and packed again has its parts in a folder.
        names = (name for name in self._zip.namelist() if name.split("/")[-1] == MANIFEST.name)
        if not (found := min(names, key=len, default="")):
            raise NotationError(_NOT_OURS)
        self._folder = found.removesuffix(MANIFEST.name)
        self.manifest = _manifest(self.read(MANIFEST).removeprefix(BOM_UTF8))

    def check(self) -> Slices[None]:
        """Refuse the file unless every part is there, whole, and within its limits."""
        people = range(1, max(len(self.manifest.profiles), 1) + 1)
        parts = [part.of_profile(n) for n in people for part in OWN_PARTS if self._has(part)]
        for number in range(1, len(self.manifest.booklets) + 1):
            parts += booklet_parts(number)
        if sum(self._find(part).file_size for part in parts) > MAX_UNPACKED:
            raise NotationError(
                Text("this file holds more than {mb} MB once unpacked", mb=MAX_UNPACKED >> 20)
            )
        for part in parts:
            for _ in self.lines(part) if part.lines else self._pieces(part):
                yield

    def read(self, part: Part) -> bytes:
        """All of a part."""
        whole = io.BytesIO()
        whole.writelines(self._pieces(part))
        return whole.getvalue()

    def lines(self, part: Part) -> Iterator[bytes]:
        """The lines of a part that are not blank. A file that is older than the part has none."""
        if not self._has(part):
            return
        with _unpacking(), self._zip.open(self._find(part)) as member:
            for number, line in enumerate(iter(lambda: member.readline(MAX_LINE + 1), b""), 1):
                if len(line) > MAX_LINE:
                    raise _too_large(part)
                if number > part.lines:
                    why = Text(
                        "the part {name} has at most {n:,} lines", name=part.name, n=part.lines
                    )
                    raise NotationError(why)
                if line := line.removeprefix(BOM_UTF8).strip():
                    yield line

    def _has(self, part: Part) -> bool:
        return part.since <= self.manifest.version

    def _pieces(self, part: Part) -> Iterator[bytes]:
        with _unpacking(), self._zip.open(self._find(part)) as member:
            yield from iter(lambda: member.read(MAX_LINE), b"")

    def _find(self, part: Part) -> zipfile.ZipInfo:
        """``zipfile`` stops at the size that is stated here, and then checks the part's CRC."""
        try:
            member = self._zip.getinfo(self._folder + part.name)
        except KeyError:
            raise NotationError(Text("this file lacks its part {name}", name=part.name)) from None
        # It unpacks the other methods with no limit on memory. The flag is for a password.
        if (
            member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            or member.flag_bits & 1
        ):
            raise NotationError(
                Text("this file was packed again in another way; import it as it was exported")
            )
        if member.file_size > part.size:
            raise _too_large(part)
        return member


class _Heading(BaseModel):
    """All that every version's manifest has in common."""

    format: Literal["cubeline"]
    version: int = Field(ge=1)


def _manifest(data: bytes) -> Manifest:
    try:
        version = _Heading.model_validate_json(data).version
    except ValidationError as error:
        is_json = error.errors()[0]["type"] != "json_invalid"
        raise NotationError(_NOT_OURS if is_json else _DAMAGED) from None
    if version > VERSION:
        raise NotationError(Text("this file was made by a newer cubeline; update this one"))
    try:
        return parse(Manifest, data)
    except NotationError as error:
        raise NotationError(Text("{name}: {why}", name=MANIFEST.name, why=error.text)) from None
