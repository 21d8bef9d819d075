"""The network, which gives four *costs* for a board: the logarithms of the sizes of four proofs.

The rows of a board's features are summed for each of its eight views, so that what is learnt of
one view serves all. Three dense layers follow. All the weights are rows of one matrix: the
features' first, and then for each layer a row for each input and one for the bias.
"""

import math
from functools import cache
from pathlib import Path

import numpy as np

from cubeline.engine.guide import features, rows
from cubeline.engine.guide.features import VIEWS
from cubeline.engine.guide.rows import WIDTH
from cubeline.engine.jit import Record, Records, layout, routine, step

WEIGHTS = Path(__file__).with_name("weights.npy")

#: The costs of proving that the mover wins, that the other player does, that the mover *holds*
#: (does not lose), and that the other does.
MOVER_WINS, OTHER_WINS, MOVER_HOLDS, OTHER_HOLDS = range(4)
#: The cost of what is false, or out of reach.
CEILING = 48.0

#: Where each dense layer's rows begin.
SECOND = features.COUNT
THIRD = SECOND + VIEWS * WIDTH + 1
LAST = THIRD + WIDTH + 1
ROWS = LAST + WIDTH + 1

NETWORK = layout(weights=(np.float32, (ROWS, WIDTH)), images=(np.uint16, (VIEWS, features.COUNT)))
#: The fields that a record needs for :func:`run` to work in.
SCRATCH = {"features": (np.uint16, features.MOST), "units": (np.float32, (VIEWS, WIDTH))}


def aligned(dtype: np.dtype[np.void]) -> Record:
    """A zeroed record that begins a cache line. Rows that straddle lines load at half the speed."""
    room = np.zeros(dtype.itemsize + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][: dtype.itemsize].view(dtype)[0]


def of(weights: Records) -> Record:
    """The network with these weights."""
    network = aligned(NETWORK)
    network["weights"], network["images"] = weights, features.images()
    return network


@cache
def shipped() -> Record:
    """The network that comes with cubeline."""
    return of(np.load(WEIGHTS))


@step
def sum_features(network: Record, found: Records, count: int, units: Records) -> None:
    """Set a row of *units* for each view: the first layer."""
    weights, images = network.weights, network.images
    for view in range(0, VIEWS, 4):  # four sums at once, so that none waits for its last addition
        a = b = c = d = rows.zeros()
        for index in range(count):
            feature = found[index]
            a = rows.plus(a, rows.load(weights, images[view, feature]))
            b = rows.plus(b, rows.load(weights, images[view + 1, feature]))
            c = rows.plus(c, rows.load(weights, images[view + 2, feature]))
            d = rows.plus(d, rows.load(weights, images[view + 3, feature]))
        rows.store(units, view, rows.rectified(a))
        rows.store(units, view + 1, rows.rectified(b))
        rows.store(units, view + 2, rows.rectified(c))
        rows.store(units, view + 3, rows.rectified(d))


@step
def _layer(weights: Records, first: int, units: Records, inputs: int) -> Record:
    """The output of the dense layer at row *first*, for so many rows of *units*."""
    even, odd = rows.load(weights, first + inputs * WIDTH), rows.zeros()
    for row in range(inputs):
        for unit in range(0, WIDTH, 2):
            at = first + row * WIDTH + unit
            even = rows.plus(even, rows.times(rows.load(weights, at), units[row, unit]))
            odd = rows.plus(odd, rows.times(rows.load(weights, at + 1), units[row, unit + 1]))
    return rows.plus(even, odd)


@routine
def run(t: Record, network: Record, board: Record, scratch: Record) -> None:
    """Judge an unfinished board. :func:`cost` then reads the answers from *scratch*."""
    weights, units = network.weights, scratch.units
    sum_features(network, scratch.features, features.describe(t, board, scratch.features), units)
    rows.store(units, 0, rows.rectified(_layer(weights, SECOND, units, VIEWS)))
    rows.store(units, 0, rows.rectified(_layer(weights, THIRD, units, 1)))
    rows.store(units, 0, _layer(weights, LAST, units, 1))


@step
def cost(scratch: Record, which: int) -> float:
    """One of the four costs of the board that was last judged."""
    return CEILING / (1 + math.exp(-scratch.units[0, which]))
