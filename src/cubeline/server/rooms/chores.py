"""Work that lets moves go first."""

import asyncio
import time
from collections import deque
from collections.abc import Callable

from cubeline.server import limits


class Chores:
    """Each is done in order, once no change is on its way to its players, or it is overdue.

    Moves come in bursts. About a third of a move's work can wait for the end of one.
    """

    def __init__(self) -> None:
        self._waiting: deque[tuple[float, Callable[[], None]]] = deque()
        self._holds = 0
        self._next: asyncio.Handle | None = None
        self._alarm: asyncio.TimerHandle | None = None

    def add(self, chore: Callable[[], None]) -> None:
        """Do *chore* soon, and after whatever the loop already has to do."""
        self._waiting.append((time.monotonic() + limits.CHORE_PATIENCE, chore))
        self._plan()

    def hold(self) -> None:
        """A change is on its way, until :meth:`release`."""
        self._holds += 1

    def release(self) -> None:
        """A change has reached its players, or has failed."""
        self._holds -= 1
        self._plan()

    def _plan(self) -> None:
        if self._waiting and not self._next:
            self._next = asyncio.get_running_loop().call_soon(self._work)

    def _ring(self) -> None:
        self._alarm = None
        self._plan()

    def _work(self) -> None:
        """Do all that are overdue. Do the others singly, so that a move can come between."""
        self._next, now = None, time.monotonic()
        wait = self._waiting[0][0] - now
        if self._holds and wait > 0:
            self._alarm = self._alarm or asyncio.get_running_loop().call_later(wait, self._ring)
            return
        try:
            self._waiting.popleft()[1]()
            while self._waiting and self._waiting[0][0] <= now:
                self._waiting.popleft()[1]()
        finally:
            self._plan()
