"""Starting a coroutine at once, in place of Python 3.12's ``Task(..., eager_start=True)``."""

import asyncio
import types
from collections.abc import Coroutine, Generator
from contextlib import suppress
from typing import Any


def start(work: Coroutine[Any, Any, None]) -> asyncio.Task[None] | None:
    """Do *work* now, as far as it gets without waiting. If there is more, a task does that.

    Its first part is in no task, so it must set no timeout, and the first future that it waits for
    must be its own. If it is cancelled during that wait, it is closed.
    """
    try:
        awaited = work.send(None)
    except StopIteration:
        return None

    async def go_on() -> None:
        await _resumed(work, awaited)

    task = asyncio.create_task(go_on())
    task.add_done_callback(lambda _: work.close())  # in case it was cancelled
    return task


@types.coroutine
def _resumed(work: Coroutine[Any, Any, None], awaited: object) -> Generator[object, None, None]:
    with suppress(Exception):  # work meets the failure itself, when it asks for the result
        yield awaited
    yield from work.__await__()
