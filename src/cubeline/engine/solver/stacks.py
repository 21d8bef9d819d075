"""The records in which one thread keeps its place in an exact search."""

from functools import cache
from typing import Any

import numpy as np

from cubeline.engine.family import MAX_MOVES
from cubeline.engine.guide.network import SCRATCH
from cubeline.engine.jit import Record, Records, blank, layout, step

#: Why a kernel has returned.
PAUSED, DONE, CRAMPED = 0, 1, 2
#: The plies of its path that a thread shows to the others.
SHOWN = 64

#: One thread's search, as a whole.
WORKER = layout(
    index=np.int64,
    attackers=np.int64,  # a bit for each seat
    side=np.uint64,  # the bit that tells the keys of one side's question from the other's
    guided=np.bool_,  # whether estimates come from the guide, in a game that has one
    ply=np.int64,
    entering=np.bool_,  # whether the position at ``ply`` has yet to be looked at
    nodes=np.int64,
    fresh=np.int64,  # positions expanded for the first time
    marks=np.int64,  # how many are in use
    moves=(np.int16, MAX_MOVES),  # as ``family.candidates`` leaves them
    ranks=(np.int32, MAX_MOVES),
    hashes=(np.uint32, 192),  # for ``traits.identify`` to work in
    heads=(np.int32, 1 << 12),  # the newest mark with each hash
    **SCRATCH,  # for ``traits.estimate`` to work in
)

#: One ply. Its position's node is ``nodes[node]``, and its children lie from ``first`` to ``end``.
FRAME = layout(
    **dict.fromkeys(("node", "first", "end", "best", "began"), np.int64),
    **dict.fromkeys(("depth", "next", "held", "won", "killer"), np.int64),  # for ``bounded``
    **dict.fromkeys(("mark", "low", "fresh"), np.int64),  # for ``numbers``
    **dict.fromkeys(("proof_limit", "disproof_limit"), np.float64),
)


@cache
def node_layout(key_words: int) -> np.dtype[Any]:
    """A position and what is known of it."""
    return layout(
        key=(np.uint64, key_words),
        digest=np.uint64,
        held=np.int32,
        won=np.int32,
        proof=np.float32,  # the estimated work of showing a win for the attackers
        disproof=np.float32,  # and of showing that there is none
        link=np.int32,  # in a mark: the one before it with the same hash
        symmetry=np.int32,
        move=np.int16,  # the move that led here
        work=np.int16,  # as in the table
    )


class Stack:
    """A worker with its boards, frames, nodes and marks. The root is the first of each."""

    def __init__(self, board: np.dtype[Any], key_words: int) -> None:
        self.worker = blank(WORKER)
        self.boards, self.frames = np.zeros(32, board), np.zeros(32, FRAME)
        self.nodes = np.zeros(1024, node_layout(key_words))
        self.marks = np.zeros(64, node_layout(key_words))

    @property
    def arrays(self) -> tuple[Records, ...]:
        """What a kernel takes after the worker."""
        return self.boards, self.frames, self.nodes, self.marks

    def grow(self, most_bytes: int) -> bool:
        """Double the room, unless it would then pass *most_bytes*."""
        if 2 * sum(array.nbytes for array in self.arrays) > most_bytes:
            return False
        self.boards, self.frames, self.nodes, self.marks = (
            np.concatenate([array, np.zeros(len(array), array.dtype)]) for array in self.arrays
        )
        return True


@step
def cramped(w: Record, frames: Records, nodes: Records, marks: Records) -> bool:
    """Whether the position at ``w.ply`` might need more room than there is."""
    return bool(
        w.ply + 3 > len(frames)
        or frames[w.ply].first + MAX_MOVES > len(nodes)
        or w.marks == len(marks)
    )


@step
def taken(paths: Records, w: Record, ply: int, node: Record) -> bool:
    """Whether another thread is at work on this node, *ply* plies from the root."""
    found = False
    for other in range(len(paths) if ply < SHOWN else 0):
        found |= other != w.index and paths[other, ply] == node.digest
    return found
