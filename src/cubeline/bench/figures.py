"""A measured figure, and how to time one."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import median


@dataclass(frozen=True, slots=True)
class Figure:
    """A *value* beside its *baseline*. The *target* is for their ratio: a floor, or a ceiling if
    *at_most*. Without a baseline or a target, ``holds`` is ``None``.
    """

    name: str
    value: float | None
    baseline: float | None = None
    target: float | None = None
    at_most: bool = False
    unit: str = ""
    note: str = ""
    ratio: float | None = field(init=False, default=None)
    holds: bool | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        if self.value is None or not self.baseline:
            return
        ratio = self.value / self.baseline
        object.__setattr__(self, "ratio", ratio)
        if self.target is not None:
            holds = ratio <= self.target if self.at_most else ratio >= self.target
            object.__setattr__(self, "holds", holds)


def rates(
    *jobs: Callable[[], float], rounds: int, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """The median rate of each job, which returns how much it did.

    The jobs take turns, so that a change in the machine's load falls on all alike. A first round
    is not counted: it compiles, and fills caches.
    """

    def rate(job: Callable[[], float]) -> float:
        started = clock()
        return job() / (clock() - started)

    table = [[rate(job) for job in jobs] for _ in range(rounds + 1)]
    return [median(column) for column in zip(*table[1:], strict=True)]
