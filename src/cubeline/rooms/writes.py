"""Changes to a stored room, made ready outside any transaction so that each is short."""

import sqlite3
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from cubeline import records
from cubeline.rooms import store
from cubeline.rooms.room import Room
from cubeline.storage import shelf
from cubeline.storage.errors import StaleError
from cubeline.storage.keys import new_id, stamp
from cubeline.storage.schema import IS_CURRENT

# Values go by position: Python's sqlite3 gives up the interpreter at each one that has a name.
_UPDATE = "UPDATE rooms SET version = version + 1, updated = ?"
_IF_UNCHANGED = "WHERE id = ? AND version = ?"
# A move goes without IS_CURRENT, which is compiled each time it runs. See storage.schema.
_ADD_MOVE = f"{_UPDATE}, record = record || ?, state = ? {_IF_UNCHANGED}"
_REWRITE = (
    f"{_UPDATE}, finished = ?, state = ?, record = coalesce(?, record)"
    f" {_IF_UNCHANGED} AND {IS_CURRENT}"
)
_DELETE = f"DELETE FROM rooms {_IF_UNCHANGED} AND {IS_CURRENT}"

_beside_a_move = attrgetter("game.taken_over", *store.STANDING)
_recorded = attrgetter("revision", "game.taken_over")


@dataclass(slots=True)
class Write:
    """One change. It counts only if the room is still at the version that it was made against."""

    statement: str
    values: tuple[object, ...]
    room_id: str
    version: int
    members: frozenset[str] | None = None
    #: The game's copies for its players' own lists.
    games: tuple[shelf.Row, ...] = ()

    @classmethod
    def of(cls, before: Room, after: Room) -> Self:
        """What turns *before* into *after*, which gets its version, standing and copies' ids."""
        after.version, game = before.version + 1, after.game
        goes_on = game.ply == before.game.ply + 1 and not game.outcome()
        if goes_on and _beside_a_move(after) == _beside_a_move(before):
            after.standing = before.standing or store.standing(after)
            moved = stamp(), f"{game.moves[-1]}\n", store.state(after, after.standing)
            return cls(_ADD_MOVE, moved, before.id, before.version)
        is_finished, record = after.phase == "finished", None
        if games := (_copies(after) if is_finished and not after.saved else ()):
            after.saved = tuple((str(copy["owner"]), str(copy["id"])) for copy in games)
            record = games[0]["record"]
        elif _recorded(after) != _recorded(before):
            record = records.dumps(game)
        after.standing = store.standing(after)
        values = stamp(), is_finished, store.state(after, after.standing), record
        members = store.members(after)
        changed = None if members == store.members(before) else members
        return cls(_REWRITE, values, before.id, before.version, changed, games)

    @classmethod
    def closing(cls, room: Room) -> Self:
        """What deletes *room*. A game under way goes to its players' lists, unfinished."""
        games = _copies(room) if room.phase == "playing" and room.game.ply else ()
        return cls(_DELETE, (), room.id, room.version, games=games)

    @property
    def is_one_statement(self) -> bool:
        """Whether it needs no transaction around it."""
        return self.members is None and not self.games

    def run(self, connection: sqlite3.Connection) -> None:
        """Make the change. If another process has changed the room, raise and do nothing."""
        values = (*self.values, self.room_id, self.version)
        if not connection.execute(self.statement, values).rowcount:
            raise StaleError
        if self.members is not None:
            store.set_members(connection, self.room_id, self.members)
        if self.games:
            shelf.insert(connection, self.games)


def _copies(room: Room) -> tuple[shelf.Row, ...]:
    row = shelf.row_of(room.sitting()) | {"updated": stamp()}
    owners = sorted({place.visitor.owner for place in room.places if place.visitor})
    return tuple(row | {"id": new_id(), "owner": owner} for owner in owners)
