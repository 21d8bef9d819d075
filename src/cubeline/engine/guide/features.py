"""A two-player cage as a list of features, which are the same whichever colours a player swaps.

A feature has a *tag*, which says what is there, and a *place*: some cells, a twist, or nowhere.
Turning or mirroring the cage changes only the place. Side 0 is the mover, and side 1 the other.
"""

from itertools import accumulate, combinations

import numpy as np

from cubeline.engine.bits import ONE, ZERO, Word, i64, list_bits, lowest, u64, when
from cubeline.engine.cage.board import FIRST_TWIST, FLIP
from cubeline.engine.cage.layers import BYTE, FILLED, Cage, gaps, lines, spread, winning_drops
from cubeline.engine.cage.moves import flipped, in_hand, twisted
from cubeline.engine.jit import Record, Records, routine, step
from cubeline.rules import CageRules
from cubeline.rules.cage import frame

VIEWS = len(frame.VIEWS)
#: Room for any board's features: 84 of cubes, 8 columns, 48 gaps, 35 of twists and 4 others.
MOST = 180

_CELLS, _SLOTS, _TWISTS, _HANDS = frame.CELLS, frame.SLOTS, 7, 13
_PAIRS, _TRIPLES = 276, 2024


def _sets(cells: int, size: int) -> Records:
    """Where each view takes each set of *size* cells. Sets are in the order of their bit masks."""
    sets = np.array(list(combinations(range(cells), size)))
    masks = np.sort((1 << sets).sum(axis=1))
    images = (1 << np.array(frame.VIEWS)[:, sets]).sum(axis=2)
    places: Records = np.searchsorted(masks, images[:, np.argsort((1 << sets).sum(axis=1))])
    return places


#: Each kind's number of tags and of places.
_KINDS = (
    (2 * 4, _CELLS),  # a cube: its side, and how many of its colour are in hand
    (2 * 2, _PAIRS),  # two of one colour: the side, and whether a third is in hand
    (2, _TRIPLES),  # three of one colour: the side
    (16, _SLOTS),  # a column: which of its cubes are the mover's, under a bit for its height
    (2 * 3, _CELLS),  # a cell that a line lacks: the side, and whether it is full, next or higher
    (1 + 2 * 2, _TWISTS),  # a twist or flip: is barred, or gives a side a line or a winning drop
    (_HANDS * _HANDS, 1),  # how many cubes each side has in hand
    (2 * 4, 1),  # how many colours a side has yet to play
    (2, 1),  # whether twists are barred by their effect
)
_CUBE, _PAIR, _TRIPLE, _COLUMN, _GAP, _TWIST, _HAND, _UNUSED, _RULE, COUNT = accumulate(
    (tags * places for tags, places in _KINDS), initial=0
)


def fit(rules: CageRules) -> bool:
    """Whether the guide knows games like this one."""
    hands = {tuple(rules.start().pieces_left(player).values()) for player in (1, 2)}
    known = [{(cubes,) * colours} for cubes in (3, 4) for colours in (2, 3)]
    return rules.players == 2 and rules.all_out == "draw" and hands in known


def images() -> Records:
    """The feature that each becomes in each view, as ``[view, feature]``."""
    mirrored = [1, 0, 3, 2, 5, 4, 6]  # each twist is next to its reverse, and the flip is last
    moved = {
        1: np.zeros((VIEWS, 1), int),
        _TWISTS: np.array([mirrored if view & 4 else range(_TWISTS) for view in range(VIEWS)]),
        _SLOTS: _sets(_SLOTS, 1),
        _CELLS: _sets(_CELLS, 1),
        _PAIRS: _sets(_CELLS, 2),
        _TRIPLES: _sets(_CELLS, 3),
    }
    blocks = [moved[places] for tags, places in _KINDS for _ in range(tags)]
    starts = accumulate((block.shape[1] for block in blocks), initial=0)
    return np.hstack([start + block for start, block in zip(starts, blocks, strict=False)])


@step
def _cells(cage: Cage, shift: int) -> Word:
    """One byte of each layer, as a set of cells."""
    d, e, u = cage
    return d >> shift & BYTE | (e >> shift & BYTE) << 8 | (u >> shift & BYTE) << 16


@step
def _slots(layer: Word) -> Word:
    """The slots of any colour."""
    layer |= layer >> 24
    return (layer | layer >> 8 | layer >> 16) & BYTE


@step
def _of_colour(cells: Word, side: int, left: int, out: Records, count: int) -> int:
    first, end = count, list_bits(cells, out, count, 0)
    count = end
    for high in range(first, end):
        c = i64(out[high])
        for middle in range(first, high):
            b = i64(out[middle])
            out[count] = _PAIR + (2 * side + (left > 0)) * _PAIRS + (c * (c - 1) >> 1) + b
            triples = _TRIPLE + side * _TRIPLES + c * (c - 1) * (c - 2) // 6 + (b * (b - 1) >> 1)
            count += 1
            for low in range(first, middle):
                out[count] = triples + out[low]
                count += 1
    for index in range(first, end):
        out[index] += _CUBE + (4 * side + left) * _CELLS
    return count


@step
def _twist_tags(after: Cage, mine: Word, held: Word) -> Word:
    made, drops = lines(after[0], after[1], after[2]), winning_drops(*after) & held
    return (
        ONE << _TWISTS & when(made & mine != ZERO)
        | ONE << 2 * _TWISTS & when(made & ~mine != ZERO)
        | ONE << 3 * _TWISTS & when(drops & mine != ZERO)
        | ONE << 4 * _TWISTS & when(drops & ~mine != ZERO)
    )


@routine
def describe(t: Record, board: Record, out: Records) -> int:
    """List the features of a board whose rules :func:`fit`, and return how many there are."""
    cage, mine, held = (board.d, board.e, board.u), t.colours[board.to_move], in_hand(board.hand)
    full, gap = _cells(cage, FILLED), gaps(board.d, board.e, board.u)
    next_up = (full << 8 | BYTE) & ~full
    count, hands, movers = 0, 0, ZERO
    for side in range(2):
        colours, unused = t.colours[board.to_move ^ side], 0
        own = colours & held
        hands = _HANDS * hands + i64(spread(board.hand & colours) >> 48 & BYTE)
        while colours:
            shift = lowest(colours)
            cells, left = _cells(cage, shift), i64(board.hand >> shift & BYTE)
            count = _of_colour(cells, side, left, out, count)
            unused += cells == ZERO
            movers |= cells & when(side == 0)
            colours &= ~(BYTE << shift)
        lacks = _slots(gap[0] & own) | _slots(gap[1] & own) << 8 | _slots(gap[2] & own) << 16
        first = _GAP + 3 * side * _CELLS
        count = list_bits(lacks & full | (lacks & next_up) << _CELLS, out, count, first)
        count = list_bits(lacks & ~full & ~next_up, out, count, first + 2 * _CELLS)
        out[count] = _UNUSED + 4 * side + unused
        count += 1

    columns = movers | next_up
    for slot in range(_SLOTS):
        bits = columns >> slot
        tag = bits & ONE | bits >> 7 & u64(2) | bits >> 14 & u64(4) | bits >> 21 & u64(8)
        out[count + slot] = _COLUMN + i64(tag) * _SLOTS + slot
    count += _SLOTS

    twists = board.barred >> FIRST_TWIST & u64(63)
    twists |= (board.barred >> FLIP | _twist_tags(flipped(cage), mine, held)) << 6
    for twist in range(6):
        twists |= _twist_tags(twisted(t, cage, FIRST_TWIST + twist), mine, held) << twist
    count = list_bits(twists, out, count, _TWIST)
    out[count], out[count + 1] = _HAND + hands, _RULE + t.by_effect
    return count + 2
