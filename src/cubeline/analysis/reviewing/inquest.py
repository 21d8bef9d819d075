"""Spending a review's budget: a glance at every position, then work where the value changes."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from cubeline.analysis.estimates import estimate_moves
from cubeline.analysis.ledger import GLANCE, Ledger
from cubeline.proofs import follow, shipped
from cubeline.rules import Game, Move, Position

#: Of a longer game, only the last so many moves are reviewed.
MAX_PLIES = 200

# The engine's nodes for all the estimates together, and for one at most.
_ESTIMATES, _ONE_ESTIMATE = 3_000_000, 150_000
# A search cannot be resumed, so each is this many times the last.
_GROWTH = 4
# Where nothing suggests a change of value, and for a quicker win, a search stops at this.
_QUIET, _POLISH = 64 * GLANCE, 16 * GLANCE
# A job gets nodes in inverse proportion to its weight.
_LAST_CHANGE, _EARLIER_CHANGE, _NO_CHANGE = 1, 4, 24


class _Job(NamedTuple):
    """To search *position* for the sake of the move at *ply*."""

    weight: int
    ply: int
    kind: str
    position: Position


class Inquest:
    """The search of one game. The move at *ply*, from 0, is made in ``positions[ply]``."""

    def __init__(self, game: Game, ledger: Ledger) -> None:
        self.game, self.ledger = game, ledger
        self.positions, self.moves = game.positions, game.moves
        self.plies = range(max(game.ply - MAX_PLIES, 0), game.ply)
        #: The first ply that has been glanced at. The work goes backwards.
        self.reached = game.ply + 1
        self._estimates: dict[Position, dict[Move, float]] = {}
        self._spent: Counter[tuple[int, str]] = Counter()
        self._asked: dict[tuple[Position, bool], int] = {}

    def run(self, on_step: Callable[[], None]) -> None:
        """Work until there is nothing left to try, or no budget. The glances are always made."""
        ledger = self.ledger
        self._follow_shipped_proof()
        for ply in reversed(range(self.plies.start, self.game.ply + 1)):
            if ledger.stopped:
                return
            ledger.examine(self.positions[ply], GLANCE)
            if ply in self.plies:
                ledger.link(self.positions[ply], self.moves[ply])
            if not ledger.is_settled(self.positions[ply]) or self.game.rules.players > 2:
                self.estimates(self.positions[ply])
            self.reached = ply
            on_step()
        self._infer()
        while self.plies and ledger.spent < 1 and not ledger.stopped:
            job = min(self._jobs(), key=self._age, default=None)
            if job is None:
                return
            self._do(job)
            self._infer()
            on_step()

    def estimates(self, position: Position) -> dict[Move, float]:
        """The engine's opinion of each move, best first."""
        if position not in self._estimates:
            nodes = min(_ESTIMATES // (len(self.plies) + 1), _ONE_ESTIMATE)
            self._estimates[position] = estimate_moves(
                position, max_nodes=nodes, stop=self.ledger.stop
            )
        return self._estimates[position]

    def alternative(self, ply: int) -> Move | None:
        """The most promising move but the one played, of those that are not known to lose."""
        position, ledger = self.positions[ply], self.ledger
        facts, played = ledger[position], self.moves[ply]
        if facts.best and facts.best != played and position.to_move in facts.safe:
            return facts.best
        ranked = self.estimates(position) or position.legal_moves()
        return ledger.survivor(position, (move for move in ranked if move != played))

    def _follow_shipped_proof(self) -> None:
        proof, ledger = shipped.proof_for(self.game.rules), self.ledger
        if proof is None:
            return
        so_far = Game(self.game.start)
        for move in (*self.moves[:MAX_PLIES], None):
            position = so_far.position
            if position.to_move == proof.player:
                best = follow.winning_move(proof, so_far)
                if best is None or ledger.stopped:
                    return
                ledger.won(position, proof.player, None, best)
                after = position.play_unchecked(best)
                for symmetry in position.rules.symmetries:
                    ledger.won(symmetry.position(after), proof.player, None)
            if move:
                so_far.play(move)

    def _infer(self) -> None:
        for ply in (*self.plies, *reversed(self.plies)):
            self.ledger.link(self.positions[ply], self.moves[ply])
        for ply in reversed(self.plies):
            if self._walks_into_loss(ply):
                self._weigh_alternatives(ply)
            self.ledger.link(self.positions[ply], self.moves[ply])

    def _weigh_alternatives(self, ply: int) -> None:
        """A move that is safe makes its position so, and if all lose, the position is lost."""
        position, ledger = self.positions[ply], self.ledger
        if move := self.alternative(ply):
            ledger.link(position, move)
            return
        ends = {move: ledger[position.play_unchecked(move)] for move in position.legal_moves()}
        winner, *others = {facts.winner for facts in ends.values()}
        if winner and not others:
            plies = {move: facts.plies or 0 for move, facts in ends.items()}
            is_known = all(facts.plies is not None for facts in ends.values())
            longest = max(plies, key=plies.__getitem__)
            ledger.won(position, winner, plies[longest] + 1 if is_known else None, longest)

    def _walks_into_loss(self, ply: int) -> bool:
        mover, (before, after) = self.positions[ply].to_move, self.positions[ply : ply + 2]
        return self.ledger[after].is_lost_for(mover) and not self.ledger[before].is_lost_for(mover)

    def _jobs(self) -> Iterator[_Job]:
        ledger, weight = self.ledger, _LAST_CHANGE
        for ply in reversed(self.plies):
            before, after = self.positions[ply : ply + 2]
            mover = before.to_move
            falls = self._walks_into_loss(ply)
            lets_go = ledger[before].winner == mover != ledger[after].winner
            for position in (before, after) if falls or lets_go else ():
                if ledger[position].plies and (position, True) not in self._asked:
                    yield _Job(0, ply, "polish", position)
            if falls and mover not in ledger[before].safe:
                if not ledger.is_settled(before):
                    yield _Job(weight, ply, "before", before)
                if move := self.alternative(ply):
                    instead = before.play_unchecked(move)
                    if not ledger.is_settled(instead):
                        yield _Job(2 * weight, ply, "instead", instead)
                weight = _EARLIER_CHANGE
            is_last = ply + 1 == self.game.ply
            if (is_last or (lets_go and ledger[before].plies)) and not ledger.is_settled(after):
                yield _Job(_EARLIER_CHANGE, ply, "after", after)
            if not ledger.is_settled(before) and self._asked.get((before, False), 0) < _QUIET:
                yield _Job(_NO_CHANGE, ply, "before", before)

    def _nodes(self, job: _Job) -> int:
        if job.kind == "polish":
            return _POLISH
        return _GROWTH * self._asked.get((job.position, False), GLANCE)

    def _age(self, job: _Job) -> int:
        return job.weight * (self._spent[job.ply, job.kind] + self._nodes(job))

    def _do(self, job: _Job) -> None:
        nodes, before, shortest = self._nodes(job), self.ledger.nodes, job.kind == "polish"
        self.ledger.examine(job.position, nodes, shortest=shortest)
        self._asked[job.position, shortest] = nodes
        self._spent[job.ply, job.kind] += self.ledger.nodes - before
