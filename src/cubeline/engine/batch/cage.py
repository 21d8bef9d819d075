"""The cage's boards in a batch. See ``records.View``."""

from cubeline.engine.batch.records import ALL_OUT, SIMULTANEOUS
from cubeline.engine.batch.unpacking import unpack_bytes
from cubeline.engine.bits import Word, u64
from cubeline.engine.cage.board import FIRST_TWIST
from cubeline.engine.cage.layers import lines
from cubeline.engine.cage.moves import TWISTS_AND_FLIP, drops
from cubeline.engine.jit import Record, Records, step
from cubeline.rules.cage.frame import CELLS, COLOURS

_KINDS = len(COLOURS)


@step
def set_legal(t: Record, board: Record, game: Record) -> None:
    game.legal[0] = drops(t, board) | TWISTS_AND_FLIP & ~board.barred


@step
def barred(t: Record, board: Record) -> Word:
    return board.barred >> FIRST_TWIST


@step
def draw_reason(t: Record, board: Record, move: int) -> int:
    return SIMULTANEOUS if lines(board.d, board.e, board.u) else ALL_OUT


@step
def show_pieces(t: Record, plan: Record, board: Record, out: Records, at: Word) -> Word:
    layers, hand = (board.d, board.e, board.u, board.hand), board.hand
    order, kinds = plan.order[u64(board.to_move)], u64(plan.kinds)
    for plane in range(_KINDS):  # a fixed count, so that the loop is unrolled
        if u64(plane) < kinds:
            unpack_bytes(layers, u64(order[plane]) << 3, out, at + u64(CELLS * plane))
    at += kinds * u64(CELLS)
    for plane in range(_KINDS):  # what follows covers any excess
        out[at + u64(plane)] = hand >> (u64(order[plane]) << 3)
    return at + kinds
