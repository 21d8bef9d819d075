"""The search in one process, whose threads share one table.

A position's value comes from two queries, "can the player force a win?" and "can the others?", and
a draw is two noes. Each query is worked on in two ways: by iterative deepening, which finds the
quickest win and the bounds, and by a search without a limit on depth. :class:`SharedSearch` gives
turns to all of these, for one position or several.
"""

import sys
import zipfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Protocol

from cubeline.engine import cache
from cubeline.engine.jit import Records
from cubeline.engine.solver import driver, qubic, score_four
from cubeline.engine.solver.driver import PlyBounds, ProofSearch, ProofTooLargeError, SolverContext
from cubeline.engine.solver.score_four import ScoreFourSolver
from cubeline.engine.solver.table import NEVER
from cubeline.limit import Limit
from cubeline.proofs.model import Proof, Strategy
from cubeline.proofs.values import ProvedValue
from cubeline.rules import Move, Position, Rules
from cubeline.solver.checkpoints import read_array
from cubeline.solver.settings import Settings
from cubeline.solver.solution import Solution
from cubeline.steps import Slices

# Deepening finds short wins soonest. Past this many nodes it mostly just raises the bound, by two
# plies for each tenfold, so it gets a smaller share.
_SHORT, _LONG_SHARE = 300_000, 1 / 8
# What is spent on a quicker win, unless told: this many nodes, and a share of the rest.
_POLISH, _POLISH_SHARE = 10_000_000, 1 / 8
# A job's turn is a share of what it has had, within these limits. The longest is some 0.2 s.
_SHORTEST_TURN, _LONGEST_TURN, _TURN_SHARE = 2_000, 1_000_000, 1 / 3
# A thread looks at the budget after each slice. A turn of one slice is not worth sharing.
_SLICE = 20_000
# A job may have so many times its share, if that saves two threads from sharing one search.
_MOST_AHEAD = 2
_ANY_NODES = 1 << 62
_DEDICATED_SHARE = 7 / 8  # of the memory, in a game that has a solver of its own
# In Score Four, the query that is likelier to be answered yes has this share, to the other's one.
_LIKELIER_SHARE = 12
# The most positions of a Score Four certificate for ``on_win``, which holds the search up.
_PROMPT_POSITIONS = 1_000


class ProofMethod(Protocol):
    """One of the engine's searches, which runs a slice at a time in any number of threads.

    ``finding`` is the answer once there is one. A method that is ``stuck`` will find none.
    """

    @property
    def nodes(self) -> int: ...

    @property
    def finding(self) -> PlyBounds | None: ...

    @property
    def stuck(self) -> bool: ...

    def run(self, worker: int, nodes: int) -> None: ...


class _QubicMethod(qubic.QubicSolver):
    """The Qubic solver, as a method."""

    @property
    def finding(self) -> PlyBounds | None:
        if self.status == "disproved":
            return PlyBounds(NEVER, NEVER, self.move)
        return None if self.plies is None else PlyBounds(0, self.plies, self.move)

    @property
    def stuck(self) -> bool:
        return self.status == "given up"


@dataclass(frozen=True, slots=True)
class SearchResources:
    """What queries are answered with. If *dedicated_bytes* is set, each may have such a solver."""

    context: SolverContext
    threads: int
    dedicated_bytes: int | None


@dataclass(slots=True)
class _Effort:
    """The nodes that one way of answering has had, and the search that it is in the middle of."""

    nodes: int = 0
    method: ProofMethod | None = None
    given_up: bool = False


class WinQuery:
    """Whether the attackers, who are the context's player if *ours* and else all the others, win.

    They cannot within ``held`` plies, can within ``won``, and cannot at all if ``never``.
    """

    def __init__(self, resources: SearchResources, position: Position, ours: bool) -> None:
        self._resources, self.position, self._ours = resources, position, ours
        self.held, self.never = 0, False
        self.won: int | None = None
        #: The best that the mover is known to have, be it an attack or a defence.
        self.move: Move | None = None
        self.deepening, self.unlimited = _Effort(), _Effort()
        #: The solver of its own that a 4×4×4 game has, once that has been begun.
        self.dedicated: _QubicMethod | ScoreFourSolver | None = None
        self._may_dedicate = resources.dedicated_bytes is not None
        root = resources.context.survey(position, ours)[0]
        at_once = next(iter(position.winning_moves()), None)
        self._learn(PlyBounds(int(root["held"]), int(root["won"]), at_once))

    @property
    def mover_attacks(self) -> bool:
        """Whether the player to move is one of the attackers."""
        return self._attacks_at(1)

    @property
    def proved(self) -> ProvedValue:
        """The answer so far, for the attackers."""
        if self.won is None:
            return ProvedValue(can_win=False if self.never else None, no_win_within=self.held)
        return ProvedValue(can_win=True, can_lose=False, plies=self.won, no_win_within=self.held)

    def deepen(self, max_plies: int | None) -> ProofMethod:
        """The search for the next number of plies."""
        if self.deepening.method is None:
            # Most games end on the winner's move, so the plies between are only looked at last.
            plies = next(n for n in range(self.held + 1, NEVER) if self._attacks_at(n))
            plies = min(plies, max_plies or NEVER, (self.won or NEVER) - 1)
            self.deepening.method = self._search(plies)
        return self.deepening.method

    def settle(self) -> ProofMethod:
        """The search without a limit."""
        if self.unlimited.method is None:
            self.unlimited.method = self.begin_dedicated() or self._search(None)
        return self.unlimited.method

    def begin_dedicated(self) -> _QubicMethod | ScoreFourSolver | None:
        """The Score Four solver or the Qubic one, in a game that it serves, unless it gave up."""
        resources = self._resources
        if self.dedicated is None and self._may_dedicate and resources.dedicated_bytes is not None:
            attacker = resources.context.player if self._ours else 3 - resources.context.player
            solver = ScoreFourSolver if score_four.serves(self.position.rules) else _QubicMethod
            self.dedicated = solver(
                self.position,
                attacker,
                memory_bytes=resources.dedicated_bytes,
                threads=resources.threads,
            )
        return self.dedicated

    def collect(self, effort: _Effort) -> None:
        """Take in what the effort's search has found, if it has ended."""
        method = effort.method
        assert method is not None
        if isinstance(method, ScoreFourSolver) and not method.finding:
            method.table.grow()
        if finding := method.finding:
            self._learn(self._with_move(finding))
        elif not method.stuck:
            return
        elif method is self.dedicated:
            self.dedicated, self._may_dedicate = None, False
        else:
            effort.given_up = True
        effort.method = None

    def strategy(self, keep_going: Callable[[], bool], *, prompt: bool) -> Strategy | None:
        """The attackers' winning strategy, or if there is none the defenders' safe one.

        A *prompt* one is too large if parity has settled far more than can soon be spelt out.
        """
        proved = self.dedicated and self.dedicated.finding
        if self.dedicated and proved and proved.won == (NEVER if self.won is None else self.won):
            if prompt and isinstance(self.dedicated, ScoreFourSolver):
                return self.dedicated.strategy(keep_going, _PROMPT_POSITIONS)
            return self.dedicated.strategy(keep_going)
        return driver.strategy(
            self._resources.context, self.position, self._ours, self.won, keep_going
        )

    def state(self) -> dict[str, object]:
        """What a checkpoint keeps."""
        return {
            "held": self.held,
            "won": self.won,
            "never": self.never,
            "move": self.move,
            "nodes": [self.deepening.nodes, self.unlimited.nodes],
        }

    def restore(self, saved: dict[str, Any]) -> None:
        """Go on from what :meth:`state` gave."""
        self.held, self.never = int(saved["held"]), bool(saved["never"])
        self.won = None if saved["won"] is None else int(saved["won"])
        self.move = saved["move"] and self.position.rules.parse_move(saved["move"])
        self.deepening.nodes, self.unlimited.nodes = map(int, saved["nodes"])

    def _search(self, plies: int | None) -> ProofSearch:
        return ProofSearch(
            self._resources.context, self.position, self._ours, self._resources.threads, plies
        )

    def _attacks_at(self, ply: int) -> bool:
        mover = (self.position.to_move + ply - 2) % self.position.rules.players + 1
        return (mover == self._resources.context.player) == self._ours

    def _with_move(self, finding: PlyBounds) -> PlyBounds:
        """A search may come upon a win beyond its depth, and then does not name the move."""
        if finding.won == NEVER or finding.move or not self.mover_attacks:
            return finding
        children = self._resources.context.survey(self.position, self._ours)[1:]
        quickest = children[children["won"].argmin()]
        if quickest["won"] >= finding.won:  # the table has let it go, and a deeper search will do
            return finding._replace(won=NEVER)
        return finding._replace(move=self.position.rules.moves[quickest["move"]])

    def _learn(self, finding: PlyBounds) -> None:
        quicker = finding.won < (NEVER if self.won is None else self.won)
        longer = finding.held > self.held and not self.never
        if finding.move and (quicker if self.mover_attacks else longer):
            self.move = finding.move
        if quicker:
            self.won = finding.won
            self.deepening.method = None  # it may be looking for a slower win
        if finding.held == NEVER:
            self.never = True
        elif longer:
            self.held = finding.held


def polish_until(nodes: int) -> float:
    """When to stop looking for a quicker win, unless told, if the first took so many *nodes*."""
    return (1 + _POLISH_SHARE) * nodes + _POLISH


class _SearchJob(NamedTuple):
    """Something to do next. The one that has had least for its share, its *age*, comes first."""

    age: float
    query: WinQuery
    effort: _Effort
    method: Callable[[], ProofMethod]


class RootSearch:
    """A position that is being solved. *max_plies* and *shortest* are as in :class:`Settings`."""

    def __init__(
        self,
        resources: SearchResources,
        position: Position,
        max_plies: int | None,
        shortest: bool | None,
    ) -> None:
        self.position, self._player = position, resources.context.player
        self._max_plies, self._shortest = max_plies, shortest
        self.ours = WinQuery(resources, position, True)
        self.theirs = WinQuery(resources, position, False)
        self._polish_until: float | None = None

    @property
    def nodes(self) -> int:
        """How many positions have been looked at."""
        return sum(q.deepening.nodes + q.unlimited.nodes for q in (self.ours, self.theirs))

    @property
    def sole_win(self) -> int | None:
        """The plies within which one player is known to win alone, and not a league of several."""
        winner = self._winner
        is_alone = winner is self.ours or self.position.rules.players == 2
        return winner.won if winner and is_alone else None

    @property
    def _winner(self) -> WinQuery | None:
        return next((q for q in (self.ours, self.theirs) if q.won is not None), None)

    def jobs(self) -> Iterator[_SearchJob]:
        """What is left to do."""
        limit, winner = self._max_plies, self._winner
        if winner and not self._wants_polish(winner):
            return
        for query in (winner,) if winner else (self.ours, self.theirs):
            if query.never:
                continue
            share = 2 if query.mover_attacks else 1  # the move is an advantage
            deepening, unlimited = query.deepening, query.unlimited
            if not deepening.given_up and (limit is None or query.held < limit):
                age: float = deepening.nodes + max(deepening.nodes - _SHORT, 0) * (
                    1 / _LONG_SHARE - 1
                )
                yield _SearchJob(age / share, query, deepening, partial(query.deepen, limit))
            if not unlimited.given_up and limit is None and not winner:
                age = float(unlimited.nodes)
                if self._is_likelier(query):
                    age -= max(age - _SHORT, 0) * (1 - share / _LIKELIER_SHARE)
                yield _SearchJob(age / share, query, unlimited, query.settle)

    def _is_likelier(self, query: WinQuery) -> bool:
        """Whether its yes is in better sight than the other query's. A yes answers both."""
        own, other = query.dedicated, self.theirs if query is self.ours else self.ours
        if not isinstance(own, ScoreFourSolver):
            return False
        rival = other.dedicated
        return other.never or (isinstance(rival, ScoreFourSolver) and own.doubt < rival.doubt)

    def _wants_polish(self, winner: WinQuery) -> bool:
        if self._polish_until is None:
            self._polish_until = polish_until(self.nodes)
        wanted = self._shortest
        return not winner.proved.shortest and (
            self.nodes < self._polish_until if wanted is None else wanted
        )

    def solution(self, seconds: float) -> Solution:
        """What has been proved so far."""
        return Solution.of_sides(
            self.position,
            self._player,
            self.ours.proved,
            self.theirs.proved,
            best=self._best(),
            max_plies=self._max_plies,
            nodes=self.nodes,
            seconds=seconds,
        )

    def _best(self) -> Move | None:
        attack, defence = sorted((self.ours, self.theirs), key=lambda q: not q.mover_attacks)
        if attack.won is not None:
            return attack.move
        if defence.won is not None:
            return defence.move or next(iter(self.position.legal_moves()), None)
        return defence.move if defence.never else None

    def strategies(self, keep_going: Callable[[], bool], *, prompt: bool) -> dict[bool, Strategy]:
        """Those that certify all that is proved beyond bounds, or none if one cannot be had."""
        winner, strategies = self._winner, {}
        for query in [winner] if winner else [q for q in (self.ours, self.theirs) if q.never]:
            strategy = query.strategy(keep_going, prompt=prompt)
            if strategy is None:
                return {}
            strategies[(query is self.ours) == (query is winner)] = strategy
        return strategies


class SharedSearch:
    """Solves the *roots*, which are *ahead* plies on from where the *settings* count from.

    *on_win* is given the certificate of each win by one player, when it is found or shortened.
    """

    def __init__(
        self,
        rules: Rules,
        roots: Sequence[Position],
        player: int,
        settings: Settings,
        ahead: int = 0,
        on_win: Callable[[Proof], None] | None = None,
    ) -> None:
        memory, each = settings.table_bytes, None
        if qubic.serves(rules) and not settings.max_plies:
            share = int(memory * _DEDICATED_SHARE)
            memory, each = memory - share, share // max(2 * len(roots), 1)
        self._resources = SearchResources(
            SolverContext(rules, player, memory), settings.thread_count, each
        )
        plies = settings.limit(ahead).plies
        self._roots = [
            RootSearch(self._resources, root, plies, settings.shortest) for root in roots
        ]
        self._queries = [query for root in self._roots for query in (root.ours, root.theirs)]
        self._stop, self._on_win = Limit(stop=settings.stop), on_win
        self._certified: dict[RootSearch, int] = {}
        self._nodes, self._turn_over = 0, False

    def run(self, limit: Limit) -> Slices[None]:
        """Work until all is solved or *limit* is reached. At each pause, all threads are idle."""
        self._certify()  # a win at once takes no search
        # The pool starts a thread only for a task, and a search with one thread gives it none.
        with ThreadPoolExecutor(self._resources.threads, "cubeline-solver") as pool:
            while not limit.is_reached(self._nodes):
                jobs = [job for root in self._roots for job in root.jobs()]
                if not jobs:
                    return
                self._take_turn(sorted(jobs, key=lambda job: job.age), limit, pool)
                self._resources.context.table.grow()
                self._certify()
                yield

    def solutions(self, seconds: float) -> list[Solution]:
        """What has been proved of each root so far."""
        return [root.solution(seconds) for root in self._roots]

    def strategies(self, root: int = 0, *, prompt: bool = False) -> dict[bool, Strategy]:
        """Those of a root's certificate. Only the user's stop signal cuts this short."""
        return self._roots[root].strategies(lambda: not self._stop.is_set(), prompt=prompt)

    def _certify(self) -> None:
        for number, root in enumerate(self._roots):
            plies = root.sole_win
            if self._on_win and plies is not None and plies != self._certified.get(root):
                self._certified[root] = plies
                proof = None
                with suppress(ProofTooLargeError):
                    proof = root.solution(0).certified(self.strategies(number, prompt=True)).proof
                if proof:
                    self._on_win(proof)

    def _take_turn(self, jobs: list[_SearchJob], limit: Limit, pool: ThreadPoolExecutor) -> None:
        """Give a turn to the first of the *jobs*, which are in order of age.

        Threads in one search repeat some of each other's work. So each takes a job of its own that
        is not too far ahead, for as long as that turn lasts. Only the rest help with the first.
        """
        first, threads = jobs[0], self._resources.threads
        turn = max(first.effort.nodes * _TURN_SHARE, _SHORTEST_TURN)
        threads = threads if turn > _SLICE else 1
        jobs = [job for job in jobs[:threads] if job.age <= _MOST_AHEAD * first.age]
        sharing = threads - len(jobs) + 1
        most = _ANY_NODES if limit.nodes is None else -((self._nodes - limit.nodes) // len(jobs))
        turn = int(min(turn, sharing * _LONGEST_TURN, most))
        methods = [job.method() for job in jobs]
        before, self._turn_over = [method.nodes for method in methods], False
        work = partial(self._work, limit=limit)
        helpers = [
            *(pool.submit(work, methods[0], n, before[0] + turn) for n in range(1, sharing)),
            *(pool.submit(work, methods[n], 0, before[n] + most) for n in range(1, len(jobs))),
        ]
        try:
            work(methods[0], 0, before[0] + turn)
        finally:
            self._turn_over = True
            for helper in helpers:
                helper.result()
        for job, method, earlier in zip(jobs, methods, before, strict=True):
            nodes = max(method.nodes - earlier, 1)
            self._nodes += nodes
            job.effort.nodes += nodes
            if job.effort.method:  # or another job's finding has made it needless
                job.query.collect(job.effort)

    def _work(self, method: ProofMethod, worker: int, until: int, limit: Limit) -> None:
        while not (self._turn_over or limit.is_set()):
            left = until - method.nodes
            if left <= 0 or method.finding or method.stuck:
                self._turn_over = True
                return
            method.run(worker, min(left, _SLICE))

    def state(self) -> dict[str, object]:
        """What a checkpoint keeps beside the tables."""
        return {"layout": self._layout(), "questions": [each.state() for each in self._queries]}

    def arrays(self, saved: Sequence[str] = ()) -> Iterator[tuple[str, Records]]:
        """The shared table, and those of the dedicated solvers that have begun or are *saved*."""
        yield "table", self._resources.context.table.words
        for number, query in enumerate(self._queries):
            wanted = query.dedicated is not None or any(
                name.startswith(f"{number}/") for name in saved
            )
            if wanted and (solver := query.begin_dedicated()):
                yield from ((f"{number}/{name}", a) for name, a in solver.arrays().items())

    def restore(self, state: dict[str, Any], archive: zipfile.ZipFile) -> None:
        """Go on from a checkpoint. Its tables are used only if this very engine wrote them."""
        for query, saved in zip(self._queries, state["questions"], strict=True):
            query.restore(saved)
        if state["layout"] == self._layout():
            self._resources.context.table.resize(archive.getinfo("table").file_size // 8)
            for number, query in enumerate(self._queries):
                name = f"{number}/table"
                solver = name in archive.namelist() and query.begin_dedicated()
                if isinstance(solver, ScoreFourSolver):
                    solver.table.resize(archive.getinfo(name).file_size // 8)
            for name, array in self.arrays(archive.namelist()):
                read_array(array, archive, name)

    def _layout(self) -> str:
        return f"{cache.digest()} {sys.byteorder} {self._resources.dedicated_bytes}"
