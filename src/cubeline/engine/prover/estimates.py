"""First guesses at what a position will cost to prove or disprove. They never affect a result.

Each guess is ``1 + exp(-score)``, and a score is a weighted sum of features: twelve for each side,
and five more. Below, a *one* or a *two* is an open line with so many of that side's pieces, and a
*threat* is an empty cell of a two.
"""

import math

from cubeline.engine.bits import ONE, ZERO, Word, lowest, popcount, u64
from cubeline.engine.cube.moves import playable
from cubeline.engine.jit import Record, Records, routine, step
from cubeline.engine.prover.compiling import keep_apart
from cubeline.engine.prover.lines import B, C, D, count, cover

_EACH = 12
FEATURES = 2 * _EACH + 5
_MOST_SCORE = 25.0


@step
def _holding(t: Record, w: Record, lines: Word, cells: Word) -> int:
    """How many of the lasting *lines* hold two or more of *cells*."""
    found = 0
    for word in range(2):
        rest = lines[word] & w.lasting[word] if cells else ZERO
        while rest:
            found += popcount(t.line[u64(64 * word + lowest(rest))] & cells) > 1
            rest &= rest - ONE
    return found


@routine
def _describe(t: Record, w: Record, board: Record, seat: Word, out: Records) -> None:
    keep_apart()
    empty, low, high = ~(board.pieces[0] | board.pieces[1]), w.lasting[0], w.lasting[1]
    ones, twos, gaps = board.ones[seat], board.twos[seat], board.gaps[seat]
    on_one, on_two, on_three = cover(t, ones[0] & low, ones[1] & high)  # cells, by their ones
    threats, forks, _ = cover(t, twos[0] & low, twos[1] & high)
    on_two, threats, blocks = on_two & empty, threats & empty, board.gaps[seat ^ ONE]
    out[0], out[1], out[2] = count(ones), count(twos), popcount(gaps)
    out[3], out[4], out[5] = popcount(on_two), popcount(threats & on_one), forks & empty != 0
    if t.gravity:  # what a gap is worth depends on its level
        now = playable(t, board, seat)
        waiting = gaps & ~now & ~(blocks << 16)
        out[6], out[7], out[8] = popcount(waiting & B), popcount(waiting & C), popcount(waiting & D)
        out[9], out[10] = popcount(threats & now), popcount(threats & C)
        out[11] = popcount(gaps & now)
        return
    out[6] = popcount(on_three & empty)
    out[7], out[8] = _holding(t, w, ones, threats | on_two), _holding(t, w, board.blank, threats)
    out[9] = popcount(blocks & on_one) + popcount(blocks & on_two) + popcount(blocks & threats)
    out[10] = popcount(ones[0] & ~low) + popcount(ones[1] & ~high)  # lines that a turn can break
    out[11] = popcount(twos[0] & ~low) + popcount(twos[1] & ~high)


@step
def _cost(features: Records, weights: Records) -> float:
    score = 0
    for index in range(FEATURES):
        score += weights[index] * features[index]
    return 1 + math.exp(-min(max(score / 100, -_MOST_SCORE), _MOST_SCORE))


@step
def estimate(t: Record, w: Record, board: Record, moves: int, node: Record) -> None:
    """Set the numbers of a new *node*, where the attacker has so many *moves* left."""
    attacker, attacking = u64(w.attacker), u64(board.to_move == w.attacker)
    _describe(t, w, board, attacker, w.features[0:])
    _describe(t, w, board, attacker ^ ONE, w.features[_EACH:])
    rest = w.features[2 * _EACH :]
    rest[0], rest[1], rest[2] = 1, count(board.blank), popcount(board.pieces[attacker])
    rest[3], rest[4] = 48 // (moves + 1), moves
    win = _cost(w.features, w.weights[0, attacking])
    hold = _cost(w.features, w.weights[1, attacking])
    node.proof, node.disproof = (win, hold) if attacking else (hold, win)
