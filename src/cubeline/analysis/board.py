"""The analysis board: every legal move's value, proved or estimated, as it is found.

The solver and the engine take turns. What the solver proves goes into a
:class:`~cubeline.analysis.proof_cache.ProofCache`, so that the next position starts from it. All
values here are for the move's maker, and count the move itself.
"""

import math
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from cubeline.analysis.estimates import Estimates, deepening, estimate_moves
from cubeline.analysis.proof_cache import ProofCache, packed
from cubeline.limit import Limit, Stop
from cubeline.proofs import Proof, follow, shipped
from cubeline.proofs.follow import Plan
from cubeline.proofs.values import DRAW, ProvedValue, Value, quickest_plan
from cubeline.rules import Game, Move, Position
from cubeline.rules.tactics import canonical, equivalent_moves
from cubeline.solver import Solution, solving, solving_moves
from cubeline.steps import Slices, quietly

_MEMORY_MB = 96  # half of which the solver's tables get
_FIRST_NODES = 150_000
_ENGINE_NODES_PER_SECOND = 400_000
# The shares of the time for the engine, and for the search of the position as a whole.
_ENGINE_SHARE, _POSITION_SHARE = 1 / 3, 1 / 4
_REPORT_SECONDS = 0.3
# What is proved is carried between positions that are up to so many plies apart.
_HISTORY = 64
# For the best line: its length if nothing is proved and at most, and the search of each move.
_GUESSED_PLIES, _MOST_PLIES = 8, 64
_SOLVER_NODES, _ENGINE_NODES, _LINE_MEMORY_MB = 200_000, 40_000, 16


@dataclass(frozen=True, slots=True)
class RatedMove:
    """A legal move. It has an *estimate*, from -1 to 1, only while its value is unknown."""

    move: Move
    proved: ProvedValue
    estimate: float | None


@dataclass(frozen=True, slots=True, kw_only=True)
class BoardReport:
    """Every legal move, best first, and the *line* that the first begins."""

    moves: tuple[RatedMove, ...]
    line: tuple[Move, ...]
    #: The plies that the estimates look ahead.
    depth: int
    #: Whether some position has stood twice. Values take account of that only for this move.
    repeated: bool


_Reports: TypeAlias = Generator[BoardReport | None, None, None]


def analysing(
    game: Game, *, seconds: float, stop: Stop | None = None, cache: ProofCache | None = None
) -> _Reports:
    """Value each move of an unfinished *game*, a slice at a time, with no thread.

    It yields a report at every change, and ``None`` at the pauses between. It ends when all is
    proved, after *seconds*, or once *stop* is set. Only the last of these can come before the first
    report.

    One player's win is told of only once its strategy is in the *cache*. So with the same cache,
    each position that follows has the win from its first report, with fewer plies to go.
    """
    yield from _BoardAnalysis(
        game.copy(), Limit(seconds=seconds, stop=stop), cache or ProofCache()
    ).run()


class _BoardAnalysis:
    def __init__(self, game: Game, limit: Limit, cache: ProofCache) -> None:
        self._game, self._cache, self._kept = game, cache, dict[Move, ProvedValue]()
        # The first report is made however late it is, so the work for it heeds only the signal.
        self._limit, self._stop = limit, Limit(stop=limit.stop)
        self._seconds = limit.seconds or 0
        self._alike = equivalent_moves(game.position)
        self._values = dict.fromkeys(self._alike.values(), ProvedValue())
        self._moves_to: dict[Position, list[Move]] = {}
        self._drawing = game.drawing_positions()
        self._estimates = Estimates({}, 0, 0)
        self._engine_seconds, self._report_due = 0.0, 0.0
        self._lines: dict[tuple[Move, str, int | None], tuple[Move, ...]] = {}
        self._told: BoardReport | None = None
        nodes = int(self._seconds * _ENGINE_NODES_PER_SECOND)
        estimate = partial(deepening, game.position, drawn=self._drawing)
        self._first_rounds = estimate(max_nodes=_FIRST_NODES, stop=self._stop)
        self._rounds = estimate(max_nodes=nodes, stop=limit)

    def run(self) -> _Reports:
        """Make a first report from the cache and short searches, and then spend the time."""
        game = self._game
        each = partial(solving_moves, game, memory_mb=_MEMORY_MB, threads=1, on_win=self._move_won)
        for move in self._values:
            if self._stop.is_set():
                return
            key, _ = canonical(game.position.play_unchecked(move))
            self._moves_to.setdefault(key, []).append(move)
        self._learn(self._cache.recall(game.position).items())
        promised = self._inherit()
        first = each(max_nodes=_FIRST_NODES, shortest=True, stop=self._stop)
        self._learn_each((yield from quietly(first)))
        # A shipped proof's win does not count here: a search may well find a far shorter one.
        found_win = any(known.can_win for known in self._values.values())
        self._learn_shipped()
        for estimates in self._first_rounds:
            self._estimates = estimates or self._estimates
            yield None
        if not self._bears_out(promised):
            yield from quietly(self._solve_position(self._seconds, promised.plies))
        yield from self._report()

        # One winning move is far easier to find than the value of every move.
        if self._is_open() and not found_win:
            for has_result in self._solve_position(self._seconds * _POSITION_SHARE, None):
                if has_result:
                    yield from self._between_turns()
                yield None
            yield from self._report()

        if not all(known.shortest or known.value == "draw" for known in self._values.values()):
            for solutions in each(seconds=self._seconds, stop=self._limit):
                if solutions:
                    self._learn_each(solutions)
                    yield from self._between_turns()
                yield None
            yield from self._report()

    def _solve_position(self, seconds: float, plies: int | None) -> Generator[bool, None, None]:
        """Search the position as a whole, and say at each pause whether it has a result.

        With *plies*, go on until a win is that quick.
        """
        is_quick = False

        def won(proof: Proof) -> None:
            nonlocal is_quick
            if plan := plan_of(proof):
                self._learn(of_strategy(plan, self._game.position))
                is_quick = bool(plies and plan.plies and plan.plies <= plies)

        for whole in solving(
            self._game,
            seconds=seconds,
            shortest=plies is not None,
            memory_mb=_MEMORY_MB,
            threads=1,
            stop=self._limit,
            on_win=won,
        ):
            if whole:
                self._learn(of_position(whole))
            if is_quick:
                return
            yield whole is not None

    def _move_won(self, proof: Proof) -> None:
        if plan := plan_of(proof):
            known = of_plan(plan, self._game.to_move)
            self._learn((move, known) for move in self._moves_to[canonical(proof.position)[0]])

    def _inherit(self) -> ProvedValue:
        """Take up the plan that the moves so far have kept to. Return the last move's value."""
        plan, last = None, ProvedValue()
        for position, move in self._history():
            if self._stop.is_set():
                break
            last = self._cache.recall(position).get(move, ProvedValue())
            plan = quickest_plan(last.plan, plan and plan.after(position, move))
        if plan:
            self._learn(of_strategy(plan, self._game.position))
        if self._game.rules.players > 2:  # the last mover's value does not tell the next one's
            return ProvedValue()
        if last.can_lose is False:
            self._learn((move, ProvedValue(can_win=False)) for move in self._values)
        plies = last.plies and last.plies - 1
        return ProvedValue(can_win=last.can_lose, can_lose=last.can_win, plies=plies)

    def _bears_out(self, promised: ProvedValue) -> bool:
        """Whether the moves are known to be worth what the position was shown to be worth."""
        if promised.value == "unknown":
            return True
        move = of_replies(list(self._values.values()), self._game.rules.players)
        return move.value != "unknown" and (move.plies or 0) <= (promised.plies or math.inf) + 1

    def _learn_shipped(self) -> None:
        position, proof = self._game.position, shipped.proof_for(self._game.rules)
        if proof is None:
            return
        if plan := follow.latest(proof, self._game):
            self._learn(of_strategy(plan, position))
        for move in position.legal_moves():  # it may leave the proof's start to the other player
            if move.carries and (plan := follow.locate(proof, position.play_unchecked(move))):
                self._learn([(move, of_plan(plan, position.to_move))])

    def _remember(self) -> None:
        """Keep what is known of the moves, and what follows for the moves that led here."""
        known = {move: self._values[first] for move, first in self._alike.items()}
        if known == self._kept:
            return
        self._kept = known
        self._cache.learn(self._game.position, known)
        for position, move in reversed(self._history()):
            found = of_replies(list(known.values()), position.rules.players)
            if found == ProvedValue() or self._stop.is_set():
                return
            alike = equivalent_moves(position)
            self._cache.learn(position, {m: found for m in alike if alike[m] == alike[move]})
            if not (known := self._cache.recall(position)):
                return

    def _history(self) -> list[tuple[Position, Move]]:
        return list(zip(self._game.positions, self._game.moves, strict=False))[-_HISTORY:]

    def _is_open(self) -> bool:
        return any(known.value == "unknown" for known in self._values.values())

    def _learn(self, found: Iterable[tuple[Move, ProvedValue]]) -> None:
        for move, known in found:
            self._values[self._alike[move]] |= known

    def _learn_each(self, solutions: dict[Move, Solution]) -> None:
        self._learn((move, of_move(solution)) for move, solution in solutions.items())

    def _between_turns(self) -> _Reports:
        """Let the engine go one ply deeper if it is behind with its share, and report if due."""
        now = self._limit.elapsed
        if self._is_open() and self._engine_seconds < now * _ENGINE_SHARE:
            for estimates in self._rounds:
                if estimates and estimates.depth > self._estimates.depth:
                    self._estimates = estimates
                    break
                yield None
            self._engine_seconds += self._limit.elapsed - now
        if self._limit.elapsed >= self._report_due:
            yield from self._report()

    def _report(self) -> _Reports:
        if self._stop.is_set():
            return
        self._remember()
        moves = tuple(sorted(map(self._rated, self._alike), key=self._rank, reverse=True))
        best = moves[0]
        key = best.move, best.proved.value, best.proved.plies
        if key not in self._lines:
            yield self._if_changed(moves, (best.move,))  # the marks need not wait for the line
            self._lines[key] = yield from best_line(
                self._game, best.move, best.proved, self._stop, self._cache
            )
        yield self._if_changed(moves, self._lines[key])
        self._report_due = self._limit.elapsed + _REPORT_SECONDS

    def _if_changed(
        self, moves: tuple[RatedMove, ...], line: tuple[Move, ...]
    ) -> BoardReport | None:
        depth, repeated = self._estimates.depth, bool(self._drawing)
        report = BoardReport(moves=moves, line=line, depth=depth, repeated=repeated)
        is_new, self._told = report != self._told, report
        return report if is_new else None

    def _rated(self, move: Move) -> RatedMove:
        known = self._values[self._alike[move]]
        if self._drawing and self._game.position.play_unchecked(move) in self._drawing:
            known = DRAW
        if known.value != "unknown":
            return RatedMove(move, known, None)
        least, most = (0.0 if can is False else 1.0 for can in (known.can_lose, known.can_win))
        return RatedMove(move, known, min(max(self._estimates.moves[move], -least), most))

    def _rank(self, rated: RatedMove) -> tuple[float, ...]:
        known, opinion = rated.proved, self._estimates.moves[rated.move]
        plies = known.plies or float("inf")
        if known.can_win:
            return 2, -plies, opinion
        if known.can_lose:
            return -2, plies, opinion
        return rated.estimate or 0, known.can_lose is False, opinion


def plan_of(proof: Proof) -> Plan | None:
    """The plan of a win that the solver has proved, in the form in which it is kept."""
    plan = Plan.of(proof)
    return plan and replace(plan, strategy=packed(plan.strategy))


# How play might go on after a move.


def best_line(
    game: Game, first: Move, known: ProvedValue, stop: Stop, cache: ProofCache
) -> Slices[tuple[Move, ...]]:
    """The line that begins with *first*, of which so much is *known*.

    A proved line never throws its value away, nor outlasts its plies. Without a plan to follow, it
    breaks off where the next move cannot be proved again quickly.
    """
    player, trial, plan = game.to_move, game.copy(), known.plan
    line = [trial.play(first)]
    length = min(known.plies or _GUESSED_PLIES, _MOST_PLIES)
    while len(line) < length and not trial.outcome() and not stop.is_set():
        position, left = trial.position, known.plies and known.plies - len(line)
        options = cache.recall(position)
        if plan:
            for each, its in of_strategy(plan, position):
                options[each] = options.get(each, ProvedValue()) | its
        if known.value == "unknown":
            move = _guess(trial, stop)
        else:
            move = yield from _keeping(known.value, left, trial, player, options, stop)
        if move is None:
            break
        if known.value == "draw" and game.rules.players == 2:
            cache.learn(position, {move: DRAW})
        plan = options.get(move, ProvedValue()).plan
        line.append(trial.play(move))
        yield
    return tuple(line)


def _guess(game: Game, stop: Stop) -> Move | None:
    return next(iter(estimate_moves(game.position, max_nodes=_ENGINE_NODES, stop=stop)), None)


def _keeping(
    value: Value,
    left: int | None,
    game: Game,
    player: int,
    options: dict[Move, ProvedValue],
    stop: Stop,
) -> Slices[Move | None]:
    """A move that keeps *value* for *player*, within the plies that are *left*."""
    wins = {move: known.plies or 0 for move, known in options.items() if known.can_win}
    if wins and min(wins.values()) <= (left or _MOST_PLIES):
        return min(wins, key=wins.__getitem__)
    steps = solving(
        game,
        player=player,
        max_nodes=_SOLVER_NODES,
        shortest=True,
        memory_mb=_LINE_MEMORY_MB,
        threads=1,
        stop=stop,
    )
    found = yield from quietly(steps)
    if value == "draw":
        return found.best if found.value == "draw" else None
    if (game.to_move == player) != (value == "win"):  # the loser has nothing to throw away
        return found.best or _guess(game, stop)
    # A line that one player wins goes on only by a plan, so that each of its positions has one.
    is_league = value == "loss" and game.rules.players > 2
    is_quick = found.value == value and (found.plies or 0) <= (left or _MOST_PLIES)
    return found.best if is_league and is_quick else None


# What follows for a move from a strategy, a solution, or the replies to it.


def of_plan(plan: Plan, mover: int) -> ProvedValue:
    """Of the move by *mover* after which *plan* holds."""
    wins, plies = plan.winner == mover, None if plan.plies is None else plan.plies + 1
    return ProvedValue(can_win=wins, can_lose=not wins, plies=plies, plan=plan)


def of_strategy(plan: Plan, position: Position) -> Iterator[tuple[Move, ProvedValue]]:
    """Where *plan* holds for *position*: the winner's move, or every move of another player's."""
    own = plan.move(position)
    for move in [own] if own else position.legal_moves():
        if after := plan.after(position, move):
            yield move, of_plan(after, position.to_move)


def of_move(solution: Solution) -> ProvedValue:
    """From one of ``solve_moves``' solutions. One player's win is left to :func:`of_plan`."""
    bounds = ProvedValue(
        no_win_within=solution.no_win_within, no_loss_within=solution.no_loss_within
    )
    if solution.can_win or (solution.can_lose and solution.position.rules.players == 2):
        return bounds
    return replace(
        bounds, can_win=solution.can_win, can_lose=solution.can_lose, plies=solution.plies
    )


def of_replies(replies: list[ProvedValue], players: int) -> ProvedValue:
    """Of a move, from what is known of every one of the *replies* to it."""
    if wins := [reply for reply in replies if reply.can_win]:
        plies = min((reply.plies + 1 for reply in wins if reply.plies), default=None)
        return ProvedValue.loss(plies)
    if players > 2:  # the next player's loss may be anyone's win
        return ProvedValue()
    if all(reply.can_lose for reply in replies):
        lengths = [reply.plies for reply in replies if reply.plies]
        plies = max(lengths) + 1 if len(lengths) == len(replies) else None
        return ProvedValue.win(plies)
    return ProvedValue(
        can_win=False if any(reply.can_lose is False for reply in replies) else None,
        can_lose=False if all(reply.can_win is False for reply in replies) else None,
    )


def of_position(solution: Solution) -> Iterator[tuple[Move, ProvedValue]]:
    """What the value of a position, for the player to move, says of each move.

    None does better than the position, and the best does as well.
    """
    whole = replace(of_move(solution), no_loss_within=0)
    ceiling = ProvedValue(can_win=whole.can_win, no_win_within=solution.no_win_within)
    for move in solution.position.legal_moves():
        attained = whole.can_lose is False and move == solution.best
        yield move, whole if attained or whole.can_lose else ceiling
