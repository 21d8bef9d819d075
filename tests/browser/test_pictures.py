"""Saving pictures from the app."""

import pytest
from PIL import Image
from playwright.sync_api import expect


def saved(user, button):
    with user.page.expect_download(timeout=60_000) as download:
        user.button(button).click()
    return download.value


@pytest.mark.thorough
def test_a_game_is_saved_in_each_format(user):
    user.open("cage", "r1 b3 U")
    user.from_menu("Save a picture")
    expect(user.dialog.get_by_role("img")).to_be_visible()
    svg = saved(user, "SVG")
    assert svg.suggested_filename.startswith("cage-3-")
    assert "Move 3, U" in svg.path().read_text("utf-8")
    with Image.open(saved(user, "PNG").path()) as png:
        assert png.width == 1560
        assert png.convert("L").crop((40, 30, 300, 90)).getextrema()[0] < 60  # the title's letters
    with Image.open(saved(user, "Animated GIF").path()) as gif:
        assert gif.n_frames == 4
