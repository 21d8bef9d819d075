"""Starting a coroutine without waiting for the loop's next turn.

From Python 3.12 on, this is ``asyncio.Task(..., eager_start=True)``.
"""

import asyncio
import types
from collections.abc import Coroutine, Generator
from typing import Any


def start(work: Coroutine[Any, Any, None]) -> asyncio.Task[None] | None:
    """Do *work* now, as far as it gets without waiting. If there is more, a task does that.

    Its first part is in no task of its own, so it must not set a timeout.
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
    yield awaited
    yield from work.__await__()
