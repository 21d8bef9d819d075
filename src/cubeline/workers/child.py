"""The life of a process that runs tasks: requests on standard input, answers on standard output.

The end of its input means that its parent has dismissed it, or has died. It then ends, whatever
it was doing, and takes its process group with it.
"""

import atexit
import os
import signal
import sys
import threading
import time
from queue import SimpleQueue
from typing import IO

from cubeline.workers import messages

#: How long a task that is cut short has for its ``finally`` blocks.
GRACE_SECONDS = 2.0


class _Dismissed(BaseException):
    pass


def serve() -> None:
    """Answer requests until there are no more."""
    requests, answers = _take_streams()
    waiting = SimpleQueue[bytes | None]()
    atexit.register(_vanish)  # the first to be registered is the last to run
    try:
        signal.signal(signal.SIGTERM, _unwind)
        threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
        while (asked := waiting.get()) is not None:
            messages.send(answers, messages.answer(asked))
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    except (_Dismissed, BrokenPipeError):
        pass


def _take_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keep the two pipes from the tasks, which may print, read or fork."""
    ours, nothing = (os.dup(0), os.dup(1)), os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(2 if sys.stderr else nothing, 1)

    def in_a_fork() -> None:
        atexit.unregister(_vanish)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        for descriptor in ours:
            os.dup2(nothing, descriptor, inheritable=False)

    if sys.platform != "win32":
        os.register_at_fork(after_in_child=in_a_fork)
    return os.fdopen(ours[0], "rb"), os.fdopen(ours[1], "wb")


def _listen(requests: IO[bytes], waiting: SimpleQueue[bytes | None]) -> None:
    while (asked := messages.receive(requests)) is not None:
        waiting.put(asked)
    waiting.put(None)
    if sys.platform != "win32":
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    _vanish()


def _unwind(*_: object) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise _Dismissed


def _vanish() -> None:
    try:
        sys.stdout.flush()
    finally:
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(0)
