"""Side lines and comments on the analysis board are saved with the game."""

import pytest
from playwright.sync_api import expect

SAID = "<b>a block</b> {or not}"


def comment(user, text):
    user.button("Comment").click()
    user.dialog.get_by_role("textbox").fill(text)
    user.button("Done").click()


def without_values(user):
    user.go()
    user.page.evaluate("localStorage.setItem('cubeline.values', 'off')")


def test_a_side_line_and_its_comment_are_there_the_next_time(user):
    without_values(user)
    game_id = user.open("cage", "r1 b3")
    user.button("More").click()
    user.link("Analyse").click()
    tried = user.page.locator(".tried code")
    tried.first.click()
    expect(user.title).to_contain_text("Player 2")
    user.target("U").click()
    expect(tried).to_have_text(["r1", "b3", "U"])
    comment(user, SAID)
    stored = [{"ply": 1, "moves": ["U"], "comments": {"2": SAID}}]
    user.until(lambda: user.server.call("GET", f"games/{game_id}/notes")["variations"] == stored)

    user.link("Saved with the game").click()
    user.expect_moves("r1 b3")
    # A note from another tab does not hold up the next move.
    user.server.call("POST", f"games/{game_id}/notes", action="comment", moves=[], comment="hi")
    with user.excusing(409):
        user.play("U")
    user.button("More").click()
    user.link("Analyse").click()
    expect(tried).to_have_text(["r1", "b3", "U", "U"])
    expect(user.page.locator(".side-line .comment")).to_have_text(SAID)


@pytest.mark.thorough
def test_an_analysis_of_no_game_is_kept_when_asked(user):
    without_values(user)
    user.go("analyse?game=cage&moves=r1+b1&lines=r1+b3,1+b1")
    comment(user, SAID)
    user.page.reload()
    user.button("Save in My games").click()
    expect(user.link("Saved with the game")).to_be_visible()
    user.page.wait_for_url("**saved=*")
    user.page.reload()
    expect(user.page.locator(".side-line .comment")).to_have_text(SAID)
    user.link("Saved with the game").click()
    user.expect_moves("r1 b3")


@pytest.mark.thorough
@pytest.mark.needs_server
def test_a_note_that_was_not_saved_says_so_and_is_sent_again(user):
    without_values(user)
    game_id = user.server.add_game("cage", "r1", None)
    user.go(f"analyse?game=cage&moves=r1&saved={game_id}")
    expect(user.link("Saved with the game")).to_be_visible()
    user.page.route("**/notes", lambda route: route.abort(), times=1)
    with user.excusing("down"):
        comment(user, SAID)
        expect(user.page.locator(".keeping .problem")).to_contain_text("Not saved")
    user.button("Try to save again").click()
    expect(user.link("Saved with the game")).to_be_visible()
    assert user.server.call("GET", f"games/{game_id}/notes")["game"]["comments"] == {"1": SAID}
