"""The first plies of a split search as a graph, and what its leaves prove of its roots.

A node is a whole position, with its mover and its barred moves; images of a position are one node,
and history is ignored. So a leaf has one value however it is reached, and can be solved knowing
nothing of the rest.

A side's *distance* is the plies in which it can force a win, or ``NEVER``. An inner node's is one
more than the least of its children's if the side is to move, and than the greatest if not. These
equations are solved downwards from ``NEVER``, so a cycle wins for nobody. The solution rises and
falls with the leaves' distances: from their lower bounds it gives lower bounds, and from their
upper bounds, upper ones.

A root's certificate is the graph's moves, joined to the strategies of the leaves that they reach.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from cubeline.engine.solver import score_four
from cubeline.engine.solver.driver import SolverContext, check_strategy_size
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.proofs import files
from cubeline.proofs.model import END, Branch, Node, Strategy
from cubeline.proofs.values import ProvedValue
from cubeline.rules import Move, Position
from cubeline.solver.solution import Solution

NEVER = 1 << 30
#: As a number of plies: however many it takes.
ANY = NEVER - 1
MOST_NODES = 200_000
# Unless told how many plies, it takes the fewest that give this many leaves.
_ENOUGH_LEAVES, _MOST_PLIES = 16, 4
# By the rank of a move, from the best: what it multiplies a handicap by.
_HANDICAPS = (1, 4, 16, 16, 64)


class LeafAttempt(NamedTuple):
    """A budget, and the plies to look ahead, if that is limited."""

    nodes: int
    plies: int | None


class SplitEdge(NamedTuple):
    """After *move*, ``rules.symmetries[symmetry]`` gives the position of *node*."""

    move: Move
    node: int
    symmetry: int


class SplitGraph:
    """Its first nodes are the *roots*. It has *plies* of moves from them, and may have cycles."""

    def __init__(self, roots: Sequence[Position], player: int, plies: int | None) -> None:
        self.player, self.roots = player, range(len(roots))
        self.positions = list(roots)
        #: The moves of each inner node.
        self.edges: dict[int, list[SplitEdge]] = {}
        #: Where the game is over or the mover wins at once: the winner, if any, and the plies.
        self.ends: dict[int, tuple[int | None, int]] = {}
        #: The other nodes, which are for workers to solve.
        self.leaves: list[int] = []
        self._context = SolverContext(roots[0].rules, player, 0)
        self._numbers: dict[Position, int] = {}
        for number, root in enumerate(roots):
            code = int(self._context.survey(root, True)[0]["symmetry"])
            self._numbers[root.rules.symmetries[self._context.symmetry(code)].position(root)] = (
                number
            )
            self._place(number, settled=root.outcome() is not None)
        for _ in range(_MOST_PLIES if plies is None else plies):
            if plies is None and len(self.leaves) >= _ENOUGH_LEAVES:
                break
            inner, self.leaves = self.leaves, []
            self.edges |= {node: self._expand(self.positions[node]) for node in inner}

    def _expand(self, position: Position) -> list[SplitEdge]:
        rules, edges = position.rules, []
        for child in self._context.survey(position, True)[1:]:
            move, symmetry = rules.moves[child["move"]], int(child["symmetry"])
            after, symmetry = position.play_unchecked(move), self._context.symmetry(symmetry)
            image = rules.symmetries[symmetry].position(after)
            node = self._numbers.setdefault(image, len(self.positions))
            if node == len(self.positions):
                self.positions.append(image)
                self._place(node, settled=child["work"] < 0)
            elif self.positions[node] != image:  # a root, which is kept the way it was given
                images = [each.position(after) for each in rules.symmetries]
                symmetry = images.index(self.positions[node])
            edges.append(SplitEdge(move, node, symmetry))
        if len(self.positions) > MOST_NODES:
            raise CubelineError(
                Text("that split has over {most:,} positions; take fewer plies", most=MOST_NODES)
            )
        return edges

    def _place(self, node: int, *, settled: bool) -> None:
        position = self.positions[node]
        if outcome := position.outcome():
            self.ends[node] = outcome.winner, 0
        elif settled:
            self.ends[node] = position.to_move, 1
        else:
            self.leaves.append(node)


def handicaps(graph: SplitGraph) -> dict[int, int]:
    """How many times fewer nodes each leaf deserves. Only Score Four has any.

    A proof needs one move of the winner's, and all of the loser's. So a leaf comes first if either
    player reaches it by their best moves, as far as the network can tell.
    """
    positions, rules = graph.positions, graph.positions[0].rules
    if not (score_four.serves(rules) and graph.edges):
        return {}
    guesses = score_four.win_odds(rules, [positions[leaf] for leaf in graph.leaves])
    odds = dict(zip(graph.leaves, guesses, strict=True))
    odds |= {node: math.inf if winner == 1 else 0.0 for node, (winner, _) in graph.ends.items()}
    ranked: dict[int, list[int]] = {}
    for node, edges in reversed(graph.edges.items()):  # each move adds a piece: there is no cycle
        children = sorted({edge.node for edge in edges})
        ranked[node] = sorted(children, key=odds.__getitem__, reverse=positions[node].to_move == 1)
        odds[node] = odds[ranked[node][0]]
    found: dict[int, int] = {}
    for player in rules.seats:
        own = dict.fromkeys(graph.roots, 1)
        for node in graph.edges:
            for rank, child in enumerate(ranked[node]):
                rank = min(rank, len(_HANDICAPS) - 1) if positions[node].to_move == player else 0
                own[child] = min(own.get(child, NEVER), own[node] * _HANDICAPS[rank])
        found = {leaf: min(found.get(leaf, NEVER), own[leaf]) for leaf in graph.leaves}
    return found


class SideDistances:
    """The distances of the player, if *ours*, or else of all the others together."""

    def __init__(self, graph: SplitGraph, ours: bool) -> None:
        self.graph, self.ours = graph, ours
        self.least, self.most = [1] * len(graph.positions), [NEVER] * len(graph.positions)
        #: For each leaf, the attempt that proved its ``most``, or that it has none.
        self.witnesses: dict[int, LeafAttempt] = {}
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

    def proved(self, node: int) -> ProvedValue:
        """What is known of this side's win."""
        can_win = self.can_win(node)
        held = 0 if can_win is False else max(self.least[node] - 1, 0)
        bounds = ProvedValue(can_win=can_win, no_win_within=held)
        return bounds | ProvedValue.win(self.most[node]) if can_win else bounds

    def learn(self, leaf: int, attempt: LeafAttempt, found: Solution) -> None:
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

    def quickest(self, node: int) -> SplitEdge:
        """This side's best attack."""
        return min(self.graph.edges[node], key=lambda edge: self.most[edge.node])

    def toughest(self, node: int) -> SplitEdge:
        """The best defence against this side."""
        return max(self.graph.edges[node], key=lambda e: (self.least[e.node], self.most[e.node]))


class WinGoal(NamedTuple):
    """To find out whether *side* wins at *node* within *plies*."""

    side: SideDistances
    node: int
    plies: int


class GraphBounds:
    """Both sides' distances."""

    def __init__(self, graph: SplitGraph) -> None:
        self.graph = graph
        self.sides = SideDistances(graph, True), SideDistances(graph, False)
        self.ours, self.theirs = self.sides
        #: The best move that a task has named, for the roots that are leaves.
        self.moves: dict[int, Move] = {}
        self.settle()

    def learn(self, leaf: int, attempt: LeafAttempt, found: Solution) -> None:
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

    def winner(self, node: int) -> SideDistances | None:
        """The side that is proved to win."""
        return next((side for side in self.sides if side.can_win(node)), None)

    def open_leaves(self, goals: Iterable[WinGoal]) -> dict[int, int]:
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
                waiting += [WinGoal(side, edge.node, left) for edge in reversed(edges)]
            else:
                found[node] = max(found.get(node, 0), plies)
        return found

    def solution(self, root: int, max_plies: int | None, nodes: int, seconds: float) -> Solution:
        """What is proved of *root*."""
        return Solution.of_sides(
            self.graph.positions[root],
            self.graph.player,
            self.ours.proved(root),
            self.theirs.proved(root),
            best=self._best(root),
            max_plies=max_plies,
            nodes=nodes,
            seconds=seconds,
        )

    def _best(self, node: int) -> Move | None:
        if node not in self.graph.edges:
            return self.moves.get(node)
        own, other = sorted(self.sides, key=lambda side: not side.moves_at(node))
        if own.can_win(node):
            return own.quickest(node).move
        return None if other.can_win(node) is None else other.toughest(node).move


#: Makes these attempts on these leaves again, with proofs, and yields them by index.
Redo = Callable[[list[tuple[int, LeafAttempt]]], Iterable[tuple[int, Solution]]]


class _PartialStrategy:
    """How *side* wins at *root*, or is kept from winning, as far as the leaves."""

    def __init__(self, side: SideDistances, root: int) -> None:
        self.side, self.winning = side, bool(side.can_win(root))
        #: Whether it is the player's own strategy.
        self.ours = side.ours == self.winning
        self._root = root
        self._inner: dict[int, list[SplitEdge]] = {}
        self.leaves: list[int] = []
        waiting, seen = [root], {root}
        while waiting:
            node = waiting.pop()
            if node in side.graph.edges:
                self._inner[node] = self._edges(node, seen)
                fresh = {edge.node for edge in self._inner[node]} - seen
                seen |= fresh
                waiting += sorted(fresh)
            elif node not in side.graph.ends:
                self.leaves.append(node)

    def _edges(self, node: int, seen: set[int]) -> list[SplitEdge]:
        side, edges = self.side, self.side.graph.edges[node]
        if side.moves_at(node) != self.winning:
            return edges
        if self.winning:  # each step lessens the distance, so there is no cycle
            return [side.quickest(node)]

        def cost(edge: SplitEdge) -> tuple[bool, bool, int]:
            witness = side.witnesses.get(edge.node)
            ends = edge.node in side.graph.ends
            return not ends, edge.node not in seen, witness.nodes if witness else NEVER

        return [min((edge for edge in edges if side.least[edge.node] == NEVER), key=cost)]

    def leaf_strategy(self, leaf: int, found: Solution) -> Strategy | None:
        """The strategy in *found*, if it proves what this one relies on at *leaf*."""
        can = found.can_win if self.side.ours else found.can_lose
        slower = self.winning and (found.plies or 0) > self.side.most[leaf]
        if found.proof is None or can is not self.winning or slower:
            return None
        return found.proof.ours if self.ours else found.proof.theirs

    def completed(self, by_leaf: dict[int, Strategy]) -> Strategy:
        """The whole strategy."""
        numbers = {node: number for number, node in enumerate(self._inner)}
        nodes: list[Node] = [()] * len(numbers)
        for leaf in self.leaves:
            below, shift = by_leaf[leaf], len(nodes)
            numbers[leaf] = _shifted(below.start, shift)
            nodes += [
                tuple(Branch(move, _shifted(to, shift), symmetry) for move, to, symmetry in node)
                for node in below.nodes
            ]
        for node, edges in self._inner.items():
            nodes[numbers[node]] = tuple(
                Branch(move.action, numbers[to], symmetry) if to in numbers else Branch(move.action)
                for move, to, symmetry in edges
                if to in numbers or len(edges) == 1
            )
        return Strategy(nodes, numbers.get(self._root, END))


def _shifted(node: int, shift: int) -> int:
    return END if node == END else node + shift


def root_strategies(bounds: GraphBounds, root: int, redo: Redo) -> dict[bool, Strategy]:
    """Those that certify all that is proved of *root* beyond bounds, if they can all be had."""
    winner = bounds.winner(root)
    sides = [winner] if winner else [s for s in bounds.sides if s.can_win(root) is False]
    partials = [_PartialStrategy(side, root) for side in sides]
    needs: dict[tuple[int, LeafAttempt], list[_PartialStrategy]] = {}
    for partial in partials:
        for leaf in partial.leaves:
            needs.setdefault((leaf, partial.side.witnesses[leaf]), []).append(partial)
    tasks, size = list(needs), 0
    by_leaf: dict[_PartialStrategy, dict[int, Strategy]] = {partial: {} for partial in partials}
    for index, found in redo(tasks):
        leaf = tasks[index][0]
        for partial in needs.pop(tasks[index]):
            below = partial.leaf_strategy(leaf, found)
            if below is None:
                return {}
            size += len(below.nodes)
            check_strategy_size(size, files.MAX_LINES)
            by_leaf[partial][leaf] = below
    return (
        {} if needs else {partial.ours: partial.completed(by_leaf[partial]) for partial in partials}
    )
