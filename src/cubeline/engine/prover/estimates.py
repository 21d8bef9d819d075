"""First guesses at what a position will cost to prove or disprove. They never affect a result."""

import math

import numpy as np

from cubeline.engine.bits import ONE, ZERO, Word, lowest, popcount, u64
from cubeline.engine.jit import Record, step

FEATURES = 16
WEIGHTS = np.zeros((2, FEATURES), np.float32)
WEIGHTS[:, :8] = [0, 0.15, 0.6, 0.0, -0.1, -0.4, 0, 0]
WEIGHTS[0, 0] = -3
WEIGHTS[1, 0] = -2


@step
def _count(lines: Word) -> int:
    return int(popcount(lines[0]) + popcount(lines[1]))


@step
def describe(t: Record, board: Record, attacker: int, moves: int, out: Record) -> None:
    out[0] = 1
    for side in range(2):
        seat = u64(attacker ^ side)
        out[1 + 3 * side] = _count(board.ones[seat])
        out[2 + 3 * side] = _count(board.twos[seat])
        out[3 + 3 * side] = popcount(board.gaps[seat])
        once = ZERO
        for word in range(2):
            twos = board.twos[seat, word]
            while twos:
                once |= t.line[u64(64 * word + lowest(twos))]
                twos &= twos - ONE
        once &= ~board.pieces[seat]
        crossings = rich = forks = 0
        while once:
            through = t.through[u64(lowest(once))]
            n = popcount(board.ones[seat, 0] & through[0]) + popcount(
                board.ones[seat, 1] & through[1]
            )
            m = popcount(board.twos[seat, 0] & through[0]) + popcount(
                board.twos[seat, 1] & through[1]
            )
            crossings += n
            rich += n > 1
            forks += m > 1
            once &= once - ONE
        out[7 + 3 * side] = crossings
        out[8 + 3 * side] = rich
        out[9 + 3 * side] = forks > 0
    out[13] = _count(board.blank)
    out[14] = popcount(board.pieces[u64(attacker)])
    out[15] = 8 / (moves + 1)


@step
def estimate(t: Record, w: Record, board: Record, moves: int, node: Record) -> None:
    """Set the numbers of a *node* that has not been expanded."""
    attacking = board.to_move == w.attacker
    describe(t, board, w.attacker, moves, w.features)
    score = np.float32(0)
    for index in range(FEATURES):
        score += w.weights[u64(attacking), index] * w.features[index]
    score = min(max(score, np.float32(-20)), np.float32(20))
    win, hold = 1 + math.exp(-score * w.knobs[0]), w.knobs[8] + math.exp(score * w.knobs[1])
    node.proof, node.disproof = (win, hold) if attacking else (hold, win)
