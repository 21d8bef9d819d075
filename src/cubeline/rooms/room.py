"""A room as it stands: its seats, its clock, its open proposal, and what can be read from them.

A room is plain data. It has no timer, database or socket. :mod:`~cubeline.rooms.actions`
changes it, and :mod:`~cubeline.rooms.store` keeps it.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal, Self

from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.records import MAX_MOVES
from cubeline.rules import Game
from cubeline.rules.base import check_seat
from cubeline.session import DEFAULT_LEVEL, GameSession, Seat
from cubeline.storage.database import MissingError, StaleError

Phase = Literal["lobby", "playing", "finished"]
ProposalKind = Literal["take-back", "draw", "rematch", "aids", "no-aids"]


class NotYoursError(CubelineError):
    """Only another player, or the host, may do this."""


class TooManyError(CubelineError):
    """A limit on the number of rooms has been reached."""


def no_such_room() -> MissingError:
    """The error for an id that leads nowhere."""
    return MissingError(Text("there is no such room; check the link, or it may have been closed"))


@dataclass(frozen=True, slots=True)
class Clock:
    """Each player starts with *seconds*, and gains *increment* seconds with each timed move."""

    seconds: int
    increment: int
    #: Each seat's time, in milliseconds.
    left: tuple[int, ...]

    @classmethod
    def full(cls, seconds: int, increment: int, players: int) -> Self:
        """The clock before a game."""
        return cls(seconds, increment, (seconds * 1000,) * players)

    def charged(self, player: int, ms: int) -> Self:
        """The clock once *player* has thought for *ms* more."""
        left = list(self.left)
        left[player - 1] = max(0, left[player - 1] - ms)
        return type(self)(self.seconds, self.increment, tuple(left))

    def pressed(self, player: int) -> Self:
        """The clock after a timed move by *player*."""
        return self.charged(player, -1000 * self.increment)


@dataclass(frozen=True, slots=True)
class Visitor:
    """One browser."""

    #: The hash of the secret that it holds its seats by.
    holder: str
    #: Whose list its finished games go to. Every browser with the owner's key has the same.
    owner: str
    #: The id of the owner's profile that has that list, if it is not simply the first.
    profile: str = field(default="", compare=False)

    @property
    def address(self) -> str:
        """The owner with the profile, as ``storage.profiles.recipient`` takes them."""
        return f"{self.owner}/{self.profile}" if self.profile else self.owner


@dataclass(frozen=True, slots=True, kw_only=True)
class RoomSeat:
    """A seat: a person's, a computer's or, in the lobby, nobody's."""

    name: str = ""
    visitor: Visitor | None = None
    #: Set only for a computer's own seat.
    level: str | None = None
    #: Why a computer is playing for the person: they were ``absent``, or they ``left``.
    away: Literal["absent", "left"] | None = None
    #: How many moves had been played when they went away.
    away_since: int = 0
    #: Whether a computer has made any of the person's moves in this game.
    was_helped: bool = False
    #: Those who held the seat before it was given to another browser, earliest first. Each may
    #: take it back, so that nobody loses a seat for good by being away.
    former: tuple[str, ...] = ()

    @property
    def is_open(self) -> bool:
        """Whether anyone may sit here."""
        return self.visitor is None and self.level is None


@dataclass(frozen=True, slots=True, kw_only=True)
class Proposal:
    """Something that happens once every person in the game has agreed."""

    #: An answer names this, so that a late one is not taken for an answer to the next.
    number: int
    wish: ProposalKind
    by: int
    agreed: tuple[int, ...]
    #: For a take-back, how many moves would stay.
    ply: int | None = None
    declined_by: int | None = None


@dataclass(slots=True)
class Room:
    """A room. A change is made on a :meth:`copy`, which replaces it once that is stored."""

    id: str
    #: The holder who made it.
    host: str
    game: Game
    colours: str
    seats: list[RoomSeat]
    clock: Clock | None = None
    #: Whether hints and analysis are offered while the game runs.
    aids: bool = False
    #: The day on which this game started, or ``None`` in the lobby.
    started: str | None = None
    proposal: Proposal | None = None
    #: Goes up with every change to the room.
    version: int = 1
    #: Goes up with every change to its game, from one game to the next too.
    revision: int = 1
    #: The revision at which this game started.
    first_revision: int = 1
    #: How many of the game's moves the room was set up with.
    first_ply: int = 0
    #: Once the game has finished, its id in the list of each owner.
    saved: tuple[tuple[str, str], ...] = ()

    def copy(self) -> Self:
        """An independent room."""
        return replace(self, game=self.game.copy(), seats=self.seats.copy())

    @property
    def phase(self) -> Phase:
        """How far the room has got."""
        if self.started is None:
            return "lobby"
        return "finished" if self.game.outcome() else "playing"

    @property
    def awaits_move(self) -> bool:
        """Whether the game is under way, and not yet as long as a game can be."""
        return self.phase == "playing" and self.game.ply < MAX_MOVES

    def seat_of(self, holder: str) -> int | None:
        """The player whose seat *holder* has, if any."""
        for player, seat in enumerate(self.seats, start=1):
            if seat.visitor and seat.visitor.holder == holder:
                return player
        return None

    def former_seat(self, holder: str) -> int | None:
        """The player whose seat *holder* had before it was given to another browser, if any."""
        for player, seat in enumerate(self.seats, start=1):
            if holder in seat.former:
                return player
        return None

    def level_at(self, player: int) -> str | None:
        """The level of the computer that now makes *player*'s moves, if one does."""
        seat, game = self.seats[player - 1], self.game
        if (seat.away or (game.departures and player in game.taken_over)) and not game.outcome():
            return DEFAULT_LEVEL
        return seat.level

    @property
    def people(self) -> list[int]:
        """The players who make their own moves."""
        return [
            player
            for player, seat in enumerate(self.seats, start=1)
            if seat.visitor and not self.level_at(player)
        ]

    def has_moved_between(self, player: int, first: int, end: int) -> bool:
        """Whether *player*'s seat made any of the moves from the index *first* up to *end*."""
        wait = (player - self.game.start.to_move - first) % len(self.seats)
        return first + wait < end

    def deciders(self, proposal: Proposal) -> list[int]:
        """Whose consent counts: every person's, unless they are out of the game under way.

        A computer that stands in answers for nobody. It only lets its own moves be taken back.
        """
        return [
            player
            for player, seat in enumerate(self.seats, start=1)
            if seat.visitor and (proposal.wish == "rematch" or player not in self.game.taken_over)
            if not seat.away
            or proposal.ply is None
            or self.has_moved_between(player, proposal.ply, seat.away_since)
        ]

    def awaited(self, proposal: Proposal, connected: Collection[str]) -> list[int]:
        """Who has yet to agree. A rematch also waits for any of them who is not *connected*."""
        here = {self.seat_of(holder) for holder in connected}
        return [
            player
            for player in self.deciders(proposal)
            if player not in proposal.agreed or (proposal.wish == "rematch" and player not in here)
        ]

    @property
    def timed(self) -> int | None:
        """The player whose clock is running. A computer's never does.

        The first move is not timed, so that nobody loses while the link is being passed round.
        """
        if not (self.clock and self.game.ply > self.first_ply and self.awaits_move):
            return None
        return None if self.level_at(self.game.to_move) else self.game.to_move

    @property
    def open_proposal(self) -> Proposal | None:
        """The proposal that is waiting for answers."""
        return self.proposal if self.proposal and not self.proposal.declined_by else None

    def session(self) -> GameSession:
        """The game as it is kept in a list, or written as a record."""
        seats = [Seat(seat.name, seat.level) for seat in self.seats]
        tags = {"Date": self.started} if self.started else {}
        if self.clock:
            tags["TimeControl"] = f"{self.clock.seconds}+{self.clock.increment}"
        if helped := [str(n) for n, seat in enumerate(self.seats, start=1) if seat.was_helped]:
            tags["StandIn"] = " ".join(helped)
        return GameSession(self.game, seats, self.colours, tags, given=self.first_ply)

    def begin(self) -> None:
        """Start the game that is set out."""
        self.started, self.proposal, self.saved = date.today().isoformat(), None, ()
        self.first_revision = self.revision = self.revision + 1
        self.rewind_clock()

    def rewind_clock(self) -> None:
        """Count the position as the game's start: everyone has their full time, and it stands."""
        self.first_ply = self.game.ply
        if self.clock:
            self.clock = Clock.full(self.clock.seconds, self.clock.increment, len(self.seats))

    def seat(self, player: int) -> RoomSeat:
        """The seat of *player*, a number that may be wrong."""
        check_seat(player, len(self.seats))
        return self.seats[player - 1]

    def seated(self, visitor: Visitor) -> int:
        """*visitor*'s seat. A watcher is refused."""
        if (player := self.seat_of(visitor.holder)) is None:
            raise NotYoursError(Text("you are watching, and only a player can do that"))
        return player

    def person(self, visitor: Visitor) -> int:
        """*visitor*'s seat, unless a computer is playing it."""
        if self.level_at(player := self.seated(visitor)):
            raise NotYoursError(Text("a computer is playing in your seat"))
        return player

    def check_turn(self, visitor: Visitor, revision: int) -> int:
        """*visitor*'s seat, if at this *revision* it is not someone else's turn."""
        player = self.person(visitor)
        self.check_started()
        self.check_revision(revision)
        if player != self.game.to_move and not self.game.outcome():
            raise NotYoursError(Text("it is not your turn"))
        return player

    def check_host(self, visitor: Visitor) -> None:
        """Refuse anyone but the host."""
        if visitor.holder != self.host:
            raise NotYoursError(Text("only the room's host can do that"))

    def check_started(self) -> None:
        """Refuse in the lobby."""
        if self.started is None:
            raise CubelineError(Text("the game has not started yet"))

    def check_playing(self) -> None:
        """Refuse unless the game is under way."""
        self.check_started()
        if self.game.outcome():
            raise CubelineError(Text("the game is over"))

    def check_revision(self, revision: int, *, exact: bool = True) -> None:
        """Refuse what was meant for an earlier position or, unless *exact*, an earlier game."""
        if not (self.revision if exact else self.first_revision) <= revision <= self.revision:
            raise StaleError
