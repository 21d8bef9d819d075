"""Getting kernels ready ahead of their first use: read from the cache, or else compiled."""

from collections.abc import Callable
from typing import Literal, TypeAlias

from cubeline.engine.boards import for_rules
from cubeline.engine.boards.family import Family
from cubeline.engine.jit import run_compiling
from cubeline.engine.search.counting import perft
from cubeline.engine.search.driver import AlphaBeta
from cubeline.engine.search.mcts import SearchTree
from cubeline.engine.solver import qubic, score_four
from cubeline.engine.solver.driver import ProofSearch, SolverContext
from cubeline.limit import Limit
from cubeline.rules import GridRules, Rules, load


def _exercise_search(rules: Rules) -> None:
    search = AlphaBeta(rules.start(), Limit(nodes=1000))
    search.score(rules.start().legal_moves()[0], 1)
    search.forcing_plies(1, 0)
    if rules.players > 2:
        SearchTree(rules.start(), {rules.start().legal_moves()[0]: 0}, nodes=1)


def _exercise_bounded(rules: Rules) -> None:
    context = SolverContext(rules, 1, 1 << 20)
    ProofSearch(context, rules.start(), True, 1, 1).run(0, 0)
    context.table.double()


def _exercise_solver(rules: Rules) -> None:
    _exercise_bounded(rules)
    if score_four.serves(rules):
        pegs = score_four.ScoreFourSolver(rules.start(), 1, memory_bytes=1 << 20, threads=1)
        pegs.run(0, 0)
        pegs.table.double()
        return
    # Where pieces stay put, the Qubic solver takes the place of the search without a limit.
    if not qubic.serves(rules) or any(move.carries for move in rules.moves):
        ProofSearch(SolverContext(rules, 1, 1 << 20), rules.start(), True, 1).run(0, 0)
    if qubic.serves(rules):
        solver = qubic.QubicSolver(GridRules(markers=1).start(), 1, memory_bytes=0, threads=1)
        solver.run(0, 1000)
        solver.strategy(lambda: True)


#: ``bounded`` is the small part of ``solver`` that looks a fixed number of plies ahead.
KernelName: TypeAlias = Literal["search", "solver", "bounded", "perft"]

#: Numba compiles a kernel when it is first called, so each of these makes the least call of some.
_EXERCISES: dict[KernelName, Callable[[Rules], object]] = {
    "search": _exercise_search,
    "solver": _exercise_solver,
    "bounded": _exercise_bounded,
    "perft": lambda rules: perft(rules.start(), 1),
}
_ready: set[tuple[KernelName, tuple[Family, bool, bool, bool]]] = set()


def prepare(
    rules: Rules, *kernels: KernelName, on_compile: Callable[[], None] | None = None
) -> None:
    """Load these *kernels* for this game, and call *on_compile* if any must be compiled first.

    It costs nothing when they are ready. Whatever is timed calls it before the clock starts.
    """
    missing = [name for name in kernels if (name, _code_for(rules)) not in _ready]

    def exercise() -> None:
        for name in missing:
            _EXERCISES[name](rules)
            _ready.add((name, _code_for(rules)))

    if missing:
        run_compiling(exercise, on_compile or (lambda: None))


#: Between them, these need all the code of playing and solving. Those that share some are one
#: part, so that parts can be compiled side by side. The slowest come first.
PARTS: tuple[tuple[KernelName, tuple[str, ...]], ...] = (
    ("solver", ("qubic", "score-four", "turning")),
    ("solver", ("cage",)),
    ("solver", ("ttt3d",)),
    ("search", ("cage", "cage:players=3")),
    ("search", ("ttt3d", "qubic:players=3")),
    ("search", ("qubic",)),
)


def prepare_part(part: tuple[KernelName, tuple[str, ...]]) -> None:
    """Load one of :data:`PARTS`."""
    kernels, games = part
    for game in games:
        prepare(load(game), kernels)


def _code_for(rules: Rules) -> tuple[Family, bool, bool, bool]:
    """All of the rules that decides which kernels are needed."""
    turning = isinstance(rules, GridRules) and rules.turning
    return for_rules(rules)[0], turning, score_four.serves(rules), rules.players > 2
