"""What is chosen on the set-up screen is what the server plays."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import cubeline


def set_up(user, game, players=2):
    user.go(f"new?game={game}")
    user.button(str(players)).click()
    expect(user.page.locator(".seat")).to_have_count(players)
    user.page.get_by_text("Handicap and other options").click()
    return user.page.get_by_label


def begin(user):
    user.button("Start the game").click()
    return user.stored()


def colours(game):
    pieces = game["board"]["pieces"]
    return [
        "".join(piece["colour"] for piece in pieces if piece["player"] == seat + 1)
        for seat in range(len(game["seats"]))
    ]


def swatch(user, player, colour):
    return user.page.get_by_label(f"Colours of player {player}").get_by_label(colour)


@pytest.mark.thorough
def test_two_to_six_seats_get_the_usual_colours(user):
    for sets in ("roy bgw", "ro bg yw", "r b y g", "r b y g o", "r b y g o w"):
        set_up(user, "cage", players := len(sets.split()))
        expect(user.page.get_by_text("made for two to four")).to_have_count(int(players > 4))
        game = begin(user)
        assert colours(game) == sets.split()
        assert [seat["level"] for seat in game["seats"]] == [None, *["casual"] * (players - 1)]


@pytest.mark.thorough
def test_whoever_starts_takes_their_name_colours_and_handicap_to_the_first_seat(user):
    field = set_up(user, "cage", 3)
    field("Name of player 1").fill("Ada")
    field("Who is player 2").select_option("expert")
    field("Who is player 3").select_option("")
    field("Name of player 3").fill("  Bo ")
    swatch(user, 3, "red").click()
    user.page.get_by_role("combobox", name="Ada", exact=True).select_option("2")
    field("Who starts (the youngest)").select_option(label="Bo")
    game = begin(user)

    assert game["seats"] == [
        {"name": "Bo", "level": None},
        {"name": "Ada", "level": None},
        {"name": "", "level": "expert"},
    ]
    assert [set(own) for own in colours(game)] == [set("yr"), set("ow"), set("bg")]
    assert game["now"]["left"] == {"y": 4, "w": 2, "r": 4, "o": 2, "b": 4, "g": 4}
    expect(user.title).to_have_text("Bo to move")


def test_the_cage_options_reach_the_server(user):
    field = set_up(user, "cage")
    field("Keep twisting after the last cube").check()
    field("Also bar a twist").uncheck()
    field("the mover wins").check()
    field("The same position three times").uncheck()
    wanted = "cage:all-out=continue,undo=layer,simultaneous=mover,repetition=off"
    assert cubeline.load(begin(user)["board"]["game"]) == cubeline.load(wanted)


def test_the_house_rule_is_offered_to_three_as_ours(user):
    set_up(user, "cage", 3)
    offer = user.page.get_by_role("group", name="Our house rule").get_by_label("count as one")
    expect(offer).not_to_be_checked()
    offer.check()
    user.button("4").click()
    expect(offer).to_have_count(0)
    user.button("3").click()
    expect(offer).to_be_checked()
    game = begin(user)["board"]["game"]
    assert game == "cage:players=3,colours=1,cubes=6+6+8,simultaneous=mover"

    user.go(f"new?game={quote(game)}")
    expect(offer).to_be_checked()
    offer.uncheck()
    assert begin(user)["now"]["left"] == dict.fromkeys("roybgw", 4)


@pytest.mark.thorough
def test_the_grid_options_and_colours_reach_the_server(user):
    field = set_up(user, "qubic", 3)
    field("Who is player 3").select_option("")
    swatch(user, 1, "blue").click()  # player 2 has it, and gets red in exchange
    swatch(user, 3, "white").click()
    field("Who starts").select_option("2")
    field("may not go on a corner").check()
    field("Size of the cube").select_option("5")
    field("How many in a row win").select_option("4")
    user.page.get_by_role("combobox", name="Pieces", exact=True).select_option("turning")
    field("Pieces for each player").select_option("10")
    field("the mover wins").check()
    game = begin(user)

    wanted = "size=5,line=4,players=3,opening=restricted,turning=on,markers=10,simultaneous=mover"
    assert cubeline.load(game["board"]["game"]) == cubeline.load(f"qubic:{wanted}")
    assert colours(game) == ["w", "b", "r"]


@pytest.mark.thorough
def test_a_computer_that_starts_moves_by_itself_and_is_offered_next_time(user):
    field = set_up(user, "ttt3d")
    field("Who is player 2").select_option("random")
    field("Who starts").select_option(label="Random computer")
    begin(user)
    expect(user.listed).to_have_count(1)
    expect(user.title).to_have_text("Your turn")
    user.go("new?game=cage")
    expect(field("Who is player 2")).to_have_value("random")


@pytest.mark.parametrize("then", ["another count", "start"])
@pytest.mark.thorough(but_first=True)
@pytest.mark.needs_server
def test_a_slow_answer_does_not_lose_the_chosen_number_of_players(user, then):
    set_up(user, "cage")
    held = []
    user.page.route("**/api/look", lambda route: route.continue_() if held else held.append(route))
    user.button("3").click()
    user.until(lambda: held)
    if then == "start":
        user.button("Start the game").click(force=True)
        held[0].continue_()
        assert len(user.stored()["seats"]) == 3
    else:
        user.button("4").click()
        expect(user.page.locator(".seat")).to_have_count(4)
        with user.page.expect_response("**/api/look"):
            held[0].continue_()
        assert len(begin(user)["seats"]) == 4


@pytest.mark.thorough
def test_a_free_colour_replaces_a_players_own_in_the_cage_for_four(user):
    set_up(user, "cage", 4)
    swatch(user, 1, "white").click()
    game = begin(user)
    assert colours(game) == ["w", "b", "y", "g"]
    assert game["now"]["left"] == dict.fromkeys("wbyg", 4)


@pytest.mark.thorough
def test_shares_are_unequal_only_by_a_handicap(user):
    field = set_up(user, "cage")
    swatch(user, 1, "blue").click()  # in exchange for yellow
    swatch(user, 1, "red").click()
    user.button("2").click()
    expect(user.page.locator(".swatches [aria-pressed=true]")).to_have_count(6)
    field("Casual computer: colours").select_option("2")
    field("You: colours").select_option("4")
    assert [set(own) for own in colours(begin(user))] == [set("roby"), set("gw")]


@pytest.mark.thorough
def test_a_level_of_the_ladder_is_chosen_and_a_win_leads_to_the_next(user):
    set_up(user, "qubic")("Who is player 2").select_option(label="Computer: Level 2")
    assert [seat["level"] for seat in begin(user)["seats"]] == [None, "level-2"]

    won = user.open("cage", "r1 b3 r1 g5 r1", ["", "level-2"])
    user.button("Next level").click()
    user.until(lambda: won not in user.page.url)
    assert [seat["level"] for seat in user.stored()["seats"]] == [None, "level-3"]
    assert user.stored()["steps"] == []
