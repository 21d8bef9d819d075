"""Moving to another device with one file."""

import json
import zipfile

import pytest
from playwright.sync_api import expect


def load(visitor, path):
    visitor.button("Import").click()
    visitor.page.get_by_label("A file of everything").set_input_files(path)
    visitor.dialog.get_by_role("button", name="Import").click()
    return visitor.dialog.get_by_role("row", name="Games").get_by_role("cell")


def test_games_and_settings_move_once_and_the_key_stays(visit, tmp_path):
    old, new = visit(), visit(stranger=True, phone=True)
    old.open("qubic", "Aa1 Bb2", ["Zoé", "Bo"])
    old.button("Undo").click()
    old.expect_moves("Aa1")
    old.button("Dark theme").click()
    old.go("games")
    old.button("Export").click()
    with old.page.expect_download() as download:
        old.button("Save everything").click()
    with zipfile.ZipFile(download.value.path()) as saved:
        parts = {name: saved.read(name) for name in saved.namelist()}
    assert json.loads(parts["cubeline.json"])["settings"] == {"theme": "dark"}

    # Nor can a file bring a key.
    with zipfile.ZipFile(file := tmp_path / "renamed.zip", "w") as made:
        for name, content in parts.items():
            made.writestr(name, content.replace(b'{"theme"', b'{"key.v1":"k","theme"'))
    new.go("games")
    for counts in (["1", "0", "0"], ["0", "0", "1"]):
        expect(load(new, file)).to_have_text(counts)
        new.button("Done").click()
    expect(new.button("Dark theme")).to_have_attribute("aria-pressed", "true")
    assert new.page.evaluate("localStorage.getItem('cubeline.key.v1')") is None
    new.link("Zoé · Bo").click()
    new.button("Redo").click()
    new.expect_moves("Aa1 Bb2")


@pytest.mark.needs_server
def test_an_import_that_outlasts_its_dialog_still_shows_what_it_did(visit):
    user, held = visit(stranger=True), []
    user.go("games")
    user.button("Import").click()
    submit = user.dialog.get_by_role("button", name="Import")
    with user.excusing(422):
        submit.click()
        expect(user.dialog.get_by_role("alert")).not_to_be_empty()
    user.page.route("**/api/import*", lambda route: held.append(route))
    user.dialog.get_by_role("textbox").fill('[Game "qubic"] Aa1 *\n\n[Game "qubic"] Aa1 Aa1 *')
    submit.click()
    expect(user.dialog.get_by_role("alert")).to_be_empty()
    with user.page.expect_response("**/api/games?*"):
        user.button("Close").click()
    user.until(lambda: held)[0].continue_()
    expect(user.page.locator(".game-link")).to_have_count(1)
    expect(user.page.get_by_role("alert")).to_contain_text("Aa1")
