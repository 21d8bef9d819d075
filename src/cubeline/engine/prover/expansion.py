"""A first look at a node: settling it by threats, or finding the moves that are worth a search.

Both sides are treated alike. If the opponent would win by a sequence after a pass, that sequence
is replayed after each move, and dismisses most of them. Each move that is left gets a search of
its own, and whatever sequence that finds is replayed on the rest in turn.
"""

import numpy as np

from cubeline.engine.bits import ONE, i64, u64
from cubeline.engine.cube.moves import actions, play, playable
from cubeline.engine.family import NO_MOVE, ONGOING
from cubeline.engine.jit import Record, Records, step
from cubeline.engine.prover import sequences
from cubeline.engine.prover.bounds import hopeless
from cubeline.engine.prover.compiling import part
from cubeline.engine.prover.lines import winner, wins_at_once
from cubeline.engine.prover.nodes import next_move
from cubeline.engine.prover.worker import LONGEST

# How many threats a search for a sequence may try: for the player to move, for the opponent after
# a pass, and for the opponent after a move, whose node will have a search of its own.
_OWN_BUDGET, _PASS_BUDGET, _MOVE_BUDGET = 1000, 500, 100


@step
def succeed(node: Record, move: int, plies: int) -> None:
    """Record that the player to move meets their aim with *move*, in one line of *plies*."""
    node.proof, node.disproof, node.best, node.plies, node.size = 0, np.inf, move, plies, plies


@step
def _dismiss(w: Record, node: Record, move: int, plies: int) -> None:
    if move < 64:
        node.cells &= ~(ONE << u64(move))
    else:
        node.turns &= ~(1 << move - 64)
    if node.to_move != w.attacker:
        node.plies = max(node.plies, plies)
        node.size += max(plies - 2, 0)


@part
def _sift(t: Record, w: Record, boards: Records, node: Record, plies: int) -> None:
    """Dismiss the moves that fail at once, or settle the node if one succeeds at once."""
    child, defending = boards[1], node.to_move != w.attacker
    move = next_move(node, i64(NO_MOVE))
    while move != NO_MOVE:
        play(t, boards[0], move, child)
        w.nodes += 1
        if child.result == ONGOING and wins_at_once(t, child):
            length = 2
        else:
            length = 1 if child.result == child.to_move else 0
        if length and (length <= plies or not defending):
            _dismiss(w, node, move, length)
        elif child.result != ONGOING or hopeless(t, child, w.attacker, plies - 1):
            if defending:
                succeed(node, move, 0)
                return
            _dismiss(w, node, move, 0)
        move = next_move(node, move)


@part
def _dismiss_by_replay(t: Record, w: Record, boards: Records, node: Record) -> None:
    move = next_move(node, i64(NO_MOVE))
    while move != NO_MOVE:
        play(t, boards[0], move, boards[1])
        if sequences.replay(t, w, boards[1:], w.sequence, i64(NO_MOVE)):
            _dismiss(w, node, move, 2 * w.trial[0] + 2)
        move = next_move(node, move)


@part
def _refute(t: Record, w: Record, boards: Records, node: Record, plies: int, budget: int) -> bool:
    """Look for a sequence from ``boards[1]``, and dismiss every move that it beats."""
    if not sequences.find(t, w, boards[1:], plies, budget):
        return False
    sequences.trim(t, w, boards[1:])
    _dismiss_by_replay(t, w, boards, node)
    return True


@part
def _dismiss_by_threats(t: Record, w: Record, boards: Records, node: Record, plies: int) -> None:
    passed = boards[1]
    boards[1] = boards[0]
    passed.to_move, passed.barred = 1 - node.to_move, NO_MOVE
    # The pass comes first, as ``NO_MOVE``. If nothing threatens, no move is worth a search here.
    move, threatened = NO_MOVE, wins_at_once(t, passed)
    while True:
        if move != NO_MOVE or not threatened:
            budget = _PASS_BUDGET if move == NO_MOVE else _MOVE_BUDGET
            if not _refute(t, w, boards, node, plies, budget) and move == NO_MOVE:
                return
        move = next_move(node, move)
        if move == NO_MOVE:
            return
        play(t, boards[0], move, boards[1])


@part
def expand(t: Record, w: Record, boards: Records, node: Record, plies: int) -> None:
    """Settle *node*, whose board is ``boards[0]``, or choose its live moves."""
    board, attacking = boards[0], node.to_move == w.attacker
    node.cells = node.turns = node.plies = node.size = 0
    if wins_at_once(t, board):
        succeed(node, winner(t, board), int(attacking))
        return
    own, opposing = (plies, LONGEST) if attacking else (LONGEST, plies - 1)
    if sequences.find(t, w, boards, own, i64(_OWN_BUDGET)):
        sequences.trim(t, w, boards)
        succeed(node, w.sequence[1], 2 * w.sequence[0] + 1 if attacking else 0)
        return
    node.cells = actions(t, playable(t, board, board.to_move))
    if t.turning and not attacking:
        node.turns = 0xFF if board.barred == NO_MOVE else 0xFF ^ 1 << board.barred - 64
    _sift(t, w, boards, node, plies)
    if node.proof != 0:
        _dismiss_by_threats(t, w, boards, node, opposing)
