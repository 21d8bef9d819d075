"""Running the server: claiming its folder and port, warming up, and stopping.

It also tunes Python to keep its own pauses short, since each one holds up every room.
"""

import asyncio
import gc
import logging
import socket
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import cast

import uvicorn
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts

from cubeline.server import limits
from cubeline.server.access import Access, public_host
from cubeline.server.app import create_app
from cubeline.server.jobs.runner import ScheduledJobs
from cubeline.server.listening import (
    HttpProtocol,
    PendingConnections,
    WebSocketProtocol,
    address_of,
    addresses_for_others,
    allow_sockets,
    listen,
)
from cubeline.server.private_files import ServerLock, owner_key
from cubeline.server.rooms.manager import RoomManager
from cubeline.storage.database import Database

#: In seconds: how often new objects are collected, and how often all of them are.
_YOUNG_EVERY, _FULL_EVERY = 0.05, 600.0
_NEVER = 2**31 - 1


async def collect_garbage() -> None:
    """Collect by the clock, until cancelled.

    Python collects when the number of objects has grown. A move replaces objects and adds few, so
    left alone it would meet the last moves of every room at once.
    """
    full_due = time.monotonic() + _FULL_EVERY
    while True:
        await asyncio.sleep(_YOUNG_EVERY)
        if time.monotonic() < full_due:
            gc.collect(1)
        else:
            gc.collect()
            full_due = time.monotonic() + _FULL_EVERY


class TunedServer(uvicorn.Server):
    """uvicorn's server, in a process that keeps its pauses short."""

    async def main_loop(self) -> None:
        # A thread gives up the interpreter several times in each query, and while another is busy
        # it would wait the usual 5 ms to get it back each time.
        sys.setswitchinterval(0.00005)
        gc.set_threshold(2000, 1, _NEVER)  # full collections are left to collect_garbage
        collecting = asyncio.create_task(collect_garbage())
        try:
            await super().main_loop()
        finally:
            collecting.cancel()


class Server(TunedServer):
    """The app on a port. Whatever would stop it from starting is raised when it is made."""

    def __init__(
        self, folder: Path, host: str, port: int | None, allowed_hosts: Sequence[str] = ()
    ) -> None:
        public = tuple(map(public_host, allowed_hosts))
        with ExitStack() as held:
            lock = ServerLock(folder)
            held.callback(lock.release)
            self._listener = held.enter_context(closing(listen(host, port)))
            database = Database(folder)
            database.open()
            self._held = held.pop_all()
        #: Whoever shows this is the owner.
        self.key = owner_key(folder)
        app = create_app(database, Access(host=host, public_hosts=public, key=self.key))
        list(iter_route_contexts(app.routes))  # or each is set up on the event loop, at first use
        super().__init__(configure(app))
        self._jobs: ScheduledJobs = app.state.jobs
        self._rooms: RoomManager = app.state.rooms
        self._rooms.capacity = allow_sockets(limits.MAX_CONNECTIONS)
        #: Where other devices find it. A laptop's address changes with its network.
        self.addresses = app.state.addresses = partial(addresses_for_others, self._listener, public)
        self._on_ready: Callable[[], None] = lambda: None
        #: Where the page is, and the link that opens it as the owner. No server is sent a ``#``.
        self.address = address_of(self._listener)
        self.link = f"{self.address}#key={self.key}"
        lock.announce(self.address)

    def run_until_stopped(self, on_ready: Callable[[], None]) -> None:
        """Serve until Ctrl-C or ``SIGTERM``. *on_ready* is called once requests are answered."""
        self._on_ready = on_ready
        # FastAPI hides this while it sets up a route, which Numba can undo from another thread.
        warnings.filterwarnings("ignore", "The '.*' attribute with value .* `Field", UserWarning)
        with self._held:
            self.run([self._listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()
        self._warming_up = asyncio.create_task(self._warm_up())

    async def _warm_up(self) -> None:
        await self._jobs.warmup.preload()
        gc.collect()
        gc.freeze()  # or each later collection would walk through Numba

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._rooms.stop()
        self._jobs.close()  # now, or the requests that wait for a move would hold us up
        logging.getLogger("uvicorn.error").disabled = True  # a request cut short is no fault
        await super().shutdown(sockets)


def configure(app: FastAPI) -> uvicorn.Config:
    """How uvicorn is to run *app*."""
    return uvicorn.Config(
        app,
        http=cast(type[HttpProtocol], partial(HttpProtocol, waiting=PendingConnections())),
        ws=WebSocketProtocol,
        ws_max_size=limits.MAX_FRAME,
        ws_ping_interval=limits.PING_SECONDS,
        ws_ping_timeout=limits.PING_SECONDS,
        ws_per_message_deflate=False,  # messages are small, and it costs 50 KB a socket
        log_level="error",
        access_log=False,
        proxy_headers=False,  # Access must see the true client, and the headers themselves
        server_header=False,
        timeout_graceful_shutdown=2,
    )
