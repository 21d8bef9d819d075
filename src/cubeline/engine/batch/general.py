"""The general boards in a batch. See ``records.View``."""

from cubeline.engine.batch import grids
from cubeline.engine.bits import ONE, ZERO, Word, u64
from cubeline.engine.general.board import EMPTY
from cubeline.engine.jit import Record, Records, step

barred = grids.barred


@step
def set_legal(t: Record, board: Record, game: Record) -> None:
    top = t.cells - t.first_twist  # a peg has room as long as its top cell is free
    placing = t.first_twist if board.placed[board.to_move] < t.markers else 0
    opening = board.total == 0
    for word in range(3):
        bits = ZERO
        for move in range(64 * word, min(64 * word + 64, placing)):
            free = board.cells[u64(top + move)] == EMPTY
            bits |= u64(free & ~(opening & (t.barred_opening[u64(move)] != 0))) << (move & 63)
        game.legal[word] = bits
    for move in range(t.first_twist, t.actions):
        if move != board.barred:
            game.legal[move >> 6] |= ONE << (move & 63)


@step
def draw_reason(t: Record, board: Record, move: int) -> int:
    return grids.draw_reason(t, move, t.cells)


@step
def show_pieces(t: Record, plan: Record, board: Record, out: Records, at: Word) -> Word:
    order, cells = plan.order[board.to_move], u64(t.cells)
    for plane in range(plan.kinds):
        seat = order[plane]
        for cell in range(cells):
            out[at + cell] = board.cells[cell] == seat
        at += cells
    for plane in range(plan.counted):
        out[at + u64(plane)] = t.markers - board.placed[order[plane]]
    return at + u64(plan.counted)
