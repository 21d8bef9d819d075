"""A ``cubeline serve`` process that can be stopped and started again at one address."""

import os
import socket
import subprocess
import sys
from pathlib import Path

import httpx

from cubeline import bots

#: The browsers take this for 127.0.0.1, yet not for a secure context, as on a home network.
LAN_NAME = "home.test"


class Games:
    """The owner's games, by way of a subclass's ``call``."""

    def add_game(self, game="cage", moves="", seats=None):
        """Store a game. A seat is a level or a person's name; by default, two unnamed people."""
        levels = bots.LEVELS + bots.LADDER
        seats = [{"level" if seat in levels else "name": seat} for seat in seats or ("", "")]
        return self.call("POST", "games", game=game, moves=moves.split(), seats=seats)["id"]

    def games(self):
        return self.call("GET", "games")["games"]


class Server(Games):
    def __init__(self, folder: Path, *options):
        self.folder = folder
        self._options = options
        self._process = self.key = None
        # Linux lets the server listen on a port that is only bound, and gives it to nobody else.
        self._reserved = socket.socket()
        self._reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self._reserved.bind(("127.0.0.1", 0))
        self.port = self._reserved.getsockname()[1]
        if sys.platform != "linux":
            self._reserved.close()
        self.origin = f"http://127.0.0.1:{self.port}"
        self._client = httpx.Client(
            base_url=f"{self.origin}/api/",
            headers={"connection": "close"},
            timeout=120,
            trust_env=False,
        )

    def start(self, program=("-m", "cubeline"), **environment):
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.folder)]
        options += self._options
        with self._log.open("a") as log:
            self._process = subprocess.Popen(
                [sys.executable, *program, "serve", "--no-browser", *options],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | {"PYTHONUNBUFFERED": "1"} | environment,
                text=True,
            )
        assert "cubeline is at" in self._process.stdout.readline(), self._log.read_text()
        self.link = self._process.stdout.readline().split()[-1]
        self.key = self.link.partition("#key=")[2]
        self._client.headers["authorization"] = f"Bearer {self.key}"

    def stop(self, *, crash=False):
        if process := self._process:
            self._process = None
            (process.kill if crash else process.terminate)()
            process.communicate(timeout=60)

    def close(self):
        self.stop(crash=True)
        self._client.close()
        self._reserved.close()
        assert "Traceback" not in self._log.read_text(), self._log.read_text()

    def call(self, method, path, **body):
        """Use the API as the owner, whose games the test's browser shares."""
        response = self._client.request(method, path, json=body or None)
        assert response.is_success, response.text
        return response.json() if response.content else None

    def forget_games(self):
        """Ratings outlast their games, but all goes with a profile, and the first has all."""
        self.call("POST", "profiles", name="Everyone so far", symbol="star")
        for profile in self.call("GET", "profiles")["profiles"]:
            self.call("DELETE", f"profiles/{profile['id']}")

    @property
    def _log(self):
        return self.folder.with_suffix(".log")
