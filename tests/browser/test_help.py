"""Asking about the rules, the rules page, game pages, booklets and the history."""

import json
import re
from urllib.parse import quote

import pypdfium2
import pytest
from playwright.sync_api import expect

from cubeline.assistant import handbook

from .checks import AXE, FITS, SERIOUS

# The longest rules at each of the three sizes of print.
FULLEST = (
    "cage:players=6,undo=layer,simultaneous=mover,all-out=continue,repetition=off",
    "turning:players=6,size=5,markers=9,opening=restricted,simultaneous=mover,repetition=off",
    "cage:players=3,colours=1,cubes=6+6+8,undo=layer,simultaneous=mover,all-out=continue,repetition=off",
    "cage:players=3,undo=layer,simultaneous=mover,all-out=continue,repetition=off",
    "q4:players=6,size=5,line=4,opening=restricted",
)


@pytest.fixture(autouse=True)
def _nothing_kept(server):
    server.call("DELETE", "history")
    for booklet in server.call("GET", "booklets")["booklets"]:
        server.call("DELETE", f"booklets/{booklet['id']}")


@pytest.fixture(scope="module")
def booklet(chromium):
    """A PDF of two pages, as a file to choose."""
    with chromium.new_page() as page:
        page.set_content(
            "<p>Open the box and set the cage up.</p>"
            "<p style='break-before: page'>The youngest player starts, says grandmother.</p>"
        )
        return {"name": "<b>Ours.pdf", "mimeType": "application/pdf", "buffer": page.pdf()}


def ask(user, question):
    user.page.locator(".question input").fill(question)
    user.page.keyboard.press("Enter")
    expect(user.page.locator(".asked")).to_have_text(question)
    answer = user.page.get_by_role("status").locator(".answer")
    expect(answer).to_be_visible()
    return answer


def choose(user, file):
    with user.page.expect_file_chooser() as chooser:
        user.button("Add a booklet").click()
    chooser.value.set_files(file)


def filled(figure, block):
    """Which cells of one side or level hold a piece, in reading order."""
    cells = figure.locator(".block").nth(block).locator("span")
    return cells.evaluate_all("all => all.map(cell => cell.children.length).join('')")


def test_asking_beside_the_board_and_following_the_source(user):
    user.open("cage", "r7 b7 y7")
    assert not any("/help-" in request.url for request in user.requests)
    user.button("Ask").click()
    user.button("Who starts?").click()
    answer = user.page.get_by_role("status").locator(".answer")
    expect(answer).to_contain_text("youngest")
    expect(user.page.locator(".passage").first).to_contain_text("Published rule")
    panel, board = (user.page.locator(part).bounding_box() for part in ("aside", ".boards"))
    assert board["x"] + board["width"] <= panel["x"]

    user.link("Read the rule").first.click()
    expect(user.page.locator("[data-rule=first-player]")).to_be_focused()
    user.link("Back to the game").click()
    expect(answer).to_contain_text("youngest")
    expect(ask(user, "Qui commence la partie ?")).to_have_attribute("lang", "fr")

    ask(user, "Can I play U' now?")
    before, after = user.page.locator(".ruling figure").all()
    assert (filled(before, 0), filled(after, 0)) == ("100100100", "000100101")  # from slot 7 to 5
    user.play("b1")
    expect(user.page.get_by_text("was showing when you asked")).to_be_visible()
    user.page.locator(".question input").press("Escape")
    expect(user.page.locator("aside")).to_have_count(0)


def test_a_ruling_is_about_the_position_on_show(user):
    user.go("look?game=cage&moves=r1+U")
    user.button("Ask").click()
    ask(user, "Can I play U' now?")
    expect(user.page.locator(".ruling figure")).to_have_count(1)
    user.button("One move back").click()
    ask(user, "Can I play U' now")
    expect(user.page.locator(".ruling figure")).to_have_count(2)


@pytest.mark.thorough
@pytest.mark.needs_server
def test_do_you_mean_offers_each_question_once(user):
    torn = user.server.call("POST", "ask", game="cage", question="Who starts?")
    torn |= {"declined": True, "sources": [], "choices": ["Who starts?", "How do I win?"]}
    torn["answer"] = "Do you mean: Who starts? / How do I win?"
    user.page.route("**/api/ask", lambda route: route.fulfill(json=torn), times=1)
    user.go("rules?game=cage")
    user.button("Ask a question").click()
    user.button("Who starts?").click()
    chips = user.page.get_by_role("list", name="Do you mean").get_by_role("button")
    expect(chips).to_have_text(torn["choices"])
    chips.first.click()
    expect(user.page.locator(".answer")).to_contain_text("youngest")


@pytest.mark.thorough
def test_on_a_phone_a_refused_move_leads_to_its_rule(visit):
    user = visit(phone=True, locale="fr-FR")
    user.open("cage", "r1 b3 r1 E'")
    user.target("D'").tap(force=True)
    expect(user.link("Lire la règle")).to_be_visible()
    for button in user.page.locator(".toolbar > .button").all():
        expect(button).to_be_in_viewport(ratio=1)
    user.link("Lire la règle").tap()
    expect(user.page.locator("[data-rule=no-undo] h2")).to_be_in_viewport()
    user.link("Revenir à la partie").tap()
    user.button("Question").tap()
    user.dialog.get_by_role("button", name="Qui commence").tap()
    expect(user.dialog.locator(".answer")).to_be_in_viewport(ratio=1)


@pytest.mark.thorough
def test_the_set_up_leads_to_its_own_rules_and_back(user):
    user.go("new?game=cage")
    user.page.get_by_label("Name of player 1").fill("Ada")
    user.button("3").click()
    expect(user.page.get_by_label("Who is player 3")).to_be_visible()
    user.page.get_by_role("main").get_by_role("link", name="Rules").click()
    expect(user.page.locator(".options li")).to_have_count(3)
    expect(user.page.locator("[data-rule=repetition] .tag")).to_have_text(["Our ruling"])
    expect(user.page.locator("[data-rule=win] .winning circle")).to_have_count(3)
    user.link("Back to the set-up").click()
    expect(user.page.get_by_label("Name of player 1")).to_have_value("Ada")


@pytest.mark.parametrize(("locale", "games"), [("en-GB", FULLEST[:1]), ("fr-FR", FULLEST)])
@pytest.mark.thorough(but_first=True)
@pytest.mark.needs_server
def test_the_rules_print_on_one_light_page(visit, locale, games):
    user = visit(locale=locale, color_scheme="dark")
    for game in games:
        with user.page.expect_response("**/api/rules?*"):
            user.go(f"rules?game={quote(game)}")
        last = handbook(game, locale).rules[-1].title
        expect(user.page.locator(".rule h2").last).to_have_text(last)
        # A4 is the narrower and Letter the shorter, so what fits both at once fits either.
        sheets = pypdfium2.PdfDocument(
            user.page.pdf(width="210mm", height="11in", print_background=True)
        )
        assert len(sheets) == 1, game
        assert last in sheets[0].get_textpage().get_text_bounded()
    pixels = bytes(sheets[0].render(scale=0.2, grayscale=True).buffer)
    assert sum(pixels) / len(pixels) > 200


@pytest.mark.thorough
def test_an_editions_name_finds_the_games_page(user):
    user.go()
    user.link("Rules").click()
    user.page.get_by_role("searchbox").fill("turm muhle")
    expect(user.page.locator(".entry strong")).to_have_text(["Qubic"])
    user.link("Turm Mühle").click()
    expect(user.page.locator(".facts")).to_contain_text("1947")
    expect(user.page.get_by_text("Invicta Games · 1975 · German")).to_be_visible()
    user.link("Flix").click()
    expect(user.page.get_by_role("heading", level=1)).to_have_text("Flix")
    expect(user.page.locator(".facts").or_(user.link("Play"))).to_have_count(0)


@pytest.mark.short_pass
def test_a_booklet_is_added_quoted_opened_and_removed(user, booklet, tmp_path):
    user.go("about/cage")
    with (large := tmp_path / "large.pdf").open("wb") as file:
        file.truncate((50 << 20) + 1)
    choose(user, large)
    expect(user.page.get_by_role("alert")).to_contain_text("over 50 MB")
    with user.excusing(422):
        choose(user, booklet | {"buffer": b"%PDF-1.4 and no more"})
        expect(user.page.get_by_role("alert")).to_contain_text("damaged")
    choose(user, booklet)
    expect(user.page.locator(".booklets li")).to_contain_text("<b>Ours2 pages")

    user.go("rules?game=cage")
    user.button("Ask a question").click()
    ask(user, "Who starts?")
    expect(user.page.locator("aside .tag").first).to_have_text("Your booklet, page 2")
    user.button("Open page 2").click()
    expect(user.dialog.locator("mark")).to_contain_text("says grandmother")
    expect(user.dialog.get_by_alt_text("Page 2 of 2")).to_have_js_property("naturalWidth", 1200)
    expect(user.dialog.locator(".page-picture polygon")).to_be_in_viewport()
    with user.page.expect_download() as download:
        user.dialog.get_by_role("button", name="Download").click()
    assert download.value.path().read_bytes() == booklet["buffer"]
    assert re.fullmatch(r"b-Ours-[\d-]+\.pdf", download.value.suggested_filename)
    user.button("Previous page").click()
    expect(user.dialog).to_contain_text("Open the box")
    user.page.keyboard.press("Escape")

    user.link("Your booklets").click()
    user.button("Delete <b>Ours").click()
    user.button("Delete").click()
    expect(user.page.locator(".booklets li")).to_have_count(0)


def test_the_history_is_the_visitors_own(visit):
    user, stranger = visit(), visit(stranger=True)
    questions = ["Who starts?", "<img src=x onerror=alert(1)>", "Can I twist twice?"]
    for question in questions:
        user.server.call("POST", "ask", game="cage", question=question)
    stranger.go("questions")
    expect(stranger.page.get_by_text("No questions yet")).to_be_visible()
    user.go("questions")
    listed = user.page.locator(".exchange h2")
    expect(listed).to_have_text(questions[::-1])
    with user.page.expect_download() as download:
        user.button("Export JSON").click()
    assert [a["question"] for a in json.loads(download.value.path().read_bytes())] == questions
    user.page.get_by_role("searchbox").fill("twice twist")
    expect(listed).to_have_text(questions[2:])
    user.button("Delete Can I twist twice?").click()
    user.button("Delete").click()
    expect(user.page.get_by_text("No question or answer has")).to_be_visible()
    user.page.get_by_role("searchbox").fill("")
    expect(listed).to_have_count(2)
    user.button("Delete all").click()
    user.button("Delete").click()
    expect(user.page.get_by_text("No questions yet")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.thorough
def test_axe_finds_nothing_serious(require, visit, booklet, scheme):
    require(AXE.is_file(), "axe-core is not installed; ./run test installs it")
    user = visit(color_scheme=scheme, phone=scheme == "dark")
    user.page.add_init_script(path=AXE)

    def check(shown):
        expect(shown.first).to_be_visible()
        assert user.page.evaluate(SERIOUS) == [] and user.page.evaluate(FITS)

    user.go("about/qubic")
    choose(user, booklet)
    check(user.page.locator(".booklets li"))
    user.page.locator(".booklets .theirs").click()
    check(user.dialog.get_by_role("img"))
    user.open("qubic", "Aa1 Ba1 Ab1 Bb1 Ac1 Bc1")
    user.button("Ask").click()
    ask(user, "Can I play Ad1 now?")
    check(user.page.locator(".ruling .won"))
    user.link("My questions").click()
    user.page.get_by_text("Sources").click()
    check(user.page.locator(".ruling"))
    user.go("rules?game=cage:players=3")
    check(user.page.get_by_role("heading", name=re.compile("the rules")))
    user.go("catalogue")
    check(user.page.locator(".entry"))


def test_photos_are_offered_only_where_they_can_be_read(user, transport):
    user.go("about/cage")
    with user.page.expect_file_chooser() as chooser:
        user.button("Add a booklet").click()
    has_server = transport == "server"
    assert ("image/jpeg" in chooser.value.element.get_attribute("accept")) == has_server
    expect(user.page.get_by_text("photos needs a server")).to_have_count(0 if has_server else 1)
