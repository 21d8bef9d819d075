"""Side lines and comments last through play, undo, export and import, once each."""

import io
from contextlib import closing

import pytest

from cubeline import CubelineError
from cubeline.app import archives, games, notes
from cubeline.app.requests import ChangeRequest, MoveRequest, NewGameRequest
from cubeline.app.user import User
from cubeline.steps import finish
from cubeline.storage.database import Database


@pytest.fixture
def users(data_dir):
    with closing(Database(data_dir)) as database:
        yield User(database, "phone"), User(database, "laptop")


def start(user, moves):
    request = NewGameRequest(game="cage", seats=[{}, {}], moves=moves.split())
    return games.start(user, request).id


def only(user):
    (summary,) = user.games.summaries()
    return summary.id


def play(user, steps):
    for step in steps.split():
        revision = user.load_game(only(user)).revision
        if step in ("undo", "redo"):
            getattr(games, step)(user, only(user), ChangeRequest(revision=revision))
        else:
            games.move(user, only(user), MoveRequest(revision=revision, move=step))


def note(user, moves, comment=None, **more):
    given = {"action": "add"} if comment is None else {"action": "comment", "comment": comment}
    notes.note(user, only(user), notes.NoteRequest(moves=moves.split(), **given | more))


def moves_of(user):
    return " ".join(user.games.record(only(user)).partition("\n\n")[2].split())


def by_record(source, target):
    games.import_games(target, "".join(games.export_games(source)).encode())


def by_archive(source, target):
    finish(archives.export_all(source, archives.ExportRequest(), file := io.BytesIO()))
    file.seek(0)
    assert finish(archives.import_all(target, file)).problems == []


def test_notes_stay_with_their_positions_as_the_game_goes_on_and_back(users):
    user = users[0]
    start(user, "r1 b3")
    note(user, "r1 b3 r1", "a threat")
    note(user, "r1 b3 r1 b1")
    note(user, "r1 b1", "a block")
    first = "1. r1 b3 (1... b1 {a block}) (1... b3 2. r1 {a threat} b1)"
    assert moves_of(user) == first
    play(user, "r1 g5")
    played = "1. r1 b3 (1... b1 {a block}) 2. r1 {a threat} g5 (2... b1)"
    assert moves_of(user) == played
    play(user, "undo undo")
    assert moves_of(user) == first
    play(user, "redo redo")
    assert moves_of(user) == played
    play(user, "undo undo undo undo o2")
    assert moves_of(user) == "1. o2 (1. r1 b3 (1... b1 {a block}) 2. r1 {a threat} b1)"


def test_promoting_deleting_and_rewording(users):
    user = users[0]
    start(user, "r1 b3")
    note(user, "r1 b1", "a block")
    note(user, "r1 b1 U g2")
    note(user, "r1 b1 o2")
    note(user, "r1 b1 o2", action="promote")
    assert moves_of(user) == "1. r1 b3 (1... b1 {a block} 2. o2 (2. U g2))"
    note(user, "r1 b1 o2", action="delete")
    note(user, "r1 b1", "best", replaces="a block")
    assert moves_of(user) == "1. r1 b3 (1... b1 {best} 2. U g2)"
    note(user, "r1 b1", "from another tab", replaces="a block")
    assert moves_of(user) == "1. r1 b3 (1... b1 {best from another tab} 2. U g2)"
    note(user, "r1 b1", action="delete")
    assert '[Format "1"]' in user.games.record(only(user))


def test_a_refused_note_changes_nothing(users):
    user = users[0]
    start(user, "r1 b3")
    with pytest.raises(CubelineError, match="take it back there"):
        note(user, "r1 b3", action="delete")
    with pytest.raises(CubelineError, match="blue belongs to player 2"):
        note(user, "b1")
    assert moves_of(user) == "1. r1 b3"
    for slot in range(1, 7):
        note(user, f"o{slot}", "€" * 10_000)
    with pytest.raises(CubelineError, match="at most 192 KB"):
        note(user, "o7", "€" * 10_000)
    assert len(notes.open_notes(user, only(user)).variations) == 6


@pytest.mark.parametrize("carry", [by_record, by_archive])
@pytest.mark.parametrize("later", ["", "r1 g5 r1"])
def test_two_devices_end_with_one_game_that_has_the_notes_of_both(users, carry, later):
    phone, laptop = users
    start(phone, "r1 b3")
    note(phone, "r1", "a corner")
    carry(phone, laptop)
    note(phone, "r1 b1")
    play(phone, later)
    note(laptop, "r1", "a corner\nthe best", replaces="a corner")
    note(laptop, "o2", "an edge")
    rest = " 2. r1 g5 3. r1" if later else ""
    both = "1. r1 {a corner the best} (1. o2 {an edge}) 1... b3 (1... b1)" + rest
    for source, target in [(phone, laptop), (laptop, phone)] * 2:
        carry(source, target)
        assert moves_of(target) == both


def test_a_downloaded_record_is_still_the_game_once_that_has_more_notes(users):
    user = users[0]
    start(user, "r1 b3 r1 g5 r1")
    note(user, "r1 b1")
    file = games.export_game(user, only(user)).content
    note(user, "r1", "a corner")
    assert games.import_games(user, file).known == 1
    assert moves_of(user) == "1. r1 {a corner} b3 (1... b1) 2. r1 g5 3. r1"


def test_an_analysis_becomes_a_game(users):
    made = [{"action": "add", "moves": ["o2"]}, {"action": "comment", "moves": [], "comment": "hi"}]
    request = notes.AnnotatedGameRequest(game="cage", moves=["r1"], notes=made)
    notes.save_analysis(users[0], request)
    assert moves_of(users[0]) == "{hi} 1. r1 (1. o2)"
