"""Running the server until it is told to stop."""

import logging
import os
import socket
import warnings
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from cubeline.server import limits
from cubeline.server.access import SECRET, Access, new_secret, public_host
from cubeline.server.app import create_app
from cubeline.server.computers import Computers
from cubeline.server.desk import Desk
from cubeline.server.lane import Lane
from cubeline.server.listening import address_of, addresses_for_others, allow_sockets, listen
from cubeline.server.pauses import tune_interpreter
from cubeline.server.rooms.hall import Hall
from cubeline.server.sockets import Sockets
from cubeline.storage.database import Database

_KEY_FILE = "local-key"


class Server(uvicorn.Server):
    """The app on a port. Whatever would stop it from starting is raised when it is made."""

    def __init__(
        self, folder: Path, host: str, port: int | None, allowed_hosts: Sequence[str] = ()
    ) -> None:
        public = tuple(map(public_host, allowed_hosts))
        self._listener = listen(host, port)
        database = Database(folder)
        try:
            database.open()
        except BaseException:
            self._listener.close()
            raise
        key = _local_key(folder / _KEY_FILE) if public else None
        app = create_app(database, Access(host=host, public_hosts=public, key=key))
        super().__init__(configure(app))
        self._computers: Computers = app.state.computers
        self._desk: Desk = app.state.desk
        self._lane: Lane = app.state.lane
        self._hall: Hall = app.state.hall
        self._hall.capacity = allow_sockets(limits.MAX_CONNECTIONS)
        #: Where other devices find it. A laptop's address changes with its network.
        self.addresses = app.state.addresses = partial(addresses_for_others, self._listener, public)
        self._on_ready: Callable[[], None] = lambda: None
        #: Where the page is, and the link that opens it as the local owner.
        self.address = address_of(self._listener)
        self.link = f"{self.address}local?key={key}" if key else self.address

    def run_until_stopped(self, on_ready: Callable[[], None]) -> None:
        """Serve until Ctrl-C or ``SIGTERM``. *on_ready* is called once requests are answered."""
        self._on_ready = on_ready
        tune_interpreter()
        # FastAPI hides this while it sets up a route, which Numba can undo from another thread.
        warnings.filterwarnings("ignore", "The '.*' attribute with value .* `Field", UserWarning)
        with closing(self._listener):
            self.run([self._listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()
        self._computers.engines.warm_up(then=self._lane.solvers.warm_up)
        self._desk.warm_up()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._hall.retire()
        self._computers.close()  # now, or the requests that wait for a move would hold us up
        self._lane.close()
        logging.getLogger("uvicorn.error").disabled = True  # a request cut short is no fault
        await super().shutdown(sockets)


def configure(app: FastAPI) -> uvicorn.Config:
    """How uvicorn is to run *app*."""
    return uvicorn.Config(
        app,
        ws=Sockets,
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


def _local_key(path: Path) -> str:
    """The key is kept, so that the local owner's browser still has it after a restart."""
    with suppress(OSError, ValueError):
        if SECRET.fullmatch(key := path.read_text().strip()):
            return key
    key = new_secret()
    with (
        suppress(OSError),
        os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file,
    ):
        file.write(key)
    return key
