"""A family on one device: their profiles, their ratings, and who has beaten whom."""

import pytest
from playwright.sync_api import expect


@pytest.fixture
def family(visit):
    """Someone on a phone, whose profiles no other test meets."""
    user = visit(phone=True, stranger=True)
    user.go("games")
    user.link("Players and ratings").click()
    for button, name in (("Start with your name", "Ada"), ("Add a player", "<b>Bob")):
        user.button(button).click()
        user.page.get_by_label("Name", exact=True).fill(name)
        user.page.keyboard.press("Enter")
        expect(user.button(name)).to_be_visible()
    return user


def expect_playing(user, name):
    expect(user.link(f"{name} is playing")).to_be_visible()


def lose(user):
    user.button("Start the game").click()
    user.play("Aa1")
    expect(user.listed).to_have_count(2)
    user.from_menu("Resign")
    user.dialog.get_by_role("button", name="Resign").click()


def test_two_tabs_keep_their_own_profiles_and_a_game_counts_between_them(family):
    ada, bob = family, family.another_tab()
    bob.go("players")
    bob.button("<b>Bob").click()
    expect_playing(bob, "<b>Bob")
    ada.go("new?game=qubic")
    ada.page.reload()
    expect_playing(ada, "Ada")
    ada.page.get_by_label("Who is player 2").select_option(label="<b>Bob")
    ada.button("Start the game").click()
    ada.from_menu("Resign")
    ada.dialog.get_by_role("button", name="Bob").click()
    expect(ada.title).to_contain_text("Ada wins")
    bob.go("games")
    expect(bob.page.get_by_text("No games yet")).to_be_visible()
    bob.go("players")
    expect(bob.page.locator(".head-to-head tbody tr > *")).to_have_text(
        ["Ada", "1", "0", "0", "<b>Bob"]
    )
    assert bob.faults == []
    ada.go("new?game=cage")
    expect(ada.page.get_by_label("Who is player 2").locator(":checked")).to_have_text("<b>Bob")


@pytest.mark.thorough
def test_a_tab_whose_profile_is_deleted_asks_who_is_playing(family):
    family.button("<b>Bob").click()
    other = family.another_tab()
    other.go("new?game=cage")
    expect_playing(other, "<b>Bob")
    bobs = family.page.evaluate("`cubeline.name.${localStorage['cubeline.device.profile.v1']}`")
    family.page.evaluate("(key) => localStorage.setItem(key, 'Bobby')", bobs)
    family.button("Change <b>Bob").click()
    family.button("Delete").click()
    family.button("Delete").click()
    expect_playing(family, "Ada")
    assert family.page.evaluate("(key) => localStorage.getItem(key)", bobs) is None
    with other.excusing(410):
        other.button("Start the game").click()
        expect(other.button("Ada")).to_have_attribute("aria-pressed", "true")
    other.go("games")
    expect(other.page.get_by_text("No games yet")).to_be_visible()


@pytest.mark.thorough
def test_a_rated_game_leads_to_a_suggestion_and_a_chart_and_a_hint_unrates_the_next(visit):
    user = visit(phone=True, stranger=True)
    user.go("new?game=qubic")
    opponent = user.page.get_by_label("Who is player 2")
    opponent.select_option("level-1")
    lose(user)
    expect(user.page.locator(".rated")).to_contain_text("−")
    user.go("players")
    expect(user.page.get_by_role("img", name="The rating went")).to_be_visible()
    user.go("new?game=qubic")
    expect(user.page.get_by_text("Level 1 is an even game")).to_be_visible()
    opponent.select_option("level-9")
    user.button("Choose it").click()
    expect(opponent).to_have_value("level-1")
    user.button("Start the game").click()
    expect(user.button("Rated")).to_be_visible()
    user.button("Hint").click()
    user.button("Unrated").click()
    expect(user.dialog).to_contain_text("You had a hint")
