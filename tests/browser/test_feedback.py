"""Sounds, vibration, the celebration of a win, and warnings of threats."""

import pytest
from playwright.sync_api import expect

from .checks import FITS
from .party import take_turns
from .test_by_link import friend, send, start  # noqa: F401
from .test_players import family  # noqa: F401

# Notes each sound as the number of its tones and of its noises, and each vibration. A sound's parts
# all start in one task. They go through the browser's own Web Audio, which checks every value.
_LISTEN = """{
  window.heard = [];
  window.felt = [];
  let parts;
  for (const [kind, { prototype }] of [OscillatorNode, AudioBufferSourceNode].entries()) {
    const { start } = prototype;
    prototype.start = function (when) {
      if (!parts) heard.push((parts = [0, 0]));
      queueMicrotask(() => (parts = undefined));
      parts[kind] += 1;
      start.call(this, when);
    };
  }
  navigator.vibrate = (pattern) => felt.push(pattern);
}"""
_NAMES = {
    (2, 2): "drop",
    (0, 5): "twist",
    (3, 4): "flip",
    (2, 0): "chime",  # for one's turn, and for an ending that is not one's own win
    (3, 0): "right",
    (8, 0): "win",
}


def listening(user):
    user.page.add_init_script(_LISTEN)
    return user


def heard(user):
    return " ".join(_NAMES[tuple(parts)] for parts in user.page.evaluate("heard"))


def expect_heard(user, names):
    user.until(lambda: len(heard(user).split()) >= len(names.split()))
    assert heard(user) == names


def warn(user):
    user.button("More").click()
    user.page.get_by_label("Warn me of threats").check()
    user.button("Close").click()


def test_moves_are_heard_and_felt_but_not_loading_or_going_back(visit):
    user = listening(visit(phone=True))
    user.open(moves="r1 b3")
    user.button("Undo").click()
    user.expect_moves("r1")
    user.play("b3")
    expect_heard(user, "drop")
    user.play("D")
    expect_heard(user, "drop twist")
    user.play("flip")
    expect_heard(user, "drop twist flip")
    felt = user.page.evaluate("felt")
    assert len(felt) == 3
    assert max(map(sum, felt)) < 150  # milliseconds

    user.button("Sounds").click()
    user.page.reload()
    expect(user.button("Sounds")).to_have_attribute("aria-pressed", "false")
    expect(user.page.locator(".flat-only")).to_be_attached()
    user.play("r5")
    user.until(lambda: user.page.evaluate("felt.length"))
    assert heard(user) == ""


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
@pytest.mark.thorough
def test_a_win_is_celebrated_once_and_with_no_motion_if_so_asked(visit, motion):
    user = listening(visit(phone=True, reduced_motion=motion))
    user.open(moves="r1 b3 r1 g5")
    user.play("r1")
    confetti = user.page.locator(".celebration")
    moving = confetti.evaluate("box => box.getAnimations({ subtree: true }).length")
    assert (moving > 0) == (motion != "reduce")
    assert user.page.evaluate(FITS)
    expect_heard(user, "drop win")
    user.page.reload()
    expect(user.button("Rematch")).to_be_visible()
    assert (confetti.count(), heard(user)) == (0, "")


@pytest.mark.thorough
def test_the_win_waits_for_the_cube_to_land(visit):
    user = listening(visit(solid=True, reduced_motion="no-preference"))
    user.open(moves="r1 b3 r1 g5")
    user.settle()
    user.play("r1")
    expect_heard(user, "drop win")


@pytest.mark.thorough
def test_a_lesson_and_a_puzzle_are_heard_and_the_analysis_board_is_not(user):
    listening(user).go("analyse?game=cage")
    expect(user.page.locator(".flat-only")).to_be_attached()
    user.target("D").click()
    user.go("lesson/qubic")
    expect(user.page.locator(".lesson .flat-only")).to_be_attached()
    user.target("Dd2").click()
    expect_heard(user, "drop right")
    user.go("puzzle/bac0bb5c28")
    expect(user.page.locator(".puzzle .flat-only")).to_be_attached()
    user.target("D").click()
    expect_heard(user, "drop right twist win")


def test_a_young_player_is_warned_of_a_threat_if_they_ask(visit):
    user = visit(phone=True)
    user.open(moves="r1 b3 r1")
    assert user.sent("threats") == []
    warn(user)
    expect(user.detail).to_contain_text("Watch out: red in slot 1 gives")
    expect(user.news).to_contain_text("Watch out")
    user.expect_cells(".threat", "D1 E1 U1")
    user.play("b1")
    user.expect_cells(".threat", "")
    expect(user.detail).not_to_contain_text("Watch out")


@pytest.mark.thorough
def test_warnings_are_one_players_choice(family):  # noqa: F811
    family.go("new?game=qubic")
    family.button("Start the game").click()
    warn(family)
    family.go("players")
    family.button("<b>Bob").click()
    family.go("new?game=qubic")
    family.button("Start the game").click()
    family.button("More").click()
    expect(family.page.get_by_label("Warn me of threats")).not_to_be_checked()


@pytest.mark.thorough
def test_by_link_a_friends_move_arrives_silently_and_may_bring_a_warning(user, friend):  # noqa: F811
    start(user)
    listening(friend).page.add_init_script("localStorage['cubeline.warnings'] = 'yes'")
    for ours, theirs in [("Aa1", "Da1"), ("Ab1", "Db2"), ("Ac1", None)]:
        user.play(ours)
        friend.go(send(user, "Send to Bob"))
        if ours == "Aa1":
            friend.button("Join the game").click()
        expect(friend.title).to_have_text("Your turn")
        if theirs:
            friend.play(theirs)
            user.go(send(friend, "Send to Ann"))
            expect(user.title).to_have_text("Your turn")
    expect(friend.detail).to_contain_text("gives Ann four in a row")
    assert heard(friend) == "drop drop"


@pytest.mark.thorough
def test_in_a_room_the_turn_and_the_win_are_heard_by_whose_they_are(party):
    ann = party.host(listening(party.local()))
    users = party.start(ann, party.join("Bo", listening(party.guest())))
    bo = users[1]
    take_turns(users, "r1")
    expect_heard(bo, "drop chime")
    assert heard(ann) == "drop"
    take_turns(users[::-1], "b3 r1 g5 r1")
    expect(ann.page.locator(".celebration")).to_be_attached()
    ann.until(lambda: heard(ann).endswith("win"))
    assert "win" not in heard(bo)
    expect(bo.page.locator(".celebration")).to_have_count(0)


@pytest.mark.thorough
@pytest.mark.parametrize("aids", [False, True])
def test_a_room_has_warnings_only_with_aids(party, aids):
    guest = party.guest()
    guest.page.add_init_script("localStorage['cubeline.warnings'] = 'yes'")
    users = party.start(party.host(aids=aids), party.join("Bo", guest))
    take_turns(users, "r1 b3 r1")
    expect(guest.title).to_have_text("Your turn")
    guest.expect_cells(".threat", "D1 E1 U1" if aids else "")
    guest.button("More").click()
    expect(guest.page.get_by_label("Warn me of threats")).to_have_count(int(aids))
    assert bool(guest.sent("threats")) == aids
