"""How routes and rooms have work done: a call, or a generator from ``app``, in a visitor's turn.

Everything here is called on the event loop. The work itself runs on one of the scheduler's threads.
Its progress can be sent as a stream of JSON lines, which stops the job when its client leaves.
"""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from pydantic import BaseModel
from starlette.requests import HTTPConnection
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from cubeline import bots
from cubeline.api.jobs import JobKey, JobKind, StepsFactory, stream_line
from cubeline.app.views import EngineView
from cubeline.bots.levels import is_slow, searches
from cubeline.errors import CubelineError
from cubeline.rules import Game, Move, Rules
from cubeline.server import problems
from cubeline.server.jobs.scheduler import FairScheduler, Requester, server_stopping
from cubeline.server.jobs.warmup import Warmup
from cubeline.storage.database import StaleError

if TYPE_CHECKING:
    from cubeline.analysis.hints import Means

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

# Compiled code is worth this wait while it loads. Code that is being compiled is not waited for.
_POLLS, _POLL_SECONDS = 20, 0.05
_STREAM_POLL_SECONDS = 0.25  # between looks at whether the solver is being compiled


class JobStream(StreamingResponse):
    """Sends what :attr:`task` puts. *solver* gives the status of a solver that it waits for."""

    task: asyncio.Task[Any]

    def __init__(self, status: int, solver: Callable[[], EngineView] | None) -> None:
        super().__init__((), status, {"x-accel-buffering": "no"}, "application/x-ndjson")
        self._solver = solver
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[bytes | None] = asyncio.Queue()

    def put(self, model: BaseModel) -> None:
        """On the job's thread: send *model* as the next line."""
        line = stream_line("news", model.model_dump_json())
        self._loop.call_soon_threadsafe(self._lines.put_nowait, line)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # Starlette's own would notice that the client has gone only when it had something to send.
        self.task.add_done_callback(lambda _: self._lines.put_nowait(None))
        self.body_iterator = self._body(problems.language(HTTPConnection(scope)))
        sending = asyncio.create_task(self.stream_response(send))
        leaving = asyncio.create_task(self.listen_for_disconnect(receive))
        try:
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
            if sending.done():
                sending.result()
        finally:
            for task in (sending, leaving, self.task):
                task.cancel()

    async def _body(self, language: str) -> AsyncIterator[bytes]:
        while self._solver and not (self.task.done() or (solver := self._solver()).ready):
            if solver.compiling:
                yield stream_line("compiling", "true")
                break
            await asyncio.wait([self.task], timeout=_STREAM_POLL_SECONDS)
        while line := await self._lines.get():
            yield line
        try:
            self.task.result()
        except CubelineError as error:
            _, problem = problems.explain(error, language)
            yield stream_line("problem", problem.model_dump_json())


@dataclass(frozen=True, slots=True)
class ScheduledJobs:
    """Runs work in one requester's turns. A server makes one, and the others with :meth:`of`."""

    requester: Requester = field(default=Requester("rooms", ""))
    scheduler: FairScheduler = field(default_factory=FairScheduler)
    warmup: Warmup = field(default_factory=Warmup)
    _shared: dict[JobKey, asyncio.Task[Any]] = field(default_factory=dict)

    def of(self, requester: Requester) -> Self:
        """The same scheduler, in *requester*'s turns."""
        return replace(self, requester=requester)

    async def run(self, work: Callable[[], T], kind: JobKind = "request") -> T:
        """The result of *work*, which needs no signal to stop."""
        return await self.scheduler.start(self.requester, kind, lambda _: work())

    async def finish(self, steps: StepsFactory[T], kind: JobKind) -> T:
        """The result of a generator. Cancelling this closes it at its next step."""
        return await self.scheduler.start(
            self.requester, kind, lambda stop: _step_through(steps, stop, lambda _: None)
        )

    def stream(
        self,
        steps: StepsFactory[Model],
        kind: JobKind,
        *,
        solving: Rules | None = None,
        status: int = 200,
    ) -> Response:
        """A response with a line for each model that a generator yields, while the client stays.

        The job first waits for the solver of the game that it is *solving*.
        """
        solver = after = None
        if solving:
            solver = partial(self.warmup.status, solving, "solver")
            after = partial(self.warmup.wait_for_kernels, solving, "solver")
        response = JobStream(status, solver)
        response.task = self.scheduler.start(
            self.requester, kind, lambda stop: _step_through(steps, stop, response.put), after=after
        )
        return response

    async def choose(self, game: Game, level: str) -> Move:
        """The move that a computer of this *level* chooses. Cancelling this stops the search."""
        rules = game.rules
        wait = partial(self.warmup.wait_for_kernels, rules, "search")
        return await self.scheduler.start(
            self.requester,
            "expert" if is_slow(level, rules) else "computer",
            lambda stop: bots.choose(game, level, time_ms=None, stop=stop),
            after=wait if searches(level, rules) else None,
        )

    async def means(self, rules: Rules) -> "Means":
        """What a hint or a piece of advice may use, without waiting for anything to compile."""
        for _ in range(_POLLS):
            search, solver = self.warmup.status(rules), self.warmup.status(rules, "solver")
            if solver.ready:
                return "solver"
            if search.compiling or solver.compiling:
                break
            await asyncio.sleep(_POLL_SECONDS)
        await self.warmup.wait_for_imports()
        return "engine" if search.ready else "rules"

    def engine(self, rules: Rules) -> EngineView:
        """Start loading the engine for *rules* if need be, and say how far that has got."""
        return self.warmup.status(rules)

    async def wait_for_assistant(self) -> None:
        """Return once the assistant can answer, or refuse if its model cannot be loaded."""
        await self.warmup.wait_for_assistant()

    async def share(self, key: JobKey, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The result of *work*, which is done once for everyone who asks with *key* meanwhile.

        It runs to its end even if they all leave, unless :meth:`cancel` makes it stale.
        """

        def forget(task: asyncio.Task[T]) -> None:
            del self._shared[key]
            if not task.cancelled():
                task.exception()  # or asyncio complains when nobody is left to hear of it

        if (task := self._shared.get(key)) is None:
            task = self._shared[key] = asyncio.create_task(work())
            task.add_done_callback(forget)
        await asyncio.wait([task])
        if task.cancelled():
            self.scheduler.check_open()
            raise StaleError
        return cast(T, task.result())

    def cancel(self, game_id: str, *, before: int | None = None) -> None:
        """Stop the shared work in a game: all of it, or what was for *before* a revision."""
        for key, task in self._shared.items():
            is_stale = key.game_id == game_id and (before is None or key.revision < before)
            if is_stale and task is not asyncio.current_task():
                task.cancel()

    def close(self) -> None:
        """Stop everyone's work, that which waits for a kernel too, and take no more."""
        self.scheduler.close()
        for task in self._shared.values():
            task.cancel()


def _step_through(steps: StepsFactory[T], stop: threading.Event, put: Callable[[T], None]) -> T:
    """Run a generator to its end. Asking *stop* between steps is what gives way to other jobs."""
    with closing(steps(stop)) as stepping:
        while not stop.is_set():
            try:
                value = next(stepping)
            except StopIteration as end:
                return cast(T, end.value)
            if value is not None:
                put(value)
    raise server_stopping()  # any other reason to stop has left nobody to tell
