"""Questions about a board's lines, which the parts of the prover share."""

from cubeline.engine.bits import ONE, ZERO, Word, lowest, popcount, u64
from cubeline.engine.cube.moves import playable, winning_move
from cubeline.engine.family import NO_MOVE
from cubeline.engine.jit import Record, routine, step
from cubeline.engine.prover.compiling import keep_apart

#: The cells of each level, bottom up.
A, B, C, D = (u64(0xFFFF << 16 * level) for level in range(4))


@step
def count(lines: Word) -> int:
    """How many lines a set has."""
    return int(popcount(lines[0]) + popcount(lines[1]))


@step
def cover(t: Record, low: Word, high: Word) -> tuple[Word, Word, Word]:
    """The cells on at least one, two and three of a set of lines, given as its two words."""
    once = twice = thrice = ZERO
    while low:
        line = t.line[u64(lowest(low))]
        once, twice, thrice = once | line, twice | once & line, thrice | twice & line
        low &= low - ONE
    while high:
        line = t.line[u64(64 + lowest(high))]
        once, twice, thrice = once | line, twice | once & line, thrice | twice & line
        high &= high - ONE
    return once, twice, thrice


@step
def on_every_level(cells: Word) -> bool:
    """If not, no turn of a level can make a line of these cells."""
    return bool(cells & A and cells & B and cells & C and cells & D)


@routine
def winner(t: Record, board: Record) -> int:
    """A move that wins at once, or ``NO_MOVE``."""
    keep_apart()
    return winning_move(t, board)


@step
def wins_at_once(t: Record, board: Record) -> bool:
    """Whether the player to move has a :func:`winner`."""
    me = u64(board.to_move)
    if board.gaps[me] and board.gaps[me] & playable(t, board, me):
        return True
    return bool(t.turning and on_every_level(board.pieces[me]) and winner(t, board) != NO_MOVE)
