"""One file of everything, carried between owners who do not share anything else."""

import io
import json
import random
import tracemalloc
import zipfile
from contextlib import closing

import pytest

from cubeline import CubelineError
from cubeline.app import archives, games, links, questions
from cubeline.app.requests import ChangeRequest, MoveRequest, NewGameRequest, ResignRequest
from cubeline.app.user import User
from cubeline.assistant.answer import Answer, Source
from cubeline.booklet import PageNote, Sheet, TextSpan
from cubeline.steps import finish
from cubeline.storage import owners
from cubeline.storage.database import Database

SHEET = Sheet(420, 595, (TextSpan("Zoé starts.", 42, 119, 210, 10),), "recognised")
NOTES = [PageNote("iv"), PageNote(None, True, False, SHEET)]


@pytest.fixture
def users(data_dir):
    with closing(Database(data_dir)) as database:
        yield [User(database, name) for name in ("old phone", "new phone", "friend")]


def exported(user, **request):
    file = io.BytesIO()
    finish(archives.export_all(user, archives.ExportRequest(**request), file))
    return file.getvalue()


def imported(user, data):
    return finish(archives.import_all(user, io.BytesIO(data)))


def tally(view):
    return view.added, view.updated, view.known


def start(user, moves="", seats=({"name": "Zoé"}, {}), game="qubic"):
    game_id = games.start(user, NewGameRequest(game=game, seats=list(seats))).id
    return play(user, game_id, moves)


def play(user, game_id, steps):
    """Each step is a move, ``undo``, or the number of a player who resigns."""
    for step in steps.split():
        revision = user.load_game(game_id).revision
        if step == "undo":
            games.undo(user, game_id, ChangeRequest(revision=revision))
        elif step.isdigit():
            games.resign(user, game_id, ResignRequest(revision=revision, player=int(step)))
        else:
            games.move(user, game_id, MoveRequest(revision=revision, move=step))
    return game_id


def latest(user):
    return user.games.summaries()[0].id


def lines_of(user):
    played = (user.load_game(each.id).session.game for each in user.games.summaries())
    return sorted(" ".join([*game.moves, *["end"] * bool(game.outcome())]) for game in played)


def rows(user, table, columns):
    query = f"SELECT {columns} FROM {table} WHERE owner = ?"
    return sorted(user.database.query(query, user.owner), key=repr)


@pytest.fixture
def full(users):
    """Someone who has one or more of everything."""
    user = users[0]
    start(user, "Aa1 Bb2 Cc3 undo undo")
    start(user, "r1 2", [{}, {}, {}], "cage:players=3")
    start(user, "r1 2 undo", [{}, {}, {}], "cage:players=3")
    against = start(user, "Aa1", [{}, {"level": "child"}])
    games.play_chosen(user, user.load_game(against), "Dd4")
    play(user, against, "1")
    games.import_games(user, b'[Game "cage"][Date "2020-02-03"][PlayedIn "room"] r1 {why?} b3')
    by_link = links.start(user, links.NewLinkGameRequest(game="cage", seats=[{}, {}], seat=1))
    links.mark_sent(user, play(user, by_link.id, "r1"), links.SentRequest(revision=2, sent=True))
    user.progress.finish("0123456789")
    user.progress.slip("abcdef0123")
    scan = user.booklets.add(
        "cage", "Boîte", b"%PDF-1", "pdf", ["# A\nB", "Zoé starts."], True, NOTES
    )
    user.booklets.add("qubic", "Old", b"\xe9", "text", ["é"], False)
    source = Source(kind="booklet", title="Boîte", passage="Zoé starts.", page=2, booklet=scan.id)
    said = Answer(answer="Zoé.", language="en", sources=(source,))
    user.history.add("cage", "who starts?", said.as_json())
    return user


KEPT = {
    "games": "updated, finished, score_level, score, summary, redo, record, given",
    "puzzle_progress": "puzzle, status, updated",
    "booklets": "game, title, kind, page_count, added, size, digest, pages, data",
    "questions": "asked, bare_game, game, words, question",
}


def everything(user):
    return {table: rows(user, table, columns) for table, columns in KEPT.items()}


def test_everything_arrives_whole_and_only_once(full, users):
    new, before = users[1], everything(full)
    data = exported(full, settings={"language": "fr"})
    done = imported(new, data)
    assert (done.problems, done.settings, done.games.added) == ([], {"language": "fr"}, 6)
    assert everything(new) == before and new.games.scores() == {"child": {"loss": 1}}
    (scan,) = new.booklets.all("cage")
    assert list(new.booklets.notes(scan.id)) == NOTES and new.booklets.all("qubic")[0].outdated
    assert questions.history(new).answers[0].sources[0].booklet == scan.id

    for user, file in ((new, data), (full, data), (full, exported(new))):
        done = imported(user, file)
        tallies = map(tally, (done.games, done.puzzles, done.questions, done.booklets))
        assert list(tallies) == [(0, 0, 6), (0, 0, 2), (0, 0, 1), (0, 0, 2)]
        assert everything(user) == before
    assert not any(everything(users[2]).values())


@pytest.mark.parametrize(
    ("here", "there", "then"),
    [
        ("", "Cc3", ["Aa1 Bb2 Cc3"]),
        ("Cc3", "", ["Aa1 Bb2 Cc3"]),
        ("Cc3 Dd4", "Cc3", ["Aa1 Bb2 Cc3 Dd4"]),
        ("", "1", ["Aa1 Bb2 end"]),
        ("undo", "", ["Aa1"]),
        ("", "undo", ["Aa1"]),
        ("Cc3 undo", "Dd4", ["Aa1 Bb2 Dd4"]),
        ("Cc3", "Dd4", ["Aa1 Bb2 Cc3", "Aa1 Bb2 Dd4"]),
        ("1", "Cc3", ["Aa1 Bb2 Cc3", "Aa1 Bb2 end"]),
        ("", "undo Dd4", ["Aa1 Bb2", "Aa1 Dd4"]),
    ],
)
def test_a_game_comes_back_after_either_copy_has_gone_on(users, here, there, then):
    old, new, _ = users
    game_id = start(old, "Aa1 Bb2")
    imported(new, exported(old))
    play(old, game_id, here)
    play(new, latest(new), there)
    back = exported(new)
    assert imported(old, back).forked == len(then) - 1
    assert lines_of(old) == then
    for user, file in ((old, back), (new, exported(old)), (old, exported(new))):
        imported(user, file)
        assert lines_of(user) == then


def test_an_old_file_does_not_bring_back_a_move_that_was_replaced_here(users):
    user = users[0]
    game_id, data = start(user, "Aa1 Bb2"), exported(user)
    play(user, game_id, "undo Cc3")
    assert (tally(imported(user, data).games), lines_of(user)) == ((0, 0, 1), ["Aa1 Cc3"])


def test_games_with_the_same_moves_stay_apart_but_one_sent_as_a_record_is_known(users):
    old, new, _ = users
    for _ in range(2):
        game_id = start(old, "Aa1")
    games.import_games(new, games.export_game(old, game_id).content)
    assert tally(imported(new, exported(old)).games) == (1, 0, 1)
    assert tally(imported(old, exported(new)).games) == (0, 0, 2)


def test_a_game_by_link_that_was_joined_on_two_devices_is_one_game(users):
    old, new, friend = users
    game = links.start(friend, links.NewLinkGameRequest(game="qubic", seats=[{}, {}], seat=2))
    for user, name in ((old, "Zo"), (new, "Zoé")):
        joined = links.keep(user, links.KeepLinkRequest(text=game.link.code, seat=1, name=name))
    unsent = play(new, joined.id, "Aa1") and exported(new)
    links.mark_sent(new, joined.id, links.SentRequest(revision=2, sent=True))
    for file, stage in ((unsent, "send"), (exported(new), "wait"), (unsent, "wait")):
        imported(old, file)
        assert [each.link.stage for each in old.games.summaries()] == [stage]


def test_a_puzzle_s_first_finish_stands(users):
    old, new, _ = users
    old.progress.finish("a"), old.progress.finish("b"), old.progress.slip("c")
    new.progress.slip("a"), new.progress.slip("b"), new.progress.finish("b")
    assert tally(imported(new, exported(old)).puzzles) == (1, 1, 1)
    assert new.progress.statuses() == {"a": "solved", "b": "helped", "c": "tried"}


def test_a_visitor_s_quota_holds_and_a_second_import_brings_the_rest(full, users, monkeypatch):
    full.booklets.add("cage", "Big", bytes(50_000), "text", ["x"], False)
    new, data = users[1], exported(full)
    with monkeypatch.context() as patch:
        patch.setattr(owners, "MAX_BYTES_EACH", 1)
        assert len(imported(new, data).problems) == 7 and not any(everything(new).values())
        patch.setattr(owners, "MAX_BYTES_EACH", 40_000)
        (problem,) = imported(new, data).problems
        assert '"Big": you can keep at most' in problem
    assert tally(imported(new, data).booklets) == (1, 0, 2)
    assert everything(new) == everything(full)


def test_the_app_writes_no_file_that_it_could_not_import(full):
    full.booklets.add("cage", "Big", bytes(1 << 20), "text", ["x"], False)
    with pytest.raises(CubelineError, match="leave the booklets out"):
        finish(archives.export_all(full, archives.ExportRequest(), io.BytesIO(), 1 << 20))
    without = archives.ExportRequest(booklets=False)
    finish(archives.export_all(full, without, file := io.BytesIO(), 1 << 20))
    assert tally(imported(full, file.getvalue()).booklets) == (0, 0, 0)


def repacked(data, change, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(io.BytesIO(data)) as given:
        parts = change({name: given.read(name) for name in given.namelist()})
    with zipfile.ZipFile(file := io.BytesIO(), "w", method, compresslevel=1) as made:
        for name, content in parts.items():
            made.writestr(name, content)
    return file.getvalue()


def replaced(name, old, new):
    return lambda data: repacked(
        data, lambda parts: parts | {name: parts[name].replace(old, new, 1)}
    )


def with_part(name, content):
    return lambda data: repacked(data, lambda parts: parts | {name: content()})


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda data: b"", "not a file of everything"),
        (lambda data: repacked(data, lambda _: {"word/document.xml": ""}), "not a file of every"),
        (lambda data: data[:-30], "damaged or incomplete"),
        (lambda data: data.replace(b"%PDF-1", b"%PDF-2"), "damaged or incomplete"),
        (lambda data: repacked(data, dict, zipfile.ZIP_BZIP2), "packed again in another way"),
        (lambda data: repacked(data, lambda p: dict([*p.items()][:-1])), "lacks its part booklets"),
        (replaced("cubeline.json", b'"version":', b'"ratings":[],"version":9'), "newer cubeline"),
        (replaced("cubeline.json", b"]}", b"],}"), "damaged or incomplete"),
        (replaced("cubeline.json", b'"pdf"', b'"exe"'), '"booklets.0.kind" is missing'),
        (with_part("games.jsonl", lambda: bytes(33 << 20)), "games.jsonl is too large"),
        (with_part("questions.jsonl", lambda: b"[" * (40 << 20)), "in lines of 1 MB"),
        (with_part("puzzles.jsonl", lambda: b"\n" * (1 << 20)), "at most 20,000 lines"),
        (
            lambda data: repacked(data, lambda p: p | {f"{n:0200}": "" for n in range(9000)}),
            "not a",
        ),
    ],
)
def test_a_bad_file_changes_nothing_and_takes_little_memory(full, users, spoil, why):
    data = spoil(exported(full))
    tracemalloc.start()
    try:
        with pytest.raises(CubelineError, match=f"nothing was imported: .*{why}"):
            imported(users[1], data)
        assert tracemalloc.get_traced_memory()[1] < 10 << 20
    finally:
        tracemalloc.stop()
    assert not any(everything(users[1]).values())


@pytest.mark.parametrize(
    ("spoil", "why", "left"),
    [
        (replaced("games.jsonl", b"1. Aa1", b"1. Aa1 Aa1"), "cannot play", (5, 2, 1)),
        (replaced("games.jsonl", b'["Bb2"]', b'["Aa1"]'), "undone moves do not fit", (5, 2, 1)),
        (replaced("games.jsonl", b'"given":0', b'"given":"0"'), '"given" is missing', (5, 2, 1)),
        (replaced("games.jsonl", b"{", b"("), "not a JSON object", (5, 2, 1)),
        (replaced("questions.jsonl", b'"page":2', b'"page":[]'), "cannot be read", (6, 2, 0)),
        (replaced("questions.jsonl", b'"cage"', b'"chess"'), "no game", (6, 2, 0)),
        (replaced("booklets/1.txt", b"\f", b"\f\f"), "do not fit together", (6, 1, 1)),
        (replaced("booklets/1.jsonl", b"420", b"0"), '"sheet.0" is missing', (6, 1, 1)),
    ],
)
def test_a_bad_entry_is_named_and_the_others_are_kept(full, users, spoil, why, left):
    done = imported(users[1], spoil(exported(full)))
    assert len(done.problems) == 1 and why in done.problems[0]
    assert (done.games.added, done.booklets.added, done.questions.added) == left


def test_a_file_that_was_unpacked_saved_on_windows_and_packed_again_is_the_same(full, users):
    def as_saved(name, content):
        is_json = ".json" in name
        return b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n") + b"\r\n" if is_json else content

    def change(parts):
        moved = {f"mine/{name}": as_saved(name, content) for name, content in parts.items()}
        return moved | {"__MACOSX/mine/._cubeline.json": b"\0"}

    assert imported(users[1], repacked(exported(full), change)).problems == []
    assert everything(users[1]) == everything(full)


def test_any_damage_is_refused_or_harmless(full):
    data, before, rng = exported(full), everything(full), random.Random(18)
    for _ in range(300):
        spoilt = bytearray(data)
        spoilt[rng.randrange(len(data))] = rng.randrange(256)
        try:
            assert imported(full, bytes(spoilt)).problems == []
        except CubelineError as error:
            assert "nothing was imported" in str(error)
    assert everything(full) == before


def test_version_one_written_from_its_description_is_read(users):
    when = "2027-01-01T01:02:03+01:00"
    game = {"id": "a" * 12, "origin": None, "updated": when, "given": 0}
    game |= {"undone": [{"moves": ["b3"], "comments": [None], "ending": None, "winner": None}]}
    manifest = {"format": "cubeline", "version": 1, "made": when, "settings": {}, "booklets": []}
    with zipfile.ZipFile(file := io.BytesIO(), "w") as made:
        made.writestr("cubeline.json", json.dumps(manifest, indent=2))
        made.writestr("games.jsonl", json.dumps(game | {"record": '[Game "cage"] r1'}))
        made.writestr("puzzles.jsonl", json.dumps({"id": "p", "status": "helped", "updated": when}))
        made.writestr("questions.jsonl", "")
    user = users[0]
    assert imported(user, file.getvalue()).problems == []
    redone = games.redo(user, latest(user), ChangeRequest(revision=1))
    assert [step.move for step in redone.steps] == ["r1", "b3"]
    assert user.progress.statuses() == {"p": "helped"}
