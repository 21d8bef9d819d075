"""Exporting an owner's games, and importing games without doubling those that are there.

An export gives each record three more tags: the game's id, when it was last saved, and a check of
how it stood. The id tells two games apart even if they have the same moves. The check lets a game
count in the score again, which a typed or edited record does not. It guards against mistakes and is
no signature: the score is only ever the owner's own. Copies are compared without their comments and
side lines, and the one that stays has those of both.
"""

import hashlib
import json
import re
from bisect import bisect_left, insort
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple, Self

from cubeline.records import Record, split_moves
from cubeline.session import EXPORT_TAGS, GameSession
from cubeline.storage.annotations import notes_in, with_notes
from cubeline.storage.database import StaleError
from cubeline.storage.games import GameStore, GameSummary, Row, StoredGame, row_of
from cubeline.storage.owners import check_quota, is_id, moment, stamp

_ID, _SAVED, _CHECK = EXPORT_TAGS
#: The tags that say how a game stands, and those that are written anew as it goes on.
_ENDING_TAG = re.compile(r"\[(Result|Termination|TakenOver) ")
_CHANGING_TAG = re.compile(
    r"\[(Format|Result|Termination|TakenOver|Departures|WonBy|PlayedIn|Seats|Player[1-6]"
    r"|Seed|TimeMs|Nodes|CubelineLink|CubelineProfiles) "
)
_MOVE_NUMBER = re.compile(r"[0-9]+\.+ ")
_ATTEMPTS = 3


def exported(store: GameStore) -> Iterator[str]:
    """Every game's record with the tags of an export, oldest first."""
    for game in store.everything():
        game_id = game.origin or game.id
        tags = {
            _ID: game_id,
            _SAVED: moment(game.updated).isoformat(),
            _CHECK: _check(game_id, game.given, game.score, game.summary),
        }
        first, _, rest = game.record.partition("\n")
        yield "\n".join([first, *(f'[{name} "{value}"]' for name, value in tags.items()), rest])


def _check(game_id: str, given: int, score: object, summary: str) -> str:
    kept = json.loads(summary)
    levels = [player["level"] for player in kept["players"]]
    facts = [game_id, given, score, kept["game"], levels, kept["plies"], kept["cells"]]
    return f"{given} {hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]}"


class _Signature(NamedTuple):
    """What two copies of a game are compared by. It is read from stored text, with no replay."""

    #: The game, its players, its date and its other lasting tags.
    heading: str
    #: The moves, each followed by a space.
    moves: str
    ending: str

    @classmethod
    def of(cls, record: str, summary: str) -> Self:
        head, _, moves = record.partition("\n\n")
        tags = sorted(head.splitlines())
        players = [(p["name"], p["level"]) for p in json.loads(summary)["players"]]
        lasting = [tag for tag in tags if not _CHANGING_TAG.match(tag)]
        ending = "".join(filter(_ENDING_TAG.match, tags))
        if notes_in(record):
            moves = "".join(f"{move} " for move in split_moves(moves))
        plain = _MOVE_NUMBER.sub("", moves).replace("\n", " ")
        return cls(json.dumps([lasting, players]), plain, ending)

    @property
    def is_unfinished(self) -> bool:
        return '[Result "*"]' in self.ending

    def leads_to(self, later: Self) -> bool:
        """Whether *later* is this game, or what it has become by being played on."""
        return self == later or (
            self.is_unfinished
            and self.heading == later.heading
            and later.moves.startswith(self.moves)
        )


@dataclass(frozen=True, slots=True)
class ImportedGame:
    """A game from a file."""

    #: As it is stored if it comes in under its own id, with the score that it had.
    row: Row
    #: As it is stored otherwise: with no id, and outside the score.
    anonymous: Row
    signature: _Signature
    #: Its id where it began. Empty unless it comes from an export.
    origin: str
    updated: int
    is_dated: bool

    @property
    def record(self) -> str:
        """Its record, as it would be stored."""
        return str(self.row["record"])

    @classmethod
    def of(cls, record: Record) -> Self:
        """The game in *record*. One that cannot be stored is refused."""
        session, tags = GameSession.from_record(record), record.tags
        origin = tags[_ID] if is_id(tags.get(_ID, "")) else ""
        updated = _last_saved(tags)
        plain = row_of(session) | {"updated": updated, "origin": origin}
        row, summary = plain, str(plain["summary"])
        anonymous = plain | {"origin": "", "score_level": None, "score": None}
        if origin and (claim := re.fullmatch(r"([0-9]{1,5}) \w+", tags.get(_CHECK, ""))):
            session.given = int(claim[1])
            level, score = session.score() or (None, None)
            if claim[0] == _check(origin, session.given, score, summary):
                row = plain | {"given": session.given, "score_level": level, "score": score}
        signature = _Signature.of(str(row["record"]), summary)
        return cls(row, anonymous, signature, origin, updated, "Date" in tags)


def _last_saved(tags: Mapping[str, str]) -> int:
    """When the export says that the game was saved, or else noon of its date, or else now."""
    now = stamp()
    try:
        if _SAVED in tags:
            saved = datetime.fromisoformat(tags[_SAVED])
        else:
            day = date.fromisoformat(tags.get("Date", "").strip().replace(".", "-"))
            if day == date.today():
                return now
            saved = datetime.combine(day, time(12))
        since = saved.astimezone(UTC) - moment(0)
    except (ValueError, OverflowError, OSError):
        return now
    return min(since // timedelta(microseconds=1), now) if since > timedelta() else now


@dataclass(slots=True)
class MergeResult:
    """What became of the games of a file."""

    #: Each game as it now stands in the list, in the file's order.
    games: list[GameSummary]
    #: How many of them were there already, as they are in the file or further on.
    known: int
    #: The places in the file, from 0, of those that have since been changed to something else.
    changed: list[int]


def merge(store: GameStore, games: Sequence[ImportedGame]) -> MergeResult:
    """Store those of *games* that *store* lacks, and bring up to date those that have gone on.

    All of it happens, or none. Nothing that is in the store is lost.
    """
    for _ in range(_ATTEMPTS - 1):
        try:
            return _merge(store, games)
        except StaleError:
            continue
    return _merge(store, games)


@dataclass(slots=True, eq=False)
class _Slot:
    """A place in the list: a stored game, the *row* that is to be written there, or both."""

    signature: _Signature
    updated: int
    stored: StoredGame | None = None
    row: Row | None = None
    #: The stored game's record with more notes, if it has gained nothing else.
    annotated: str | None = None

    def add_notes(self, copy: str) -> bool:
        """Take in the notes of the record *copy*, and say whether any were new."""
        if self.row:
            before = str(self.row["record"])
            self.row = self.row | {"record": (after := with_notes(before, copy))}
        else:
            assert self.stored
            before = self.annotated or self.stored.record
            if (after := with_notes(before, copy)) != before:
                self.annotated = after
        return after != before

    @property
    def is_locked(self) -> bool:
        return bool(self.stored and json.loads(self.stored.summary)["locked"])


@dataclass(slots=True)
class _Unclaimed:
    """The stored games that no game of the file has been found to be. Each is found only once."""

    _slots: dict[_Signature, dict[str, list[_Slot]]] = field(default_factory=dict)
    _ordered: list[_Signature] = field(default_factory=list)

    def add(self, slot: _Slot) -> None:
        notes = notes_in(slot.stored.record) if slot.stored else ""
        self._slots.setdefault(slot.signature, {}).setdefault(notes, []).append(slot)
        insort(self._ordered, slot.signature)

    def take(self, game: ImportedGame, *, or_later: bool = False) -> _Slot | None:
        """A copy of *game*, with its notes if one has them, or if *or_later* one further on."""
        signature = game.signature
        at = bisect_left(self._ordered, signature._replace(ending="") if or_later else signature)
        for found in self._ordered[at : at + 1]:
            if signature.leads_to(found) if or_later else signature == found:
                del self._ordered[at]
                alike, notes = self._slots[found], notes_in(game.record)
                notes = notes if notes in alike else next(reversed(alike))
                slot = alike[notes].pop()
                if not alike[notes]:
                    del alike[notes]
                return slot
        return None


def _merge(store: GameStore, games: Sequence[ImportedGame]) -> MergeResult:
    # The comparing is done outside the transaction, so that nobody's move waits for it.
    stored = [
        (game, _Slot(_Signature.of(game.record, game.summary), game.updated, game))
        for game in store.everything()
    ]
    by_id = {game.origin or game.id: slot for game, slot in stored}
    named = {game.origin for game in games}
    # A game that was imported without an id may now come again with one.
    without_id = _Unclaimed()
    for game, slot in stored:
        if game.origin == "" and game.id not in named:
            without_id.add(slot)

    places: dict[int, _Slot] = {}
    fresh: set[int] = set()
    changed = []
    for index, incoming in enumerate(games):
        if not incoming.origin:
            continue
        found = by_id.get(incoming.origin) or without_id.take(incoming)
        if found is None:
            found = _Slot(incoming.signature, incoming.updated, row=incoming.row)
            fresh.add(index)
        elif incoming.updated > found.updated and incoming.signature != found.signature:
            if found.is_locked or not found.signature.leads_to(incoming.signature):
                continue  # it has gone two ways, so both are kept
            found.signature, found.updated, found.row = (
                incoming.signature,
                incoming.updated,
                incoming.row,
            )
            fresh.add(index)
        elif not incoming.signature.leads_to(found.signature):
            if incoming.updated == found.updated:
                continue  # the file has been edited
            changed.append(index)
        places[index] = by_id[incoming.origin] = found

    others, claimed = _Unclaimed(), set(places.values())
    for _, slot in stored:
        if slot not in claimed:
            others.add(slot)
    for index, incoming in enumerate(games):
        if index not in places and (found := others.take(incoming)):
            places[index] = found
    for index, incoming in enumerate(games):
        if index not in places:
            # Without a date, a few moves are no sign that this is a game that began with them.
            found = others.take(incoming, or_later=True) if incoming.is_dated else None
            places[index] = found or _Slot(
                incoming.signature, incoming.updated, row=incoming.anonymous
            )
            if not found:
                fresh.add(index)

    slots = [places[index] for index in range(len(games))]
    for index, (slot, incoming) in enumerate(zip(slots, games, strict=True)):
        if slot.row and slot.stored:
            slot.add_notes(slot.stored.record)
        if slot.add_notes(incoming.record):
            fresh.add(index)
    summaries = _write(store, list(dict.fromkeys(slots)), len(stored))
    return MergeResult([summaries[slot] for slot in slots], len(games) - len(fresh), changed)


def _write(store: GameStore, slots: Sequence[_Slot], count: int) -> dict[_Slot, GameSummary]:
    """Write *slots*, unless the store no longer has the *count* games that they were made for."""
    new = {slot: slot.row for slot in slots if slot.row and not slot.stored}
    with store.adding(list(new.values())) as (connection, added):
        if store.count(connection) != count:
            raise StaleError
        for slot in slots:
            if slot.stored and slot.row:
                store.update(connection, slot.stored.id, slot.stored.revision, slot.row)
                check_quota(connection, store.owner, 0)  # what it has grown by is counted by now
            elif slot.stored and slot.annotated:
                store.annotate(connection, slot.stored.id, slot.stored.revision, slot.annotated)
    summaries = dict(zip(new, added, strict=True))
    for slot in slots:
        if slot.stored:
            summary = str(slot.row["summary"]) if slot.row else slot.stored.summary
            summaries[slot] = GameSummary.from_row(slot.stored.id, slot.updated, summary)
    return summaries
