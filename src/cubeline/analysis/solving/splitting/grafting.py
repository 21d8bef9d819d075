"""One certificate, from the graph's moves and the strategies of the leaves that they reach."""

from collections.abc import Callable, Iterable

from cubeline.analysis.solving.solution import Solution
from cubeline.analysis.solving.splitting.bounds import NEVER, Bounds, Side
from cubeline.analysis.solving.splitting.graph import Edge
from cubeline.analysis.solving.splitting.parts import Attempt
from cubeline.proofs import limits
from cubeline.proofs.model import END, Branch, Claim, Node, Proof, Strategy

#: Makes these attempts on these leaves again, with proofs, and yields them by index.
Redo = Callable[[list[tuple[int, Attempt]]], Iterable[tuple[int, Solution]]]


class _Stock:
    """How *side* wins at *root*, or is kept from winning, as far as the leaves."""

    def __init__(self, side: Side, root: int) -> None:
        self.side, self.winning = side, bool(side.can_win(root))
        #: Whether it is the player's own strategy.
        self.ours = side.ours == self.winning
        self._root = root
        self._inner: dict[int, list[Edge]] = {}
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

    def _edges(self, node: int, seen: set[int]) -> list[Edge]:
        side, edges = self.side, self.side.graph.edges[node]
        if side.moves_at(node) != self.winning:
            return edges
        if self.winning:  # each step lessens the distance, so there is no cycle
            return [side.quickest(node)]

        def cost(edge: Edge) -> tuple[bool, bool, int]:
            witness = side.witnesses.get(edge.node)
            ends = edge.node in side.graph.ends
            return not ends, edge.node not in seen, witness.nodes if witness else NEVER

        return [min((edge for edge in edges if side.least[edge.node] == NEVER), key=cost)]

    def scion(self, leaf: int, found: Solution) -> Strategy | None:
        """The strategy in *found*, if it proves what this one relies on at *leaf*."""
        can = found.can_win if self.side.ours else found.can_lose
        slower = self.winning and (found.plies or 0) > self.side.most[leaf]
        if found.proof is None or can is not self.winning or slower:
            return None
        return found.proof.ours if self.ours else found.proof.theirs

    def grafted(self, scions: dict[int, Strategy]) -> Strategy:
        """The whole strategy."""
        numbers = {node: number for number, node in enumerate(self._inner)}
        nodes: list[Node] = [()] * len(numbers)
        for leaf in self.leaves:
            scion, shift = scions[leaf], len(nodes)
            numbers[leaf] = _shifted(scion.start, shift)
            nodes += [
                tuple(Branch(move, _shifted(to, shift), symmetry) for move, to, symmetry in node)
                for node in scion.nodes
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


def proof(bounds: Bounds, root: int, redo: Redo) -> Proof | None:
    """The certificate of all that is proved of *root* beyond bounds, if it can be had."""
    winner, value = bounds.winner(root), bounds.value(root)
    sides = [winner] if winner else [s for s in bounds.sides if s.can_win(root) is False]
    stocks = [_Stock(side, root) for side in sides]
    needs: dict[tuple[int, Attempt], list[_Stock]] = {}
    for stock in stocks:
        for leaf in stock.leaves:
            needs.setdefault((leaf, stock.side.witnesses[leaf]), []).append(stock)
    tasks, size = list(needs), 0
    scions: dict[_Stock, dict[int, Strategy]] = {stock: {} for stock in stocks}
    for index, found in redo(tasks):
        leaf = tasks[index][0]
        for stock in needs.pop(tasks[index]):
            scion = stock.scion(leaf, found)
            if scion is None or (size := size + len(scion.nodes)) > limits.MAX_LINES:
                return None
            scions[stock][leaf] = scion
    if needs or not stocks:
        return None
    strategies = {stock.ours: stock.grafted(scions[stock]) for stock in stocks}
    half: Claim = "no-loss" if stocks[0].ours else "no-win"
    return Proof(
        position=bounds.graph.positions[root],
        player=bounds.graph.player,
        claim=half if value == "unknown" else value,
        plies=winner.most[root] if winner else None,
        ours=strategies.get(True),
        theirs=strategies.get(False),
    )
