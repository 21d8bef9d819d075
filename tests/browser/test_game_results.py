"""One account of who played and who won, on the game screen, in "My games" and in links."""

import re

import pytest
from playwright.sync_api import expect

from .serving import LAN_NAME
from .visitor import COMPILING

THREE = "cage:players=3"
NEARLY = "r1 b3 y5 r1 g7 w8"  # the first seat wins with r1
LONG = "Wolfgang Amadeus Maximilian von Hohenzollern-Sigmaringen III"


def resign(user, button):
    user.from_menu("Resign")
    user.dialog.get_by_role("button", name=button, exact=True).click()


def shared_link(user):
    user.from_menu("Share a link")
    return user.page.get_by_label("The whole game").input_value()


def test_a_stand_ins_win_is_not_that_of_the_person_who_resigned(visit):
    user, friend = visit(), visit(stranger=True)
    user.open(THREE, NEARLY, ["Ada", "", "child"])
    resign(user, "Resign for Ada")
    expect(user.title).to_have_text("Ada’s stand-in wins", timeout=COMPILING)
    expect(user.detail).to_contain_text("Ada resigned after move 6, and a computer took over.")
    expect(user.page.locator(".players .name")).to_have_text(["Ada", "Player 2", "Child computer"])
    expect(user.page.locator(".players .winner")).to_have_count(0)

    friend.page.goto(shared_link(user))
    expect(friend.title).to_have_text("Player 1’s stand-in wins")

    user.go("games")
    expect(user.page.locator("li.saved .tag")).to_have_text("Ada’s stand-in wins")
    user.link("Ada: resigned after move 6").click()
    user.button("Undo").click()
    expect(user.title).to_have_text("Ada to move")
    expect(user.page.locator(".players .note")).to_have_count(0)
    user.button("Redo").click()
    expect(user.title).to_have_text("Ada’s stand-in wins")


@pytest.mark.thorough
def test_everyone_is_told_of_a_resignation_and_the_one_who_stays_is_not_you(user):
    user.open(THREE, "r1 b3 y5 r1 g7 w8", ["", "", "child"])
    resign(user, "Resign for Player 2")
    story = "Player 2 resigned after move 6, and a computer took over."
    expect(user.detail).to_have_text(story)
    expect(user.news).to_contain_text(story)
    user.play("r1")
    expect(user.title).to_have_text("Player 1 wins")


@pytest.mark.parametrize(
    ("ending", "title", "why"),
    [
        ({"action": "draw"}, "It’s a draw", "By agreement."),
        ({"action": "resign", "player": 1}, "Player 2 wins", "By resignation."),
    ],
)
@pytest.mark.thorough(but_first=True)
def test_a_link_carries_an_ending_off_the_board(visit, ending, title, why):
    user, friend = visit(), visit(stranger=True)
    body = {"revision": 1, **ending}
    game_id = user.server.add_game("cage", "r1 b3", ["Ada", "Bo"])
    user.server.call("POST", f"games/{game_id}/{body.pop('action')}", **body)
    user.go(f"game/{game_id}")
    friend.page.goto(shared_link(user))
    expect(friend.title).to_have_text(title)
    expect(friend.detail).to_have_text(why)
    friend.button("Keep in my games").click()
    friend.page.wait_for_url(re.compile("#/game/"))
    expect(friend.button("Rematch")).to_be_visible()
    expect(friend.detail).to_have_text(why)


@pytest.mark.thorough
def test_a_link_does_not_look_playable_and_a_newer_one_is_not_misread(user):
    user.go("look?game=cage&moves=r1+b3")
    expect(user.title).to_have_text("A shared game")
    expect(user.detail).to_contain_text("only to look at")
    expect(user.button("Undo")).to_have_count(0)
    user.go("look?game=cage&moves=r1+b3&v=3")
    expect(user.page.get_by_role("alert")).to_contain_text("newer cubeline")


@pytest.mark.needs_server
def test_sharing_says_when_no_other_device_can_open_a_link_and_offers_the_record(user):
    user.open("cage", "r1")
    user.from_menu("Share a link")
    expect(user.dialog).to_contain_text("No other device can reach this cubeline")
    with user.page.expect_download() as record:
        user.button("Download the record").click()
    assert "1. r1" in record.value.path().read_text("utf-8")


@pytest.mark.thorough
@pytest.mark.needs_server
def test_a_link_names_the_address_that_others_can_reach(visit, room_server):
    user = visit(server=room_server)
    user.open("cage", "r1")
    assert re.match(rf"https?://{LAN_NAME}\b.*/#/look\?", shared_link(user))
    expect(user.dialog).not_to_contain_text("No other device")


@pytest.mark.thorough
def test_a_repetition_names_and_marks_its_moves(user):
    user.open("cage", "U E U E U")
    expect(user.detail).to_have_text(
        "The same position stood three times: after moves 1, 3 and 5. "
        "Played twice over: middle layer to the right; top layer to the left."
    )
    expect(user.page.locator(".move-list .repeated .number")).to_have_text(["2", "3", "4", "5"])


@pytest.mark.thorough
def test_carry_on_stays_when_a_later_game_has_ended(user):
    user.server.add_game("cage", "r1", ["Ada", "Bo"])
    user.server.add_game("cage", "r1 b3 r1 g5 r1")
    user.go()
    user.link("Ada · Bo").click()
    expect(user.title).to_have_text("Bo to move")


@pytest.mark.thorough
def test_the_import_boxs_example_imports_and_only_once(user):
    def paste_the_example():
        user.go("games")
        user.button("Import").click()
        box = user.page.get_by_label("Or paste")
        box.fill(box.get_attribute("placeholder"))
        user.dialog.get_by_role("button", name="Import").click()

    paste_the_example()
    user.expect_moves("r1 b3 r1 U")
    paste_the_example()
    expect(user.dialog.get_by_role("alert")).to_have_text("1 game was here already.")


@pytest.mark.thorough
def test_a_long_name_gives_way_to_the_result_on_a_phone(visit):
    def expect_to_see(words, box):
        inner, outer = box.get_by_text(words, exact=True).bounding_box(), box.bounding_box()
        assert inner["x"] + inner["width"] <= min(outer["x"] + outer["width"], 360) + 1

    user = visit(phone=True)
    user.open("cage", "r1 b3 r1 g5 r1", [LONG, "Bo"])
    expect_to_see("wins", user.title)
    user.go("games")
    expect_to_see("wins", user.page.locator("li.saved .tag"))
