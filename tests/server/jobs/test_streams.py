"""A generator that is stepped as a job: its lines, its end, and a client that leaves."""

import asyncio
import json
import threading

from pydantic import BaseModel

from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.server.jobs.runner import ScheduledJobs
from cubeline.storage.database import StorageError

SCOPE = {"type": "http", "headers": [(b"accept-language", b"fr")]}


class Count(BaseModel):
    n: int


async def lines_of(steps, leave_after=None):
    lines, left = [], asyncio.Event()

    async def send(message):
        if message.get("body"):
            lines.append(json.loads(message["body"]))
        if len(lines) == leave_after:
            left.set()

    async def receive():
        await left.wait()
        return {"type": "http.disconnect"}

    await ScheduledJobs().stream(steps, "analysis")(SCOPE, receive, send)
    return lines


def test_finishing_gives_what_the_generator_returns():
    def steps(stop):
        yield 1
        yield None
        return 3

    assert asyncio.run(ScheduledJobs().finish(steps, "bulk")) == 3


def test_each_model_is_a_line_and_an_error_is_the_last():
    def steps(stop):
        yield Count(n=1)
        yield None
        yield Count(n=2)
        raise CubelineError(Text("the game is over"))

    *counts, last = asyncio.run(lines_of(steps))
    assert counts == [{"news": {"n": 1}}, {"news": {"n": 2}}]
    assert "partie" in last["problem"]["message"]


def test_a_stream_does_not_tell_a_visitor_where_the_database_is():
    def steps(stop):
        yield None
        raise StorageError(Text("cannot use /home/ada/games"), Text("the disk is full"))

    (line,) = asyncio.run(lines_of(steps))
    assert "disque" in line["problem"]["message"] and "ada" not in line["problem"]["message"]


def test_the_generator_is_closed_when_the_client_leaves_in_a_silence():
    closed = threading.Event()

    def steps(stop):
        try:
            yield Count(n=1)
            while True:
                yield None
        finally:
            closed.set()

    async def leave():
        assert await lines_of(steps, leave_after=1) == [{"news": {"n": 1}}]
        assert await asyncio.to_thread(closed.wait, 60)

    asyncio.run(leave())
