"""Two people who send each other links. Nothing here needs the page to have a server."""

import re

import pytest
from playwright.sync_api import expect

# Stands in for the phone's share sheet, and for the person who may cancel it.
SHARE_SHEET = """() => {
  navigator.share = ({ url }) => new Promise((share, fail) => {
    window.sheet = { url, share, cancel: () => fail(new DOMException('', 'AbortError')) };
  });
}"""
NO_SHARE_SHEET = "navigator.share = undefined"


@pytest.fixture
def friend(visit):
    """Someone else, at a phone, who has games of their own."""
    visitor = visit(phone=True, stranger=True)
    visitor.page.add_init_script(NO_SHARE_SHEET)
    return visitor


def start(user):
    user.page.add_init_script(NO_SHARE_SHEET)
    user.go("invite?game=qubic")
    user.page.get_by_label("Your name").fill("Ann")
    user.page.get_by_label("Name of player 2").fill("Bob")
    user.button("Start the game").click()
    expect(user.title).to_have_text("Your turn")
    expect(user.page.locator(".flat-only")).to_be_attached()


def send(person, button):
    """What follows the ``#/`` of the link that is shown to be copied."""
    person.button(button).click()
    link = person.page.get_by_label("Link to this move").input_value()
    person.button("Close").click()
    return link.partition("#/")[2]


def heading(person):
    return person.page.get_by_role("heading", level=1)


@pytest.mark.short_pass
def test_a_game_from_the_invitation_to_the_rematch(user, friend):
    start(user)
    user.play("Dd4")
    expect(user.title).to_have_text("Now send the link")
    user.button("Undo").click()
    expect(user.title).to_have_text("Your turn")
    user.play("Aa1")
    first = send(user, "Send to Bob")
    user.page.reload()
    expect(user.title).to_have_text("Waiting for Bob")
    expect(user.button("Undo")).to_be_disabled()

    friend.go(f"{first}).")
    expect(heading(friend)).to_have_text("Ann sent you a game")
    friend.button("Join the game").click()
    expect(friend.title).to_have_text("Your turn")
    friend.from_menu("Offer a draw")
    expect(friend.page.get_by_text("You offer a draw with your move.")).to_be_visible()
    friend.play("Bb2")
    second = send(friend, "Send to Ann")

    user.go("games")
    expect(user.page.locator(".game-link .tag")).to_have_text("Waiting for Bob")
    user.link("Paste a link").click()
    user.page.get_by_label("The link").fill(f"Your go! https://example.org/#/{second} See you")
    user.button("Open").click()
    user.expect_moves("Aa1 Bb2")
    user.button("Accept").click()
    friend.go(send(user, "Send the result"))
    expect(friend.title).to_have_text("It’s a draw")

    user.button("Rematch").click()
    friend.go(send(user, "Send to Bob"))
    expect(heading(friend)).to_have_text("Ann wants a rematch")
    friend.button("Join the game").click()
    expect(friend.title).to_have_text("Your turn")


def test_a_link_that_changes_nothing_says_why(user):
    start(user)
    user.play("Aa1")
    link = send(user, "Send to Bob")
    with user.excusing(422):
        user.go(link[:-9])
        expect(user.page.get_by_role("alert")).to_contain_text("This link was cut short")
    user.go(link)
    expect(heading(user)).to_have_text("This is your own link")
    user.link("Open your game").click()
    expect(user.title).to_have_text("Waiting for Bob")
    user.expect_moves("Aa1")


@pytest.mark.needs_server
def test_a_link_that_had_no_answer_is_not_blamed_and_can_be_tried_again(user, friend):
    start(user)
    user.play("Aa1")
    link = send(user, "Send to Bob")
    friend.page.route("**/api/links/open", lambda route: route.abort(), times=1)
    with friend.excusing("down"):
        friend.go(link)
        friend.button("Try again").click()
    expect(heading(friend)).to_have_text("Ann sent you a game")


@pytest.fixture
def reachable(party):
    """Someone at a phone, whose page has an address that others can open."""
    return party.guest(phone=True)


def test_the_share_sheet_gets_the_link_and_cancelling_it_sends_nothing(reachable):
    user = reachable
    start(user)
    user.play("Aa1")
    user.page.evaluate(SHARE_SHEET)
    for choice, then in (("cancel", "Now send the link"), ("share", "Waiting for Bob")):
        user.button("Send to Bob").click()
        expect(user.title).to_have_text("Waiting for Bob")  # in case the page is closed meanwhile
        user.page.evaluate(f"sheet.{choice}()")
        expect(user.title).to_have_text(then)
    page = re.escape(user.page.url.partition("#")[0])
    assert re.fullmatch(f"{page}#/link/1-[a-z2-7]+", user.page.evaluate("sheet.url"))
    expect(user.dialog).to_be_hidden()
