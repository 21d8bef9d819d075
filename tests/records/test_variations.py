"""Side lines in version 2 of the record format."""

import random

import pytest

from cubeline import Game, IllegalMoveError, NotationError, load, records
from cubeline.records import Record, Variation

HEAD = '[Game "cage"]\n[Format "2"]\n[Result "*"]\n\n'
MOVES = """\
{Club night} 1. r1 b3 {slow}
(1... b1 {a block} 2. U (2. o2 g2) 2... g5)
(1... g1)
2. r1
(2. r1 g5 (2... b1) 3. r1)
"""
LINES = (
    Variation(1, ("b1", "U", "g5"), {2: "a block"}),
    Variation(1, ("b1", "o2", "g2")),
    Variation(1, ("g1",)),
    Variation(3, ("g5", "r1")),
    Variation(3, ("b1",)),
)


def read(moves):
    (record,) = records.loads(HEAD + moves)
    return record


def test_variations_are_read_and_written_as_in_pgn():
    record = read(MOVES)
    assert (record.error, record.game.moves) == (None, ("r1", "b3", "r1"))
    assert (record.comments, record.variations) == ({0: "Club night", 2: "slow"}, LINES)
    written = Record(Game("cage", "r1 b3 r1"), {}, record.comments, variations=LINES)
    assert records.dumps(written) == HEAD + MOVES


def test_version_1_keeps_a_variation_as_text_and_is_written_without_side_lines():
    (record,) = records.loads('[Game "cage"] [Format "1"] r1 b3 (1... b1)')
    assert (record.comments, record.variations) == ({2: "(1... b1)"}, ())
    assert '[Format "1"]' in records.dumps(read("r1 {only a comment} b3 (b3)"))


@pytest.mark.parametrize(
    "moves",
    [
        "r1 b3 (B1 {x} u)",
        "1) r1 b3 (1... b1! {x} 2) U $1)",
        "1. r1 b3\r\n( {x} 1… b1\r\n% a note )\r\n2.U *)",
        "1. r1 b3 (1... b1 {x}) () (1... b1 {x} 2. U)",
    ],
)
def test_other_ways_to_write_one_line(moves):
    assert read(moves).variations == (Variation(1, ("b1", "U"), {2: "x"}),)


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        ("1. r1 b3\n(1... b1\n2. b2)", "line 7: in a variation, move 3: cannot play"),
        ("1. r1 b3 (4... b2)", 'in a variation, the move number "4..." does not agree'),
        ("1. r1 b3 (too slow)", 'in a variation, move 2: "too" is not a move'),
        ("1. r1 b3 ({too slow})", "no move for it to follow"),
        ("1. r1 b3 (1... b1 -- b2)", "nobody may pass"),
        ("1. r1 b3 (1... b1", "not closed"),
        ("r1 " + "(r2 " * 101 + ")" * 101, "nest at most 100 deep"),
        ("r1 " + "(r2)" * 2001, "at most 500 side lines"),
    ],
    ids=range(8),
)
def test_a_fault_names_its_cause(moves, said):
    assert said in str(read(moves).error)


def test_what_would_not_read_back_is_not_written():
    game, cells = Game("qubic"), load("qubic").cell_names
    pairs = [Variation(0, (a, b)) for a in cells for b in cells if a != b]
    most = records.dumps(Record(game, variations=tuple(pairs[:500])))
    assert len(records.loads(most)[0].variations) == 500
    assert "at most 500 side lines" in str(records.loads(most + "(Dd4)")[0].error)
    with pytest.raises(NotationError, match="at most 500 side lines"):
        records.dumps(Record(game, variations=tuple(pairs[:501])))
    with pytest.raises(IllegalMoveError):
        records.dumps(Record(game, variations=(Variation(0, ("Aa1", "Aa1")),)))
    with pytest.raises(NotationError, match="after move 1, which the game lacks"):
        records.dumps(Record(game, variations=(Variation(1, ("Aa1",)),)))


def said_by_path(record):
    """Every position of a record, by the moves that lead to it, with its comment."""
    own = record.game.moves
    found = {own[:ply]: record.comments.get(ply, "") for ply in range(len(own) + 1)}
    for line in record.variations:
        path = own[: line.ply] + line.moves
        for ply in range(line.ply + 1, len(path) + 1):
            found[path[:ply]] = found.get(path[:ply]) or line.comments.get(ply, "")
    return found


@pytest.mark.parametrize("name", ["cage", "cage:players=3", "turning", "score-four:players=4"])
def test_any_tree_reads_back_in_a_file_of_many_games(name):
    rng, made = random.Random(name), []
    words = ["", "", "", "a) (b", "}{\\", '[Game "cage"]', "%\n% é", "<b>"]
    for _ in range(25):
        start = load(name).start()
        start = start.play(start.legal_moves()[0]) if rng.random() < 0.3 else start
        said, paths = {(): ""}, []
        for _ in range(rng.randint(1, 8)):
            game = Game(start, rng.choice(list(said)))
            for _ in range(rng.choice([0, 1, 2, 30])):
                if legal := game.legal_moves():
                    game.play(rng.choice(legal[-9:]))
                    said.setdefault(game.moves, rng.choice(words) * rng.randint(0, 1))
            paths.append(game.moves)
        lines = (Variation(0, p, {n: said[p[:n]] for n in range(len(p) + 1)}) for p in paths)
        made.append((Record(Game(start, paths[0]), variations=tuple(lines)), said))
    text = "\n".join(records.dumps(record) for record, _ in made)
    found = records.loads(text)
    assert [(record.error, record.warnings) for record in found] == [(None, [])] * len(made)
    assert [said_by_path(record) for record in found] == [said for _, said in made]
    assert "\n".join(map(records.dumps, found)) == text
