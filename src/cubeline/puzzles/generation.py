"""Making puzzles. :func:`from_seed` plays games out until one passes through the kind wanted.

The parts, in order: what each seed looks for, so that any 30 in a row cover the grades and themes;
which positions are worth setting; the answer to each move; and the search that uses all three.
"""

import random
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cubeline import bots
from cubeline.bots.levels import is_idle_twist
from cubeline.puzzles.checking import Tree, themes_of
from cubeline.puzzles.files import check_game
from cubeline.puzzles.model import (
    DEFENCE_MARGIN,
    GRADES,
    Goal,
    Puzzle,
    PuzzleStep,
    Refutation,
    Theme,
    identify,
)
from cubeline.rules import Game, GridRules, Move, Position, Rules
from cubeline.rules.base import EMPTY
from cubeline.rules.tactics import is_threatened, threats
from cubeline.solver.oracle import Oracle, UndecidedError
from cubeline.steps import Slices, finish


class PuzzleKind(NamedTuple):
    """A kind of puzzle."""

    goal: Goal
    grade: int
    theme: Theme | None = None


class _Mix(NamedTuple):
    """The theme, if any, of each win by grade, and the grade of each defence."""

    wins: dict[int, tuple[Theme | None, ...]]
    defences: tuple[int, ...]


_CAGE = _Mix(
    {
        1: ("twist", "flip", "falling-cube", None),
        2: ("twist", "flip", "falling-cube", "fork", None),
        3: ("twist", "flip", "falling-cube", "fork", "quiet-move"),
        4: ("flip", "falling-cube", "fork", None, None),
        5: (None,) * 6,
    },
    (1, 2, 2, 3, 4),
)
_PEGS = _Mix(
    {
        1: (None,) * 4,
        2: ("fork", "fork", None, None, None),
        3: ("fork", "fork", "quiet-move", None, None),
        4: ("fork", "quiet-move", "quiet-move", None, None),
        5: (None,) * 6,
    },
    (1, 2, 2, 3, 4),
)
# With free placing, every longer win ends in a fork, and a fork to come has three defences.
_FREE = _Mix(
    {1: (None,) * 4, 2: (None,) * 6, 3: (None,) * 5, 4: (None,) * 5, 5: (None,) * 6}, (1, 3, 3, 4)
)


def kind_of(rules: Rules, seed: int) -> PuzzleKind:
    """The kind of puzzle that *seed* looks for in this game."""
    mix = (_PEGS if rules.gravity else _FREE) if isinstance(rules, GridRules) else _CAGE
    kinds = [
        PuzzleKind("win", grade, theme) for grade, themes in mix.wins.items() for theme in themes
    ]
    kinds += [PuzzleKind("defend", grade) for grade in mix.defences]
    return kinds[seed * 7 % len(kinds)]  # in strides, so that a few seeds differ too


# What makes a position worth setting as a puzzle. None of this bears on what is proved.

_FEWEST_MOVES = 10
_FEWEST_PIECES = 1 / 5  # of the cells


def is_rich(position: Position) -> bool:
    """Whether there are enough pieces and moves for an answer to hide among."""
    cells = position.cells
    return (
        len(cells) - cells.count(EMPTY) >= _FEWEST_PIECES * len(cells)
        and len(position.legal_moves()) >= _FEWEST_MOVES
    )


def few(position: Position, moves: Iterable[Move], ideas: int) -> list[Move] | None:
    """The *moves*, if there are any, none is idle, and they come to at most so many *ideas*.

    Moves are one idea if they leave the same position, but for a symmetry: ``D`` and ``Uw`` are.
    """
    found, results = [], set()
    for move in moves:
        found.append(move)
        results.add(identify(position.play_unchecked(move)))
        if len(results) > ideas or (not move.adds_piece and is_idle_twist(position, move)):
            return None
    return found or None


def is_plain(position: Position, player: int) -> bool:
    """Whether *player* has a row or a column that one more piece finishes, as anyone would see."""
    names = position.rules.cell_names
    return any(
        sum(one != other for one, other in zip(names[line[0]], names[line[-1]], strict=True)) == 1
        for threat in threats(position, player)
        if threat.move.adds_piece
        for line in threat.lines
    )


# A puzzle's answer to each move: the toughest defence to a right one, and why the rest fail.

_MOST_STEPS = 50  # with more, there are so many ways to win that there is little to find
_COMPARED = 12  # of the replies that last equally long, except at the last step
_PUNISHED_WITHIN = 5  # the plies in which a wrong move is searched for a win by the opponent
_SLOWER_UP_TO = 3  # the moves left at which it is searched for a win in one move more


def winning_tree(oracle: Oracle, start: Position, moves: int) -> Slices[Tree | None]:
    """Every way to win in *moves*, the least possible, against the toughest defence.

    A right move and its reply leave a win in exactly one move less, so no position stands twice.
    ``None`` if there are too many ways.
    """
    tree: dict[Position, dict[Move, Move | None]] = {}
    level = [start]
    for left in range(moves, 0, -1):
        following = []
        for position in level:
            tree[position] = {}
            for move in oracle.winning_moves(position, 2 * left - 1):
                after = position.play_unchecked(move)
                reply = tree[position][move] = _toughest(oracle, after, left - 1)
                if reply:
                    following.append(after.play_unchecked(reply))
                yield
        level = list(dict.fromkeys(following))
        if len(tree) + len(level) > _MOST_STEPS:
            return None
    return tree


def _toughest(oracle: Oracle, position: Position, left: int) -> Move | None:
    """A reply that takes all *left* moves to beat; of those, one that leaves few ways to."""
    if not left:
        return None
    lasting = (
        (reply, after)
        for reply in position.legal_moves()
        if not oracle.wins(after := position.play_unchecked(reply), after.to_move, 2 * left - 2)
    )
    best, fewest = None, None
    for reply, after in islice(lasting, _COMPARED if left > 1 else None):
        ways = len(list(islice(oracle.winning_moves(after, 2 * left - 1), fewest)))
        if fewest is None or ways < fewest:
            best, fewest = reply, ways
        if fewest == 1:
            break
    assert best is not None
    return best


def failed_attack(oracle: Oracle, after: Position, left: int) -> Refutation:
    """Why the move that led to *after* does not win in the *left* moves that there were."""
    if punished := punishment(oracle, after, _PUNISHED_WITHIN):
        return punished
    if left > _SLOWER_UP_TO:
        return Refutation("held", oracle.defence(after, 2 * left - 2))
    # A reply that holds a move longer than it must is one that meets the threat.
    if reply := oracle.defence(after, 2 * left):
        return Refutation("held", reply)
    return Refutation("slower", oracle.defence(after, 2 * left - 2) if left > 1 else None)


def punishment(oracle: Oracle, after: Position, plies: int) -> Refutation | None:
    """How the move that led to *after* ends the game, or loses it within *plies* more."""
    if after.outcome():
        return Refutation("ends")
    lost_in = oracle.quickest(after, after.to_move, plies)
    if lost_in is None:
        return None
    return Refutation("loses", oracle.attack(after, lost_in), (lost_in + 1) // 2)


# From a seed to a puzzle.

_PLAYERS = ("child", "casual", "casual", "strong")
_NODES_A_MOVE = 2_000
_MOST_GAMES, _MOST_PLIES = 150, 80
# The nodes for a first look at a position, for proving all of one puzzle, and for a whole seed.
# One of the cage's takes about five times as long as one of a grid's.
_NODES = {"cage": (40_000, 4_000_000, 15_000_000), "grid": (150_000, 15_000_000, 50_000_000)}


def from_seed(rules: Rules, seed: int) -> Puzzle | None:
    """The puzzle of this *seed*, or ``None`` if its games or nodes run out first.

    It depends on nothing else: no clock, no thread, and no table from another seed.
    """
    check_game(rules)
    rng, kind, oracle = random.Random(f"{rules.name} {seed}"), kind_of(rules, seed), Oracle(rules)
    # Short wins are much the commonest, so some seeds hold out for the longer ones of a grade.
    lengths = GRADES[kind.grade][rng.choice((0, 0, 1)) if kind.grade > 3 else 0 :]
    first_look, proof, most = _NODES[rules.family]
    for position in _played(rules, rng):
        if oracle.nodes >= most:
            break
        oracle.allow(first_look)
        with suppress(UndecidedError):
            found = (_win if kind.goal == "win" else _defence)(oracle, position, lengths, proof)
            if found and (puzzle := finish(finishing(oracle, position, kind, seed, *found))):
                return puzzle
    return None


def distinct(found: Iterable[Puzzle | None]) -> list[Puzzle]:
    """The puzzles that some seeds gave, without those that repeat an earlier one."""
    kept: dict[str, Puzzle] = {}
    for puzzle in filter(None, found):
        kept.setdefault(puzzle.id, puzzle)
    return list(kept.values())


def _played(rules: Rules, rng: random.Random) -> Iterator[Position]:
    for _ in range(_MOST_GAMES):
        game, levels, seed = Game(rules), rng.choices(_PLAYERS, k=2), rng.getrandbits(32)
        while not game.outcome() and game.ply < _MOST_PLIES:
            level = levels[game.to_move - 1]
            game.play(bots.choose(game, level, max_nodes=_NODES_A_MOVE, seed=seed))
        # From the end, where the wins are, and where a search has the least to look at.
        yield from filter(is_rich, reversed(game.positions))


def _win(oracle: Oracle, position: Position, lengths: range, proof: int) -> tuple[int, Tree] | None:
    if lengths[0] > 1 and is_threatened(position):  # the move would be found without the win
        return None
    plies = oracle.quickest(position, position.to_move, 2 * lengths[-1] - 1)
    if plies is None or plies % 2 == 0 or (moves := (plies + 1) // 2) not in lengths:
        return None
    if moves == 1 and is_plain(position, position.to_move):
        return None
    oracle.allow(proof)
    if not few(position, oracle.winning_moves(position, plies), 1 if moves <= 3 else 2):
        return None
    tree = finish(winning_tree(oracle, position, moves))
    return (moves, tree) if tree else None


def _defence(
    oracle: Oracle, position: Position, lengths: range, proof: int
) -> tuple[int, Tree] | None:
    me, them = position.to_move, position.last_mover

    def surviving(moves: int) -> Iterator[Move]:
        for move in position.legal_moves():
            if not oracle.wins(position.play_unchecked(move), them, 2 * moves - 1):
                yield move

    moves = lengths[0]
    if is_threatened(position) != (moves == 1) or is_plain(position, them):
        return None
    right = few(position, surviving(moves), 1)
    if not right or (moves > 1 and list(surviving(moves - 1)) == right):
        return None
    oracle.allow(proof)
    plies = 2 * (moves + DEFENCE_MARGIN) - 1
    for after in map(position.play_unchecked, right):
        if after.outcome() or oracle.wins(after, them, plies):
            return None
    if oracle.wins(position, me, plies):  # then the puzzle is to win
        return None
    return moves, {position: dict.fromkeys(right)}


def finishing(
    oracle: Oracle, start: Position, kind: PuzzleKind, seed: int, moves: int, tree: Tree
) -> Slices[Puzzle | None]:
    """The puzzle whose right moves are *tree*, unless it lacks the theme of its *kind*."""
    themes = themes_of(start, kind.goal, tree)
    if kind.theme and kind.theme not in themes:
        return None
    left, steps = {start: moves}, {}

    def refutation(position: Position, move: Move) -> Refutation:
        after = position.play_unchecked(move)
        if kind.goal == "win":
            return failed_attack(oracle, after, left[position])
        punished = punishment(oracle, after, 2 * moves - 1)
        assert punished is not None
        return punished

    for position, right in tree.items():
        wrong = {}
        for move in position.legal_moves():
            if move not in right:
                wrong[move] = refutation(position, move)
                yield
        steps[position] = PuzzleStep(right, wrong)
        for move, reply in right.items():
            if reply:
                left[position.play(move).play(reply)] = left[position] - 1
    return Puzzle(
        id=identify(start),
        position=start,
        goal=kind.goal,
        moves=moves,
        themes=themes,
        seed=seed,
        steps=steps,
    )
