"""Sharing a budget, and the processor's cores, among the jobs of some cases."""

import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cubeline.analysis.solving.case import Case, Job
from cubeline.analysis.solving.methods import Method
from cubeline.analysis.solving.question import Means

# A job's turn is a share of what it has had, within these limits. The longest is some 0.2 s.
_SHORTEST_TURN, _LONGEST_TURN, _TURN_SHARE = 2_000, 1_000_000, 1 / 3
# A thread looks at the budget after each slice. A turn of one slice is not worth sharing.
_SLICE = 20_000


@dataclass(frozen=True, slots=True)
class Budget:
    """When to stop: after so many seconds or nodes, or once an event is set."""

    seconds: float | None
    nodes: int | None
    stop: threading.Event | None


class Runner:
    """Works on *cases* until they are done or the *budget* is."""

    def __init__(self, means: Means, cases: Sequence[Case], budget: Budget) -> None:
        self._means, self._cases, self._budget = means, cases, budget
        self._began, self._nodes = time.perf_counter(), 0
        self._turn_over = False

    @property
    def seconds(self) -> float:
        """How long it has run."""
        return time.perf_counter() - self._began

    def run(self, between_turns: Callable[[], None]) -> None:
        """Call *between_turns* whenever all threads are at rest."""
        with ThreadPoolExecutor(self._means.threads, "cubeline-solver") as pool:
            while not self._spent():
                jobs = [job for case in self._cases for job in case.jobs()]
                if not jobs:
                    return
                self._take_turn(min(jobs, key=lambda job: job.age), pool)
                self._means.ground.table.grow()
                between_turns()

    def _spent(self) -> bool:
        budget = self._budget
        return bool(
            (budget.nodes is not None and self._nodes >= budget.nodes)
            or (budget.seconds is not None and self.seconds >= budget.seconds)
            or (budget.stop and budget.stop.is_set())
        )

    def _take_turn(self, job: Job, pool: ThreadPoolExecutor) -> None:
        method, threads = job.method(), self._means.threads
        turn = int(
            min(max(job.effort.nodes * _TURN_SHARE, _SHORTEST_TURN), threads * _LONGEST_TURN)
        )
        if self._budget.nodes is not None:
            turn = min(turn, self._budget.nodes - self._nodes)
        before, self._turn_over = method.nodes, False
        helpers = [
            pool.submit(self._work, method, worker, before + turn)
            for worker in range(1, threads if turn > _SLICE else 1)
        ]
        try:
            self._work(method, 0, before + turn)
        finally:
            self._turn_over = True
            for helper in helpers:
                helper.result()
        nodes = max(method.nodes - before, 1)
        self._nodes += nodes
        job.effort.nodes += nodes
        job.question.collect(job.effort)

    def _work(self, method: Method, worker: int, until: int) -> None:
        while not (self._turn_over or method.finding or method.stuck or self._spent()):
            left = until - method.nodes
            if left <= 0:
                return
            method.run(worker, min(left, _SLICE))
