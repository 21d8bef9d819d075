"""The results of one owner's rated games. They outlast the games, and give the ratings."""

import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from cubeline.storage.owners import Store, check_quota


class Result(NamedTuple):
    """How a rated game first ended."""

    #: The game's id where it was played, so that no copy of it is counted again.
    id: str
    played: int
    #: The name under which its levels were measured.
    game: str
    level: str
    #: That level's strength at the time, as in :mod:`cubeline.bots.ratings`.
    strength: int
    score: float


_COLUMNS = ", ".join(Result._fields)


class ResultStore(Store):
    """The results that *owner* has."""

    table = "results"

    def all(self, game: str | None = None) -> list[Result]:
        """The results, or those of one *game*, the earliest first."""
        query = (
            f"SELECT {_COLUMNS} FROM results WHERE owner = ? AND game = coalesce(?, game)"
            " ORDER BY played, id"
        )
        return list(map(Result._make, self.database.query(query, self.owner, game)))

    def of_game(self, game_id: str) -> Result | None:
        """The result of the stored game with this id, which may have been imported."""
        query = (
            f"SELECT {_COLUMNS} FROM results WHERE owner = ?"
            " AND id = (SELECT coalesce(origin, id) FROM games WHERE games.id = ?)"
        )
        return next(map(Result._make, self.database.query(query, self.owner, game_id)), None)

    def add(self, connection: sqlite3.Connection, results: Sequence[Result]) -> int:
        """Store those of *results* whose games have none yet, and give how many those were."""
        return connection.executemany(
            f"INSERT OR IGNORE INTO results (owner, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(self.owner, *result) for result in results],
        ).rowcount

    def merge(self, results: Sequence[Result]) -> int:
        """:meth:`add` results from elsewhere, if there is space for them."""
        with self.database.writing() as connection:
            if added := self.add(connection, results):
                check_quota(connection, self.owner, 0)  # they are counted by now
        return added
