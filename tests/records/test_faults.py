"""A fault stops one game and says where; results are checked; limits hold."""

import pickle
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cubeline import NotationError, RulesError
from cubeline.records import MAX_BYTES, MAX_MOVES, RecordError, loads

WON = "r1 b3 r1 g5 r1"
GOOD = f'[Game "cage"]\n{WON} {{well played}}\n'
ENDLESS = '[Game "cage:repetition=off"]\n'


def test_illegal_move_gives_line_move_and_rule() -> None:
    before, bad, after = loads(f'{GOOD}[Game "cage"]\nr1 {{a\nb}} b3\nU U\' {{c}} r1\n{GOOD}')
    assert isinstance(bad.error, RecordError)
    assert (bad.error.number, bad.error.line, bad.error.rule) == (2, 6, "no-undo")
    assert str(bad.error) == (
        'game 2, line 6: move 4: cannot play "U\'": it would directly reverse the last move, U '
        "(rule: no-undo)"
    )
    assert (bad.game.moves, bad.comments) == (("r1", "b3", "U"), {1: "a\nb"})
    assert (before.error, after.error, after.game.ply) == (None, None, 5)
    assert str(pickle.loads(pickle.dumps(bad)).error) == str(bad.error)


@pytest.mark.parametrize(
    ("body", "plies", "cause"),
    [
        ("r1 zz", 1, '"zz" is not a move'),
        ("r1 oops I forgot", 1, '"oops" is not a move'),
        ("r1 \x1b", 1, r'"\x1b" is not a move'),
        ("r1 U2", 1, "rule: twist"),
        (f"{WON} b1", 5, "the game is over"),
        ("r1 {oops b3", 1, "not closed"),
        ("r1 {oops b3 {fine} r1", 1, "not closed"),
        ("r1 } b3", 1, '"}" is not a move'),
        ("r1 * b3", 1, "follows the result"),
        ('[Event "open', 0, "is not a tag"),
        ('[Event "a"] [event "b"] r1', 0, "given twice"),
        ("".join(f'[T{n} ""]' for n in range(1000)), 0, "at most 1,000 tags"),
        (f'[Result "2"] {WON}', 5, "player 1 wins"),
        (f'[Result "draw"] {WON}', 5, "player 1 wins"),
        (f'[Result "1"] {WON} 0-1', 5, "player 1 wins"),
        ('[Result "1"] r1', 1, "don't end the game"),
        ('[Result "draw"] r1', 1, "don't end the game"),
        ('[Result "3"] r1', 1, "1 to 2"),
        ('[Result "Ada"] r1', 1, "winner's number"),
        ('[Termination "rain"] r1', 1, "resigned, agreed, time, forfeit"),
        ('[Termination "resigned"] r1', 1, "the winner's number"),
        ('[Termination "time"] [Result "draw"] r1', 1, "the winner's number"),
        ('[Termination "agreed"] [Result "1"] r1', 1, "must be draw"),
        (f'[Termination "resigned"] [Result "1"] {WON}', 5, "the moves end the game"),
        ('[TakenOver "1"]', 0, "three or more"),
    ],
)
def test_fault_stops_only_its_own_game(body: str, plies: int, cause: str) -> None:
    bad, good = loads(f'[Game "cage"]\n{body}\n{GOOD}')
    assert (bad.error.line, bad.game.ply) == (2, plies)
    assert cause in str(bad.error)
    assert (good.error, good.game.ply, good.comments) == (None, 5, {5: "well played"})


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ('[Game "cgae"]', "did you mean cage?"),
        ('[Game "flix"]', "not playable"),
        ('[Game "cage"', "is not a tag"),
        ('[Game "cage"] [Position "rrrr/-/-/-/-/-/-/- 1 -"]', "impossible position"),
        ('[Game "cage"] [Position "-/-', "is not a tag"),
        ('[Game "future"] [Format "3"]', "Format 3"),
        ('[Game "cage"] [Format "new"]', "version number"),
    ],
)
def test_game_that_cannot_start(tags: str, cause: str) -> None:
    first, bad, last = loads(f"{GOOD}{tags}\nr1\n{GOOD}")
    assert (bad.game, bad.error.line, first.error, last.error) == (None, 3, None, None)
    assert cause in str(bad.error)


@pytest.mark.parametrize(
    ("game", "result", "termination", "expected"),
    [
        ("cage", "1", "resigned", (1, "resigned")),
        ("cage", "0-1", "Resignation", (2, "resigned")),
        ("cage", "2", "time", (2, "time")),
        ("cage", "1", "forfeit", (1, "forfeit")),
        ("cage", "Draw", "agreed", (None, "agreed")),
        ("cage", "½-½", "agreed", (None, "agreed")),
        ("cage:players=3", "draw", "forfeit", (None, "forfeit")),
    ],
)
def test_endings_off_the_board(game: str, result: str, termination: str, expected: tuple) -> None:
    (record,) = loads(f'[Game "{game}"][Result "{result}"][Termination "{termination}"] r1')
    outcome = record.game.outcome()
    assert (record.error, (outcome.winner, outcome.reason)) == (None, expected)


def test_resigning_ends_no_game_of_three() -> None:
    (record,) = loads('[Game "cage:players=3"][Result "1"][Termination "resigned"] r1')
    assert "TakenOver" in str(record.error)


def test_repetition_ends_a_recorded_game() -> None:
    (record,) = loads('[Game "cage"][Result "draw"][Termination "repetition"] U U U U U')
    assert (record.error, record.game.outcome().reason) == (None, "repetition")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no game in it"),
        ("\ufeff \r\n".encode("utf-16-le"), "no game in it"),
        ("Shopping list\nbread and milk", "no game in it"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not plain text"),
        (rb"{\rtf1\ansi r1 b3}", "not plain text"),
    ],
)
def test_data_with_no_game(data: str | bytes, cause: str) -> None:
    with pytest.raises(NotationError, match=cause):
        loads(data)


def test_unknown_default_game_is_refused() -> None:
    with pytest.raises(RulesError, match="no game"):
        loads("r1", game="chess")


def test_limit_on_moves() -> None:
    full, over, good = loads(f"{ENDLESS}{'U ' * 10_000}\n{ENDLESS}{'U ' * 3_000_000}\n{GOOD}")
    assert (MAX_MOVES, full.error, full.game.ply, good.error) == (10_000, None, 10_000, None)
    assert "at most 10,000 moves" in str(over.error)


def test_limit_on_bytes() -> None:
    assert MAX_BYTES == 64 * 2**20
    with pytest.raises(NotationError, match="64 MB"):
        loads(b" " * (MAX_BYTES + 1))


@pytest.mark.parametrize(
    "piece",
    [
        "{",
        "[",
        "}",
        "x",
        "1",
        " ",
        "\\",
        '[a "',
        "{ [a ",
        '\\{ [Game "cage"] ',
        "title\n",
        "(",
        "({",
        "1. ",
        "$1",
        "%\n",
        "-",
        '[a "b"]',
    ],
)
def test_awkward_shapes_are_read_in_one_pass(piece: str) -> None:
    """At this size, a reader that went back over its text would not finish."""
    records = loads(f'[Game "cage"]\n{piece * (400_000 // len(piece))}\n{GOOD}')
    assert (records[-1].error, records[-1].game.ply) == (None, 5)


def test_loaded_games_keep_their_moves_and_not_their_positions() -> None:
    text = f"{ENDLESS}{'U ' * 1000}\n" * 10
    loads(text)  # fills the caches
    tracemalloc.start()
    records = loads(text)
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 30 * 10_000  # bytes a move; a position takes over 100
    assert len(records[0].game.positions) == 1001


PIECES = [
    *'[]{}()$%-,."\\\n *12',
    '[Game "cage"]',
    '[Game "q4"]',
    '[Game "cage:players=3"]',
    "[Result ",
    "[Position ",
    '[Termination "time"]',
    '[TakenOver "2"]',
    "r1 ",
    "b2 ",
    "U ",
    "1.",
    "A title\n",
]


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.binary(max_size=40))
def test_any_input_gives_records_or_a_clear_error(data: str | bytes) -> None:
    try:
        records = loads(data, game="cage")
    except NotationError as error:
        assert str(error).isprintable()
        return
    for record in records:
        assert record.game or record.error
        assert all(str(said).isprintable() for said in (record.error, *record.warnings))
