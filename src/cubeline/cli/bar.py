"""A progress bar."""

import time

from cubeline.cli import terminal

_WIDTH = 20


class Bar:
    """How many *things* are done, and the time left at the pace since the first call."""

    def __init__(self, line: terminal.Progress, total: int, things: str) -> None:
        self._line, self._total, self._things = line, total, things
        self._first: tuple[int, float] | None = None

    def __call__(self, done: int) -> None:
        before, started = self._first = self._first or (done, time.monotonic())
        filled = _WIDTH * done // max(self._total, 1)
        bar = "#" * filled + "-" * (_WIDTH - filled)
        message = f"[{bar}] {done:,} of {self._total:,} {self._things}"
        if before < done < self._total:
            left = (time.monotonic() - started) * (self._total - done) / (done - before)
            message += f", {left / 60:.0f} min left" if left > 90 else f", {left:.0f} s left"
        self._line(message)
