"""The threads that search one game for one attacker, and the table that they share."""

from typing import NamedTuple

import numpy as np

from cubeline.engine import kernels
from cubeline.engine.jit import Record, Records, blank, kernel
from cubeline.engine.prover import estimates, table
from cubeline.engine.prover.images import images
from cubeline.engine.prover.search import search
from cubeline.engine.prover.worker import LONGEST, WORKER, scratch
from cubeline.rules import GridRules

KNOBS = [1, 1, 2, 2000, 500, 2000, 1.5, 1.5, 1, 1, 1, 4, 1.2, 0, 0, 0]


class Key(NamedTuple):
    """A position: each seat's pieces, the seat to move, and the barred turn."""

    first: int
    second: int
    to_move: int
    barred: int


def key_of(node: Record) -> Key:
    """The position of a node."""
    return Key(*(int(node[field]) for field in Key._fields))


class Team:
    """Seats count from 0 here."""

    def __init__(self, rules: GridRules, attacker: int, memory_bytes: int, threads: int) -> None:
        self.t, self.g = kernels.for_rules(rules)[1], images(rules)
        self.attacker = attacker
        self.buckets, self.entries = table.allocate(memory_bytes)
        self.paths = np.zeros((threads, LONGEST), np.uint64)
        self.workers = [(blank(WORKER), *scratch()) for _ in range(threads)]
        for index, (w, _, _) in enumerate(self.workers):
            w["index"], w["attacker"] = index, attacker
            w["weights"], w["knobs"] = estimates.WEIGHTS, KNOBS

    def begin(self, worker: int, key: Key, horizon: int) -> Record:
        """Give a worker a new root, and return its node."""
        w, tree, _ = self.workers[worker]
        root = tree[0, 0]
        root["first"], root["second"], root["to_move"], root["barred"] = key
        _begin(w, root, self.buckets, self.entries, horizon)
        return root

    def search(self, worker: int, nodes: int, *, alone: bool = False) -> bool:
        """Let a worker go on for about so many *nodes*, and return whether its root is settled."""
        paths = self.paths[:1] if alone else self.paths
        return search(
            self.t, self.g, *self.workers[worker], self.buckets, self.entries, paths, nodes
        )


@kernel
def _begin(w: Record, root: Record, buckets: Records, entries: Records, horizon: int) -> None:
    root.proof, root.disproof, root.work = 1, 1, 0
    w.depth, w.entering, w.horizon = 0, True, horizon
    w.proof_limit[0] = w.disproof_limit[0] = np.inf
    table.recall(buckets, entries, table.digest(root), root, horizon)
