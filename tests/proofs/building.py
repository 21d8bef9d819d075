"""Proofs made without the solver: from the oracle's values, or by trying every move."""

from collections.abc import Callable
from functools import cache

from cubeline import Move, Position, load
from cubeline.proofs import Proof
from cubeline.proofs.model import END, Branch, Strategy
from tests.solver.retrograde import analyse

values_of = cache(analyse)


@cache
def prove(start: Position, player: int, *, symmetric: bool = False) -> Proof:
    """The proof of the value of *start*, with a node for each position or class of positions."""
    values = values_of(start, player)
    value, plies = values[start]

    def best_for(side: set[int], wanted: str) -> Strategy:
        def rank(position: Position) -> tuple[int, int]:
            value, plies = values[position]
            return (0, plies) if value == wanted else (1 if value == "draw" else 2, 0)

        def choose(position: Position) -> Move:
            return min(position.legal_moves(), key=lambda move: rank(position.play(move)))

        return strategy(start, side, choose, symmetric=symmetric)

    them = set(range(1, start.rules.players + 1)) - {player}
    return Proof(
        position=start,
        player=player,
        claim=value,
        plies=plies,
        ours=None if value == "loss" else best_for({player}, "win"),
        theirs=None if value == "win" else best_for(them, "loss"),
    )


@cache
def prove_win(game: str, moves: str, first: str, plies: int) -> Proof:
    """That after *moves* of a game for two, the move *first* wins within *plies*."""
    start = load(game).start()
    for move in moves.split():
        start = start.play(move)

    def choose(position: Position) -> Move:
        if position == start:
            return start.rules.parse_move(first)
        return next(filter(None, (_wins_within(position, n) for n in range(1, plies - 1, 2))))

    ours = strategy(start, {start.to_move}, choose, symmetric=True)
    return Proof(position=start, player=start.to_move, claim="win", plies=plies, ours=ours)


@cache
def _wins_within(position: Position, plies: int) -> Move | None:
    for move in position.legal_moves():
        after = position.play_unchecked(move)
        if outcome := after.outcome():
            if outcome.winner == position.to_move:
                return move
        elif plies > 1:
            replies = map(after.play_unchecked, after.legal_moves())
            if all(_wins_within(reply, 1) or _wins_within(reply, plies - 2) for reply in replies):
                return move
    return None


def wins_at_once(position: Position, side: set[int]) -> bool:
    """Whether *side* is to move and has a move that wins, found by playing them all."""
    outcomes = (position.play_unchecked(move).outcome() for move in position.legal_moves())
    return position.to_move in side and any(each and each.winner in side for each in outcomes)


def strategy(
    start: Position, side: set[int], choose: Callable[[Position], Move], *, symmetric: bool = False
) -> Strategy:
    """The strategy in which *side* plays what *choose* gives, until it can win at once."""
    symmetries = start.rules.symmetries if symmetric else start.rules.symmetries[:1]
    positions, numbers, nodes = [], {}, []

    def link(position: Position) -> tuple[int, int]:
        if position.outcome() or wins_at_once(position, side):
            return END, 0
        for index, symmetry in enumerate(symmetries):
            if (image := symmetry.position(position)) in numbers:
                return numbers[image], index
        numbers[position] = len(positions)
        positions.append(position)
        return numbers[position], 0

    first, _ = link(start)
    for position in positions:  # which grows meanwhile
        ours = position.to_move in side
        moves = [choose(position)] if ours else position.legal_moves()
        branches = (Branch(move.action, *link(position.play(move))) for move in moves)
        nodes.append(tuple(branch for branch in branches if ours or branch.node != END))
    return Strategy(nodes, first)
