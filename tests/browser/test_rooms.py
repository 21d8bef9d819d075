"""Making a room, its lobby, and what its players agree on."""

import base64
import re

import pytest
from playwright.sync_api import expect

from .checks import AXE, SERIOUS
from .party import Party, card, prompt, take_turns
from .serving import LAN_NAME
from .visitor import COMPILING, PIECES

JSQR = AXE.parents[1] / "jsqr" / "dist" / "jsQR.js"
MARKUP = "<img src=x onerror=alert(1)>"

_DECODE = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (each) => each.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(image.width, image.height).getContext('2d');
  pen.drawImage(image, 0, 0);
  const { data, width, height } = pen.getImageData(0, 0, image.width, image.height);
  return jsQR(data, width, height, { inversionAttempts: 'dontInvert' })?.data;
}"""


def test_a_room_is_set_up_joined_arranged_and_started(party):
    ann = party.local()
    ann.go()
    ann.link("Play with friends").wait_for()
    assert not any(b"/socket" in each.response().body() for each in scripts(ann))
    ann.link("Play with friends").click()
    ann.page.get_by_label("Your name").fill("Ann")
    assert any(b"/socket" in each.response().body() for each in scripts(ann))
    ann.page.get_by_label("Game").first.select_option("qubic")
    expect(ann.page.get_by_role("heading", name="Qubic")).to_be_visible()
    expect(ann.page.get_by_label("Your name")).to_have_value("Ann")
    ann.button("4").click()
    ann.page.get_by_label("Who is player 4").select_option("random")
    ann.page.get_by_label("Who starts").select_option("1")
    ann.page.get_by_label("Clock").select_option(label="3 min, +2 s a move")
    ann.button("Create the room").click()
    expect(ann.page.locator(".terms .tag")).to_have_text(["3 min, +2 s a move", "No hints"])
    expect(ann.page.locator(".places li").last).to_contain_text("Ann")
    expect(ann.page.get_by_role("status")).to_have_text("Waiting for 2 more players")
    expect(ann.button("Start the game")).to_be_disabled()
    party.room = re.search(r"room/([\w-]+)", ann.page.url)[1]

    bo = party.join("Bob")
    bo.page.get_by_label("Your name").fill("Bo")
    bo.page.keyboard.press("Enter")
    bo.button("Sit here, as player 2").click()
    expect(bo.page.locator(".places strong")).to_have_text(
        ["Open seat", "Bo", "Random computer", "Ann"]
    )
    expect(bo.page.locator(".places select")).to_have_count(0)
    ann.button("Free the seat of Bo").click()
    expect(ann.page.get_by_text("1 watching")).to_be_visible()
    bo.button("Take a seat").click()
    expect(ann.page.locator(".places li").first).to_contain_text("Bo")
    ann.page.get_by_label("Who is player 2").select_option("child")
    party.start(bo, ann)
    expect(ann.page.locator(".players .name")).to_have_text(
        ["Bo", "Child computer", "Random computer", "Ann"]
    )
    bo.play("Aa1")
    expect(ann.title).to_have_text("Your turn", timeout=COMPILING)
    assert len(ann.cells(PIECES)) == 3


def scripts(user):
    return [request for request in user.requests if request.resource_type == "script"]


@pytest.mark.thorough
def test_the_set_up_of_a_game_leads_to_a_room_with_the_same_options(party):
    ann = party.local()
    ann.go("new?game=score-four")
    ann.button("3").click()
    expect(ann.page.locator(".seat")).to_have_count(3)
    ann.link("Play with friends").click()
    ann.button("Create the room").click()
    expect(ann.page.get_by_role("heading", name="Score Four")).to_be_visible()
    expect(ann.page.locator(".places li")).to_have_count(3)


def test_the_link_leads_other_devices_to_the_room(party, require):
    require(JSQR.is_file(), "jsqr is not installed; ./run test installs it")
    ann = party.local(color_scheme="dark")
    ann.page.add_init_script(path=JSQR)
    ann.page.add_init_script("navigator.share = async ({ url }) => { window.shared = url; }")
    party.host(ann)
    link = ann.page.get_by_label("Link to the room").input_value()
    assert link.startswith(f"https://{LAN_NAME}/#/room/{party.room}")
    picture = ann.page.get_by_role("img", name="QR code").screenshot()
    assert ann.page.evaluate(_DECODE, base64.b64encode(picture).decode()) == link
    ann.button("Share").click()
    assert ann.page.evaluate("shared") == link

    bo = party.enter(party.guest())
    expect(bo.button("Copy")).to_be_visible()
    expect(bo.button("Share")).to_have_count(0)
    bo.button("Copy").click()
    expect(bo.button("Copied")).to_be_visible()
    bo.page.get_by_label("Your name").press("ControlOrMeta+v")
    passed_on = f"{bo.server.origin}/#/room/{party.room}"
    expect(bo.page.get_by_label("Your name")).to_have_value(passed_on[:40])


@pytest.mark.thorough
@pytest.mark.needs_server
def test_a_server_that_lets_nobody_in_says_how_to(server, networks, visit):
    ann = Party(server, networks, visit).host()
    expect(ann.page.locator(".invite code")).to_have_text("cubeline serve --host 0.0.0.0")
    expect(ann.page.get_by_role("img", name="QR code")).to_have_count(0)


def test_take_backs_draws_and_rematches_need_consent(party):
    ann, bo = party.pair(user=party.guest())  # the owner's list also has other tests' games
    take_turns([ann, bo], "r1 b3")
    ann.button("Take back").click()
    expect(prompt(ann)).to_have_text("You asked to take back your move. Waiting for Bo.")
    expect(prompt(bo)).to_have_text("Ann asks to take back the last 2 moves.")
    expect(bo.page).to_have_title(re.compile("^● Your answer"))
    bo.button("Decline").click()
    expect(prompt(ann)).to_have_text("Bo declined the take-back.")
    bo.button("Take back").click()
    ann.button("Agree").click()
    for user in (ann, bo):
        user.expect_moves("r1")
    expect(bo.news).to_contain_text("Taken back. Your turn.")

    ann.from_menu("Offer a draw")
    expect(prompt(bo)).to_have_text("Ann offers a draw.")
    ann.button("Withdraw").click()
    expect(prompt(bo)).to_have_count(0)
    bo.from_menu("Offer a draw")
    ann.button("Agree").click()
    expect(bo.title).to_have_text("It’s a draw")

    bo.button("Rematch").click()
    expect(prompt(ann)).to_have_text("Bo would like a rematch.")
    expect(ann.page.locator(".button.primary")).to_have_text(["Agree"])
    ann.button("Agree").click()
    expect(ann.page.locator(".players .name")).to_have_text(["Bo", "Ann"])
    party.settle(ann, bo)
    take_turns([bo, ann], "b1 r2")  # each keeps their colours
    bo.from_menu("Resign")
    bo.dialog.get_by_role("button", name="Resign").click()
    expect(ann.title).to_have_text("You win!")
    ann.go("games")
    expect(ann.page.locator('a[href^="#/game/"] .tag')).to_have_text(["Ann wins", "It’s a draw"])


def test_nothing_helps_with_the_position_until_all_agree(party):
    ann, bo = party.pair(moves=["r1", "b3", "r1", "b5"])
    helps = ann.page.locator('a[href*="analyse"], a[href*="review"], a[href*="edit"]')
    ann.button("One move back").click()
    ann.button("More").click()
    expect(ann.dialog.get_by_role("link")).to_have_text(["Rules"])
    expect(helps).to_have_count(0)
    ann.button("Close").click()
    ann.button("Back to the game").click()
    expect(ann.button("Hint")).to_have_count(0)

    ann.button("Ask").click()
    for question in ("How do I win from here?", "What is my best move?"):
        ann.page.locator(".question input").fill(question)
        ann.page.keyboard.press("Enter")
        expect(ann.page.locator(".asked")).to_have_text(question)
        expect(ann.page.locator(".answer")).to_be_visible()
        expect(ann.page.locator(".answer")).not_to_contain_text(re.compile("r1|slot 1"))
    expect(helps).to_have_count(0)
    ann.button("Close").click()

    ann.from_menu("Ask to allow hints")
    bo.button("Agree").click()
    for step in ("Hint", "Where?", "Show me"):
        ann.button(step).click(timeout=COMPILING)
    expect(ann.detail).to_contain_text("Hint: red in slot 1.")
    expect(bo.button("Hint")).to_be_disabled()
    ann.button("More").click()
    expect(helps).to_have_attribute("target", "_blank")
    ann.button("Ask to stop hints").click()
    bo.button("Agree").click()
    expect(ann.button("Show me")).to_have_count(0)
    expect(ann.detail).not_to_contain_text("Hint")


@pytest.mark.thorough
def test_a_clock_runs_for_the_mover_and_ends_the_game(party):
    ann, bo = party.pair(clock={"seconds": 3})
    expect(ann.page.get_by_role("timer")).to_have_text(["0:03", "0:03"])
    ann.play("r1")
    expect(ann.title).to_have_text("You win!")
    expect(bo.detail).to_have_text("On time.")
    expect(bo.page.get_by_role("timer")).to_have_text(["0:03", "0:00"])


@pytest.mark.thorough
def test_a_computer_stands_in_for_someone_who_has_gone_or_asks(party):
    ann, bo = party.pair(game="qubic")
    take_turns([ann, bo], "Aa1")
    bo.page.goto("about:blank")
    ann.button("Let a computer play for Bo").click()
    expect(ann.title).to_have_text("Your turn", timeout=COMPILING)
    expect(card(ann, "Bo").get_by_label("A computer is playing")).to_be_visible()
    party.enter(bo)
    expect(card(ann, "Bo").get_by_label("Connected", exact=True)).to_be_visible()

    ann.from_menu("Let a computer play for me")
    expect(prompt(ann)).to_have_text("A computer is playing for you.")
    expect(bo.title).to_have_text("Your turn")
    bo.from_menu("Offer a draw")
    expect(prompt(bo)).to_contain_text("Waiting for Ann (away).")
    bo.button("Withdraw").click()
    ann.button("Take my seat back").click()
    expect(card(bo, "Ann").get_by_label("Connected", exact=True)).to_be_visible()
    expect(prompt(ann)).to_have_count(0)


@pytest.mark.thorough
def test_a_watcher_sees_everything_and_can_do_nothing(party):
    ann, bo = party.start(party.host(name=MARKUP), party.join("Bo"))
    eve = party.enter(party.guest(locale="fr-FR"))
    expect(eve.title).to_have_text(f"{MARKUP} doit jouer")
    expect(eve.page).to_have_title(f"{MARKUP} doit jouer · Tick Cage · cubeline")
    expect(ann.page.get_by_label("1 watching")).to_be_visible()
    eve.target("r5").click(force=True)
    take_turns([ann, bo, eve], "r1")
    ann.from_menu("Offer a draw")
    expect(prompt(eve)).to_have_text(f"{MARKUP} propose la nulle. On attend Bo.")
    expect(eve.page.locator(".prompt button, .tray, .twists, img[src=x]")).to_have_count(0)
    eve.button("Plus").click()
    expect(eve.page.locator(".menu > *")).to_have_text(["Règles", "Inviter un spectateur"])
    ann.expect_moves("r1")


@pytest.mark.thorough
def test_the_host_closes_a_room_once_the_others_have_gone(party):
    ann, bo = party.pair()
    take_turns([ann, bo], "r1")
    eve = party.enter(party.guest())
    ann.go()
    expect(ann.page.locator(".my-rooms .tag")).to_have_text("Bo to move")
    ann.page.get_by_role("button", name="Close the room").click()
    close = ann.dialog.get_by_role("button", name="Close the room")
    with ann.excusing(400, 409, 422):
        close.click()
        expect(ann.dialog.get_by_role("alert")).to_have_text("Bo is still here.")
    bo.go("games")
    expect(bo.page.locator(".my-rooms li")).to_have_count(1)
    expect(bo.page.locator(".my-rooms button")).to_have_count(0)
    expect(eve.detail).to_have_text("Bo is not connected.")
    ann.page.wait_for_timeout(1000)  # the server's patience
    close.click()
    expect(ann.page.locator(".my-rooms")).to_have_count(0)
    expect(eve.page.get_by_role("alert")).to_contain_text("There is no such room")
    bo.page.reload()
    expect(bo.page.locator('a[href^="#/game/"]')).to_contain_text("1 move")


@pytest.mark.thorough
def test_a_guest_needs_only_the_keyboard(party):
    ann = party.host(seat=2)
    bo = party.enter(party.guest())
    keys = bo.page.keyboard

    def press(target):
        expect(target).to_be_enabled()
        for _ in range(40):
            if target.evaluate("(target) => target === document.activeElement"):
                return keys.press("Enter")
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {target}")

    press(bo.button("Take a seat"))
    expect(bo.page.get_by_role("heading", name="Players")).to_be_focused()
    press(bo.button("Start the game"))
    expect(bo.page.locator(".room-announcer")).to_have_text("The game has started. Your turn.")
    press(bo.target("r7"))
    ann.expect_moves("r7")
    ann.from_menu("Offer a draw")
    press(bo.button("Decline"))
    expect(prompt(ann)).to_have_text("Player 1 declined the draw.")
    expect(bo.page.locator(".prompts [aria-live]")).to_be_focused()


@pytest.mark.parametrize("dark", [False, True], ids=["light desktop", "dark phone"])
@pytest.mark.thorough(but_first=True)
def test_axe_finds_nothing_serious(party, require, dark):
    require(AXE.is_file(), "axe-core is not installed; ./run test installs it")
    ann = party.local(color_scheme="dark" if dark else "light", phone=dark)
    ann.page.add_init_script(path=AXE)

    def audit(shown):
        expect(shown).to_be_visible()
        assert ann.page.evaluate(SERIOUS) == []

    ann.go("host?game=cage")
    audit(ann.button("Create the room"))
    party.host(ann, seat=None, clock={"seconds": 600}, aids=True)
    bo = party.join("Bo")
    audit(ann.page.get_by_role("img", name="QR code"))
    party.start(party.join("Ann", ann), bo)
    take_turns([bo, ann], "r1")
    bo.from_menu("Offer a draw")
    expect(ann.button("Agree")).to_be_visible()
    ann.from_menu("Ask to stop hints")  # refused, as one proposal is open
    audit(ann.page.locator(".is-refused"))
    ann.button("More").click()
    audit(ann.dialog)
    ann.go()
    audit(ann.page.locator(".my-rooms"))


def test_a_full_slot_is_explained_and_a_twist_previewed(party):
    ann, bo = party.pair()
    take_turns([ann, bo], "r1 b1 o1")
    expect(bo.page.locator(".flat [aria-disabled=false]").first).to_be_attached()
    bo.target("b1").click(force=True)
    expect(bo.page.locator(".status")).to_contain_text("lot 1 is full")
    bo.target("D").hover()
    bo.expect_cells(".emptied", "U1")
    expect(bo.page.locator(".status")).not_to_contain_text("is full")
    assert len(bo.cells(".ghost") - {"D1", "E1"}) == 1  # red goes round, and the other two fall
