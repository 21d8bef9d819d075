"""What the exact searches share: a position's moves, and what is plain at a glance."""

from cubeline.engine.family import NO_MOVE, ONGOING
from cubeline.engine.jit import Record, Records, step
from cubeline.engine.solver import table
from cubeline.engine.solver.table import NEVER


@step
def attacks(w: Record, seat: int) -> bool:
    """Whether *seat* is one of the attackers."""
    return bool(w.attackers >> seat & 1)


@step
def glance(w: Record, board: Record, winning_move: int, node: Record) -> None:
    """Set the facts of *node* from the board's result and the mover's *winning_move*."""
    held, won = NEVER, NEVER
    if board.result != ONGOING:
        if board.result >= 0 and attacks(w, board.result):
            held, won = -1, 0
    elif winning_move == NO_MOVE:
        # Any other mover might yet make an attacker's line, by choice or for want of another move.
        held = int(w.attackers == 1 << board.to_move)
    elif attacks(w, board.to_move):
        held, won = 0, 1
    node.held, node.won, node.work = held, won, 0
    node.proof = node.disproof = 0


@step
def later(plies: int) -> int:
    """A child's ``held`` or ``won``, as its parent counts it."""
    return min(plies + 1, NEVER)


@step
def settled(node: Record) -> bool:
    """Whether it is known if the attackers win at all."""
    return bool(node.held == NEVER or node.won != NEVER)


@step
def opposed(t: Record, w: Record, board: Record) -> bool:
    """Whether the next player is on the other side. A move that ignores their threat then loses."""
    following = board.to_move + 1 if board.to_move + 1 < t.players else 0
    return attacks(w, board.to_move) != attacks(w, following)


@step
def seal(w: Record, node: Record, symmetry: int) -> None:
    """Finish the key that ``traits.identify`` has begun."""
    node.key[len(node.key) - 1] |= w.side << 23
    node.symmetry, node.digest = symmetry, table.digest(node.key)


@step
def copy_key(source: Record, target: Record) -> None:
    """Copy which position it is."""
    for word in range(len(source.key)):
        target.key[word] = source.key[word]
    target.digest = source.digest


@step
def same(one: Record, other: Record) -> bool:
    """Whether two nodes have the same key."""
    alike = one.digest == other.digest
    for word in range(len(one.key) if alike else 0):
        alike &= one.key[word] == other.key[word]
    return bool(alike)


@step
def repeated(nodes: Records, first: int, index: int) -> bool:
    """Whether ``nodes[index]`` has the key of a sibling before it."""
    for other in range(first, index):  # noqa: SIM110
        if same(nodes[other], nodes[index]):
            return True
    return False
