"""One side's question about one position: can it force a win?"""

from collections.abc import Callable
from dataclasses import dataclass

from cubeline.analysis.solving.methods import Method, Proving
from cubeline.engine.solver import export
from cubeline.engine.solver.searches import Finding, Ground, Search
from cubeline.engine.solver.table import NEVER
from cubeline.proofs.model import Strategy
from cubeline.rules import Move, Position


@dataclass(frozen=True, slots=True)
class Means:
    """What questions are answered with. If *prover_bytes* is set, each may have a prover."""

    ground: Ground
    threads: int
    prover_bytes: int | None


@dataclass(slots=True)
class Effort:
    """The nodes that one way of answering has had, and the search that it is in the middle of."""

    nodes: int = 0
    method: Method | None = None
    given_up: bool = False


class Question:
    """Whether the attackers, who are the ground's player if *ours* and else all the others, win.

    They cannot within ``held`` plies, can within ``won``, and cannot at all if ``never``.
    """

    def __init__(self, means: Means, position: Position, ours: bool) -> None:
        self._means, self.position, self._ours = means, position, ours
        self.held, self.never = 0, False
        self.won: int | None = None
        #: The best that the mover is known to have, be it an attack or a defence.
        self.move: Move | None = None
        self.deepening, self.unlimited = Effort(), Effort()
        self._proving: Proving | None = None
        self._may_prove = means.prover_bytes is not None
        root = means.ground.survey(position, ours)[0]
        self._learn(Finding(int(root["held"]), int(root["won"]), _winning_move(position)))

    @property
    def mover_attacks(self) -> bool:
        """Whether the player to move is one of the attackers."""
        return self._attacks_at(1)

    @property
    def shortest(self) -> bool:
        """Whether the attackers win, and are known to have no quicker way."""
        return self.won is not None and self.held >= self.won - 1

    @property
    def has_prover(self) -> bool:
        """Whether a prover has been begun."""
        return self._proving is not None

    def deepen(self, max_plies: int | None) -> Method:
        """The search for the next number of plies."""
        if self.deepening.method is None:
            # Most games end on the winner's move, so the plies between are only looked at last.
            plies = next(n for n in range(self.held + 1, NEVER) if self._attacks_at(n))
            plies = min(plies, max_plies or NEVER, (self.won or NEVER) - 1)
            self.deepening.method = self._search(plies)
        return self.deepening.method

    def settle(self) -> Method:
        """The search without a limit."""
        if self.unlimited.method is None:
            self.unlimited.method = self.proving() or self._search(None)
        return self.unlimited.method

    def proving(self) -> Proving | None:
        """The prover, in a game that has one, unless it has given up."""
        means = self._means
        if self._proving is None and self._may_prove and means.prover_bytes is not None:
            attacker = means.ground.player if self._ours else 3 - means.ground.player
            self._proving = Proving(self.position, attacker, means.prover_bytes, means.threads)
        return self._proving

    def collect(self, effort: Effort) -> None:
        """Take in what the effort's search has found, if it has ended."""
        method = effort.method
        assert method is not None
        if finding := method.finding:
            self._learn(self._with_move(finding))
        elif not method.stuck:
            return
        elif method is self._proving:
            self._proving, self._may_prove = None, False
        else:
            effort.given_up = True
        effort.method = None

    def strategy(self, keep_going: Callable[[], bool]) -> Strategy | None:
        """The attackers' winning strategy, or if there is none the defenders' safe one."""
        proved = self._proving and self._proving.finding
        if self._proving and proved and proved.won == (NEVER if self.won is None else self.won):
            return self._proving.strategy(keep_going)
        return export.strategy(self._means.ground, self.position, self._ours, self.won, keep_going)

    def _search(self, plies: int | None) -> Search:
        return Search(self._means.ground, self.position, self._ours, self._means.threads, plies)

    def _attacks_at(self, ply: int) -> bool:
        mover = (self.position.to_move + ply - 2) % self.position.rules.players + 1
        return (mover == self._means.ground.player) == self._ours

    def _with_move(self, finding: Finding) -> Finding:
        """A search may come upon a win beyond its depth, and then does not name the move."""
        if finding.won == NEVER or finding.move or not self.mover_attacks:
            return finding
        children = self._means.ground.survey(self.position, self._ours)[1:]
        quickest = children[children["won"].argmin()]
        if quickest["won"] >= finding.won:  # the table has let it go, and a deeper search will do
            return finding._replace(won=NEVER)
        return finding._replace(move=self.position.rules.moves[quickest["move"]])

    def _learn(self, finding: Finding) -> None:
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


def _winning_move(position: Position) -> Move | None:
    for move in position.legal_moves():
        outcome = position.play_unchecked(move).outcome()
        if outcome and outcome.winner == position.to_move:
            return move
    return None
