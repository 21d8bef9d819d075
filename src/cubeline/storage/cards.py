"""What one owner practises: how far they are with the trainer's lines, and their own mistakes.

Each is a card, as in spaced repetition. :mod:`cubeline.app.repetition` decides when it is due.
"""

import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.storage.database import MissingError
from cubeline.storage.owners import Store, check_quota, stamp

MAX_MISTAKES = 1_000


class Schedule(NamedTuple):
    """What FSRS knows of a card that has been reviewed. The times are stamps."""

    state: int
    stability: float
    difficulty: float
    reviewed: int
    due: int


class Card(NamedTuple):
    """A line of the trainer, or a mistake, which has a *puzzle*."""

    id: str
    updated: int = 0
    #: Of a line: how many steps have been played without a slip, and the furthest that was missed.
    learnt: int = 0
    missed: int | None = None
    #: Of a mistake: the move that was made, and a file with the one puzzle.
    played: str | None = None
    puzzle: str = ""
    schedule: Schedule | None = None

    @property
    def due(self) -> int | None:
        """When it comes back. A new mistake does at once, and a line only once it is missed."""
        if self.schedule:
            return self.schedule.due
        return self.updated if self.played else None


_COLUMNS = ", ".join(Card._fields)
# A list needs only the head of each puzzle, and not its answers.
_HEAD = (
    "json_set(json_remove(json_extract(puzzle, '$.puzzles[0]'), '$.steps'),"
    " '$.position', json_extract(puzzle, '$.puzzles[0].steps[0].position'))"
)


def _card(row: Sequence[Any]) -> Card:
    card = Card(*row[:-1])
    return card._replace(schedule=Schedule(*json.loads(row[-1]))) if row[-1] else card


class CardStore(Store):
    """The cards that *owner* has, by id."""

    table = "cards"
    missing = Text("this mistake is not among yours; it may have been removed")

    def get(self, card_id: str, connection: sqlite3.Connection | None = None) -> Card | None:
        """The card with this id, if there is one."""
        query = f"SELECT {_COLUMNS} FROM cards WHERE owner = ? AND id = ?"
        return next(map(_card, self._select(connection, query, self.owner, card_id)), None)

    def ids(self) -> list[str]:
        """The id of every card."""
        query = "SELECT id FROM cards WHERE owner = ? ORDER BY id"
        return [card_id for (card_id,) in self.database.query(query, self.owner)]

    def everything(self) -> Iterator[Card]:
        """Every card. No transaction stays open while one is being used."""
        return filter(None, map(self.get, self.ids()))

    def lines(self) -> dict[str, Card]:
        """The lines that have been tried."""
        query = f"SELECT {_COLUMNS} FROM cards WHERE owner = ? AND played IS NULL"
        return {card.id: card for card in map(_card, self.database.query(query, self.owner))}

    def mistakes(self) -> list[tuple[Card, dict[str, Any]]]:
        """Each mistake without its puzzle, and the puzzle's fields with only its first position."""
        columns = _COLUMNS.replace("puzzle", "''")
        query = f"SELECT {_HEAD}, {columns} FROM cards WHERE owner = ? AND played NOT NULL"
        rows = self.database.query(query, self.owner)
        return [(_card(rest), json.loads(head)) for head, *rest in rows]

    def change(self, card_id: str, how: Callable[[Card | None], Card]) -> Card:
        """Store what *how* makes of the card with this id, or of the lack of one."""
        with self.database.writing() as connection:
            before = self.get(card_id, connection)
            if (after := how(before)) != before:
                self._put(connection, after := after._replace(updated=stamp()), before is None)
        return after

    def merge(self, cards: Sequence[Card]) -> tuple[int, int]:
        """Take in the *cards* that are new, further on, or as far on and practised later.

        Give how many were new, and how many took the place of another.
        """
        added = updated = 0
        with self.database.writing() as connection:
            for card in cards:
                own = self.get(card.id, connection)
                if own is None or _progress(card) > _progress(own):
                    self._put(connection, card, own is None)
                    added, updated = added + (own is None), updated + (own is not None)
        return added, updated

    def remove(self, row_id: str) -> None:
        """Erase the card with this id."""
        if self.get(row_id) is None:
            raise MissingError(self.missing)
        with self.database.writing() as connection:
            connection.execute("DELETE FROM cards WHERE owner = ? AND id = ?", (self.owner, row_id))

    def _put(self, connection: sqlite3.Connection, card: Card, is_new: bool) -> None:
        if is_new:
            check_quota(connection, self.owner, len(card.puzzle))
        if is_new and card.puzzle:
            query = "SELECT count(played) FROM cards WHERE owner = ?"
            if self._select(connection, query, self.owner)[0][0] >= MAX_MISTAKES:
                raise CubelineError(
                    Text("you can keep at most {limit:,} mistakes; remove some", limit=MAX_MISTAKES)
                )
        changes = ", ".join(f"{name} = excluded.{name}" for name in Card._fields[1:])
        connection.execute(
            f"INSERT INTO cards (owner, {_COLUMNS}) VALUES (?{', ?' * len(card)})"
            f" ON CONFLICT (owner, id) DO UPDATE SET {changes}",
            (self.owner, *card[:-1], card.schedule and json.dumps(card.schedule)),
        )


def _progress(card: Card) -> tuple[int, int]:
    """``owners.move`` compares cards in the same way."""
    return card.learnt, card.schedule.reviewed if card.schedule else 0
