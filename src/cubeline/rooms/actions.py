"""All that people do in a room: taking seats, playing, and agreeing to proposals.

Each function changes the room that it is given, or raises. It may raise after it has begun, so the
caller passes a copy, and keeps that only if all went well.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Literal

from cubeline.errors import CubelineError
from cubeline.i18n import PlayerNumber, Text
from cubeline.rooms.room import NotYoursError, Proposal, ProposalKind, Room, RoomSeat, Visitor
from cubeline.rules.outcome import Departure
from cubeline.session import check_length

#: The earlier holders that a seat remembers.
_MAX_FORMER = 10


# Seats: taking, arranging and leaving them.


def sit(room: Room, visitor: Visitor, player: int | None, name: str) -> None:
    """Take an open seat, in place of any other, or change the name on one's own.

    With no *player*, that is one's own seat or else the first open one.
    """
    _check_lobby(room)
    own = room.seat_of(visitor.holder)
    free = (n for n, seat in enumerate(room.seats, start=1) if seat.is_open)
    if (player := player or own or next(free, None)) is None:
        raise CubelineError(Text("every seat is taken; you can watch"))
    if own != player:
        _check_open(room, player)
    seat = room.seat(own) if own else RoomSeat(visitor=visitor)
    if own:
        room.seats[own - 1] = RoomSeat()
    room.seats[player - 1] = replace(seat, name=name.strip())


def arrange(room: Room, visitor: Visitor, player: int, level: str | None) -> None:
    """The host puts a computer in a seat that no person has, or with no *level*, opens any seat."""
    _check_lobby(room)
    room.check_host(visitor)
    if room.seat(player).visitor and level:
        _check_open(room, player)
    room.seats[player - 1] = RoomSeat(level=level)


def start(room: Room, visitor: Visitor, connected: Collection[str]) -> None:
    """The host or any player starts the game. A second start changes nothing.

    With a clock, every person must be among the *connected* holders, or they could lose unawares.
    """
    if visitor.holder != room.host:
        room.seated(visitor)
    if room.started:
        return
    if any(seat.is_open for seat in room.seats):
        raise CubelineError(Text("every seat needs a person or a computer first"))
    if not room.people:
        raise CubelineError(Text("at least one seat needs a person"))
    for player, seat in enumerate(room.seats, start=1):
        if room.clock and seat.visitor and seat.visitor.holder not in connected:
            raise CubelineError(
                Text(
                    "{player} is not connected, and a game with a clock needs everyone here",
                    player=PlayerNumber(player),
                )
            )
    room.begin()


def leave(room: Room, visitor: Visitor) -> None:
    """Give up a seat in the lobby. Later, have a computer play it until :func:`resume`."""
    player = room.seated(visitor)
    if room.started is None:
        room.seats[player - 1] = RoomSeat()
    else:
        room.check_playing()
        _step_away(room, player, "left")


def stand_in(room: Room, visitor: Visitor, player: int) -> None:
    """Have a computer play for someone else, whom the caller knows to be absent."""
    room.check_playing()
    room.seated(visitor)  # one who is out may too, or a game could wait for ever
    if room.seat(player).visitor and not room.level_at(player):
        _step_away(room, player, "absent")


def resume(room: Room, visitor: Visitor) -> None:
    """Take one's seat back from the computer that stands in."""
    player = room.seated(visitor)
    if player in room.game.taken_over and room.phase == "playing":
        raise CubelineError(Text("you are out of this game, and can play in the next"))
    room.seats[player - 1] = replace(room.seat(player), away=None)


def sign_in(room: Room, visitor: Visitor) -> None:
    """A seated browser has been given the owner's key, and its games have gone to the owner."""
    player = room.seated(visitor)
    seat = room.seat(player)
    assert seat.visitor is not None
    room.seats[player - 1] = replace(seat, visitor=replace(seat.visitor, owner=visitor.owner))
    room.saved = tuple(
        (address.replace(visitor.holder, visitor.owner), game) for address, game in room.saved
    )


def transfer(room: Room, player: int, visitor: Visitor) -> None:
    """Give a person's seat, with its name, to another browser. A host's rights go with it.

    The caller knows that the seat is not in use, or that *visitor* held it before.
    """
    check_claim(room, player, visitor)
    seat = room.seat(player)
    assert seat.visitor is not None
    if visitor.holder in seat.former:
        former = seat.former[: seat.former.index(visitor.holder)]
    else:
        former = (*seat.former, seat.visitor.holder)[:_MAX_FORMER]
    if room.host == seat.visitor.holder:
        room.host = visitor.holder
    away = None if seat.away == "absent" else seat.away
    room.seats[player - 1] = replace(seat, visitor=visitor, former=former, away=away)


def check_claim(room: Room, player: int, visitor: Visitor) -> None:
    """Refuse unless *visitor* is someone who could have lost *player*'s seat."""
    if room.seat(player).visitor is None:
        raise CubelineError(Text("that seat is not a person's"))
    if room.seat_of(visitor.holder):
        raise NotYoursError(Text("you already have a seat"))
    if visitor.holder == room.host:
        raise NotYoursError(Text("nobody can give themselves someone else's seat"))


def _step_away(room: Room, player: int, why: Literal["absent", "left"]) -> None:
    seat = room.seat(player)
    since = seat.away_since if seat.away else room.game.ply
    room.seats[player - 1] = replace(seat, away=why, away_since=since)
    recount(room)


def _check_lobby(room: Room) -> None:
    if room.started:
        raise CubelineError(Text("the game has started, so the seats are settled"))


def _check_open(room: Room, player: int) -> None:
    if not room.seat(player).is_open:
        raise CubelineError(Text("{player} has that seat", player=PlayerNumber(player)))


# Playing: moves, resignations and running out of time.


def move(room: Room, visitor: Visitor, revision: int, text: str) -> None:
    """A person's move, made against *revision*."""
    player = room.check_turn(visitor, revision)
    _play(room, text)
    _played_on(room, player)


def computer_move(room: Room, revision: int, text: str) -> None:
    """The move that a computer chose at *revision*."""
    room.check_revision(revision)
    player = room.game.to_move
    if not room.level_at(player):
        raise NotYoursError(Text("it is a person's turn, not the computer's"))
    _play(room, text)
    if (seat := room.seat(player)).away:
        room.seats[player - 1] = replace(seat, was_helped=True)


def resign(room: Room, visitor: Visitor, revision: int) -> None:
    """Give up the game that *revision* belongs to. A move that crosses with this doesn't matter."""
    player = room.seated(visitor)
    room.check_started()
    room.check_revision(revision, exact=False)
    room.game.resign(player)
    _dropped_out(room)


def spend(room: Room, ms: int) -> None:
    """Take *ms* from the clock that is running, if one is."""
    if room.clock and (player := room.timed):
        room.clock = room.clock.charged(player, ms)


def time_out(room: Room) -> None:
    """If the running clock shows nothing left, its player is out."""
    if room.clock and (player := room.timed) and not room.clock.left[player - 1]:
        room.game.time_out(player)
        _dropped_out(room)


def _play(room: Room, text: str) -> None:
    timed = room.timed
    check_length(room.game)
    room.game.play(text)
    room.revision += 1
    if room.clock and timed:
        room.clock = room.clock.pressed(timed)
    if room.game.outcome():
        _ended(room)


def _dropped_out(room: Room) -> None:
    """With more than two the position stands, and so does the revision of a move on its way."""
    if room.game.outcome():
        room.revision += 1
        _ended(room)
    else:
        recount(room)


def _ended(room: Room) -> None:
    """Whoever is still away has left the game to their stand-in, and its result is not theirs."""
    game, room.proposal = room.game, None
    away = [
        Departure(player, "away", seat.away_since)
        for player, seat in enumerate(room.seats, start=1)
        if seat.away and player not in game.taken_over
        if room.has_moved_between(player, seat.away_since, game.ply)
    ]
    game.restore_departures([*game.departures, *away])


# Proposals: what needs everyone's agreement. A computer in a seat of its own always agrees.


def propose(room: Room, visitor: Visitor, revision: int, wish: ProposalKind) -> None:
    """Ask the others. Asking for what has just been asked for counts as agreeing to it."""
    player = room.person(visitor)
    room.check_started()
    room.check_revision(revision, exact=wish == "take-back")
    ply = _check_possible(room, player, wish)
    if (waiting := room.open_proposal) is None:
        room.proposal = Proposal(number=room.version, wish=wish, by=player, agreed=(), ply=ply)
    elif (waiting.wish, waiting.ply) != (wish, ply):
        raise CubelineError(Text("another proposal is still waiting for an answer"))
    _agree(room, player)


def answer(room: Room, visitor: Visitor, number: int, agrees: bool) -> None:
    """Agree or decline. A proposer who declines withdraws the proposal."""
    player = room.seated(visitor)
    if (waiting := room.open_proposal) is None or waiting.number != number:
        raise CubelineError(Text("that proposal is no longer open"))
    if player not in room.deciders(waiting):
        raise NotYoursError(Text("a computer is playing in your seat"))
    if agrees:
        _agree(room, player)
    else:
        _decline(room, waiting, player)


def _played_on(room: Room, player: int) -> None:
    """A person has played on, which declines what they had not agreed to, and any take-back."""
    if (waiting := room.open_proposal) is None:
        room.proposal = None
    elif waiting.wish == "take-back" or player not in waiting.agreed:
        _decline(room, waiting, player)


def recount(room: Room) -> None:
    """Carry the proposal out if nobody is left to answer. It lapses if its proposer has gone.

    A rematch is left to :func:`begin_rematch`.
    """
    if (waiting := room.open_proposal) is None:
        return
    if waiting.by not in room.people:
        room.proposal = None
    elif waiting.wish != "rematch" and set(room.deciders(waiting)) <= set(waiting.agreed):
        room.proposal = None
        _carry_out(room, waiting)


def is_rematch_due(room: Room, connected: Collection[str]) -> bool:
    """Whether every person has agreed to a rematch, and is among the *connected* holders."""
    waiting = room.open_proposal
    return bool(waiting and waiting.wish == "rematch" and not room.awaited(waiting, connected))


def begin_rematch(room: Room) -> None:
    """Start the next game, in which everyone moves up a seat and plays for themselves."""
    following = room.session().rematch()
    room.game, room.colours = following.game, following.colours
    moved_up = room.seats[1:] + room.seats[:1]
    room.seats = [replace(seat, away=None, was_helped=False) for seat in moved_up]
    room.begin()


def _check_possible(room: Room, player: int, wish: ProposalKind) -> int | None:
    """Refuse what cannot be done now. For a take-back, return how many moves would stay."""
    if wish != "rematch":
        room.check_playing()
    elif room.phase != "finished":
        raise CubelineError(Text("finish this game before a rematch"))
    if wish == ("aids" if room.aids else "no-aids"):
        raise CubelineError(Text("that is already so"))
    if wish != "take-back":
        return None
    if (ply := room.session().last_turn([player])) is None:
        raise CubelineError(Text("there is no move of yours to take back"))
    return ply


def _agree(room: Room, player: int) -> None:
    assert room.proposal is not None
    room.proposal = replace(room.proposal, agreed=tuple(sorted({*room.proposal.agreed, player})))
    recount(room)


def _decline(room: Room, proposal: Proposal, player: int) -> None:
    room.proposal = None if player == proposal.by else replace(proposal, declined_by=player)


def _carry_out(room: Room, proposal: Proposal) -> None:
    match proposal.wish:
        case "aids" | "no-aids":
            room.aids = proposal.wish == "aids"
        case "draw":
            room.game.agree_draw()
            room.revision += 1
        case "take-back":
            assert proposal.ply is not None
            room.game.rewind(proposal.ply)
            room.revision += 1
            room.seats = [
                replace(seat, away_since=min(seat.away_since, proposal.ply)) for seat in room.seats
            ]
            if proposal.ply <= room.first_ply:
                room.rewind_clock()
