"""Writing rooms' changes to the disk, on a thread of its own."""

import asyncio
import queue
import sqlite3
import threading
from contextlib import suppress
from functools import partial

from cubeline.rooms.writes import Write
from cubeline.storage.database import Database
from cubeline.storage.errors import StaleError

_Job = tuple[Write, asyncio.Future[None]]


class Scribe:
    """Changes that arrive during one sync share the next, so a slow disk costs little speed."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None

    def write(self, change: Write) -> asyncio.Future[None]:
        """Hand in *change*. The future is done once it is on the disk, or fails if it is not."""
        loop = asyncio.get_running_loop()
        if self._thread is None:
            self._thread = threading.Thread(
                target=self._work, args=(loop,), name="cubeline-scribe", daemon=True
            )
            self._thread.start()
        done = loop.create_future()
        self._jobs.put((change, done))
        return done

    def close(self) -> None:
        """Finish what has been handed in."""
        if self._thread:
            self._jobs.put(None)
            self._thread.join()
            self._thread = None

    def _work(self, loop: asyncio.AbstractEventLoop) -> None:
        while True:
            taken = [self._jobs.get()]
            while not self._jobs.empty():
                taken.append(self._jobs.get())
            if jobs := [job for job in taken if job]:
                errors = self._commit([change for change, _ in jobs])
                with suppress(RuntimeError):  # the loop has closed
                    loop.call_soon_threadsafe(_settle, jobs, errors)
            if len(jobs) < len(taken):
                return

    def _commit(self, changes: list[Write]) -> list[Exception | None]:
        once = len(changes) == 1 and changes[0].is_one_statement
        try:
            return self._database.write_quickly(partial(_run, changes), once=once)
        except Exception as error:
            return [error] * len(changes)


def _run(changes: list[Write], connection: sqlite3.Connection) -> list[Exception | None]:
    errors: list[Exception | None] = [None] * len(changes)
    for index, change in enumerate(changes):
        try:
            change.run(connection)
        except StaleError as error:
            errors[index] = error
    return errors


def _settle(jobs: list[_Job], errors: list[Exception | None]) -> None:
    for (_, done), error in zip(jobs, errors, strict=True):
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)
