"""One device's way to a server, which a test can break."""

import socket
import threading
from contextlib import suppress

from .serving import LAN_NAME


class Network:
    """Relays between two ports of this machine. A visitor takes it for the server itself."""

    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.origin = f"http://{LAN_NAME}:{self._listener.getsockname()[1]}"
        self._is_down = False
        self._ends = []
        self._deaf = set()
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Close every connection, and each new one until :meth:`mend`."""
        self._is_down = True
        for near, far in self._ends:
            _hang_up(near, far)

    def mend(self):
        self._is_down = False

    def swallow(self, *, requests):
        """On the connections open now, lose what the server sends, and *requests* too if asked."""
        for near, far in self._ends:
            self._deaf |= {near, far} if requests else {near}

    def close(self):
        self.cut()
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._connect(self._listener.accept()[0])

    def _connect(self, near):
        try:
            if self._is_down:
                raise ConnectionRefusedError
            far = socket.create_connection(("127.0.0.1", self._server.port))
        except OSError:
            _hang_up(near)
            return
        self._ends.append((near, far))
        for ends in ((near, far), (far, near)):
            threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if target not in self._deaf:
                    target.sendall(data)
        _hang_up(source, target)


def _hang_up(*ends):
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)
        end.close()
