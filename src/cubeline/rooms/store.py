"""Rooms in the database: adding, finding and replaying them, and writing their changes.

A row holds the game as a record and the rest of the room as JSON. A change is a :class:`RoomWrite`,
which is made ready outside any transaction, so that many can share one short transaction.
"""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from cubeline import records
from cubeline.i18n import Text
from cubeline.rooms.room import Clock, Proposal, Room, RoomSeat, TooManyError, Visitor, no_such_room
from cubeline.storage.database import Database, StaleError
from cubeline.storage.games import Row, insert, read_session, row_of
from cubeline.storage.owners import account_of, check_quota, is_id, new_id, stamp
from cubeline.storage.profiles import recipient

#: The unfinished rooms that one visitor may host, and all the rooms on a server.
MAX_ROOMS_EACH, MAX_ROOMS = 20, 50_000
#: A room in which nothing has happened for this long is closed.
IDLE_DAYS = 30
#: The rooms in a visitor's list.
MAX_LISTED = 50

#: The fields of a room that JSON holds as they are, and all but the seats in the column ``state``.
_PLAIN = ("colours", "aids", "started", "revision", "first_revision")
_STATE = (*_PLAIN, "first_ply", "clock", "proposal", "saved")
_COLUMNS = "id, host, version, updated, state, record"

_IF_UNCHANGED = "WHERE id = ? AND version = ?"
_UPDATE = (
    "UPDATE rooms SET version = version + 1, updated = ?, host = ?, finished = ?, state = ?,"
    f" record = ? {_IF_UNCHANGED}"
)
_DELETE = f"DELETE FROM rooms {_IF_UNCHANGED}"


class StoredRoom(NamedTuple):
    """A room's row. Reading it is quick, but :func:`replay` takes longer the longer its game is."""

    id: str
    host: str
    version: int
    updated: int
    state: str
    record: str


def add(database: Database, room: Room, owner: str) -> None:
    """Store a new room, whose game has not finished, if *owner* has the space for it."""
    kept, record = _state(room), records.dumps(room.game)
    with database.writing() as connection:
        query = "SELECT count(*) FROM rooms WHERE host = ? AND NOT finished"
        if connection.execute(query, (room.host,)).fetchone()[0] >= MAX_ROOMS_EACH:
            raise TooManyError(
                Text("you can host at most {limit} rooms at once; close one", limit=MAX_ROOMS_EACH)
            )
        if connection.execute("SELECT count(*) FROM rooms").fetchone()[0] >= MAX_ROOMS:
            raise TooManyError(Text("this server has no space for another room; try again later"))
        check_quota(connection, owner, len(kept) + len(record))
        connection.execute(
            "INSERT INTO rooms (id, host, version, updated, finished, state, record)"
            " VALUES (?, ?, ?, ?, 0, ?, ?)",
            (room.id, room.host, room.version, stamp(), kept, record),
        )
        _set_members(connection, room.id, members(room))


def find(database: Database, room_id: str) -> StoredRoom:
    """The room with this id."""
    query = f"SELECT {_COLUMNS} FROM rooms WHERE id = ?"
    if not (found := is_id(room_id) and database.query(query, room_id)):
        raise no_such_room()
    return StoredRoom(*found[0])


def rooms_of(database: Database, holder: str) -> list[StoredRoom]:
    """The rooms that *holder* hosts or sits in, unfinished ones first."""
    query = (
        f"SELECT {_COLUMNS} FROM room_members JOIN rooms ON id = room"
        " WHERE holder = ? ORDER BY finished, updated DESC LIMIT ?"
    )
    return [StoredRoom(*row) for row in database.query(query, holder, MAX_LISTED)]


def idle(database: Database) -> list[str]:
    """The ids of the rooms that are due to be closed."""
    before = stamp() - IDLE_DAYS * 86_400 * 10**6
    return [row[0] for row in database.query("SELECT id FROM rooms WHERE updated < ?", before)]


def members(room: Room) -> frozenset[str]:
    """The holders whose lists have *room*."""
    return frozenset([room.host, *(seat.visitor.holder for seat in room.seats if seat.visitor)])


def _set_members(connection: sqlite3.Connection, room_id: str, holders: frozenset[str]) -> None:
    """Put a room in the lists of *holders*, and no others."""
    others = "room = ? AND holder NOT IN (SELECT value FROM json_each(?))"
    connection.execute(
        f"DELETE FROM room_members WHERE {others}", (room_id, json.dumps([*holders]))
    )
    connection.executemany(
        "INSERT OR IGNORE INTO room_members (room, holder) VALUES (?, ?)",
        [(room_id, holder) for holder in holders],
    )


def _state(room: Room) -> str:
    """The column ``state``."""
    state = {name: getattr(room, name) for name in _STATE} | {"places": room.seats}
    return json.dumps(state, default=lambda part: {n: getattr(part, n) for n in part.__slots__})


def replay(stored: StoredRoom) -> Room:
    """The room, whose game is checked move by move."""
    kept = json.loads(stored.state)
    clock, proposal, game = kept["clock"], kept["proposal"], read_session(stored.record).game
    # A room from schema 4 has no first_ply. Its clock says whether a move has been made in it.
    is_unplayed = clock and not clock.pop("has_begun", True)
    return Room(
        id=stored.id,
        host=stored.host,
        version=stored.version,
        game=game,
        first_ply=kept.get("first_ply", game.ply if is_unplayed else 0),
        seats=[_seat(**seat) for seat in kept["places"]],
        clock=clock and Clock(**clock | {"left": tuple(clock["left"])}),
        proposal=proposal and Proposal(**proposal | {"agreed": tuple(proposal["agreed"])}),
        saved=tuple((owner, game_id) for owner, game_id in kept["saved"]),
        **{name: kept[name] for name in _PLAIN},
    )


def _seat(visitor: dict[str, str] | None, former: Sequence[str] = (), **plain: Any) -> RoomSeat:
    return RoomSeat(visitor=Visitor(**visitor) if visitor else None, former=tuple(former), **plain)


@dataclass(slots=True)
class RoomWrite:
    """One change. It counts only if the room is still at the version that it was made against."""

    statement: str
    values: tuple[object, ...]
    room_id: str
    version: int
    members: frozenset[str] | None = None
    #: The game's copies for its players' own lists.
    games: tuple[Row, ...] = ()
    #: If a game begins, the owners who must have space to keep it.
    keepers: frozenset[str] = frozenset()

    @classmethod
    def of(cls, before: Room, after: Room) -> Self:
        """What turns *before* into *after*, which gets its version and its copies' ids."""
        after.version, is_finished = before.version + 1, after.phase == "finished"
        games = _copies(after) if is_finished else ()
        after.saved += tuple((str(copy["owner"]), str(copy["id"])) for copy in games)
        values = stamp(), after.host, is_finished, _state(after), records.dumps(after.game)
        holders = members(after)
        changed = None if holders == members(before) else holders
        keepers = _owners(after) if after.first_revision != before.first_revision else frozenset()
        return cls(_UPDATE, values, before.id, before.version, changed, games, keepers)

    @classmethod
    def closing(cls, room: Room) -> Self:
        """What deletes *room*. A game under way goes to its players' lists, unfinished."""
        games = _copies(room) if room.phase == "playing" and room.game.ply else ()
        return cls(_DELETE, (), room.id, room.version, games=games)

    def run(self, connection: sqlite3.Connection) -> None:
        """Make the change. If it is stale or finds no space, raise and do nothing."""
        for owner in self.keepers:
            check_quota(connection, account_of(owner), 0)
        values = (*self.values, self.room_id, self.version)
        if not connection.execute(self.statement, values).rowcount:
            raise StaleError
        if self.members is not None:
            _set_members(connection, self.room_id, self.members)
        copies = {recipient(connection, str(game["owner"])): game for game in self.games}
        if kept := [game | {"owner": owner} for owner, game in copies.items() if owner]:
            insert(connection, kept)


def _owners(room: Room) -> frozenset[str]:
    return frozenset(seat.visitor.address for seat in room.seats if seat.visitor)


def _copies(room: Room) -> tuple[Row, ...]:
    """The game, for each player who does not have it yet."""
    owners = _owners(room) - set(dict(room.saved))
    if not owners:
        return ()
    session = room.session()
    session.lock()
    row = row_of(session) | {"updated": stamp()}
    return tuple(row | {"id": new_id(), "owner": owner} for owner in sorted(owners))
