"""Running a request's work a slice at a time, on the one thread that a worker has.

A route's coroutine is driven by hand, with no event loop. Whatever it awaits ends in an
:data:`Event`, which tells the worker what to do before the next step.
"""

import time
from collections.abc import AsyncIterator, Callable, Coroutine, Generator
from contextlib import closing
from dataclasses import dataclass
from types import coroutine
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, cast

from cubeline import bots
from cubeline.api import problems
from cubeline.api.jobs import JobKey, JobKind, Model, StepsFactory, stream_line
from cubeline.api.routing import Reply
from cubeline.app.user import User
from cubeline.app.views import EngineView
from cubeline.bots.levels import searches
from cubeline.browser.database import BrowserDatabase, Refusal, refused
from cubeline.errors import CubelineError
from cubeline.limit import Limit
from cubeline.rules import Game, Move, Rules
from cubeline.steps import Steps, quietly

if TYPE_CHECKING:
    from cubeline.analysis.hints import Means

T = TypeVar("T")

#: The parts of the program that load behind the first game. See :mod:`cubeline.site.packs`.
Pack: TypeAlias = Literal["search", "library", "assistant", "pdf"]

#: - ``store``: take the next step alone among all tabs, with the database's file up to date. If
#:   that cannot be, answer with a ``Refusal``.
#: - ``keep``: that step has ended. Keep what it wrote, and answer with a ``Refusal`` or nothing.
#: - ``pause``: let other messages in.
#: - ``load``: unpack the pack that is named.
#: - ``head``, with a status and headers, and ``body``, with bytes: pass these to the page.
#: - ``fail``: the body is not whole.
Event: TypeAlias = tuple[Any, ...]

_SLICE_SECONDS = 0.008


@coroutine
def tell(*event: object) -> Generator[Event, Any, Any]:
    """Hand the worker an event, and return its answer."""
    return (yield event)


async def load(*packs: Pack) -> None:
    """Return once the files of these *packs* are there."""
    for pack in packs:
        await tell("load", pack)


@dataclass(frozen=True, slots=True)
class WorkerJobs:
    """The work of one request. The worker closes its coroutine when the page has left it."""

    user: User
    database: BrowserDatabase

    async def run(self, work: Callable[[], T], kind: JobKind = "request") -> T:
        """The result of *work*, once the browser has kept what it wrote."""
        result, refusal = await _storing(work)
        if not refusal:
            return result
        # That has been undone. Done again, work that can answer without storing will say so.
        try:
            with self.database.refusing(refusal):
                result, again = await _storing(work)
        except CubelineError:
            raise _not_kept(refusal) from None
        if again:
            raise _not_kept(again)
        return result

    async def finish(self, steps: StepsFactory[T], kind: JobKind) -> T:
        """The result of a generator."""
        with closing(steps(Limit())) as stepping:
            while not (found := await _advance(stepping, kind))[0]:
                pass
            return cast(T, found[1])

    def stream(
        self,
        steps: StepsFactory[Model],
        kind: JobKind,
        *,
        solving: Rules | None = None,
        status: int = 200,
    ) -> Reply:
        """A reply with a line for each model that a generator yields."""

        async def lines() -> AsyncIterator[bytes]:
            try:
                with closing(steps(Limit())) as stepping:
                    while not (found := await _advance(stepping, kind))[0]:
                        if found[1] is not None:
                            yield stream_line("news", found[1].model_dump_json())
            except CubelineError as error:
                _, problem = problems.explain(error, self.user.language)
                yield stream_line("problem", problem.model_dump_json())

        return Reply(lines(), "application/x-ndjson", status)

    async def choose(self, game: Game, level: str) -> Move:
        """The move that a computer of this *level* chooses."""
        if searches(level, game.rules):
            await load("search")
        thinking = bots.thinking(game, level, whole_lines=False)
        return (await self.finish(lambda _: quietly(thinking), "computer")).move

    async def means(self, rules: Rules) -> "Means":
        """Everything, since nothing is ever compiled here."""
        return "solver"

    def engine(self, rules: Rules) -> EngineView:
        """The worker downloads the engine unasked, and the page shows how far that has got."""
        return EngineView(ready=True, compiling=False)

    async def wait_for_assistant(self) -> None:
        """Return once the assistant's models are there."""
        await load("assistant")

    async def share(self, key: JobKey, work: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """The result of *work*. Only one page asks, and it leaves what it no longer wants."""
        return await work()

    def cancel(self, game_id: str, *, before: int | None = None) -> None:
        """No work is shared, so there is none to stop."""


def _not_kept(refusal: Refusal) -> problems.HttpError:
    return problems.HttpError(507, refused(refusal).why)


async def _storing(work: Callable[[], T]) -> tuple[T, Refusal | None]:
    if refusal := await tell("store"):
        raise _not_kept(refusal)
    return work(), await tell("keep")


async def _advance(stepping: Steps[T], kind: JobKind) -> tuple[bool, T | None]:
    """Take steps for a slice of time, or until one has news. Give whether they have ended, and
    their result or the news.
    """

    def steps() -> tuple[bool, T | None]:
        until = time.perf_counter() + _SLICE_SECONDS
        try:
            while (news := next(stepping)) is None and time.perf_counter() < until:
                pass
        except StopIteration as end:
            return True, end.value
        return False, news

    await tell("pause")
    if kind != "bulk":
        return steps()
    found, refusal = await _storing(steps)
    if refusal:
        raise _not_kept(refusal)
    return found
