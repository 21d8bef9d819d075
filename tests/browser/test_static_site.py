"""What only the static site has: its download, its storage, its worker and its updates."""

import json
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from cubeline.site import build
from tests.assistant.booklets.pdfs import RED_PAGE, make_pdf

from .checks import AXE, FITS, SERIOUS
from .serving import LAN_NAME
from .test_help import choose

READY = "cubeline is ready to work without a network."
LATER = ("packs/search", "packs/library", "packs/assistant", "packs/pdf")
WATCH_PROGRESS = """new MutationObserver(() => {
  window.shown = document.querySelector('label:has(progress)')?.textContent ?? window.shown;
}).observe(document, { childList: true, subtree: true })"""


@pytest.fixture
def transport():
    return "site"


def start(user, game, opponent=""):
    user.go(f"new?game={game}")
    user.page.get_by_label("Who is player 2").select_option(opponent)
    user.button("Start the game").click()
    expect(user.page.locator(".flat-only")).to_be_attached()


def test_a_first_visit_plays_before_the_rest_has_come_and_then_needs_no_network(site, visit):
    user = visit(phone=True, installed=False)
    page = user.page
    site.host.cut = ("packs/",)
    with user.excusing("down"):
        user.go()
        user.link("Qubic").first.click()
        expect(page.get_by_role("alert")).to_contain_text("check your connection")
        site.host.cut = LATER
        page.evaluate(WATCH_PROGRESS)
        user.button("Try again").click()
        page.get_by_label("Who is player 2").select_option("")
        assert re.search(r"Downloading cubeline.*\d\.\d of \d\.\d MB", page.evaluate("shown"))
        user.button("Start the game").click()
        expect(page.locator(".flat-only")).to_be_attached()
        user.play("Aa1")
        user.go()
        expect(page.get_by_text("still downloading")).to_be_visible()
        expect(page.get_by_text("has not promised to keep them")).to_be_visible()
        site.host.cut = ("icon-192",)
        expect(page.get_by_text("The connection may have dropped")).to_be_visible()
        site.host.cut = ()
        expect(page.get_by_text(READY)).to_be_visible()
    packs = [name for name, _ in site.host.sent if name.startswith("packs/")]
    assert sorted(packs) == sorted(name for name in site.host.files if name.startswith("packs/"))
    assert page.evaluate(FITS)
    page.evaluate(AXE.read_text())
    assert page.evaluate(SERIOUS) == []
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["scope"] == f"{site.origin}/"
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["manifest"]["icons"]}

    site.host.cut = ("",)
    page.context.set_offline(True)
    page.goto("about:blank")
    page.goto(f"{site.origin}/index.html?from=chat#/rules?game=cage")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Tick Cage")
    user.link("cubeline").first.click()
    expect(page.get_by_text("has not promised to keep them")).to_be_visible()
    page.locator(".game-link").click()
    user.expect_moves("Aa1")


@pytest.mark.thorough
def test_a_download_that_stalls_or_is_outdated_says_so(site, visit):
    (name,) = (name for name in site.host.files if name.startswith("assets/worker-"))
    whole = site.host.files
    stalling = b"""self.fetch = (_, { signal }) =>
      new Promise((_, fail) => signal.addEventListener('abort', fail));"""
    site.host.files = whole | {name: stalling + whole[name]}
    user = visit(installed=False)
    user.go("new?game=qubic")
    expect(user.page.get_by_role("alert")).to_contain_text("check your connection")
    site.host.files = {key: data for key, data in whole.items() if "packs/core" not in key}
    with user.excusing(404):
        user.button("Try again").click()
        expect(user.page.get_by_text("A new version came out")).to_be_visible()
    site.host.files = whole
    user.button("Reload").click()
    expect(user.button("Start the game")).to_be_visible()


def test_two_tabs_never_overwrite_each_other_and_a_killed_one_loses_nothing(user):
    game_id = user.open("qubic", "Aa1")
    other = user.another_tab()
    other.go(f"game/{game_id}")
    expect(other.page.locator(".flat-only")).to_be_attached()
    user.play("Bb2")
    other.target("Cc3").dispatch_event("click")  # with no focus, which would make it catch up
    expect(other.detail).to_contain_text("changed in the meantime")
    other.expect_moves("Aa1 Bb2")
    other.play("Dd4")
    other.page.close()
    assert user.stored_moves() == "Aa1 Bb2 Dd4"

    # Both at once, straight to their workers.
    tabs = [user, user.another_tab()]
    tabs[1].go("games")
    expect(tabs[1].page.locator(".game-link")).to_have_count(1)
    body = json.dumps({"game": "cage", "seats": [{}, {}]})
    for tab in tabs:
        tab.page.workers[-1].evaluate(
            """(text) => {
              const ask = { kind: 'ask', method: 'POST', target: 'games', language: 'en' };
              const body = new Blob([text]);
              for (let id = -20; id < 0; id++) onmessage({ data: { ...ask, id, body } });
            }""",
            body,
        )
    user.until(lambda: user.server.call("GET", "games")["total"] == 41)
    assert user.stored_moves() == "Aa1 Bb2 Dd4"


@pytest.mark.thorough
def test_a_full_browser_says_so_and_the_move_is_not_shown_as_made(visit):
    user = visit(stranger=True)
    user.page.goto(f"{user.server.origin}/icon.svg")
    # Chromium remembers how much room it had, so the quota is set before anything is stored.
    used = user.page.evaluate("navigator.storage.estimate()")["usage"]
    quota = {"origin": user.page.evaluate("origin"), "quotaSize": used + (2 << 20)}
    user.page.context.new_cdp_session(user.page).send("Storage.overrideQuotaForOrigin", quota)
    start(user, "qubic")
    user.play("Aa1")
    user.page.workers[-1].evaluate(
        """() => {
          const { put } = IDBObjectStore.prototype;
          const noise = new Uint8Array(3 << 20).map(() => 256 * Math.random());
          self.mend = () => { IDBObjectStore.prototype.put = put };
          IDBObjectStore.prototype.put = function (value, ...rest) {
            return put.call(this, this.name === 'state' ? { ...value, noise } : value, ...rest);
          };
        }"""
    )
    user.target("Bb2").click()
    expect(user.detail).to_contain_text("This browser has no room left")
    user.expect_moves("Aa1")
    user.page.workers[-1].evaluate("mend()")
    user.play("Cc3")
    user.page.reload()
    user.expect_moves("Aa1 Cc3")


@pytest.mark.thorough
def test_a_worker_that_crashes_is_replaced_and_the_game_goes_on(user):
    user.open("qubic", "Aa1 Bb2", seats=["", "level-8"])
    worker = user.page.workers[-1]
    worker.evaluate(
        """() => {
          const answer = onmessage;
          onmessage = (event) => {
            if (event.data.target?.endsWith('/computer')) throw new Error('crashed');
            answer(event);
          };
        }"""
    )
    user.play("Dd1")
    expect(user.listed).to_have_count(4)
    assert worker not in user.page.workers
    assert user.stored_moves().startswith("Aa1 Bb2 Dd1 ")


@pytest.mark.thorough
def test_a_worker_that_hangs_is_replaced(user):
    user.open("qubic", "Aa1")
    user.page.workers[-1].evaluate("setTimeout(() => { for (;;); })")
    user.target("Bb2").click()
    expect(user.detail).to_contain_text("That did not go through", timeout=90_000)
    user.play("Bb2")
    assert user.stored_moves() == "Aa1 Bb2"


@pytest.mark.thorough
def test_leaving_a_search_stops_it(user):
    user.go("analyse?game=score-four&moves=a1")
    expect(user.page.locator("[data-badge]").first).to_be_attached()
    pauses = """() => new Promise((resolve) => {
      const Channel = MessageChannel;
      let count = 0;
      self.MessageChannel = function () { count++; return new Channel() };
      setTimeout(() => resolve(count, (self.MessageChannel = Channel)), 500);
    })"""
    worker = user.page.workers[-1]
    assert worker.evaluate(pauses) > 0
    user.go()
    user.until(lambda: worker.evaluate(pauses) == 0, seconds=4)  # the search has 9 s or more


@pytest.mark.thorough
def test_a_browser_that_stores_nothing_plays_and_says_so(site, visit):
    (name,) = (name for name in site.host.files if name.startswith("assets/worker-"))
    refusing = b"indexedDB.open = () => { throw new DOMException('', 'SecurityError') };"
    site.host.files = site.host.files | {name: refusing + site.host.files[name]}
    user = visit(installed=False)
    start(user, "qubic")
    expect(user.page.get_by_role("alert").filter(has_text="store anything")).to_be_visible()
    user.button("Close").click()
    user.play("Aa1 Bb2")


@pytest.mark.thorough
def test_over_plain_http_it_plays_and_says_that_it_cannot_be_installed(site, visit):
    user = visit(server=SimpleNamespace(origin=site.origin.replace("127.0.0.1", LAN_NAME)))
    user.go()
    expect(user.page.get_by_text("can’t be installed")).to_be_visible()
    start(user, "qubic", "casual")
    user.play("Aa1")
    expect(user.listed).to_have_count(2)
    user.page.reload()
    expect(user.listed).to_have_count(2)


def test_what_needs_a_server_says_so(user):
    for route in ("host?game=cage", "room/abc"):
        user.go(route)
        expect(user.page.get_by_role("heading", level=1)).to_contain_text("needs a server")
        expect(user.page.get_by_text("./run serve")).to_be_visible()
    user.go("about/cage")
    scan = {"name": "scan.pdf", "mimeType": "application/pdf", "buffer": make_pdf(RED_PAGE)}
    choose(user, scan)
    expect(user.page.get_by_role("alert")).to_contain_text("only a cubeline server has")
    assert user.sent("rooms") == user.sent("addresses") == []


@pytest.mark.thorough
def test_an_update_arrives_whole_and_never_in_a_game(site, visit, monkeypatch):
    user = visit()
    page, context, old = user.page, user.page.context, site.host.files
    game_id = user.open("qubic", "Aa1")

    monkeypatch.setattr(build, "_LIGHT", "#abcdef")
    packs = build.compressed_packs()
    new = build.site_files(packs | {"pdf": packs["loader"]})
    (changed,) = new.keys() - old.keys()
    look = """async () => {
      const registration = await navigator.serviceWorker.getRegistration();
      await registration.update();
      const worker = registration.installing;
      await new Promise((done) => worker.addEventListener('statechange', done));
      return worker.state;
    }"""
    is_new = "!!document.querySelector('[content=\"#abcdef\"]')"
    context.set_offline(False)
    site.host.cut, site.host.files = (), new | {changed: b"<!doctype html> not there yet"}
    assert page.evaluate(look) == "redundant"
    site.host.files, site.host.sent = new, []
    assert page.evaluate(look) == "installed"
    assert {name for name, _ in site.host.sent if re.match("packs|assets", name)} == {changed}

    site.host.cut = ("",)
    page.reload()
    expect(page.locator(".flat-only")).to_be_attached()
    user.play("Bb2")
    assert not page.evaluate(is_new)
    expect(user.button("Update")).to_have_count(0)
    other = user.another_tab()
    other.go(f"game/{game_id}")
    user.go()
    user.button("Update").click()
    expect(page.get_by_role("alert")).to_contain_text("close cubeline’s other tabs")
    other.page.close()
    with page.expect_event("load"):
        user.button("Update").click()
    assert page.evaluate(is_new)
    page.locator(".game-link").click()
    user.expect_moves("Aa1 Bb2")
    cached = "caches.keys().then(([it]) => caches.open(it)).then((it) => it.keys())"
    kept = page.evaluate(f"{cached}.then((all) => all.map((each) => each.url))")
    assert [url for url in kept if "packs/pdf" in url] == [f"{site.origin}/{changed}"]
