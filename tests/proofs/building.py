"""Proofs made from the oracle's values."""

from functools import cache

from cubeline import Position
from cubeline.proofs import Proof
from cubeline.proofs.model import END, Branch, Strategy
from tests.solver.retrograde import analyse

values_of = cache(analyse)


@cache
def prove(start: Position, player: int, *, symmetric: bool = False) -> Proof:
    """The proof of the value of *start*, with a node for each position or class of positions."""
    values = values_of(start, player)
    value, plies = values[start]
    us = {player}
    them = set(range(1, start.rules.players + 1)) - us
    return Proof(
        position=start,
        player=player,
        claim=value,
        plies=plies,
        ours=None if value == "loss" else _strategy(start, us, "win", values, symmetric),
        theirs=None if value == "win" else _strategy(start, them, "loss", values, symmetric),
    )


def _strategy(start, side, wanted, values, symmetric) -> Strategy:
    symmetries = start.rules.symmetries if symmetric else start.rules.symmetries[:1]
    positions, numbers, nodes = [], {}, []

    def link(position) -> tuple[int, int]:
        if position.outcome() or (position.to_move in side and values[position] == (wanted, 1)):
            return END, 0
        for index, symmetry in enumerate(symmetries):
            if (image := symmetry.position(position)) in numbers:
                return numbers[image], index
        numbers[position] = len(positions)
        positions.append(position)
        return numbers[position], 0

    def rank(position) -> tuple[int, int]:
        value, plies = values[position]
        return (0, plies) if value == wanted else (1 if value == "draw" else 2, 0)

    first, _ = link(start)
    for position in positions:  # which grows meanwhile
        after = {move.action: position.play(move) for move in position.legal_moves()}
        if position.to_move in side:
            best = min(after, key=lambda action: rank(after[action]))
            nodes.append((Branch(best, *link(after[best])),))
        else:
            branches = (Branch(action, *link(child)) for action, child in after.items())
            nodes.append(tuple(branch for branch in branches if branch.node != END))
    return Strategy(nodes, first)
