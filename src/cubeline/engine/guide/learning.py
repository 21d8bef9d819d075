"""Moving the network's costs towards their targets: cross-entropy, and Adam (Kingma and Ba)."""

import numpy as np

from cubeline.engine.guide import network, rows
from cubeline.engine.guide.features import VIEWS
from cubeline.engine.guide.network import CEILING, LAST, ROWS, SECOND, THIRD
from cubeline.engine.guide.rows import WIDTH
from cubeline.engine.jit import Record, Records, kernel

_LAYERS = (SECOND, THIRD - 1), (THIRD, LAST - 1), (LAST, ROWS - 1)  # the first row, and the bias
_MEAN_KEPT, _SQUARE_KEPT, _TINY = np.float32(0.9), np.float32(0.995), np.float32(1e-14)


def untrained(rng: np.random.Generator) -> Record:
    """A network with random weights."""
    weights = rng.normal(0, 0.03, (ROWS, WIDTH))
    for first, bias in _LAYERS:
        weights[first:bias] = rng.normal(0, (2 / (bias - first)) ** 0.5, (bias - first, WIDTH))
    return network.of(weights)


class Learner:
    """Changes the weights of *net* in place."""

    def __init__(self, net: Record) -> None:
        self._net = net
        self._slopes, self._means, self._squares = np.zeros((3, ROWS, WIDTH), np.float32)
        self._steps = 0

    def learn(self, samples: Records, view: int, rate: float) -> float:
        """Take one step for *samples*, seen in a *view*. Return their mean error before it."""
        net, weights, slopes = self._net, self._net["weights"], self._slopes
        units = np.empty((len(samples), VIEWS, WIDTH), np.float32)
        _forward(net, samples, view, units)
        inputs = [units.reshape(len(samples), -1)]
        for first, bias in _LAYERS:
            output = inputs[-1] @ weights[first:bias] + weights[bias]
            inputs.append(np.maximum(output, 0))
        errors = (1 + np.tanh(output[:, :4] / 2)) / 2 - samples["targets"] / CEILING
        back = np.zeros_like(output)
        back[:, :4] = errors / len(samples)
        for (first, bias), given in zip(_LAYERS[::-1], inputs[-2::-1], strict=True):
            slopes[first:bias], slopes[bias] = given.T @ back, back.sum(axis=0)
            back = back @ weights[first:bias].T
            back *= given > 0
        _backward(net, samples, back.reshape(units.shape), slopes)
        self._steps += 1
        unbiased = (1 - _SQUARE_KEPT**self._steps) ** 0.5 / (1 - _MEAN_KEPT**self._steps)
        means, squares = self._means.reshape(-1), self._squares.reshape(-1)
        _adam(weights.reshape(-1), slopes.reshape(-1), means, squares, np.float32(rate * unbiased))
        return CEILING * float(np.abs(errors).mean())


@kernel
def _forward(net: Record, samples: Records, view: int, units: Records) -> None:
    """Turn *samples* to the *view*, and set their first layers."""
    for index in range(len(samples)):
        found, count = samples[index].features, samples[index].count
        for at in range(count):
            found[at] = net.images[view, found[at]]
        network.sum_features(net, found, count, units[index])


@kernel
def _backward(net: Record, samples: Records, back: Records, slopes: Records) -> None:
    for index in range(len(samples)):
        sample = samples[index]
        for view in range(VIEWS):
            slope = rows.load(back[index], view)
            for at in range(sample.count):
                row = net.images[view, sample.features[at]]
                rows.store(slopes, row, rows.plus(rows.load(slopes, row), slope))


@kernel
def _adam(
    weights: Records, slopes: Records, means: Records, squares: Records, rate: np.float32
) -> None:
    """Use up the *slopes*."""
    for index in range(len(weights)):
        slope, slopes[index] = slopes[index], 0
        mean = slope + _MEAN_KEPT * (means[index] - slope)
        square = slope * slope + _SQUARE_KEPT * (squares[index] - slope * slope) + _TINY
        means[index], squares[index] = mean, square
        weights[index] -= rate * mean / np.sqrt(square)
