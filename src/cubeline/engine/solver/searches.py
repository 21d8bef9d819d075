"""The exact searches as Python sees them: begun on a position, and run a slice at a time."""

import threading
from functools import cache, lru_cache
from importlib import import_module
from typing import NamedTuple, cast

import numpy as np

from cubeline.engine import kernels
from cubeline.engine.family import NO_MOVE
from cubeline.engine.jit import Record, Records
from cubeline.engine.solver import bounded, numbers, survey
from cubeline.engine.solver.stacks import CRAMPED, DONE, SHOWN, Stack
from cubeline.engine.solver.table import NEVER, Table
from cubeline.engine.solver.traits import Traits
from cubeline.rules import Move, Position, Rules
from cubeline.rules.base import EMPTY

_MOST_STACK_BYTES = 32 << 20
# The guide pays only in long searches: those that have passed so many nodes, and those that begin
# with so few pieces. In short ones, counting the moves that don't lose at once is twice as quick.
_GUIDED_AFTER, _OPENING = 2_000_000, 2
_building = threading.Lock()


class Finding(NamedTuple):
    """The attackers cannot win within *held* plies, and can within *won*; either may be ``NEVER``.

    *move* is the mover's way to it, if the finding is in the mover's favour.
    """

    held: int
    won: int
    move: Move | None = None


class _Kernels:
    def __init__(self, name: str) -> None:
        self.family = kernels.named(name).family
        self.traits = cast(Traits, import_module(f"cubeline.engine.solver.{name}"))
        self.bounded = bounded.build(self.family, self.traits)
        self.numbers = numbers.build(self.family, self.traits)
        self.survey = survey.build(self.family, self.traits)


_named = cache(_Kernels)


@lru_cache(maxsize=64)
def _for_rules(rules: Rules) -> tuple[_Kernels, Record, Record]:
    family, t = kernels.for_rules(rules)
    with _building:
        compiled = _named(family.name)
    return compiled, t, compiled.traits.tables(rules)


class Ground:
    """What the searches of one game share, when *player* stands against all the others."""

    def __init__(self, rules: Rules, player: int, memory_bytes: int) -> None:
        self.rules, self.player = rules, player
        self.kernels, self.t, self.s = _for_rules(rules)
        self.table = Table(self.kernels.traits.KEY_WORDS, memory_bytes)
        #: Whether a search has been long enough for the guide. All then use it.
        self.guided = False
        self._surveyor = self.stack()

    def stack(self) -> Stack:
        """A new stack for this game."""
        return Stack(self.kernels.family.BOARD, self.kernels.traits.KEY_WORDS)

    def survey(self, position: Position, ours: bool, stack: Stack | None = None) -> Records:
        """The node of *position*, then one for each legal move. The next survey overwrites them.

        The attacker is the player if *ours*, and otherwise all the others.
        """
        stack = stack or self._surveyor
        w, alone = stack.worker, 1 << self.player - 1
        w["attackers"] = alone if ours else (1 << self.rules.players) - 1 - alone
        w["side"] = ours
        self.kernels.family.write(self.t, position, stack.boards[0])
        count = self.kernels.survey(self.t, self.s, w, stack.boards, stack.nodes, self.table.words)
        return stack.nodes[: count + 1]

    def symmetry(self, code: int) -> int:
        """The index of the symmetry that takes a node's position to the one its key spells."""
        return self.kernels.traits.symmetry(self.rules, code)


class Search:
    """One question about an unfinished position in which the mover cannot win at once.

    It is asked for so many *plies*, or without a limit. ``finding`` is the answer, once known.
    """

    def __init__(
        self, ground: Ground, position: Position, ours: bool, threads: int, plies: int | None = None
    ) -> None:
        self._ground, self._position, self._ours, self._plies = ground, position, ours, plies
        self._kernel = ground.kernels.numbers if plies is None else ground.kernels.bounded
        ground.guided |= len(position.cells) - position.cells.count(EMPTY) <= _OPENING
        self._stacks: dict[int, Stack] = {}
        self._paths = np.zeros((threads, SHOWN), np.uint64)
        self.finding: Finding | None = None
        #: Whether a line has outgrown the memory for it, so that the search cannot go on.
        self.stuck = False

    @property
    def nodes(self) -> int:
        """How many positions have been looked at."""
        return sum(int(stack.worker["nodes"]) for stack in list(self._stacks.values()))

    def run(self, worker: int, nodes: int) -> None:
        """Search about so many *nodes*. Each thread calls this with its own *worker*, from 0."""
        ground, stack = self._ground, self._stacks.get(worker) or self._begin(worker)
        w, shared = stack.worker, (ground.table.words, self._paths)
        if w["nodes"] >= _GUIDED_AFTER:
            ground.guided = True
        w["guided"] = ground.guided
        state = self._kernel(ground.t, ground.s, w, *stack.arrays, *shared, w["nodes"] + nodes)
        if state == DONE:
            root, best = stack.nodes[0], int(stack.frames[0]["best"])
            move = None if best == NO_MOVE else ground.rules.moves[best]
            self.finding = Finding(int(root["held"]), int(root["won"]), move)
        elif state == CRAMPED and not stack.grow(_MOST_STACK_BYTES):
            self.stuck = True

    def _begin(self, worker: int) -> Stack:
        stack = self._ground.stack()
        root = self._ground.survey(self._position, self._ours, stack)[0]
        assert root["held"] != NEVER and root["won"] == NEVER
        w, frame = stack.worker, stack.frames[0]
        w["index"], w["entering"], w["marks"] = worker, True, 1
        frame["first"], frame["depth"] = 1, self._plies or 0
        frame["proof_limit"] = frame["disproof_limit"] = np.inf
        self._stacks[worker] = stack
        return stack
