"""The cage's traits for the exact searches. See ``traits``."""

import math
from functools import lru_cache

import numpy as np

from cubeline.engine.bits import ONE, ZERO, Word, i64, lowest, popcount, u64
from cubeline.engine.cage.board import FIRST_TWIST, FIRST_WIDE, FLIP
from cubeline.engine.cage.layers import BYTE, BYTES, FILLED, ahead, mirrored, rotated, spread
from cubeline.engine.cage.moves import drops, play, threats, winning_move
from cubeline.engine.family import NO_MOVE, ONGOING
from cubeline.engine.guide import features, network
from cubeline.engine.jit import Record, Records, layout, step
from cubeline.rules import CageRules
from cubeline.rules.cage import frame

#: Three bits for each cell make 72. The barred moves and the mover follow.
KEY_WORDS = 2

_COLOURS = "".join(frame.COLOURS)
_CELLS = u64((1 << frame.CELLS) - 1)
_SINGLE_TWISTS_AND_FLIP = u64((1 << FIRST_WIDE) - (1 << FIRST_TWIST) | 1 << FLIP)

# How a proof number and a disproof number grow with the guide's costs of winning and of holding.
_POWERS = 0.25, 0.15

TABLES = layout(
    network=network.NETWORK,
    guided=np.bool_,
    powers=(np.float64, 2),
    first=np.uint64,  # the bytes of the first player's colours
    label=(np.uint64, 6),  # each colour's seat, then room for its cells, then its index
)


def tables(rules: CageRules) -> Record:
    s = network.aligned(TABLES)
    if features.fit(rules):
        s["network"], s["guided"], s["powers"] = network.shipped(), True, _POWERS
    s["first"] = sum(0xFF << 8 * _COLOURS.index(colour) for colour in rules.sets[0])
    s["label"] = [rules.owners.get(colour, 7) << 27 | n for n, colour in enumerate(_COLOURS)]
    return s


@lru_cache(maxsize=8192)
def symmetry(rules: CageRules, code: int) -> int:
    order = [_COLOURS[code >> 3 * place & 7] for place in range(1, 7)]
    by_seat = sorted(
        rules.owners, key=lambda colour: (rules.owners[colour], _COLOURS.index(colour))
    )
    wanted = frame.VIEWS[code & 7], dict(zip(order, by_seat, strict=False))
    return next(n for n, s in enumerate(rules.symmetries) if (s.cells, s.colours) == wanted)


@step
def _cells(d: Word, e: Word, u: Word, shift: int) -> Word:
    """One byte of each layer, as a set of cells."""
    return d >> shift & BYTE | (e >> shift & BYTE) << 8 | (u >> shift & BYTE) << 16


@step
def _ordered(one: Word, other: Word) -> tuple[Word, Word]:
    return min(one, other), max(one, other)


@step
def _image(s: Record, board: Record, view: int) -> tuple[Word, Word, int]:
    """The key of a view, with each player's colours in order of their cells, and that order."""
    d, e, u = board.d, board.e, board.u
    barred = board.barred >> FIRST_TWIST & u64(63)
    if view & 4:  # a mirror reverses every twist, and each twist is next to its reverse
        d, e, u = mirrored(d), mirrored(e), mirrored(u)
        barred = (barred & u64(21)) << 1 | barred >> 1 & u64(21)
    slots = u64(2 * (view & 3))
    wrapped = (BYTES << slots) - BYTES
    d, e, u = rotated(d, slots, wrapped), rotated(e, slots, wrapped), rotated(u, slots, wrapped)
    c0, c1 = _ordered(s.label[0] | _cells(d, e, u, 0) << 3, s.label[1] | _cells(d, e, u, 8) << 3)
    c2, c3 = _ordered(s.label[2] | _cells(d, e, u, 16) << 3, s.label[3] | _cells(d, e, u, 24) << 3)
    c4, c5 = _ordered(s.label[4] | _cells(d, e, u, 32) << 3, s.label[5] | _cells(d, e, u, 40) << 3)
    for _ in range(2):  # an odd-even transposition sort, which has no branch
        (c1, c2), (c3, c4) = _ordered(c1, c2), _ordered(c3, c4)
        (c0, c1), (c2, c3), (c4, c5) = _ordered(c0, c1), _ordered(c2, c3), _ordered(c4, c5)
    (c1, c2), (c3, c4) = _ordered(c1, c2), _ordered(c3, c4)
    # A cell holds the place of its colour in that order, from 1, in binary.
    ones, twos = (c0 | c2 | c4) >> 3 & _CELLS, (c1 | c2 | c5) >> 3 & _CELLS
    fours = (c3 | c4 | c5) >> 3 & _CELLS
    rest = barred | (board.barred >> FLIP) << 6 | u64(board.to_move) << 7
    order = ZERO
    for colour in (c5, c4, c3, c2, c1, c0):
        order = (order | colour & u64(7)) << 3
    return ones | twos << 24 | fours << 48, fours >> 16 | rest << 8, int(i64(order) + view)


@step
def _merged(layer: Word) -> Word:
    layer |= layer >> 24
    return layer | layer >> 8 | layer >> 16


@step
def identify(s: Record, w: Record, board: Record, key: Records) -> int:
    # Which cells are filled, and which are the first player's, nearly always decides the view.
    d, e, u = board.d, board.e, board.u
    shape = _cells(_merged(d & s.first), _merged(e & s.first), _merged(u & s.first), 0) << 24
    shape |= _cells(d, e, u, FILLED)
    least, views = ~ZERO, ZERO
    for view in range(8):
        seen = ahead(mirrored(shape) if view & 4 else shape, 2 * (view & 3))
        views = (views if seen >= least else ZERO) | u64(seen <= least) << view
        least = min(least, seen)
    best = ~ZERO, ~ZERO, 0
    while views:
        image = _image(s, board, lowest(views))
        if image[0] < best[0] or (image[0] == best[0] and image[1] < best[1]):
            best = image
        views &= views - ONE
    key[0], key[1] = best[0], best[1]
    return best[2]


@step
def _blocking_drops(t: Record, board: Record) -> Word:
    """The drops that leave the next player no winning drop that is there already."""
    danger = threats(t, board)
    return drops(t, board) & (spread(ONE << (lowest(danger) & 7)) if danger else ~ZERO)


@step
def _of_one_colour(moves: Word) -> Word:
    return moves & BYTE << (lowest(moves) & 56)


@step
def _holds(t: Record, board: Record, move: int, spare: Record) -> bool:
    play(t, board, move, spare)
    return bool(spare.result == ONGOING and winning_move(t, spare) == NO_MOVE)


@step
def parries(t: Record, board: Record, spare: Record, plies: int) -> bool:
    moves = _of_one_colour(_blocking_drops(t, board)) if plies == 2 else ZERO
    while moves:
        if _holds(t, board, min(lowest(moves), FIRST_TWIST - 1), spare):
            return True
        moves &= moves - ONE
    return False


@step
def _total(hand: Word) -> int:
    return int(i64(spread(hand) >> 48 & BYTE))


@step
def unforced(t: Record, board: Record) -> int:
    """A drop makes no line of another's, so this lasts as long as their cubes, and the room."""
    room = frame.CELLS - popcount(_cells(board.d, board.e, board.u, FILLED))
    plies = 2 * _total(board.hand & ~t.colours[board.to_move])
    return plies if _total(board.hand) <= room else min(plies, room)


@step
def estimate(
    t: Record, s: Record, w: Record, board: Record, spare: Record, attacking: bool
) -> tuple[float, float]:
    if not (s.guided and w.guided):
        options = _options(t, board, spare)
        return (1.0, options) if attacking else (options, 1.0)
    network.run(t, s.network, board, w)
    win = network.cost(w, network.MOVER_WINS if attacking else network.OTHER_WINS)
    hold = network.cost(w, network.OTHER_HOLDS if attacking else network.MOVER_HOLDS)
    return math.exp(s.powers[0] * win), math.exp(s.powers[1] * hold)


@step
def _options(t: Record, board: Record, spare: Record) -> float:
    """The more moves a player has that don't lose at once, the harder they are to beat."""
    every_drop, options = _blocking_drops(t, board), 0.5
    moves = _of_one_colour(every_drop) | _SINGLE_TWISTS_AND_FLIP & ~board.barred
    while moves:
        move = lowest(moves)
        if _holds(t, board, move, spare):
            options += popcount(every_drop & BYTES << (move & 7)) if move < FIRST_TWIST else 1
        moves &= moves - ONE
    return options
