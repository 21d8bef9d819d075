"""Sheets of puzzles to print."""

import re
from xml.etree import ElementTree

import pytest

from cubeline import CubelineError, Game, puzzles
from cubeline.app import sheets
from cubeline.app.user import User

READER = User(None)


def test_the_sheets_share_out_a_games_puzzles_from_easy_to_hard():
    count = sheets.sheet(READER, "qubic", None, 1).sheets
    made = [sheets.sheet(READER, "qubic", None, n + 1).puzzles for n in range(count)]
    wanted = [p.id for p in puzzles.shipped().values() if p.position.rules.name == "qubic"]
    assert sorted(each.id for one in made for each in one) == sorted(wanted)
    for one in made:
        grades = [each.grade for each in one]
        assert len(one) in (5, 6) and grades == sorted(grades) and grades[0] < grades[-1]
        for each in one:
            if each.task.startswith("Win"):  # the answer, played as it is printed, wins
                start = puzzles.shipped()[each.id].position
                assert Game(start, each.line).outcome().winner == start.to_move
    with pytest.raises(CubelineError, match=f"no sheet {count + 1}"):
        sheets.sheet(READER, "qubic", None, count + 1)


def test_a_cage_puzzle_is_in_black_and_white_and_says_what_the_diagram_cannot():
    count = sheets.sheet(READER, "cage", 2, 1).sheets
    for each in (p for n in range(count) for p in sheets.sheet(READER, "cage", 2, n + 1).puzzles):
        position = puzzles.shipped()[each.id].position
        assert each.grade == 2
        assert bool(each.barred) == bool(position.last_twist)
        own = ["red orange yellow", "blue green white"][position.to_move - 1]
        assert [key.name for key in each.own] == own.split()
        assert all(len({c[:2], c[2:4], c[4:]}) == 1 for c in re.findall(r"#(\w{6})", each.diagram))
        paths = ElementTree.fromstring(each.diagram).findall("{*}path[@stroke]")
        black = sum(path.get("fill") == "#000000" for path in paths)
        owners = position.rules.owners
        mine = [n for n, c in enumerate(position.cells) if owners.get(c) == position.to_move]
        assert black == sum(2 - n % 2 for n in mine)  # a corner shows on two sides
