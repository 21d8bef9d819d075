"""From a proof to a file's bytes. The same proof always gives the same text."""

import lzma
from collections.abc import Callable, Iterator, Mapping

from cubeline.proofs import limits
from cubeline.proofs.model import END, OTHERWISE, Branch, Node, Proof, Strategy
from cubeline.rules import Rules, Symmetry

# Text has no alignment for pb to use. The dictionary's size bounds the memory, at about 100 MB.
_XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6, "pb": 0}]


def dumps(proof: Proof) -> bytes:
    """The file of *proof*, compressed. Equal nodes are merged, and unreachable ones left out."""
    lines = list(_lines(proof))
    text = "".join(f"{line}\n" for line in lines).encode()
    limits.check_size(len(text), len(lines))
    return lzma.compress(text, filters=_XZ)


def spell(symmetry: Symmetry, rules: Rules) -> str:
    """Where *symmetry* takes each cell in turn, and then each colour that it changes."""
    names = rules.cell_names
    swaps = [f"{old}>{new}" for old, new in sorted(symmetry.colours.items()) if old != new]
    return " ".join([*(names[cell] for cell in symmetry.cells), *swaps])


def _lines(proof: Proof) -> Iterator[str]:
    rules = proof.position.rules
    yield f"{limits.MAGIC} {limits.VERSION}"
    yield f"game {rules.name}"
    yield f"position {proof.position}"
    yield f"player {proof.player}"
    yield f"claim {proof.claim}"
    if proof.plies is not None:
        yield f"plies {proof.plies}"
    strategies = {
        name: _merged(strategy)
        for name, strategy in (("ours", proof.ours), ("theirs", proof.theirs))
        if strategy is not None
    }
    used = {b.symmetry for nodes in strategies.values() for node in nodes.values() for b in node}
    spelt = sorted((spell(rules.symmetries[index], rules), index) for index in used - {0})
    marks = {0: ""}
    for number, (spelling, index) in enumerate(spelt, start=1):
        marks[index] = f"@{number}"
        yield f"symmetry {number} {spelling}"
    for name, nodes in strategies.items():
        yield f"{name} {len(nodes)}"
        yield from _node_lines(nodes, rules, marks)


def _node_lines(nodes: Mapping[int, Node], rules: Rules, marks: Mapping[int, str]) -> Iterator[str]:
    """A node is first named by its distance, which is 1 all along a chain, then by its number."""
    numbers = {node: number for number, node in enumerate(nodes)}
    named = set()
    for number, branches in enumerate(nodes.values()):
        words = []
        for move, node, symmetry in branches:
            link = ""
            if node != END:
                ahead = numbers[node] - number
                link = f">+{ahead}" if ahead > 0 and node not in named else f">{numbers[node]}"
                named.add(node)
            words.append(
                f"{'*' if move == OTHERWISE else rules.moves[move]}{link}{marks[symmetry]}"
            )
        yield " ".join(words) or "-"


def _merged(strategy: Strategy) -> dict[int, Node]:
    """The nodes that are reached, depth first from the start, with equal ones made one."""
    same = {END: END}
    distinct: dict[Node, int] = {}
    kept: dict[int, Node] = {}
    for index in _depth_first(strategy.start, strategy.nodes.__getitem__)[1]:
        # A link back into a cycle keeps its old number for now, as that node is not yet merged.
        node = tuple(sorted(_relinked(strategy.nodes[index], same)))
        same[index] = distinct.setdefault(node, index)
        kept.setdefault(same[index], node)
    kept = {index: _relinked(node, same) for index, node in kept.items()}
    return {index: kept[index] for index in _depth_first(same[strategy.start], kept.__getitem__)[0]}


def _relinked(node: Node, same: Mapping[int, int]) -> Node:
    return tuple(Branch(move, same.get(to, to), symmetry) for move, to, symmetry in node)


def _depth_first(start: int, node_at: Callable[[int], Node]) -> tuple[list[int], list[int]]:
    """The nodes reached from *start*: in the order they are entered, and in the order left."""
    entered, left, seen = [], [], {END}
    stack = [(start, False)]
    while stack:
        index, done = stack.pop()
        if done:
            left.append(index)
        elif index not in seen:
            seen.add(index)
            entered.append(index)
            stack.append((index, True))
            stack += [(branch.node, False) for branch in sorted(node_at(index), reverse=True)]
    return entered, left
