"""The 4×4×4 boards in a batch. See ``records.View``."""

from cubeline.engine.batch import grids
from cubeline.engine.batch.unpacking import unpack_word
from cubeline.engine.bits import ONE, Word, popcount, u64
from cubeline.engine.cube.moves import actions, playable
from cubeline.engine.jit import Record, Records, step

barred = grids.barred


@step
def set_legal(t: Record, board: Record, game: Record) -> None:
    game.legal[0] = actions(t, playable(t, board, board.to_move))
    game.legal[1] = (ONE << t.actions - t.first_twist) - ONE & ~barred(t, board)


@step
def draw_reason(t: Record, board: Record, move: int) -> int:
    return grids.draw_reason(t, move, 64)


@step
def show_pieces(t: Record, plan: Record, board: Record, out: Records, at: Word) -> Word:
    seat = u64(board.to_move)
    mine, theirs = board.pieces[seat], board.pieces[seat ^ ONE]
    unpack_word(mine, out, at)
    unpack_word(theirs, out, at + u64(64))
    if plan.counted:
        out[at + u64(128)] = t.markers - popcount(mine)
        out[at + u64(129)] = t.markers - popcount(theirs)
    return at + u64(128 + plan.counted)
