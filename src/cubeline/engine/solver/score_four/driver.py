"""The Score Four solver as its callers see it: run a slice at a time, then read out a strategy."""

import math
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from cubeline.engine.bits import mask
from cubeline.engine.boards import cube, for_rules
from cubeline.engine.boards.family import NO_MOVE
from cubeline.engine.jit import Record, Records, blank
from cubeline.engine.network import nnue
from cubeline.engine.network.shipped import network_for
from cubeline.engine.solver.driver import (
    ExportStoppedError,
    PlyBounds,
    ProofTooLargeError,
    check_strategy_size,
)
from cubeline.engine.solver.score_four import dfpn
from cubeline.engine.solver.score_four.board import NOBODY, NODE, tables
from cubeline.engine.solver.score_four.table import ResultTable
from cubeline.engine.solver.table import NEVER
from cubeline.proofs.model import END, Branch, Node, Strategy
from cubeline.rules import GridRules, Position, Rules

_WINNER, _PLIES, _MOVE, _NODES = range(4)
_SLICE = 20_000
# With next to no table, proof-number search goes over the same ground for far too long.
_LEAST_BYTES = 1 << 16
_ALL_CELLS, _LEVEL_A = (1 << 64) - 1, int(cube.A)
#: The most positions that a strategy may have. Parity settles some at once that have billions.
MOST_POSITIONS = 1_000_000
# A win is written out at once, to learn its length, if that takes no more positions and nodes.
_FEW_POSITIONS, _FEW_NODES = 150, 20_000

#: Each seat's cells.
_Pieces = tuple[int, int]


def serves(rules: Rules) -> bool:
    """Whether the solver can take this game. Its rules of parity need the board to fill up."""
    is_cube = isinstance(rules, GridRules) and for_rules(rules)[0].NAME == cube.NAME
    return isinstance(rules, GridRules) and is_cube and rules.gravity and rules.markers is None


def _pieces_of(position: Position) -> _Pieces:
    first, second = (mask(n for n, c in enumerate(position.cells) if c == s) for s in "12")
    return first, second


class _Thread:
    """One thread's search, from a root that can be changed."""

    def __init__(self, rules: GridRules, attacker: int, index: int, paths: Records) -> None:
        self._t, self._net, self._paths = tables(rules), network_for(rules), paths
        self._w, self._frames = blank(dfpn.WORKER), np.zeros(dfpn.FRAMES, dfpn.FRAME)
        self._nodes = np.zeros(dfpn.NODES, NODE)
        self._w["attacker"], self._w["index"] = attacker, index
        nnue.reset(self._w["accumulator"], self._net)
        self.root: Record = self._nodes[0]

    @property
    def nodes(self) -> int:
        return int(self._w["nodes"])

    def begin(self, pieces: _Pieces, mover: int) -> None:
        self.root["pieces"], self.root["to_move"], self._w["depth"] = pieces, mover, dfpn.UNBEGUN

    def run(self, table: ResultTable, nodes: int) -> bool:
        """Search about so many *nodes*, and return whether the root is settled."""
        memory = self._nodes, self._frames, table.words, self._paths
        return dfpn.search(self._t, self._net, self._w, *memory, self.nodes + nodes)


def win_odds(rules: Rules, positions: Sequence[Position]) -> list[float]:
    """A guess at player 1's odds in each of some *positions* that the solver could take."""
    assert isinstance(rules, GridRules)
    thread = _Thread(rules, 0, 0, np.zeros((1, dfpn.FRAMES), np.uint64))
    table, odds = ResultTable(_LEAST_BYTES), []
    for position in positions:
        thread.begin(_pieces_of(position), position.to_move - 1)
        if thread.run(table, 1):
            odds.append(0.0 if thread.root["winner"] else math.inf)
        else:
            odds.append(float(thread.root["cost"][1] / thread.root["cost"][0]))
    return odds


class ScoreFourSolver:
    """Whether the player *attacker* can force a win from *position*.

    The game must not be over, nor the mover able to win at once. The table takes at most
    *memory_bytes*, or 64 KB if that is more, and each thread under a megabyte.
    """

    #: It never is.
    stuck = False

    def __init__(
        self, position: Position, attacker: int, *, memory_bytes: int, threads: int
    ) -> None:
        rules = position.rules
        assert isinstance(rules, GridRules) and serves(rules)
        assert not position.outcome() and not position.winning_moves()
        self._rules, self._attacker, self._mover = rules, attacker - 1, position.to_move - 1
        self._pieces = _pieces_of(position)
        self.table = ResultTable(max(memory_bytes, _LEAST_BYTES))
        self._paths = np.zeros((threads, dfpn.FRAMES), np.uint64)
        self._threads: dict[int, _Thread] = {}
        self._lock = threading.Lock()
        self._result = np.array([NOBODY, 0, NO_MOVE, 0], np.int64)
        self._short_win: Strategy | None = None

    @property
    def nodes(self) -> int:
        """How many moves the search has tried. Forced moves are not counted."""
        return int(self._result[_NODES])

    @property
    def finding(self) -> PlyBounds | None:
        """The answer. Unless a win is simple, its bound is the last move that the attacker has."""
        winner, plies, action, _ = self._result.tolist()
        if winner == NOBODY:
            return None
        move = None if action == NO_MOVE else self._rules.moves[action]
        return (
            PlyBounds(0, plies, move) if winner == self._attacker else PlyBounds(NEVER, NEVER, move)
        )

    @property
    def doubt(self) -> float:
        """The estimated cost of proving the win, over that of disproving it. It is 0 at first."""
        if 0 not in self._threads or not self._threads[0].root["evaluated"]:
            return 0.0
        cost = self._threads[0].root["cost"]
        return float(cost[self._attacker] / cost[1 - self._attacker])

    def run(self, worker: int, nodes: int) -> None:
        """Search about so many *nodes*. Each thread calls this with its own *worker*, from 0."""
        if self.finding:
            return
        thread = self._thread(worker)
        before = thread.nodes
        settled = thread.run(self.table, nodes)
        with self._lock:
            self._result[_NODES] += thread.nodes - before
            if settled and not self.finding:
                self._conclude(thread)

    def _thread(self, worker: int) -> _Thread:
        if worker not in self._threads:
            thread = _Thread(self._rules, self._attacker, worker, self._paths)
            thread.begin(self._pieces, self._mover)
            self._threads[worker] = thread
        return self._threads[worker]

    def _conclude(self, thread: _Thread) -> None:
        winner, best = int(thread.root["winner"]), int(thread.root["best"])
        empty = 64 - sum(self._pieces).bit_count()
        plies = empty - (empty + (winner == self._mover)) % 2
        action = best % 16 if winner == self._mover else NO_MOVE
        if winner == self._attacker:
            until = thread.nodes + _FEW_NODES
            exporter = _Exporter(thread, self.table, winner, lambda: thread.nodes < until)
            with suppress(ProofTooLargeError):
                self._short_win = exporter.strategy(self._pieces, self._mover, _FEW_POSITIONS)
            if short := self._short_win:
                plies = exporter.plies
                action = short.nodes[short.start][0].move if winner == self._mover else NO_MOVE
        self._result[_PLIES], self._result[_MOVE] = plies, action
        self._result[_WINNER] = winner

    def strategy(self, keep_going: Callable[[], bool], most: int | None = None) -> Strategy | None:
        """The attacker's winning strategy, or once disproved the defender's safe one.

        It is ``None`` if there is no result, or if *keep_going* says to stop. One of more than
        *most* positions raises ``ProofTooLargeError``. No thread may be in :meth:`run`.
        """
        winner, plies = int(self._result[_WINNER]), int(self._result[_PLIES])
        if winner == NOBODY or self._short_win:
            return self._short_win
        thread = _Thread(self._rules, self._attacker, 0, self._paths[:1])
        exporter = _Exporter(thread, self.table, winner, keep_going, may_grow=True)
        found = exporter.strategy(self._pieces, self._mover, most or MOST_POSITIONS)
        return found if winner != self._attacker or exporter.plies <= plies else None

    def arrays(self) -> dict[str, Records]:
        """The search's memory, to be saved while no thread is in :meth:`run`.

        To resume, resize the table of a new solver for the same question, and fill its arrays.
        """
        return {"result": self._result, "table": self.table.words}


class _Exporter:
    """Spells out the strategy of the seat *hero*, who is known to be the winner.

    The plain checker knows nothing of parity or of shared results, so every position is visited.
    Each of the hero's moves comes from a search, which ends at once if the table still has it.
    """

    def __init__(
        self,
        thread: _Thread,
        table: ResultTable,
        hero: int,
        keep_going: Callable[[], bool],
        *,
        may_grow: bool = False,
    ) -> None:
        self._thread, self._table, self._hero = thread, table, hero
        self._keep_going, self._may_grow, self._most = keep_going, may_grow, 0
        self._numbers: dict[Node, int] = {}
        self._written: dict[_Pieces, tuple[int, int]] = {}
        #: The longest line of the strategy, if it is a win.
        self.plies = 0

    def strategy(self, pieces: _Pieces, mover: int, most: int) -> Strategy | None:
        """The strategy, of at *most* so many positions, or ``None`` if told to stop."""
        self._most = most
        try:
            start, self.plies = self._write(pieces, mover)
        except ExportStoppedError:
            return None
        return Strategy(list(self._numbers), start)

    def _write(self, pieces: _Pieces, mover: int) -> tuple[int, int]:
        """The node for a position, and its longest line."""
        if pieces in self._written:
            return self._written[pieces]
        check_strategy_size(len(self._written) + 1, self._most)
        if not self._keep_going():
            raise ExportStoppedError
        filled = sum(pieces)
        moves = (filled << 16 | _LEVEL_A) & ~filled & _ALL_CELLS
        if not moves:
            return END, 0
        self._thread.begin(pieces, mover)
        self._thread.run(self._table, 0)
        gaps = int(self._thread.root["gaps"][self._hero])
        if mover == self._hero:
            if moves & gaps:
                return END, 1
            moves = 1 << self._winning_cell()
        else:  # the others lose at once, which the checker sees for itself
            moves = (moves & gaps or moves) & ~(gaps >> 16)
        branches, longest = [], 1
        while moves:
            move, moves = moves & -moves, moves & moves - 1
            after = (pieces[0], pieces[1] | move) if mover else (pieces[0] | move, pieces[1])
            node, plies = self._write(after, 1 - mover)
            longest = max(longest, plies)
            if node != END or mover == self._hero:
                branches.append(Branch((move.bit_length() - 1) % 16, node))
        number = self._numbers.setdefault(tuple(branches), len(self._numbers))
        self._written[pieces] = number, longest + 1
        return number, longest + 1

    def _winning_cell(self) -> int:
        while not self._thread.run(self._table, _SLICE):
            if not self._keep_going():
                raise ExportStoppedError
        if self._may_grow and len(self._written) % 1000 == 0:
            self._table.grow()
        assert self._thread.root["winner"] == self._hero, "the solver has contradicted itself"
        return int(self._thread.root["best"])
