"""Games that last: reloads, restarts, "My games", records and shared links."""

import re

import pytest
from playwright.sync_api import expect

from .visitor import COMPILING, PIECES

RECORDS = """\
[Game "cage"]
[Player1 "Zoé"]
[Player2 "Bo"]
[Result "1"]

1. r1 b3 2. r1 {careless} g5 3. r1

[Game "score-four"]

1. a1 a1
"""

# The real server, except that the compiling does not end before the test has done with it.
SLOW_COMPILER = """\
import threading
from cubeline import bots, cli

def prepare(*arguments, real=bots.prepare, **options):
    real(*arguments, **options)
    threading.Event().wait()

bots.prepare = prepare
cli.main()
"""


def test_a_game_survives_a_reload_and_is_offered_on_the_start_screen(user):
    user.open("cage", seats=["Ada", "Bo"])
    user.play("r1 b1 E")
    user.page.reload()
    user.expect_moves("r1 b1 E")
    user.expect_cells(PIECES, "D1 D7")
    expect(user.target("E'")).to_be_disabled()
    user.link("Home").click()
    user.link("Ada · Bo").click()
    expect(user.title).to_have_text("Bo to move")


@pytest.mark.thorough
def test_games_survive_a_restart_even_with_the_computer_to_move(own_server, visit):
    own_server.start()
    user, waiter = visit(server=own_server), visit(server=own_server)
    user.open("cage")
    user.play("r1 b3")
    user.button("Undo").click()
    user.expect_moves("r1")
    held = waiter.hold("computer")
    waiter.open("qubic", "Aa1", ["", "random"])
    waiter.until(lambda: held)

    with user.excusing("down"), waiter.excusing("down"):
        own_server.stop(crash=True)
        held[0].continue_()
        expect(waiter.detail).to_have_text("cubeline is not answering. Trying again…")
        user.target("b5").click()
        expect(user.detail).to_have_text("cubeline is not answering. Is it still running?")
        own_server.start()
        expect(waiter.listed).to_have_count(2)
    expect(waiter.title).to_have_text("Your turn")
    expect(waiter.detail).to_contain_text("Random computer: ")

    user.button("Redo").click()
    user.expect_moves("r1 b3")
    user.page.reload()
    user.expect_moves("r1 b3")
    user.play("flip")


@pytest.mark.thorough
def test_the_page_works_while_the_engine_compiles(own_server, visit, tmp_path):
    own_server.start(("-c", SLOW_COMPILER), NUMBA_CACHE_DIR=str(tmp_path / "empty"))
    user = visit(server=own_server)
    user.go()
    user.link("Tick Cage").click()
    user.button("Start the game").click()
    user.play("r6")
    expect(user.detail).to_contain_text("The computer is warming up", timeout=COMPILING)
    user.button("Undo").click()
    expect(user.title).to_have_text("Your turn")
    user.play("o2")

    user.open("qubic", seats=["", "random"])
    user.play("Aa1")
    expect(user.listed).to_have_count(2)
    user.go("games")
    expect(user.page.locator(".saved")).to_have_count(2)
    assert own_server.call("GET", "engine?game=cage") == {"ready": False, "compiling": True}


def test_my_games_lists_scores_reopens_and_deletes(user):
    user.go("games")
    expect(user.page.get_by_text("No games yet")).to_be_visible()
    add = user.server.add_game
    add("cage", "r1 b3 r1 b3 r1", ["", "strong"])
    add("cage", "r1 b3 r1 b3 r1", ["strong", ""])
    add("cage", "r1 b3 r1 b3 r1", ["", "strong"])
    add("cage", "U U U U U", ["", "child"])
    add("qubic", "Aa1", ["Ada", "Bo"])
    for level in ("random", "random", "child"):  # the only games that a computer really plays
        game = f"games/{add('cage', '', [level, ''])}"
        user.server.call("POST", f"{game}/computer", revision=1)
        user.server.call("POST", f"{game}/resign", revision=2, player=2)
    user.page.reload()

    games = user.page.locator("li.saved")
    expect(games.locator(".tag")).to_have_text(
        [f"{level} computer wins" for level in ("Child", "Random", "Random")]
        + ["In progress", "It’s a draw", "You win!", "Strong computer wins", "You win!"]
    )
    scores = user.page.locator(".scores tbody tr > *")
    expect(scores).to_have_text(["Random", "0", "0", "2", "Child", "0", "0", "1"])

    games.first.get_by_role("button").click()
    user.button("Cancel").click()
    assert len(user.server.games()) == 8
    games.first.get_by_role("button").click()
    user.button("Delete").click()
    expect(games).to_have_count(7)
    expect(scores).to_have_text(["Random", "0", "0", "2"])
    user.link("Ada · Bo").click()
    user.expect_moves("Aa1")


@pytest.mark.thorough
def test_a_long_list_shows_more_on_request(user):
    for _ in range(33):
        user.server.add_game()
    user.go("games")
    user.button("Show more").click()
    expect(user.page.locator("li.saved")).to_have_count(33)
    expect(user.button("Show more")).to_have_count(0)


def test_records_go_in_and_out(visit, tmp_path):
    def load(visitor, path):
        visitor.go("games")
        visitor.button("Import").click()
        visitor.page.get_by_label("A record file").set_input_files(path)
        visitor.dialog.get_by_role("button", name="Import").click()
        expect(visitor.page.locator("li.saved")).to_have_count(2)

    user, friend = visit(), visit(stranger=True)
    (tmp_path / "two.txt").write_text(RECORDS, encoding="utf-8")
    load(user, tmp_path / "two.txt")
    user.button("Export").click()
    with user.page.expect_download() as everything:
        user.button("Save the records").click()
    user.button("Close").click()
    load(friend, everything.value.path())

    friend.link("Zoé · Bo").click()
    expect(friend.title).to_have_text("Zoé wins")

    user.link("Zoé · Bo").click()
    user.button("More").click()
    with user.page.expect_download() as one:
        user.button("Download the record").click()
    record = " ".join(one.value.path().read_text("utf-8").split())
    assert '[Player1 "Zoé"]' in record
    assert "1. r1 b3 2. r1 {careless} g5 3. r1" in record
    assert "score-four" not in record


@pytest.mark.thorough
def test_pasted_moves_open_as_a_game_and_a_bad_one_is_named(user):
    user.go("games")
    user.button("Import").click()
    user.page.get_by_label("The game, if the record").select_option("cage")
    paste = user.page.get_by_label("Or paste")
    paste.fill("r1 b3 U2")
    with user.excusing(422):
        user.dialog.get_by_role("button", name="Import").click()
        expect(user.dialog.get_by_role("alert")).to_contain_text("U2")
    expect(paste).to_have_value("r1 b3 U2")
    assert user.server.games() == []
    paste.fill("r1 b3 U'")
    user.dialog.get_by_role("button", name="Import").click()
    user.expect_moves("r1 b3 U'")


def test_a_link_carries_the_moves_but_no_names_and_no_access(visit):
    user, friend = visit(permissions=["clipboard-read", "clipboard-write"]), visit(stranger=True)
    game_id = user.open("cage:sets=rb+gw", "r1 g1 E'", ["Ada", "Bo"])
    user.from_menu("Share a link")
    position = user.page.get_by_label("This position only").input_value()
    user.button("Copy").first.click()
    expect(user.button("Copied")).to_be_visible()
    whole = user.page.evaluate("navigator.clipboard.readText()")
    assert not re.search(f"{game_id}|Ada", whole + position)

    friend.page.goto(position)
    friend.expect_cells(PIECES, "D1 D3")
    friend.expect_moves("")
    friend.page.goto(whole)
    friend.expect_moves("r1 g1 E'")
    expect(friend.target("g5")).to_be_disabled()
    friend.link("Play on from here").click()
    friend.page.get_by_label("Who is player 2").select_option("")
    friend.button("Start the game").click()
    expect(friend.target("E")).to_have_class(re.compile("barred"))
    friend.play("w5")

    friend.go("games")
    expect(friend.page.locator("li.saved")).to_have_count(1)
    with friend.excusing(404):
        friend.go(f"game/{game_id}")
        expect(friend.page.get_by_role("alert")).to_be_visible()
    assert [(game["id"], game["plies"]) for game in user.server.games()] == [(game_id, 3)]


@pytest.mark.thorough
def test_a_shared_game_can_be_kept_with_its_colours(user):
    user.go("look?game=qubic&colours=gw&moves=Aa1+Bb2")
    user.button("Keep in my games").click()
    game = user.stored()
    assert [piece["colour"] for piece in game["board"]["pieces"]] == ["g", "w"]
    assert user.stored_moves() == "Aa1 Bb2"


def test_a_broken_link_says_what_is_wrong_and_leads_home(user):
    with user.excusing(422):
        user.go("look?game=qubic&moves=Aa1+Aa1")
        expect(user.page.get_by_role("alert")).to_contain_text("Move 2")
    user.link("Home").click()
    expect(user.link("Tick Cage")).to_be_visible()
