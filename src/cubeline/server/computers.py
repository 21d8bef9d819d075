"""Computers thinking, on threads of their own. Everything here is called on the event loop."""

import asyncio
import itertools
import os
import sys
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, cast

from cubeline import bots
from cubeline.bots.levels import STYLES
from cubeline.rules import Game, Move
from cubeline.server import limits
from cubeline.server.engines import Engines
from cubeline.server.problems import Refused
from cubeline.storage.errors import StaleError
from cubeline.text import Text

T = TypeVar("T")

#: How many searches of one level run at once.
WORKERS = max(2, min(4, (os.cpu_count() or 2) - 1))

_numbers = itertools.count()


def _give_way() -> None:
    """Let people's moves go before this thread's thinking. Only Linux gives a thread a priority."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)


class Job(NamedTuple):
    """What tells one search from another."""

    owner: str
    game_id: str
    revision: int
    purpose: str


class Computers:
    """The searches under way. The levels have separate threads, so quick ones never queue long."""

    def __init__(self) -> None:
        self.engines = Engines()
        self._lanes = {
            lane: ThreadPoolExecutor(WORKERS, f"cubeline-{lane}", _give_way)
            for lane in ("quick", "strong", "expert")
        }
        self._tasks: dict[Job, asyncio.Task[Any]] = {}
        self._is_closed = False

    async def think(self, game: Game, level: str, time_ms: int | None = None) -> Move:
        """The move that *level* chooses. Cancelling this stops the search."""
        if level in STYLES:
            await self.engines.ready(game.rules)
        return await self.work(
            level, lambda stop: bots.choose(game, level, time_ms=time_ms, stop=stop)
        )

    async def work(self, level: str, search: Callable[[threading.Event], T]) -> T:
        """The result of ``search(stop)``, on one of *level*'s threads. Cancelling sets *stop*."""
        lane, stop = self._lanes.get(level, self._lanes["quick"]), threading.Event()
        try:
            return await asyncio.get_running_loop().run_in_executor(lane, search, stop)
        finally:
            stop.set()

    async def share(self, job: Job, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The result of *work*, which is done once for everyone who asks for *job* meanwhile.

        It runs to its end even if they all leave, unless :meth:`stop` makes it stale.
        """
        task = self._tasks.get(job) or self._begin(job, work)
        await asyncio.wait([task])
        if task.cancelled():
            self._check_open()
            raise StaleError
        return cast(T, task.result())

    async def alone(self, job: Job, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The result of *work*, within the same limits. Cancelling this stops it."""
        return await self._begin(job._replace(purpose=f"{job.purpose} {next(_numbers)}"), work)

    def stop(self, game_id: str, *, before: int | None = None) -> None:
        """Stop the searches in a game: all of them, or those from *before* a revision."""
        for job, task in self._tasks.items():
            is_stale = job.game_id == game_id and (before is None or job.revision < before)
            if is_stale and task is not asyncio.current_task():
                task.cancel()

    def close(self) -> None:
        """Stop every search, and take no more."""
        self._is_closed = True
        for task in self._tasks.values():
            task.cancel()
        for lane in self._lanes.values():
            lane.shutdown(wait=False, cancel_futures=True)

    def _begin(self, job: Job, work: Callable[[], Coroutine[Any, Any, T]]) -> asyncio.Task[T]:
        self._check_open()
        own = sum(other.owner == job.owner for other in self._tasks)
        if own >= limits.MAX_SEARCHES_EACH or len(self._tasks) >= limits.MAX_SEARCHES:
            raise Refused(429, Text("the computer has too many games to think about; try again"))

        def forget(task: asyncio.Task[T]) -> None:
            del self._tasks[job]
            if not task.cancelled():
                task.exception()  # or asyncio complains when nobody is left to hear of it

        task = self._tasks[job] = asyncio.create_task(work())
        task.add_done_callback(forget)
        return task

    def _check_open(self) -> None:
        if self._is_closed:
            raise Refused(503, Text("the server is stopping; your game is saved"))
