"""Copying a toy's position into the editor, and going on from it."""

from urllib.parse import parse_qs, urlencode

import pytest
from playwright.sync_api import expect

from .checks import FITS
from .test_help import ask
from .visitor import PIECES

SOUND = "This position fits the rules."


def open_editor(user, game="cage", position=None):
    user.go("edit?" + urlencode({"game": game} | ({"position": position} if position else {})))
    expect(user.page.locator(".editor").locator(".reset, .flat-only")).to_be_attached()
    examined(user)


def examined(user):
    """The findings, once they are of the position on show."""
    findings = user.page.locator(".findings")
    expect(findings).to_have_attribute("aria-busy", "false")
    return findings


def put(user, colour, cells):
    user.page.locator(f'.palette [aria-label^="{colour}"]').click()
    for cell in cells.split():
        user.page.locator(f'.square:has([data-cell="{cell}"])').first.click()


def expect_position(user, text):
    """The address holds the work."""

    def position():
        return parse_qs(user.page.evaluate("location.hash").partition("?")[2])["position"]

    try:
        user.until(lambda: position() == [text])
    except AssertionError:
        assert position() == [text]
    examined(user)


def test_a_cage_is_copied_on_a_phone_asked_about_and_played_on(visit):
    user = visit(phone=True)
    user.go()
    user.link("Copy your toy").tap()
    expect(examined(user)).to_contain_text("Pick a colour")
    put(user, "Red", "D7 E5")
    put(user, "Blue", "D5 D1")
    expect(user.page.locator('[data-cell="D7"] .token')).to_have_count(2)  # at both ends
    user.button("Player 2 blue green white").tap()
    user.page.get_by_label("What was the last move?").select_option("flip")
    expect_position(user, "b/-/-/-/br/-/r/- 2 flip")
    expect(examined(user)).to_have_text(SOUND)
    expect(user.page.get_by_text("Not allowed now: flip")).to_be_visible()
    assert user.page.evaluate(FITS)

    user.button("Ask").tap()
    expect(ask(user, "Can I flip now?")).to_contain_text("straight back is not allowed")
    user.button("Close").tap()
    user.button("Play on").tap()
    user.button("Start the game").tap()
    assert user.stored()["start"]["position"] == "b/-/-/-/br/-/r/- 2 flip"


@pytest.mark.thorough
def test_a_floating_cube_and_a_fifth_red_are_explained_and_mended(user):
    open_editor(user)
    put(user, "Red", "U1")
    expect(examined(user)).to_contain_text("floats over a gap in slot 1, but a cube falls")
    user.expect_cells(".threat", "U1")
    for name in ("Analyse", "Ask", "Play on"):
        expect(user.button(name)).to_be_disabled()
    user.button("Let them fall").click()
    expect_position(user, "r/-/-/-/-/-/-/- 2 -")  # the turn has followed
    expect(examined(user)).to_have_text(SOUND)

    put(user, "Red", "D2 D4 D6 E6")
    expect(examined(user)).to_contain_text("holds 5 red cubes, but the game has only 4")
    user.expect_cells(".threat", "D1 D2 D4 D6 E6")
    user.link("Rule: Contents").click()
    expect(user.page.locator("[data-rule=contents]")).to_be_focused()
    user.link("Back to the position").click()
    user.button("Undo").click()
    expect_position(user, "r/r/-/r/-/r/-/- 2 -")
    user.page.reload()
    user.expect_cells(PIECES, "D1 D2 D4 D6")
    examined(user)
    user.button("Analyse").click()
    expect(user.page.get_by_role("heading", level=1)).to_contain_text("Analysis")
    user.expect_cells(PIECES, "D1 D2 D4 D6")


@pytest.mark.thorough
def test_in_french_a_grid_is_told_who_started(visit):
    user = visit(phone=True, locale="fr-FR")
    open_editor(user, "score-four")
    assert user.target("Aa1").bounding_box()["width"] >= 24
    put(user, "Bleu", "Ba1")
    expect(examined(user)).to_contain_text("Les joueurs ont 0 et 1 pions")
    user.button("Faire tomber").tap()
    user.expect_cells(PIECES, "Aa1")
    examined(user)
    user.button("Bleu a commencé la partie").tap()
    expect(examined(user)).to_have_text("Cette position respecte les règles.")
    assert user.page.evaluate(FITS)
    user.button("Jouer").tap()
    user.page.locator(".button.primary").tap()
    game = user.stored()
    assert [piece["colour"] for piece in game["board"]["pieces"]] == ["b", "r"]
    assert (game["now"]["cells"], game["now"]["to_move"]) == ("1" + "." * 63, 2)


@pytest.mark.thorough
def test_the_keyboard_alone_sets_out_a_cage(user):
    open_editor(user)
    keyboard = user.page.keyboard
    user.button("Options").focus()
    two_reds = ("Tab", "ArrowDown", "ArrowDown", "Enter", "ArrowRight", "Space")
    an_orange = ("Tab", "Tab", "Enter", "Shift+Tab", "Shift+Tab", "ArrowUp", "Enter")
    for key in (*two_reds, *an_orange):
        keyboard.press(key)
    expect_position(user, "-/-/-/-/-/ro/r/- 2 -")
    expect(user.news).to_contain_text("orange")


@pytest.mark.parametrize(("game", "cell"), [("cage", "D6"), ("qubic", "Dd1")])
@pytest.mark.thorough
def test_a_tap_on_the_3d_board_fills_that_cell(visit, game, cell):
    user = visit(solid=True, phone=True)
    open_editor(user, game)
    user.page.touchscreen.tap(*user.places()[cell])
    user.expect_cells(PIECES, cell)


@pytest.mark.thorough
def test_a_game_is_edited_from_its_menu_and_pasted_text_is_checked(user):
    user.open("cage", "r1 b1 E")
    user.button("More").click()
    user.link("Edit the position").click()
    expect(user.page.get_by_label("What was the last move?")).to_have_value("E")
    user.button("Text").click()
    field = user.dialog.get_by_role("textbox")
    with user.excusing(422):
        field.fill("<b>nonsense")
        user.button("Use this text").click()
        expect(user.dialog.get_by_role("alert")).to_contain_text("position")
    field.fill("rrr/-/bb/-/-/-/-/- 2 -")
    user.button("Use this text").click()
    expect(user.page.locator(".finding")).to_contain_text("The game is over")
    expect(user.button("Play on")).to_be_disabled()
    expect(user.button("Ask")).to_be_enabled()


@pytest.mark.needs_server
def test_the_work_outlasts_a_lost_connection(user):
    open_editor(user)
    user.page.route("**/api/examine", lambda route: route.abort(), times=1)
    with user.excusing("down"):
        put(user, "Red", "D3")
        expect(user.button("Try again")).to_be_visible()
    expect(user.button("Play on")).to_be_disabled()
    user.button("Try again").click()
    expect_position(user, "-/-/r/-/-/-/-/- 2 -")
    expect(user.button("Play on")).to_be_enabled()
