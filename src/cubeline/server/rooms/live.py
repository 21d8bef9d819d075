"""A room in memory: changes one at a time, each stored before anyone hears of it."""

import asyncio
import logging
import math
import time
from collections.abc import Callable
from functools import partial

from cubeline.errors import CubelineError
from cubeline.rooms import play, seating
from cubeline.rooms.errors import no_such_room
from cubeline.rooms.room import Room, Visitor
from cubeline.rooms.writes import Write
from cubeline.server import limits
from cubeline.server.computers import Computers, Job
from cubeline.server.problems import Refused
from cubeline.server.rooms import showing
from cubeline.server.rooms.audience import Audience
from cubeline.server.rooms.chores import Chores
from cubeline.server.rooms.line import RECONNECT
from cubeline.server.rooms.scribe import Scribe
from cubeline.storage.errors import StaleError, StorageError
from cubeline.text import Text

_log = logging.getLogger("cubeline.server")
_RETRY_SECONDS = 2.0


class Live:
    """A loaded room. It goes on by itself when a computer is to move, or a clock runs out."""

    def __init__(
        self, room: Room, audience: Audience, scribe: Scribe, chores: Chores, computers: Computers
    ) -> None:
        self.room = room
        self.audience = audience
        #: Once set, the room has to be loaded again, if it is still there.
        self.is_retired = False
        self._scribe, self._chores, self._computers = scribe, chores, computers
        self._lock = asyncio.Lock()
        self._errand: asyncio.Task[None] | None = None
        self._errand_is_for: tuple[int, str | None, int | None] | None = None
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_is_due = math.inf
        self._go_on()

    @property
    def is_at_rest(self) -> bool:
        """Whether nothing would be lost by unloading it."""
        return not (self.audience.lines or self._lock.locked() or self.room.timed)

    async def change(self, act: Callable[[Room], None]) -> None:
        """Do *act* to the room, store it and tell everyone. If this raises, *act* was not done."""
        async with self._lock:
            if self._time_left() == 0:
                await self._commit(play.call_time)
            await self._commit(act)

    async def welcome(self, visitor: Visitor) -> None:
        """Give back a seat that was taken for absence, even by a change still being stored."""
        if not self.room.seat_of(visitor.holder):
            return
        async with self._lock:
            player = self.room.seat_of(visitor.holder)
            if player and self.room.place(player).away == "absent":
                await self._commit(lambda room: seating.resume(room, visitor))

    async def close(self, check: Callable[[], None]) -> None:
        """Delete the room, unless *check* raises."""
        async with self._lock:
            self._check_current()
            check()
            await self._store(Write.closing(self.room), self._turn_out)

    def retire(self) -> None:
        """Stop. Whoever is still connected connects again."""
        self.is_retired = True
        self._drop_errand()
        self._drop_alarm()
        for line in self.audience.lines:
            line.close(RECONNECT)

    def _turn_out(self) -> None:
        for line in self.audience.lines:
            line.refuse(no_such_room(), final=True)
        self.retire()

    async def _commit(self, act: Callable[[Room], None]) -> None:
        self._check_current()
        changed, charged = self.room.copy(), time.monotonic()
        play.spend(changed, self.audience.elapsed_ms)
        act(changed)
        write, move = Write.of(self.room, changed), showing.move(self.room, changed)
        self._chores.hold()
        try:
            await self._store(write, partial(self._adopt, changed, move, charged))
        except StorageError:
            if self.room.timed:  # nobody is to lose on time while the disk would refuse their move
                self.audience.restart_turn()
            raise
        else:
            self._go_on()
        finally:
            self._chores.release()

    def _adopt(self, stored: Room, move: showing.Moved | None, charged: float) -> None:
        is_new_turn = stored.revision != self.room.revision
        self.room, self.audience.since = stored, time.monotonic() if is_new_turn else charged
        self.audience.show(stored, move)

    async def _store(self, write: Write, then: Callable[[], None]) -> None:
        try:
            await self._scribe.write(write, then)
        except StaleError:  # another process has written to it
            self.retire()
            raise

    def _check_current(self) -> None:
        if self.is_retired:
            raise Refused(503, Text("the room is being opened again; try once more"))

    def _time_left(self) -> float | None:
        """The seconds on the running clock, if one is running."""
        if not (self.room.clock and (player := self.room.timed)):
            return None
        return max(0, self.room.clock.left[player - 1] - self.audience.elapsed_ms) / 1000

    def _go_on(self) -> None:
        """Start whatever happens next if nobody acts, unless that is already under way."""
        room = self.room
        level = room.level_at(room.game.to_move) if room.awaits_move else None
        if self.is_retired or self._errand_is_for == (wanted := (room.revision, level, room.timed)):
            return
        self._drop_errand()
        self._errand_is_for = wanted
        if level:
            self._run_errand(level)
        elif (left := self._time_left()) is not None:
            self._wake_within(left)

    def _wake_within(self, seconds: float) -> None:
        """An earlier alarm will do, which spares nearly every move a timer of its own."""
        due = time.monotonic() + seconds
        if due < self._alarm_is_due:
            self._drop_alarm()
            self._alarm = asyncio.get_running_loop().call_later(seconds, self._wake)
            self._alarm_is_due = due

    def _wake(self) -> None:
        self._drop_alarm()
        if self.room.timed and not self._errand:
            self._run_errand(None)

    def _drop_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm, self._alarm_is_due = None, math.inf

    def _run_errand(self, level: str | None) -> None:
        self._errand = asyncio.create_task(self._keep_trying(level))

    def _drop_errand(self) -> None:
        # An errand that is in the middle of a write holds the lock, and so is the current task.
        if self._errand and self._errand is not asyncio.current_task():
            self._errand.cancel()
        self._errand = None

    async def _keep_trying(self, level: str | None) -> None:
        told = False
        while self._errand is asyncio.current_task():
            try:
                await (self._move_for(level) if level else self._watch_clock())
            except CubelineError as error:
                if not told:
                    for line in self.audience.lines:
                        line.refuse(error)
                told = True
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception:
                _log.exception("A room could not go on. This is a fault in cubeline.")
                return

    async def _move_for(self, level: str) -> None:
        room, earliest = self.room, time.monotonic() + limits.COMPUTER_PAUSE
        job, game = Job(room.host, room.id, room.revision, "move"), room.game.copy()
        move = await self._computers.alone(job, partial(self._computers.think, game, level))
        await asyncio.sleep(earliest - time.monotonic())
        await self.change(lambda changed: play.computer_move(changed, room.revision, move))

    async def _watch_clock(self) -> None:
        await asyncio.sleep(self._time_left() or 0)
        async with self._lock:
            if self._time_left() == 0:
                await self._commit(play.call_time)
