"""The suite ``crowd``: what visitors at the analysis board cost someone who is playing."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection, HTTPResponse
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from cubeline.bench.figures import Figure
from cubeline.bench.serving import Served
from cubeline.errors import CubelineError
from cubeline.text import Text

_VISITORS, _GAMES = 8, 5
_INSTANT_MS, _PROMPT_MS = 100, 1000  # the usual limits for feeling immediate, and unbroken
_PATIENCE = 600  # seconds, in which the solver may have to be compiled
_STUDY = {"game": "cage", "moves": ["r2", "b6"], "seconds": 120}


def figures(quick: bool, progress: Callable[[str], None]) -> Iterator[Figure]:
    """On a server of its own. Quiet and crowded rounds take turns, after one that warms it up."""
    quiet, crowded, first_marks = [], [], []
    with _server() as port:
        progress("warming up a server")
        with _analysing(port, 1):
            _play(port)
        progress(f"games beside {_VISITORS} analyses")
        for _ in range(2 if quick else 6):
            with _analysing(port, 1) as wait:
                first_marks.append(wait)
            quiet += [_play(port) for _ in range(_GAMES)]
            with _analysing(port, _VISITORS):
                crowded += [_play(port) for _ in range(_GAMES)]
    (move, reply), (_, quiet_reply) = (map(median, zip(*t, strict=True)) for t in (crowded, quiet))
    beside = f"beside {_VISITORS} analyses"
    for name, value, baseline, target, note in (
        ("the first marks", median(first_marks), _PROMPT_MS, 1, "against a second"),
        (f"a person's move {beside}", move, _INSTANT_MS, 1, "against a tenth of a second"),
        (f"strong's reply {beside}", reply, _PROMPT_MS, 1, "against a second"),
        ("the same reply", reply, quiet_reply, None, "against one with nobody analysing"),
    ):
        yield Figure(name, value, baseline, target, at_most=True, unit="ms", note=note)


@contextmanager
def _server() -> Iterator[int]:
    with tempfile.TemporaryDirectory() as data, Served.cubeline(data) as server:
        yield urlsplit(server.address).port or 80


@contextmanager
def _post(port: int, path: str, body: object, **headers: str) -> Iterator[HTTPResponse]:
    with closing(HTTPConnection("127.0.0.1", port, timeout=_PATIENCE)) as connection:
        headers["content-type"] = "application/json"
        connection.request("POST", f"/api/{path}", json.dumps(body), headers)
        with connection.getresponse() as response:
            if response.status >= 400:
                raise CubelineError(Text("the server said {what}", what=response.read().decode()))
            yield response


@contextmanager
def _analysing(port: int, visitors: int) -> Iterator[float]:
    """So many strangers are analysing. Gives the milliseconds until each had a first result."""
    with ExitStack() as stack:
        began = time.perf_counter()
        streams = [
            stack.enter_context(_post(port, "analysis", _STUDY, via="1.1 bench"))
            for _ in range(visitors)
        ]
        for stream in streams:
            if not any("news" in json.loads(line) for line in stream):
                raise CubelineError(Text("an analysis ended with no result"))
        yield (time.perf_counter() - began) * 1000


def _play(port: int) -> tuple[float, float]:
    """The milliseconds that a person's first move takes, and the computer's reply."""

    def timed(path: str, **body: object) -> tuple[Any, float]:
        began = time.perf_counter()
        with _post(port, path, body) as response:
            return json.load(response), (time.perf_counter() - began) * 1000

    game, _ = timed("games", game="cage", seats=[{"name": ""}, {"level": "strong"}])
    game, move = timed(f"games/{game['id']}/moves", move="r1", revision=game["revision"])
    _, reply = timed(f"games/{game['id']}/computer", revision=game["revision"])
    return move, reply
