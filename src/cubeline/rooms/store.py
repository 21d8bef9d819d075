"""Rooms in the database."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Any, Self

from cubeline import records
from cubeline.errors import CubelineError
from cubeline.rooms.clock import Clock
from cubeline.rooms.errors import TooManyError, no_such_room
from cubeline.rooms.room import Place, Proposal, Room, Visitor
from cubeline.storage import shelf
from cubeline.storage.database import Database
from cubeline.storage.errors import StaleError, StorageError
from cubeline.storage.keys import is_id, new_id, stamp
from cubeline.text import Text

#: The unfinished rooms that one visitor may host, and all the rooms on a server.
MAX_ROOMS_EACH, MAX_ROOMS = 20, 50_000
#: A room in which nothing has happened for this long is closed.
IDLE_DAYS = 30
#: The rooms in a visitor's list.
MAX_LISTED = 50

_PLAIN = ("colours", "aids", "started", "revision", "first_revision")
_COLUMNS = "id, host, version, state, record"


def add(database: Database, room: Room) -> None:
    """Store a new room."""
    with database.writing() as connection:
        query = "SELECT count(*) FROM rooms WHERE host = ? AND NOT finished"
        if connection.execute(query, (room.host,)).fetchone()[0] >= MAX_ROOMS_EACH:
            raise TooManyError(
                Text("you can host at most {limit} rooms at once; close one", limit=MAX_ROOMS_EACH)
            )
        if connection.execute("SELECT count(*) FROM rooms").fetchone()[0] >= MAX_ROOMS:
            raise TooManyError(Text("this server has no space for another room; try again later"))
        connection.execute(
            "INSERT INTO rooms (id, host, version, updated, finished, state, record)"
            " VALUES (:id, :host, :version, :updated, :finished, :state, :record)",
            _row(room),
        )
        _set_members(connection, room.id, _members(room))


def get(database: Database, room_id: str) -> Room:
    """The room with this id. Its game is replayed, and so checked, move by move."""
    with database.reading() as connection:
        query = f"SELECT {_COLUMNS} FROM rooms WHERE id = ?"
        row = is_id(room_id) and connection.execute(query, (room_id,)).fetchone()
    if not row:
        raise no_such_room()
    return _room(*row)


def of(database: Database, holder: str) -> list[tuple[Room, int]]:
    """The rooms that *holder* hosts or sits in, unfinished ones first, and when each changed."""
    with database.reading() as connection:
        rows = connection.execute(
            f"SELECT updated, {_COLUMNS} FROM room_members JOIN rooms ON id = room"
            " WHERE holder = ? ORDER BY finished, updated DESC LIMIT ?",
            (holder, MAX_LISTED),
        ).fetchall()
    return [(_room(*row), updated) for updated, *row in rows]


def idle(database: Database) -> list[str]:
    """The ids of the rooms that are due to be closed."""
    before = stamp() - IDLE_DAYS * 86_400 * 10**6
    with database.reading() as connection:
        rows = connection.execute("SELECT id FROM rooms WHERE updated < ?", (before,))
        return [room_id for (room_id,) in rows]


@dataclass(frozen=True, slots=True, kw_only=True)
class Write:
    """One change, made ready outside any transaction so that the transaction is short."""

    room_id: str
    #: The version that it was made against.
    version: int
    #: The new row, or ``None`` to delete the room.
    row: dict[str, object] | None
    members: frozenset[str] | None = None
    #: The game's copies for its players' own lists.
    games: tuple[shelf.Row, ...] = ()

    @classmethod
    def of(cls, before: Room, after: Room) -> Self:
        """What turns *before* into *after*, which gets its version and the ids of its copies."""
        after.version = before.version + 1
        games: tuple[shelf.Row, ...] = ()
        if after.phase == "finished" and not after.saved:
            games = _copies(after)
            after.saved = tuple((str(game["owner"]), str(game["id"])) for game in games)
        members = _members(after)
        return cls(
            room_id=after.id,
            version=before.version,
            row=_row(after),
            members=None if members == _members(before) else members,
            games=games,
        )

    @classmethod
    def closing(cls, room: Room) -> Self:
        """What deletes *room*. A game under way goes to its players' lists, unfinished."""
        games = _copies(room) if room.phase == "playing" and room.game.ply else ()
        return cls(room_id=room.id, version=room.version, row=None, games=games)

    def run(self, connection: sqlite3.Connection) -> None:
        """Make the change. If another process has changed the room, raise and do nothing."""
        if self.row is None:
            query = "DELETE FROM rooms WHERE id = :id AND version = :was"
        else:
            query = (
                "UPDATE rooms SET version = :version, updated = :updated, finished = :finished,"
                " state = :state, record = :record WHERE id = :id AND version = :was"
            )
        values = {**(self.row or {}), "id": self.room_id, "was": self.version}
        if not connection.execute(query, values).rowcount:
            raise StaleError
        if self.members is not None:
            _set_members(connection, self.room_id, self.members)
        if self.games:
            shelf.insert(connection, self.games)


def _copies(room: Room) -> tuple[shelf.Row, ...]:
    row = shelf.row_of(room.sitting()) | {"updated": stamp()}
    owners = sorted({place.visitor.owner for place in room.places if place.visitor})
    return tuple(row | {"id": new_id(), "owner": owner} for owner in owners)


def _members(room: Room) -> frozenset[str]:
    return frozenset([room.host, *(place.visitor.holder for place in room.places if place.visitor)])


def _set_members(connection: sqlite3.Connection, room_id: str, members: frozenset[str]) -> None:
    connection.execute("DELETE FROM room_members WHERE room = ?", (room_id,))
    connection.executemany(
        "INSERT INTO room_members (room, holder) VALUES (?, ?)", [(room_id, m) for m in members]
    )


def _fields(value: Any) -> dict[str, object]:
    return {name: getattr(value, name) for name in value.__slots__}


def _row(room: Room) -> dict[str, object]:
    kept = (*_PLAIN, "places", "clock", "proposal", "saved")
    return {
        "id": room.id,
        "host": room.host,
        "version": room.version,
        "updated": stamp(),
        "finished": room.phase == "finished",
        "state": json.dumps({name: getattr(room, name) for name in kept}, default=_fields),
        "record": records.dumps(room.game),
    }


def _room(room_id: str, host: str, version: int, state: str, record: str) -> Room:
    kept = json.loads(state)
    try:
        (read,) = records.loads(record)
        if read.error:
            raise read.error
    except CubelineError as error:
        text = Text("the saved game cannot be read: {why}", why=error.text)
        raise StorageError(text, text) from error
    assert read.game is not None
    clock, proposal = kept["clock"], kept["proposal"]
    return Room(
        id=room_id,
        host=host,
        version=version,
        game=read.game,
        places=[
            Place(**place | {"visitor": place["visitor"] and Visitor(**place["visitor"])})
            for place in kept["places"]
        ],
        clock=clock and Clock(**clock | {"left": tuple(clock["left"])}),
        proposal=proposal and Proposal(**proposal | {"agreed": tuple(proposal["agreed"])}),
        saved=tuple((owner, game_id) for owner, game_id in kept["saved"]),
        **{name: kept[name] for name in _PLAIN},
    )
