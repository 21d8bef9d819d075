"""From a seed to a puzzle: play games out until one passes through the kind that is wanted."""

import random
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from cubeline import bots
from cubeline.analysis.puzzles import answers, taste
from cubeline.analysis.puzzles import oracle as oracles
from cubeline.analysis.puzzles.aims import Aim, aim_of
from cubeline.analysis.puzzles.oracle import Oracle, UndecidedError
from cubeline.analysis.puzzles.themes import Tree, themes_of
from cubeline.puzzles.files import check_game
from cubeline.puzzles.model import DEFENCE_MARGIN, GRADES, Puzzle, Refutation, Step, identify
from cubeline.rules import Game, Move, Position, Rules

_PLAYERS = ("child", "casual", "casual", "strong")
_NODES_A_MOVE = 2_000
_MOST_GAMES, _MOST_PLIES = 150, 80
# The nodes for a first look at a position, for proving all of one puzzle, and for a whole seed.
# One of the cage's takes about five times as long as one of a grid's.
_NODES = {"cage": (40_000, 4_000_000, 15_000_000), "grid": (150_000, 15_000_000, 50_000_000)}


def prepare(rules: Rules, *, on_compile: Callable[[], None] | None = None) -> None:
    """Load what :func:`from_seed` needs, and call *on_compile* if it must be compiled first."""
    check_game(rules)
    bots.prepare(rules, "strong", on_compile=on_compile)
    oracles.prepare(rules, on_compile)


def from_seed(rules: Rules, seed: int) -> Puzzle | None:
    """The puzzle of this *seed*, or ``None`` if its games or nodes run out first.

    It depends on nothing else: no clock, no thread, and no table from another seed.
    """
    check_game(rules)
    rng, aim, oracle = random.Random(f"{rules.name} {seed}"), aim_of(rules, seed), Oracle(rules)
    # Short wins are much the commonest, so some seeds hold out for the longer ones of a grade.
    lengths = GRADES[aim.grade][rng.choice((0, 0, 1)) if aim.grade > 3 else 0 :]
    glance, proof, most = _NODES[rules.family]
    for position in _played(rules, rng):
        if oracle.nodes >= most:
            break
        oracle.allow(glance)
        with suppress(UndecidedError):
            found = (_win if aim.goal == "win" else _defence)(oracle, position, lengths, proof)
            if found and (puzzle := _finished(oracle, position, aim, seed, *found)):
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
        yield from filter(taste.is_rich, reversed(game.positions))


def _win(oracle: Oracle, position: Position, lengths: range, proof: int) -> tuple[int, Tree] | None:
    if lengths[0] > 1 and taste.is_forced(position):
        return None
    plies = oracle.quickest(position, position.to_move, 2 * lengths[-1] - 1)
    if plies is None or plies % 2 == 0 or (moves := (plies + 1) // 2) not in lengths:
        return None
    if moves == 1 and taste.is_plain(position, position.to_move):
        return None
    oracle.allow(proof)
    if not taste.few(position, oracle.winning_moves(position, plies), 1 if moves <= 3 else 2):
        return None
    tree = answers.winning_tree(oracle, position, moves)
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
    if taste.is_forced(position) != (moves == 1) or taste.is_plain(position, them):
        return None
    right = taste.few(position, surviving(moves), 1)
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


def _finished(
    oracle: Oracle, start: Position, aim: Aim, seed: int, moves: int, tree: Tree
) -> Puzzle | None:
    themes = themes_of(start, aim.goal, tree)
    if aim.theme and aim.theme not in themes:
        return None
    left, steps = {start: moves}, {}

    def refutation(position: Position, move: Move) -> Refutation:
        after = position.play_unchecked(move)
        if aim.goal == "win":
            return answers.failed_attack(oracle, after, left[position])
        punished = answers.punishment(oracle, after, 2 * moves - 1)
        assert punished is not None
        return punished

    for position, right in tree.items():
        wrong = [move for move in position.legal_moves() if move not in right]
        steps[position] = Step(right, {move: refutation(position, move) for move in wrong})
        for move, reply in right.items():
            if reply:
                left[position.play(move).play(reply)] = left[position] - 1
    return Puzzle(
        id=identify(start),
        position=start,
        goal=aim.goal,
        moves=moves,
        themes=themes,
        seed=seed,
        steps=steps,
    )
