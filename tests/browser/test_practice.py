"""The opening explorer, the trainer, and drilling the mistakes that a review found."""

import re

import pytest
from playwright.sync_api import expect

from cubeline.puzzles import lines
from cubeline.rules import Game
from cubeline.rules.tactics import loses_at_once

from .test_puzzles import play
from .visitor import COMPILING


def test_a_step_of_the_win_is_missed_and_then_learnt(user):
    line, step, wrong = next(
        (line, step, move)
        for line in lines.shipped().values()
        for step, at in enumerate(line.steps[:2])
        for position in [Game(line.game, line.moves[:at]).position]
        for move in position.legal_moves()
        if move.adds_piece and loses_at_once(position, move)
    )
    positions = Game(line.game, line.moves).positions

    def win():
        for ply in range(line.steps[step], len(line.moves), 2):
            play(user, positions[ply], line.moves[ply])
            expect(user.listed).to_have_count(min(ply + 2, len(line.moves)))
        expect(user.title).to_have_text("You won!")

    user.go("lines")
    user.page.locator(f'.covers [href="#/line/{line.id}"]').click()
    expect(user.page.locator(".reset, .flat-only")).to_be_attached()
    user.page.get_by_role("combobox", name="Step").select_option(str(step))
    play(user, positions[line.steps[step]], wrong)
    expect(user.title).to_have_text("That loses", timeout=COMPILING)
    expect(user.page.get_by_text("Comes back in 10 minutes")).to_be_visible()
    expect(user.button("Take it back")).to_be_focused()
    user.page.keyboard.press("Enter")
    win()
    expect(user.button("Next step")).to_have_count(0)
    user.button("Play it again").click()
    win()
    user.button("Next step").click()
    expect(user.listed).to_have_count(line.steps[step + 1])


@pytest.mark.thorough
def test_the_explorer_merges_moves_and_counts_my_games(user):
    seats = [{"name": "Ada"}, {"level": "random"}]
    moves = ["Dd4", "Aa2", "Dd3", "Ab3", "Dd2", "Bc1", "Dd1"]
    before = user.server.call("POST", "openings", game="qubic")["moves"][0]["played"]["wins"]
    user.server.call("POST", "games", game="qubic", seats=seats, moves=moves)
    user.go("openings?game=qubic")
    rows = user.page.locator(".ranking button")
    expect(rows).to_have_count(2)
    corner = user.page.locator('[data-ranked="Aa1"]')
    expect(corner).to_contain_text("×16")
    expect(corner.locator(".badge.win")).to_be_visible(timeout=COMPILING)
    expect(corner).to_have_accessible_name(re.compile(f"You played it: {before + 1} won"))
    corner.press("Enter")
    expect(rows.first).to_have_accessible_name(re.compile("You faced it"))
    user.page.reload()
    expect(user.page.locator(".chip code")).to_have_text(["Aa1"])
    user.button("Back").click()
    expect(rows).to_have_count(2)


@pytest.mark.thorough
def test_a_reviewed_mistake_is_drilled_and_removed(user):
    game = Game("score-four", "a1 d4 a1 c2 a1 b3 a1")
    user.go(f"review?game=score-four&moves={'+'.join(game.moves)}&seats=random+human&v=2")
    # The link may be a friend's, so nothing is kept unasked.
    user.page.get_by_role("button", name="Keep as puzzles").click(timeout=COMPILING)
    user.link("Practise this mistake").click(timeout=COMPILING)
    expect(user.title).to_have_text("Find the only defence")
    expect(user.page.locator(".reset, .flat-only")).to_be_attached()
    play(user, game.positions[5], game.moves[6])
    expect(user.title).to_have_text("Solved!")
    expect(user.page.locator(".puzzle-about")).to_contain_text("Comes back in 2 days")
    user.button("Remove").click()
    user.dialog.get_by_role("button", name="Remove").click()
    expect(user.page.get_by_text("Review a game that you have played")).to_be_visible()


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("name", "offer"), [("Ada", "Practise this mistake"), ("Gran", "Keep as puzzles: Gran")]
)
def test_only_my_own_mistakes_are_kept_unasked(user, name, offer):
    user.server.call("POST", "profiles", name="Ada", symbol="star")
    user.open("score-four", "a1 d4 a1 c2 a1 b3 a1", ["random", name])
    user.link("Review").click()
    expect(user.page.locator(".mistakes")).to_contain_text(offer, timeout=COMPILING)
    assert len(user.server.call("GET", "puzzles")["mistakes"]) == (name == "Ada")


@pytest.mark.thorough
def test_a_row_left_unblocked_is_drilled_though_the_game_was_lost_by_then(user):
    user.open("qubic", "Aa2 Cb3 Bd3 Cc3 Cb1 Ca3 Dc4 Cd3", ["", "level-6"])
    user.link("Review").click()
    user.link("Practise").wait_for(timeout=COMPILING)
    kept = user.server.call("GET", "puzzles")["mistakes"]
    assert ("defend", "Dc4") in [(each["goal"], each["played"]) for each in kept]
