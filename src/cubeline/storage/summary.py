"""What a list shows of a game, kept beside its record so that listing replays nothing."""

import json
from dataclasses import dataclass, fields
from datetime import UTC, datetime
from typing import Self

from cubeline.rules import Outcome
from cubeline.storage.seats import Seat
from cubeline.storage.sitting import Sitting

_LONGEST_NAME = 200  # an imported name may be any length, and stays whole in the record


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """A stored game at a glance."""

    id: str
    updated: datetime
    game: str
    seats: list[Seat]
    colours: str
    cells: str
    plies: int
    to_move: int
    outcome: Outcome | None

    @classmethod
    def from_row(cls, game_id: str, updated: int, summary: str) -> Self:
        """Read the columns of these names."""
        kept = json.loads(summary)
        kept["seats"] = [Seat(**seat) for seat in kept["seats"]]
        if ended := kept["outcome"]:
            kept["outcome"] = Outcome(**{**ended, "lines": tuple(map(tuple, ended["lines"]))})
        return cls(id=game_id, updated=datetime.fromtimestamp(updated / 1e6, UTC), **kept)


def summarise(sitting: Sitting) -> str:
    """The ``summary`` column."""
    game, outcome = sitting.game, sitting.game.outcome()
    return json.dumps(
        {
            "game": game.rules.name,
            "seats": [{"name": s.name[:_LONGEST_NAME], "level": s.level} for s in sitting.seats],
            "colours": sitting.colours,
            "cells": game.position.cells,
            "plies": game.ply,
            "to_move": game.to_move,
            "outcome": outcome and {f.name: getattr(outcome, f.name) for f in fields(outcome)},
        }
    )
