"""What a person has entered outlasts another choice, Back, a reload, a detour and a language."""

import json

import pytest
from playwright.sync_api import expect

from .test_editor import examined, expect_position, open_editor, put
from .test_puzzles import begin as begin_puzzle
from .test_puzzles import find, play
from .test_setup import begin, colours, set_up, swatch
from .visitor import PIECES


def seats(user, count):
    user.button(str(count)).click()
    expect(user.page.locator(".seat")).to_have_count(count)


@pytest.mark.thorough
def test_another_number_of_players_keeps_colours_handicaps_and_names(user):
    field = set_up(user, "cage", 3)
    field("Name of player 1").fill("Ada")
    field("Who is player 3").select_option("")
    field("Name of player 3").fill("Cy")
    swatch(user, 1, "white").click()
    user.page.get_by_role("combobox", name="Ada", exact=True).select_option("2")
    seats(user, 2)
    seats(user, 4)
    game = begin(user)
    assert [seat["name"] for seat in game["seats"]] == ["Ada", "", "Cy", ""]
    assert game["now"]["left"] == {"w": 2, "b": 4, "y": 4, "g": 4}


def test_a_set_up_outlasts_back_a_reload_a_detour_and_a_language(user):
    field = set_up(user, "qubic", 3)
    field("Name of player 1").fill("Ada")
    swatch(user, 1, "green").click()
    field("How many in a row win").select_option("3")
    field("Size of the cube").select_option("5")
    user.link("Play with friends").click()
    expect(user.page.locator(".eyebrow")).to_be_visible()
    user.page.go_back()
    expect(field("Name of player 1")).to_have_value("Ada")
    user.page.locator(".lead a").click()
    expect(user.link("Back to the set-up")).to_be_visible()
    user.page.reload()
    user.link("Back to the set-up").click()
    user.page.get_by_role("button", name="FR").click()
    user.page.get_by_role("button", name="EN, ").click()
    game = begin(user)
    assert (game["seats"][0]["name"], colours(game)) == ("Ada", ["g", "b", "y"])
    assert (game["board"]["size"], game["board"]["line"]) == (5, 3)


@pytest.mark.thorough
@pytest.mark.needs_server
def test_another_game_for_a_room_keeps_the_clock_and_the_seats(user):
    user.go("host?game=cage")
    field = user.page.get_by_label
    seats(user, 3)
    field("Who is player 3").select_option("expert")
    swatch(user, 1, "white").click()
    clock = user.page.get_by_role("combobox", name="Clock")
    clock.select_option(index=2)
    chosen = clock.input_value()
    user.page.get_by_role("combobox", name="Game", exact=True).select_option("score-four")
    expect(user.page.get_by_role("heading", level=1)).to_have_text("Score Four")
    expect(clock).to_have_value(chosen)
    expect(field("Who is player 3")).to_have_value("expert")
    expect(field("Colours of player 1").get_by_role("button", pressed=True)).to_have_attribute(
        "aria-label", "white"
    )


@pytest.mark.thorough
def test_a_link_with_players_is_set_up_with_them(user):
    user.go("new?game=qubic&moves=Aa1+Bb2&seats=human+expert&name=Ada&name=&v=2")
    expect(user.page.get_by_label("Name of player 1")).to_have_value("Ada")
    expect(user.page.get_by_label("Who is player 2")).to_have_value("expert")


@pytest.mark.parametrize("stored", ["{", "null", json.dumps({"version": 2, "visits": [{}]})])
@pytest.mark.thorough(but_first=True)
def test_storage_that_cannot_be_read_is_passed_over(user, stored):
    user.page.add_init_script(f"sessionStorage.setItem('cubeline.visits', {json.dumps(stored)})")
    user.go("new?game=cage")
    expect(user.page.locator(".seat")).to_have_count(2)


def change_game(user, game):
    choice = user.page.get_by_role("combobox", name="Game", exact=True)
    choice.select_option(game)
    user.until(lambda: f"game={game}" in user.page.url)
    examined(user)


@pytest.mark.thorough
def test_the_editor_keeps_pieces_and_their_colours_through_other_games(user):
    user.go("edit?game=qubic&colours=br&moves=Aa1+Dd4+Ab1")
    examined(user)
    change_game(user, "ttt3d")
    expect(user.target("Aa1")).to_have_accessible_name("Level A, a1: blue")
    expect(examined(user)).to_contain_text("1 piece has no place on this board")
    change_game(user, "cage")
    user.page.reload()
    change_game(user, "turning")
    user.expect_cells(PIECES, "Aa1 Ab1 Dd4")
    expect(user.target("Dd4")).to_have_accessible_name("Level D, d4: red")

    user.button("Options").click()
    user.dialog.get_by_label("Colours of player 1").get_by_label("red").click()
    user.page.keyboard.press("Escape")
    user.until(lambda: "colours=rb" in user.page.url)
    expect(user.target("Dd4")).to_have_accessible_name("Level D, d4: red")


@pytest.mark.thorough
def test_the_editors_guess_of_the_turn_follows_the_pieces_until_one_is_chosen(user):
    open_editor(user)
    put(user, "Red", "D1")
    expect_position(user, "r/-/-/-/-/-/-/- 2 -")
    put(user, "Blue", "D3")
    expect_position(user, "r/-/b/-/-/-/-/- 1 -")
    user.button("Player 2 blue green white").click()
    user.page.reload()
    put(user, "Red", "D5")
    put(user, "Blue", "D7")
    expect_position(user, "r/-/b/-/r/-/b/- 2 -")


@pytest.mark.thorough
def test_the_editor_calls_a_player_by_their_colour(user):
    user.go("edit?game=ttt3d&colours=gy&position=1......../........./.........+1+-")
    expect(examined(user)).to_contain_text("Yellow is to move, not Green")
    expect(user.button("Yellow to move")).to_be_visible()


@pytest.mark.thorough
def test_a_puzzle_attempt_outlasts_analysis_a_reload_and_the_list(user):
    puzzle = find("qubic", 3)
    line = puzzle.solution()[:2]
    position = puzzle.follow(line)
    wrong, why = next(p for p in puzzle.steps[position].wrong.items() if p[1].reply)
    begin_puzzle(user, puzzle)
    expect(user.title).to_have_text("Win in 5 moves")  # three of one's own, and two replies
    play(user, puzzle.position, line[0])
    play(user, position, wrong)
    tried = " ".join([*line, wrong, why.reply])
    user.expect_moves(tried)
    user.link("Analyse").click()
    expect(user.page.get_by_role("heading", level=1)).to_contain_text("Analysis")
    user.page.go_back()
    user.button("Try again").click()
    user.expect_moves(" ".join(line))
    user.page.reload()
    user.link("All puzzles").click()
    expect(user.link("Puzzle of the day")).to_be_visible()
    begin_puzzle(user, puzzle)
    user.expect_moves(" ".join(line))


@pytest.mark.thorough
def test_a_lesson_goes_on_where_it_was_left(user):
    user.go("lesson/qubic")
    expect(user.page.locator(".flat-only")).to_be_attached()
    user.target("Dd2").click()
    user.button("Next").click()
    expect(user.page.locator("[data-step=diagonal]")).to_be_visible()
    user.page.reload()
    user.link("All lessons").click()
    user.link("Qubic lesson").click()
    expect(user.page.locator("[data-step=diagonal]")).to_be_visible()
    expect(user.button("Step 1 of 8, done")).to_be_visible()
