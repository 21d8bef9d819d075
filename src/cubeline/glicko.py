"""Glicko-2 ratings, by the steps of Mark Glickman's "Example of the Glicko-2 system".

>>> round(updated(Rating(), [(Rating(1500, 60), 1.0)]).rating)
1675
"""

from collections.abc import Iterable
from math import exp, hypot, log, pi, sqrt
from typing import NamedTuple

#: Rating points to one unit of the scale on which the steps work.
_SCALE = 400 / log(10)
#: The system constant, which limits how fast a volatility changes.
_TAU = 0.5
_TOLERANCE = 1e-6
# The paper has no such bounds. Without them, long runs of upsets make the figures overflow.
_MAX_DEVIATION, _MAX_VOLATILITY = 350, 0.1
_SETTLED_DEVIATION = 110


class Rating(NamedTuple):
    """A strength, how unsure it is, and how much it tends to change. By default, a newcomer's."""

    rating: float = 1500
    deviation: float = _MAX_DEVIATION
    volatility: float = 0.06

    @property
    def is_provisional(self) -> bool:
        """Whether it is still too unsure to be shown without a warning."""
        return self.deviation > _SETTLED_DEVIATION


def updated(rating: Rating, results: Iterable[tuple[Rating, float]]) -> Rating:
    """*rating* after one rating period.

    Each result is an opponent and a score: 1 for a win, 0.5 for a draw and 0 for a loss.
    """
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
        expected = 1 / (1 + exp(weight * (opponent.rating - rating.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    phi, sigma = rating.deviation / _SCALE, rating.volatility
    if information:
        sigma = _volatility(sigma, phi**2 + 1 / information, surprise / information)
    sigma = min(sigma, _MAX_VOLATILITY)
    phi = min(1 / sqrt(hypot(phi, sigma) ** -2 + information), _MAX_DEVIATION / _SCALE)
    return Rating(rating.rating + _SCALE * phi**2 * surprise, _SCALE * phi, sigma)


def _volatility(sigma: float, variance: float, delta: float) -> float:
    """Step 5, which finds a root by the Illinois method. *variance* is the paper's φ² + v."""
    start = log(sigma**2)

    def f(x: float) -> float:
        total = variance + exp(x)
        return exp(x) * (delta**2 - total) / (2 * total**2) - (x - start) / _TAU**2

    a = start
    if delta**2 > variance:
        b = log(delta**2 - variance)
    else:
        b = a - _TAU
        while f(b) < 0:
            b -= _TAU
    f_a, f_b = f(a), f(b)
    while abs(b - a) > _TOLERANCE:
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return exp(a / 2)
