"""The suite ``site``: the static site in Chromium, beside bare Pyodide, a server and native code.

The site is under a sub-path of a host that does as GitHub Pages does. A machine with no graphics
card draws the 3D board in software, so that is left out of the times, but not of bytes or memory.
"""

import gzip
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from statistics import median
from typing import TYPE_CHECKING, Any

from cubeline.bench import Figure
from cubeline.bench.browsing import (
    CHROMIUM_ARGUMENTS,
    NO_WEBGL,
    FileHost,
    find_chromium,
    page_mb,
    slowed,
)
from cubeline.bench.serving import ServerProcess
from cubeline.errors import CubelineError, needs_extra
from cubeline.i18n import Text

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

_GAMES = ("cage", "qubic", "score-four")
_SLOWDOWN = 4
_LATER_PACKS = ("packs/search", "packs/library", "packs/assistant", "packs/pdf")
_PHONE: dict[str, Any] = {"viewport": {"width": 360, "height": 700}, "reduced_motion": "reduce"}

# Pyodide as it comes, in a worker. `call` gives the value of some Python, after any packs.
_BARE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_BARE = {
    "index.html": b"""<script>
      const worker = new Worker('worker.js', { type: 'module' });
      const answer = () => new Promise((done) => (worker.onmessage = ({ data }) => done(data)));
      const started = answer().then(() => performance.now());
      const call = (message) => (worker.postMessage(message), answer());
    </script>""",
    "worker.js": b"""
      import { loadPyodide } from './pyodide.mjs';
      const pyodide = await loadPyodide();
      onmessage = async ({ data: { packs = [], code } }) => {
        for (const pack of packs) {
          const archive = await (await fetch(pack)).arrayBuffer();
          pyodide.unpackArchive(archive, 'gztar', { extractDir: '/lib/python3.14' });
        }
        postMessage(pyodide.runPython(code));
      };
      postMessage(null);""",
}

# Clicks a cell as soon as it is there, and gives the times of the click and of the move's listing.
_MOVE = """window.move = (cell) => new Promise((resolve, reject) => {
  const listed = () => document.querySelectorAll('.move-list code').length;
  let clicked, before;
  const look = () => {
    const target = document.querySelector(`.square:has([data-cell="${cell}"])`);
    if (!clicked && target) [clicked, before] = [performance.now(), listed(), target.click()];
    if (clicked && listed() > before) resolve([clicked, performance.now(), watch.disconnect()]);
  };
  const watch = new MutationObserver(look);
  watch.observe(document, { childList: true, subtree: true });
  setTimeout(reject, 60_000, new Error(`${cell} was not played`));
  look();
})"""
_CELLS = ("Aa1", "Bb3", "Cc1", "Dd4", "Ab2", "Bc2", "Cb1", "Dd1", "Ba4", "Cb4", "Ac3", "Da2")

_SEARCH = """
import json, time
from cubeline import Game, bots

def search(name, nodes):
    game = Game(name)
    for turn in range(4):
        moves = game.position.legal_moves()
        game.play(moves[(3 + 5 * turn) % len(moves)])
    began = time.perf_counter()
    found = bots.think(game, "expert", max_nodes=nodes, seed=1, proofs=False, book=False)
    return json.dumps([found.nodes, str(found.move), time.perf_counter() - began])
"""


def figures(quick: bool, progress: Callable[[str], None]) -> Iterator[Figure]:
    """Without the site's tools or a Chromium, nothing is measured."""
    if not (find_spec("playwright") and find_spec("ziglang")):
        why = needs_extra("bench,site", "Playwright and the site's tools")
        yield Figure("the static site", None, note=str(why))
        return
    from playwright.sync_api import sync_playwright

    from cubeline.site import build, tools

    with sync_playwright() as playwright, ExitStack() as stack:
        if not (path := find_chromium(playwright)):
            yield Figure("the static site", None, note="name a Chromium in CUBELINE_CHROMIUM")
            return
        packs = build.compressed_packs(progress)
        stock = {n: (tools.pyodide() / n).read_bytes() for n in (*_BARE_FILES, "pyodide-lock.json")}
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_ARGUMENTS)
        suite = _Suite(
            stack.enter_context(browser),
            stack.enter_context(FileHost(build.site_files(packs), "/cubeline/", like_pages=True)),
            stack.enter_context(FileHost(stock | _BARE | packs, "/", like_pages=True)),
            stack.enter_context(
                ServerProcess.cubeline(stack.enter_context(tempfile.TemporaryDirectory()))
            ),
            rounds=2 if quick else 5,
        )
        for part in (suite.downloads, suite.start, suite.search, suite.round_trip, suite.memory):
            progress(f"site: {part.__name__.replace('_', ' ')}")
            yield from part()


def _limited(name: str, value: float, baseline: float, most: float, unit: str, of: str) -> Figure:
    """A figure whose target is a plain number, and whose baseline is that *of* something else."""
    note = f"The limit is {most} {unit}. The baseline is {of}."
    return Figure(name, value, baseline, most / baseline, at_most=True, unit=unit, note=note)


def _begin(page: "Page", address: str, game: str, opponent: str = "") -> None:
    """Start a game against a level, or else against a person."""
    page.goto(f"{address}#/new?game={game}")
    page.get_by_label("Who is player 2").select_option(opponent)
    page.get_by_role("button", name="Start the game").click()
    page.locator(".reset, .flat-only").wait_for(state="attached")


class _Suite:
    def __init__(
        self, browser: "Browser", site: FileHost, bare: FileHost, server: ServerProcess, rounds: int
    ) -> None:
        self._browser, self._site, self._bare, self._server = browser, site, bare, server
        self._rounds = rounds
        server.wait_for_engine("qubic")

    @contextmanager
    def _page(self, *, solid: bool = False) -> Iterator["Page"]:
        with self._browser.new_context(locale="en-GB", **_PHONE) as context:
            context.set_default_timeout(60_000)
            context.add_init_script(_MOVE if solid else f"{_MOVE}; {NO_WEBGL}")
            yield context.new_page()

    def _install(self, page: "Page") -> None:
        page.goto(self._site.address)
        page.get_by_text("ready to work without a network").wait_for()

    def downloads(self) -> Iterator[Figure]:
        """The host withholds whatever is not meant to be needed yet."""
        site, sizes = self._site, []
        for cut in (("packs/",), _LATER_PACKS):
            site.cut, site.sent = cut, []
            with self._page(solid=True) as page:
                page.goto(site.address)
                page.get_by_role("link", name="Tick Cage").first.click(trial=True)
                page.evaluate("document.fonts.ready")
                if cut is _LATER_PACKS:
                    _begin(page, site.address, "qubic")
                    page.evaluate("move('Aa1')")
            sizes.append(sum(size for _, size in site.sent))
        site.cut = ()
        with self._page() as page:
            page.goto(self._server.address, wait_until="networkidle")
            entries = "performance.getEntries().map((entry) => entry.encodedBodySize ?? 0)"
            served = sum(page.evaluate(entries))
        bare = sum(len(gzip.compress(self._bare.files[name])) for name in _BARE_FILES)
        name = "the start screen, usable before Python has loaded"
        yield _limited(name, sizes[0] / 1e3, served / 1e3, 300, "KB", "a server's")
        name = "transferred before the first game"
        yield _limited(name, sizes[1] / 1e6, bare / 1e6, 8, "MB", "bare Pyodide, gzipped")
        whole = sum(len(data) for path, data in site.files.items() if path.startswith("packs/"))
        search = sum(len(data) for path, data in site.files.items() if _LATER_PACKS[0] in path)
        yield Figure("then for a level that searches", search / 1e6, unit="MB")
        yield Figure("all of the program", whole / 1e6, unit="MB")

    def start(self) -> Iterator[Figure]:
        """Each start is in a new tab, of a game that is under way."""
        ours, bare = [], []
        with self._page() as page:
            self._install(page)
            _begin(page, self._site.address, "qubic")
            game, context = page.url, page.context
            page.goto(self._bare.address)
            page.evaluate("started")
            page.close()
            for cell in _CELLS[: self._rounds]:
                with context.new_page() as tab:
                    tab.goto(game, wait_until="commit")
                    ours.append(tab.evaluate("move", cell)[1])
                with context.new_page() as tab:
                    tab.goto(self._bare.address)
                    bare.append(tab.evaluate("started"))
        name, note = "from opening to the first move, cached", "The baseline is bare Pyodide."
        yield Figure(name, median(ours), median(bare), 1.5, at_most=True, unit="ms", note=note)

    def search(self) -> Iterator[Figure]:
        native: dict[str, Any] = {}
        exec(_SEARCH, native)
        with self._page() as page:
            page.goto(self._bare.address)
            page.evaluate("started")
            code = f"import importlib; importlib.invalidate_caches(){_SEARCH}"
            page.evaluate("call", {"packs": ["core", "search"], "code": code})
            for game in _GAMES:
                call = f"search({game!r}, 1_000_000)"
                runs = [
                    (
                        json.loads(page.evaluate("call", {"code": call})),
                        json.loads(eval(call, native)),
                    )
                    for _ in range(self._rounds + 1)
                ][1:]
                if any(ours[:2] != theirs[:2] for ours, theirs in runs):
                    raise CubelineError(Text("the browser searched other nodes in {g}", g=game))
                rate, baseline = (median(r[side][0] / r[side][2] for r in runs) for side in (0, 1))
                note = f"Both searched {runs[0][0][0]:,} nodes. The baseline is native code."
                yield Figure(f"search in {game}", rate, baseline, 0.5, unit="nodes/s", note=note)

    def round_trip(self) -> Iterator[Figure]:
        """From the click until the stored move is listed."""
        name = f"a move's round trip, with the browser slowed {_SLOWDOWN} times"
        if sys.platform == "win32":
            yield Figure(name, None, note="Windows cannot pause a process by a signal.")
            return
        times = []
        for address in (self._site.address, self._server.address):
            with self._page() as page:
                if address == self._site.address:
                    self._install(page)
                _begin(page, address, "qubic")
                page.wait_for_timeout(4000)  # for whatever still loads behind
                with slowed(self._browser, _SLOWDOWN):
                    moves = []
                    for cell in _CELLS:
                        page.wait_for_timeout(600)  # or it is the second half of a double tap
                        moves.append(page.evaluate("move", cell))
                times.append(median(listed - clicked for clicked, listed, _ in moves))
        yield _limited(name, times[0], times[1], 100, "ms", "a server that is not slowed")

    def memory(self) -> Iterator[Figure]:
        """The most that the page's process holds, as it plays each game in turn."""
        with self._page() as page:
            page.goto(self._bare.address)
            page.evaluate("started")
            bare = page_mb(self._browser)
        held = []
        with self._page(solid=True) as page:
            self._install(page)
            for game in _GAMES:
                _begin(page, self._site.address, game, "expert")
                for turn in range(2):
                    page.locator(".flat .column, .flat .square:not(.barred)").nth(5 * turn).click()
                    while page.locator(".move-list code").count() < 2 * turn + 2:
                        held.append(page_mb(self._browser))
                        page.wait_for_timeout(100)
                    page.get_by_role("heading", name="Your turn").wait_for()
        own, resident = map(max, zip(*held, strict=True))
        yield _limited("the tab's memory against expert", own, bare[0], 400, "MB", "bare Pyodide")
        yield Figure("the same, with Chromium's shared program", resident, bare[1], unit="MB")
