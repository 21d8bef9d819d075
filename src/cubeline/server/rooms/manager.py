"""All the rooms of one server: loading them, letting go of them, and counting connections."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial

from cubeline.api.problems import HttpError
from cubeline.app.pacing import LONG_RECORD, expect_long_work
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.rooms import store
from cubeline.rooms.room import Room
from cubeline.server import limits
from cubeline.server.jobs.runner import ScheduledJobs
from cubeline.server.rooms import messages
from cubeline.server.rooms.actor import BatchWriter, RoomActor
from cubeline.server.rooms.channel import RoomChannel, Uptime
from cubeline.storage.database import Database

_log = logging.getLogger("cubeline.server")
_SWEEP_SECONDS = 3600


class RoomManager:
    """A room is in memory while it is in use, and for a minute or two after."""

    def __init__(self, database: Database, jobs: ScheduledJobs) -> None:
        self.database = database
        #: How many sockets may be open. A server lowers it to what the system allows.
        self.capacity = limits.MAX_CONNECTIONS
        self._jobs = jobs
        self._writer = BatchWriter(database)
        self._rooms: dict[str, RoomActor] = {}
        self._loading: dict[str, asyncio.Task[RoomActor]] = {}
        self._used: set[str] = set()
        self._connections: Counter[str] = Counter()
        self._total = 0
        self._uptime = Uptime()

    @asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """While the server runs, unload unused rooms, close idle ones, and keep time."""
        loops = self._unload(), self._sweep(), self._uptime.run(self._correct_clocks)
        tasks = [asyncio.create_task(work) for work in loops]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            self.stop()
            await self._writer.finish()

    def stop(self) -> None:
        """Stop every room. All that they hold is on the disk."""
        for actor in self._rooms.values():
            actor.stop()
        self._rooms.clear()

    async def room(self, room_id: str, jobs: ScheduledJobs) -> RoomActor:
        """The one copy of a room that is in memory. Loading it takes a turn of *jobs*."""
        actor = self._rooms.get(room_id)
        if actor is None or actor.is_stopped:
            if room_id not in self._loading:
                self._loading[room_id] = asyncio.create_task(self._load(room_id, jobs))
            actor = await asyncio.shield(self._loading[room_id])
        self._used.add(room_id)
        return actor

    def playing_in(self, holder: str) -> list[Room]:
        """The rooms in which *holder* has a seat and is connected."""
        return [
            actor.room
            for actor in (self._rooms.values() if holder in self._connections else ())
            if actor.room.seat_of(holder) and holder in actor.channel.connected
        ]

    async def rooms_of(self, holder: str, jobs: ScheduledJobs) -> list[messages.RoomSummaryView]:
        """The rooms that *holder* hosts or sits in. Each takes a turn, as its game is replayed."""

        def summary(stored: store.StoredRoom) -> messages.RoomSummaryView:
            return messages.summary(_replay(stored), holder, stored.updated)

        found = await jobs.run(partial(store.rooms_of, self.database, holder))
        return [await jobs.run(partial(summary, stored)) for stored in found]

    @contextmanager
    def connection(self, holder: str) -> Iterator[None]:
        """Count a socket against the limits while it is open."""
        if self._total >= self.capacity:
            raise HttpError(429, Text("this server has too many connections; try again later"))
        if self._connections[holder] >= (limit := limits.MAX_CONNECTIONS_EACH):
            raise HttpError(429, Text("you have {limit} rooms open; close a tab", limit=limit))
        self._total += 1
        self._connections[holder] += 1
        try:
            yield
        finally:
            self._total -= 1
            self._connections[holder] -= 1
            if not self._connections[holder]:
                del self._connections[holder]

    async def close_idle(self) -> None:
        """Close the rooms in which nothing has happened for a long time, and nobody is."""
        for room_id in await self._jobs.run(partial(store.idle, self.database)):
            if room_id not in self._rooms:
                try:
                    await (await self.room(room_id, self._jobs)).close(None)
                except CubelineError as error:
                    _log.error("An idle room could not be closed: %s", error)

    async def _load(self, room_id: str, jobs: ScheduledJobs) -> RoomActor:
        try:
            room = await jobs.run(lambda: _replay(store.find(self.database, room_id)))
            channel = RoomChannel(room, self._uptime, self._empty_since(room_id))
            actor = RoomActor(room, channel, self._writer, self._jobs)
            self._rooms[room_id] = actor
            self._used.add(room_id)
            return actor
        finally:
            del self._loading[room_id]

    def _empty_since(self, room_id: str) -> float:
        """The latest moment at which anyone can have been in a room that is being loaded."""
        now = self._uptime.now()
        return now if room_id in self._rooms else max(0, now - limits.UNLOAD_SECONDS)

    def _correct_clocks(self) -> None:
        """The pages went on counting while the server slept."""
        for actor in self._rooms.values():
            if actor.room.timed:
                actor.channel.send_state()

    async def _unload(self) -> None:
        while True:
            await asyncio.sleep(limits.UNLOAD_SECONDS)
            used, self._used = self._used, set()
            for room_id, actor in list(self._rooms.items()):
                if not (actor.is_idle or actor.is_stopped):
                    self._used.add(room_id)
                elif room_id not in used:
                    self._rooms.pop(room_id).stop()

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            try:
                await self.close_idle()
            except CubelineError as error:
                _log.error("Idle rooms could not be listed: %s", error)


def _replay(stored: store.StoredRoom) -> Room:
    if len(stored.record) > LONG_RECORD:
        expect_long_work()
    return store.replay(stored)
