"""In a room, the board explains and previews moves as it does on one device."""

from playwright.sync_api import expect

from .party import take_turns


def test_a_full_slot_is_explained_and_a_twist_previewed(party):
    ann, bo = party.pair()
    take_turns([ann, bo], "r1 b1 o1")
    expect(bo.page.locator(".flat [aria-disabled=false]").first).to_be_attached()
    bo.target("b1").click(force=True)
    expect(bo.page.locator(".status")).to_contain_text("lot 1 is full")
    bo.target("D").hover()
    bo.expect_cells(".emptied", "U1")
    expect(bo.page.locator(".status")).not_to_contain_text("is full")
    assert len(bo.cells(".ghost") - {"D1", "E1"}) == 1  # red goes round, and the other two fall
