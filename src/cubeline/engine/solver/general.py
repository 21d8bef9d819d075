"""The general board's traits for the exact searches. See ``traits``."""

import numpy as np

from cubeline.engine.bits import ZERO, u64
from cubeline.engine.family import MAX_MOVES, NO_MOVE
from cubeline.engine.general import evaluate, threat
from cubeline.engine.general.board import CELLS
from cubeline.engine.jit import Record, Records, blank, layout, routine, step
from cubeline.engine.solver.grids import by_worth, symmetry, unforced
from cubeline.rules import GridRules

__all__ = ["KEY_WORDS", "estimate", "identify", "parries", "symmetry", "tables", "unforced"]

#: Six words of 21 cells, then the barred turn and the mover.
KEY_WORDS = 7
_PER_WORD, _MOST_SYMMETRIES = 21, 192

TABLES = layout(
    cells=np.int64,
    count=np.int64,
    source=(np.uint8, (_MOST_SYMMETRIES, CELLS)),  # where each cell of an image comes from
    turn=(np.uint8, (_MOST_SYMMETRIES, MAX_MOVES)),  # the image of each turn
)


def tables(rules: GridRules) -> Record:
    s = blank(TABLES)
    s["cells"], s["count"] = len(rules.cell_names), len(rules.symmetries)
    for index, each in enumerate(rules.symmetries):
        s["source"][index, : s["cells"]] = np.argsort(each.cells)
        for turn in rules.reverses:
            s["turn"][index, turn.action] = each.move(turn).action
    return s


@routine
def identify(s: Record, w: Record, board: Record, key: Records) -> int:
    best = 0
    for other in range(1, s.count):
        for cell in range(s.cells):
            ahead = board.cells[s.source[other, cell]] - board.cells[s.source[best, cell]]
            if ahead:
                best = other if ahead > 0 else best
                break
        else:
            if board.barred != NO_MOVE and s.turn[other, board.barred] < s.turn[best, board.barred]:
                best = other
    for word in range(KEY_WORDS):
        key[word] = ZERO
    for cell in range(s.cells):
        piece = u64(board.cells[s.source[best, cell]] + 1)
        key[cell // _PER_WORD] |= piece << 3 * (cell % _PER_WORD)
    barred = 0 if board.barred == NO_MOVE else s.turn[best, board.barred]
    key[KEY_WORDS - 1] = u64(8 * barred + board.to_move)
    return best


@step
def parries(t: Record, board: Record, spare: Record, plies: int) -> bool:
    return bool(plies == 2 and not (t.turning or t.gravity) and threat(t, board) == NO_MOVE)


@routine
def estimate(
    t: Record, s: Record, w: Record, board: Record, spare: Record, attacking: bool
) -> tuple[float, float]:
    options = t.cells - board.total if threat(t, board) == NO_MOVE else 1
    return by_worth(options, evaluate(t, board, board.to_move), attacking)
