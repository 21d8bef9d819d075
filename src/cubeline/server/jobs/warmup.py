"""Loading what is slow to start, in the background: the engine's kernels and the assistant's model.

The first use of a kernel compiles it, which can take minutes and cannot be interrupted. So a load
is not a job. It has a daemon thread of its own, which never holds up the server's exit, and jobs
wait for it before they join the scheduler's queue.
"""

import asyncio
import logging
import math
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import dataclass, field
from importlib import import_module
from typing import Literal

from cubeline import assistant, bots
from cubeline.api.problems import HttpError
from cubeline.app import views
from cubeline.i18n import Text
from cubeline.rules import GridRules, Rules, load

#: ``search`` is what the computer players need, and ``solver`` adds what analysis needs.
Kernels = Literal["search", "solver"]

_log = logging.getLogger("cubeline.server")
_importing = threading.Lock()
_RETRY_SECONDS = 2.0  # after a failure, so that a page that polls does not fill the log


def import_engine() -> None:
    """Import all that needs Numba, whose circular imports are not safe from two threads."""
    with _importing:
        import_module("cubeline.engine")
        import_module("cubeline.analysis")


def prepare(rules: Rules, kernels: Kernels, on_compile: Callable[[], None]) -> None:
    """Load *kernels* for *rules*, on this thread."""
    import_engine()
    bots.prepare(rules, "expert", on_compile=on_compile)
    if kernels == "solver":
        import_module("cubeline.engine").prepare(rules, "solver", on_compile=on_compile)


@dataclass(slots=True)
class _Load:
    #: Whether it worked, once it has ended.
    done: Future[bool] = field(default_factory=Future)
    is_compiling: bool = False
    #: When it may be tried again, once it has failed.
    retry_at: float = math.inf

    def note_compile(self) -> None:
        self.is_compiling = True


class Warmup:
    """Loads each thing once. A game whose code is ready never waits for another's."""

    def __init__(self) -> None:
        self._loads: dict[Hashable, _Load] = {}
        self._lock = threading.Lock()

    async def preload(self) -> None:
        """Load what most visitors will need: the assistant, and the two main games' kernels."""
        self._assistant()
        for kernels in ("search", "solver"):
            for game in ("cage", "qubic"):
                await asyncio.wrap_future(self._kernels(load(game), kernels).done)

    def status(self, rules: Rules, kernels: Kernels = "search") -> views.EngineView:
        """Start loading *kernels* for *rules* if need be, and say how far that has got."""
        loading = self._kernels(rules, kernels)
        ready = loading.done.done() and loading.done.result()
        return views.EngineView(ready=ready, compiling=loading.is_compiling and not ready)

    async def wait_for_kernels(self, rules: Rules, kernels: Kernels) -> None:
        """Return once *kernels* can be used for *rules*, or refuse if they cannot be loaded."""
        if not await asyncio.wrap_future(self._kernels(rules, kernels).done):
            raise HttpError(503, Text("the computer cannot play here; the server's log says why"))

    async def wait_for_imports(self) -> None:
        """Return once any thread may import the engine, though its kernels may not be ready."""
        loading = self._start("imports", "The engine", lambda _: import_engine())
        await asyncio.wrap_future(loading.done)

    async def wait_for_assistant(self) -> None:
        """Return once the assistant can answer, or refuse if its model cannot be loaded."""
        if not await asyncio.wrap_future(self._assistant().done):
            raise HttpError(
                503, Text("the assistant cannot answer here; the server's log says why")
            )

    def _assistant(self) -> _Load:
        return self._start("assistant", "The assistant's model", lambda _: assistant.prepare())

    def _kernels(self, rules: Rules, kernels: Kernels) -> _Load:
        # No other option changes which code is needed, and these allow only a few dozen threads.
        shape = (rules.size, rules.line, rules.players) if isinstance(rules, GridRules) else None
        return self._start(
            (kernels, shape),
            f"The engine for {rules.name}",
            lambda loading: prepare(rules, kernels, loading.note_compile),
        )

    def _start(self, key: Hashable, name: str, work: Callable[[_Load], object]) -> _Load:
        with self._lock:
            if key not in self._loads or time.monotonic() >= self._loads[key].retry_at:
                loading = self._loads[key] = _Load()
                loading.done.set_running_or_notify_cancel()  # now no waiter can cancel it
                threading.Thread(
                    target=_run, args=(loading, name, work), name="cubeline-warmup", daemon=True
                ).start()
            return self._loads[key]


def _run(loading: _Load, name: str, work: Callable[[_Load], object]) -> None:
    try:
        work(loading)
    except Exception:
        _log.exception("%s could not be loaded.", name)
        loading.is_compiling, loading.retry_at = False, time.monotonic() + _RETRY_SECONDS
        loading.done.set_result(False)
    else:
        loading.done.set_result(True)
