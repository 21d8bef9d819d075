"""Depth-first proof-number search (Nagai, 2002), with the 1+ε rule (Pawlewicz and Lew, 2007).

The search stays below a node until one of its numbers passes a limit, beyond which another node
would be the better one to work on. A node's children are kept on the stack while it is searched,
so the search gets on even if the table keeps nothing.

Threads share the table and see each other's paths. Each makes the child that another is in look
dearer, and leaves a part of the tree that another has settled.
"""

import numpy as np

from cubeline.engine.bits import ZERO
from cubeline.engine.jit import Record, Records, kernel, step
from cubeline.engine.prover import table
from cubeline.engine.prover.expansion import expand, succeed
from cubeline.engine.prover.nodes import list_children, set_board
from cubeline.engine.prover.table import settled

_HUGE = 1e30  # sums stop here, short of the infinity that stands for a settled node
_LEAST_SLACK = 1e-3  # so that rounding never leaves a child with no room
_PATIENCE = 1.5  # 1+ε: a child is left once it costs this many times as much as the next best
# A proof needs every defence but only one attack, so threads part mostly at the defender's nodes.
_CROWDED_ATTACK, _CROWDED_DEFENCE = 1.2, 4.0
_NODES_BETWEEN_LOOKS = 4000


@step
def _crowded(w: Record, paths: Records, depth: int, index: int) -> bool:
    for other in range(len(paths)):
        if other != w.index and paths[other, depth] == w.digests[depth, index]:
            return True
    return False


@step
def _combine(w: Record, node: Record, children: Records, count: int) -> None:
    """Work out a node's numbers from those of its children."""
    attacking, proof, total, plies = node.to_move == w.attacker, np.inf, 0.0, node.plies
    size = node.size
    for index in range(count):
        child = children[index]
        if child.disproof == 0:
            succeed(node, child.move, child.plies + 1 if attacking else 0)
            node.size = child.size + 1
            return
        proof, total = min(proof, child.disproof), total + child.proof
        if child.proof == 0 and not attacking:
            plies, size = max(plies, child.plies + 1), size + child.size
    node.proof, node.disproof = proof, min(total, _HUGE)
    if total == 0:
        node.plies, node.size = plies, size


@step
def _descend(w: Record, node: Record, children: Records, paths: Records) -> None:
    """Choose the most promising child, and how long to stay in it."""
    depth, attacking = w.depth, node.to_move == w.attacker
    best, least, second = 0, np.inf, np.inf
    for index in range(w.siblings[depth + 1]):
        cost = np.float64(children[index].disproof)
        if _crowded(w, paths, depth + 1, index):
            cost *= _CROWDED_ATTACK if attacking else _CROWDED_DEFENCE
        if cost < least:
            best, least, second = index, cost, least
        elif cost < second:
            second = cost
    child = children[best]
    w.chosen[depth + 1] = best
    w.disproof_limit[depth + 1] = min(w.proof_limit[depth], second * _PATIENCE)
    slack = max(w.disproof_limit[depth] - node.disproof, child.proof * _LEAST_SLACK)
    w.proof_limit[depth + 1] = child.proof + slack
    paths[w.index, depth + 1] = w.digests[depth + 1, best]
    w.depth, w.entering = depth + 1, True


@step
def _retreat(w: Record, paths: Records, depth: int) -> None:
    for left in range(depth + 1, w.depth + 1):
        paths[w.index, left] = ZERO
    w.depth, w.entering = depth, False


@step
def _leave_what_is_settled(
    w: Record, tree: Records, buckets: Records, entries: Records, paths: Records
) -> None:
    # Only a result is taken over. Another thread may have dismissed other moves of an open node,
    # and its count of plies would not cover those that are missing from our children.
    for depth in range(w.depth):
        node, seen = tree[depth, w.chosen[depth]], tree[0, 1]
        table.copy_key(node, seen)
        table.copy_facts(node, seen)
        table.recall(buckets, entries, table.digest(seen), seen, w.horizon - depth)
        if settled(seen):
            table.copy_facts(seen, node)
            _retreat(w, paths, depth)
            return


@kernel
def search(
    t: Record,
    g: Record,
    w: Record,
    tree: Records,
    boards: Records,
    buckets: Records,
    entries: Records,
    paths: Records,
    nodes: int,
) -> bool:
    """Go on for about so many *nodes*, and return whether the root, ``tree[0, 0]``, is settled."""
    stop, look = w.nodes + nodes, w.nodes
    while w.nodes < stop:
        if len(paths) > 1 and w.nodes >= look:
            look = w.nodes + _NODES_BETWEEN_LOOKS
            _leave_what_is_settled(w, tree, buckets, entries, paths)
        depth = w.depth
        node, plies = tree[depth, w.chosen[depth]], w.horizon - depth
        children, digests = tree[depth + 1], w.digests[depth + 1]
        fresh = False
        if w.entering:
            w.entering, w.counted[depth], fresh = False, w.nodes, True
            set_board(t, node, boards[0])
            if node.work == 0:
                expand(t, w, boards, node, plies)
            if not settled(node):
                w.siblings[depth + 1] = list_children(
                    t, g, w, boards, node, children, digests, plies
                )
                for index in range(w.siblings[depth + 1]):
                    table.expect(buckets, digests[index])
        if not settled(node):
            count = w.siblings[depth + 1]
            if fresh or len(paths) > 1:
                for index in range(count):
                    if not settled(children[index]):
                        table.recall(buckets, entries, digests[index], children[index], plies - 1)
            _combine(w, node, children, count)
        w.nodes += 1
        node.work += w.nodes - w.counted[depth]
        w.counted[depth] = w.nodes
        stays = node.proof < w.proof_limit[depth] and node.disproof < w.disproof_limit[depth]
        if depth or not w.partial:
            table.store(buckets, entries, node, plies)
        if stays:
            _descend(w, node, children, paths)
        elif depth:
            _retreat(w, paths, depth - 1)
        else:
            return True
    return False
