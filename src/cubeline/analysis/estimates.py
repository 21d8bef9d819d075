"""The playing engine's opinion of a position and of its moves. None of it is proved.

An estimate runs from -1 to 1 and is for the player to move, against all the others. It passes
0.9 either way only where the engine sees an end, and then a quicker win is worth more. Even
that is no proof: the engine hashes positions and skips unlikely moves.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass

from cubeline.engine import prepare
from cubeline.engine.network.shipped import network_for
from cubeline.engine.search.alphabeta import DECIDED
from cubeline.engine.search.driver import AlphaBeta, LimitReachedError
from cubeline.limit import Limit, Stop
from cubeline.rules import Move, Position
from cubeline.rules.tactics import equivalent_moves
from cubeline.steps import Slices, finish

_DEEPEST, _THREATS = 40, 31
# The first ply of every move is searched whatever the budget, which this many nodes cover.
_FIRST_PLY_NODES = 40_000
# Budgets stand for time, and a node takes so many times as long with a network.
_NETWORK_COST = 3


@dataclass(frozen=True, slots=True)
class Estimates:
    """What each move seems worth, best first, after looking *depth* plies ahead."""

    moves: dict[Move, float]
    depth: int
    nodes: int


def estimate_moves(
    position: Position, *, max_nodes: int = 50_000, stop: Stop | None = None
) -> dict[Move, float]:
    """What each legal move seems worth to its maker, best first. The same on every run.

    It is empty if the game is over, or if *stop* is set before the first ply is searched.
    """
    return finish(estimating(position, max_nodes=max_nodes, stop=stop))


def estimating(
    position: Position, *, max_nodes: int, stop: Stop | None
) -> Slices[dict[Move, float]]:
    """:func:`estimate_moves`, a slice at a time."""
    moves: dict[Move, float] = {}
    for found in deepening(position, max_nodes=max_nodes, stop=stop):
        moves = found.moves if found else moves
        yield
    return moves


def deepening(
    position: Position,
    *,
    max_nodes: int,
    stop: Stop | None = None,
    drawn: Iterable[Position] = (),
) -> Iterator[Estimates | None]:
    """Estimates of every legal move, once for each depth, with ``None`` at the pauses between.

    Reaching one of the positions in *drawn* is a draw.
    """
    if position.outcome():
        return
    prepare(position.rules, "search")
    network = network_for(position.rules)
    if network is not None:
        max_nodes //= _NETWORK_COST
    budget = Limit(nodes=max(max_nodes, _FIRST_PLY_NODES), stop=stop)
    drawn = tuple(drawn)
    engine = AlphaBeta(
        position, budget, drawn=drawn, threats=_THREATS, reduce=True, network=network
    )
    alike = {move: move for move in position.legal_moves()} if drawn else equivalent_moves(position)
    last: dict[Move, int] = {}
    with suppress(LimitReachedError):
        for depth in range(1, _DEEPEST + 1):
            scores = {move: score for move, score in last.items() if abs(score) > DECIDED}
            for move in dict.fromkeys(alike.values()):
                if move not in scores:
                    scores[move] = yield from engine.scoring(move, depth)
            values = {
                move: engine.estimate(scores[first], last.get(first))
                for move, first in alike.items()
            }
            yield Estimates(dict(sorted(values.items(), key=lambda m: -m[1])), depth, engine.nodes)
            if engine.nodes >= max_nodes or all(abs(s) > DECIDED for s in scores.values()):
                return
            last = scores
