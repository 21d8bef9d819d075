"""Writing rooms' changes to the disk."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cubeline.rooms.writes import Write
from cubeline.server import limits
from cubeline.storage.database import Database
from cubeline.storage.errors import StaleError

_Errors = list[Exception | None]

#: How many of the latest syncs count, roughly, towards the disk's pace.
_MEMORY = 16
#: With so many changes in hand, a sync waits for no more.
_ENOUGH = 16


class _Job(NamedTuple):
    change: Write
    then: Callable[[], None]
    done: asyncio.Future[None]

    def settle(self, error: Exception | None) -> None:
        if error is None:
            try:
                self.then()
            except Exception as fault:  # for its own room to meet, and no other
                error = fault
        if self.done.cancelled():
            return
        if error:
            self.done.set_exception(error)
        else:
            self.done.set_result(None)


class Scribe:
    """Changes that arrive during one sync share the next, so a slow disk costs little speed.

    Handing a write to a thread and back takes longer than a quick disk does. So the loop makes it
    itself, unless the disk has lately been slow, or something else is writing.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._jobs: list[_Job] = []
        self._task: asyncio.Task[None] | None = None
        self._pace = limits.QUICK_SYNC

    def write(self, change: Write, then: Callable[[], None]) -> asyncio.Future[None]:
        """Hand in *change*. The future is done once it is on the disk, or fails if it is not.

        *then* is called as soon as it is there, ahead of whatever has arrived in the meantime.
        """
        loop = asyncio.get_running_loop()
        self._jobs.append(_Job(change, then, done := loop.create_future()))
        if self._task is None or self._task.done():
            self._task = loop.create_task(self._work())
        return done

    async def finish(self) -> None:
        """Wait for what has been handed in."""
        if self._task and not self._task.done():
            await asyncio.shield(self._task)

    async def _work(self) -> None:
        while self._jobs:
            await self._gather()
            jobs, self._jobs = self._jobs, []
            changes = [job.change for job in jobs]
            errors = self._commit(changes, wait=False) if self._pace < limits.QUICK_SYNC else None
            if errors is None:
                errors = await asyncio.to_thread(self._commit, changes, wait=True)
            assert errors is not None
            for job, error in zip(jobs, errors, strict=True):
                job.settle(error)

    async def _gather(self) -> None:
        """Moves come in bursts. One that has already arrived is not to miss this sync."""
        while True:
            known = len(self._jobs)
            await asyncio.sleep(0)
            if not known < len(self._jobs) < _ENOUGH:
                return

    def _commit(self, changes: list[Write], *, wait: bool) -> _Errors | None:
        once, began = len(changes) == 1 and changes[0].is_one_statement, time.monotonic()
        try:
            return self._database.write_quickly(partial(_run, changes), once=once, wait=wait)
        except Exception as error:
            return [error] * len(changes)
        finally:
            self._pace += (time.monotonic() - began - self._pace) / _MEMORY


def _run(changes: list[Write], connection: sqlite3.Connection) -> _Errors:
    errors: _Errors = [None] * len(changes)
    for index, change in enumerate(changes):
        try:
            change.run(connection)
        except StaleError as error:
            errors[index] = error
    return errors
