"""What has been tried and proved at each leaf: all that a checkpoint holds."""

from dataclasses import dataclass, field
from typing import Any

from cubeline.analysis.solving.solution import Solution
from cubeline.analysis.solving.splitting.bounds import Bounds
from cubeline.analysis.solving.splitting.parts import Attempt

_GROWTH = 4


@dataclass(slots=True)
class Ledger:
    """The results that have been taken in."""

    bounds: Bounds
    nodes: int = 0
    #: Each leaf's last attempt, and whether that ended with nodes to spare.
    tried: dict[int, tuple[Attempt, bool]] = field(default_factory=dict)

    def enter(self, leaf: int, attempt: Attempt, found: Solution) -> None:
        """Take in a task's result."""
        self.bounds.learn(leaf, attempt, found)
        self.nodes += found.nodes
        self.tried[leaf] = attempt, found.nodes < attempt.nodes

    def next_attempt(self, leaf: int, plies: int | None, first: int) -> Attempt | None:
        """What to try next, beginning with *first* nodes; ``None`` if more would not help."""
        last, ended = self.tried.get(leaf, (None, False))
        if last is None or (last.plies is None) != (plies is None):
            return Attempt(first, plies)
        if not ended:
            return Attempt(_GROWTH * last.nodes, plies)
        return None if last.plies == plies else Attempt(last.nodes, plies)

    def state(self) -> dict[str, object]:
        """As JSON. Leaves go by their positions, which outlast any numbering."""
        bounds = self.bounds
        leaves = {
            str(bounds.graph.positions[leaf]): {
                "tried": tried,
                "move": bounds.moves.get(leaf),
                "sides": [
                    (s.least[leaf], s.most[leaf], s.witnesses.get(leaf)) for s in bounds.sides
                ],
            }
            for leaf, tried in self.tried.items()
        }
        return {"nodes": self.nodes, "leaves": leaves}

    def restore(self, state: dict[str, Any]) -> None:
        """Go on from what :meth:`state` gave."""
        bounds = self.bounds
        self.nodes = int(state["nodes"])
        for leaf in bounds.graph.leaves:
            position = bounds.graph.positions[leaf]
            if str(position) not in state["leaves"]:
                continue
            saved = state["leaves"][str(position)]
            self.tried[leaf] = _attempt(*saved["tried"][0]), bool(saved["tried"][1])
            if saved["move"]:
                bounds.moves[leaf] = position.rules.parse_move(saved["move"])
            for side, (least, most, witness) in zip(bounds.sides, saved["sides"], strict=True):
                side.least[leaf], side.most[leaf] = int(least), int(most)
                if side.can_win(leaf) is not None:
                    side.witnesses[leaf] = _attempt(*witness)
        bounds.settle()


def _attempt(nodes: int, plies: int | None) -> Attempt:
    return Attempt(int(nodes), None if plies is None else int(plies))
