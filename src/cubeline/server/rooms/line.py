"""One socket. Sending to it never waits, so a slow reader holds up nobody."""

import asyncio
import time
from collections import deque
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from cubeline.errors import CubelineError
from cubeline.rooms.room import Visitor
from cubeline.server import limits, problems
from cubeline.server.problems import Refused
from cubeline.server.rooms.news import RefusalNews
from cubeline.text import Text, sentence

#: WebSocket's own codes for "the service restarts" and "try again later".
RECONNECT, BEHIND = 1012, 1013


class Line:
    """A visitor's connection to a room."""

    def __init__(self, socket: WebSocket, visitor: Visitor, language: str) -> None:
        self.visitor = visitor
        self.language = language
        #: The revision whose options it has been sent.
        self.offered = 0
        self._socket = socket
        self._outbox: deque[str] = deque()
        self._has_work = asyncio.Event()
        self._closing: int | None = None
        self._deadline: asyncio.Timeout | None = None
        self._allowance, self._counted = float(limits.MESSAGE_BURST), time.monotonic()

    @property
    def is_closing(self) -> bool:
        """Whether nothing more is sent or acted on."""
        return self._closing is not None

    def send(self, text: str) -> None:
        """Send a message, after any that are queued."""
        self.queue(text)
        self.flush()

    def flush(self) -> None:
        """Send what is queued."""
        self._has_work.set()

    def queue(self, text: str) -> None:
        """Queue a message. A reader who has fallen too far behind is dropped, and starts afresh."""
        if self.is_closing:
            return
        if len(self._outbox) >= limits.MAX_UNSENT:
            self._outbox.clear()
            self.close(BEHIND)
        else:
            self._outbox.append(text)

    def refuse(self, error: CubelineError, *, final: bool = False) -> None:
        """Say why not, and if that is *final*, close."""
        status, text = problems.explain(error)
        message, rule = sentence(text, self.language), getattr(error, "rule", None)
        self.send(
            RefusalNews(status=status, message=message, rule=rule, final=final).model_dump_json()
        )
        if final:
            self.close(4000 + status)

    def close(self, code: int) -> None:
        """Close once what is queued has gone, or soon in any case."""
        if self._closing is None:
            self._closing = code
            self._has_work.set()
            if self._deadline:
                self._deadline.reschedule(asyncio.get_running_loop().time() + limits.LAST_WORDS)

    def count_message(self) -> None:
        """Note that a message has come, and refuse if they come too fast."""
        now = time.monotonic()
        earned = (now - self._counted) * limits.MESSAGE_RATE
        self._allowance, self._counted = min(limits.MESSAGE_BURST, self._allowance + earned), now
        if self._allowance < 1:
            text = Text("too many messages: at most {rate} a second", rate=limits.MESSAGE_RATE)
            raise Refused(429, text)
        self._allowance -= 1

    async def deliver(self) -> None:
        """Send what is queued, until the line is closed or lost."""
        patience = limits.LAST_WORDS if self.is_closing else None
        with suppress(TimeoutError, WebSocketDisconnect, RuntimeError):
            try:
                async with asyncio.timeout(patience) as self._deadline:
                    await self._drain()
            finally:
                self._deadline = None

    async def _drain(self) -> None:
        while True:
            await self._has_work.wait()
            self._has_work.clear()
            while self._outbox:
                await self._socket.send_text(self._outbox.popleft())
            if self._closing is not None:
                await self._socket.close(self._closing)
                return
