"""A room in memory. It takes changes one at a time, and stores each before anyone hears of it.

:class:`RoomActor` is one room, and :class:`BatchWriter` writes the changes of all of them.
"""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Sequence
from functools import partial

from cubeline.api.problems import HttpError
from cubeline.app.pacing import LONG_GAME
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.rooms import actions
from cubeline.rooms.room import Room, Visitor, no_such_room
from cubeline.rooms.store import RoomWrite
from cubeline.server import limits
from cubeline.server.jobs.runner import ScheduledJobs
from cubeline.server.jobs.scheduler import Requester
from cubeline.server.rooms.channel import RECONNECT, RoomChannel
from cubeline.storage.database import Database, QuotaError, StaleError, StorageError
from cubeline.storage.owners import LOCAL

#: The least time from one transaction's start to the next's, in seconds. A transaction costs half
#: as much as all the rest of a move, so a busy server gathers a few moves for each.
_INTERVAL = 0.004

_log = logging.getLogger("cubeline.server")
_RETRY_SECONDS = 2.0


class RoomActor:
    """A loaded room. It goes on by itself when a computer is to move, or a clock runs out."""

    def __init__(
        self, room: Room, channel: RoomChannel, writer: "BatchWriter", jobs: ScheduledJobs
    ) -> None:
        self.room = room
        self.channel = channel
        #: Once set, the room has to be loaded again, if it is still there.
        self.is_stopped = False
        self._writer, self._server_jobs = writer, jobs
        self._lock = asyncio.Lock()
        #: Makes the computer's move or watches the clock, for a revision, level and timed player.
        self._task: asyncio.Task[None] | None = None
        self._task_is_for: tuple[int, str | None, int | None] | None = None
        #: When the task, if it is waiting to look at the clock, will do so.
        self._watch_ends = math.inf
        self._schedule_next()

    @property
    def is_idle(self) -> bool:
        """Whether nothing would be lost by unloading it."""
        return not (self.channel.connections or self._lock.locked() or self.room.timed)

    @property
    def _jobs(self) -> ScheduledJobs:
        """A room's own work takes its host's turns."""
        return self._server_jobs.of(Requester("rooms", self.room.host))

    async def change(self, act: Callable[[Room], None]) -> None:
        """Do *act* to the room, store it and tell everyone. If this raises, *act* was not done."""
        async with self._lock:
            if self._time_left() == 0:
                await self._commit(actions.time_out)
            await self._commit(act)

    async def welcome(self, visitor: Visitor) -> None:
        """Give back a seat that was taken for absence, even by a change still being stored.

        A rematch that was waiting only for *visitor* to come back begins.
        """
        if not self.room.seat_of(visitor.holder):
            return
        async with self._lock:
            if (player := self.room.seat_of(visitor.holder)) is None:
                return
            if visitor.owner == LOCAL and self.room.seat(player).visitor != visitor:
                await self._commit(lambda room: actions.sign_in(room, visitor))
            if actions.is_rematch_due(self.room, self.channel.connected):
                await self._commit(actions.begin_rematch)
            elif self.room.level_at(player) and self.room.seat(player).away == "absent":
                await self._commit(lambda room: actions.resume(room, visitor))

    async def close(self, host: Visitor | None) -> None:
        """Delete the room, for its *host* or, with ``None``, because it has long been idle."""
        async with self._lock:
            self._check_current()
            if host:
                with self.room.session().names.rewording():
                    self._check_may_close(host)
            await self._store(partial(RoomWrite.closing, self.room))
            for connection in self.channel.connections:
                connection.refuse(no_such_room(), final=True)
            self.stop()

    def stop(self) -> None:
        """Stop. Whoever is still connected connects again."""
        self.is_stopped = True
        self._cancel_task()
        for connection in self.channel.connections:
            connection.close(RECONNECT)

    async def _commit(self, act: Callable[[Room], None]) -> None:
        self._check_current()
        changed, charged = self.room.copy(), self.channel.now()
        actions.spend(changed, self.channel.elapsed_ms)
        act(changed)
        if actions.is_rematch_due(changed, self.channel.connected):
            actions.begin_rematch(changed)
        try:
            await self._store(partial(RoomWrite.of, self.room, changed))
        except StorageError:
            if self.room.timed:  # nobody is to lose on time while the disk would refuse their move
                self.channel.restart_turn()
            raise
        is_new_turn = changed.revision != self.room.revision
        self.room, self.channel.since = changed, self.channel.now() if is_new_turn else charged
        self.channel.show(changed)
        self._schedule_next()

    async def _store(self, prepare: Callable[[], RoomWrite]) -> None:
        # A usual game's record is written out sooner than that could be handed to a thread.
        is_long = self.room.game.ply > LONG_GAME
        write = await self._jobs.run(prepare) if is_long else prepare()
        try:
            await self._writer.write(write)
        except StaleError:  # another process has written to it
            self.stop()
            raise

    def _check_may_close(self, host: Visitor) -> None:
        """A game under way needs its other players to have gone."""
        room = self.room
        room.check_host(host)
        for player, seat in enumerate(room.seats, start=1):
            is_in = room.phase == "playing" and player not in room.game.taken_over
            if is_in and seat.visitor and seat.visitor.holder != host.holder:
                self.channel.check_gone(player)

    def _check_current(self) -> None:
        if self.is_stopped:
            raise HttpError(503, Text("the room is being opened again; try once more"))

    def _time_left(self) -> float | None:
        """The seconds on the running clock, if one is running."""
        if not (self.room.clock and (player := self.room.timed)):
            return None
        return max(0, self.room.clock.left[player - 1] - self.channel.elapsed_ms) / 1000

    def _schedule_next(self) -> None:
        """Start whatever happens next if nobody acts, unless that is already under way."""
        room = self.room
        level = room.level_at(room.game.to_move) if room.awaits_move else None
        if self.is_stopped or self._task_is_for == (wanted := (room.revision, level, room.timed)):
            return
        self._task_is_for = wanted
        if (left := self._time_left()) is not None and self._watch_ends <= time.monotonic() + left:
            return  # the last turn's watch is early enough for this one
        self._cancel_task()
        if level or room.timed:
            self._task = asyncio.create_task(self._keep_trying(level))

    def _cancel_task(self) -> None:
        # A task that is in the middle of a write holds the lock, and so is the current task.
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._task, self._watch_ends = None, math.inf

    async def _keep_trying(self, level: str | None) -> None:
        told = False
        while self._task is asyncio.current_task():
            try:
                await (self._move_for(level) if level else self._watch_clock())
            except CubelineError as error:
                if not told:
                    for connection in self.channel.connections:
                        connection.refuse(error)
                told = True
                await asyncio.sleep(_RETRY_SECONDS)
            except Exception:
                _log.exception("A room could not go on. This is a fault in cubeline.")
                return

    async def _move_for(self, level: str) -> None:
        room, earliest = self.room, time.monotonic() + limits.COMPUTER_PAUSE
        move = await self._jobs.choose(room.game.copy(), level)
        await asyncio.sleep(earliest - time.monotonic())
        await self.change(lambda changed: actions.computer_move(changed, room.revision, move))

    async def _watch_clock(self) -> None:
        left = self._time_left() or 0
        self._watch_ends = time.monotonic() + left
        await asyncio.sleep(left)
        self._watch_ends = math.inf
        async with self._lock:
            if self._time_left() == 0:
                await self._commit(actions.time_out)


class BatchWriter:
    """Changes that arrive during one sync share the next, so a slow disk costs little speed.

    A transaction holds many visitors' changes, and must end even while the server stops, so it is
    not one of the scheduler's jobs.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[asyncio.Future[None], RoomWrite] = {}
        self._task: asyncio.Task[None] | None = None

    def write(self, change: RoomWrite) -> asyncio.Future[None]:
        """Hand in *change*. The future is done once it is on the disk, or fails if it is not."""
        loop = asyncio.get_running_loop()
        self._waiting[done := loop.create_future()] = change
        if self._task is None or self._task.done():
            self._task = loop.create_task(self._work())
        return done

    async def finish(self) -> None:
        """Wait for what has been handed in."""
        if self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def _work(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, {}
            next_due = time.monotonic() + _INTERVAL
            try:
                errors = await asyncio.to_thread(self._commit, list(batch.values()))
            except Exception as failure:
                errors = [failure] * len(batch)
            for done, error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)
            await asyncio.sleep(next_due - time.monotonic())

    def _commit(self, changes: Sequence[RoomWrite]) -> list[Exception | None]:
        """One transaction. A change that is refused has done nothing, and fails alone."""
        errors: list[Exception | None] = [None] * len(changes)
        with self._database.writing() as connection:
            for index, change in enumerate(changes):
                try:
                    change.run(connection)
                except (StaleError, QuotaError) as error:
                    errors[index] = error
        return errors
