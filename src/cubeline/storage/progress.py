"""How far one owner has got with each puzzle."""

import sqlite3
from collections.abc import Sequence
from typing import Literal, TypeAlias

from cubeline.storage.owners import Store, check_quota, stamp

#: ``tried``: a wrong move, a hint or the solution, and not finished since. ``helped``: finished
#: after that. ``solved``: finished without. The first finish stands.
Status: TypeAlias = Literal["new", "tried", "helped", "solved"]


class ProgressStore(Store):
    """The puzzles that *owner* has tried, by id."""

    table = "puzzle_progress"

    def statuses(self) -> dict[str, Status]:
        """The status of every puzzle that is not new."""
        query = "SELECT puzzle, status FROM puzzle_progress WHERE owner = ?"
        return dict(self.database.query(query, self.owner))

    def everything(self) -> list[tuple[str, Status, int]]:
        """Each puzzle that is not new, with its status and the time of its first try, by time."""
        query = "SELECT puzzle, status, updated FROM puzzle_progress WHERE owner = ? ORDER BY 3"
        return self.database.query(query, self.owner)

    def merge(self, tried: Sequence[tuple[str, Status, int]]) -> tuple[int, int]:
        """Take in what :meth:`everything` gave elsewhere, where a puzzle is new or unfinished here.

        Give how many were new, and how many are now finished that were not.
        """
        added = updated = 0
        with self.database.writing() as connection:
            for puzzle_id, status, when in tried:
                own = self._status(connection, puzzle_id)
                if own == "new" or (own == "tried" and status != "tried"):
                    self._set(connection, puzzle_id, status, when)
                    added, updated = added + (own == "new"), updated + (own == "tried")
            if added:
                check_quota(connection, self.owner, 0)  # they are counted by now
        return added, updated

    def slip(self, puzzle_id: str) -> Status:
        """Note a wrong move, a hint or a look at the solution."""
        return self._advance(puzzle_id, {"new": "tried"})

    def finish(self, puzzle_id: str) -> Status:
        """Note the last right move."""
        return self._advance(puzzle_id, {"new": "solved", "tried": "helped"})

    def clear(self) -> None:
        """Make every puzzle new again."""
        if self.count():
            with self.database.writing() as connection:
                connection.execute("DELETE FROM puzzle_progress WHERE owner = ?", (self.owner,))

    def _advance(self, puzzle_id: str, changes: dict[Status, Status]) -> Status:
        with self.database.writing() as connection:
            status = self._status(connection, puzzle_id)
            if status == "new":
                check_quota(connection, self.owner, len(puzzle_id))
            if status in changes:
                status = changes[status]
                self._set(connection, puzzle_id, status, stamp())
        return status

    def _status(self, connection: sqlite3.Connection, puzzle_id: str) -> Status:
        query = "SELECT status FROM puzzle_progress WHERE owner = ? AND puzzle = ?"
        row = connection.execute(query, (self.owner, puzzle_id)).fetchone()
        status: Status = row[0] if row else "new"
        return status

    def _set(
        self, connection: sqlite3.Connection, puzzle_id: str, status: Status, when: int
    ) -> None:
        connection.execute(
            "INSERT INTO puzzle_progress (owner, puzzle, status, updated)"
            " VALUES (?, ?, ?, ?) ON CONFLICT (owner, puzzle) DO UPDATE"
            " SET status = excluded.status, updated = min(updated, excluded.updated)",
            (self.owner, puzzle_id, status, when),
        )
