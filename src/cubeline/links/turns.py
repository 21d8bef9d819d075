"""One person's copy of a game that is played by link, and what they may do with it.

Only one copy can change at a time: that of the next person to move. It also plays any computers
that move before them. So a game is a single list of events, to which each link adds a few, and two
copies conflict only if someone plays one turn twice, on two devices.
"""

import re
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from cubeline.errors import CubelineError
from cubeline.i18n import PlayerNumber, Text
from cubeline.rules.base import check_going_on
from cubeline.session import GameSession

#: The record's tag that holds all but the game: the tag's version, then a ``LinkGame``'s fields.
TAG = "CubelineLink"
SERIES = "[a-z0-9]{8}"
_NUMBER = "[0-9]{1,6}"
_STATE = re.compile(rf"1 ({SERIES}) ({_NUMBER}) ([1-6]) ({_NUMBER}) ({_NUMBER}|-)((?: {_NUMBER})*)")

#: An event's code. A move's is its action plus ``FIRST_MOVE``, which leaves room for other events.
RESIGN, OFFER, ACCEPT, FIRST_MOVE = 0, 1, 2, 8

#: ``play``: the turn is this copy's. ``send``: the others lack its latest events. ``wait``: they
#: have them, and the turn is theirs. ``over``: they have them, and the game has ended.
Stage = Literal["play", "send", "wait", "over"]


class Event(NamedTuple):
    """Something that happened, and the person who did it. For a computer, that is ``None``."""

    code: int
    person: int | None


@dataclass(frozen=True, slots=True)
class LinkSummary:
    """How a copy stands, for a list of games. *holder* is the person whose turn it is."""

    series: str
    round: int
    seat: int
    stage: Stage
    holder: int

    def seat_in(self, round: int, players: int) -> int:
        """The person's seat in another round, since everyone moves up one for a rematch."""
        return (self.seat - 1 - (round - self.round)) % players + 1


@dataclass(slots=True)
class LinkGame:
    """The copy of the person in *seat*. Every change is written to the *session*'s tags."""

    session: GameSession
    #: A game and its rematches share a *series*, and count their *round* from 1.
    series: str
    round: int
    seat: int
    #: How many events came with the game or by link, and so can never be taken back.
    fixed: int = 0
    #: How many events the latest link had, sent or received. ``None`` if the others have no link.
    known: int | None = None
    #: The moves, counted from 1, that come with an offer of a draw. One may be yet to be played.
    offers: set[int] = field(default_factory=set)

    @classmethod
    def begin(cls, session: GameSession, series: str, seat: int, round: int = 1) -> Self:
        """Make *session* the copy of the person in *seat*. Nobody else knows of it yet."""
        check_going_on(session.game.outcome())
        if len(session.people) < 2:
            raise CubelineError(Text("a game by link needs at least two people"))
        link = cls(session, series, round, seat)
        link.sit(seat)
        link.fixed = len(link.events())
        link._write()
        return link

    @classmethod
    def of(cls, session: GameSession) -> Self | None:
        """*session* as a game by link, if its tag says so and a link could hold it."""
        if session.locked or not (found := _STATE.fullmatch(session.tags.get(TAG, ""))):
            return None
        series, round, seat, fixed, known, offers = found.groups()
        link = cls(session, series, int(round), int(seat), int(fixed))
        link.known, link.offers = (
            None if known == "-" else int(known),
            set(map(int, offers.split())),
        )
        return link if link._is_person(link.seat) and link._has_only_link_events() else None

    # How it stands.

    def events(self) -> list[Event]:
        """All that has happened, in order."""
        game, events = self.session.game, []
        left = {departure.ply: departure.player for departure in game.departures}
        people = set(filter(self._is_person, game.rules.seats))
        for ply, move in enumerate([*game.moves, None]):
            if ply in left:
                people.discard(left[ply])
                events.append(Event(RESIGN, left[ply]))
            if move is not None:
                person = self._mover(ply) if self._mover(ply) in people else None
                events.append(Event(FIRST_MOVE + move.action, person))
                if person and ply + 1 in self.offers:
                    events.append(Event(OFFER, person))
        if (outcome := game.outcome()) and outcome.reason in ("resigned", "agreed"):
            events.append(Event(RESIGN if outcome.winner else ACCEPT, game.to_move))
        return events

    @property
    def holder(self) -> int:
        """The next person to move. Once all have resigned, the last of them sees the game out."""
        game, people = self.session.game, self.session.people
        coming = (self._mover(game.ply + later) for later in range(game.rules.players))
        return next(filter(people.__contains__, coming), 0) or game.departures[-1].player

    @property
    def stage(self) -> Stage:
        """What this copy's person has to do next."""
        has_ended = self.session.game.outcome() is not None
        if not has_ended and self.holder == self.seat:
            return "play"
        if self.known != len(self.events()):
            return "send"
        return "over" if has_ended else "wait"

    def summary(self) -> LinkSummary:
        """How it stands."""
        return LinkSummary(self.series, self.round, self.seat, self.stage, self.holder)

    @property
    def offered_by(self) -> list[int]:
        """The others whose offers of a draw stand: no person has since moved without one."""
        game, people = self.session.game, self.session.people
        offering: list[int] = []
        for ply in reversed(range(game.ply)[-game.rules.players :]):
            if (mover := self._mover(ply)) in people:
                if ply + 1 not in self.offers:
                    break
                offering.insert(0, mover)
        return [] if game.outcome() else [player for player in offering if player != self.seat]

    @property
    def is_own_move(self) -> bool:
        """Whether this copy's person is to move, and no computer before them."""
        game = self.session.game
        return game.to_move == self.seat and self.seat in self.session.people and not game.outcome()

    @property
    def can_accept(self) -> bool:
        """Whether the person may end the game in a draw, which every other person has offered."""
        return self.is_own_move and set(self.session.people) == {self.seat, *self.offered_by}

    @property
    def can_offer(self) -> bool:
        """Whether the person has a move, to come or not yet sent, to offer a draw with."""
        return self._offering_move() is not None

    @property
    def is_offering(self) -> bool:
        """Whether the person's next move, or on another's turn their last, offers a draw."""
        last = self.session.last_turn([self.seat])
        latest = self._offering_move() or (0 if last is None or self.stage == "play" else last + 1)
        return latest in self.offers and not self.session.game.outcome()

    @property
    def can_undo(self) -> bool:
        """Whether the person has done something that is in no link yet."""
        events = self.events()
        own = events[max(self.fixed, self.known or 0) :]
        return any(event.person == self.seat for event in own)

    # What the person does.

    def check_turn(self) -> None:
        """Refuse if the game goes on in someone else's copy."""
        if not self.session.game.outcome() and self.holder != self.seat:
            who = PlayerNumber(self.holder)
            raise CubelineError(Text("{player} plays next, on their own device", player=who))

    def undo(self) -> None:
        """Take back the person's last move, resignation or draw, and computers' moves since."""
        if not self.can_undo:
            raise CubelineError(Text("only what you have not yet sent can be taken back"))
        self.session.undo(self.seat)
        self.session.undone.clear()
        self.offers = {move for move in self.offers if move <= self.session.game.ply}
        self._write()

    def resign(self, player: int) -> None:
        """Give up, in place of moving."""
        check_going_on(self.session.game.outcome())
        if player != self.seat or not self.is_own_move:
            raise CubelineError(Text("by link, you can resign only for yourself, on your turn"))
        self.session.resign(player)
        self.offers.discard(self.session.game.ply + 1)
        self._write()

    def agree_draw(self) -> None:
        """Accept a draw, in place of moving."""
        check_going_on(self.session.game.outcome())
        if not self.can_accept:
            raise CubelineError(
                Text("by link, you can accept a draw on your turn, once all the others offer one")
            )
        self.session.agree_draw()

    def offer_draw(self, offering: bool) -> None:
        """Say whether a draw is offered with the person's move."""
        if (move := self._offering_move()) is None:
            raise CubelineError(Text("a draw is offered with a move of yours, before you send it"))
        self.offers = self.offers | {move} if offering else self.offers - {move}
        self._write()

    def mark_sent(self, sent: bool) -> None:
        """Note that the link has left this device, or that it did not after all."""
        if self.stage == "play":
            raise CubelineError(Text("it is your turn, so there is no link to send yet"))
        self.known = len(self.events()) if sent else None
        self._write()

    def sit(self, seat: int, name: str = "") -> None:
        """Make this the copy of the person in *seat*, who may give their *name*."""
        if not self._is_person(seat):
            raise CubelineError(Text("seat {seat} is not a person's in this game", seat=seat))
        self.seat = seat
        if name:
            self.session.seats[seat - 1] = replace(self.session.seats[seat - 1], name=name)
        self._write()

    def catch_up(self, other: Self) -> None:
        """Become what *other* has sent, which has all of this copy's events."""
        session = self.session
        session.replace_game(other.session.game)
        self.offers = other.offers
        session.seats = [
            own if player == self.seat or not theirs.name else theirs
            for player, (own, theirs) in enumerate(
                zip(session.seats, other.session.seats, strict=True), start=1
            )
        ]
        self.fixed = self.known = len(self.events())
        self._write()

    def rematch(self) -> Self:
        """The next round. It is the same game whoever starts it, so several people may."""
        if self.stage != "over":
            raise CubelineError(Text("finish this game and send its result before a rematch"))
        round = self.round + 1
        seat = self.summary().seat_in(round, len(self.session.seats))
        return self.begin(self.session.rematch(), self.series, seat, round)

    # Two copies.

    def shared_events(self, other: Self) -> int | None:
        """How many events both copies begin with, or ``None`` if they were not set up alike."""
        if self._setup() != other._setup():
            return None
        pairs = list(zip(self.events(), other.events(), strict=False))
        return next((n for n, (own, theirs) in enumerate(pairs) if own != theirs), len(pairs))

    def _setup(self) -> object:
        session = self.session
        start, levels = session.game.start, [seat.level for seat in session.seats]
        return self.series, self.round, start.rules, str(start), session.colours, levels

    def _is_person(self, seat: int) -> bool:
        seats = self.session.seats
        return 1 <= seat <= len(seats) and not seats[seat - 1].level

    def _mover(self, ply: int) -> int:
        """Whose turn it is after *ply* moves."""
        game = self.session.game
        return (game.start.to_move - 1 + ply) % game.rules.players + 1

    def _offering_move(self) -> int | None:
        session = self.session
        if session.game.outcome() or self.seat not in session.people:
            return None
        if self.is_own_move:
            return session.game.ply + 1
        return session.game.ply if self.stage == "send" and self.can_undo else None

    def _has_only_link_events(self) -> bool:
        """A record that was edited may have a loss on time, or a resignation out of turn."""
        game, outcome = self.session.game, self.session.game.outcome()
        if outcome and outcome.reason in ("time", "forfeit"):
            return False
        if outcome and outcome.reason == "resigned" and outcome.winner == game.to_move:
            return False
        return all(
            left.reason == "resigned"
            and left.ply is not None
            and left.player == self._mover(left.ply)
            for left in game.departures
        )

    def _write(self) -> None:
        known = "-" if self.known is None else self.known
        state = (1, self.series, self.round, self.seat, self.fixed, known, *sorted(self.offers))
        self.session.tags[TAG] = " ".join(map(str, state))
