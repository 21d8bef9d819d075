"""Keeping Python's own pauses short, since each one holds up every room."""

import gc
import itertools
import sys

_YOUNG_EVERY, _FULL_EVERY = 4, 100_000

_tidied = itertools.count(1)


def tune_interpreter() -> None:
    """Set the process up for a server."""
    # A thread gives up the interpreter several times in each query, and while another is busy it
    # would wait the usual 5 ms to get it back each time.
    sys.setswitchinterval(0.00005)
    # A full collection walks through all of Numba.
    gc.set_threshold(2000, 10, 1000)


def tidy() -> None:
    """Collect the few objects made since the last call, and once in a long while, all.

    Python collects when the number of objects has grown. Moves replace objects and add few, so
    left alone it would meet tens of thousands at once.
    """
    if not (count := next(_tidied)) % _YOUNG_EVERY:
        gc.collect(1 if count % _FULL_EVERY else 2)
