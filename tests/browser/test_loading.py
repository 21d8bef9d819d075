"""What the page costs in drawing and in downloads."""

import gzip

import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize(
    ("game", "moves", "last"),
    [("cage", "r1 b1", "E"), ("qubic", "Aa1 Ba1 Ab1 Bb1 Ac1 Bc1", "Ad1")],
    ids=["after a twist", "after a win"],
)
@pytest.mark.thorough(but_first=True)
def test_nothing_is_drawn_while_nothing_changes(visit, game, moves, last):
    user = visit(solid=True, reduced_motion="no-preference", viewport={"width": 400, "height": 640})
    user.open(game, moves)
    user.settle()
    user.play(last)
    user.page.mouse.move(0, 0)
    user.settle()
    user.until(lambda: user.page.evaluate("document.getAnimations().length") == 0)
    before = user.drawn()
    assert before["animated"] > 0

    corner = user.canvas.bounding_box()
    user.page.mouse.move(corner["x"] + 3, corner["y"] + 3)
    user.page.mouse.move(corner["x"] + 8, corner["y"] + 6, steps=3)
    user.page.wait_for_timeout(1200)  # not a wait for anything: the time in which nothing may
    assert user.drawn() == before


@pytest.mark.needs_server
def test_a_first_game_takes_under_300_kb_of_gzipped_script(visit):
    user = visit(solid=True, phone=True)
    user.go()
    user.link("Tick Cage").click()
    user.page.get_by_label("Who is player 2").select_option("random")
    user.button("Start the game").click()
    user.play("r6")
    user.settle()
    scripts = [request for request in user.requests if request.resource_type == "script"]
    bodies = [request.response().body() for request in scripts]
    assert any(b"webgl2" in body for body in bodies)
    assert sum(len(gzip.compress(body)) for body in bodies) < 300_000
    assert sum(request.sizes()["responseBodySize"] for request in scripts) < 300_000


@pytest.mark.parametrize(
    ("link", "feature", "own"),
    [
        ("Lessons", "lessons", b"so this is how we play it"),
        ("Copy your toy", "editor", b"Let them fall"),
    ],
    ids=["lesson", "editor"],
)
@pytest.mark.thorough(but_first=True)
def test_a_page_for_learning_loads_only_when_it_is_opened(user, link, feature, own):
    def entries():
        return [request for request in user.requests if f"/assets/{feature}-" in request.url]

    def scripts():
        return [each.response().body() for each in user.requests if each.resource_type == "script"]

    user.go()
    user.link("Tick Cage").click()
    user.button("Start the game").click()
    expect(user.title).to_have_text("Your turn")
    assert entries() == []
    assert not any(own in script for script in scripts())

    user.go()
    user.link(link).click()
    expect(user.page.locator(".lessons, .editor")).to_be_visible()
    assert sorted(request.resource_type for request in entries()) == ["script", "stylesheet"]
    assert any(own in script for script in scripts())
