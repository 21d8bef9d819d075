"""The rulebooks and their topics, against the rules as they were given to us."""

import re
from string import Formatter

import pytest

from cubeline import Game, IllegalMoveError
from cubeline.assistant import ask, handbook, topical
from cubeline.assistant.wording import data
from cubeline.rules import CATALOGUE, load, rulebook

GAMES = [entry.name for entry in CATALOGUE if entry.playable] + [
    "cage:players=4",
    "cage:players=3,colours=1,cubes=6+6+8,simultaneous=mover",
    "cage:sets=r+oyw,undo=layer,simultaneous=mover,all-out=continue,repetition=off",
    "qubic:opening=restricted,players=3",
    "3d5:line=3,gravity=on,markers=1",
    "turning:size=3,markers=5,simultaneous=mover,repetition=off",
]
CAGE_SECTIONS = {
    "contents": "Content",
    "players": "Number of players",
    **dict.fromkeys(
        ["first-player", "one-action", "drop", "twist", "flip", "no-undo", "out-of-cubes"],
        "One game round",
    ),
    "win": "Winning the game",
    "simultaneous": None,
    "draw": "Winning the game",
    "repetition": None,
}
QUBIC = {"board", "players", "place", "no-moving", "win", "draw", "restricted-opening"}


def test_the_cage_cites_its_sections_and_marks_what_is_only_ours():
    rules = handbook("cage").rules
    assert {rule.id: rule.section for rule in rules} == CAGE_SECTIONS
    assert [rule.id for rule in rules if rule.published is None] == ["simultaneous", "repetition"]


@pytest.mark.parametrize(
    ("game", "added"),
    [
        ("qubic", set()),
        ("score-four", {"relatives", "gravity"}),
        ("q4", {"relatives", "markers"}),
        ("turning", {"relatives", "turn", "no-undo", "simultaneous", "repetition"}),
        ("qubic:gravity=on", {"gravity"}),
    ],
)
def test_a_relative_adds_its_own_rules(game, added):
    assert {rule.id for rule in handbook(game).rules} == QUBIC | added


@pytest.mark.parametrize(
    ("options", "played"),
    [
        ("players=3", False),
        ("players=3,colours=1,cubes=6+6+8", False),
        ("players=3,simultaneous=mover", False),
        ("players=3,colours=1,cubes=6+6+8,simultaneous=mover", True),
        ("sets=w+o+g,cubes=6+6+8,simultaneous=mover,undo=layer", True),
    ],
)
def test_the_house_rule_is_listed_as_ours_and_applied_only_if_chosen(options, played):
    game = f"cage:{options}"
    rule = handbook(game).rules[-1]
    assert (rule.id, rule.published, rule.section) == ("house-rule", None, None)
    assert ("Not used in this game" not in rule.ours) == played
    for question in ("Does a line of mixed colours count?", "How do I play?"):
        answer = ask(game, question)
        assert ("house rule" in answer.answer) == ("house-rule" in answer.rules) == played


@pytest.mark.parametrize(("middle", "verdict"), [("orange", None), ("blue", "no")])
def test_the_house_rule_refuses_a_mixed_row_only_if_it_has_two_owners(middle, verdict):
    game = "cage:players=3,colours=1,cubes=6+6+8,simultaneous=mover"
    answer = ask(game, f"does red, {middle}, red count as a line?")
    assert (answer.verdict, answer.rules[0]) == (verdict, "house-rule")


def test_words_adapted_to_another_size_are_ours():
    win = next(rule for rule in handbook("3d5").rules if rule.id == "win")
    assert (win.published, win.section) == (None, None)
    assert "first with 5 of" in win.ours


def sentences(node):
    if isinstance(node, dict) and "en" in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from sentences(child)


def test_every_sentence_is_in_both_languages_with_the_same_gaps():
    files = [rulebook.read(name) for name in ("cage", "grid", "catalogue")]
    files += [data("overview"), data("strategy/strategy")]
    found = list(sentences([*files, data("topics/cage"), data("topics/grid")]))
    assert len(found) > 300
    for said in found:
        english, french = ({gap[1] for gap in Formatter().parse(said[k])} for k in ("en", "fr"))
        assert english - {None} == french - {None}, said


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("game", GAMES)
def test_every_topic_has_an_answer_and_a_source_but_no_page(game, lang):
    rules = load(game)
    for topic in topical.topics(rules).values():
        said = topical.statement(topic, rules, "", lang)
        sources = topical.sources(topic, rules, "", lang)
        assert re.fullmatch(r"[^{}]+\.", said) and "None" not in said, topic.id
        assert sources[0].rule == topic.rules[0], topic.id
        assert all(source.page is None and source.section for source in sources), topic.id


@pytest.mark.parametrize("game", GAMES)
def test_diagrams_of_lines_win_exactly_when_they_say_so(game):
    win = next(rule for rule in handbook(game).rules if rule.id == "win")
    assert len(win.diagrams) >= 3
    for diagram in win.diagrams:
        outcome = diagram.after.outcome()
        expected = None if "no line" in diagram.caption else 1
        assert (outcome and outcome.winner) == expected, diagram.caption


def test_a_refusal_is_worded_by_the_rulebook(monkeypatch):
    entry = rulebook.read("cage")["drop"]["refusals"]["full"]
    monkeypatch.setitem(entry, "text", {"en": "no room in {slot}", "fr": "{slot} est plein"})
    with pytest.raises(IllegalMoveError, match="no room in 1") as refused:
        Game("cage", "r1 b1 o1 g1")
    assert refused.value.refusal.reason.render("fr") == "1 est plein"
