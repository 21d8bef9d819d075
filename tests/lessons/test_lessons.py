"""Each step of the lessons, against answers worked out on paper and against the rules."""

import re
from typing import get_args

import pytest

from cubeline import Game, load
from cubeline.i18n import LANGUAGES
from cubeline.lessons import Name, listed, steps
from cubeline.lessons.goals import waiting_threats
from cubeline.rules import rulebook

STEPS = {f"{name} {step.id}": step for name in listed() for step in steps(name)}
FIRST = {name: step for name, step in STEPS.items() if name.startswith(f"{step.start.rules.name} ")}
every_step = pytest.mark.parametrize("step", STEPS.values(), ids=STEPS)


def sentences(step):
    return [step.task, step.lesson, *step.help.values()]


def test_each_game_has_a_first_lesson_and_then_a_course():
    assert tuple(listed()) == get_args(Name)
    for game in ("cage", "qubic", "score-four"):
        first, *course = (each for each in listed().values() if each.game == game)
        assert first.name == game
        assert len(course) >= 2
        assert all(len(steps(each.name)) >= 5 for each in course)


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("cage drop", " ".join(colour + slot for colour in "roy" for slot in "12345678")),
        ("cage line", "r5"),
        ("cage one-colour", "y7"),
        ("cage twist", "E E' D D' Uw Uw' Dw Dw'"),
        ("cage fall", "E' D Uw"),
        ("cage flip", "flip"),
        ("cage barred", "E'"),
        ("qubic row", "Dd2"),
        ("qubic diagonal", "Cc3"),
        ("qubic tower", "Db2"),
        ("qubic stairs", "Dd1"),
        ("qubic corners", "Dd4"),
        ("qubic block", "Bd3"),
        ("qubic fork", "Ca1"),
        ("qubic finish", "Ca4"),
        ("qubic-chains threat", "Cb2 Cd2"),
        ("score-four row", "d1"),
        ("score-four tower", "b2"),
        ("score-four upstairs", "d1"),
        ("score-four stairs", "d1"),
        ("score-four block", "d2"),
        ("score-four fork", "a1"),
        ("score-four finish", "a4"),
        ("score-four-threats make", "c1"),
        ("score-four-threats avoid", "d4"),
    ],
)
def test_every_move_that_meets_the_goal_is_accepted(name, moves):
    assert STEPS[name].accepted == tuple(moves.split())


@every_step
def test_a_step_can_be_done_and_has_an_answer_to_every_try(step):
    position = step.position
    assert position.to_move == (2 if "you are Blue" in str(step.task) else 1)
    assert position.rules.parse_position(str(position)) == position
    assert step.example in step.accepted
    assert set(position.legal_moves()) <= {*step.accepted, *step.help}
    assert all(position.cells[cell] != "." for cell in step.clue)


@pytest.mark.parametrize("step", FIRST.values(), ids=FIRST)
def test_in_a_first_lesson_a_wrong_try_never_ends_the_game(step):
    assert [move for move in step.help if step.position.play(move).outcome()] == []


@every_step
def test_sentences_are_short_and_in_both_languages(step):
    for text in sentences(step):
        assert len({text.render(language) for language in LANGUAGES}) == len(LANGUAGES)
        assert len(str(text).split()) <= (14 if step in FIRST.values() else 17)
        assert not re.search(r" [:;?!»]|« |\w[:;?!]|'", text.render("fr"))
    assert len(re.findall("[.!?]", str(step.task))) <= (1 if step in FIRST.values() else 2)


@every_step
def test_a_step_cites_a_part_of_the_rulebook_that_exists(step):
    if step.rule:
        entry = rulebook.read(step.start.rules.family)[step.rule]
        assert ("ours" if step.ours else "published") in entry


def test_only_the_fall_after_a_twist_is_our_ruling():
    assert [name for name, step in STEPS.items() if step.ours] == ["cage fall"]
    barred = STEPS["cage barred"]
    refusal = barred.position.refusal(barred.example)
    assert (refusal.rule, refusal.ours) == ("no-undo", False)
    for step in STEPS.values():
        if step.rule == "win":
            assert not step.position.play(step.example).outcome().ours


@pytest.mark.parametrize(("name", "falls"), [("cage twist", False), ("cage fall", True)])
def test_cubes_fall_only_once_falling_is_taught(name, falls):
    before = STEPS[name].position
    for move in STEPS[name].accepted:
        layers = [(before.cells[n : n + 8], before.play(move).cells[n : n + 8]) for n in (0, 8, 16)]
        assert any(sorted(old) != sorted(new) for old, new in layers) == falls


def test_qubic_teaches_every_kind_of_line():
    names = load("qubic").cell_names

    def kind(line):  # whether it climbs, and in how many flat directions it moves
        level, *flat = (a != b for a, b in zip(names[line[0]], names[line[-1]], strict=True))
        return level, sum(flat)

    ends = [step.position.play(step.example).outcome() for step in steps("qubic")]
    assert {kind(end.lines[0]) for end in ends if end} == set(map(kind, load("qubic").lines))


def test_the_fork_wins_whatever_blue_does_and_the_last_step_follows_it():
    forked = STEPS["qubic fork"].position.play("Ca1")
    assert forked.play("Cd1") == STEPS["qubic finish"].position
    assert {forked.rules.cell_names[cell] for cell in STEPS["qubic fork"].shown} == {"Ca4", "Cd1"}
    for reply in forked.legal_moves():
        assert forked.play(reply).play("Ca4" if reply == "Cd1" else "Cd1").outcome().winner == 1


@pytest.mark.parametrize(
    ("name", "move", "said"),
    [
        ("cage one-colour", "r5", "Mixed colours"),
        ("cage one-colour", "r1", "finish the tower"),
        ("cage twist", "U", "layer is empty"),
        ("qubic fork", "Cd1", "that is one row"),
        ("qubic fork", "Aa1", "Not there"),
        ("qubic-chains short", "Bd4", "Order matters"),
        ("score-four-threats avoid", "d1", "under Blue’s gap"),
    ],
)
def test_help_fits_the_mistake(name, move, said):
    assert said in str(STEPS[name].help[move])


@pytest.mark.parametrize(
    ("moves", "gaps"),
    [
        ("c1 a1 a1 b1 b1 c3 c1", "Bd1"),
        ("c1 a1 a1 b1 b1 d1 c1", ""),  # it can be reached
        ("c1 a1 a1 b1 b1 d1 c1 d1", ""),  # it is filled
        ("a1 d1 d1 d1 d1 b1 a1 a1 b1", "Bc1 Cc1"),
    ],
)
def test_a_waiting_threat_is_a_gap_over_an_empty_cell(moves, gaps):
    position = Game("score-four", moves).position
    assert {position.rules.cell_names[n] for n in waiting_threats(position, 1)} == set(gaps.split())
