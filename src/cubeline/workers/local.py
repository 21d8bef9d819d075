"""This machine's cores as workers."""

import threading
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress

from cubeline.workers.processes import Processes


class Local:
    """Runs each request in a child process, which a thread watches."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._processes = Processes()
        self._watchers: list[threading.Thread] = []

    def capacity(self) -> int:
        """How many tasks to keep in flight."""
        return self._size

    def start(self, request: bytes) -> Future[bytes]:
        """Begin on *request*. Cancelling the future ends the process that has it."""
        future = Future[bytes]()
        watcher = threading.Thread(target=self._watch, args=(request, future), daemon=True)
        watcher.start()
        self._watchers = [*filter(threading.Thread.is_alive, self._watchers), watcher]
        return future

    def _watch(self, request: bytes, future: Future[bytes]) -> None:
        with suppress(InvalidStateError):  # it was cancelled
            try:
                future.set_result(self._processes.run(request, future.cancelled))
            except Exception as error:
                future.set_exception(error)

    def close(self) -> None:
        """End every process. The futures are all done or cancelled."""
        for watcher in self._watchers:
            watcher.join()
        self._processes.end_idle()
