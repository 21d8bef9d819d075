"""Who is connected to a room, and what each of them is told.

Sending to a :class:`Connection` never waits, so a slow reader holds up nobody. The room's
:class:`RoomChannel` also holds what lasts only while people are connected: how long each player
has been gone, the time on the running clock, and watchers' claims to a seat.
"""

import asyncio
import logging
import math
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from cubeline.api.jobs import JobKind
from cubeline.api.problems import HttpError
from cubeline.app.pacing import LONG_GAME
from cubeline.errors import CubelineError
from cubeline.i18n import PlayerNumber, Text
from cubeline.rooms.room import NotYoursError, Room, Visitor
from cubeline.server import limits, problems
from cubeline.server.jobs.runner import ScheduledJobs
from cubeline.server.rooms import messages
from cubeline.server.rooms.messages import RefusalMessage
from cubeline.storage.owners import LOCAL

#: WebSocket's own codes for "the service restarts" and "try again later".
RECONNECT, BEHIND = 1012, 1013

_LOST = (WebSocketDisconnect, RuntimeError)
_log = logging.getLogger("cubeline.server")


class Connection:
    """A visitor's connection to a room."""

    def __init__(
        self, socket: WebSocket, visitor: Visitor, jobs: ScheduledJobs, language: str
    ) -> None:
        self.visitor = visitor
        self.jobs = jobs
        self.language = language
        #: The revision whose options it has been sent.
        self.offered = 0
        self._socket = socket
        self._outbox: deque[str | AsyncIterator[str]] = deque()
        self._sending: asyncio.Task[None] | None = None
        self._code, self._closed = RECONNECT, asyncio.Event()
        self._allowance, self._counted = float(limits.MESSAGE_BURST), time.monotonic()

    @property
    def is_closing(self) -> bool:
        """Whether nothing more is sent or acted on."""
        return self._closed.is_set()

    def send(self, message: str | AsyncIterator[str]) -> None:
        """Queue a message, or several that are made only as the reader takes them.

        A reader who has fallen too far behind is dropped, and starts afresh.
        """
        if self.is_closing:
            return
        if len(self._outbox) >= limits.MAX_UNSENT:
            self._outbox.clear()
            self.close(BEHIND)
            return
        self._outbox.append(message)
        if self._sending is None or self._sending.done():
            self._sending = asyncio.create_task(self._drain())

    def refuse(self, error: CubelineError, *, final: bool = False) -> None:
        """Say why not, and if that is *final*, close."""
        status, problem = problems.explain(error, self.language)
        self.send(RefusalMessage(status=status, final=final, **dict(problem)).model_dump_json())
        if final:
            self.close(4000 + status)

    def close(self, code: int) -> None:
        """Close once what is queued has gone, or soon in any case."""
        if not self.is_closing:
            self._code = code
            self._closed.set()

    def count_message(self) -> None:
        """Note that a message has come, and refuse if they come too fast."""
        now = time.monotonic()
        earned = (now - self._counted) * limits.MESSAGE_RATE
        self._allowance, self._counted = min(limits.MESSAGE_BURST, self._allowance + earned), now
        if self._allowance < 1:
            text = Text("too many messages: at most {rate} a second", rate=limits.MESSAGE_RATE)
            raise HttpError(429, text)
        self._allowance -= 1

    async def wait_closed(self) -> None:
        """Wait until the connection is closed or lost. Its reader gets a moment for the rest."""
        try:
            await self._closed.wait()
            with suppress(TimeoutError, *_LOST):
                async with asyncio.timeout(limits.CLOSE_TIMEOUT):
                    if self._sending:
                        await self._sending
                    await self._socket.close(self._code)
        finally:
            self._outbox.clear()
            if self._sending:
                self._sending.cancel()

    async def _drain(self) -> None:
        try:
            while self._outbox:
                if isinstance(message := self._outbox.popleft(), str):
                    await self._socket.send_text(message)
                else:
                    async for text in message:
                        await self._socket.send_text(text)
        except Exception as error:  # the others in the room are still to be told
            if not isinstance(error, (*_LOST, HttpError)):  # the scheduler may be full, or stopping
                _log.exception("A room's message could not be sent. This is a fault in cubeline.")
            self._outbox.clear()
            self.close(RECONNECT)


#: The time is read this often, in seconds. A gap of more than the second is taken for a suspension.
_TICK, _LONGEST_GAP = 0.25, 1.0


class Uptime:
    """A clock that stands still while the process does. A player is charged only this time.

    The system's monotonic clock is not enough: it runs on through ``SIGSTOP``, a paused container
    and, on Windows, a sleep. Only the event loop may use this.
    """

    def __init__(self) -> None:
        self._read_at = time.monotonic()
        self._seconds = 0.0
        self._has_slept = False

    def now(self) -> float:
        """The seconds since this was made, without those in which nobody could have moved."""
        before, self._read_at = self._read_at, time.monotonic()
        if (gap := self._read_at - before) > _LONGEST_GAP:
            self._has_slept = True
        else:
            self._seconds += gap
        return self._seconds

    async def run(self, on_waking: Callable[[], None]) -> None:
        """Keep time until cancelled, and call *on_waking* after each suspension."""
        while True:
            await asyncio.sleep(_TICK)
            self.now()
            if self._has_slept:
                self._has_slept = False
                on_waking()


@dataclass(slots=True)
class PendingClaim:
    """One watcher's request."""

    claimant: Visitor
    #: Who has the seat now.
    holder: str
    #: Shown to the claimant and to the host, who can then tell a friend from a stranger.
    code: int
    is_declined: bool = False


class PendingClaims:
    """Watchers who say that a seat is theirs, oldest first.

    A browser keeps its cookie by address, so when the server's changes, a player is a stranger. A
    claim is not stored: it lasts while its maker is connected and the seat's holder is not.
    """

    def __init__(self) -> None:
        self._claims: dict[str, PendingClaim] = {}

    def make(self, claimant: Visitor, holder: str) -> None:
        """Ask for *holder*'s seat, in place of any other."""
        self.withdraw(claimant)
        taken = {claim.code for claim in self._claims.values()}
        while (code := 1000 + secrets.randbelow(9000)) in taken:
            pass
        self._claims[claimant.holder] = PendingClaim(claimant, holder, code)

    def withdraw(self, claimant: Visitor) -> None:
        """Forget *claimant*'s claim, if there is one."""
        self._claims.pop(claimant.holder, None)

    def to_decide(self, room: Room, visitor: Visitor, code: int) -> PendingClaim:
        """The open claim with this *code*, if *visitor* may answer it."""
        if not may_decide(room, visitor):
            raise NotYoursError(Text("only the room's host can do that"))
        for claim in self._claims.values():
            if claim.code == code and not claim.is_declined:
                if claim.claimant.holder == visitor.holder:
                    raise NotYoursError(Text("nobody can give themselves someone else's seat"))
                return claim
        raise CubelineError(Text("that request for a seat is no longer open"))

    def prune(self, room: Room, connected: Collection[str]) -> None:
        """Drop the claims that have lapsed, now that just these holders are *connected*."""
        self._claims = {
            claimant: claim
            for claimant, claim in self._claims.items()
            if claimant in connected and not room.seat_of(claimant)
            if claim.holder not in connected and room.seat_of(claim.holder)
        }

    def shown_to(self, room: Room, visitor: Visitor) -> list[messages.ClaimView]:
        """*visitor*'s own claim, and those that they may answer."""
        return [
            messages.ClaimView(
                seat=seat,
                code=claim.code,
                own=claimant == visitor.holder,
                declined=claim.is_declined,
            )
            for claimant, claim in self._claims.items()
            if claimant == visitor.holder or (may_decide(room, visitor) and not claim.is_declined)
            if (seat := room.seat_of(claim.holder))
        ]


def may_decide(room: Room, visitor: Visitor) -> bool:
    """The server's owner may too, since a host on a phone loses their cookie like anyone else."""
    return visitor.holder == room.host or visitor.owner == LOCAL


class RoomChannel:
    """The connections to one room. It is shown only what is already on the disk."""

    def __init__(self, room: Room, uptime: Uptime, empty_since: float) -> None:
        self.connections: list[Connection] = []
        self.claims = PendingClaims()
        self.now = uptime.now
        self._room = room
        self._empty_since = empty_since
        self._left: dict[str, float] = {}
        #: When the room's clock last stood at what it stores.
        self.since = self.now()

    @property
    def elapsed_ms(self) -> int:
        """How long the running clock has run, beyond what the room stores."""
        return round((self.now() - self.since) * 1000)

    @property
    def connected(self) -> set[str]:
        """The holders who are here."""
        return {connection.visitor.holder for connection in self.connections}

    def gone_ms(self, player: int) -> int | None:
        """How long a seat's person has been gone. ``None`` if they are here, or it has none."""
        visitor = self._room.seat(player).visitor
        if visitor is None or visitor.holder in self.connected:
            return None
        return round((self.now() - self._left.get(visitor.holder, self._empty_since)) * 1000)

    def check_disconnected(self, player: int) -> int:
        """How long *player* has been gone, in milliseconds. It refuses if they are here."""
        if (gone := self.gone_ms(player)) is None:
            raise CubelineError(Text("{player} is still here", player=PlayerNumber(player)))
        return gone

    def check_gone(self, player: int) -> None:
        """Refuse unless *player* has not been connected for a while."""
        if (wait := math.ceil(limits.ABSENCE_SECONDS - self.check_disconnected(player) / 1000)) > 0:
            raise CubelineError(
                Text(
                    "{player} may be back in a moment; wait {wait} s more",
                    player=PlayerNumber(player),
                    wait=wait,
                )
            )

    def add(self, connection: Connection) -> None:
        """Show a newcomer the room as it stands. Watchers can never keep a player out."""
        room, holder = self._room, connection.visitor.holder
        is_watcher = not (holder == room.host or room.seat_of(holder) or room.former_seat(holder))
        if is_watcher and len(self.connections) >= limits.MAX_ROOM_CONNECTIONS:
            limit = limits.MAX_ROOM_CONNECTIONS
            raise HttpError(429, Text("this room is full: it takes {limit} people", limit=limit))
        self.connections.append(connection)
        connection.send(self._whole_game(room, connection))
        self.send_state()
        self._offer_turn()

    def remove(self, connection: Connection) -> None:
        """Let the others know that *connection* has gone."""
        self.connections.remove(connection)
        if self._room.seat_of(connection.visitor.holder):
            self._left[connection.visitor.holder] = self.now()
        self.send_state()

    def show(self, room: Room) -> None:
        """Tell everyone how *room* differs from the one that they know."""
        before, self._room = self._room, room
        is_same_game = room.first_revision == before.first_revision
        if is_move := is_same_game and room.game.ply == before.game.ply + 1:
            text = messages.moved(room).model_dump_json()
            for connection in self.connections:
                connection.send(text)
        elif room.revision != before.revision:
            for connection in self.connections:
                connection.send(self._whole_game(room, connection))
        if not is_move or before.proposal or before.seats != room.seats or room.game.outcome():
            self.send_state()
        self._offer_turn()

    def restart_turn(self) -> None:
        """Give back the time that the room has not stored."""
        self.since = self.now()
        self.send_state()

    def send_state(self) -> None:
        """Send everyone the seats, the clocks and whatever is being asked."""
        self._send_state(self.connections)

    def send_claim(self, claimant: Visitor) -> None:
        """Tell only those who see *claimant*'s claim, or any watcher could flood the room."""
        self._send_state(
            [
                connection
                for connection in self.connections
                if connection.visitor.holder == claimant.holder
                or may_decide(self._room, connection.visitor)
            ]
        )

    def _send_state(self, connections: list[Connection]) -> None:
        room, connected = self._room, self.connected
        self.claims.prune(room, connected)
        gone = [self.gone_ms(player) for player in range(1, len(room.seats) + 1)]
        told = messages.room_state(room, connected, gone, self.elapsed_ms)
        for connection in connections:
            holder = connection.visitor.holder
            told.you, told.host = room.seat_of(holder), holder == room.host
            told.saved = dict(room.saved).get(connection.visitor.address) if told.you else None
            told.claims = self.claims.shown_to(room, connection.visitor)
            told.former_seat = None if told.you else room.former_seat(holder)
            connection.send(told.model_dump_json())

    def _offer_turn(self) -> None:
        room = self._room
        mover = room.seat(room.game.to_move).visitor
        if room.phase != "playing" or mover is None or room.level_at(room.game.to_move):
            return
        for connection in self.connections:
            if connection.visitor.holder == mover.holder and connection.offered != room.revision:
                connection.offered = room.revision
                connection.send(messages.turn(room, connection.language).model_dump_json())

    async def _whole_game(self, room: Room, connection: Connection) -> AsyncIterator[str]:
        """The messages that show a game, each made in its reader's turn once they can take it."""

        def message(first: int) -> str:
            return messages.game(room, first).model_dump_json()

        kind: JobKind = "bulk" if room.game.ply > LONG_GAME else "request"
        for first in range(0, room.game.ply or 1, messages.MAX_STEPS):
            yield await connection.jobs.run(partial(message, first), kind)
