"""The one scheduler: all work that leaves the event loop waits here for its turn on a thread.

Work is sorted into pools by what it costs, so that a move never waits behind an import, nor a
quick computer behind an expert. Within a pool, network addresses take turns, and so do the visitors
at one address. However much one of them asks for, another waits for one turn at most.
"""

import asyncio
import os
import sys
import threading
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from cubeline.api.jobs import JobKind
from cubeline.api.problems import HttpError
from cubeline.app.pacing import LongWork, pacer
from cubeline.i18n import Text
from cubeline.workers import cores

T = TypeVar("T")

_TURN_SECONDS = 0.03
#: In seconds: how long bulk work goes on before it lets quicker work pass, the longest that it then
#: waits, and how soon an event loop answers when it has nothing else to do.
_BULK_SLICE, _BULK_PAUSE, _IDLE_LOOP = 0.002, 0.005, 0.0005
_MOST_THREADS = 1024  # more than the pools ever let begin


class Requester(NamedTuple):
    """Whom work is for. A visitor can get a new cookie at will, but not a new address."""

    address: str
    visitor: str


class JobLimits(NamedTuple):
    """A number of jobs: for one visitor, for one address, and in all."""

    visitor: int
    address: int
    total: int


@dataclass(frozen=True, slots=True, kw_only=True)
class PoolPolicy:
    """How one kind of work is shared out."""

    #: The jobs that work at one moment.
    running: JobLimits
    #: The jobs that are working or waiting. One more is refused.
    admitted: JobLimits
    #: Whether a job is paused after a short turn. Otherwise its turn lasts until it ends.
    is_sliced: bool = False
    #: Whether the system is asked to put other threads first.
    is_background: bool = False


def default_policies() -> dict[JobKind, PoolPolicy]:
    """The policies that suit this machine."""
    searches, analyses = max(2, min(4, cores() - 1)), max(1, min(4, cores() // 2))
    thinking = PoolPolicy(
        running=JobLimits(searches - 1, searches, searches),
        admitted=JobLimits(16, 192, 256),
        is_background=True,
    )
    return {
        "request": PoolPolicy(running=JobLimits(2, 8, 12), admitted=JobLimits(256, 2048, 4096)),
        # Bulk work is mostly Python, which runs on one core however many threads share it.
        "bulk": PoolPolicy(running=JobLimits(1, 2, 3), admitted=JobLimits(64, 128, 192)),
        "computer": thinking,
        "expert": thinking,
        "analysis": PoolPolicy(
            running=JobLimits(analyses, analyses, analyses),
            admitted=JobLimits(4, 16, 20),
            is_sliced=True,
        ),
        # A turn is a page. Each job that has begun keeps a process of about 600 MB.
        "recognition": PoolPolicy(
            running=JobLimits(1, 1, 1), admitted=JobLimits(2, 3, 4), is_sliced=True
        ),
    }


class Job(threading.Event):
    """One piece of work, its signal to stop, and the ``pacer`` of the ``app`` code that it runs.

    Asking whether it is set is also where a sliced job gives way to others. Searches ask every few
    milliseconds, so they share the cores without knowing of the scheduler.
    """

    #: While it is queued or at work: where its result goes, and what to call when its turn comes.
    future: Future[Any]
    resume: Callable[[], object]

    def __init__(self, scheduler: "FairScheduler", requester: Requester, pool: "_Pool") -> None:
        super().__init__()
        self.scheduler, self.requester, self.pool = scheduler, requester, pool
        self.turn_ends = 0.0
        self.loop = asyncio.get_running_loop()

    def is_set(self) -> bool:
        is_due = self.pool.policy.is_sliced and time.monotonic() >= self.turn_ends
        if is_due and pacer.get() is self and not super().is_set():
            self.scheduler.give_way(self, self.pool)
        return super().is_set()

    def expect_long_work(self, kind: LongWork) -> None:
        """Move from the ``request`` pool to ``bulk``, or from there to ``recognition``.

        In any other pool, such as that of this *kind* already, it does nothing.
        """
        pools = self.scheduler.pools
        if self.pool is pools["request" if kind == "bulk" else "bulk"]:
            self.scheduler.give_way(self, pools[kind])
            if self.is_set():
                raise server_stopping()

    def in_slices(self, items: Iterable[T]) -> Iterator[T]:
        """*items*, for a long loop in Python. In bulk work, it pauses for whatever is quicker.

        Threads get equal shares of the interpreter, and lose much of those in handing it over. So
        beside one such loop, the event loop and every request would take several times as long.
        """
        if self.pool is not self.scheduler.pools["bulk"]:
            yield from items
            return
        slice_ends = time.monotonic() + _BULK_SLICE
        for item in items:
            yield item
            if time.monotonic() >= slice_ends:
                self.scheduler.wait_until_idle(self.loop)
                slice_ends = time.monotonic() + _BULK_SLICE


class _JobCounter:
    """How many jobs each visitor and each address has."""

    def __init__(self, most: JobLimits) -> None:
        self._most = most
        self._visitors: Counter[Requester] = Counter()
        self._addresses: Counter[str] = Counter()
        self.total = 0

    def add(self, requester: Requester, jobs: int) -> None:
        self.total += jobs
        self._visitors[requester] += jobs
        self._addresses[requester.address] += jobs
        if not self._visitors[requester]:
            del self._visitors[requester]
        if not self._addresses[requester.address]:
            del self._addresses[requester.address]

    def is_full_at(self, address: str) -> bool:
        return self.total >= self._most.total or self._addresses[address] >= self._most.address

    def is_full_for(self, requester: Requester) -> bool:
        return self._visitors[requester] >= self._most.visitor


class _Pool:
    """The jobs of one kind. The scheduler's lock guards it."""

    def __init__(self, policy: PoolPolicy) -> None:
        self.policy = policy
        self.admitted, self.running = _JobCounter(policy.admitted), _JobCounter(policy.running)
        #: By address and then by visitor, each in the order in which they are to be served.
        self._waiting: dict[str, dict[Requester, deque[Job]]] = {}

    def admit(self, requester: Requester) -> None:
        if self.admitted.is_full_for(requester):
            text = Text("you have asked for too much at once; close a tab or wait, then try again")
            raise HttpError(429, text)
        if self.admitted.is_full_at(requester.address):
            raise HttpError(429, Text("the server has too much to do; try again in a moment"))
        self.admitted.add(requester, 1)

    def enqueue(self, job: Job) -> None:
        visitors = self._waiting.setdefault(job.requester.address, {})
        visitors.setdefault(job.requester, deque()).append(job)

    def end_turn(self, requester: Requester) -> None:
        """Free a place, and put its holder behind everyone who is waiting."""
        self.running.add(requester, -1)
        self._send_back(requester)

    def dispatch(self) -> None:
        """Give every free place to the job whose turn it is."""
        while requester := self._next():
            job = self._waiting[requester.address][requester].popleft()
            self._send_back(requester)
            self.running.add(requester, 1)
            job.resume()

    def _next(self) -> Requester | None:
        if self.running.total < self.policy.running.total:
            for address, visitors in self._waiting.items():
                for requester in () if self.running.is_full_at(address) else visitors:
                    if not self.running.is_full_for(requester):
                        return requester
        return None

    def _send_back(self, requester: Requester) -> None:
        visitors = self._waiting.pop(requester.address, {})
        if jobs := visitors.pop(requester, None):
            visitors[requester] = jobs
        if visitors:
            self._waiting[requester.address] = visitors


class FairScheduler:
    """Runs work on threads, so that no visitor can hold up the others."""

    def __init__(self, policies: dict[JobKind, PoolPolicy] | None = None) -> None:
        self.pools = {kind: _Pool(p) for kind, p in (policies or default_policies()).items()}
        self._threads = ThreadPoolExecutor(_MOST_THREADS, "cubeline-job")
        self._background = ThreadPoolExecutor(_MOST_THREADS, "cubeline-search", _lower_priority)
        self._jobs: set[Job] = set()
        self._lock = threading.Lock()
        self._job_ended = threading.Condition(self._lock)
        self._is_closed = False

    def start(
        self,
        requester: Requester,
        kind: JobKind,
        work: Callable[[threading.Event], T],
        *,
        after: Callable[[], Awaitable[None]] | None = None,
    ) -> asyncio.Task[T]:
        """Take on ``work(stop)``, or refuse it at once. Cancelling the task sets *stop*.

        It joins the queue once *after* has been awaited.
        """
        self.check_open()
        job = Job(self, requester, self.pools[kind])
        with self._lock:
            job.pool.admit(requester)
            self._jobs.add(job)

        async def run() -> T:
            if after:
                await after()
            result = await asyncio.wrap_future(self._submit(job, work))
            if job.pool.policy.is_sliced or job.pool.policy.is_background:
                self.check_open()  # or a search that was cut short would pass for finished
            return result

        def forget(task: asyncio.Task[T]) -> None:
            job.set()
            with self._lock:
                self._jobs.remove(job)
                job.pool.admitted.add(requester, -1)
            if not task.cancelled():
                task.exception()  # or asyncio complains when nobody is left to hear of it

        task = asyncio.create_task(run())
        task.add_done_callback(forget)
        return task

    def give_way(self, job: Job, pool: _Pool) -> None:
        """On *job*'s own thread: end its turn, and wait for its next one, in *pool*."""
        resumed, before = threading.Event(), job.pool
        with self._lock:
            if pool is not before and job in self._jobs:
                pool.admit(job.requester)
                before.admitted.add(job.requester, -1)
            job.pool, job.resume = pool, resumed.set
            pool.enqueue(job)
            before.end_turn(job.requester)
            before.dispatch()
            pool.dispatch()
        resumed.wait()
        job.turn_ends = time.monotonic() + _TURN_SECONDS

    def wait_until_idle(self, loop: asyncio.AbstractEventLoop) -> None:
        """On a job's thread: wait, but not for long, while a request or *loop* is at work."""
        requests, deadline = self.pools["request"].running, time.monotonic() + _BULK_PAUSE
        while (left := deadline - time.monotonic()) > 0:
            with self._job_ended:
                self._job_ended.wait_for(lambda: not requests.total, left)
            self.check_open()
            answered, asked = threading.Event(), time.monotonic()
            loop.call_soon_threadsafe(answered.set)
            answered.wait(deadline - asked)
            if time.monotonic() - asked < _IDLE_LOOP and not requests.total:
                return

    def close(self) -> None:
        """Tell every job to stop, and take no more."""
        self._is_closed = True
        for job in self._jobs:
            job.set()

    def check_open(self) -> None:
        """Refuse if the server is stopping."""
        if self._is_closed:
            raise server_stopping()

    def _submit(self, job: Job, work: Callable[[threading.Event], T]) -> Future[T]:
        future: Future[T] = Future()
        job.future = future
        threads = self._background if job.pool.policy.is_background else self._threads
        job.resume = lambda: threads.submit(self._work, job, work)
        with self._lock:
            job.pool.enqueue(job)
            job.pool.dispatch()
        return future

    def _work(self, job: Job, work: Callable[[threading.Event], Any]) -> None:
        pacer.set(job)
        job.turn_ends = time.monotonic() + _TURN_SECONDS
        try:
            if job.future.set_running_or_notify_cancel():
                self.check_open()
                job.future.set_result(work(job))
        except BaseException as error:
            job.future.set_exception(error)
        finally:
            # Both lead back to the job, an error by its traceback. The cycle would keep the
            # request's body in memory until the next full collection.
            del job.future, job.resume
            pacer.set(None)
            with self._lock:
                job.pool.end_turn(job.requester)
                job.pool.dispatch()
                self._job_ended.notify_all()


def server_stopping() -> HttpError:
    """The error for work that is cut short, or not begun, because the server is stopping."""
    return HttpError(503, Text("the server is stopping; your game is saved"))


def _lower_priority() -> None:
    """Let people's moves go before this thread's thinking. Only Linux gives a thread a priority."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)
