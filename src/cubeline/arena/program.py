"""Talking to a program that may crash, hang, never read or never stop writing.

A thread serves each of its three pipes, so the caller only ever waits on a queue, with a deadline.
"""

import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from cubeline.arena import protocol
from cubeline.arena.faults import Forfeit
from cubeline.arena.group import Group
from cubeline.text import printable

#: The time to start in. As much again, in all, may be claimed later with ``loading`` lines.
LOADING_S = 120.0
#: What a program may write between one answer and the next.
MOST_BYTES = 1_000_000

_KEYWORDS = ("ready", "move", "error", "loading")
_POLL_S, _FAREWELL_S, _TAIL = 0.25, 1.0, 2000


class Program:
    """One running process. With *echo*, whatever else it prints is copied to standard error."""

    def __init__(self, command: Sequence[str], folder: str | None, *, echo: bool = False) -> None:
        self._group = Group(command, folder)
        self._child, self._echo = self._group.child, echo
        self._requests = SimpleQueue[bytes]()
        self._answers = SimpleQueue[tuple[str, str] | None]()
        self._written = 0
        self._tail = b""
        self._loading_left = LOADING_S
        _serve(self._write, self._child.stdin)
        _serve(self._read_answers, self._child.stdout)
        self._listener = _serve(self._read_errors, self._child.stderr)

    def ask(self, request: str, keyword: str, seconds: float) -> str:
        """Send *request*, and return what follows *keyword* in the answer, or raise ``Forfeit``."""
        self._requests.put(request.encode())
        deadline = time.monotonic() + seconds
        while True:
            said, rest = self._next(deadline, seconds)
            if said == keyword:
                self._written = 0
                return rest
            if said == "error":
                raise Forfeit("crash", rest or "it reported an error")
            if said == "loading":
                more = min(time.monotonic() + seconds - deadline, self._loading_left)
                self._loading_left -= more
                deadline += more

    def close(self, *, politely: bool) -> None:
        """End the process and its children. *politely* first gives it a moment to leave."""
        try:
            self._requests.put(b"quit\n")
            self._requests.put(b"")
            if politely:
                with suppress(subprocess.TimeoutExpired):
                    self._child.wait(_FAREWELL_S)
        finally:
            self._group.kill()

    def _next(self, deadline: float, seconds: float) -> tuple[str, str]:
        ended = False
        while self._written <= MOST_BYTES:
            left = deadline - time.monotonic()
            try:
                answer = self._answers.get(timeout=max(0, min(left, _POLL_S)))
            except Empty:
                if ended:  # but a child of its own holds the pipe open
                    raise self._crash() from None
                if left <= 0:
                    raise Forfeit("timeout", f"no answer within {seconds:g} s") from None
                ended = self._child.poll() is not None
                continue
            if answer:
                return answer
            if self._written <= MOST_BYTES:
                raise self._crash()
        raise Forfeit("flood", f"it wrote over {MOST_BYTES:,} bytes without an answer")

    def _crash(self) -> Forfeit:
        try:
            status = self._child.wait(_FAREWELL_S)
        except subprocess.TimeoutExpired:
            return Forfeit("crash", "it closed its standard output")
        self._listener.join(_FAREWELL_S)
        how = f"it exited with status {status}"
        if status < 0:
            how = f"it was ended by signal {-status} ({signal.strsignal(-status)})"
        last_words = self._tail.decode(errors="replace").strip().splitlines()[-1:]
        return Forfeit("crash", ": ".join([how, *last_words]))

    def _write(self, pipe: IO[bytes]) -> None:
        while data := self._requests.get():
            while data:
                data = data[pipe.write(data) :]

    def _read_answers(self, pipe: IO[bytes]) -> None:
        unfinished = b""
        try:
            while chunk := self._read(pipe):
                *lines, unfinished = (unfinished + chunk).split(b"\n")
                for line in lines:
                    answer = protocol.split(line.decode("utf-8-sig", errors="replace"))
                    if answer[0] in _KEYWORDS:
                        self._answers.put(answer)
                    else:
                        self._show(line)
        finally:
            self._answers.put(None)

    def _read_errors(self, pipe: IO[bytes]) -> None:
        while chunk := self._read(pipe):
            self._tail = (self._tail + chunk)[-_TAIL:]
            self._show(chunk)

    def _read(self, pipe: IO[bytes]) -> bytes:
        """The next bytes. There are none at the end, and none once it is a flood."""
        chunk = pipe.read(65536)
        self._written += len(chunk)
        return chunk if self._written <= MOST_BYTES else b""

    def _show(self, data: bytes) -> None:
        if self._echo:
            for line in data.decode(errors="replace").splitlines():
                print(printable(line), file=sys.stderr)


def _serve(work: Callable[[IO[bytes]], None], pipe: IO[bytes] | None) -> threading.Thread:
    def run() -> None:
        assert pipe
        with suppress(OSError), pipe:
            work(pipe)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
