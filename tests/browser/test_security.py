"""How a browser gets the owner's key, and what names and other sites cannot do."""

import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from .party import take_turns
from .serving import Server

LOOKING = "Looking for your games?"


def listed(user, count):
    user.go("games")
    expect(user.page.get_by_role("heading", name="My games")).to_be_visible()
    expect(user.page.locator("li.saved")).to_have_count(count)


@pytest.mark.skipif(sys.platform != "linux", reason="stands in for the browser with a script")
@pytest.mark.needs_server
def test_the_browser_that_is_started_is_the_owners_and_the_key_goes_nowhere_else(visit, tmp_path):
    arguments, browser = tmp_path / "arguments", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$@" >{arguments}.new; mv {arguments}.new {arguments}\n')
    browser.chmod(0o700)
    server = Server(tmp_path / "data")
    with_browser = "import sys, cubeline.cli; sys.argv.remove('--no-browser'); cubeline.cli.main()"
    try:
        server.start(("-c", with_browser), BROWSER=str(browser), HOME=str(tmp_path))
        server.add_game(moves="r1")
        user = visit(server=server, stranger=True)
        user.until(arguments.exists)
        opened = arguments.read_text().strip()
        assert server.key not in opened
        user.page.goto(opened, wait_until="commit")
        expect(user.page.locator(".home .saved")).to_be_visible()
        user.faults.remove(f"a request to {opened}")
        assert user.page.url == f"{server.origin}/#/"

        user.page.reload()
        listed(user, 1)
        expect(user.page.get_by_text(LOOKING)).to_have_count(0)
        assert server.key not in str(user.page.context.cookies())
        for request in user.requests[2:]:
            headers = request.all_headers()
            headers.pop("authorization", None)
            assert server.key not in f"{request.url} {headers}"
    finally:
        server.close()


@pytest.mark.needs_server
def test_a_local_browser_without_the_key_is_told_how_and_keeps_what_it_played(visit, server):
    owners = server.add_game(moves="r1")
    user = visit(stranger=True)
    with user.excusing(404):
        user.go(f"game/{owners}")
        expect(user.page.get_by_text(LOOKING)).to_be_visible()
    user.go("new?game=cage")
    user.button("Start the game").click()
    expect(user.title).to_be_visible()
    listed(user, 1)

    user.page.get_by_text(LOOKING).click()
    field, alert = user.page.get_by_label("Private link or key"), user.page.get_by_role("alert")
    with user.excusing(401):
        for wrong, why in [(server.origin, "no key in this"), ("k1_abc", "not this server's")]:
            field.fill(wrong)
            field.press("Enter")
            expect(alert).to_contain_text(why)
    field.fill(f"http://127.0.0.1:1/#key={server.key}")  # as a container's would, by its own port
    field.press("Enter")
    expect(user.page.locator("li.saved")).to_have_count(2)
    assert len(server.games()) == 2


@pytest.mark.thorough
@pytest.mark.needs_server
def test_an_old_link_works_and_a_wrong_one_takes_nothing_away(visit, server):
    server.add_game(moves="r1")
    user = visit(stranger=True)
    user.page.context.add_cookies([{"name": "cubeline-key", "value": "old", "url": server.origin}])
    user.page.goto(f"{server.origin}/local?key={server.key}")
    expect(user.page.locator(".home .saved")).to_be_visible()
    assert [cookie["name"] for cookie in user.page.context.cookies()] == ["cubeline-visitor"]
    with user.excusing(401), user.page.expect_response("**/api/owner"):
        user.page.goto(f"{server.origin}/#key=wrong")
    assert "key" not in user.page.url
    listed(user, 1)


@pytest.mark.thorough
@pytest.mark.needs_server
def test_a_browser_whose_key_has_been_replaced_is_told_so(visit, server):
    user = visit()
    user.go()
    user.page.evaluate("localStorage.setItem('cubeline.key.v1', 'k1_old')")
    with user.excusing(401):
        user.go("games")
        expect(user.page.get_by_text("That key is not this server’s")).to_be_visible()
    server.add_game(moves="r1")
    user.page.goto(server.link)
    expect(user.page.locator(".home .saved")).to_be_visible()


@pytest.mark.needs_server
def test_a_move_that_hangs_does_not_freeze_the_board(user):
    user.page.clock.install()
    user.open("qubic")
    held = user.hold("moves")
    user.target("Aa1").click()
    user.until(lambda: held)
    user.page.clock.fast_forward(11_000)
    expect(user.page.get_by_text("cubeline is not answering").first).to_be_visible()
    user.play("Bb2")
    assert user.stored_moves() == "Bb2"


@pytest.mark.thorough
def test_a_game_in_a_room_goes_to_the_owner_by_the_key_on_its_socket(party):
    before = len(party.server.games())
    # The owner signs in before the game exists, so only the socket can make it theirs.
    ann, bo = party.start(party.host(party.guest()), party.join("Bo", party.local()))
    take_turns([ann, bo], "r1 b3 r1 g5 r1")
    bo.until(lambda: len(party.server.games()) == before + 1)


NAMES = ["<script>alert(1)</script>", '"><img src=x onerror=alert(2)>']


def test_markup_in_names_links_and_records_stays_text(user):
    def stays_text(place, text):
        expect(place).to_contain_text(text)
        expect(user.page.locator("body script, img[src=x]")).to_have_count(0)

    user.go("new?game=cage")
    user.page.get_by_label("Who is player 2").select_option("")
    for seat, name in enumerate(NAMES, start=1):
        user.page.get_by_label(f"Name of player {seat}").fill(name)
    user.button("Start the game").click()
    stays_text(user.title, NAMES[0])
    user.play("r1")
    stays_text(user.title, NAMES[1])
    stays_text(user.news, NAMES[0])
    user.from_menu("Resign")
    user.button(f"Resign for {NAMES[1]}").click()
    stays_text(user.title, f"{NAMES[0]} wins")
    user.go("games")
    stays_text(user.page.locator("li.saved"), " · ".join(NAMES))

    with user.excusing(422):
        user.button("Import").click()
        user.page.get_by_label("Or paste").fill('[Game "cage"]\n<script>')
        user.dialog.get_by_role("button", name="Import").click()
        stays_text(user.dialog.get_by_role("alert"), "<script>")
        user.go("look?game=%3Cscript%3E")
        stays_text(user.page.locator(".waiting .problem"), "<script>")


@pytest.fixture
def other_site():
    """The address of an empty page on another port, with which cookies would be shared."""

    class Empty(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("content-type", "text/html")
            self.end_headers()
            self.wfile.write(b"<!doctype html><title>Elsewhere</title><body>")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Empty) as site:
        threading.Thread(target=site.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}/"
        site.shutdown()


# Gives what it could read of each answer. The second half needs no permission from the server.
ATTEMPTS = """async ({ origin, id, revision }) => {
  const game = `${origin}/api/games/${id}`;
  const body = JSON.stringify({ revision });
  const json = { 'Content-Type': 'application/json' };
  const unread = { method: 'POST', mode: 'no-cors' };
  const attempts = [
    [`${origin}/api/games`, {}],
    [`${origin}/api/export`, {}],
    [game, {}],
    [game, { method: 'DELETE' }],
    [`${game}/undo`, { method: 'POST', headers: json, body }],
    [`${game}/undo`, { ...unread, body }],
    [`${game}/draw`, { ...unread, body: new Blob([body]) }],
    [`${game}/rematch`, unread],
    [`${origin}/api/import?game=cage`, { ...unread, body: new Blob(['r1 b1']) }],
  ];
  const read = (answer) => answer.text();
  return Promise.all(attempts.map(([address, options]) =>
    fetch(address, { credentials: 'include', ...options }).then(read, () => '')));
}"""


@pytest.mark.needs_server
def test_a_page_on_another_port_can_neither_read_nor_change_games(user, other_site):
    user.open("cage", "r1", ["Ada", "Bo"])
    game, origin = user.stored(), user.server.origin
    listed = user.server.games()

    page = user.page.context.new_page()
    page.goto(other_site)
    target = {"origin": origin, "id": game["id"], "revision": game["revision"]}
    assert set(page.evaluate(ATTEMPTS, target)) == {""}

    # Nor can it show the app in a frame, to have the user click there unawares.
    with page.expect_event("framenavigated"):
        page.set_content(f"""
            <iframe src="{user.page.url}"></iframe>
            <form method="post" action="{origin}/api/games/{game["id"]}/rematch"><button>Go</button>
            </form><a href="{user.page.url}" target="_blank">Play</a>""")
    assert page.frames[1].locator("#app").count() == 0

    # A link from there does open the app.
    with page.context.expect_page() as opened:
        page.get_by_role("link").click()
    expect(opened.value.locator(".status h2")).to_have_text("Bo to move")

    with page.expect_response(f"{origin}/api/**") as posted:
        page.get_by_role("button").click()
    assert posted.value.status == 403
    assert (user.stored(), user.server.games()) == (game, listed)
