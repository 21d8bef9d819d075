"""One spell of analysis: the solver and the engine take turns, and report as they go."""

import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from cubeline.analysis.board import facts
from cubeline.analysis.board.facts import Facts
from cubeline.analysis.board.lines import best_line
from cubeline.analysis.estimates import Estimates, deepening
from cubeline.analysis.solving import Solution, solve, solve_moves
from cubeline.analysis.twins import twins
from cubeline.rules import Game, Move, Position

_MEMORY_MB = 96  # half of which the solver's tables get
_GLANCE_NODES = 150_000
_ENGINE_NODES_PER_SECOND = 400_000
# The shares of the time for the engine, and for the search of the position as a whole.
_ENGINE_SHARE, _POSITION_SHARE = 1 / 3, 1 / 4
_REPORT_SECONDS = 0.3


@dataclass(frozen=True, slots=True)
class Valued:
    """A legal move. It has an *estimate*, from -1 to 1, only while its value is unknown."""

    move: Move
    facts: Facts
    estimate: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """Every legal move, best first, and the *line* that the first begins."""

    moves: tuple[Valued, ...]
    line: tuple[Move, ...]
    #: The plies that the estimates look ahead.
    depth: int
    #: Whether some position has stood twice. Values take account of that only for this move.
    repeated: bool


def assess(
    game: Game,
    tell: Callable[[Report], None],
    *,
    seconds: float,
    stop: threading.Event | None = None,
) -> None:
    """Value each move of an unfinished *game*, and *tell* of every change, on one thread.

    It ends when all is proved, after *seconds*, or once *stop* is set. Only the last of these can
    come before the first report.
    """
    _Sitting(game, tell, seconds, stop or threading.Event()).run()


class _Deadline(threading.Event):
    """Set once *stop* is, or after so many seconds."""

    def __init__(self, stop: threading.Event, seconds: float) -> None:
        super().__init__()
        self._stop, self._end = stop, time.monotonic() + seconds

    def is_set(self) -> bool:
        return self._stop.is_set() or time.monotonic() >= self._end


class _Sitting:
    def __init__(
        self, game: Game, tell: Callable[[Report], None], seconds: float, stop: threading.Event
    ) -> None:
        self._game, self._tell, self._seconds, self._stop = game, tell, seconds, stop
        self._began, self._deadline = time.monotonic(), _Deadline(stop, seconds)
        self._twins = twins(game.position)
        self._facts = dict.fromkeys(self._twins.values(), Facts())
        self._twice = _stood_twice(game)
        self._estimates = Estimates({}, 0, 0)
        self._engine_seconds, self._report_due = 0.0, 0.0
        self._lines: dict[tuple[Move, str, int | None], tuple[Move, ...]] = {}
        self._told: Report | None = None
        nodes = int(seconds * _ENGINE_NODES_PER_SECOND)
        estimate = partial(deepening, game.position, drawn=self._twice)
        self._first_rounds = estimate(max_nodes=_GLANCE_NODES, stop=stop)
        self._rounds = estimate(max_nodes=nodes, stop=self._deadline)

    def run(self) -> None:
        game, deadline = self._game, self._deadline
        each = partial(solve_moves, game, memory_mb=_MEMORY_MB, threads=1)
        self._learn_each(each(max_nodes=_GLANCE_NODES, shortest=True, stop=self._stop))
        # A shipped proof's win does not count here: a search may well find a far shorter one.
        found_win = any(known.can_win for known in self._facts.values())
        undecided = [move for move, known in self._facts.items() if known.value == "unknown"]
        self._learn(facts.of_shipped_proof(game, undecided, lambda: not self._stop.is_set()))
        for estimates in self._first_rounds:
            self._estimates = estimates
        self._report()

        # One winning move is far easier to find than the value of every move.
        if self._is_open() and not found_win:
            whole = solve(
                game,
                seconds=self._seconds * _POSITION_SHARE,
                shortest=False,
                memory_mb=_MEMORY_MB,
                threads=1,
                stop=deadline,
                progress=lambda _: self._between_turns(),
            )
            self._learn(facts.of_position(whole))
            self._report()

        def progress(solutions: dict[Move, Solution]) -> None:
            self._learn_each(solutions)
            self._between_turns()

        if not all(known.shortest or known.value == "draw" for known in self._facts.values()):
            self._learn_each(each(seconds=self._seconds, stop=deadline, progress=progress))
            self._report()

    def _is_open(self) -> bool:
        return any(known.value == "unknown" for known in self._facts.values())

    def _learn(self, found: Iterable[tuple[Move, Facts]]) -> None:
        for move, known in found:
            self._facts[self._twins[move]] |= known

    def _learn_each(self, solutions: dict[Move, Solution]) -> None:
        self._learn((move, facts.of_move(solution)) for move, solution in solutions.items())

    def _between_turns(self) -> None:
        now = time.monotonic()
        if self._is_open() and self._engine_seconds < (now - self._began) * _ENGINE_SHARE:
            deeper = (each for each in self._rounds if each.depth > self._estimates.depth)
            self._estimates = next(deeper, self._estimates)
            self._engine_seconds += time.monotonic() - now
        if time.monotonic() >= self._report_due:
            self._report()

    def _report(self) -> None:
        if self._stop.is_set():
            return
        moves = tuple(sorted(map(self._valued, self._twins), key=self._standing, reverse=True))
        best = moves[0]
        key = best.move, best.facts.value, best.facts.plies
        if key not in self._lines:
            self._send(moves, (best.move,))  # the marks need not wait for the line
            self._lines[key] = best_line(
                self._game, best.move, best.facts, self._stop, self._deadline
            )
        self._send(moves, self._lines[key])
        self._report_due = time.monotonic() + _REPORT_SECONDS

    def _send(self, moves: tuple[Valued, ...], line: tuple[Move, ...]) -> None:
        depth, repeated = self._estimates.depth, bool(self._twice)
        report = Report(moves=moves, line=line, depth=depth, repeated=repeated)
        if report != self._told:
            self._told = report
            self._tell(report)

    def _valued(self, move: Move) -> Valued:
        known = self._facts[self._twins[move]]
        if self._twice and self._game.position.play_unchecked(move) in self._twice:
            known = facts.DRAWN
        if known.value != "unknown":
            return Valued(move, known, None)
        least, most = (0.0 if can is False else 1.0 for can in (known.can_lose, known.can_win))
        return Valued(move, known, min(max(self._estimates.moves[move], -least), most))

    def _standing(self, valued: Valued) -> tuple[float, ...]:
        known, opinion = valued.facts, self._estimates.moves[valued.move]
        plies = known.plies or float("inf")
        if known.can_win:
            return 2, -plies, opinion
        if known.can_lose:
            return -2, plies, opinion
        return valued.estimate or 0, known.can_lose is False, opinion


def _stood_twice(game: Game) -> list[Position]:
    """The positions that could come up again, and would then draw the game."""
    if not game.rules.repetition:
        return []
    pieces = sorted(game.position.cells)
    recent = dict.fromkeys(reversed(game.positions))
    return [p for p in recent if game.times_seen(p) > 1 and sorted(p.cells) == pieces]
