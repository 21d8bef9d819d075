"""Means with 95% confidence intervals, from games that come in rounds.

The games of a round share an opening, so they may go the same way. The spread is therefore
measured both game by game and round by round, and the larger is used.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import fsum, sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]
#: A game's round, and what was measured in it.
Sample = tuple[int, float]


def share(samples: Sequence[Sample]) -> tuple[float, Interval]:
    """The mean of values from 0 to 1, with Wilson's interval for their observed spread.

    For independent wins and losses it is Wilson's own, so a perfect score has one too:

    >>> mean, (low, high) = share([(n, 1) for n in range(20)])
    >>> mean, round(low, 4), high
    (1.0, 0.8389, 1.0)
    """
    n = len(samples)
    mean, squares = _mean_and_squares(samples)
    by_game = fsum((value - mean) ** 2 for _, value in samples)
    alike = squares / by_game if by_game > 1e-9 else 1  # how many games tell as much as one
    added = Z * Z * alike
    centre = (n * mean + added / 2) / (n + added)
    half = Z * sqrt(squares + added * alike / 4) / (n + added)
    return mean, (max(round(centre - half, 12), 0.0), min(round(centre + half, 12), 1.0))


def average(samples: Sequence[Sample]) -> tuple[float, Interval | None]:
    """The mean of any values, with the normal interval. One round alone gives none."""
    mean, squares = _mean_and_squares(samples)
    half = Z * sqrt(squares) / len(samples)
    return mean, (mean - half, mean + half) if len(dict(samples)) > 1 else None


def squares_of(residuals: Sequence[Sample]) -> float:
    """The variance of the sum of *residuals*, by game or by round, whichever is larger."""
    rounds = defaultdict[int, float](float)
    for number, residual in residuals:
        rounds[number] += residual
    by_round = fsum(total * total for total in rounds.values())
    return max(fsum(residual * residual for _, residual in residuals), by_round)


def _mean_and_squares(samples: Sequence[Sample]) -> tuple[float, float]:
    mean = fsum(value for _, value in samples) / len(samples)
    return mean, squares_of([(number, value - mean) for number, value in samples])
