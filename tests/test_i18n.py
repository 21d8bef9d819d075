"""Every sentence that can be shown in French has a French translation."""

import ast
import json
import re
from pathlib import Path
from string import Formatter

import pytest

import cubeline
from cubeline.i18n import Text

PACKAGE = Path(__file__).parents[1] / "src" / "cubeline"
ENTRIES = json.loads((PACKAGE / "i18n" / "fr.json").read_bytes(), object_pairs_hook=list)
FRENCH = dict(ENTRIES)
ENGLISH_ONLY = ("cli", "bench", "site")
#: These files of the terminal speak French too, except in their errors.
BILINGUAL = ("cli/answers.py", "cli/commands/assistant.py", "cli/commands/review.py")


def calls():
    """Where each ``Text(...)`` is, and its node."""
    for path in sorted(PACKAGE.rglob("*.py")):
        name = path.relative_to(PACKAGE)
        is_bilingual = name.as_posix() in BILINGUAL
        if is_bilingual or name.parts[0] not in ENGLISH_ONLY:
            nodes = list(ast.walk(ast.parse(path.read_bytes())))
            errors = [node for node in nodes if is_bilingual and isinstance(node, ast.Raise)]
            english = {part for error in errors for part in ast.walk(error)}
            for node in nodes:
                called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
                if called.split(".")[-1] == "Text" and node not in english:
                    yield f"{name}:{node.lineno}", node


CALLS = list(calls())
LITERAL = [(where, call) for where, call in CALLS if isinstance(call.args[0], ast.Constant)]
TEMPLATES = {call.args[0].value for _, call in LITERAL}


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def test_every_template_is_a_literal():
    assert [where for where, call in CALLS if (where, call) not in LITERAL] == []


def test_every_template_is_given_its_values():
    wrong = [
        where
        for where, call in LITERAL
        if placeholders(call.args[0].value) != {keyword.arg for keyword in call.keywords}
    ]
    assert wrong == []


def test_every_template_is_translated():
    assert sorted(TEMPLATES - FRENCH.keys()) == []


def test_every_translation_is_used_and_given_once():
    assert sorted(FRENCH.keys() - TEMPLATES) == []
    assert len(ENTRIES) == len(FRENCH)


def test_translations_keep_the_placeholders():
    assert [en for en, fr in ENTRIES if placeholders(en) != placeholders(fr)] == []


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param(r" [:;?!»]|« ", id="a space that can break"),
        pytest.param(r"\S[:;?!](\s|$)|\S»|«\S", id="no space"),
        pytest.param(r"\w'\w", id="a straight apostrophe"),
        pytest.param(r":,}", id="a comma between thousands"),
    ],
)
def test_translations_are_typeset_in_french(fault):
    assert [french for french in FRENCH.values() if re.search(fault, french)] == []


@pytest.mark.parametrize(
    ("game", "moves", "french"),
    [
        ("cage", "r1 b1 r1 b1", "fente 1 est pleine (règle : drop, notre arbitrage)"),
        ("cage", "g1", "tout cube vert appartient au joueur 2 ; le joueur 1 ne peut déposer que"),
        ("qubic", "Aa1 Aa1", "cette case est occupée par le joueur 1"),
        ("qubik", "", "n’existe pas ; vouliez-vous dire « qubic » ?"),
    ],
)
def test_an_error_is_french_all_the_way_down(game, moves, french):
    with pytest.raises(cubeline.CubelineError) as caught:
        cubeline.Game(game, moves.split())
    assert french in " ".join(caught.value.text.render("fr").split())


def test_values_stay_text_and_other_languages_get_english():
    text = Text("the tag {name} is given twice", name="{red}")
    assert text.render("fr") == "la balise {red} figure deux fois"
    assert text.render("de") == text.render("en") == "the tag {red} is given twice"
