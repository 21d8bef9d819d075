"""The one lane for all analysis, apart from the games' computers. Called on the event loop."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from cubeline import bots
from cubeline.rules import Rules
from cubeline.server import limits
from cubeline.server.engines import Engines, load_module
from cubeline.server.problems import Refused
from cubeline.server.turns import Rota, Stop
from cubeline.text import Text

T = TypeVar("T")


class Lane:
    """Each job has a thread, but only half of the cores, and at most four, work at any moment."""

    def __init__(self) -> None:
        self.solvers = Engines(_prepare)
        self._rota = Rota(max(1, min(4, (os.cpu_count() or 2) // 2)))
        self._threads = ThreadPoolExecutor(limits.MAX_ANALYSES, "cubeline-analysis")
        #: The jobs that have not been stopped.
        self.jobs: set[Stop] = set()
        self._is_closed = False

    def start(
        self, owner: str, rules: Rules, work: Callable[[threading.Event], T]
    ) -> asyncio.Task[T]:
        """Take on *work*, or refuse it at once. Cancelling the task sets its event.

        It begins once the engine and the solver for *rules* are loaded.
        """
        self._check_open()
        if sum(job.owner == owner for job in self.jobs) >= limits.MAX_ANALYSES_EACH:
            raise Refused(429, Text("you have too many analyses under way; close one, then retry"))
        if len(self.jobs) >= limits.MAX_ANALYSES:
            raise Refused(429, Text("too many people are analysing; try again in a moment"))
        stop = Stop(self._rota, owner)

        def forget(task: asyncio.Task[T]) -> None:
            stop.set()
            self.jobs.remove(stop)
            if not task.cancelled():
                task.exception()  # or asyncio complains when nobody is left to hear of it

        self.jobs.add(stop)
        task = asyncio.create_task(self._do(rules, work, stop))
        task.add_done_callback(forget)
        return task

    def close(self) -> None:
        """Stop every job, and take no more."""
        self._is_closed = True
        for job in self.jobs:
            job.set()
        self._threads.shutdown(wait=False)

    async def _do(self, rules: Rules, work: Callable[[threading.Event], T], stop: Stop) -> T:
        def in_turns() -> T:
            with stop.taking_turns():
                return work(stop)

        await self.solvers.ready(rules)
        self._check_open()
        result = await asyncio.get_running_loop().run_in_executor(self._threads, in_turns)
        self._check_open()  # or what was cut short would pass for finished
        return result

    def _check_open(self) -> None:
        if self._is_closed:
            raise Refused(503, Text("the server is stopping; your game is saved"))


def _prepare(rules: Rules, on_compile: Callable[[], None]) -> None:
    analysis = load_module("cubeline.analysis")
    bots.prepare(rules, "expert", on_compile=on_compile)
    analysis.prepare(rules, on_compile=on_compile)
