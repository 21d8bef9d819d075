"""What is known of a position and of each of its legal moves, without a search."""

from collections.abc import Callable

from cubeline.engine.family import ONGOING, Family
from cubeline.engine.jit import Record, Records, for_family, kernel
from cubeline.engine.solver import facts, table
from cubeline.engine.solver.traits import Traits


def build(family: Family, traits: Traits) -> Callable[..., int]:
    """The survey for one family's boards."""

    @kernel
    @for_family(family)
    def survey(
        t: Record, s: Record, w: Record, boards: Records, nodes: Records, words: Records
    ) -> int:
        """Put ``boards[0]`` in ``nodes[0]`` and its children after it, and return their count.

        The root is only glanced at. A child that a glance settles has a ``work`` of -1.
        """
        count = family.legal_moves(t, boards[0], w.moves) if boards[0].result == ONGOING else 0
        for index in range(count + 1):
            board, node = boards[min(index, 1)], nodes[index]
            if index:
                node.move = w.moves[index - 1]
                family.play(t, boards[0], w.moves[index - 1], board)
            facts.glance(w, board, family.winning_move(t, board), node)
            facts.seal(w, node, traits.identify(s, w, board, node.key))
            if facts.settled(node):
                node.work = -1
            elif index:
                table.recall(words, node)
        return count

    return survey
