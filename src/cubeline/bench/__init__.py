"""Speed, strength and memory, each measured beside a baseline in the same run.

This module runs the suites, and has what they measure with.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from statistics import median

from cubeline.errors import CubelineError
from cubeline.i18n import Text, quoted
from cubeline.rules.options import did_you_mean

#: Each is a module of this package with a function ``figures(quick, progress)``. That of
#: ``strength`` also takes the peers.
SUITES = (
    "engine",
    "solver",
    "levels",
    "ladder",
    "recipes",
    "house",
    "strength",
    "assistant",
    "openings",
    "crowd",
    "rooms",
    "site",
    "envs",
)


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
    #: The value's 95% confidence interval, where it is a sample.
    interval: tuple[float, float] | None = None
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


def run(
    suite: str | None = None,
    *,
    quick: bool = False,
    peers: Mapping[str, str] | None = None,
    progress: Callable[[str], None] = lambda doing: None,
) -> list[Figure]:
    """The figures of one *suite*, or of all. *progress* is told what is being measured.

    *peers* are the outside programs that the suite ``strength`` plays: a command for each name.
    """
    if suite is not None and suite.lower() not in SUITES:
        hint = did_you_mean(suite[:100].lower(), SUITES)
        raise CubelineError(Text("there is no suite {name}; {hint}", name=quoted(suite), hint=hint))
    names, more = [suite.lower()] if suite else SUITES, {}
    if "strength" in names:
        # A peer that cannot start is refused now, and not after the suites that come first.
        more["strength"] = {"peers": import_module(f"{__name__}.strength").load_peers(peers or {})}
    elif peers:
        raise CubelineError(Text("only the suite strength plays peers, not {name}", name=names[0]))
    figures: list[Figure] = []
    for name in names:
        module = import_module(f"{__name__}.{name}")
        figures += module.figures(quick, progress, **more.get(name, {}))
    return figures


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


# Whole processes, as a user starts them


CUBELINE = (sys.executable, "-m", "cubeline")

# A child's peak memory starts from its parent's, so a small parent stands in between.
_PEAK = (
    "import resource, subprocess, sys;"
    "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


def _output_of(*command: str) -> str:
    """Run *command* to its end, and return its output."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    return done.stdout.decode(errors="replace")


def milliseconds(*commands: tuple[str, ...], rounds: int) -> list[float]:
    """How long each command takes, as a median."""

    def once(command: tuple[str, ...]) -> int:
        _output_of(*command)
        return 1

    return [1000 / rate for rate in rates(*(partial(once, c) for c in commands), rounds=rounds)]


def peak_mb(*arguments: str) -> float | None:
    """The most memory that cubeline holds with these *arguments*. ``None`` on Windows."""
    if sys.platform == "win32":
        return None
    with tempfile.TemporaryDirectory() as data:
        peak = int(_output_of(sys.executable, "-c", _PEAK, *CUBELINE, "--data", data, *arguments))
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
