"""The lessons, from the start screen to a first game, and on through each course."""

import re

import pytest
from playwright.sync_api import expect

from cubeline.lessons import listed, steps

from .checks import FITS
from .visitor import PIECES


def at_step(user, name):
    expect(user.page.locator(f'[data-step="{name}"] main')).to_have_attribute("aria-busy", "false")
    expect(user.page.locator(".reset, .flat-only")).to_be_attached()


def expect_done(user, said):
    expect(user.page.locator(".instructions.done")).to_contain_text(said)


def test_a_child_with_a_phone_learns_the_cage_and_starts_a_game(visit):
    user = visit(phone=True)
    user.go()
    user.link("Lessons").tap()
    user.link("Cage lesson").tap()
    for name, colour, taps, said in [
        ("drop", None, "r2", "That is a drop"),
        ("line", None, "r5", "Three on one side win"),
        ("one-colour", "y", "y7", "a line is all one colour"),
        ("twist", None, "D D", "one quarter turn"),  # a finger's first tap is the preview
        ("fall", None, "E' E'", "a cube falls. Our ruling"),
        ("flip", None, "flip flip", "upside down"),
        ("barred", None, "E'", "You may not undo"),
        ("instead", None, "r2", "One move a turn"),
    ]:
        at_step(user, name)
        board = user.page.locator(".boards").bounding_box()
        if colour:
            user.pick(colour)
        for move in taps.split():
            expect(user.target(move)).to_be_in_viewport(ratio=1)
            user.target(move).tap(force=True)
        expect_done(user, said)
        assert user.page.locator(".boards").bounding_box() == board
        user.page.locator(".leads .primary").tap()
    game = user.stored()
    assert game["board"]["game"] == "cage"
    assert [seat["level"] for seat in game["seats"]] == [None, "random"]
    user.go("lessons")
    expect(user.link("Cage lesson")).to_have_accessible_name(re.compile("Done$"))


@pytest.mark.thorough
def test_a_refusal_calls_the_other_player_what_the_lesson_does(user):
    user.go("lesson/qubic")
    at_step(user, "row")
    user.target("Cb3").click(force=True)
    expect(user.page.locator(".remark")).to_contain_text("taken by Blue")


@pytest.mark.thorough
def test_qubic_is_learnt_in_french(visit):
    user = visit(phone=True, locale="fr-FR")
    user.go("lesson/qubic")
    for name, cell, said in [
        ("row", "Dd2", "Quatre pions"),
        ("diagonal", "Cc3", "Les diagonales"),
        ("tower", "Db2", "quatre étages"),
        ("stairs", "Dd1", "Un étage plus haut"),
        ("corners", "Dd4", "la mieux cachée"),
        ("block", "Bd3", "Ouf"),
        ("fork", "Ca1", "Une fourchette"),
        ("finish", "Ca4", "Tu sais jouer"),
    ]:
        at_step(user, name)
        user.target(cell).tap()
        expect_done(user, said)
        user.expect_cells(".hint", "Ca4 Cd1" if name == "fork" else "")
        assert user.page.evaluate(FITS)
        user.page.locator(".leads .primary").tap()
    assert user.stored()["board"]["game"] == "qubic"


def test_a_wrong_try_is_explained_and_taken_back(user):
    user.go("lesson/cage")
    user.button("Step 3 of 8").click()
    at_step(user, "one-colour")
    user.target("r5").click()  # red, red and yellow in a row
    remark = user.page.locator(".remark")
    expect(remark).to_contain_text("Mixed colours don’t count")
    user.expect_cells(".hint", "D7 E7")
    user.page.mouse.move(0, 0)
    user.expect_cells(PIECES, "D3 D4 D6 D7 E7")
    user.button("Show me").click()
    user.expect_cells(".ghost", "U7")
    expect(user.page.locator('.tray [aria-pressed="true"]')).to_have_accessible_name(
        re.compile("yellow", re.I)
    )
    user.target("y7").click()
    expect_done(user, "one colour")
    expect(user.page.locator(".tray")).to_be_hidden()
    expect(user.button("Step 3 of 8, done")).to_be_visible()


@pytest.mark.thorough
def test_the_keyboard_is_led_from_the_task_to_the_board_and_on(user):
    user.go("lesson/cage")
    at_step(user, "drop")
    task = user.page.locator(".instructions h2")
    expect(task).to_be_focused()
    for key in ("Tab", "Tab", "ArrowRight", "Enter"):
        user.page.keyboard.press(key)
    expect(user.button("Next")).to_be_focused()
    user.expect_cells(PIECES, "D6")
    user.page.keyboard.press("Enter")
    expect(task).to_have_text("Make three reds in a row.")
    expect(task).to_be_focused()


def play(user, move):
    """Play by the keyboard, which needs no second tap for a twist."""
    if user.page.locator(".tray").count() and move.adds_piece:
        user.page.locator(".tray button").nth("roy".index(move.colour)).press("Enter")
    on_peg = move.adds_piece and len(move) == 2 and not move.colour
    user.target(f"D{move}" if on_peg else move).press("Enter")


@pytest.mark.thorough
def test_a_losing_try_is_punished_and_then_taken_back(user):
    user.go("lesson/score-four-threats")
    user.button("Step 3 of 7").click()
    at_step(user, "avoid")
    user.expect_cells(".hint", "Bd1")
    user.target("Ad1").click()
    user.page.mouse.move(0, 0)
    expect(user.page.locator(".remark")).to_contain_text("under Blue’s gap")
    user.expect_cells(".line", "Ba1 Bb1 Bc1 Bd1")
    user.expect_cells(".hint", "Bd1 Ad2 Ad3")
    assert not {"Ad1", "Bd1"} & user.cells(PIECES)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("link", "heading"), [("Openings", "Opening explorer"), ("Learn the win", "Learn the win")]
)
def test_the_list_leads_on_to_further_study(user, link, heading):
    user.go("lessons")
    user.link(link).click()
    expect(user.page.get_by_role("heading", level=1)).to_have_text(heading)


@pytest.mark.thorough
def test_the_last_step_alone_finishes_no_lesson(user):
    user.go("lesson/qubic-forks")
    user.button("Step 6 of 6").click()
    at_step(user, "finish")
    user.target("Cd4").click()
    user.button("Next").click()
    at_step(user, "tower")
    assert user.sent("finished") == []
    user.go("lesson/chess")
    expect(user.page.get_by_role("heading")).to_have_text("There is no such lesson")


@pytest.mark.thorough
@pytest.mark.parametrize("game", ["cage", "qubic", "score-four"])
def test_a_whole_course_fits_a_phone_and_is_ticked_off(visit, game):
    user = visit(phone=True, locale="fr-FR")  # its sentences are the longer
    user.go(f"lesson/{game}")
    panel = user.page.locator(".instructions")
    for name in (name for name, lesson in listed().items() if lesson.game == game):
        heights = {}
        for step in steps(name):
            at_step(user, step.id)
            said = {move: text.render("fr") for move, text in step.help.items()}
            if name != game and said:
                wrong = max(said, key=lambda move: len(said[move]))
                play(user, wrong)
                expect(user.page.locator(".remark")).to_contain_text(said[wrong])
                heights[step.id, "wrong"] = panel.bounding_box()["height"]
                expect(user.page.locator(".lesson.played")).to_have_count(0)
                at_step(user, step.id)
            play(user, step.example)
            expect_done(user, step.lesson.render("fr"))
            heights[step.id, "done"] = panel.bounding_box()["height"]
            assert user.page.evaluate(FITS)
            user.page.locator(".leads .button").last.tap()
        assert len(set(heights.values())) == 1, heights  # or the board would move under a finger
    assert [seat["level"] for seat in user.stored()["seats"]] == [None, "casual"]
    user.go("lessons")
    expect(user.page.locator(f'[aria-labelledby="course-{game}"] .finished')).to_have_count(3)
