"""The suite ``crowd``: what other visitors' heaviest requests cost someone who is playing.

Everyone comes from one address, as through a tunnel, so that only cookies tell them apart.
"""

import json
import random
import socket
import string
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPResponse
from statistics import median
from typing import Any
from urllib.parse import urlsplit

from cubeline.api.routing import MAX_IMPORT
from cubeline.app.games import MAX_RECORD
from cubeline.bench import Figure
from cubeline.bench.serving import ServerProcess
from cubeline.booklet import MAX_BYTES
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.records import MAX_MOVES
from cubeline.server.access import VISITOR_COOKIE, new_secret
from cubeline.server.listening import allow_sockets
from cubeline.storage.games import MAX_GAMES

_VISITORS, _GAMES = 8, 5
_INSTANT_MS, _PROMPT_MS = 100, 1000  # the usual limits for feeling immediate, and unbroken
_WORST_MS = 250
_TIMEOUT_S = 600  # seconds, in which the solver may have to be compiled
_STUDY = {"game": "cage", "moves": ["r2", "b6"], "seconds": 120}

_REQUESTS, _SILENT, _SILENT_SECONDS = 45, 2000, 3.0
_LONGEST_GAME, _LONGEST_TEXT, _LARGEST_FILE = MAX_MOVES, 2_900_000, MAX_BYTES
# Two layers full of cubes with no line among them, which can be twisted for ever.
_ENDLESS, _OPENING = "cage:repetition=off", "r1 b2 o3 g4 y5 w6 r7 b8 o1 g2 y3 w4 r5 b6 o7 g8"
_MOST_GAMES = MAX_GAMES
_QUESTION = {"game": "cage", "question": "who starts?"}


def figures(quick: bool, progress: Callable[[str], None]) -> Iterator[Figure]:
    """On a server of its own, after a round that warms it up."""
    with tempfile.TemporaryDirectory() as data, ServerProcess.cubeline(data) as server:
        port = urlsplit(server.address).port or 80
        progress("warming up a server")
        with _analysing(port, 1):
            _play(port)
        _Visitor(port).timed("ask", _QUESTION)
        server.wait_for_engine("qubic")
        progress(f"games beside {_VISITORS} analyses")
        yield from _beside_analyses(port, 2 if quick else 6)
        requests = min(_REQUESTS, 8) if quick else _REQUESTS
        for name, load in (
            (f"{requests} looks at long games", partial(_look, requests=requests)),
            ("the same, each as a new visitor", partial(_look, requests=requests, alone=False)),
            ("long booklets being indexed", partial(_ask_of_booklets, requests=requests)),
            (f"{_SILENT:,} silent connections", _stay_silent),
            ("the largest imports", _import),
            ("the largest booklet being added and deleted", _add_and_delete),
        ):
            progress(f"moves beside {name}")
            yield from _beside(port, name, load)


class _Visitor:
    """Someone with a cookie of their own, who makes each request on a new connection."""

    def __init__(self, port: int) -> None:
        self._port, self._cookie = port, f"{VISITOR_COOKIE}={new_secret()}"

    @contextmanager
    def request(self, path: str, body: object, method: str = "POST") -> Iterator[HTTPResponse]:
        """Send a file's bytes, or else JSON, which a string is taken to be already."""
        data = body if isinstance(body, bytes | str) else json.dumps(body)
        kind = "application/octet-stream" if isinstance(data, bytes) else "application/json"
        headers = {"content-type": kind, "cookie": self._cookie}
        with closing(HTTPConnection("127.0.0.1", self._port, timeout=_TIMEOUT_S)) as connection:
            connection.request(method, f"/api/{path}", data, headers)
            with connection.getresponse() as response:
                if response.status >= 400:
                    what = response.read().decode()
                    raise CubelineError(Text("the server said {what}", what=what))
                yield response

    def send(self, path: str, body: object, method: str = "POST") -> None:
        """The answer is not decoded, which would hold up the thread that is timing a move."""
        with self.request(path, body, method) as response:
            response.read()

    def timed(self, path: str, body: object) -> tuple[Any, float]:
        """The answer, and the milliseconds that it took."""
        began = time.perf_counter()
        with self.request(path, body) as response:
            return json.load(response), (time.perf_counter() - began) * 1000


def _beside_analyses(port: int, rounds: int) -> Iterator[Figure]:
    """Quiet and crowded rounds take turns."""
    quiet, crowded, first_marks = [], [], []
    for _ in range(rounds):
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
def _analysing(port: int, visitors: int) -> Iterator[float]:
    """So many strangers are analysing. Gives the milliseconds until each had a first result."""
    with ExitStack() as stack:
        began = time.perf_counter()
        streams = [
            stack.enter_context(_Visitor(port).request("analysis", _STUDY)) for _ in range(visitors)
        ]
        for stream in streams:
            if not any("news" in json.loads(line) for line in stream):
                raise CubelineError(Text("an analysis ended with no result"))
        yield (time.perf_counter() - began) * 1000


def _play(port: int) -> tuple[float, float]:
    """The milliseconds that a person's first move takes, and the computer's reply."""
    player = _Visitor(port)
    game, _ = player.timed("games", {"game": "cage", "seats": [{}, {"level": "strong"}]})
    path = f"games/{game['id']}"
    game, move = player.timed(f"{path}/moves", {"move": "r1", "revision": game["revision"]})
    _, reply = player.timed(f"{path}/computer", {"revision": game["revision"]})
    return move, reply


#: A load makes ready what it will send, and gives the requests to make side by side.
_Load = Callable[[int], list[Callable[[], None]]]


def _beside(port: int, name: str, load: _Load) -> Iterator[Figure]:
    """One person moves and another asks questions, without a pause, for as long as *load* lasts."""
    requests = load(port)
    with ThreadPoolExecutor(len(requests) + 1) as threads:
        running = [threads.submit(request) for request in requests]

        def times(step: Iterator[float]) -> list[float]:
            taken = [next(step)]
            while not all(request.done() for request in running):
                taken.append(next(step))
            return taken

        asking = threads.submit(times, _questions(_Visitor(port)))
        moves, questions = times(_moves(_Visitor(port))), asking.result()
    for request in running:
        request.result()
    for what, taken, limit in (("move", moves, _WORST_MS), ("answer", questions, _PROMPT_MS)):
        note = f"against {limit:,} ms; the median of {len(taken):,} is {median(taken):.0f} ms"
        title = f"the slowest {what} beside {name}"
        yield Figure(title, max(taken), limit, 1, at_most=True, unit="ms", note=note)


def _moves(player: _Visitor) -> Iterator[float]:
    """The time of each move in one game after another. Starting a game counts as a move."""
    while True:
        game, taken = player.timed("games", {"game": "cage", "seats": [{}, {}]})
        yield taken
        for move in _OPENING.split():
            body = {"move": move, "revision": game["revision"]}
            game, taken = player.timed(f"games/{game['id']}/moves", body)
            yield taken


def _questions(asker: _Visitor) -> Iterator[float]:
    asker.send("booklets?game=cage&title=Ours", b"The tallest player starts the game.")
    while True:
        yield asker.timed("ask", _QUESTION)[1]
        time.sleep(0.1)


def _look(port: int, *, requests: int, alone: bool = True) -> list[Callable[[], None]]:
    opening = _OPENING.split()
    visitors = [_Visitor(port)] * requests if alone else [_Visitor(port) for _ in range(requests)]
    moves = opening + ["Dw"] * (_LONGEST_GAME - len(opening))
    body = json.dumps({"game": _ENDLESS, "moves": moves})
    return [partial(visitor.send, "look", body) for visitor in visitors]


def _ask_of_booklets(port: int, *, requests: int) -> list[Callable[[], None]]:
    """As much text as a visitor may keep, in words that are nearly all different."""
    rng, visitor = random.Random(0), _Visitor(port)
    for title in "AB":
        letters = rng.choices(string.ascii_lowercase + " " * 5, k=_LONGEST_TEXT * 49 // 50)
        text = ". ".join("".join(letters[at : at + 100]) for at in range(0, len(letters), 100))
        visitor.send(f"booklets?game=cage&title={title}", text.encode())
    return [partial(visitor.send, "ask", _QUESTION)] * requests


def _stay_silent(port: int) -> list[Callable[[], None]]:
    def connect_and_wait() -> None:
        with ExitStack() as stack:
            for _ in range(allow_sockets(_SILENT)):
                stack.enter_context(socket.create_connection(("127.0.0.1", port)))
            time.sleep(_SILENT_SECONDS)

    return [connect_and_wait]


def _import(port: int) -> list[Callable[[], None]]:
    """A file of as many games as may be kept, and one of games that are mostly comment."""
    comment = "x" * (MAX_RECORD - 1000)
    wordy = min(MAX_IMPORT, _LARGEST_FILE) // MAX_RECORD
    files = (
        "".join(f'[Game "cage"]\n\n1. r1 b2 {{{n} {text}}}\n\n' for n in range(count))
        for count, text in ((_MOST_GAMES, ""), (wordy, comment))
    )
    return [partial(_Visitor(port).send, "import", file.encode()) for file in files]


def _add_and_delete(port: int) -> list[Callable[[], None]]:
    visitor, pdf = _Visitor(port), _padded_pdf(_LARGEST_FILE - 2000)

    def add_and_delete() -> None:
        booklet, _ = visitor.timed("booklets?game=qubic&title=Large", pdf)
        visitor.send(f"booklets/{booklet['id']}", b"", "DELETE")

    return [add_and_delete]


def _padded_pdf(padding: int) -> bytes:
    """One line of text, and a stream that nothing uses. PDFium needs no table of objects."""
    text = b"BT /F 12 Tf 20 50 Td (The tallest player starts the game.) Tj ET"
    objects = (
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 99]/Contents 4 0 R/Resources"
        b"<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        *(
            b"<</Length %d>>stream\n%s\nendstream" % (len(stream), stream)
            for stream in (text, random.Random(0).randbytes(padding))
        ),
    )
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, start=1))
    return b"%%PDF-1.4\n%strailer<</Root 1 0 R>>\n%%%%EOF" % body
