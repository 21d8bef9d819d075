"""What passes between the caller and the process that runs a task."""

import pickle
import traceback
from collections.abc import Callable
from typing import IO, Any

_HEADER = 8


class TaskTraceback(Exception):
    """Where in the other process an error was raised."""


def send(stream: IO[bytes], message: bytes) -> None:
    """Write one message."""
    stream.write(len(message).to_bytes(_HEADER))
    stream.write(message)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes | None:
    """Read one message, or ``None`` if the other end has gone, even half-way through."""
    header = stream.read(_HEADER)
    message = stream.read(size := int.from_bytes(header))
    return message if len(header) == _HEADER and len(message) == size else None


def request(function: Callable[[Any], object], task: object) -> bytes:
    """The message that asks for ``function(task)``."""
    return pickle.dumps((function, task))


def answer(asked: bytes) -> bytes:
    """Carry out a request. An error is an answer too."""
    try:
        function, task = pickle.loads(asked)
        return pickle.dumps((function(task), None))
    except (Exception, SystemExit) as error:
        trace = traceback.format_exc()
        try:
            pickle.loads(pickled := pickle.dumps((error, trace)))
        except Exception:
            return pickle.dumps((RuntimeError(repr(error)), trace))
        return pickled


def result(answered: bytes) -> Any:
    """What the task returned. What it raised is raised again."""
    value, trace = pickle.loads(answered)
    if trace is not None:
        raise value from TaskTraceback(trace)
    return value
