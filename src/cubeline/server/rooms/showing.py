"""A room as its messages show it.

A step is turned into JSON once, and the messages that have steps are put together from that.
"""

from typing import NamedTuple

from pydantic_core import to_json

from cubeline.rooms.room import Room
from cubeline.server import models, moves, views
from cubeline.server.rooms import news
from cubeline.storage.keys import moment


class Moved(NamedTuple):
    """A move, as JSON."""

    step: str
    #: A :class:`~cubeline.server.rooms.news.MoveNews`.
    message: str


def steps(room: Room) -> list[str]:
    """The JSON of every move so far."""
    return [step.model_dump_json() for step in moves.steps(room.game)]


def move(before: Room, room: Room) -> Moved | None:
    """The move that has turned *before* into *room*, if one has."""
    played = room.game
    if room.first_revision != before.first_revision or played.ply != before.game.ply + 1:
        return None
    was, position = before.game.position, played.position
    step = _json(moves.step_fields(was, played.moves[-1], position, played.outcome()))
    now = moves.state_fields(position)
    rest = _json({"type": "moved", "revision": room.revision, "now": now, "clock": times(room, 0)})
    return Moved(step, f'{rest[:-1]},"step":{step}}}')


def game(room: Room, steps: list[str]) -> str:
    """A :class:`~cubeline.server.rooms.news.GameNews`, as JSON."""
    rest = models.Game(
        id=None,
        revision=room.revision,
        board=views.board(room.game.rules, room.colours),
        seats=[
            models.Seat.model_validate({"name": place.name, "level": place.level})
            for place in room.places
        ],
        start=moves.state(room.game.start),
        steps=[],
        now=moves.state(room.game.position),
        options=[],
        outcome=moves.ending(room.game.outcome()),
        can_undo=False,
        can_redo=False,
    ).model_dump_json(exclude={"steps"})
    return f'{{"type":"game","game":{rest[:-1]},"steps":[{",".join(steps)}]}}}}'


def times(room: Room, elapsed_ms: int) -> dict[str, object] | None:
    """The fields of ``Times``, *elapsed_ms* after the room last changed."""
    if (clock := room.clock) is None:
        return None
    running = room.timed
    left = clock.charged(running, elapsed_ms).left if running and elapsed_ms else clock.left
    return {
        "seconds": clock.seconds,
        "increment": clock.increment,
        "left_ms": left,
        "running": running,
    }


def seat(room: Room, player: int, gone_ms: int | None) -> news.RoomSeat:
    """One seat. *gone_ms* is ``None`` unless it has a person who is not connected."""
    place = room.place(player)
    is_out = player in room.game.taken_over and room.phase == "playing"
    return news.RoomSeat.model_validate(
        {
            "name": place.name,
            "taken": "person" if place.visitor else "computer" if place.level else None,
            "level": room.level_at(player),
            "away": "out" if is_out else place.away,
            "connected": place.visitor is not None and gone_ms is None,
            "gone_ms": gone_ms,
        }
    )


def proposal(room: Room) -> news.RoomProposal | None:
    """The latest proposal, if it is waiting or was declined."""
    if (asked := room.proposal) is None:
        return None
    unheard = [player for player in room.deciders(asked.wish) if player not in asked.agreed]
    return news.RoomProposal(
        number=asked.number,
        wish=asked.wish,
        by=asked.by,
        waiting_for=[] if asked.declined_by else unheard,
        ply=asked.ply,
        declined_by=asked.declined_by,
    )


def summary(room: Room, holder: str, updated: int) -> news.RoomSummary:
    """A room in *holder*'s list."""
    return news.RoomSummary.model_validate(
        {
            "id": room.id,
            "phase": room.phase,
            "board": views.board(room.game.rules, room.colours),
            "names": [place.name for place in room.places],
            "levels": [room.level_at(n) for n in range(1, len(room.places) + 1)],
            "cells": room.game.position.cells,
            "plies": room.game.ply,
            "to_move": room.game.to_move,
            "outcome": moves.ending(room.game.outcome()),
            "you": room.seat_of(holder),
            "host": room.host == holder,
            "updated": moment(updated),
        }
    )


def _json(fields: dict[str, object]) -> str:
    return to_json(fields).decode()
