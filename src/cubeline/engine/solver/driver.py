"""The exact searches as Python sees them: run a slice at a time, then read out as a strategy."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from cubeline.engine.boards import for_rules
from cubeline.engine.boards.family import NO_MOVE, ONGOING, Family
from cubeline.engine.jit import Record, Records, for_family, kernel
from cubeline.engine.solver import bounded, dfpn, table
from cubeline.engine.solver.nodes import (
    DONE,
    SHOWN,
    STACK_FULL,
    SearchStack,
    finish_key,
    set_static_bounds,
    settled,
)
from cubeline.engine.solver.table import NEVER, ProofTable
from cubeline.engine.solver.traits import TRAITS
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.proofs.checker import MAX_POSITIONS
from cubeline.proofs.model import END, Branch, Node, Strategy
from cubeline.rules import Move, Position, Rules

_MOST_STACK_BYTES = 32 << 20
# The value network pays only in long searches: those that have passed so many nodes, and those
# that begin with so few pieces. In short ones, counting the moves that don't lose at once is twice
# as quick.
_NET_AFTER, _OPENING = 2_000_000, 2


class PlyBounds(NamedTuple):
    """The attackers cannot win within *held* plies, and can within *won*; either may be ``NEVER``.

    *move* is the mover's way to it, if the finding is in the mover's favour.
    """

    held: int
    won: int
    move: Move | None = None


@cache
def _build_survey(family: Family) -> Callable[..., int]:
    """The survey for one family's boards."""
    identify = TRAITS[family.NAME].identify

    @kernel
    @for_family(family)
    def survey(
        t: Record, s: Record, w: Record, boards: Records, nodes: Records, words: Records
    ) -> int:
        """Put ``boards[0]`` in ``nodes[0]`` and its children after it, and return their count.

        The root gets only its static bounds. A child that those settle has a ``work`` of -1.
        """
        count = family.legal_moves(t, boards[0], w.moves) if boards[0].result == ONGOING else 0
        for index in range(count + 1):
            board, node = boards[min(index, 1)], nodes[index]
            if index:
                node.move = w.moves[index - 1]
                family.play(t, boards[0], w.moves[index - 1], board)
            set_static_bounds(w, board, family.winning_move(t, board), node)
            finish_key(w, node, identify(s, w, board, node.key))
            if settled(node):
                node.work = -1
            elif index:
                table.probe(words, node)
        return count

    return survey


@lru_cache(maxsize=64)
def _solver_tables(rules: Rules) -> Record:
    return TRAITS[for_rules(rules)[0].NAME].tables(rules)


class SolverContext:
    """What the searches of one game share, when *player* stands against all the others."""

    def __init__(self, rules: Rules, player: int, memory_bytes: int) -> None:
        self.rules, self.player = rules, player
        self.family, self.t = for_rules(rules)
        self.traits, self.s = TRAITS[self.family.NAME], _solver_tables(rules)
        self.table = ProofTable(self.traits.key_words, memory_bytes)
        #: Whether a search has been long enough for the value network. All then use it.
        self.use_net = False
        self._surveyor = self.stack()

    def stack(self) -> SearchStack:
        """A new stack for this game."""
        return SearchStack(self.family.BOARD, self.traits.key_words)

    def survey(self, position: Position, ours: bool, stack: SearchStack | None = None) -> Records:
        """The node of *position*, then one for each legal move. The next survey overwrites them.

        The attacker is the player if *ours*, and otherwise all the others.
        """
        stack = stack or self._surveyor
        w, alone = stack.worker, 1 << self.player - 1
        w["attackers"] = alone if ours else (1 << self.rules.players) - 1 - alone
        w["side"] = ours
        self.family.write(self.t, position, stack.boards[0])
        survey = _build_survey(self.family)
        count = survey(self.t, self.s, w, stack.boards, stack.nodes, self.table.words)
        return stack.nodes[: count + 1]

    def symmetry(self, code: int) -> int:
        """The index of the symmetry that takes a node's position to the one its key spells."""
        return self.traits.symmetry(self.rules, code)


class ProofSearch:
    """One question about an unfinished position in which the mover cannot win at once.

    It is asked for so many *plies*, or without a limit. ``finding`` is the answer, once known.
    """

    def __init__(
        self,
        context: SolverContext,
        position: Position,
        ours: bool,
        threads: int,
        plies: int | None = None,
    ) -> None:
        self._context, self._position, self._ours, self._plies = context, position, ours, plies
        self._kernel = (dfpn if plies is None else bounded).build(context.family)
        context.use_net |= position.piece_count <= _OPENING
        self._stacks: dict[int, SearchStack] = {}
        self._paths = np.zeros((threads, SHOWN), np.uint64)
        self.finding: PlyBounds | None = None
        #: Whether a line has outgrown the memory for it, so that the search cannot go on.
        self.stuck = False

    @property
    def nodes(self) -> int:
        """How many positions have been looked at."""
        return sum(int(stack.worker["nodes"]) for stack in list(self._stacks.values()))

    def run(self, worker: int, nodes: int) -> None:
        """Search about so many *nodes*. Each thread calls this with its own *worker*, from 0."""
        context, stack = self._context, self._stacks.get(worker) or self._begin(worker)
        w, shared = stack.worker, (context.table.words, self._paths)
        if w["nodes"] >= _NET_AFTER:
            context.use_net = True
        w["use_net"] = context.use_net
        state = self._kernel(context.t, context.s, w, *stack.arrays, *shared, w["nodes"] + nodes)
        if state == DONE:
            root, best = stack.nodes[0], int(stack.frames[0]["best"])
            move = None if best == NO_MOVE else context.rules.moves[best]
            self.finding = PlyBounds(int(root["held"]), int(root["won"]), move)
        elif state == STACK_FULL and not stack.grow(_MOST_STACK_BYTES):
            self.stuck = True

    def _begin(self, worker: int) -> SearchStack:
        stack = self._context.stack()
        root = self._context.survey(self._position, self._ours, stack)[0]
        assert root["held"] != NEVER and root["won"] == NEVER
        w, frame = stack.worker, stack.frames[0]
        w["index"], w["entering"], w["marks"] = worker, True, 1
        frame["first"], frame["depth"] = 1, self._plies or 0
        frame["proof_limit"] = frame["disproof_limit"] = np.inf
        self._stacks[worker] = stack
        return stack


# --- Reading a strategy out of the table, and searching again for whatever it has forgotten
# The strategy passes from one key's own position to the next, by way of a symmetry after each move.
# A node of a win has an allowance of plies, and leads only to nodes with less, so it has no cycle.


_SLICE = 100_000


class _Child(NamedTuple):
    action: int
    key: bytes
    symmetry: int
    held: int
    won: int
    work: int  # -1 if the game is over, or the mover wins at once


class ExportStoppedError(Exception):
    """The export of a strategy was told to stop, or its search cannot go on."""


class ProofTooLargeError(CubelineError):
    """A strategy has more positions than could be written out and checked."""


def check_strategy_size(positions: int, most: int) -> None:
    """Refuse a strategy of more than the *most* positions."""
    if positions > most:
        raise ProofTooLargeError(
            Text("the proof has over {most:,} positions, too many to write and check", most=most)
        )


def strategy(
    context: SolverContext,
    position: Position,
    ours: bool,
    won: int | None,
    keep_going: Callable[[], bool],
) -> Strategy | None:
    """How the attackers win within *won* plies, or if that is ``None``, how they are kept from it.

    It must be true. The result is ``None`` if *keep_going* says to stop. A strategy that is too
    large raises :class:`ProofTooLargeError`.
    """
    if position.outcome():
        return Strategy((), END)
    try:
        return _Exporter(context, ours, won is not None, keep_going).run(position, won or NEVER)
    except ExportStoppedError:
        return None


class _Exporter:
    def __init__(
        self, context: SolverContext, ours: bool, winning: bool, keep_going: Callable[[], bool]
    ) -> None:
        self._context, self._ours, self._winning = context, ours, winning
        self._keep_going = keep_going
        self._nodes: list[Node] = [()]
        self._known: dict[bytes, tuple[int, int]] = {}  # each key's node, and its allowance
        self._waiting: list[tuple[int, Position, int]] = []

    def run(self, start: Position, plies: int) -> Strategy:
        self._waiting.append((0, start, plies))
        while self._waiting:
            check_strategy_size(len(self._nodes), MAX_POSITIONS)
            if not self._keep_going():
                raise ExportStoppedError
            number, position, plies = self._waiting.pop()
            children = self._children(position)
            attacking = (position.to_move == self._context.player) == self._ours
            if attacking == self._winning:
                chosen = self._branch(position, self._choose(position, children, plies), plies)
                self._nodes[number] = (chosen,)
            else:
                branches = (self._branch(position, child, plies) for child in children)
                self._nodes[number] = tuple(branch for branch in branches if branch.node != END)
        return Strategy(self._nodes, 0)

    def _children(self, position: Position) -> list[_Child]:
        nodes = self._context.survey(position, self._ours)[1:]
        keys = [key.tobytes() for key in nodes["key"]]
        rest = (nodes[field].tolist() for field in ("symmetry", "held", "won", "work"))
        return list(map(_Child, nodes["move"].tolist(), keys, *rest))

    def _choose(self, position: Position, children: list[_Child], plies: int) -> _Child:
        """A move that does the job, and adds as little to the strategy as can be told."""
        good = [c for c in children if (c.won < plies if self._winning else c.held == NEVER)]
        if good:
            return min(good, key=lambda c: (c.work >= 0, c.key not in self._known, c.work, c.won))
        move = self._search_again(position, plies).move
        return next(child for child in children if move and child.action == move.action)

    def _search_again(self, position: Position, plies: int) -> PlyBounds:
        for limit in range(1, plies + 1) if self._winning else (None,):
            search = ProofSearch(self._context, position, self._ours, 1, limit)
            while search.finding is None:
                if search.stuck or not self._keep_going():
                    raise ExportStoppedError
                search.run(0, _SLICE)
                self._context.table.grow()
            if search.finding.move:
                return search.finding
        raise AssertionError(f"the solver has contradicted itself at {position!r}")

    def _branch(self, position: Position, child: _Child, plies: int) -> Branch:
        if child.work < 0:
            return Branch(child.action)
        allowance = min(child.won, plies - 1) if self._winning else NEVER
        symmetry = self._context.symmetry(child.symmetry)
        if child.key not in self._known or self._known[child.key][1] > allowance:
            rules = position.rules
            after = position.play_unchecked(rules.moves[child.action])
            self._known[child.key] = len(self._nodes), allowance
            self._waiting.append(
                (len(self._nodes), rules.symmetries[symmetry].position(after), allowance)
            )
            self._nodes.append(())
        return Branch(child.action, self._known[child.key][0], symmetry)
