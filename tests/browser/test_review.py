"""The review page."""

import json

import pytest
from playwright.sync_api import expect

from .checks import AXE, SERIOUS
from .visitor import COMPILING, PIECES

LOST = "review?game=cage&moves=r1+b3+r1+g5+r1"
# A review of this ends early, since the solver soon knows the value of every position.
SMALL = "review?game=ttt3d&moves=Bb2+Aa1+Ab1+Ac3+Cb3"


def replying(user, *lines):
    """Answer the next request for a review with these lines."""
    body = "".join(f"{json.dumps(line)}\n" for line in lines)
    user.page.route("**/api/review", lambda route: route.fulfill(body=body), times=1)


@pytest.mark.thorough
@pytest.mark.needs_server
def test_a_review_that_could_judge_nothing_says_so(user):
    move = {"ply": 1, "verdict": "unknown", "proved": False, "cells": [], "standing": {}}
    move["reason"] = {"en": "Words.", "fr": "Des mots."}
    replying(user, {"news": {"progress": 1, "start": {}, "moves": [move]}})
    user.go("review?game=qubic&moves=Aa1")
    expect(user.page.locator(".summary")).to_contain_text("not judged: 1 of 1.")


def test_the_turning_point_is_explained_and_can_be_retried(user):
    user.open("cage", "r1 b3 r1 g5 r1")
    assert not [request for request in user.requests if "/assets/review-" in request.url]
    user.link("Review").click()
    verdict = user.page.locator(".verdict")
    expect(verdict).to_contain_text("Move 4 · Blunder", timeout=COMPILING)
    expect(verdict).to_contain_text("red in slot 1 gives Player 1 three on the back side")
    user.expect_cells(".threat", "D1 E1 U1")
    user.button("The answer").click()
    user.expect_cells(".ghost", "U1")
    user.button("Better move").click()
    user.until(lambda: "D5" not in user.cells(PIECES))
    assert user.cells(".threat") == set()
    user.button("Retry").click()
    game = user.stored()
    assert user.stored_moves() == "r1 b3 r1"
    assert [seat["level"] for seat in game["seats"]] == [None, None]


@pytest.mark.thorough
def test_a_review_calls_people_by_name_and_retry_keeps_them_and_the_opponent(user):
    user.open("ttt3d", "Aa1 Bb2 Ab1 Ac1 Cc3 Ca3", seats=["Ada", "expert"])
    user.link("Review").click()
    verdict = user.page.locator(".verdict")
    expect(user.page.get_by_role("status")).to_contain_text("move 1", timeout=COMPILING)
    expect(verdict).to_contain_text("the Expert computer can force a win within 9 moves")
    user.page.locator(".move-list button").nth(4).click()
    expect(verdict).to_contain_text("Move 5 · Already lost")
    expect(user.button("Better move")).to_be_disabled()
    user.button("Retry move 1").click()
    seats = user.stored()["seats"]
    assert [(seat["name"], seat["level"]) for seat in seats] == [("Ada", None), ("", "expert")]
    assert user.stored_moves() == ""


@pytest.mark.thorough
def test_a_game_that_was_lost_from_the_start_says_so_and_has_nothing_to_retry(user):
    user.go(SMALL)
    said = "Already lost before move 2"
    expect(user.page.get_by_role("status")).to_have_text(said, timeout=COMPILING)
    expect(user.button("Retry")).to_be_disabled()


@pytest.mark.needs_server
def test_what_is_not_judged_is_not_called_good_and_a_probable_loss_is_not_called_proved(user):
    said = {"reason": {"en": "Words.", "fr": "Des mots."}, "cells": [], "proved": False}
    moves = [
        {"ply": ply, "verdict": verdict, "standing": {"proved": winner, "estimate": None}, **said}
        for ply, verdict, winner in [(1, "unknown", None), (2, "unknown", None), (3, "lost", 2)]
    ]
    replying(user, {"news": {"progress": 1, "start": {}, "moves": moves, "lost_before": 3}})
    user.go("review?game=cage&moves=r2+b4+r6")
    heading = user.page.locator(".verdict h2")
    expect(user.page.get_by_role("status")).to_contain_text("Probably lost before move 3")
    expect(heading).to_have_text("Move 3 · Probably lost already")
    expect(user.button("Retry move 1")).to_be_enabled()
    user.page.locator(".move-list button").first.click()
    expect(heading).to_have_text("Move 1 · Not judged")


@pytest.mark.thorough
def test_the_chart_is_a_slider_and_the_language_changes_without_a_second_search(user):
    user.go(SMALL)
    chart = user.page.get_by_role("slider")
    expect(chart.locator('.bar.proved[data-player="1"]')).to_have_count(6, timeout=COMPILING)
    expect(user.page.get_by_role("progressbar")).to_be_hidden()
    chart.press("Home")
    user.expect_cells(PIECES, "")
    chart.press("ArrowRight")
    user.expect_cells(PIECES, "Bb2")
    expect(chart).to_have_attribute("aria-valuetext", "Move 1 of 5. Proved: Player 1 wins.")
    chart.locator(".moment").last.click()
    user.button("FR, Français").click()
    expect(user.page.locator(".why")).to_contain_text("aligne trois pions")
    user.page.locator(".move-list button").nth(1).click()
    user.expect_cells(PIECES, "Bb2 Aa1")
    assert len(user.sent("review")) == 1


@pytest.mark.thorough
@pytest.mark.needs_server
def test_progress_is_shown_until_the_review_comes(user):
    user.page.route("**/api/review", lambda route: None)
    user.go(SMALL)
    expect(user.page.get_by_role("progressbar")).to_be_visible()


@pytest.mark.needs_server
def test_an_estimate_does_not_look_like_a_proof(user):
    said = {"en": "Words.", "fr": "Des mots."}
    move = {"ply": 1, "verdict": "good", "proved": False, "reason": said, "cells": []}
    move["standing"] = {"proved": None, "estimate": -1}
    start = {"proved": 1, "estimate": None}
    replying(user, {"news": {"progress": 1, "start": start, "moves": [move]}})
    user.go("review?game=cage&moves=r1")
    proved, estimate = (user.page.locator(f".plot .{kind}") for kind in ("proved", "estimate"))
    expect(estimate).to_have_css("border-top-style", "dashed")
    expect(estimate).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert estimate.bounding_box()["height"] < 0.8 * proved.bounding_box()["height"]
    expect(user.page.locator(".standing")).to_have_text("Player 1 seems ahead.")
    expect(user.page.locator(".claim")).to_have_text("Not proved")


@pytest.mark.parametrize(
    ("lines", "told"),
    [([{"problem": {"message": "Too busy."}}], "Too busy."), ([], "cubeline is not answering")],
)
@pytest.mark.thorough(but_first=True)
@pytest.mark.needs_server
def test_a_review_that_fails_says_so_and_can_be_asked_for_again(user, lines, told):
    replying(user, *lines)
    user.go(SMALL)
    expect(user.page.get_by_role("status")).to_contain_text(told)
    user.button("Try again").click()
    expect(user.page.locator(".why")).to_be_visible(timeout=COMPILING)


@pytest.mark.thorough
def test_a_link_with_an_illegal_move_is_explained(user):
    with user.excusing(422):
        user.go("review?game=cage&moves=r1+r2")
        expect(user.page.get_by_role("alert")).to_contain_text("Move 2")
        user.page.wait_for_load_state("networkidle")


@pytest.mark.parametrize("phone", [False, True])
@pytest.mark.thorough
def test_axe_finds_nothing_and_nothing_overflows(visit, require, phone):
    require(AXE.is_file(), "axe-core is not installed; ./run test installs it")
    user = visit(phone=phone, color_scheme="dark" if phone else "light", locale="fr-FR")
    user.page.add_init_script(path=AXE)
    user.go(LOST)
    expect(user.page.locator(".verdict .sign")).to_be_visible(timeout=COMPILING)
    assert user.page.evaluate(SERIOUS) == []
    assert user.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
