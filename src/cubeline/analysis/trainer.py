"""Learning a shipped proof's win: the lines to learn, and judging a move along them.

The learner is the first player. There is a line for each distinct reply to the proof's first move,
in which the defender then holds out for as long as the proof allows. The learner may leave it by
any move that the solver proves to win, and the defender then plays against the solver's strategy.

``python -m cubeline.analysis.trainer`` writes the lines that ship.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from cubeline.analysis.board import of_plan, plan_of
from cubeline.analysis.position_table import nodes_in_a_second
from cubeline.analysis.proof_cache import ProofCache
from cubeline.limit import Stop
from cubeline.proofs import Proof, follow, shipped
from cubeline.proofs.follow import Plan
from cubeline.proofs.model import END
from cubeline.puzzles import lines
from cubeline.puzzles.lines import Line
from cubeline.rules import Game, Move, Position, load
from cubeline.rules.tactics import canonical, loses_at_once, symmetries_between
from cubeline.solver import Solution, solving
from cubeline.steps import Slices, quietly

#: A move gets so many seconds' worth of the solver's nodes, and at most so many seconds.
SECONDS_WORTH, MAX_SECONDS = 2, 8

_LEARNER = 1
_QUICK_NODES, _MEMORY_MB = 300_000, 96

#: - ``won``: the learner has a line, by this move or by the reply that it forces.
#: - ``keeps``: it is proved to keep the win.
#: - ``loses``: the defender is proved to win, or has won.
#: - ``draws``: the game is drawn, by this move or by the reply.
#: - ``no-win``: it is proved that the learner can no longer force a win.
#: - ``unknown``: the search ran out.
TrainerVerdict: TypeAlias = Literal["won", "keeps", "loses", "draws", "no-win", "unknown"]


@dataclass(frozen=True, slots=True)
class TrainerAnswer:
    """The *verdict* on a move, and the defender's reply or the whole refutation as a *line*."""

    verdict: TrainerVerdict
    line: tuple[Move, ...] = ()
    #: ``keeps``: the learner wins within so many plies after the reply. ``loses``: the defender
    #: does after the move. ``unknown``: the learner does not, the move included.
    plies: int | None = None
    #: For ``keeps``, a move that wins after the reply.
    hint: Move | None = None


def judging(
    line: Line, game: Game, cache: ProofCache, *, stop: Stop | None = None
) -> Slices[TrainerAnswer]:
    """Judge the last move of *game*, which is the learner's, and answer it."""
    if game.outcome():
        return _ended(game, ())
    plan, solution = _known_plan(game, cache), None
    if plan is None:
        plan, solution = yield from _search(game.position, stop)
        if plan:
            cache.learn(game.positions[-2], {game.moves[-1]: of_plan(plan, _LEARNER)})
    if plan and plan.winner == _LEARNER:
        return _defend(line, game.copy(), plan)
    if plan:
        return TrainerAnswer("loses", tuple(_played_out(plan, game.position)), plan.plies)
    assert solution
    reply = (solution.best,) if solution.best else ()
    if solution.can_lose:
        return TrainerAnswer("loses", reply, solution.plies)
    if solution.can_win is False:
        return TrainerAnswer("no-win", reply)
    return TrainerAnswer("unknown", plies=solution.no_win_within + 1)


def _ended(game: Game, replies: tuple[Move, ...]) -> TrainerAnswer:
    outcome = game.outcome()
    assert outcome
    if outcome.winner is None:
        return TrainerAnswer("draws", replies)
    return TrainerAnswer("won" if outcome.winner == _LEARNER else "loses", replies)


def _known_plan(game: Game, cache: ProofCache) -> Plan | None:
    """The learner's plan from the shipped proof, or from an earlier search of one of the moves."""
    proof = shipped.proof_for(game.rules)
    assert proof
    plan = Plan.of(proof)
    for position, move in zip(game.positions, game.moves, strict=False):
        plan = plan and plan.after(position, move)
        if plan is None and (known := cache.recall(position).get(move)) and known.plan:
            plan = known.plan if known.plan.winner == _LEARNER else None
    return plan or follow.latest(proof, game)


def _search(position: Position, stop: Stop | None) -> Slices[tuple[Plan | None, Solution]]:
    """Look briefly for the quickest win by either side, and then at length for any."""
    plans: list[Plan | None] = [None]

    def won(proof: Proof) -> None:
        plans.append(plan_of(proof))

    most, held = SECONDS_WORTH * nodes_in_a_second(position.rules), 0
    for nodes in (_QUICK_NODES, most):
        steps = solving(
            position,
            player=_LEARNER,
            max_nodes=nodes,
            seconds=MAX_SECONDS,
            shortest=nodes == _QUICK_NODES,
            memory_mb=_MEMORY_MB,
            threads=1,
            stop=stop,
            on_win=won,
        )
        solution = yield from quietly(steps)
        held = max(held, solution.no_win_within)
        if solution.value != "unknown":
            break
    return plans[-1], replace(solution, no_win_within=held)


def _defend(line: Line, game: Game, plan: Plan) -> TrainerAnswer:
    before, lengths = game.position, _Lengths()
    reply = _along(line, game) or _longest_defence(plan, before, lengths)
    game.play(reply)
    if game.outcome():
        return _ended(game, (reply,))
    following = plan.after(before, reply)
    assert following
    plies = 1 if game.position.winning_moves() else lengths.of(following)
    return TrainerAnswer("keeps", (reply,), plies, following.move(game.position))


def _along(line: Line, game: Game) -> Move | None:
    """The line's own reply, if the game stands as the line did, but for a symmetry."""
    if game.ply >= len(line.moves):
        return None
    views = symmetries_between(Game(line.game, line.moves[: game.ply]).position, game.position)
    return views[0].move(line.moves[game.ply]) if views else None


class _Lengths:
    """The longest way through a strategy from each of its nodes.

    A plan's own number of plies is a bound for the whole proof, which is far too high near the end.
    """

    def __init__(self) -> None:
        self._known: dict[tuple[int, bool], int] = {}

    def of(self, plan: Plan) -> int:
        """The plies within which *plan* wins. All the plans must be of one strategy."""
        nodes, known = plan.strategy.nodes, self._known

        def longest(node: int, is_winners_turn: bool) -> int:
            if node == END:  # the winner has won, or is about to
                return int(is_winners_turn)
            if (node, is_winners_turn) not in known:
                known[node, is_winners_turn] = plan.plies or 0  # should the nodes form a circle
                following = {branch.node for branch in nodes[node]} or {END}
                known[node, is_winners_turn] = 1 + max(
                    longest(each, not is_winners_turn) for each in following
                )
            return known[node, is_winners_turn]

        if plan.image.outcome():
            return 0
        found = longest(plan.node, plan.image.to_move == plan.player)
        return min(found, plan.plies or found)


def _longest_defence(plan: Plan, position: Position, lengths: _Lengths) -> Move:
    def length(move: Move) -> int:
        following = plan.after(position, move)
        return lengths.of(following) if following else 0

    ranked = sorted(position.legal_moves(), key=length, reverse=True)
    return next((move for move in ranked if not loses_at_once(position, move)), ranked[0])


def _played_out(plan: Plan | None, position: Position) -> Iterator[Move]:
    """The winner's moves, against the longest defence, to the end of the game."""
    lengths = _Lengths()
    while plan and not position.outcome():
        yield (move := plan.move(position) or _longest_defence(plan, position, lengths))
        plan, position = plan.after(position, move), position.play_unchecked(move)


def make_lines(name: str) -> Iterator[Line]:
    """The lines of the shipped proof of the game *name*, in the order of their first replies."""
    start = load(name).start()
    proof = shipped.proof_for(start.rules)
    plan = proof and Plan.of(proof)
    first = start.rules.parse_move(lines.GAMES[name])
    assert plan
    position, plan, seen = start.play(first), plan.after(start, first), set()
    assert plan
    for reply in position.legal_moves():
        after = position.play_unchecked(reply)
        if (key := canonical(after)[0]) not in seen:
            seen.add(key)
            yield Line(name, (first, reply, *_played_out(plan.after(position, reply), after)))


if __name__ == "__main__":
    lines.save(line for name in lines.GAMES for line in make_lines(name))
