"""Someone at a browser, and what they can see and do."""

import re
import time
from contextlib import contextmanager

from playwright.sync_api import expect

#: How long a condition may take to come true on a busy machine, in seconds.
PATIENCE = 45
#: The same, where the engine may have to be compiled first, in milliseconds.
COMPILING = 300_000

#: The mark of a cell that holds a piece, and not only a preview of one.
PIECES = ":has(.token):not(.ghost)"

_NETWORK = "Failed to load resource: "
# Chromium says so of every page on plain HTTP, where that header has no effect.
_INSECURE = "The Cross-Origin-Opener-Policy header has been ignored"

# Sweeps a pointer over the 3D board, and notes which cell the flat view marks at each place.
_SURVEY = """async (canvas) => {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const step = Math.min(width, height) / 45;
  const found = {};
  for (let y = top + step / 2; y < top + height; y += step) {
    for (let x = left + step / 2; x < left + width; x += step) {
      const at = { clientX: x, clientY: y, pointerType: 'mouse', pointerId: 99 };
      canvas.dispatchEvent(new PointerEvent('pointermove', at));
      await null;
      const cell = document.querySelector('.cell.pointed')?.dataset.cell;
      if (cell) (found[cell] ??= []).push([x, y]);
    }
  }
  canvas.dispatchEvent(new PointerEvent('pointerleave', { pointerType: 'mouse' }));
  return found;
}"""


class Visitor:
    """A page that notes every console error, page error and request to another origin."""

    def __init__(self, context, server):
        self.server = server
        self.page = page = context.new_page()
        self.faults = []
        self.requests = []
        self._excused = []
        page.on("request", self._note_request)
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self.faults.append(f"page error: {error}"))
        page.on("dialog", lambda dialog: (self.faults.append(dialog.message), dialog.dismiss()))
        self.title = page.locator(".status h2")
        self.detail = page.locator(".status p")
        self.news = page.get_by_role("log")
        self.dialog = page.get_by_role("dialog")
        self.canvas = page.locator(".stage canvas")
        self.listed = page.locator(".move-list code")

    def _note_request(self, request):
        self.requests.append(request)
        if not request.url.startswith((f"{self.server.origin}/", "data:", "blob:")):
            self.faults.append(f"a request to {request.url}")

    def _note_message(self, message):
        if message.type == "error" and not message.text.startswith((_INSECURE, *self._excused)):
            self.faults.append(f"console: {message.text} {message.location.get('url')}")

    @contextmanager
    def excusing(self, *statuses):
        """Chromium logs every request that fails. Let it, for these statuses or "down"."""
        answered = "the server responded with a status of "
        self._excused = [
            _NETWORK + ("net::" if s == "down" else f"{answered}{s}") for s in statuses
        ]
        if "down" in statuses:
            self._excused.append("WebSocket connection to ")
        yield
        self.page.evaluate("0")  # so that what has been logged so far has reached us
        self._excused = []

    def until(self, condition, seconds=PATIENCE):
        """Wait for *condition*. Playwright's own way needs ``eval``, which the page forbids."""
        deadline = time.monotonic() + seconds
        while not (result := condition()):
            assert time.monotonic() < deadline, "the condition never came true"
            self.page.wait_for_timeout(20)
        return result

    def another_tab(self):
        return Visitor(self.page.context, self.server)

    def go(self, route=""):
        self.page.goto(f"{self.server.origin}/#/{route}")

    def open(self, game="cage", moves="", seats=None, *, laid_out=True):
        """Store a game, open it and, if *laid_out*, wait until the boards have their places."""
        game_id = self.server.add_game(game, moves, seats)
        self.page.evaluate("document.querySelector('.screen')?.setAttribute('data-left', '')")
        self.go(f"game/{game_id}")
        expect(self.page.locator("[data-left]")).to_have_count(0)  # any earlier game has gone
        expect(self.title).to_be_visible()
        if laid_out:  # without WebGL the flat view moves over, and a click could miss
            expect(self.page.locator(".reset, .flat-only")).to_be_attached()
        return game_id

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def from_menu(self, name):
        self.button("More").click()
        self.button(name).click()

    def cells(self, mark=""):
        """The flat view's cells that have *mark*, by name."""
        found = self.page.locator(f".flat .cell{mark}")
        return set(found.evaluate_all("cells => cells.map(cell => cell.dataset.cell)"))

    def expect_cells(self, mark, names):
        try:
            self.until(lambda: self.cells(mark) == set(names.split()))
        except AssertionError:
            assert self.cells(mark) == set(names.split())

    def target(self, move):
        """The button for a move. For a cube, pick its colour first."""
        if re.fullmatch(r"[roybgw][1-8]", move):
            return self.page.locator(f'.column[data-slot="{move[1]}"]').first
        if re.fullmatch(r"[A-E][a-e][1-5]", move):
            return self.page.locator(f'.square:has([data-cell="{move}"])')
        return self.page.locator(f'[data-move="{move}"]')

    def pick(self, colour):
        self.page.locator(f'.tray [aria-label^="{colour.upper()}"]').click()

    def play(self, moves):
        """Click each move, and wait for it to be listed."""
        for move in moves.split():
            before = self.listed.count()
            if re.fullmatch(r"[roybgw][1-8]", move):
                self.pick(move[0])
            self.target(move).click()
            expect(self.listed.nth(before)).to_have_text(move)

    def expect_moves(self, moves):
        expect(self.listed).to_have_text(moves.split())

    def stored(self):
        """The open game as the server has it."""
        self.page.wait_for_url(re.compile("#/game/"))
        return self.server.call("GET", f"games/{self.page.url.rpartition('/')[2]}")

    def stored_moves(self):
        return " ".join(step["move"] for step in self.stored()["steps"])

    def sent(self, action):
        """The addresses of the requests so far, to a server or a worker, that end with *action*."""
        posted = self.page.evaluate("posted.map((message) => `/${message.target}`)")
        addresses = [request.url for request in self.requests] + posted
        return [address for address in addresses if address.endswith(f"/{action}")]

    def hold(self, action):
        """Keep the next request for *action* from the server. It is added to the list returned."""
        held = []
        self.page.route(f"**/api/games/*/{action}", lambda route: held.append(route), times=1)
        return held

    def drawn(self):
        """How many WebGL draw calls, frames, and frames of an animation there have been."""
        return self.page.evaluate("({ ...probe, waiting: probe.waiting.size })")

    def settle(self):
        """Wait until the 3D board has been drawn and has come to rest."""
        expect(self.page.locator(".stage .reset")).to_be_visible()
        self.until(lambda: (now := self.drawn())["draws"] and not now["waiting"])

    def picture(self):
        self.settle()
        return self.page.screenshot(clip=self.canvas.bounding_box())

    def places(self):
        """For each cell that can be pointed at in the 3D board, a place well inside it."""
        self.settle()
        places = {}
        for cell, spots in self.canvas.evaluate(_SURVEY).items():
            x, y = (sum(axis) / len(spots) for axis in zip(*spots, strict=True))
            places[cell] = min(spots, key=lambda spot: abs(spot[0] - x) + abs(spot[1] - y))
        self.settle()
        return places

    def drag(self, start, right, down=0, *, release=True):
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        mouse.move(start[0] + right, start[1] + down, steps=3)
        if release:
            mouse.up()
