"""The analysis board, and the ways to it from a game."""

import json
import re

import pytest
from playwright.sync_api import expect

from .checks import AXE, SERIOUS
from .visitor import COMPILING

#: Red wins in slot 1 at once, and Blue would in slot 3.
RACE = "r1 b3 r1 b3"


def analyse(user, game="cage", moves=""):
    user.go(f"analyse?game={game}&moves={moves.replace(' ', '+')}")
    expect(user.page.locator(".flat [data-badge]").first).to_be_visible(timeout=COMPILING)


def mark(user, move):
    return user.page.locator(f':is(.flat, .controls) [data-badge="{move}"]').first


def marked(user, where):
    found = user.page.locator(f"{where} [data-badge]")
    return set(found.evaluate_all("marks => marks.map(mark => mark.dataset.badge)"))


def expect_tried(user, moves, at):
    expect(user.page.locator(".tried code")).to_have_text(moves.split())
    expect(user.page.locator(".tried [aria-current=true] code")).to_have_text(at.split())


def test_every_move_is_marked_and_an_estimate_looks_unlike_a_proof(visit):
    user = visit(solid=True)
    analyse(user, "cage", "r1 b3 r1")
    drops = {f"{colour}{slot}" for colour in "bgw" for slot in range(1, 9)}
    turns = {"U", "U'", "E", "E'", "D", "D'", "flip"}
    assert marked(user, ":is(.flat, .controls)") == drops | turns
    # The 3D view has those of the colour in hand, as far as there is room for them.
    user.until(lambda: "b1" in marked(user, ".stage"))
    assert marked(user, ".stage") <= {m for m in drops if m[0] == "b"} | turns
    expect(mark(user, "b5")).to_have_text("L2")  # it leaves Red the third cube of slot 1
    look = "mark => ['borderTopStyle', 'fontStyle'].map((name) => getComputedStyle(mark)[name])"
    assert mark(user, "b5").evaluate(look) == ["solid", "normal"]
    user.button("Show all 35 moves").click()
    expect(user.page.locator("[data-ranked]")).to_have_count(35)

    analyse(user, "3d5")
    expect(user.detail).to_contain_text("Estimate, not proved")
    expect(user.page.locator(".flat .badge.estimate")).to_have_count(125)
    assert mark(user, "Cc3").evaluate(look) == ["dashed", "italic"]


@pytest.mark.thorough
def test_threats_are_shown_for_each_player_and_both_switches_are_remembered(user):
    analyse(user, "cage", RACE)
    threats = user.page.get_by_role("list", name="Threats").get_by_role("listitem")
    said = ["Player 1 can win now: red in slot 1", "Player 2 threatens: blue in slot 3"]
    expect(threats).to_contain_text(said)
    assert len(user.cells(".threat")) == 6
    user.page.get_by_role("checkbox", name="Values").uncheck()
    user.page.reload()
    expect(threats).to_contain_text(said)
    assert marked(user, "main") == set()
    user.button("Threats").click()
    user.expect_cells(".threat", "")


def test_the_best_line_of_a_proved_win_is_stepped_through_to_the_win(user):
    analyse(user, "ttt3d", "Bb2 Aa1")
    expect(user.detail).to_have_text("Proved: Player 1 wins in 5 moves.")
    line = user.page.get_by_role("group", name="Best line").get_by_role("button")
    expect(line).to_have_count(5)
    line.first.click()
    expect(user.detail).to_have_text("Proved: Player 1 wins in 4 moves.")
    user.button("To the end of the line").click()
    expect(user.title).to_contain_text("Player 1 wins")
    assert marked(user, "main") == set()


@pytest.mark.thorough
def test_the_number_of_a_proved_win_falls_with_each_best_move_and_stepping_back_keeps_it(user):
    def length():
        expect(user.detail).to_contain_text("Proved: Player 2 wins in", timeout=COMPILING)
        return int(re.search(r"(\d+) moves", user.detail.inner_text())[1])

    analyse(user, "cage")
    expect(mark(user, "U")).to_have_text("L≤56")  # docs/research/results.md
    mark(user, "U").click()
    user.page.mouse.move(0, 0)
    lengths = []
    for played in range(1, 5):
        if lengths:
            user.page.keyboard.press("ArrowRight")
        expect(user.page.locator(".tried code")).to_have_count(played)
        user.until(lambda: length() < min(lengths, default=56))
        lengths.append(length())
    user.page.keyboard.press("ArrowLeft")
    user.until(lambda: lengths[-1] <= length() <= lengths[-2])


@pytest.mark.thorough
@pytest.mark.needs_server
def test_an_earlier_estimate_of_a_position_gives_way_to_what_has_been_proved_since(user):
    def answer(route):
        body = route.request.post_data_json
        if len(body["moves"]) == 2 and not stale:
            stale.append(body)
            move = {"move": "Ab1", "value": "unknown", "plies": None, "estimate": 0.2}
            news = {"moves": [move], "line": [], "depth": 9, "repeated": False, "threats": []}
            route.fulfill(body=f"{json.dumps({'news': news})}\n")
        else:
            route.continue_()

    stale = []
    user.page.route("**/api/analysis", answer)
    analyse(user, "ttt3d", "Bb2 Aa1")
    expect(user.detail).to_contain_text("Estimate, not proved")
    user.page.keyboard.press("ArrowLeft")
    expect(user.detail).to_have_text("Proved: Player 1 wins in 6 moves.", timeout=COMPILING)
    user.page.keyboard.press("ArrowRight")
    expect(user.detail).to_have_text("Proved: Player 1 wins in 5 moves.")


@pytest.mark.thorough
def test_side_lines_are_kept_in_the_address_and_can_be_promoted_or_deleted(user):
    analyse(user, "cage", "r1 b3")
    user.button("One move back").click()
    mark(user, "g5").click()  # though blue is in hand
    expect_tried(user, "r1 b3 g5", at="g5")
    user.page.wait_for_url(re.compile("moves=r1.g5&lines="))
    user.page.reload()
    expect(user.page.get_by_role("group", name="Side line").locator("code")).to_have_text(["g5"])
    user.from_menu("Make this the main line")
    expect_tried(user, "r1 g5 b3", at="g5")
    user.from_menu("Delete from this move on")
    expect_tried(user, "r1 b3", at="r1")


def test_it_is_all_done_by_keyboard(user):
    analyse(user, "cage", RACE)
    keys = user.page.keyboard
    for key, at in [("Home", ""), ("ArrowRight", "r1"), ("End", "b3"), ("ArrowLeft", "r1")]:
        keys.press(key)
        expect_tried(user, RACE, at)
    keys.press("End")
    told = user.page.get_by_role("status").filter(has_text="Best move")
    expect(told).to_have_text("Proved: Player 1 wins at once. Best move: red in slot 1.")
    user.page.get_by_role("group", name="Best line").get_by_role("button").focus()
    user.until(lambda: keys.press("Tab") or user.page.locator("[data-ranked]:focus").count())
    keys.press("ArrowDown")
    keys.press("ArrowUp")
    expect(user.detail).to_have_text("Red in slot 1: proved win at once.")
    keys.press("Enter")
    expect(user.title).to_have_text("Player 1 wins")


@pytest.mark.thorough
@pytest.mark.needs_server
def test_moving_on_stops_each_search_so_that_the_next_is_never_refused(user):
    dropped = []
    user.page.on("requestfailed", lambda request: dropped.append(request.url))
    analyse(user, "qubic")
    cells = ["Ab1", "Db2", "Cd4", "Ba4", "Dc1"]  # with the start, more than one owner may have
    for left, cell in zip(range(63, 0, -1), cells, strict=False):
        user.target(cell).click()
        expect(user.page.locator(".flat [data-badge]")).to_have_count(left)
    user.page.evaluate("location.hash = '#/'")
    user.until(lambda: len(dropped) == len(user.sent("analysis")) == len(cells) + 1)


@pytest.mark.thorough
@pytest.mark.needs_server
def test_a_game_goes_on_while_other_visitors_analyse(visit, user):
    crowd = [visit(stranger=True) for _ in range(3)]
    for visitor in crowd:
        visitor.page.route(
            "**/api/analysis",
            lambda route: route.continue_(
                post_data=route.request.post_data_json | {"seconds": 120}
            ),
        )
        analyse(visitor, "cage", "r2 b6")
    user.open("cage", seats=["", "strong"])
    user.play("r1")
    expect(user.listed).to_have_count(2, timeout=COMPILING)
    for visitor in crowd:
        expect(visitor.page.locator(".findings")).to_have_attribute("aria-busy", "true")


@pytest.mark.needs_server
def test_a_refused_search_says_why_and_can_be_tried_again(user):
    busy = {"message": "Too many people are analysing.", "rule": None}
    user.page.route("**/api/analysis", lambda route: route.fulfill(status=429, json=busy), times=1)
    with user.excusing(429):
        user.go("analyse?game=cage&moves=r1+b3+r1+b3")
        expect(user.detail).to_have_text(busy["message"])
    user.button("Try again").click()
    expect(mark(user, "r1")).to_have_text("W1", timeout=COMPILING)


@pytest.mark.thorough
def test_an_address_with_an_illegal_move_says_which(user):
    with user.excusing(422):
        user.go("analyse?game=cage&moves=flip+flip")
        expect(user.page.get_by_text(re.compile("move 2", re.IGNORECASE))).to_be_visible()


@pytest.mark.thorough
def test_qubic_is_proved_from_its_first_move_in_french_on_a_phone(visit):
    user = visit(phone=True, locale="fr-FR")
    analyse(user, "qubic", "Aa1")
    expect(user.detail).to_contain_text("Prouvé : Joueur 1 gagne en")
    expect(user.page.locator(".flat .badge.loss")).to_have_text([re.compile(r"^P≤\d+$")] * 63)


@pytest.mark.parametrize("phone", [False, True])
@pytest.mark.thorough
def test_without_3d_the_cage_and_its_marks_keep_within_the_room_for_the_board(visit, phone):
    user = visit(phone=phone)
    analyse(user, "cage", RACE)
    room, sides = (user.page.locator(each).first.bounding_box() for each in (".boards", ".flat"))
    assert room["y"] - 1 <= sides["y"] <= room["y"] + room["height"] - sides["height"] + 1


@pytest.mark.parametrize(("solid", "players"), [(False, 2), (False, 6), (True, 2), (True, 6)])
@pytest.mark.thorough
def test_on_a_phone_the_toolbar_never_covers_the_twists(visit, solid, players):
    user = visit(phone=True, solid=solid)
    user.go(f"analyse?game=cage:players={players}")
    expect(user.page.locator(".reset, .flat-only")).to_be_attached()
    for height in (500, 560, 640, 740):
        user.page.set_viewport_size({"width": 360, "height": height})
        twists, bar = (user.page.locator(each).bounding_box() for each in (".twists", ".toolbar"))
        assert twists["y"] + twists["height"] <= bar["y"]


@pytest.mark.thorough
def test_other_games_and_player_counts_fit_a_small_phone(visit):
    user = visit(phone=True, locale="fr-FR")
    analyse(user)
    for title, players in [("Tick Cage", 6), ("Score Four", 3), ("Étages tournants", 4)]:
        user.button("Jeu").tap()
        user.dialog.get_by_role("combobox").select_option(str(players))
        user.dialog.get_by_role("link", name=title, exact=True).tap()
        expect(user.page.locator(".players li")).to_have_count(players)
        expect(user.page.locator(".flat [data-badge]").first).to_be_visible(timeout=COMPILING)
        expect(user.page.get_by_text("tous les autres alliés")).to_be_attached()
        assert user.page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_game_leads_to_its_analysis_which_loads_only_then(user):
    def loaded():
        scripts = [request for request in user.requests if request.resource_type == "script"]
        return any("Likely line" in request.response().text() for request in scripts)

    user.open("cage", RACE)
    user.page.locator(".move-list").get_by_role("button").nth(1).click()
    user.button("More").click()
    expect(user.link("Edit the position")).to_have_attribute("href", "#/edit?game=cage&moves=r1+b3")
    assert not loaded()
    user.link("Analyse").click()
    expect_tried(user, RACE, at="b3")
    assert loaded()
    user.page.go_back()
    user.expect_moves(RACE)


@pytest.mark.thorough
def test_review_is_one_tap_away_however_the_game_ended(user):
    user.open("cage", RACE)
    expect(user.link("Review")).to_have_count(0)
    user.play("r1")
    address = "#/review?game=cage&moves=r1+b3+r1+b3"
    expect(user.link("Review")).to_have_attribute("href", re.compile(re.escape(f"{address}+r1&")))
    game = user.server.add_game("cage", RACE)
    revision = user.server.call("GET", f"games/{game}")["revision"]
    user.server.call("POST", f"games/{game}/resign", player=1, revision=revision)
    user.go(f"game/{game}")
    expect(user.link("Review")).to_have_attribute("href", re.compile(re.escape(f"{address}&")))


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.thorough
def test_axe_finds_nothing_serious(visit, require, scheme):
    require(AXE.is_file(), "axe-core is not installed; ./run test installs it")
    user = visit(color_scheme=scheme, phone=scheme == "dark")
    user.page.add_init_script(path=AXE)
    analyse(user, "cage", "r1 b3 r1&lines=r1 b3 U,2 r1")
    user.page.locator(".legend summary").click()
    assert user.page.evaluate(SERIOUS) == []
    for name in ("Game", "More"):
        user.button(name).click()
        expect(user.dialog).to_be_visible()
        assert user.page.evaluate(SERIOUS) == []
        user.button("Close").click()
