"""Photos of a booklet's pages, from the chooser to the highlighted passage. Recognition is real."""

import pytest
from playwright.sync_api import expect

from .test_help import ask, choose


@pytest.mark.needs_server
def test_photos_are_ordered_read_and_quoted(user, chromium):
    with chromium.new_page(viewport={"width": 900, "height": 300}) as page:

        def photo(name, text):
            page.set_content(f"<p style='font: 36px serif; margin: 60px'>{text}")
            return {"name": name, "mimeType": "image/png", "buffer": page.screenshot()}

        rule, cover = photo("1.png", "The youngest player starts."), photo("2.png", "Our cage")
    user.go("about/cage")
    choose(user, [cover | {"name": "10.png", "buffer": cover["buffer"][:99]}, rule])
    with user.page.expect_file_chooser() as chooser:
        user.button("Add a page").click()
    chooser.value.set_files(cover)
    user.page.keyboard.press("Escape")
    user.button("Back to the photos that you chose").click()
    user.button("Read the 3 photos").click()
    expect(user.dialog.get_by_role("alert")).to_contain_text("Photo 2: this is a picture that is")
    user.button("Remove page 2").click()
    user.button("Move page 2 earlier").click()
    user.dialog.get_by_label("Name of the booklet").fill("Gran’s")
    user.button("Read the 2 photos").click()
    expect(user.page.get_by_text("Recognising the text of page")).to_be_visible()
    listed = user.page.locator(".booklets li")
    expect(listed).to_contain_text("Gran’s2 pages · Recognised text", timeout=120_000)

    user.go("rules?game=cage")
    user.button("Ask a question").click()
    ask(user, "Who starts?")
    expect(user.page.locator("aside .passage").first).to_contain_text("Recognised from a picture")
    user.button("Open page 2").click()
    expect(user.dialog.locator(".page-picture polygon")).to_be_in_viewport()
    (booklet,) = user.server.call("GET", "booklets")["booklets"]
    user.server.call("DELETE", f"booklets/{booklet['id']}")
