"""Sharing a few of the processor's cores fairly between visitors, a moment at a time."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

_TURN_SECONDS = 0.03


class Rota:
    """Lets *places* threads work at once. Visitors take turns, however many jobs each has."""

    def __init__(self, places: int) -> None:
        self._free = places
        #: The waiting jobs of each owner. The first owner is the next to be served.
        self._waiting: dict[str, deque[threading.Event]] = {}
        self._lock = threading.Lock()

    def enter(self, owner: str) -> None:
        """Wait for a place."""
        with self._lock:
            called = self._queue(owner)
            self._call()
        called.wait()

    def leave(self) -> None:
        """Give up a place."""
        with self._lock:
            self._free += 1
            self._call()

    def give_way(self, owner: str) -> None:
        """Give up a place, and wait behind every other visitor for the next."""
        with self._lock:
            called = self._queue(owner)
            self._waiting[owner] = self._waiting.pop(owner)
            self._free += 1
            self._call()
        called.wait()

    def _queue(self, owner: str) -> threading.Event:
        called = threading.Event()
        self._waiting.setdefault(owner, deque()).append(called)
        return called

    def _call(self) -> None:
        if self._free and self._waiting:
            owner = next(iter(self._waiting))
            jobs = self._waiting.pop(owner)
            self._free -= 1
            jobs.popleft().set()
            if jobs:
                self._waiting[owner] = jobs


class Stop(threading.Event):
    """A job's signal to stop. Asking whether it is set is also where the job gives way to others.

    Searches ask every few milliseconds, so they share the lane without knowing of it.
    """

    def __init__(self, rota: Rota, owner: str) -> None:
        super().__init__()
        self.owner = owner
        self._rota = rota
        self._thread: int | None = None
        self._until = 0.0

    @contextmanager
    def taking_turns(self) -> Iterator[None]:
        """Within this, the calling thread works only in its turns."""
        self._rota.enter(self.owner)
        self._thread, self._until = threading.get_ident(), time.monotonic() + _TURN_SECONDS
        try:
            yield
        finally:
            self._thread = None
            self._rota.leave()

    def is_set(self) -> bool:
        is_due = self._thread == threading.get_ident() and time.monotonic() >= self._until
        if is_due and not super().is_set():
            self._rota.give_way(self.owner)
            self._until = time.monotonic() + _TURN_SECONDS
        return super().is_set()
