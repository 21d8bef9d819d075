"""The solver's verdict on every legal move of every exercise, and on what the lessons claim."""

from functools import cache

import pytest

from cubeline.lessons import listed, steps
from cubeline.lessons.goals import waiting_threats
from cubeline.solver.oracle import Oracle

STEPS = {f"{name} {step.id}": step for name in listed() for step in steps(name)}
#: A defence must hold for this many plies more than the moves that it is preferred to.
MARGIN = 4
#: These ask only for a kind of move, and claim nothing of its worth.
PRACTICE = {"drop", "twist", "any", "barred"}
WINS, DEFENCES, THREATS = {"win", "fork", "force"}, {"block", "hold"}, {"threat", "waiting"}


def having(goals):
    chosen = {name: step for name, step in STEPS.items() if step.goal in goals}
    return pytest.mark.parametrize("step", chosen.values(), ids=chosen)


@cache
def oracle(rules):
    """It raises an error if the nodes run out, so nothing passes unproved."""
    return Oracle(rules, 200_000_000)


def wins(position, player, plies):
    return oracle(position.rules).wins(position, player, plies)


def not_lost(position, plies):
    rival = position.next_mover
    return tuple(m for m in position.legal_moves() if not wins(position.play(m), rival, plies - 1))


def test_only_the_rules_are_taught_without_the_solver():
    for name, step in STEPS.items():
        is_first = name.startswith(f"{step.start.rules.name} ")
        assert step.goal in WINS | DEFENCES | THREATS or (is_first and step.goal in PRACTICE)


@having(WINS)
def test_just_the_accepted_moves_win_in_time_and_none_wins_sooner(step):
    position, plies = step.position, step.plies or {"win": 1, "fork": 3}[step.goal]
    assert tuple(oracle(position.rules).winning_moves(position, plies)) == step.accepted
    if plies < position.cells.count(".") - 1:  # or else it is asked to win at all
        assert not wins(position, position.to_move, plies - 1)


@having(DEFENCES)
def test_every_other_move_loses_and_the_accepted_ones_hold_for_longer(step):
    plies = step.plies or 2
    assert not_lost(step.position, plies) == step.accepted
    assert not_lost(step.position, plies + MARGIN) == step.accepted


@having(THREATS)
def test_just_the_accepted_moves_make_a_threat_safely(step):
    position, me = step.position, step.position.to_move

    def threatens(after):
        if step.goal == "threat":
            return wins(after.with_turn(me), me, 1)
        careless = [after.play(reply) for reply in after.legal_moves()]
        return not wins(after.with_turn(me), me, 1) and any(wins(each, me, 1) for each in careless)

    made = tuple(move for move in not_lost(position, 2) if threatens(position.play(move)))
    assert made == step.accepted
    assert set(made) <= set(not_lost(position, 2 + MARGIN))


@having(WINS | DEFENCES | THREATS)
def test_a_refutation_wins(step):
    for move, reply in step.refutations.items():
        after = step.position.play(move)
        assert after.play(reply).outcome().winner == after.to_move


@pytest.mark.parametrize("name", listed())
def test_a_step_that_is_followed_has_one_answer(name):
    """The next step starts after the example, so no other move may have led to it."""
    for step, following in zip(steps(name), steps(name)[1:], strict=False):
        if following.moves[:-1] == (*step.moves, step.example):
            assert step.accepted == (step.example,)


@pytest.mark.parametrize("name", ["cage-twists lock", "cage-flips lock"])
def test_only_the_ban_on_undoing_makes_these_win(name):
    after = STEPS[name].position.play(STEPS[name].example)
    unbarred = after.rules.position(after.cells, after.to_move)
    assert set() < set(not_lost(unbarred, 2)) <= set(after.barred_moves())


def test_the_move_that_must_be_stopped_wins_with_a_gap_on_an_even_level():
    step = STEPS["score-four-parity spoil"]
    for move in step.help:
        after = step.position.play(move).play(step.example)
        assert wins(after, 2, step.plies)
        assert "Dd3" in {after.rules.cell_names[gap] for gap in waiting_threats(after, 2)}


@pytest.mark.parametrize(("id", "levels"), [("odd", "C"), ("even", "BD"), ("early", "C")])
def test_parity_is_judged_to_the_end_and_the_winning_gap_is_on_the_level_taught(id, levels):
    step = STEPS[f"score-four-parity {id}"]
    position, me = step.position, step.position.to_move
    assert step.plies == position.cells.count(".")
    assert waiting_threats(position, me) == set()
    [gap] = waiting_threats(position.play(step.example), me)
    assert (gap,) == step.shown
    assert position.rules.cell_names[gap][0] in levels
