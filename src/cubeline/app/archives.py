"""One file of all that a person has: exporting it, and importing it without doubling anything.

An import only adds, or moves a game on. So one that stops part of the way is simply done again.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import islice
from typing import IO, TypeVar

from pydantic import BaseModel, Field

from cubeline import booklet, puzzles
from cubeline.app import games, mistakes, pacing, questions
from cubeline.app.requests import RequestModel
from cubeline.app.user import User
from cubeline.booklet import PageNote, Sheet, TextSpan
from cubeline.errors import CubelineError
from cubeline.i18n import Text, quoted, sentence
from cubeline.steps import Slices
from cubeline.storage import archive
from cubeline.storage.archive import AnyEntry, Part, Reader, Settings, Writer
from cubeline.storage.cards import Card, Schedule
from cubeline.storage.database import StorageError
from cubeline.storage.history import StoredQuestion
from cubeline.storage.merging import ArchivedGame, Fate, GameMerger
from cubeline.storage.owners import moment, stamp, stamp_of
from cubeline.storage.profiles import Profile
from cubeline.storage.results import Result

T = TypeVar("T")

#: So many entries, or bytes of them, are stored in one transaction.
_BATCH, _BATCH_BYTES = 250, 256 * 1024


class ExportRequest(RequestModel):
    """What goes into the file besides games, puzzles and questions."""

    settings: Settings = Field(
        default_factory=dict, description="What the page keeps in the browser."
    )
    booklets: bool = True


class TallyView(BaseModel):
    """What became of the things of one kind."""

    added: int = 0
    updated: int = Field(default=0, description="They were here, and the file had them further on.")
    known: int = Field(default=0, description="They were here already.")

    def count(self, added: int, *, of: int) -> None:
        """Count some more, of which those that were not *added* were known."""
        self.added += added
        self.known += of - added


class ArchiveView(BaseModel):
    """What an import did."""

    profiles: TallyView
    games: TallyView
    forked: int = Field(description="The added games of which another version is kept too.")
    puzzles: TallyView
    practice: TallyView = Field(description="The trainer's lines, and own mistakes.")
    lessons: TallyView
    results: TallyView = Field(description="Of rated games.")
    questions: TallyView
    booklets: TallyView
    settings: dict[str, str] = Field(description="For the page to keep, if it has none of its own.")
    problems: list[str]


def export_all(
    user: User, request: ExportRequest, file: IO[bytes], max_bytes: int | None = None
) -> Slices[None]:
    """Write all that the user's profiles have to *file*, unless it would pass *max_bytes*."""
    profiles = user.profiles.all()
    kept = user.booklets.all()[::-1] if request.booklets else []
    _check_size(sum(each.size for each in kept), max_bytes)
    listed = [
        {"id": b.id, "game": b.game, "title": b.title, "kind": b.kind}
        | {"paged": b.page_count is not None, "added": b.added}
        for b in kept
    ]
    manifest: dict[str, object] = {
        "format": archive.FORMAT,
        "version": archive.VERSION,
        "made": datetime.now(UTC),
    }
    manifest |= {"settings": request.settings, "booklets": listed}
    manifest["profiles"] = [{"ids": p.ids, "name": p.name, "symbol": p.symbol} for p in profiles]
    with closing(Writer(file)) as writer:
        writer.write(archive.MANIFEST, archive.as_json(manifest))
        for number, owner in enumerate([p.owner for p in profiles] or [user.owner], start=1):
            for part, entries in _own_entries(replace(user, owner=owner)).items():
                yield from writer.write_lines(part.of_profile(number), entries)
        for number, each in enumerate(kept, start=1):
            yield from _write_booklet(user, writer, number, each.id)
    _check_size(file.tell(), max_bytes)


def _own_entries(user: User) -> dict[Part, Iterable[object]]:
    """What one profile has, for each of ``archive.OWN_PARTS``."""
    saved = (
        {"id": g.id, "origin": g.origin, "updated": moment(g.updated), "given": g.given}
        | {"undone": json.loads(g.redo), "record": g.record}
        for g in user.games.everything()
    )
    asked = (
        {"asked": q.asked, "game": q.game, "question": q.question, "answer": q.answer}
        for q in user.history.everything()
    )
    tried = (
        {"id": puzzle, "status": status, "updated": moment(updated)}
        for puzzle, status, updated in user.progress.everything()
    )
    finished = (
        {"name": name, "finished": moment(when)} for name, when in user.lessons.finished().items()
    )
    rated = (each._asdict() | {"played": moment(each.played)} for each in user.results.all())
    return {
        archive.GAMES: saved,
        archive.QUESTIONS: asked,
        archive.PUZZLES: tried,
        archive.LESSONS: finished,
        archive.RESULTS: rated,
        archive.CARDS: map(_card_entry, user.cards.everything()),
    }


def _card_entry(card: Card) -> dict[str, object]:
    known = card.schedule
    times = {"reviewed": moment(known.reviewed), "due": moment(known.due)} if known else {}
    schedule = known and known._asdict() | times
    return card._asdict() | {"updated": moment(card.updated), "schedule": schedule}


def _check_size(size: int, max_bytes: int | None) -> None:
    if max_bytes and size > max_bytes:
        raise CubelineError(
            Text(
                "the file would have more than {mb} MB, which is too much to import; leave the "
                "booklets out, and download each from its game's page",
                mb=max_bytes >> 20,
            )
        )


def _write_booklet(user: User, writer: Writer, number: int, booklet_id: str) -> Slices[None]:
    data, text, notes = archive.booklet_parts(number)
    store = user.booklets
    writer.write(data, store.data(booklet_id), compress=False)
    yield
    pages = (page.replace("\f", " ") for page in store.text(booklet_id).pages)
    writer.write(text, "\f".join(pages).encode())
    entries = (
        {"label": note.label, "recognised": note.recognised, "unread": note.unread}
        | {"sheet": note.sheet and [note.sheet.width, note.sheet.height, note.sheet.spans]}
        for note in store.notes(booklet_id)
    )
    yield from writer.write_lines(notes, entries)


def import_all(user: User, file: IO[bytes]) -> Slices[ArchiveView]:
    """Add what the user lacks of *file*. One that is damaged or too large changes nothing.

    An entry that cannot be read or does not fit is listed as a problem, and the others are kept.
    """
    try:
        reader = Reader(file)
        yield from reader.check()
    except CubelineError as error:
        raise CubelineError(Text("nothing was imported: {why}", why=error.text)) from error
    job = _Import(user, reader)
    yield from job.add_booklets()
    for number, owner in job.owners():
        job.user, job.number = replace(user, owner=owner), number
        yield from job.add_own()
    fates, problems = job.fates, job.problems
    if job.unlisted:
        problems.append(Text("problems not listed here: {n:,}", n=job.unlisted))
    return ArchiveView(
        profiles=job.profiles,
        games=TallyView(
            added=fates["added"] + fates["forked"], updated=fates["updated"], known=fates["known"]
        ),
        forked=fates["forked"],
        puzzles=job.puzzles,
        practice=job.practice,
        lessons=job.lessons,
        results=job.results,
        questions=job.questions,
        booklets=job.booklets,
        settings=reader.manifest.settings,
        problems=[sentence(problem, user.language) for problem in problems],
    )


def _game(entry: archive.GameEntry) -> ArchivedGame:
    games.check_record_size(entry.record)
    return ArchivedGame.of(entry)


def _result(entry: archive.ResultEntry) -> Result:
    played = min(stamp_of(entry.played), stamp())
    return Result(entry.id, played, entry.game, entry.level, entry.strength, entry.score)


def _card(entry: archive.CardEntry) -> Card:
    """A clock that was fast must not leave a card that nothing can replace."""
    known, schedule = entry.schedule, None
    if known:
        times = min(stamp_of(known.reviewed), stamp()), stamp_of(known.due)
        schedule = Schedule(known.state, known.stability, known.difficulty, *times)
    updated = min(stamp_of(entry.updated), stamp())
    card = Card(entry.id, updated, entry.learnt, entry.missed, entry.played, entry.puzzle, schedule)
    if card.played or card.puzzle or card.id.startswith(mistakes.PREFIX):
        puzzle = mistakes.puzzle_of(card)
        return card._replace(puzzle=puzzles.dumps([puzzle]).decode())  # as the list expects it
    return card


def _as_it_is(entry: AnyEntry) -> AnyEntry:
    return entry


@dataclass(slots=True)
class _Import:
    """An import under way, and what it has done."""

    #: Whose parts are being read, and their number in the file.
    user: User
    reader: Reader
    number: int = 1
    fates: Counter[Fate] = field(default_factory=Counter)
    profiles: TallyView = field(default_factory=TallyView)
    practice: TallyView = field(default_factory=TallyView)
    lessons: TallyView = field(default_factory=TallyView)
    results: TallyView = field(default_factory=TallyView)
    puzzles: TallyView = field(default_factory=TallyView)
    questions: TallyView = field(default_factory=TallyView)
    booklets: TallyView = field(default_factory=TallyView)
    problems: list[Text] = field(default_factory=list)
    unlisted: int = 0
    #: The id that each of the file's booklets has here.
    booklet_ids: dict[str, str] = field(default_factory=dict)

    def owners(self) -> Iterator[tuple[int, str]]:
        """The number of each profile in the file, and its owner here, who is added if need be."""
        if not self.reader.manifest.profiles:
            yield 1, self._unnamed_owner()
        for number, entry in enumerate(self.reader.manifest.profiles, start=1):
            given = Profile(tuple(entry.ids), entry.name, entry.symbol)
            try:
                profile, is_new = self.user.profiles.adopt(given)
            except CubelineError as error:
                name = quoted(entry.name)
                self._note(Text("the profile {name}: {why}", name=name, why=_cause(error)))
            else:
                self.profiles.count(int(is_new), of=1)
                yield number, profile.owner

    def _unnamed_owner(self) -> str:
        """A file with no profiles is for whoever has its earliest games, or else for the user."""
        ids = []
        for line in islice(self.reader.lines(archive.GAMES), _BATCH):
            with suppress(CubelineError):
                entry = archive.parse(archive.GameEntry, line)
                ids.append(entry.origin or entry.id)
        return self.user.profiles.keeper_of(ids) or self.user.owner

    def add_own(self) -> Slices[None]:
        """Store what one profile has."""
        merger = GameMerger(self.user.games)
        yield from self.take(archive.GAMES, archive.GameEntry, _game, merger.merge)
        self.fates += merger.fates
        yield from self.take(archive.PUZZLES, archive.PuzzleEntry, _as_it_is, self.add_puzzles)
        yield from self.take(archive.CARDS, archive.CardEntry, _card, self.add_cards)
        yield from self.take(archive.LESSONS, archive.LessonEntry, _as_it_is, self.add_lessons)
        yield from self.take(archive.RESULTS, archive.ResultEntry, _result, self.add_results)
        yield from self.take(
            archive.QUESTIONS, archive.QuestionEntry, self.question, self.add_questions
        )

    def take(
        self,
        part: Part,
        kind: type[AnyEntry],
        check: Callable[[AnyEntry], T],
        store: Callable[[list[T]], None],
    ) -> Slices[None]:
        """*check* each entry of a part, and *store* the sound ones a batch at a time."""
        part = part.of_profile(self.number)
        for batch in _batches(self.reader.lines(part)):
            sound = []
            for number, line in pacing.in_slices(batch):
                try:
                    sound.append(check(archive.parse(kind, line)))
                except CubelineError as error:
                    self._note(
                        Text(
                            "in {name}, entry {n}: {why}", name=part.name, n=number, why=error.text
                        )
                    )
            try:
                store(sound)
            except CubelineError as error:
                self.problems.append(
                    Text(
                        "in {name}, nothing from entry {n} on was imported: {why}. "
                        "Importing the file again doubles nothing",
                        name=part.name,
                        n=batch[0][0],
                        why=_cause(error),
                    )
                )
                return
            yield

    def add_puzzles(self, entries: list[archive.PuzzleEntry]) -> None:
        """Store how far these puzzles have got, where that is further."""
        tried = [(each.id, each.status, stamp_of(each.updated)) for each in entries]
        added, updated = self.user.progress.merge(tried)
        self.puzzles.added += added
        self.puzzles.updated += updated
        self.puzzles.known += len(entries) - added - updated

    def question(self, entry: archive.QuestionEntry) -> StoredQuestion:
        """*entry*, with its quotations leading to the booklets that are here."""
        asked = StoredQuestion("", entry.game, entry.question, entry.answer, entry.asked)
        return questions.checked(asked, self.booklet_ids)

    def add_questions(self, asked: list[StoredQuestion]) -> None:
        """Store those that are not in the history."""
        self.questions.count(self.user.history.merge(asked), of=len(asked))

    def add_cards(self, cards: list[Card]) -> None:
        """Store those that are new, or further on."""
        added, updated = self.user.cards.merge(cards)
        self.practice.updated += updated
        self.practice.count(added, of=len(cards) - updated)

    def add_lessons(self, entries: list[archive.LessonEntry]) -> None:
        """Store those that have not been finished here."""
        finished = [(each.name, stamp_of(each.finished)) for each in entries]
        self.lessons.count(self.user.lessons.merge(finished), of=len(entries))

    def add_results(self, results: list[Result]) -> None:
        """Store those of games that have not been rated here."""
        self.results.count(self.user.results.merge(results), of=len(results))

    def add_booklets(self) -> Slices[None]:
        """Store those whose file their game does not have."""
        for number, entry in enumerate(self.reader.manifest.booklets, start=1):
            try:
                self.booklet_ids[entry.id] = self._add_booklet(number, entry)
            except CubelineError as error:
                title = quoted(entry.title)
                self._note(Text("the booklet {title}: {why}", title=title, why=_cause(error)))
            yield

    def _add_booklet(self, number: int, entry: archive.BookletEntry) -> str:
        """Its text comes with it, since only a server could read a scan again."""
        file, text, lines = archive.booklet_parts(number)
        store, data = self.user.booklets, self.reader.read(file)
        if known := store.find(entry.game, data):
            self.booklets.known += 1
            return known
        pages = _pages(self.reader.read(text))
        notes = [_note(archive.parse(archive.PageEntry, line)) for line in self.reader.lines(lines)]
        if len(notes) not in (0, len(pages)) or (len(pages) > 1 and not entry.paged):
            raise CubelineError(Text("its parts do not fit together"))
        added = store.add(
            entry.game, entry.title, data, entry.kind, pages, entry.paged, notes, added=entry.added
        )
        self.booklets.added += 1
        return added.id

    def _note(self, problem: Text) -> None:
        if len(self.problems) < games.MAX_PROBLEMS:
            self.problems.append(problem)
        else:
            self.unlisted += 1


def _batches(lines: Iterator[bytes]) -> Iterator[list[tuple[int, bytes]]]:
    """The *lines*, numbered from 1."""
    batch, size = [], 0
    for number, line in enumerate(lines, start=1):
        batch.append((number, line))
        size += len(line)
        if len(batch) == _BATCH or size > _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _cause(error: CubelineError) -> Text:
    """A visitor is not told where the database is."""
    return error.why if isinstance(error, StorageError) else error.text


def _pages(data: bytes) -> list[str]:
    """A booklet's pages, within the limits that reading its file would have set."""
    booklet.check_pages(data.count(b"\f") + 1)
    if data.count(b"\n") > booklet.MAX_WORDS:
        raise CubelineError(booklet.TOO_INTRICATE)
    pages = data.decode(errors="replace").split("\f")
    booklet.check_characters(sum(map(len, pages)))
    return pages


def _note(entry: archive.PageEntry) -> PageNote:
    sheet = None
    if entry.sheet:
        width, height, spans = entry.sheet
        sheet = Sheet(width, height, tuple(map(TextSpan._make, spans)), "recognised")
    return PageNote(entry.label, entry.recognised, entry.unread, sheet)
