"""A plain host for files, and a Chromium whose processes can be weighed and slowed."""

import gzip
import mimetypes
import os
import shutil
import signal
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Playwright

#: It draws in software, and calls no host of its own accord.
CHROMIUM_ARGUMENTS = (
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-compositing",  # it would be emulated too, and far slower than plain painting
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
)
#: A script that leaves a page with only its flat board.
NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"
_TYPES = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript"}
_RUNS_SECONDS = 0.001  # at a time, for a process that is being slowed


def find_chromium(playwright: "Playwright") -> str | None:
    """The one that ``CUBELINE_CHROMIUM`` names, or else the system's or Playwright's own."""
    chosen = os.environ.get("CUBELINE_CHROMIUM")
    usual = ("chromium", "chromium-browser", "google-chrome", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, [chosen] if chosen else usual)), None)


class FileHost:
    """Serves *files* under a *path* on this machine, with no header but their type and size.

    With *like_pages* it also does as GitHub Pages does: it compresses text, and lets a browser
    keep a file for ten minutes.
    """

    def __init__(self, files: Mapping[str, bytes], path: str, *, like_pages: bool = False) -> None:
        self.files, self._path, self._like_pages = files, path, like_pages
        #: The name of each file that has been sent, and the bytes that it took.
        self.sent: list[tuple[str, int]] = []
        #: A request for a file whose name starts with one of these has no answer. "" is for all.
        self.cut: tuple[str, ...] = ()
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                with suppress(ConnectionError):
                    host._answer(self)

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        self.address = f"http://127.0.0.1:{self.port}{path}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()

    def _answer(self, request: BaseHTTPRequestHandler) -> None:
        name = request.path.partition("?")[0].removeprefix(self._path) or "index.html"
        if name.startswith(self.cut):
            return
        if (data := self.files.get(name)) is None:
            request.send_error(404)
            return
        kind = _TYPES.get(os.path.splitext(name)[1], "application/octet-stream")  # noqa: PTH122
        request.send_response(200)
        if self._like_pages:
            request.send_header("cache-control", "max-age=600")
        if self._like_pages and kind.startswith("text/"):
            data = gzip.compress(data, 6)
            request.send_header("content-encoding", "gzip")
        request.send_header("content-type", kind)
        request.send_header("content-length", str(len(data)))
        request.end_headers()
        self.sent.append((name, len(data)))
        request.wfile.write(data)


def _processes(browser: "Browser") -> list[tuple[str, int]]:
    session = browser.new_browser_cdp_session()
    found = session.send("SystemInfo.getProcessInfo")["processInfo"]
    session.detach()
    return [(each["type"], each["id"]) for each in found]


def page_mb(browser: "Browser") -> tuple[float, float]:
    """What the largest page's process holds now, with its worker: of its own, and in all.

    The second includes Chromium's program, which is mapped from its files and shared by every tab.
    """
    import psutil

    pages = (psutil.Process(pid) for kind, pid in _processes(browser) if kind == "renderer")
    held = max(pages, key=lambda page: page.memory_info().rss).memory_full_info()
    return held.uss / 1e6, held.rss / 1e6


@contextmanager
def slowed(browser: "Browser", times: float) -> Iterator[None]:
    """Let the browser's processes run for only one part in so many of the time.

    Chromium's own throttling leaves workers at full speed, and the work is done in one.
    """
    pids, done = [pid for _, pid in _processes(browser)], threading.Event()

    def tell(what: signal.Signals) -> None:
        for pid in pids:
            with suppress(ProcessLookupError):
                os.kill(pid, what)

    def interrupt() -> None:
        while not done.is_set():
            began = time.perf_counter()
            time.sleep(_RUNS_SECONDS)
            tell(signal.SIGSTOP)
            time.sleep((time.perf_counter() - began) * (times - 1))
            tell(signal.SIGCONT)

    thread = threading.Thread(target=interrupt)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
