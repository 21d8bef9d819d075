"""Between nodes and boards: a node's position, its live moves, and its children."""

from cubeline.engine.bits import ONE, ZERO, Word, i64, lowest, u64
from cubeline.engine.cube.board import sort_lines
from cubeline.engine.cube.moves import landing, play
from cubeline.engine.family import NO_MOVE, ONGOING
from cubeline.engine.jit import Record, Records, routine, step
from cubeline.engine.prover.bounds import moves_left
from cubeline.engine.prover.compiling import keep_apart
from cubeline.engine.prover.estimates import estimate
from cubeline.engine.prover.images import hash_images, image, least, least_with
from cubeline.engine.prover.table import digest, same


@step
def set_board(t: Record, node: Record, board: Record) -> None:
    """Set *board* to the node's position, which must be unfinished."""
    board.pieces[0], board.pieces[1] = node.first, node.second
    board.to_move, board.barred, board.result = node.to_move, node.barred, ONGOING
    sort_lines(t, board)


@step
def next_move(node: Record, move: int) -> int:
    """The node's first live move after *move*, or ``NO_MOVE``."""
    if move < 63 and node.cells >> u64(move + 1):
        return int(move + 1 + lowest(node.cells >> u64(move + 1)))
    skipped = max(move - 63, 0)
    turns = u64(node.turns) >> u64(skipped)
    return 64 + skipped + lowest(turns) if turns else NO_MOVE


@step
def set_key(g: Record, board: Record, symmetry: int, node: Record) -> None:
    """Make *node* the image of *board*, with nothing known of it."""
    node.first = image(g, symmetry, board.pieces[0])
    node.second = image(g, symmetry, board.pieces[1])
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
            estimate(t, w, after, moves_left(t, after, w.attacker, plies - 1), child)
            count += 1
        move = next_move(node, move)
    return count
