"""One owner's saved games.

A game is stored as its record, with a :class:`GameSummary` so that a list replays nothing.
"""

import json
import sqlite3
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, fields, replace
from datetime import datetime
from operator import itemgetter
from typing import NamedTuple, Self

from cubeline import records
from cubeline.bots.ratings import RATINGS, measured_game
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.links.turns import LinkGame, LinkSummary
from cubeline.rules import Outcome
from cubeline.rules.outcome import Departure
from cubeline.session import GameSession, Player, Unrated
from cubeline.storage.database import StaleError, StorageError
from cubeline.storage.owners import Store, account_of, check_quota, moment, new_id, stamp
from cubeline.storage.results import Result, ResultStore

_LONGEST_NAME = 200  # an imported name may be any length, and stays whole in the record


@dataclass(frozen=True, slots=True, kw_only=True)
class GameSummary:
    """A stored game at a glance."""

    id: str
    updated: datetime
    game: str
    players: list[Player]
    colours: str
    cells: str
    plies: int
    to_move: int
    outcome: Outcome | None
    #: Whether it is a copy of a room's game.
    locked: bool
    #: Set for a game that is played by link.
    link: LinkSummary | None = None

    @classmethod
    def from_row(cls, game_id: str, updated: int, summary: str) -> Self:
        """Read the columns of these names."""
        kept = json.loads(summary)
        kept["players"] = [
            Player(**player | {"left": player["left"] and Departure(**player["left"])})
            for player in kept["players"]
        ]
        if ended := kept["outcome"]:
            lines, repeated = tuple(map(tuple, ended["lines"])), tuple(ended["repeated"])
            kept["outcome"] = Outcome(**ended | {"lines": lines, "repeated": repeated})
        kept.pop("profiles", None)
        if "link" in kept:
            kept["link"] = LinkSummary(**kept["link"])
        return cls(id=game_id, updated=moment(updated), **kept)


def summarise(session: GameSession) -> str:
    """The ``summary`` column."""
    game, outcome, link = session.game, session.game.outcome(), LinkGame.of(session)
    seated = [profile[:_LONGEST_NAME] for profile in session.profiles]
    return json.dumps(
        {
            "game": game.rules.name,
            "players": [asdict(p) | {"name": p.name[:_LONGEST_NAME]} for p in session.players],
            "colours": session.colours,
            "cells": game.position.cells,
            "plies": game.ply,
            "to_move": game.to_move,
            "outcome": outcome and {f.name: getattr(outcome, f.name) for f in fields(outcome)},
            "locked": session.locked,
            **({"link": asdict(link.summary())} if link else {}),
            **({"profiles": seated} if sum(map(bool, seated)) > 1 else {}),
        }
    )


MAX_GAMES = 10_000

_BATCH = 50
_POINTS = {"win": 1.0, "draw": 0.5, "loss": 0.0}
_LATEST_FIRST = "ORDER BY updated DESC, rowid DESC"
_INSERTED = (
    *("id", "owner", "updated", "origin"),
    *("finished", "score_level", "score", "summary", "given", "redo", "record", "unrated"),
)
# One statement takes all the rows, as JSON: Python's sqlite3 gives up the interpreter at each row
# of an executemany, and would hold the database's lock while it waits to get it back.
_VALUES = ", ".join(f"json_extract(value, '$[{n}]')" for n in range(len(_INSERTED)))
_INSERT = (
    f"INSERT INTO games (revision, {', '.join(_INSERTED)})"
    f" SELECT 1, {_VALUES} FROM json_each(?) ORDER BY key"
)

# A record's tags end at its first blank line. Rooms and links give each player their own copy.
_SEATED = """
    SELECT iif(instr(summary, '"profiles": '), coalesce(nullif(origin, ''), id), id),
    json_extract(summary, '$.game'), CASE
        WHEN owner != :owner AND (
            json_extract(summary, '$.locked') OR json_type(summary, '$.link') NOT NULL
        ) THEN NULL
        WHEN json_type(summary, '$.link') NOT NULL THEN json_extract(summary, '$.link.seat')
        WHEN json_type(summary, '$.profiles') NOT NULL THEN (
            SELECT key + 1 FROM json_each(summary, '$.profiles')
            WHERE value IN (SELECT value FROM json_each(:ids))
        )
        WHEN json_extract(summary, '$.players[0].level') IS NULL
        THEN iif(json_extract(summary, '$.players[1].level') IS NULL, NULL, 1)
        WHEN json_extract(summary, '$.players[1].level') IS NULL THEN 2
    END AS seat, json_extract(summary, '$.outcome.winner'),
    substr(record, instr(record || char(10, 10), char(10, 10)))
    FROM games
    WHERE owner IN (SELECT owner FROM profiles WHERE account = :account UNION SELECT :owner)
    AND (owner = :owner OR instr(summary, '"profiles": '))
    AND json_type(summary, '$.outcome') = 'object' AND json_array_length(summary, '$.players') = 2
    AND NOT instr(substr(record, 1, instr(record, char(10, 10))), char(10) || '[Position ')
    AND seat AND unrated IS NOT 'guest'
"""

#: A game's columns, but for its id, owner, revision and time.
Row = dict[str, object]


@dataclass(frozen=True, slots=True)
class SavedGame:
    """A session as it stood at one revision. Changing it changes nothing until it is saved."""

    id: str
    revision: int
    session: GameSession


class StoredGame(NamedTuple):
    """A game's columns, as an export or an import needs them."""

    id: str
    revision: int
    updated: int
    #: For an imported game, its id where it began, or empty if the file did not say.
    origin: str | None
    given: int
    score: str | None
    summary: str
    redo: str
    record: str


class SeatedGame(NamedTuple):
    """A finished game of two from the empty board, in which the owner had a known *seat*."""

    name: str
    seat: int
    winner: int | None
    #: The part of its record that has the moves.
    movetext: str


def row_of(session: GameSession) -> Row:
    """*session* as it is stored. One that no record can hold is refused."""
    level, score = session.score() or (None, None)
    game = session.game
    return {
        "finished": bool(game.outcome()) or game.ply >= records.MAX_MOVES or session.locked,
        "score_level": level,
        "score": score,
        "summary": summarise(session),
        "origin": None,
        "given": session.given,
        "unrated": session.unrated,
        "redo": json.dumps(session.undone),
        "record": records.dumps(session.record()),
    }


def read_session(record: str) -> GameSession:
    """The game in a stored record, which is replayed, and so checked, move by move."""
    try:
        return GameSession.from_record(records.loads(record)[0])
    except CubelineError as error:
        text = Text("the saved game cannot be read: {why}", why=error.text)
        raise StorageError(text, text) from error


def insert(connection: sqlite3.Connection, rows: Sequence[Row]) -> None:
    """Store new games, whose rows also have an ``id``, an ``owner`` and the time ``updated``.

    No limit is checked: a game played in a room is kept even for an owner whose list is full.
    """
    connection.execute(_INSERT, (_as_json(rows),))


def _as_json(rows: Sequence[Row]) -> str:
    return json.dumps(list(map(itemgetter(*_INSERTED), rows)))


class GameStore(Store):
    """The games that *owner* has in *database*."""

    table = "games"
    missing = Text("this game is not among yours; it may have been deleted")

    def add(self, session: GameSession) -> SavedGame:
        """Store a new game."""
        with self.adding([row_of(session)]) as (_, (summary,)):
            return SavedGame(summary.id, 1, session)

    def add_linked(self, session: GameSession, series: str, count: int) -> SavedGame:
        """Store a new game by link, unless its *series* no longer has *count* games here."""
        with self.adding([row_of(session)]) as (connection, (summary,)):
            if len(self.linked(series, connection)) != count:
                raise StaleError
            return SavedGame(summary.id, 1, session)

    @contextmanager
    def adding(self, rows: Sequence[Row]) -> Iterator[tuple[sqlite3.Connection, list[GameSummary]]]:
        """A transaction that ends by storing all of *rows* or none, and their summaries.

        All else is worked out before it begins, so that other writers wait as little as they can.
        """
        now = stamp()
        stamped = [{"updated": now, **row, "id": new_id(), "owner": self.owner} for row in rows]
        summaries = [
            GameSummary.from_row(*itemgetter("id", "updated", "summary")(r)) for r in stamped
        ]
        values, size = _as_json(stamped), sum(len(str(row["record"]).encode()) for row in rows)
        with self.database.writing() as connection:
            yield connection, summaries
            if not rows:
                return
            if self.count(connection) + len(rows) > MAX_GAMES:
                raise CubelineError(
                    Text("you can keep at most {limit:,} games; delete some", limit=MAX_GAMES)
                )
            check_quota(connection, self.owner, size)
            connection.execute(_INSERT, (values,))

    def get(self, game_id: str, revision: int | None = None) -> SavedGame:
        """The game with this id. If *revision* is given, it must be the latest."""
        latest, record, redo, given, unrated = self._row(
            game_id, "revision, record, redo, given, unrated"
        )
        if revision not in (None, latest):
            raise StaleError
        session = read_session(record)
        session.undone, session.given, session.unrated = json.loads(redo), given, unrated
        return SavedGame(game_id, latest, session)

    def save(self, saved: SavedGame) -> SavedGame:
        """Store the next revision, unless something else has stored one since *saved* was read.

        If that ends a rated game, its result is stored with it.
        """
        row = row_of(saved.session)
        with self.database.writing() as connection:
            self.update(connection, saved.id, saved.revision, row)
            if row["score"] and self._row(saved.id, "unrated", connection)[0] is None:
                self._rate(connection, saved, str(row["score_level"]), str(row["score"]))
        return replace(saved, revision=saved.revision + 1)

    def _rate(
        self, connection: sqlite3.Connection, saved: SavedGame, level: str, score: str
    ) -> None:
        if name := measured_game(saved.session.game.rules):
            result = Result(saved.id, stamp(), name, level, RATINGS[name][level], _POINTS[score])
            ResultStore(self.database, self.owner).add(connection, [result])

    def being_rated(self) -> list[GameSummary]:
        """The unfinished games that are rated so far."""
        query = (
            "SELECT id, updated, summary FROM games"
            " WHERE owner = ? AND NOT finished AND unrated IS NULL"
        )
        return [GameSummary.from_row(*row) for row in self.database.query(query, self.owner)]

    def unrate(self, game_id: str, why: Unrated) -> None:
        """Make a game unrated for good. This is no new revision, since nothing is played."""
        with self.database.writing() as connection:
            connection.execute(
                "UPDATE games SET unrated = coalesce(unrated, ?) WHERE id = ? AND owner = ?",
                (why, game_id, self.owner),
            )

    def update(self, connection: sqlite3.Connection, game_id: str, revision: int, row: Row) -> None:
        """Make *row* the revision after *revision*, which must be the latest."""
        changed = connection.execute(
            "UPDATE games SET revision = revision + 1, updated = :updated,"
            " finished = :finished, score_level = :score_level, score = :score,"
            " summary = :summary, given = :given, redo = :redo, record = :record,"
            " unrated = coalesce(unrated, :unrated)"
            " WHERE id = :id AND owner = :owner AND revision = :revision",
            {"updated": stamp(), **row, "id": game_id, "owner": self.owner, "revision": revision},
        )
        if not changed.rowcount:
            self._row(game_id, "id", connection)
            raise StaleError

    def annotate(
        self, connection: sqlite3.Connection, game_id: str, revision: int, record: str
    ) -> None:
        """Store a *record* that differs only in its notes. The game keeps its time and score."""
        (before,) = self._row(game_id, "record", connection)
        changed = connection.execute(
            "UPDATE games SET revision = revision + 1, record = ?"
            " WHERE id = ? AND owner = ? AND revision = ?",
            (record, game_id, self.owner, revision),
        )
        if not changed.rowcount:
            raise StaleError
        if len(record) > len(before):
            check_quota(connection, self.owner, 0)  # its growth is counted by now

    def summaries(
        self, offset: int = 0, limit: int = -1, *, unfinished: bool = False, begun: bool = False
    ) -> list[GameSummary]:
        """The games, latest first, or only the *unfinished* or *begun*. A *limit* of -1 is none."""
        query = (
            "SELECT id, updated, summary FROM games WHERE owner = ? AND NOT (? AND finished)"
            " AND (NOT ? OR json_extract(summary, '$.plies')"
            f" OR json_type(summary, '$.link') NOT NULL) {_LATEST_FIRST} LIMIT ? OFFSET ?"
        )
        most = min(limit, sys.maxsize)  # SQLite takes no larger number
        rows = self.database.query(query, self.owner, unfinished, begun, most, offset)
        return [GameSummary.from_row(*row) for row in rows]

    def summary(self, game_id: str) -> GameSummary:
        """The game with this id, at a glance."""
        return GameSummary.from_row(*self._row(game_id, "id, updated, summary"))

    def linked(
        self, series: str, connection: sqlite3.Connection | None = None
    ) -> list[tuple[str, LinkSummary]]:
        """The games by link of one *series*, latest first: each one's id, and how it stands."""
        query = (
            "SELECT id, json_extract(summary, '$.link') FROM games"
            f" WHERE owner = ? AND json_extract(summary, '$.link.series') = ? {_LATEST_FIRST}"
        )
        rows = self._select(connection, query, self.owner, series)
        return [(game_id, LinkSummary(**json.loads(link))) for game_id, link in rows]

    def scores(self) -> dict[str, Counter[str]]:
        """For each level played against, how many games were a ``win``, ``draw`` or ``loss``."""
        scores: dict[str, Counter[str]] = defaultdict(Counter)
        for level, score, games in self.database.query(
            "SELECT score_level, score, count(*) FROM games"
            " WHERE owner = ? AND score IS NOT NULL GROUP BY score_level, score",
            self.owner,
        ):
            scores[level][score] = games
        return dict(scores)

    def seated(self, profile_ids: Sequence[str]) -> list[SeatedGame]:
        """The finished games of two in which the owner's seat is known. None is replayed.

        A game between two profiles is kept by one of them, and names the other by *profile_ids*.
        It comes once, even if the other has imported a copy.
        """
        values = {"owner": self.owner, "account": account_of(self.owner)}
        with self.database.reading() as connection:
            rows = connection.execute(_SEATED, values | {"ids": json.dumps(profile_ids)})
            return list({key: SeatedGame(*rest) for key, *rest in rows.fetchall()}.values())

    def size(self, game_id: str) -> int:
        """The characters of a game's record and of what can be redone in it, with no replay."""
        return sum(map(len, self._row(game_id, "record, redo")))

    def record(self, game_id: str) -> str:
        """A game's record."""
        return str(self._row(game_id, "record")[0])

    def everything(self) -> Iterator[StoredGame]:
        """Every game, oldest first. No transaction stays open while one is being used."""
        query = "SELECT id FROM games WHERE owner = ? ORDER BY updated, rowid"
        ids = [game_id for (game_id,) in self.database.query(query, self.owner)]
        query = f"SELECT {', '.join(StoredGame._fields)} FROM games WHERE id = ? AND owner = ?"
        for first in range(0, len(ids), _BATCH):
            with self.database.reading() as connection:
                rows = [
                    connection.execute(query, (game_id, self.owner)).fetchone()
                    for game_id in ids[first : first + _BATCH]
                ]
            yield from (StoredGame(*row) for row in rows if row)

    def related(
        self, names: list[str], texts: list[str], connection: sqlite3.Connection | None = None
    ) -> list[StoredGame]:
        """The games whose first id or series is in *names*, or record in *texts*, latest first."""
        named = "IN (SELECT value FROM json_each(?))"
        query = (
            f"SELECT {', '.join(StoredGame._fields)} FROM games WHERE owner = ?"
            f" AND (coalesce(nullif(origin, ''), id) {named} OR record {named}"
            " OR (instr(summary, '\"link\": ')"  # which is quicker than reading the JSON
            f" AND json_extract(summary, '$.link.series') {named})) {_LATEST_FIRST}"
        )
        listed = json.dumps(names)
        rows = self._select(connection, query, self.owner, listed, json.dumps(texts), listed)
        return [StoredGame(*row) for row in rows]

    def find(self, record: str) -> str | None:
        """The id of the latest game that has exactly this record."""
        query = f"SELECT id FROM games WHERE owner = ? AND record = ? {_LATEST_FIRST} LIMIT 1"
        rows = self.database.query(query, self.owner, record)
        return str(rows[0][0]) if rows else None
