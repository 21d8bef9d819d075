"""A game on one device: undo, hints, endings, the computer, double taps and lost answers."""

import time

import pytest
from playwright.sync_api import expect

from .visitor import COMPILING, PIECES


@pytest.mark.thorough
def test_undo_and_redo_between_people_go_one_move_at_a_time(user):
    user.open("cage")
    expect(user.button("Undo")).to_be_disabled()
    user.play("r1 b3")
    expect(user.button("Redo")).to_be_disabled()
    user.button("Undo").click()
    user.expect_moves("r1")
    user.expect_cells(PIECES, "D1")
    user.button("Redo").click()
    user.expect_moves("r1 b3")
    user.button("Undo").click()
    user.expect_moves("r1")
    user.play("g5")
    expect(user.button("Redo")).to_be_disabled()


def test_undo_against_the_computer_goes_back_to_the_persons_turn(user):
    user.open("cage", "r1 b3 o5 g7", ["", "random"])
    user.button("Undo").click()
    user.expect_moves("r1 b3")
    expect(user.title).to_have_text("Your turn")
    user.button("Redo").click()
    user.expect_moves("r1 b3 o5 g7")


@pytest.mark.thorough
@pytest.mark.needs_server
def test_a_persons_move_shows_before_the_computer_is_asked(visit):
    user = visit(solid=True, reduced_motion="no-preference", viewport={"width": 400, "height": 640})
    user.open("cage", seats=["", "random"])
    user.settle()
    user.page.evaluate("""() => {
      const send = window.fetch;
      window.fetch = (address, ...rest) => {
        if (address.endsWith('/computer')) {
          const last = document.querySelector('.cell.last')?.dataset.cell;
          window.seen ??= { last, animated: probe.animated };
        }
        return send(address, ...rest);
      };
    }""")
    held = user.hold("computer")
    user.play("r6")
    user.until(lambda: held)
    user.settle()
    # The cube had fallen all the way by then.
    assert user.page.evaluate("seen") == {"last": "D6", "animated": user.drawn()["animated"]}
    assert user.stored_moves() == "r6"
    expect(user.title).to_have_text("Random computer is thinking")
    expect(user.target("flip")).to_be_disabled()
    held[0].continue_()
    expect(user.listed).to_have_count(2)


@pytest.mark.parametrize("action", ["undo", "resign", "draw"])
@pytest.mark.thorough(but_first=True)
@pytest.mark.needs_server
def test_a_computer_that_is_interrupted_never_moves(user, action):
    user.open("qubic", seats=["", "expert"])
    user.until(lambda: user.server.call("GET", "engine?game=qubic")["ready"], COMPILING / 1000)
    held = user.hold("computer")
    user.play("Aa1")
    user.until(lambda: held)
    thinking = user.stored()
    if action == "undo":
        last_click = user.button("Undo")
    else:
        name = {"resign": "Resign", "draw": "Agree a draw"}[action]
        user.from_menu(name)
        last_click = user.button(name)
    held[0].continue_()
    with user.excusing(409):  # on a slow machine the computer's move may get there first
        last_click.click()
        title = {"undo": "Your turn", "resign": "Expert computer wins", "draw": "It’s a draw"}
        expect(user.title).to_have_text(title[action])
        expect(user.button("Redo" if action == "undo" else "Rematch")).to_be_enabled()
    after = user.stored()
    assert action != "undo" or after["steps"] == []

    # By the time that a search begun later has ended, so would the first have.
    other = user.server.add_game("qubic", "Aa1", ["", "expert"])
    revision = user.server.call("GET", f"games/{other}")["revision"]
    user.server.call("POST", f"games/{other}/computer", revision=revision)
    assert user.stored() == after
    assert after["revision"] > thinking["revision"]
    assert len(user.sent("computer")) == 1
    expect(user.listed).to_have_count(len(after["steps"]))


@pytest.mark.thorough
@pytest.mark.needs_server
def test_an_undo_that_crosses_with_the_computers_move_still_undoes(user):
    held = user.hold("computer")
    user.open("cage", "r1", ["", "random"])
    user.until(lambda: held)
    game = user.stored()
    user.server.call("POST", f"games/{game['id']}/computer", revision=game["revision"])
    with user.excusing(409):
        user.button("Undo").click()
        user.expect_moves("")
    assert user.stored_moves() == ""


@pytest.mark.thorough
@pytest.mark.needs_server
def test_another_game_goes_on_while_the_computer_thinks(user):
    held = user.hold("computer")
    waiting = user.open("cage", "r1", ["", "random"])
    user.until(lambda: held)
    user.open("ttt3d", seats=["", "random"])
    user.play("Bb2")
    expect(user.listed).to_have_count(2)
    assert len(user.server.call("GET", f"games/{waiting}")["steps"]) == 1


def test_a_move_made_elsewhere_is_not_overwritten(user):
    user.open("cage")
    game = user.stored()
    user.server.call("POST", f"games/{game['id']}/moves", revision=game["revision"], move="r1")
    with user.excusing(409):
        user.target("r5").click()
        expect(user.detail).to_have_class("warn")
    user.expect_moves("r1")
    assert user.stored_moves() == "r1"


def test_the_move_list_steps_through_the_game_without_changing_it(user):
    user.open("cage", "r1 b1 E")
    user.page.locator(".move-list").get_by_role("button", name="Blue in slot 1").click()
    for button, title, cells in (
        (None, "Move 2 of 3", "D1 E1"),
        ("One move back", "Move 1 of 3", "D1"),
        ("To the start", "The start", ""),
        ("One move on", "Move 1 of 3", "D1"),
    ):
        if button:
            user.button(button).click()
        expect(user.title).to_have_text(title)
        user.expect_cells(PIECES, cells)
    expect(user.page.get_by_role("img", name="blue: 4 left")).to_be_visible()
    user.target("b5").click(force=True)
    user.button("Back to the game").click()
    expect(user.title).to_have_text("Player 2 to move")
    user.expect_cells(PIECES, "D1 D7")
    assert user.sent("moves") == []


def test_a_hint_comes_in_steps_and_is_played_only_if_asked(user):
    user.open("cage", "y1 b5 y1 g7")
    user.button("Hint").click()
    expect(user.detail).to_have_text("You can win right now.", timeout=COMPILING)
    assert user.cells(".hint") == user.cells(".ghost") == set()
    user.button("Where?").click()
    user.expect_cells(".hint", "D1 E1")
    expect(user.news).to_contain_text("Look at the marked cubes. Marked: slot 1, bottom")
    user.button("Show me").click()
    expect(user.detail).to_have_text("Hint: yellow in slot 1. Proved to win.")
    assert len(user.sent("clues")) == 1
    user.expect_cells(".ghost", "U1")
    assert user.sent("moves") == []
    user.button("Play it").click()
    expect(user.title).to_have_text("Player 1 wins")


@pytest.mark.thorough
def test_a_hint_for_a_game_that_went_on_elsewhere_catches_up_with_it(user):
    user.open("cage")
    game = user.stored()
    user.server.call("POST", f"games/{game['id']}/moves", revision=game["revision"], move="r1")
    with user.excusing(409):
        user.button("Hint").click()
        user.expect_moves("r1")


def test_resigning_asks_first_and_a_rematch_rotates_the_seats(user):
    first = user.open("cage", "r1", ["Ada", "Bo"])
    user.from_menu("Resign")
    user.button("Cancel").click()
    assert user.stored()["outcome"] is None
    user.from_menu("Resign")
    user.button("Resign for Ada").click()
    expect(user.title).to_have_text("Bo wins")
    expect(user.detail).to_have_text("By resignation.")

    user.button("Rematch").click()
    expect(user.title).to_have_text("Bo to move")
    expect(user.button("Blue: 4 left")).to_be_enabled()
    game = user.stored()
    assert game["id"] != first
    assert ([seat["name"] for seat in game["seats"]], game["steps"]) == (["Bo", "Ada"], [])


@pytest.mark.thorough
def test_a_computer_takes_over_from_one_of_three_who_resigns(user):
    user.open("cage:players=3", seats=["Ada", "Bo", "Cy"])
    user.from_menu("Resign")
    user.button("Resign for Cy").click()
    expect(user.page.locator(".players .name").last).to_have_text("Cy")
    expect(user.page.locator(".players .note")).to_have_text("Resigned at the start")
    expect(user.title).to_have_text("Ada to move")
    expect(user.news).to_contain_text("computer")


@pytest.mark.thorough
def test_an_agreed_draw_can_be_taken_back(user):
    user.open("qubic", "Aa1")
    user.from_menu("Agree a draw")
    user.button("Agree a draw").click()
    expect(user.title).to_have_text("It’s a draw")
    expect(user.detail).to_have_text("By agreement.")
    user.button("Undo").click()
    expect(user.title).to_have_text("Player 2 to move")
    user.expect_moves("Aa1")


PEOPLE = ["Ada", "Bo"]


def middle(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Hand:
    """Presses that carry their own times, so that a busy machine cannot pull two apart."""

    def __init__(self, user):
        self._send = user.page.context.new_cdp_session(user.page).send
        self._at = time.time()

    def _after(self, seconds):
        self._at += seconds
        return self._at

    def tap(self, place, after):
        point, at = {"x": place[0], "y": place[1]}, self._after(after)
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            self._send("Input.dispatchTouchEvent", event)

    def click(self, place, after, count=1):
        event = {"x": place[0], "y": place[1], "button": "left", "clickCount": count}
        event["timestamp"] = self._after(after)
        for kind in ("mousePressed", "mouseReleased"):
            self._send("Input.dispatchMouseEvent", {"type": kind, **event})

    def enter(self, after, held=False):
        event = {"key": "Enter", "text": "\r", "autoRepeat": held, "timestamp": self._after(after)}
        self._send("Input.dispatchKeyEvent", {"type": "keyDown", **event})


def expect_only(user, moves):
    """The second press has had its chance once the page has answered a later question."""
    user.expect_moves(moves)
    user.page.evaluate("new Promise((done) => setTimeout(done, 100))")
    assert len(user.sent("moves")) == len(moves.split())


def test_a_double_tap_plays_one_move_and_a_quick_move_elsewhere_is_played(visit):
    user = visit(phone=True)
    user.open("score-four", seats=PEOPLE)
    hand, here, there = Hand(user), middle(user.target("Aa1")), middle(user.target("Ad4"))
    hand.tap(here, 0)
    user.expect_moves("a1")
    hand.tap((here[0] + 3, here[1] - 3), 0.25)
    expect_only(user, "a1")
    hand.tap(there, 0.1)
    user.expect_moves("a1 d4")
    hand.tap(there, 0.6)
    user.expect_moves("a1 d4 d4")


@pytest.mark.parametrize("solid", [False, True])
@pytest.mark.thorough
def test_a_double_click_plays_one_move(visit, solid):
    user = visit(solid=solid)
    user.open("cage", seats=PEOPLE)
    place, move = (user.places()["D6"], "r6") if solid else (middle(user.target("U")), "U")
    hand = Hand(user)
    hand.click(place, 0)
    user.expect_moves(move)
    hand.click(place, 0.2, count=2)
    expect_only(user, move)
    hand.click(place, 1)
    expect(user.listed).to_have_count(2)


@pytest.mark.thorough
def test_a_key_that_bounces_or_is_held_plays_one_move(user):
    user.open("cage", seats=PEOPLE)
    user.target("U").focus()
    hand = Hand(user)
    hand.enter(0)
    user.expect_moves("U")
    hand.enter(0.2)
    hand.enter(1, held=True)
    expect_only(user, "U")
    hand.enter(1)
    user.expect_moves("U U")


@pytest.mark.needs_server
def test_a_move_whose_answer_is_lost_is_found_and_not_played_twice(user):
    user.open("score-four", seats=PEOPLE)
    held = user.hold("moves")
    user.target("Aa1").click()
    expect(user.detail).to_have_text("Waiting for cubeline to answer…")
    user.server.call("POST", f"games/{user.stored()['id']}/moves", revision=1, move="a1")
    with user.excusing("down"):
        held[0].abort()
        expect(user.title).to_have_text("Bo to move")
    assert (user.stored_moves(), len(user.sent("moves"))) == ("a1", 1)


@pytest.mark.thorough
@pytest.mark.needs_server
def test_the_board_comes_back_by_itself_when_a_request_hangs(user):
    user.page.clock.install()
    user.open("score-four", seats=PEOPLE)
    held = user.hold("moves")
    user.target("Aa1").click()
    user.until(lambda: held)
    user.page.clock.fast_forward(11_000)
    expect(user.detail).to_have_text("That did not go through. Please try again.")
    # It arrives after all, unknown to the page, whose player tries the same move again.
    user.server.call("POST", f"games/{user.stored()['id']}/moves", **held[0].request.post_data_json)
    with user.excusing(409):
        user.target("Aa1").click()
        expect(user.title).to_have_text("Bo to move")
    expect(user.page.locator(".status .warn")).to_have_count(0)
    assert user.stored_moves() == "a1"
