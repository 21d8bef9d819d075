"""A room as its messages show it."""

from cubeline.rooms.room import Room
from cubeline.rules import Position
from cubeline.server import models, moves, views
from cubeline.server.rooms import news
from cubeline.storage.keys import moment


def game(room: Room, steps: list[models.Step]) -> news.GameNews:
    """The whole game, whose *steps* are already worked out."""
    return news.GameNews(
        game=models.Game(
            id=None,
            revision=room.revision,
            board=views.board(room.game.rules, room.colours),
            seats=[
                models.Seat.model_validate({"name": place.name, "level": place.level})
                for place in room.places
            ],
            start=moves.state(room.game.start),
            steps=steps,
            now=moves.state(room.game.position),
            options=[],
            outcome=moves.ending(room.game.outcome()),
            can_undo=False,
            can_redo=False,
        )
    )


def turn(position: Position, revision: int, language: str) -> news.TurnNews:
    """What the mover may try. It is much of a move's cost, so it says as little as it can."""
    legal, player = set(position.legal_moves()), position.to_move
    drops, twists, barred = [], [], []
    for move in moves.candidates(position):
        if move.adds_piece:
            landing = position.landing(move) if move in legal else None
            drops.append((move, move.kind, move.target, move.colour or str(player), landing))
        elif move in legal:
            after, turns = position.play_unchecked(move), moves.quarter_turns(move, position.rules)
            twists.append((move, move.kind, turns, moves.ways(position, move, after)))
        else:
            barred.append(moves.option(position, move, None, None, language))
    return news.TurnNews.model_construct(
        revision=revision, drops=drops, twists=twists, barred=barred
    )


def times(room: Room, elapsed_ms: int) -> news.Times | None:
    """The clocks, *elapsed_ms* after the room last changed."""
    if (clock := room.clock) is None:
        return None
    if running := room.timed:
        clock = clock.charged(running, elapsed_ms)
    return news.Times(
        seconds=clock.seconds, increment=clock.increment, left_ms=list(clock.left), running=running
    )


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
