"""WebSockets that really end when they are closed, even if the other side has stopped reading."""

import asyncio
from typing import cast

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol


class _Impatient:
    """A transport that does not wait to close. asyncio's waits for ever for its buffer to empty.

    That buffer is used only once the system's own is full, so no attentive reader loses anything.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport

    def __getattr__(self, name: str) -> object:
        found = self.__dict__[name] = getattr(self._transport, name)
        return found

    def close(self) -> None:
        if self._transport.is_closing():
            return
        if self._transport.get_write_buffer_size():
            self._transport.abort()
        else:
            self._transport.close()


class Sockets(WebSocketsSansIOProtocol):
    """uvicorn's protocol, on such a transport."""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        impatient = _Impatient(cast(asyncio.Transport, transport))
        super().connection_made(cast(asyncio.Transport, impatient))

    def shutdown(self) -> None:
        if not self.transport.is_closing():  # uvicorn would try to close it again, and raise
            super().shutdown()
