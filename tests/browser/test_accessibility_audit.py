"""axe-core finds nothing serious on any screen or dialog, light or dark."""

import pytest
from playwright.sync_api import expect

from .checks import AXE, SERIOUS


@pytest.fixture(params=["light", "dark"])
def user(request, require, visit):
    """Light at a desktop and dark on a phone, so that both layouts are seen too."""
    require(AXE.is_file(), "axe-core is not installed; ./run test installs it")
    user = visit(color_scheme=request.param, phone=request.param == "dark")
    user.page.add_init_script(path=AXE)
    return user


@pytest.fixture
def check(user):
    """Audit the page once *shown* is there."""
    findings = {}

    def audit(name, shown):
        expect(shown).to_be_visible()
        findings[name] = user.page.evaluate(SERIOUS)

    yield audit
    assert {name: found for name, found in findings.items() if found} == {}


@pytest.mark.thorough(but_first=True)
def test_the_screens_around_the_game(user, check):
    user.go("games")
    check("no games", user.page.get_by_text("No games yet"))
    lost = user.server.add_game("cage", "", ["", "strong"])
    for revision, (path, body) in enumerate(
        [("moves", {"move": "r1"}), ("computer", {}), ("resign", {"player": 1})], start=1
    ):
        user.server.call("POST", f"games/{lost}/{path}", revision=revision, **body)
    user.server.add_game("qubic", "Aa1")
    user.go()
    check("start", user.page.get_by_text("Carry on"))
    for game in ("cage:players=5", "turning"):
        user.go(f"new?game={game}")
        user.page.locator("details:not([open]) summary").click()
        check(f"set-up of {game}", user.page.get_by_label("the mover wins"))
    user.go("games")
    check("my games", user.page.get_by_role("table"))
    user.page.get_by_role("button", name="Delete Qubic").click()
    check("delete", user.dialog)
    user.button("Cancel").click()
    user.button("Import").click()
    with user.excusing(404, 422):
        user.page.get_by_label("Or paste").fill("nonsense")
        user.dialog.get_by_role("button", name="Import").click()
        check("import", user.dialog.locator(".problem"))
        user.go("game/missing")
        check("error", user.button("Try again"))


@pytest.mark.thorough(but_first=True)
def test_the_cage_and_its_dialogs(user, check):
    user.open("cage:cubes=1", "r1 b1 E")
    user.target("E'").click(force=True)
    check("barred move", user.page.locator(".status .warn"))
    for name in ("Share a link", "Agree a draw", "Resign"):
        user.button("More").click()
        if name == "Resign":
            check("menu", user.dialog)
        user.button(name).click()
        check(name, user.dialog.get_by_role("button", name="Cancel").or_(user.button("Copy")).first)
        user.button("Close").click()
    user.open("cage", "U U U U U")
    check("our ruling", user.page.get_by_text("Our ruling"))
    user.go("look?game=cage&moves=r1+b1+E")
    user.button("One move back").click()
    check("shared game", user.link("Play on from here"))


@pytest.mark.thorough
@pytest.mark.needs_server
def test_the_grids(user, check):
    user.open("turning:players=6", "Aa1 B", [""] * 6)
    check("turning", user.title)
    user.open("score-four", "a1 b1 a1 b1 a1 b1 a1")
    check("a win", user.button("Rematch"))
    held = user.hold("computer")
    user.open("tetrano", "Aa1", ["", "random"])
    user.until(lambda: held)
    check("thinking", user.title)


@pytest.mark.thorough
def test_the_editor_and_the_lessons(user, check):
    user.go("edit?game=cage:players=4&position=r.b/rr/rr/-/-/w/-/-+1+E")
    check("a cage with faults", user.button("Let them fall"))
    for name, shown in (("Options", "Done"), ("Text", "Use this text")):
        user.button(name).click()
        check(name, user.button(shown))
        user.button("Close").click()
    user.go("edit?game=turning&moves=Aa1+A")
    check("a grid", user.page.get_by_text("Not allowed now"))
    user.go("lessons")
    check("the lessons", user.link("Parity"))
    user.go("lesson/cage")
    user.button("Step 5 of 8").click()
    check("a task", user.page.locator('[data-step="fall"] [aria-busy="false"]'))
    user.target("E'").press("Enter")
    check("a step done", user.button("Next"))
