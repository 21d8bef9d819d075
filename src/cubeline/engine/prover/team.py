"""The threads that search one game for one attacker, and the table that they share."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from cubeline.engine import kernels
from cubeline.engine.bits import words
from cubeline.engine.jit import Record, Records, blank, kernel
from cubeline.engine.prover import table
from cubeline.engine.prover.images import images
from cubeline.engine.prover.search import search
from cubeline.engine.prover.weights import weights
from cubeline.engine.prover.worker import LONGEST, WORKER, scratch
from cubeline.rules import GridRules


class Key(NamedTuple):
    """A position: each seat's pieces, the seat to move, and the barred turn."""

    first: int
    second: int
    to_move: int
    barred: int


def key_of(node: Record) -> Key:
    """The position of a node."""
    return Key(*(int(node[field]) for field in Key._fields))


@lru_cache(maxsize=16)
def _lasting_lines(rules: GridRules) -> list[int]:
    level = [line[0] // 16 == line[-1] // 16 for line in rules.lines]
    return words((index for index, flat in enumerate(level) if flat or not rules.turning), 2)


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
            w["lasting"], w["weights"] = _lasting_lines(rules), weights(rules)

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

    def exclude(self, worker: int, move: int) -> None:
        """Open a worker's settled root again, without the placement *move*."""
        w, tree, _ = self.workers[worker]
        root = tree[0, 0]
        root["cells"] = int(root["cells"]) & ~(1 << move)
        root["proof"] = root["disproof"] = 1
        w["entering"] = w["partial"] = True

    def discount(self, key: Key, plies: int) -> None:
        """Note that a win from this position would add nothing to the size of a proof."""
        _discount(self.begin(0, key, plies), self.buckets, self.entries)


@kernel
def _discount(node: Record, buckets: Records, entries: Records) -> None:
    if table.settled(node):
        node.size = 0
        table.store(buckets, entries, node, -1)


@kernel
def _begin(w: Record, root: Record, buckets: Records, entries: Records, horizon: int) -> None:
    root.proof, root.disproof, root.work = 1, 1, 0
    w.depth, w.entering, w.partial, w.horizon = 0, True, False, horizon
    w.proof_limit[0] = w.disproof_limit[0] = np.inf
    table.recall(buckets, entries, table.digest(root), root, horizon)
