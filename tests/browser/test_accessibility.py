"""Phones, keyboards, screen readers, French, the dark theme, and machines without 3D."""

import re

import pytest
from playwright.sync_api import expect

# What is cut off by the screen's edge, covered by something else, or in need of scrolling.
OUT_OF_REACH = """() => {
  const faults = [];
  const root = document.documentElement;
  if (root.scrollWidth > 360 || root.scrollHeight > 640) faults.push('the page scrolls');
  const parts = '.top a, .top button, .players li, .held, .status h2, .status p, .stage, '
    + '.flat button, .controls button, .controls a, .toolbar > button';
  for (const part of document.querySelectorAll(parts)) {
    const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
    const name = part.ariaLabel || part.textContent || part.className;
    const above = document.elementFromPoint(left + width / 2, top + height / 2);
    if (left < -0.5 || top < -0.5 || right > 360.5 || bottom > 640.5) faults.push(`cut: ${name}`);
    else if (!part.contains(above)) faults.push(`covered: ${name}`);
  }
  return faults;
}"""

GAMES = ("cage", "qubic", "score-four", "ttt3d", "turning", "3d5", "q4", "tetrano")


@pytest.mark.parametrize("locale", ["en-GB", "fr-FR"])
@pytest.mark.thorough(but_first=True)
@pytest.mark.needs_server
def test_every_game_fits_a_small_phone(visit, locale):
    user = visit(phone=True, locale=locale)
    # Without its script the 3D board keeps its room, and is not drawn thirty times over.
    user.page.route("**/assets/scene-*.js", lambda route: None)
    tables = [(game, "", 2) for game in (*GAMES, "cage:sets=roybg+w", "turning:size=5")]
    tables += [(f"{game}:players=6", "", 6) for game in GAMES]
    tables += [("cage:players=3", "", 3), ("cage", "U U U U U", 2), ("cage", "r1 b1 E", 2)]
    faults = {}
    for game, moves, players in tables:
        names = ["", *(f"Marie-Antoinette de Habsbourg {n}" for n in range(1, players))]
        user.open(game, moves, names, laid_out=False)
        expect(user.page.locator(".players li")).to_have_count(players)
        if found := user.page.evaluate(OUT_OF_REACH):
            faults[game, moves] = found
        least = 150 if game.startswith("cage") else 100  # a grid's can be enlarged
        assert user.page.locator(".stage").bounding_box()["height"] >= least, game
    assert faults == {}


@pytest.mark.thorough
def test_each_levels_letter_heads_its_own_labels(visit):
    user = visit(phone=True)
    user.open("qubic")
    for level, letter in zip(user.page.locator(".level").all(), "DCBA", strict=True):
        name, files, ranks = (level.locator(s).bounding_box() for s in ("b", ".files", ".ranks"))
        expect(level.locator("b")).to_have_text(letter)
        assert (name["x"], name["y"]) == (ranks["x"], files["y"])


@pytest.mark.thorough
def test_the_drawn_board_fits_a_small_phone_with_a_preview_and_the_moves_open(visit):
    user = visit(phone=True, solid=True, locale="fr-FR")
    user.open("cage:players=6", "r1 b1", [""] * 6)
    user.settle()
    user.target("E").tap()
    expect(user.button("Jouer")).to_be_in_viewport(ratio=1)
    assert user.page.evaluate(OUT_OF_REACH) == []
    user.button("Coups").tap()
    expect(user.page.locator(".move-list button").last).to_be_in_viewport()
    assert user.page.evaluate("document.documentElement.scrollHeight") == 640


def tab_to(user, target):
    """Press Tab until *target* has the focus, and check that it shows."""
    target.wait_for()
    for _ in range(40):
        if target.evaluate("target => target.matches(':focus-visible')"):
            assert target.evaluate("target => getComputedStyle(target).outlineStyle") != "none"
            return
        user.page.keyboard.press("Tab")
    pytest.fail(f"Tab never reaches {target}")


def test_a_whole_cage_game_by_keyboard_is_announced(user):
    press = user.page.keyboard.press
    flat = user.page.locator('.flat button[tabindex="0"]')

    def act(target, *keys, heard):
        tab_to(user, target)
        for key in keys:
            press(key)
        expect(user.news.locator("p").last).to_have_text(heard)

    user.go()
    tab_to(user, user.link("Tick Cage"))
    press("Enter")
    tab_to(user, user.page.get_by_label("Who is player 2"))
    press("Home")
    tab_to(user, user.button("Start the game"))
    press("Enter")
    expect(user.news).to_have_attribute("aria-live", "polite")

    one, two = " Player 1 to move.", " Player 2 to move."
    lands = "It lands on the {} layer.".format
    act(flat, "ArrowRight", "Enter", heard=f"Player 1: red in slot 6. {lands('bottom')}{two}")
    tab_to(user, user.button("Green: 4 left"))
    press("Space")
    act(flat, "Space", heard=f"Player 2: green in slot 6. {lands('middle')}{one}")
    expect(flat).to_have_accessible_name("Slot 6: red, green")
    falls = "Green falls to the bottom layer in slot 4."
    act(user.target("E"), "Enter", heard=f"Player 1: middle layer to the right. {falls}{two}")
    falls = re.compile(r"^Player 2: flip the cage\..* Green falls to the bottom layer in slot 8\.")
    act(user.target("flip"), "Enter", heard=falls)
    act(flat, "ArrowLeft", "Enter", heard=re.compile("red in slot 7"))
    act(flat, "Space", heard=re.compile("green in slot 7"))  # Enter again would be a double tap
    end = "Player 1 wins. 3 in a row in red. The line: "
    act(flat, "ArrowRight", "ArrowRight", "Enter", heard=re.compile(re.escape(end)))
    expect(user.target("r6")).to_have_accessible_name("Slot 6: red (in the winning line)")
    tab_to(user, user.button("Rematch"))


@pytest.mark.thorough
def test_arrow_keys_cross_the_levels_of_a_grid(user):
    user.open("qubic")
    tab_to(user, user.page.locator('.flat button[tabindex="0"]'))
    keys = {"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"}
    # Where each key leads from each cell.
    leads = user.page.locator(".flat .square").evaluate_all(
        """(squares, keys) => squares.map((square) => keys.map((key) => {
          square.focus();
          square.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
          return squares.indexOf(document.activeElement);
        }))""",
        list(keys),
    )
    reached = {0}
    for _ in leads:
        reached |= {cell for start in reached for cell in leads[start]}
    assert len(reached) == 64

    user.target("Bb2").focus()
    user.page.keyboard.press("ArrowUp")
    user.expect_cells(".ghost", "Bb3")
    user.page.keyboard.press("Enter")
    expect(user.target("Bb3")).to_have_accessible_name("Level B, b3: red")
    expect(user.target("Bb3")).to_be_focused()


@pytest.mark.thorough
def test_escape_closes_a_dialog_and_gives_the_focus_back(user):
    user.open("cage")
    for inner in (None, "Share a link"):
        user.button("More").press("Enter")
        if inner:
            user.button(inner).press("Enter")
            expect(user.page.get_by_label("The whole game")).to_be_visible()
        user.page.keyboard.press("Escape")
        expect(user.dialog).to_have_count(0)
        expect(user.button("More")).to_be_focused()


def test_a_french_browser_gets_french_errors_included(visit):
    user = visit(locale="fr-CA")
    user.go()
    expect(user.page.locator("html")).to_have_attribute("lang", "fr")
    user.link("Tick Cage").click()
    user.page.get_by_label("Qui est le joueur 2").select_option(label="Personne")
    user.button("Commencer la partie").click()
    user.button("Retourner la cage").click()
    expect(user.news).to_contain_text("Joueur 1\xa0: retourner la cage.")
    user.button("Retourner la cage").click(force=True)
    expect(user.detail).to_have_class("warn")
    expect(user.detail).to_contain_text(re.compile("annul|défai"))
    with user.excusing(422):
        user.go("look?game=cage&moves=r1+b1+r1+b1")
        expect(user.page.get_by_role("alert")).to_contain_text(re.compile("Coup 4.*pleine"))


@pytest.mark.thorough
def test_the_switch_changes_every_word_and_is_remembered(visit):
    user = visit(locale="de-DE")
    user.open("cage", "flip")
    user.target("flip").click(force=True)
    english = user.target("flip").get_attribute("aria-description")
    expect(user.detail).to_have_text(english)
    user.button("FR, Français").click()
    expect(user.title).to_have_text("Joueur 2 doit jouer")
    expect(user.target("flip")).to_have_attribute("aria-description", re.compile("annul|défai"))
    expect(user.detail).not_to_have_text(english)
    user.page.reload()
    expect(user.title).to_have_text("Joueur 2 doit jouer")
    user.button("EN, English").click()
    expect(user.title).to_have_text("Player 2 to move")


def test_the_theme_follows_the_system_until_one_is_chosen(visit):
    def is_dark():
        paper = user.page.evaluate("""() => {
          const pen = new OffscreenCanvas(1, 1).getContext('2d');
          for (const part of [document.documentElement, document.body]) {
            pen.fillStyle = getComputedStyle(part).backgroundColor;
            pen.fillRect(0, 0, 1, 1);
          }
          return [...pen.getImageData(0, 0, 1, 1).data];
        }""")
        assert paper[3] == 255
        return max(paper[:3]) < 80

    user = visit(color_scheme="dark")
    user.open("cage", "r6")
    assert is_dark()
    user.page.emulate_media(color_scheme="light")
    user.until(lambda: not is_dark())
    user.button("Dark theme").click()
    user.until(is_dark)
    user.page.reload()
    expect(user.button("Dark theme")).to_have_attribute("aria-pressed", "true")
    assert is_dark()


def test_each_colour_has_its_own_symbol_and_each_owner_a_mark(user):
    user.open("cage", "r1 b2 o3 g4 y5 w6")
    symbols, dots = set(), []
    for slot in "135246":
        token = user.page.locator(f'[data-cell="D{slot}"] .token').first
        symbols.add(token.locator("path").get_attribute("d"))
        dots.append(token.locator("circle").count())
    assert (len(symbols), dots) == (6, [1, 1, 1, 2, 2, 2])


@pytest.mark.needs_server
def test_with_reduced_motion_nothing_is_animated(visit):
    user = visit(solid=True, reduced_motion="reduce")
    user.open("cage", "r1 b1 r3")
    before = user.picture()
    user.play("flip E g5 r1")
    expect(user.title).to_have_text("Player 1 wins")
    user.button("Reset the view").click()
    assert user.picture() != before
    assert user.drawn()["animated"] == 0

    held = user.hold("computer")
    user.open("cage", "r1", ["", "random"])
    user.until(lambda: held)
    running = "document.getAnimations().filter(each => each.playState === 'running').length"
    assert user.page.evaluate(running) == 0


def test_without_webgl_the_flat_view_plays_on(launch, visit):
    with launch("--disable-3d-apis") as browser:
        user = visit(browser=browser, solid=True, phone=True, reduced_motion="no-preference")
        user.open("cage", seats=["", "random"])
        expect(user.page.locator(".stage")).to_have_count(0)
        assert user.page.evaluate(OUT_OF_REACH) == []
        user.play("r6")
        expect(user.listed).to_have_count(2)
        expect(user.title).to_have_text("Your turn")


@pytest.mark.thorough
def test_when_webgl_is_lost_in_mid_game_the_flat_view_plays_on(visit):
    user = visit(solid=True, phone=True, reduced_motion="no-preference")
    user.open("cage", seats=["", "random"])
    user.settle()
    user.canvas.evaluate(
        "canvas => canvas.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()"
    )
    expect(user.page.locator(".stage")).to_have_count(0)
    user.play("r6")
    expect(user.listed).to_have_count(2)
