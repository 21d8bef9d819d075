"""A first look at a node: settling it by threats, or finding the moves that are worth a search.

Both sides are treated alike. If the opponent would win by a sequence after a pass, that sequence
is replayed after each move, and dismisses most of them. Each move that is left gets a search of
its own, and whatever sequence that finds is replayed on the rest in turn.
"""

import numpy as np

from cubeline.engine.bits import ONE, ZERO, Word, i64, lowest, popcount, u64
from cubeline.engine.cube.board import sort_lines
from cubeline.engine.cube.moves import actions, landing, play, playable, winning_move
from cubeline.engine.family import NO_MOVE, ONGOING
from cubeline.engine.jit import Record, Records, routine, step
from cubeline.engine.prover import sequences
from cubeline.engine.prover.compiling import keep_apart, part
from cubeline.engine.prover.estimates import estimate
from cubeline.engine.prover.images import hash_images, image, least, least_with
from cubeline.engine.prover.table import digest, same
from cubeline.engine.prover.worker import LONGEST


@step
def set_board(t: Record, node: Record, board: Record) -> None:
    """Set *board* to the node's position, which must be unfinished."""
    board.pieces[0], board.pieces[1] = node.first, node.second
    board.to_move, board.barred, board.result = node.to_move, node.barred, ONGOING
    sort_lines(t, board)


@step
def succeed(node: Record, move: int, plies: int) -> None:
    """Record that the player to move meets their aim with *move*."""
    node.proof, node.disproof, node.best, node.plies = 0, np.inf, move, plies


@step
def next_move(node: Record, move: int) -> int:
    """The node's first live move after *move*, or ``NO_MOVE``."""
    if move < 63 and node.cells >> u64(move + 1):
        return int(move + 1 + lowest(node.cells >> u64(move + 1)))
    skipped = max(move - 63, 0)
    turns = u64(node.turns) >> u64(skipped)
    return 64 + skipped + lowest(turns) if turns else NO_MOVE


@step
def _dismiss(w: Record, node: Record, move: int, plies: int) -> None:
    if move < 64:
        node.cells &= ~(ONE << u64(move))
    else:
        node.turns &= ~(1 << move - 64)
    if node.to_move != w.attacker:
        node.plies = max(node.plies, plies)


@step
def _moves_left(t: Record, w: Record, board: Record, plies: int) -> int:
    """How many more pieces the attacker can place within *plies*."""
    markers = t.markers - popcount(board.pieces[u64(w.attacker)])
    room = min(plies, t.capacity - popcount(board.pieces[0] | board.pieces[1]))
    return int(min(markers, (room + (board.to_move == w.attacker)) // 2))


@step
def _hopeless(t: Record, w: Record, board: Record, plies: int) -> bool:
    """Whether the attacker has no open line that there is still time to fill."""
    if t.turning:
        return plies < 1
    seat, moves = u64(w.attacker), _moves_left(t, w, board, plies)
    lines = board.gaps[seat] if moves >= 1 else ZERO
    for word in range(2):
        lines |= board.twos[seat, word] if moves >= 2 else ZERO
        lines |= board.ones[seat, word] if moves >= 3 else ZERO
        lines |= board.blank[word] if moves >= 4 else ZERO
    return not lines


@part
def _sift(t: Record, w: Record, boards: Records, node: Record, plies: int) -> None:
    """Dismiss the moves that fail at once, or settle the node if one succeeds at once."""
    child, defending = boards[1], node.to_move != w.attacker
    move = next_move(node, i64(NO_MOVE))
    while move != NO_MOVE:
        play(t, boards[0], move, child)
        w.nodes += 1
        if child.result == ONGOING and winning_move(t, child) != NO_MOVE:
            length = 2
        else:
            length = 1 if child.result == child.to_move else 0
        if length and (length <= plies or not defending):
            _dismiss(w, node, move, length)
        elif child.result != ONGOING or _hopeless(t, w, child, plies - 1):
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
    if not sequences.find(t, w, boards[1:], plies, budget, int(w.knobs[2]), w.sequence):
        return False
    sequences.trim(t, w, boards[1:], w.sequence)
    _dismiss_by_replay(t, w, boards, node)
    return True


@part
def _dismiss_by_threats(t: Record, w: Record, boards: Records, node: Record, plies: int) -> None:
    passed = boards[1]
    boards[1] = boards[0]
    passed.to_move, passed.barred = 1 - node.to_move, NO_MOVE
    move, threatened = NO_MOVE, winning_move(t, passed) != NO_MOVE
    while True:
        if move != NO_MOVE or not threatened:
            budget = int(w.knobs[3 if move == NO_MOVE else 4])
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
    node.cells = node.turns = node.plies = 0
    move = winning_move(t, board)
    if move != NO_MOVE:
        succeed(node, move, int(attacking))
        return
    own, opposing = (plies, LONGEST) if attacking else (LONGEST, plies - 1)
    if sequences.find(t, w, boards, own, int(w.knobs[5]), int(w.knobs[2]), w.sequence):
        sequences.trim(t, w, boards, w.sequence)
        succeed(node, w.sequence[1], 2 * w.sequence[0] + 1 if attacking else 0)
        return
    node.cells = actions(t, playable(t, board, board.to_move))
    if t.turning and not attacking:
        node.turns = 0xFF if board.barred == NO_MOVE else 0xFF ^ 1 << board.barred - 64
    _sift(t, w, boards, node, plies)
    if node.proof != 0:
        _dismiss_by_threats(t, w, boards, node, opposing)


@step
def set_key(g: Record, board: Record, symmetry: int, node: Record) -> None:
    """Make *node* the image of *board*, with nothing known of it."""
    node.first, node.second = (
        image(g, symmetry, board.pieces[0]),
        image(g, symmetry, board.pieces[1]),
    )
    node.barred = NO_MOVE if board.barred == NO_MOVE else g.moved[symmetry, board.barred]
    node.to_move, node.symmetry, node.work = board.to_move, symmetry, 0


@routine
def list_children(
    t: Record,
    g: Record,
    w: Record,
    boards: Records,
    node: Record,
    children: Records,
    digests: Word,
    plies: int,
) -> int:
    """Fill in a child for each live move, but one for those that are alike. Return how many."""
    keep_apart()
    board, after, count = boards[0], boards[1], 0
    hash_images(g, board, i64(NO_MOVE), w.image_hashes[0])
    move, seen = next_move(node, i64(NO_MOVE)), ZERO
    while move != NO_MOVE:
        play(t, board, move, after)
        w.nodes += 1
        if move < 64:
            symmetry = least_with(g, w.image_hashes[0], board.to_move, landing(t, board, move))
        else:
            hash_images(g, after, after.barred, w.image_hashes[1])
            symmetry = least(g, w.image_hashes[1])
        child = children[count]
        set_key(g, after, symmetry, child)
        hashed = digests[count] = digest(child)
        twin = 0 if seen >> (hashed >> 58) & ONE else count
        while digests[twin] != hashed or not same(children[twin], child):
            twin += 1
        if twin == count:
            seen |= ONE << (hashed >> 58)
            child.move = move
            estimate(t, w, after, _moves_left(t, w, after, plies - 1), child)
            count += 1
        move = next_move(node, move)
    return count
