"""The Qubic solver as its callers see it: run a slice at a time, then read out as a strategy."""

import math
import threading
from collections import Counter
from collections.abc import Callable
from typing import Literal, TypeAlias, get_args

import numpy as np

from cubeline.engine.bits import i64
from cubeline.engine.boards import board_stack, cube, for_rules
from cubeline.engine.boards.cube import (
    legal_moves,
    play,
    winning_move,
)
from cubeline.engine.boards.family import NO_MOVE, ONGOING
from cubeline.engine.jit import Record, Records, blank, kernel, layout, macro
from cubeline.engine.solver.driver import ExportStoppedError, check_strategy_size
from cubeline.engine.solver.qubic import threats
from cubeline.engine.solver.qubic.dfpn import (
    NO_HORIZON,
    PositionKey,
    QubicSearch,
    key_of,
    position_key,
    set_board,
    set_key,
)
from cubeline.engine.solver.qubic.table import NODE
from cubeline.engine.solver.symmetry import ACTIONS, hash_images, least
from cubeline.proofs.model import END, OTHERWISE, Branch, Node, Strategy
from cubeline.rules import GridRules, Move, Position, Rules

SolverStatus: TypeAlias = Literal["open", "proved", "disproved", "given up"]

_STATUSES: tuple[SolverStatus, ...] = get_args(SolverStatus)
_STATUS, _PLIES, _MOVE, _NODES = range(4)


def serves(rules: Rules) -> bool:
    """Whether the Qubic solver can take positions of this game."""
    return isinstance(rules, GridRules) and for_rules(rules)[0].NAME == cube.NAME


class QubicSolver:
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
        self._search = QubicSearch(rules, attacker - 1, memory_bytes, threads)
        board = board_stack(position, 1)[0]
        self._root = position_key(position)
        self._roots: dict[int, Record] = {}
        self._lock = threading.Lock()
        self._result = np.array([0, 0, NO_MOVE, 0], np.int64)
        self._finished = board["result"] != ONGOING
        if self._finished:
            won = board["result"] == attacker - 1
            self._result[_STATUS] = _STATUSES.index("proved" if won else "disproved")

    @property
    def status(self) -> SolverStatus:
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
            self._roots[worker] = self._search.begin(worker, self._root, NO_HORIZON)
        w = self._search.workers[worker][0]
        before = int(w["nodes"])
        settled = self._search.run(worker, nodes, alone=self._roots.keys() == {0})
        with self._lock:
            self._result[_NODES] += int(w["nodes"]) - before
            if settled and self.status == "open":
                self._conclude(self._roots[worker])

    def _conclude(self, root: Record) -> None:
        met = root["proof"] == 0
        status: SolverStatus = "given up" if self._rules.turning else "disproved"
        if met == (self._root.to_move == self._search.attacker):
            status, self._result[_PLIES] = "proved", root["plies"]
        if met and status != "given up":
            self._result[_MOVE] = root["best"]
        self._result[_STATUS] = _STATUSES.index(status)

    def strategy(self, keep_going: Callable[[], bool]) -> Strategy | None:
        """The attacker's winning strategy, or once disproved the defender's safe one.

        It is ``None`` if there is no result, or if *keep_going* says to stop. One that is too
        large raises ``ProofTooLargeError``. No thread may be in :meth:`run`.
        """
        if self.status not in ("proved", "disproved"):
            return None
        if self._finished:
            return Strategy((), END)
        hero = self._search.attacker ^ (self.plies is None)
        exporter = QubicExporter(self._search, hero, keep_going)
        return exporter.strategy(self._root, self.plies or NO_HORIZON)

    def arrays(self) -> dict[str, Records]:
        """The search's memory, to be saved while no thread is in :meth:`run`.

        To resume, fill those of a new solver for the same position, attacker and memory.
        """
        search = self._search
        return {"result": self._result, "buckets": search.buckets, "entries": search.entries}


# --- Writing out the strategy behind a result
# Nothing here relies on what the table still holds: each of the strategy's moves comes from a
# search, which ends at once if the position is there and proves it again if not. A win is searched
# for within the plies that are left of the root's bound, so the whole keeps to that bound. Equal
# nodes are written once, so a sequence is shared by all the replies that it beats.


#: The most positions, outside sequences, that a strategy may have. Each takes the checker some
#: 130 visits, so more would pass its limit.
MOST_POSITIONS = 750_000
_SLICE_NODES = 50_000
# Once a move wins, others are tried for this many nodes, times the root of its proof's size.
_EFFORT = 300


class QubicExporter:
    """Builds the strategy of the seat *hero*, who is known to meet their aim."""

    def __init__(self, search: QubicSearch, hero: int, keep_going: Callable[[], bool]) -> None:
        self._search, self._hero, self._keep_going = search, hero, keep_going
        self._pace = int(hero == search.attacker)  # a safe strategy has no plies to use up
        self._numbers: dict[Node, int] = {}
        self._positions: dict[PositionKey, int] = {}
        self._chains: dict[bytes, int] = {}
        self._replies, self._children = blank(REPLIES), np.zeros(ACTIONS, NODE)

    def strategy(self, root: PositionKey, plies: int) -> Strategy | None:
        """The strategy from *root*, or ``None`` if told to stop."""
        try:
            if root.to_move == self._hero:
                start = self._our_turn(root, plies)
            else:
                start = self._their_turn(root, plies)
        except ExportStoppedError:
            return None
        return Strategy(list(self._numbers), start)

    def _number(self, *branches: Branch) -> int:
        return self._numbers.setdefault(branches, len(self._numbers))

    def _our_turn(self, key: PositionKey, plies: int) -> int:
        if key not in self._positions:
            search, move = self._search, self._best(key, plies)
            node, (w, _, boards) = search.begin(0, key, 0), search.workers[0]
            branch = Branch(move)
            if advance(search.t, search.g, w, boards, node, move):
                symmetry = int(node["symmetry"])
                branch = Branch(move, self._their_turn(key_of(node), plies - self._pace), symmetry)
            self._write(key, plies, [branch])
        return self._positions[key]

    def _write(self, key: PositionKey, plies: int, branches: list[Branch]) -> None:
        self._positions[key] = self._number(*branches)
        self._search.discount(key, plies)

    def _best(self, key: PositionKey, plies: int) -> int:
        """A move that meets the aim: for a win, the one with the smallest proof in sight."""
        search = self._search
        root, w = search.begin(0, key, plies), search.workers[0][0]
        self._settle(math.inf)
        assert root["proof"] == 0
        best, size, start = int(root["best"]), float(root["size"]), int(w["nodes"])
        while self._pace and root["cells"] and size > 1:
            search.exclude(0, int(root["best"]))
            if not self._settle(start + _EFFORT * math.sqrt(size)) or root["proof"]:
                break
            if root["size"] < size:
                best, size = int(root["best"]), float(root["size"])
        return best

    def _settle(self, until: float) -> bool:
        """Search until the root is settled, or the count of nodes reaches *until*."""
        w = self._search.workers[0][0]
        while (left := until - int(w["nodes"])) >= 1:
            check_strategy_size(len(self._positions) + 1, MOST_POSITIONS)
            if not self._keep_going():
                raise ExportStoppedError
            if self._search.run(0, int(min(left, _SLICE_NODES)), alone=True):
                return True
        return False

    def _their_turn(self, key: PositionKey, plies: int) -> int:
        if key not in self._positions:
            self._write(key, plies, self._answers(key, plies - self._pace))
        return self._positions[key]

    def _answers(self, key: PositionKey, plies: int) -> list[Branch]:
        """A branch for each reply, after which there are *plies* left."""
        search = self._search
        node, (w, _, boards) = search.begin(0, key, 0), search.workers[0]
        count = list_replies(
            search.t, search.g, w, boards, node, plies, self._replies, self._children
        )
        legal = self._replies["legal"]
        branches = []
        for reply, sequence, child in zip(
            self._replies["moves"][:count].tolist(),
            self._replies["sequences"][:count].copy(),
            self._children[:count].copy(),
            strict=True,
        ):
            if sequence[0]:
                branches.append(Branch(reply, self._chain(sequence)))
            else:
                following = self._our_turn(key_of(child), plies)
                branches.append(Branch(reply, following, int(child["symmetry"])))
        return _with_default(branches) if count == legal else branches

    def _chain(self, sequence: Records) -> int:
        moves = sequence[1 : 2 * sequence[0]].tobytes()
        if moves not in self._chains:
            node = self._number()  # after the last threat, every reply loses at once
            for move in reversed(moves):
                node = self._number(Branch(move, node))
            self._chains[moves] = node
        return self._chains[moves]


def _with_default(branches: list[Branch]) -> list[Branch]:
    """The same branches, with those that lead to the commonest place made into one."""
    places = Counter(branch[1:] for branch in branches)
    place, count = max(places.items(), key=lambda item: item[1], default=((END, 0), 0))
    if count < 2:
        return branches
    return [*(branch for branch in branches if branch[1:] != place), Branch(OTHERWISE, *place)]


# --- How each of the opponent's moves is met, by the shortest sequence to be had


#: A reply's sequence is empty if none was found. Its node is then the position to go on from.
#: ``legal`` counts all the replies, listed or not.
REPLIES = layout(
    legal=np.int64, moves=(np.int64, ACTIONS), sequences=(np.int8, (ACTIONS, threats.LENGTH))
)

_BUDGET = 3000


@macro
def _shorten(t: Record, w: Record, boards: Records, plies: int, found: Records) -> None:
    while threats.find(t, w, boards, plies, i64(_BUDGET)):
        threats.trim(t, w, boards)
        threats.copy(w.sequence, found)
        plies = 2 * found[0] - 1


@macro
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
        if after.result != ONGOING or winning_move(t, after) != NO_MOVE:
            continue
        found, most = out.sequences[count], plies
        found[0] = 0
        for earlier in range(count):
            sequence = out.sequences[earlier]
            if 0 < 2 * sequence[0] < most and threats.replay(
                t, w, boards[1:], sequence, i64(NO_MOVE)
            ):
                threats.copy(w.trial, found)
                most = 2 * found[0] - 1
        _shorten(t, w, boards[1:], most, found)
        if not found[0]:
            _set_image(g, w, after, children[count])
        out.moves[count] = reply
        count += 1
    return count
