"""What the two families of grid boards share in a batch. See ``records.View``."""

from cubeline.engine.batch.records import ALL_OUT, FULL, SIMULTANEOUS
from cubeline.engine.bits import ONE, ZERO, Word
from cubeline.engine.family import NO_MOVE
from cubeline.engine.jit import Record, step


@step
def barred(t: Record, board: Record) -> Word:
    return ZERO if board.barred == NO_MOVE else ONE << board.barred - t.first_twist


@step
def draw_reason(t: Record, move: int, cells: int) -> int:
    if move >= t.first_twist:
        return SIMULTANEOUS
    return FULL if t.capacity == cells else ALL_OUT
