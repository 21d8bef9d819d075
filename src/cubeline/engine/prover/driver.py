"""The prover as its callers see it."""

import threading
from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

import numpy as np

from cubeline.engine import kernels
from cubeline.engine.family import NO_MOVE, ONGOING
from cubeline.engine.jit import Record, Records
from cubeline.engine.prover.export import Exporter
from cubeline.engine.prover.team import Key, Team
from cubeline.engine.prover.worker import LONGEST
from cubeline.proofs.model import END, Strategy
from cubeline.rules import GridRules, Move, Position, Rules

Status: TypeAlias = Literal["open", "proved", "disproved", "given up"]

_STATUSES: tuple[Status, ...] = get_args(Status)
_STATUS, _PLIES, _MOVE, _NODES = range(4)
_NO_HORIZON = LONGEST - 2


def serves(rules: Rules) -> bool:
    """Whether the prover can take positions of this game."""
    return isinstance(rules, GridRules) and kernels.for_rules(rules)[0].name == "cube"


def prepare() -> None:
    """Compile the prover, or read it from the cache."""
    prover = Prover(GridRules(markers=1).start(), 1, memory_bytes=0, threads=1)
    prover.run(0, 1000)
    prover.strategy(lambda: True)


class Prover:
    """Whether the player *attacker* can force a win from *position*.

    The table takes at most *memory_bytes*, and each thread under a megabyte more. With one thread,
    the result and the count of nodes are always the same, however the search is cut into slices.
    """

    def __init__(
        self, position: Position, attacker: int, *, memory_bytes: int, threads: int
    ) -> None:
        rules = position.rules
        assert isinstance(rules, GridRules) and serves(rules)
        self._rules = rules
        self._team = Team(rules, attacker - 1, memory_bytes, threads)
        board = kernels.stack(position, 1)[0]
        first, second = board["pieces"].tolist()
        self._root = Key(first, second, int(board["to_move"]), int(board["barred"]))
        self._roots: dict[int, Record] = {}
        self._lock = threading.Lock()
        self._result = np.array([0, 0, NO_MOVE, 0], np.int64)
        self._finished = board["result"] != ONGOING
        if self._finished:
            won = board["result"] == attacker - 1
            self._result[_STATUS] = _STATUSES.index("proved" if won else "disproved")

    @property
    def status(self) -> Status:
        """``disproved`` is exact. ``given up`` says only that more search would not help."""
        return _STATUSES[int(self._result[_STATUS])]

    @property
    def nodes(self) -> int:
        """How many moves the search has tried. A threat and its forced answer count as one."""
        return int(self._result[_NODES])

    @property
    def plies(self) -> int | None:
        """Once proved, the most plies that the win takes. There may be a quicker one."""
        return int(self._result[_PLIES]) if self.status == "proved" else None

    @property
    def move(self) -> Move | None:
        """The attacker's winning move or the defender's saving one, if it is that side's turn."""
        action = int(self._result[_MOVE])
        return None if action == NO_MOVE else self._rules.moves[action]

    def run(self, worker: int, nodes: int) -> None:
        """Search about so many *nodes*. Each thread calls this with its own *worker*, from 0."""
        if self.status != "open":
            return
        if worker not in self._roots:
            self._roots[worker] = self._team.begin(worker, self._root, _NO_HORIZON)
        w = self._team.workers[worker][0]
        before = int(w["nodes"])
        settled = self._team.search(worker, nodes)
        with self._lock:
            self._result[_NODES] += int(w["nodes"]) - before
            if settled and self.status == "open":
                self._conclude(self._roots[worker])

    def _conclude(self, root: Record) -> None:
        met = root["proof"] == 0
        status: Status = "given up" if self._rules.turning else "disproved"
        if met == (self._root.to_move == self._team.attacker):
            status, self._result[_PLIES] = "proved", root["plies"]
        if met and status != "given up":
            self._result[_MOVE] = root["best"]
        self._result[_STATUS] = _STATUSES.index(status)

    def strategy(self, keep_going: Callable[[], bool]) -> Strategy | None:
        """The attacker's winning strategy, or once disproved the defender's safe one.

        It is ``None`` if there is no result, if *keep_going* says to stop, or if the strategy is
        too large to check. No thread may be in :meth:`run`.
        """
        if self.status not in ("proved", "disproved"):
            return None
        if self._finished:
            return Strategy((), END)
        hero = self._team.attacker ^ (self.plies is None)
        exporter = Exporter(self._team, hero, keep_going)
        return exporter.strategy(self._root, self.plies or _NO_HORIZON)

    def arrays(self) -> dict[str, Records]:
        """The search's memory, to be saved while no thread is in :meth:`run`.

        To resume, fill those of a new prover for the same position, attacker and memory.
        """
        team = self._team
        return {"result": self._result, "buckets": team.buckets, "entries": team.entries}
