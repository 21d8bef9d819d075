"""The trainer's progress and own mistakes, as they move between devices and owners."""

import io
import json
import zipfile
from contextlib import closing

import pytest

from cubeline.app import learning, mistakes, trainer
from cubeline.app.user import User
from cubeline.puzzles import lines
from cubeline.steps import finish
from cubeline.storage import owners
from cubeline.storage.database import Database

from .test_archives import exported, imported, tally

LINE = next(line.id for line in lines.shipped().values() if len(line.steps) > 3)


@pytest.fixture
def users(data_dir):
    """Two owners. The first has a mistake, and has missed the third step of a line."""
    with closing(Database(data_dir)) as database:
        one, other = User(database, "old phone"), User(database, "new phone")
        moves = ["a1", "d4", "a1", "c2", "a1", "b3"]
        faults = mistakes.MistakesRequest(game="score-four", moves=moves, plies=[6]).faults()
        mistakes.keep(one, faults, finish(mistakes.making(mistakes.not_kept(one, faults))))
        note(one, 1, True)
        note(one, 2, False)
        yield one, other


def note(user, step, right):
    trainer.note_result(user, LINE, trainer.StepResultRequest(step=step, right=right))


def usage(user):
    return dict(user.database.query("SELECT owner, bytes FROM usage"))


def test_an_export_carries_them_without_doubling_or_going_back(users):
    one, other = users
    early = exported(one)
    assert tally(imported(other, early).practice) == (2, 0, 0)
    assert list(other.cards.everything()) == list(one.cards.everything())
    assert learning.list_puzzles(other).mistakes == learning.list_puzzles(one).mistakes != []
    note(other, 2, True)
    assert tally(imported(other, early).practice) == (0, 0, 2)
    assert tally(imported(one, exported(other)).practice) == (0, 1, 1)
    assert one.cards.get(LINE).learnt == 3


@pytest.mark.parametrize(
    "damage",
    [{"puzzle": "{}"}, {"puzzle": ""}, {"played": "Zz9"}, {"played": None}, {"id": "own-1"}],
    ids=str,
)
def test_a_damaged_mistake_is_named_and_the_rest_is_imported(users, damage):
    one, other = users
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(exported(one))) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            data = old.read(name)
            if name == "practice.jsonl":
                line, mistake = map(json.loads, data.splitlines())
                data = f"{json.dumps(line)}\n{json.dumps(mistake | damage)}"
            new.writestr(name, data)
    (problem,) = imported(other, changed.getvalue()).problems
    assert "practice.jsonl, entry 2" in problem and other.cards.ids() == [LINE]


@pytest.mark.parametrize(("step", "learnt"), [(0, 2), (2, 3)])
def test_joining_two_owners_keeps_the_card_that_is_further_on(users, step, learnt):
    one, other = users
    before = usage(one)[one.owner]
    note(other, step, True)
    with one.database.writing() as connection:
        owners.move(connection, one.owner, into=other.owner)
    assert (one.cards.ids(), other.cards.get(LINE).learnt) == ([], learnt)
    assert usage(one) == {"": before, other.owner: before}
