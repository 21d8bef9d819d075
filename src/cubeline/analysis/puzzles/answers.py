"""A puzzle's answer to each move: the toughest defence to a right one, and why the rest fail."""

from itertools import islice

from cubeline.analysis.puzzles.oracle import Oracle
from cubeline.analysis.puzzles.themes import Tree
from cubeline.puzzles.model import Refutation
from cubeline.rules import Move, Position

_MOST_STEPS = 50  # with more, there are so many ways to win that there is little to find
_COMPARED = 12  # of the replies that last equally long, except at the last step
_PUNISHED_WITHIN = 5  # the plies in which a wrong move is searched for a win by the opponent
_SLOWER_UP_TO = 3  # the moves left at which it is searched for a win in one move more


def winning_tree(oracle: Oracle, start: Position, moves: int) -> Tree | None:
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
