"""For a strategy: how each of the opponent's moves is met, by the shortest sequence to be had."""

import numpy as np

from cubeline.engine.bits import i64
from cubeline.engine.cube.moves import legal_moves, play
from cubeline.engine.family import NO_MOVE, ONGOING
from cubeline.engine.jit import Record, Records, kernel, layout
from cubeline.engine.prover import sequences
from cubeline.engine.prover.compiling import part
from cubeline.engine.prover.images import ACTIONS, hash_images, least
from cubeline.engine.prover.lines import wins_at_once
from cubeline.engine.prover.nodes import set_board, set_key

#: A reply's sequence is empty if none was found. Its node is then the position to go on from.
#: ``legal`` counts all the replies, listed or not.
REPLIES = layout(
    legal=np.int64, moves=(np.int64, ACTIONS), sequences=(np.int8, (ACTIONS, sequences.LENGTH))
)

_BUDGET = 3000


@part
def _shorten(t: Record, w: Record, boards: Records, plies: int, found: Records) -> None:
    while sequences.find(t, w, boards, plies, i64(_BUDGET)):
        sequences.trim(t, w, boards)
        sequences.copy(w.sequence, found)
        plies = 2 * found[0] - 1


@part
def _set_image(g: Record, w: Record, board: Record, node: Record) -> None:
    hash_images(g, board, board.barred, w.image_hashes[0])
    set_key(g, board, least(g, w.image_hashes[0]), node)


@kernel
def advance(t: Record, g: Record, w: Record, boards: Records, node: Record, move: int) -> bool:
    """Make *node* the image of its position after *move*, and return whether the game goes on."""
    set_board(t, node, boards[0])
    play(t, boards[0], move, boards[1])
    _set_image(g, w, boards[1], node)
    return bool(boards[1].result == ONGOING)


@kernel
def list_replies(
    t: Record,
    g: Record,
    w: Record,
    boards: Records,
    node: Record,
    plies: int,
    out: Record,
    children: Records,
) -> int:
    """List the moves of *node* that neither end the game nor lose at once. Return how many."""
    board, after, count = boards[0], boards[1], 0
    set_board(t, node, board)
    out.legal = legal_moves(t, board, out.moves)
    for index in range(out.legal):
        reply = out.moves[index]
        play(t, board, reply, after)
        if after.result != ONGOING or wins_at_once(t, after):
            continue
        found, most = out.sequences[count], plies
        found[0] = 0
        for earlier in range(count):
            sequence = out.sequences[earlier]
            if 0 < 2 * sequence[0] < most and sequences.replay(
                t, w, boards[1:], sequence, i64(NO_MOVE)
            ):
                sequences.copy(w.trial, found)
                most = 2 * found[0] - 1
        _shorten(t, w, boards[1:], most, found)
        if not found[0]:
            _set_image(g, w, after, children[count])
        out.moves[count] = reply
        count += 1
    return count
