"""What is proved of every node of a graph, from what is proved of its leaves.

A side's *distance* is the plies in which it can force a win, or ``NEVER``. An inner node's is one
more than the least of its children's if the side is to move, and than the greatest if not. These
equations are solved downwards from ``NEVER``, so a cycle wins for nobody. The solution rises and
falls with the leaves' distances: from their lower bounds it gives lower bounds, and from their
upper bounds, upper ones.
"""

from collections.abc import Iterable
from typing import NamedTuple

from cubeline.analysis.solving.solution import Solution, Value
from cubeline.analysis.solving.splitting.graph import Edge, Graph
from cubeline.analysis.solving.splitting.parts import Attempt
from cubeline.rules import Move

NEVER = 1 << 30
#: As a number of plies: however many it takes.
ANY = NEVER - 1


class Side:
    """The distances of the player, if *ours*, or else of all the others together."""

    def __init__(self, graph: Graph, ours: bool) -> None:
        self.graph, self.ours = graph, ours
        self.least, self.most = [1] * len(graph.positions), [NEVER] * len(graph.positions)
        #: For each leaf, the attempt that proved its ``most``, or that it has none.
        self.witnesses: dict[int, Attempt] = {}
        for node, (winner, plies) in graph.ends.items():
            wins = winner is not None and (winner == graph.player) == ours
            self.least[node] = self.most[node] = plies if wins else NEVER
        self._equations = [
            (node, min if self.moves_at(node) else max, {edge.node for edge in edges})
            for node, edges in reversed(graph.edges.items())
        ]

    def moves_at(self, node: int) -> bool:
        """Whether the mover is on this side."""
        return (self.graph.positions[node].to_move == self.graph.player) == self.ours

    def can_win(self, node: int) -> bool | None:
        """``None`` if it is not known."""
        return True if self.most[node] < NEVER else False if self.least[node] == NEVER else None

    def learn(self, leaf: int, attempt: Attempt, found: Solution) -> None:
        """Take in a task's result. :meth:`settle` carries it to the inner nodes."""
        can = found.can_win if self.ours else found.can_lose
        held = found.no_win_within if self.ours else found.no_loss_within
        least = NEVER if can is False else held + 1
        most = found.plies if can and found.plies is not None else NEVER
        if most < self.most[leaf] or self.least[leaf] < least == NEVER:
            self.witnesses[leaf] = attempt
        self.least[leaf], self.most[leaf] = max(self.least[leaf], least), min(self.most[leaf], most)

    def settle(self) -> None:
        """Work out the inner nodes."""
        for distances in (self.least, self.most):
            for node in self.graph.edges:
                distances[node] = NEVER
            changed = True
            while changed:
                changed = False
                for node, pick, children in self._equations:
                    distance = pick(map(distances.__getitem__, children)) + 1
                    if distance < distances[node]:
                        distances[node], changed = distance, True

    def quickest(self, node: int) -> Edge:
        """This side's best attack."""
        return min(self.graph.edges[node], key=lambda edge: self.most[edge.node])

    def toughest(self, node: int) -> Edge:
        """The best defence against this side."""
        return max(self.graph.edges[node], key=lambda e: (self.least[e.node], self.most[e.node]))


class Goal(NamedTuple):
    """To find out whether *side* wins at *node* within *plies*."""

    side: Side
    node: int
    plies: int


class Bounds:
    """Both sides' distances."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.ours, self.theirs = self.sides = Side(graph, True), Side(graph, False)
        #: The best move that a task has named, for the roots that are leaves.
        self.moves: dict[int, Move] = {}
        self.settle()

    def learn(self, leaf: int, attempt: Attempt, found: Solution) -> None:
        """Take in a task's result."""
        for side in self.sides:
            side.learn(leaf, attempt, found)
        winner = self.winner(leaf)
        if (
            leaf in self.graph.roots
            and found.best
            and (not winner or found.plies == winner.most[leaf])
        ):
            self.moves[leaf] = found.best

    def settle(self) -> None:
        """Work out the inner nodes."""
        for side in self.sides:
            side.settle()

    def winner(self, node: int) -> Side | None:
        """The side that is proved to win."""
        return next((side for side in self.sides if side.can_win(node)), None)

    def open_leaves(self, goals: Iterable[Goal]) -> dict[int, int]:
        """The leaves that still bear on the *goals*, each with the most plies that matter there.

        As more is proved, it only shrinks.
        """
        found: dict[int, int] = {}
        seen, waiting = set(), list(goals)[::-1]
        while waiting:
            side, node, plies = goal = waiting.pop()
            if goal in seen or not side.least[node] <= plies < side.most[node]:
                continue
            seen.add(goal)
            if edges := self.graph.edges.get(node):
                left = plies if plies == ANY else plies - 1
                waiting += [Goal(side, edge.node, left) for edge in reversed(edges)]
            else:
                found[node] = max(found.get(node, 0), plies)
        return found

    def solution(self, root: int, max_plies: int | None, nodes: int, seconds: float) -> Solution:
        """What is proved of *root*."""
        winner = self.winner(root)
        plies = winner.most[root] if winner else None
        held = [max(side.least[root] - 1, 0) for side in self.sides]
        # A side that never wins is given the furthest bound that was looked at or asked for.
        furthest = max(plies or 0, max_plies or 0, *(each for each in held if each < ANY))
        no_win, no_loss = (each if each < ANY else furthest for each in held)
        return Solution(
            position=self.graph.positions[root],
            player=self.graph.player,
            value=self.value(root),
            plies=plies,
            shortest=bool(winner and winner.least[root] == plies),
            best=self._best(root),
            can_win=self.ours.can_win(root),
            can_lose=self.theirs.can_win(root),
            no_win_within=no_win,
            no_loss_within=no_loss,
            nodes=nodes,
            seconds=seconds,
        )

    def value(self, node: int) -> Value:
        """For the player."""
        if winner := self.winner(node):
            return "win" if winner.ours else "loss"
        return "draw" if all(side.can_win(node) is False for side in self.sides) else "unknown"

    def _best(self, node: int) -> Move | None:
        if node not in self.graph.edges:
            return self.moves.get(node)
        own, other = sorted(self.sides, key=lambda side: not side.moves_at(node))
        if own.can_win(node):
            return own.quickest(node).move
        return None if other.can_win(node) is None else other.toughest(node).move
