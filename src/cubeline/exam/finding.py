"""From a seed to problems: play games, and go back through them as far as the solver can."""

import random
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from cubeline.analysis import Solution
from cubeline.analysis.puzzles.taste import is_forced
from cubeline.exam import games, proving
from cubeline.exam.model import BANDS, VALUES, Problem, Value, band_of, best, check_game
from cubeline.rules import Move, Position, Rules

#: The most problems of one game, value and band in a set.
MOST_OF_A_KIND = 30

_GAMES = {"grid": 4, "cage": 6}
# The nodes for the value of a position, and again for each of its moves. Some seeds go further.
_NODES, _DEEP_NODES, _DEEP_EVERY = 25_000, 100_000, 8
# On a grid, the last third of every 60 seeds goes much further, into the middle game.
_LONG_NODES, _LONG_SEEDS = 1_500_000, range(40, 60)
_NODES_FOR_DEPTH = 2_000_000
_MOST_MISSES = {"grid": 2, "cage": 4}
# The most good moves for each bad one. Where nobody can win, most moves are often safe.
_ODDS = {"win": 1, "draw": 3, "loss": 0}
_BAD_ON_CREDIT = 3
_COUNTERS = 2

_Kind = tuple[str, str]


def from_seed(rules: Rules, seed: int) -> list[Problem]:
    """The problems of this *seed*: at most one of each value and band. Nothing else decides."""
    check_game(rules)
    rng = random.Random(f"exam {rules.name} {seed}")
    nodes = _NODES if seed % _DEEP_EVERY else _DEEP_NODES
    if rules.family == "grid" and seed % _LONG_SEEDS.stop in _LONG_SEEDS:
        nodes = _LONG_NODES
    solved: list[Solution] = []
    for number in range(_GAMES[rules.family]):
        solved += _not_lost(games.played(rules, rng, cautious=number % 2 == 1), nodes, rng)
    found: dict[_Kind, Problem] = {}
    for solution in sorted(solved, key=lambda each: -each.nodes):  # the hardest of each kind
        position, plies = solution.position, solution.plies
        if plies and ("win", band_of(plies)) in found:
            continue
        moves = _moves(solution, nodes, rng)
        if moves and (depth := proving.depth(position, moves, _NODES_FOR_DEPTH)):
            problem = Problem(position=position, moves=moves, depth=depth, seed=seed)
            if _is_sharp(moves) and (problem.band == BANDS[0] or _is_sharp(_sensible(problem))):
                found.setdefault((problem.value, problem.band), problem)
    return sorted(found.values(), key=lambda problem: (VALUES.index(problem.value), problem.depth))


def select(found: Iterable[Problem]) -> list[Problem]:
    """The first few of each kind, without any that is an image of an earlier one."""
    kept: dict[str, Problem] = {}
    kinds = Counter[object]()
    for problem in found:
        kind = problem.position.rules, problem.value, problem.band
        if kinds[kind] < MOST_OF_A_KIND and kept.setdefault(problem.id, problem) is problem:
            kinds[kind] += 1
    return list(kept.values())


def _not_lost(positions: list[Position], nodes: int, rng: random.Random) -> Iterator[Solution]:
    """Those that are proved won or drawn, from the last until they get too hard."""
    family, misses = positions[0].rules.family, 0
    # In a quiet cage there is nearly always a twist whose value is out of reach.
    for position in reversed([each for each in positions if family != "cage" or is_forced(each)]):
        solution = proving.solved(position, position.to_move, nodes)
        if solution.value in ("win", "draw"):
            yield solution
        elif solution.value == "loss" and family == "cage":
            yield from _after_counters(position, nodes, rng)
        misses += solution.value == "unknown"
        if misses == _MOST_MISSES[family]:
            return


def _after_counters(lost: Position, nodes: int, rng: random.Random) -> Iterator[Solution]:
    """The positions after some threats that the loser could have tried."""
    tries = [move for move in lost.legal_moves() if not games.loses_at_once(lost, move)]
    threatening = list(filter(is_forced, map(lost.play_unchecked, tries)))
    for after in rng.sample(threatening, min(len(threatening), _COUNTERS)):
        if (solution := proving.solved(after, after.to_move, nodes)).value == "win":
            yield solution


def _moves(solution: Solution, nodes: int, rng: random.Random) -> dict[Move, Value] | None:
    """The value of every move. It gives up at the first that is unknown, or if most are good."""
    position = solution.position
    legal = position.legal_moves()
    moves: dict[Move, Value] = {m: "loss" for m in legal if games.loses_at_once(position, m)}
    rest, good = [move for move in legal if move not in moves], 0
    for move in rng.sample(rest, len(rest)):
        value = proving.solved(position.play_unchecked(move), position.to_move, nodes).value
        good += value == solution.value
        if value == "unknown" or good > _ODDS[solution.value] * max(
            len(moves) - good, _BAD_ON_CREDIT
        ):
            return None
        moves[move] = value
    return {move: moves[move] for move in legal}


def _is_sharp(moves: Mapping[Move, Value]) -> bool:
    """Whether a guess is wrong often enough."""
    good = list(moves.values()).count(value := best(moves))
    return good <= _ODDS[value] * (len(moves) - good)


def _sensible(problem: Problem) -> dict[Move, Value]:
    """The moves that do not lose at once. If only the good ones are left, no depth is needed."""
    position = problem.position
    return {m: value for m, value in problem.moves.items() if not games.loses_at_once(position, m)}
