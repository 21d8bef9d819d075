"""A connection sends in order, without making anyone wait."""

import asyncio

import pytest
from starlette.websockets import WebSocketDisconnect

from cubeline.rooms.room import Visitor
from cubeline.server import limits
from cubeline.server.jobs.runner import ScheduledJobs
from cubeline.server.rooms.channel import RECONNECT, Connection
from tests.server.rooms.conftest import loop_turns


class Socket:
    """Like uvicorn's, it waits while its reader is behind."""

    def __init__(self):
        self.sent, self.fault, self.waiting = [], None, 0
        self.writable = asyncio.Event()
        self.writable.set()

    async def send_text(self, text):
        self.waiting += 1
        try:
            await self.writable.wait()
        finally:
            self.waiting -= 1
        if self.fault:
            raise self.fault
        self.sent.append(text)

    close = send_text


def connected():
    socket = Socket()
    return socket, Connection(socket, Visitor("holder", "owner"), ScheduledJobs(), "en")


def test_messages_that_are_made_late_keep_their_place_and_wait_for_the_reader():
    made = []

    async def parts():
        for part in "bcd":
            made.append(part)
            yield part

    async def run():
        socket, line = connected()
        socket.writable.clear()
        line.send(parts())
        line.send("e")
        await loop_turns(10)
        assert made == ["b"]
        socket.writable.set()
        await loop_turns(10)
        assert socket.sent == [*"bcde"]

    asyncio.run(run())


@pytest.mark.parametrize("pause", [False, True])
def test_a_reader_who_falls_behind_gets_each_message_once_and_in_order(pause):
    async def run():
        socket, line = connected()
        for letters in ("abc", "def"):
            socket.writable.clear()
            line.send(letters[0])
            line.send(letters[1])
            if pause:
                await loop_turns(10)
            socket.writable.set()
            line.send(letters[2])
            await loop_turns(10)
        assert socket.sent == [*"abcdef"]

    asyncio.run(run())


@pytest.mark.parametrize("is_behind", [False, True])
def test_what_is_queued_comes_before_the_close(is_behind):
    async def run():
        socket, line = connected()
        if is_behind:
            socket.writable.clear()
        line.send("a")
        line.send("b")
        line.close(4000)
        line.send("too late")
        socket.writable.set()
        await line.wait_closed()
        assert socket.sent == ["a", "b", 4000]

    asyncio.run(run())


@pytest.mark.parametrize("patience", [0, 0.01])
def test_nothing_goes_on_waiting_for_a_reader_who_never_comes_back(monkeypatch, patience):
    monkeypatch.setattr(limits, "CLOSE_TIMEOUT", patience)

    async def run():
        socket, line = connected()
        socket.writable.clear()
        line.send("a")
        await loop_turns(10)
        assert socket.waiting == 1
        line.close(4000)
        await asyncio.wait_for(line.wait_closed(), 30)
        await loop_turns(10)
        assert socket.waiting == 0 and len(asyncio.all_tasks()) == 1

    asyncio.run(run())


def test_nor_once_the_conversation_is_over():
    async def run():
        socket, line = connected()
        socket.writable.clear()
        line.send("a")
        closing = asyncio.create_task(line.wait_closed())
        await loop_turns(10)
        closing.cancel()
        await loop_turns(10)
        assert socket.waiting == 0 and len(asyncio.all_tasks()) == 1

    asyncio.run(run())


def test_a_wait_that_fails_closes_the_line():
    async def run():
        socket, line = connected()
        drained = asyncio.get_running_loop().create_future()
        socket.writable.wait = lambda: drained
        line.send("a")
        drained.set_exception(WebSocketDisconnect())
        await loop_turns(10)
        assert line.is_closing
        await line.wait_closed()
        assert socket.sent == []

    asyncio.run(run())


@pytest.mark.parametrize("is_behind", [False, True])
@pytest.mark.parametrize(
    ("fault", "logged"), [(WebSocketDisconnect(), 0), (RuntimeError(), 0), (KeyError(), 1)]
)
def test_a_socket_that_fails_closes_its_line_and_not_the_sender(caplog, is_behind, fault, logged):
    async def run():
        socket, line = connected()
        socket.fault = fault
        if is_behind:
            socket.writable.clear()
        line.send("a")
        line.send("b")
        socket.writable.set()
        await loop_turns(10)
        assert line.is_closing
        socket.fault = None
        await line.wait_closed()
        assert socket.sent == [RECONNECT]

    asyncio.run(run())
    assert len(caplog.records) == logged
