"""The part that runs inside a Dask worker: it passes each request to a child process.

So a task is run just as it is locally. It has a main thread and an interpreter to itself, its
crash spares the worker, and it can be ended half-way, which a Dask thread cannot.
"""

import hashlib
import threading
from functools import cache
from importlib import metadata
from pathlib import Path

from distributed import get_worker

from cubeline.workers.errors import DiedError
from cubeline.workers.processes import Processes

_IDLE_SECONDS = 30.0


class _Stay:
    """One client's children on this worker. They go when it says so, or when it falls silent."""

    def __init__(self) -> None:
        self.processes = Processes()
        self.busy = 0
        self.timer: threading.Timer | None = None


_stays: dict[str, _Stay] = {}
_lock = threading.Lock()


@cache
def version() -> str:
    """The release, and a digest of the source: between releases, only that tells two apart."""
    package, digest = Path(__file__).parents[1], hashlib.sha256()
    for name in sorted(path.relative_to(package).as_posix() for path in package.rglob("*.py")):
        digest.update((package / name).read_bytes().replace(b"\r\n", b"\n"))
    try:
        return f"{metadata.version('cubeline')}+{digest.hexdigest()[:12]}"
    except metadata.PackageNotFoundError:
        return digest.hexdigest()[:12]


def run(client: str, key: str, request: bytes) -> bytes | None:
    """The answer to the Dask task *key*, or ``None`` if the child died."""
    worker = get_worker()

    def unwanted() -> bool:
        state = worker.state.tasks.get(key)
        return state is None or state.state == "cancelled"

    with _lock:
        stay = _stays.setdefault(client, _Stay())
        stay.busy += 1
    try:
        return stay.processes.run(request, unwanted)
    except DiedError:
        return None
    finally:
        with _lock:
            stay.busy -= 1
            _leave_in(client, _IDLE_SECONDS)


def leave(client: str) -> None:
    """End this client's children, in another thread: this one is the worker's event loop."""
    with _lock:
        if client in _stays:
            _leave_in(client, 0)


def _leave_in(client: str, seconds: float) -> None:
    stay = _stays[client]
    if stay.timer:
        stay.timer.cancel()
    stay.timer = threading.Timer(seconds, _end, (client, stay))
    stay.timer.daemon = True
    stay.timer.start()


def _end(client: str, stay: _Stay) -> None:
    with _lock:
        if not stay.busy and _stays.get(client) is stay:
            del _stays[client]
    stay.processes.end_idle()
