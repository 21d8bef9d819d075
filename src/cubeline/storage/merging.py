"""Adding the games of an archive to an owner's, so that none is doubled and no move is lost.

Two games are copies of one if they began under the same id, or are one seat of one game by link.
Of two copies, one that has only gone further takes the other's place. If they have gone different
ways, both are kept. Notes play no part in that: the one that stays has those of both copies.
A record file says less about its games, and is left to :mod:`.transfer`.
"""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, cast

from cubeline import records
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.links.turns import LinkGame
from cubeline.session import GameSession, Undone
from cubeline.storage.annotations import with_notes
from cubeline.storage.archive import GameEntry
from cubeline.storage.database import StaleError, StorageError
from cubeline.storage.games import GameStore, Row, StoredGame, read_session, row_of
from cubeline.storage.owners import check_quota, is_id, stamp, stamp_of

#: ``forked`` is added beside a copy that has gone another way.
Fate = Literal["added", "forked", "updated", "known"]

#: A game is replayed against so many of its copies at most, the latest first.
_MOST_COMPARED = 10


class _Course(NamedTuple):
    """What copies are compared by: the set-up, what has happened, and that with all redone."""

    setup: object
    played: list[object]
    redone: list[object]
    #: By link, whether the others have been told of all that.
    is_sent: bool | None

    @classmethod
    def of(cls, session: GameSession) -> Self:
        start = session.game.start
        setup = start.rules.name, str(start), session.colours, session.locked
        if link := LinkGame.of(session):  # its names change as people join
            events: list[object] = list(link.events())
            return cls((setup, link.seat), events, events, link.stage != "send")
        redone = replace(
            session,
            game=session.game.copy(),
            comments=dict(session.comments),
            undone=list(session.undone),
        )
        while redone.undone:
            redone.redo()
        return cls((setup, session.seats), _happenings(session), _happenings(redone), None)


def _happenings(session: GameSession) -> list[object]:
    game, happened = session.game, list[object]()
    for ply, move in enumerate([*game.moves, None]):
        happened += [left for left in game.departures if (left.ply or 0) == ply]
        if move:
            happened.append(str(move))
    return [*happened, outcome] if (outcome := game.outcome()) else happened


def _begins(whole: list[object], beginning: list[object]) -> bool:
    return whole[: len(beginning)] == beginning


@dataclass(frozen=True, slots=True)
class ArchivedGame:
    """A game from an archive, which has been replayed and can be stored."""

    entry: GameEntry
    row: Row
    course: _Course
    #: Its id where it began and, by link, its series, round and seat.
    names: frozenset[str]

    @classmethod
    def of(cls, entry: GameEntry) -> Self:
        """The game in *entry*. One that cannot be stored is refused."""
        found = records.iter_records(entry.record)
        if not (record := next(found, None)) or next(found, None) or not is_id(entry.id):
            raise CubelineError(Text("it is not one game with an id"))
        session = GameSession.from_record(record)
        session.given = entry.given
        for undone in entry.undone:
            if len(undone.moves) != len(undone.comments):
                raise CubelineError(Text("its undone moves do not fit it"))
            kept = undone.model_dump(exclude=None if undone.left else {"left"})
            session.undone.append(cast(Undone, kept))
        if LinkGame.of(session):
            session.undone.clear()
        try:
            course = _Course.of(session)
        except CubelineError:
            raise CubelineError(Text("its undone moves do not fit it")) from None
        origin = entry.origin or entry.id
        updated = min(stamp_of(entry.updated), stamp())
        row = row_of(session) | {"origin": origin, "updated": updated}
        return cls(entry, row, course, _names(origin, str(row["summary"])))


def _names(origin: str, summary: str) -> frozenset[str]:
    link = json.loads(summary).get("link")
    return frozenset([origin, "{series} {round} {seat}".format(**link)] if link else [origin])


class GameMerger:
    """Takes the games of one archive, a few at a time, and counts their :data:`Fate`."""

    def __init__(self, store: GameStore) -> None:
        self.fates = Counter[Fate]()
        self._store = store
        #: The stored games that one from the archive has turned out to be.
        self._claimed: set[str] = set()

    def merge(self, games: Sequence[ArchivedGame]) -> None:
        """Store what is new in *games*."""
        batch: list[ArchivedGame] = []
        named: set[str] = set()
        for game in games:
            if game.names & named:  # it must be compared with a copy that is not stored yet
                self._merge(batch)
                batch, named = [], set()
            batch.append(game)
            named |= game.names
        self._merge(batch)

    def _merge(self, games: Sequence[ArchivedGame]) -> None:
        # The comparing is done outside the transaction, so that nobody's move waits for it.
        store = self._store
        names = [name.split()[0] for game in games for name in game.names]
        texts = [str(game.row["record"]) for game in games]
        related = store.related(names, texts)
        stored = [(each, _names(each.origin or each.id, each.summary)) for each in related]
        placed = [(game, *self._place(game, stored)) for game in games]
        joined = [_joined(*each) for each in placed]
        if any(joined) or any(fate != "known" for _, fate, _ in placed):
            new = [game.row for game, fate, _ in placed if fate in ("added", "forked")]
            with store.adding(new) as (connection, added):
                if store.related(names, texts, connection) != related:
                    raise StaleError
                for (game, fate, copy), record in zip(placed, joined, strict=True):
                    if copy and fate == "updated":
                        row = game.row | {"record": record}
                        store.update(connection, copy.id, copy.revision, row)
                        check_quota(connection, store.owner, 0)  # its growth is counted by now
                    elif copy and record:
                        store.annotate(connection, copy.id, copy.revision, record)
            self._claimed.update(summary.id for summary in added)
        for (_, fate, _), record in zip(placed, joined, strict=True):
            self.fates["updated" if record else fate] += 1

    def _place(
        self, game: ArchivedGame, stored: Sequence[tuple[StoredGame, frozenset[str]]]
    ) -> tuple[Fate, StoredGame | None]:
        """What becomes of *game*, and the stored copy that it is."""
        entry, row = game.entry, game.row
        copies = [each for each, names in stored if names & game.names]
        for copy in copies:
            # What was exported from this very game is older than whatever was done to it since.
            is_earlier_self = copy.id == entry.id and stamp_of(entry.updated) <= copy.updated
            if is_earlier_self or (copy.record, copy.redo) == (row["record"], row["redo"]):
                return self._claim("known", copy)
        fates = [(_compare(game, copy), copy) for copy in copies[:_MOST_COMPARED]]
        for wanted in ("known", "updated"):
            for fate, copy in fates:
                if fate == wanted:
                    return self._claim(fate, copy)
        for each, _ in stored:
            has_no_id = "" in (each.origin, entry.origin)
            if has_no_id and each.record == row["record"] and each.id not in self._claimed:
                return self._claim("known", each)
        return "forked" if any(copy.id not in self._claimed for copy in copies) else "added", None

    def _claim(self, fate: Fate, copy: StoredGame) -> tuple[Fate, StoredGame]:
        self._claimed.add(copy.id)
        return fate, copy


def _joined(game: ArchivedGame, fate: Fate, copy: StoredGame | None) -> str | None:
    """The record that takes the place of *copy*, with the notes of both, if any does."""
    if copy is None:
        return None
    theirs = str(game.row["record"])
    if fate == "updated":
        return with_notes(theirs, copy.record)
    if copy.id == game.entry.id and stamp_of(game.entry.updated) < copy.updated:
        return None  # what this game lacks of its earlier self was deleted from it
    record = with_notes(copy.record, theirs)
    return None if record == copy.record else record


def _compare(game: ArchivedGame, copy: StoredGame) -> Fate:
    with suppress(StorageError):
        session = read_session(copy.record)
        session.undone = json.loads(copy.redo)
        return _fate(_Course.of(session), game.course, stamp_of(game.entry.updated) > copy.updated)
    return "forked"  # beside a copy that is damaged


def _fate(own: _Course, theirs: _Course, is_newer: bool) -> Fate:
    if own.setup != theirs.setup:
        return "forked"
    if own.redone == theirs.redone:
        if own.is_sent is not None:
            return "updated" if theirs.is_sent and not own.is_sent else "known"
        return "updated" if is_newer and own.played != theirs.played else "known"
    if _begins(own.redone, theirs.redone):
        return "known"
    if _begins(theirs.redone, own.redone):
        return "updated"
    # A new move drops what could be redone, as it would have in the older copy.
    older, newer = (own, theirs) if is_newer else (theirs, own)
    if len(newer.played) > len(older.played) and _begins(newer.played, older.played):
        return "updated" if is_newer else "known"
    return "forked"
