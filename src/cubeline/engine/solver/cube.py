"""The 4×4×4 board's traits for the exact searches. See ``traits``."""

from cubeline.engine.bits import ONE, ZERO, Word, lowest, popcount, u64
from cubeline.engine.cube import evaluate, threat
from cubeline.engine.cube.moves import playable
from cubeline.engine.family import NO_MOVE
from cubeline.engine.jit import Record, Records, step
from cubeline.engine.prover import images
from cubeline.engine.solver.grids import by_worth, symmetry, unforced

__all__ = ["KEY_WORDS", "estimate", "identify", "parries", "symmetry", "tables", "unforced"]

#: Each seat's pieces, then the barred turn and the mover.
KEY_WORDS = 3
# With more pieces, two lines of one search all but never meet as mirror images.
_SYMMETRIC_UP_TO = 10

tables = images.images


@step
def identify(s: Record, w: Record, board: Record, key: Records) -> int:
    first, second, barred, chosen = board.pieces[0], board.pieces[1], board.barred, 0
    if popcount(first | second) <= _SYMMETRIC_UP_TO:
        images.hash_images(s, board, barred, w.hashes)
        chosen = images.least(s, w.hashes)
        first, second = images.image(s, chosen, first), images.image(s, chosen, second)
        barred = NO_MOVE if barred == NO_MOVE else s.moved[chosen, barred]
    key[0], key[1], key[2] = first, second, u64(2 * (barred + 1) + board.to_move)
    return chosen


@step
def _forks(t: Record, board: Record, seat: int) -> Word:
    """The empty cells on which *seat* would make two gaps."""
    once = twice = ZERO
    for word in range(2):
        twos = board.twos[seat, word]
        while twos:
            line = t.line[u64(64 * word + lowest(twos))]
            once, twice, twos = once | line, twice | once & line, twos & twos - ONE
    forks: Word = twice & ~board.pieces[seat]
    return forks


@step
def parries(t: Record, board: Record, spare: Record, plies: int) -> bool:
    """Where pieces stay put, a block does it, unless it lifts a piece to a gap above.

    Without gravity, a win a move later takes a fork, so one block must leave no gap and no fork.
    """
    free, gaps = playable(t, board, board.to_move), board.gaps[1 - board.to_move]
    if t.turning or popcount(gaps & free) > 1:
        return False
    if plies > 2:
        if t.gravity or popcount(board.pieces[board.to_move]) + 2 > t.markers:
            return False
        return bool(popcount(gaps | _forks(t, board, 1 - board.to_move)) <= 1)
    return bool((gaps & free or free) & ~(gaps >> 16 if t.gravity else u64(0)))


@step
def estimate(
    t: Record, s: Record, w: Record, board: Record, spare: Record, attacking: bool
) -> tuple[float, float]:
    options = popcount(playable(t, board, board.to_move)) if threat(t, board) == NO_MOVE else 1
    return by_worth(options, evaluate(t, board, board.to_move), attacking)
