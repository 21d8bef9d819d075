"""A game's rulebook as it applies with its options, in one language, with its diagrams."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from cubeline.assistant.answer import Source
from cubeline.assistant.catalogue import about
from cubeline.assistant.wording import check_language
from cubeline.i18n import Text
from cubeline.rules import CageRules, Game, GridPosition, GridRules, Position, Rules, load, rulebook
from cubeline.rules.base import EMPTY
from cubeline.rules.catalogue import preset_of
from cubeline.rules.grid.geometry import points

Subject = str | Rules | Position | Game

#: All that is published about the grid games is in one description, which has no sections.
DESCRIPTION = "Description"


def rules_of(subject: Subject) -> Rules:
    """The rules of a game, however it was given."""
    if isinstance(subject, str):
        return load(subject)
    return subject if isinstance(subject, Rules) else subject.rules


def _traits(rules: Rules) -> set[str]:
    """What a ``when`` in the data can ask for: an option that is set, or a word for a variant."""
    found = set(rules.name.partition(":")[2].split(","))
    if isinstance(rules, GridRules):
        variants = {
            "gravity": rules.gravity,
            "turning": rules.turning,
            "still": not rules.turning,
            "markers": rules.markers is not None,
            "resized": (rules.size, rules.line) != (4, 4),
            "tetrano": rules.preset == "tetrano",
        }
    else:
        assert isinstance(rules, CageRules)
        variants = {
            "other-cubes": set(rules.cubes) != set(CageRules().cubes),
            "three-players": rules.players == 3,
            "house-rule": rules.has_house_rule,
        }
    return found | {name for name, holds in variants.items() if holds}


def applying(entries: Iterable[Mapping[str, Any]], rules: Rules) -> list[Mapping[str, Any]]:
    """The *entries* whose ``when``, if any, holds under *rules*, and whose ``unless`` does not."""
    holds = _traits(rules)
    return [e for e in entries if e.get("when") in {None, *holds} and e.get("unless") not in holds]


def numbers(rules: Rules) -> dict[str, object]:
    """The figures that the data's sentences may hold."""
    found: dict[str, object] = {
        "players": rules.players,
        "cells": len(rules.cell_names),
        "lines": len(rules.lines),
    }
    if isinstance(rules, GridRules):
        found |= {"size": rules.size, "line": rules.line, "markers": rules.markers}
    elif isinstance(rules, CageRules):
        is_even = len(set(rules.cubes)) == 1
        found["cubes"] = rules.cubes[0] if is_even else " / ".join(map(str, rules.cubes))
    return found


@dataclass(frozen=True, slots=True)
class Diagram:
    """A position that illustrates a rule. With *before*, it is the move between the two."""

    caption: str
    before: Position | None
    after: Position


@dataclass(frozen=True)
class Rule:
    """One rule: what *section* of the source says, retold, and our ruling where it says nothing."""

    id: str
    title: str
    section: str | None
    published: str | None
    ours: str | None
    diagrams: tuple[Diagram, ...] = ()


@dataclass(frozen=True, slots=True)
class Handbook:
    """The rules of one game, and the source to credit for the published ones."""

    title: str
    credit: str
    rules: tuple[Rule, ...]


def handbook(game: Subject, lang: str = "en") -> Handbook:
    """The rulebook of *game*, leaving out the rules that its options don't call for."""
    rules = rules_of(game)
    return _handbook(rules, preset_of(rules), check_language(lang))


@lru_cache(maxsize=64)
def _handbook(rules: Rules, preset: str, lang: str) -> Handbook:
    page, book = about(preset, lang), rulebook.read(rules.family)
    found = [
        _rule(id, entry, rules, lang) for id, entry in book.items() if applying([entry], rules)
    ]
    if preset not in ("cage", "qubic"):
        found.insert(0, Rule("relatives", page.title, DESCRIPTION, page.summary, page.ours))
    return Handbook(page.title, page.credit, tuple(found))


def _rule(id: str, entry: Mapping[str, Any], rules: Rules, lang: str) -> Rule:
    # Where an option makes the published words untrue, ours stand in for them altogether.
    said = next(iter(applying(entry.get("instead", ()), rules)), entry)
    published, ours = (
        said[kind][lang].format_map(numbers(rules)) if kind in said else None
        for kind in ("published", "ours")
    )
    return Rule(
        id=id,
        title=entry["title"][lang],
        section=entry["section"] if published else None,
        published=published,
        ours=ours,
        diagrams=tuple(_diagram(diagram, rules, lang) for diagram in entry.get("diagrams", ())),
    )


def _diagram(entry: Mapping[str, Any], rules: Rules, lang: str) -> Diagram:
    caption = entry["caption"][lang]
    if "line" in entry:
        assert isinstance(rules, GridRules)
        return Diagram(caption, None, _with_line(rules, entry["line"]))
    # The moves are written for two players with every piece and cell at their disposal.
    plain: Rules = CageRules()
    if isinstance(rules, GridRules):
        plain = replace(rules, line=rules.size, players=2, markers=None, opening="free")
    *_, before, after = Game(plain, entry["moves"]).positions
    return Diagram(caption, before if entry.get("before") else None, after)


def _with_line(rules: GridRules, step: list[int]) -> Position:
    """A board with nothing on it but a line from Aa1, and on pegs, what holds that up."""
    cells, area = [EMPTY] * len(rules.cell_names), rules.layer_size
    line = [points(rules.size)[tuple(n * part for part in step)] for n in range(rules.line)]
    for cell in line if rules.gravity else ():
        for under in range(cell % area, cell, area):
            cells[under] = "2"
    for cell in line:
        cells[cell] = "1"
    return GridPosition(rules, "".join(cells), 2, None)


def cite(rules: Rules, citation: str, lang: str) -> Source | None:
    """The source for ``RULE.published`` or ``RULE.ours``, or the other if that is all there is."""
    id, _, kind = citation.partition(".")
    book = handbook(rules, lang)
    rule = next((rule for rule in book.rules if rule.id == id), None)
    if rule is None:
        return None
    if rule.ours and (kind == "ours" or not rule.published):
        return our_ruling(id, rule.title, rule.ours, lang)
    assert rule.published
    return Source(
        kind="published", title=book.credit, section=rule.section, passage=rule.published, rule=id
    )


def cite_all(rules: Rules, citations: Iterable[str], lang: str) -> tuple[Source, ...]:
    """The sources for those of *citations* that apply to the game, each once."""
    return tuple(dict.fromkeys(filter(None, (cite(rules, one, lang) for one in citations))))


def rule_ids(citations: Iterable[str]) -> tuple[str, ...]:
    """The rules that *citations* name, each once."""
    return tuple(dict.fromkeys(citation.partition(".")[0] for citation in citations))


def our_ruling(rule: str, section: str, passage: str, lang: str) -> Source:
    """A ruling of this project as a source."""
    title = Text("cubeline’s own ruling").render(lang)
    return Source(kind="ours", title=title, section=section, passage=passage, rule=rule)
