"""Choosing puzzles and solving them."""

import re

import pytest
from playwright.sync_api import expect

from cubeline.puzzles import shipped

from .checks import AXE, SERIOUS
from .visitor import PIECES


@pytest.fixture(autouse=True)
def no_progress(server):
    server.call("DELETE", "puzzles/progress")


def find(game, moves, theme=None, goal="win"):
    return next(
        puzzle
        for puzzle in shipped().values()
        if (puzzle.position.rules.name, puzzle.goal, puzzle.moves) == (game, goal, moves)
        and theme in (None, *puzzle.themes)
    )


def begin(user, puzzle):
    user.go(f"puzzle/{puzzle.id}")
    expect(user.page.locator(".reset, .flat-only")).to_be_attached()


def expect_board(user, position):
    cells = zip(position.rules.cell_names, position.cells, strict=True)
    user.expect_cells(PIECES, " ".join(name for name, piece in cells if piece != "."))


def play(user, position, move):
    """Click a move, once the board shows *position* and takes moves."""
    expect_board(user, position)
    expect(user.button("Hint")).to_be_enabled()
    if position.rules.name == "score-four":
        move = position.rules.cell_names[position.landing(move)]
    elif move.colour:
        user.pick(move.colour)
    user.target(move).click()


def solve(user, puzzle):
    line = puzzle.solution()
    for played in range(0, len(line), 2):
        play(user, puzzle.follow(line[:played]), line[played])
        expect(user.listed).to_have_count(min(played + 2, len(line)))
    expect(user.title).to_have_text("Solved!")


@pytest.mark.parametrize(
    "kind", [("cage", 2, "flip"), ("qubic", 3), ("score-four", 2, None, "defend")], ids=str
)
@pytest.mark.thorough(but_first=True)
def test_a_puzzle_is_solved_and_stays_solved(user, kind):
    puzzle = find(*kind)
    begin(user, puzzle)
    tags = user.page.locator(".puzzle-about .tag")
    expect(tags).to_have_count(0)  # a theme would give it away
    solve(user, puzzle)
    expect(user.page.locator("main > [role=status]")).to_contain_text("Proved")
    expect(tags).to_have_count(1 + len(puzzle.themes))
    user.page.reload()
    expect(user.title).to_have_text("Solved!")
    user.button("Start again").click()
    expect(tags).to_have_text(["Solved"])


def test_a_wrong_move_is_refuted_and_taken_back(user):
    puzzle = find("qubic", 2)
    move, why = next(p for p in puzzle.steps[puzzle.position].wrong.items() if p[1].fault == "held")
    begin(user, puzzle)
    play(user, puzzle.position, move)
    expect_board(user, puzzle.position.play(move).play(why.reply))
    expect(user.detail).to_contain_text(f"The reply: level {why.reply[0]}, {why.reply[1:]}.")
    expect(user.button("Try again")).to_be_focused()
    user.page.keyboard.press("Enter")
    solve(user, puzzle)
    expect(user.page.get_by_text("Solved with help")).to_be_visible()
    assert puzzle.solution()[-1] in user.link("Analyse").get_attribute("href")


@pytest.mark.thorough
def test_by_keyboard_the_hints_come_to_the_move_and_lead_on(user):
    puzzle = find("qubic", 1)
    (move,) = puzzle.solution()
    begin(user, puzzle)
    for said in (f"level {move[0]}", "along the lines", f"Level {move[0]}, {move[1:]}"):
        user.button("Hint").press("Enter")
        expect(user.detail).to_contain_text(said)
    user.target(move).press("Enter")
    expect(user.link("Next puzzle")).to_be_focused()
    user.page.keyboard.press("Enter")
    expect(user.title).to_have_text(re.compile("Win in 1 move|Find the only defence"))
    assert puzzle.id not in user.page.url


@pytest.mark.thorough
def test_the_solution_plays_itself_in_french_on_a_phone(visit):
    user, puzzle = visit(phone=True, locale="fr-FR"), find("cage", 2, "twist")
    begin(user, puzzle)
    expect(user.title).to_have_text("Gagnez en 3 coups")
    assert user.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    user.button("Solution").tap()
    user.expect_moves(" ".join(puzzle.solution()))
    expect(user.listed.last).to_be_in_viewport()
    expect(user.page.get_by_text("Essayé")).to_be_visible()


@pytest.mark.thorough
@pytest.mark.needs_server
def test_a_move_that_the_server_missed_can_be_played_again(user):
    puzzle = find("qubic", 1)
    begin(user, puzzle)
    user.page.route("**/api/puzzles/*/moves", lambda route: route.abort(), times=1)
    with user.excusing("down"):
        play(user, puzzle.position, puzzle.solution()[0])
        expect(user.page.locator("main > .problem")).not_to_be_empty()
    solve(user, puzzle)


@pytest.mark.thorough
@pytest.mark.needs_server
def test_the_list_loads_when_opened_and_has_the_day_filters_and_progress(visit):
    user = visit(timezone_id="Pacific/Auckland")
    user.page.clock.set_fixed_time("2027-03-01T20:00:00Z")  # the next morning, there
    user.go()
    expect(user.link("Puzzles")).to_be_visible()
    scripts = [request.url for request in user.requests if request.url.endswith(".js")]
    assert scripts
    assert not any("Puzzle of the day" in user.page.request.get(url).text() for url in scripts)
    user.link("Puzzles").click()
    user.link("Puzzle of the day").click()
    puzzle = shipped()[user.server.call("GET", "puzzles?date=2027-03-02")["daily"]]
    assert user.page.url.endswith(puzzle.id)
    *line, last = puzzle.solution()
    user.server.call("POST", f"puzzles/{puzzle.id}/moves", line=line, move=last)
    user.link("All puzzles").click()
    expect(user.page.get_by_text(f"1 of {len(shipped())} solved")).to_be_visible()
    user.button("Forget my progress").click()
    user.dialog.get_by_role("button", name="Forget my progress").click()
    user.page.get_by_role("combobox", name="Theme").select_option("flip")
    flips = sum("flip" in each.themes for each in shipped().values())
    user.page.reload()
    expect(user.page.get_by_text(f"0 of {flips} solved")).to_be_visible()
    user.link("Next puzzle").click()
    assert "flip" in shipped()[user.page.url.rpartition("/")[2]].themes
    user.go("puzzle/0000000000")
    expect(user.page.get_by_text("There is no such puzzle.")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.thorough
def test_axe_finds_nothing_serious(require, visit, scheme):
    require(AXE.is_file(), "axe-core is not installed; ./run test installs it")
    user, puzzle = visit(color_scheme=scheme, phone=scheme == "dark"), find("cage", 1)
    user.page.add_init_script(path=AXE)

    def audit(shown):
        expect(shown).to_be_visible()
        assert user.page.evaluate(SERIOUS) == []

    begin(user, puzzle)
    audit(user.button("Hint"))
    user.button("Solution").click()
    user.expect_moves(puzzle.solution()[0])
    audit(user.link("Next puzzle"))
    user.go("puzzles")
    audit(user.link("Puzzle of the day"))
