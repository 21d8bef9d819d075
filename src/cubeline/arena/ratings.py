"""Elo ratings for any number of players, with 95% confidence intervals.

The model is Luce's, which for two is Bradley and Terry's: a seat's expected share of the point is
in proportion to ``10 ** (rating / 400)``. The first bot is rated 0.

Perfect scores have no finite best fit, so the rating adds one imaginary draw for each bot. The
interval does not: it holds the ratings that the games alone do not reject (the profile
likelihood), and has no end on a side where they set no limit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

from cubeline.arena.intervals import Z, squares_of

Floats = NDArray[np.float64]
#: A game's round, the bot in each seat, and each seat's points.
Result = tuple[int, Sequence[int], Sequence[float]]

_ELO = 400 / log(10)
_TRACE = 1e-7  # of an imaginary draw: enough to keep a fit finite, too little to move it
_STEPS = 200


@dataclass(frozen=True, slots=True)
class Rating:
    """An end of the interval is ``None`` where the games set no limit."""

    elo: float
    low: float | None
    high: float | None


def rate(results: Sequence[Result], bots: int) -> list[Rating]:
    """The rating of each of *bots*, which *results* must link to one another."""
    seats, points = np.zeros((2, len(results), bots))
    for game, (_, seated, shares) in enumerate(results):
        for bot, share in zip(seated, shares, strict=True):
            seats[game, bot] += 1
            points[game, bot] += share
    tables, table_of = np.unique(seats, axis=0, return_inverse=True)
    totals = np.zeros_like(tables)
    np.add.at(totals, table_of.ravel(), points)
    draw = tables / tables.sum(axis=1, keepdims=True) / (tables > 0).sum(axis=0).max()
    smoothed, plain = _Model(tables, totals + draw), _Model(tables, totals + _TRACE * draw)
    rated = smoothed.fit(np.zeros(bots), [0])
    best = plain.fit(rated, [0])

    # How each game pulls each rating shows whether rounds vary more than the model expects.
    covariance = np.linalg.inv(smoothed.information(rated)[1:, 1:])
    pulls = (points - plain.shares(best)[table_of.ravel()])[:, 1:] @ covariance
    rounds = [number for number, _, _ in results]
    reaches = _reaches(tables, totals)
    ratings = [Rating(0.0, 0.0, 0.0)]
    for bot in range(1, bots):
        observed = squares_of(list(zip(rounds, pulls[:, bot - 1].tolist(), strict=True)))
        drop = Z * Z / 2 * max(observed / covariance[bot - 1, bot - 1], 1)
        elo = _ELO * float(rated[bot])
        low = min(_ELO * plain.limit(best, bot, -1, drop), elo) if reaches[bot, 0] else None
        high = max(_ELO * plain.limit(best, bot, 1, drop), elo) if reaches[0, bot] else None
        ratings.append(Rating(elo, low, high))
    return ratings


def _reaches(tables: Floats, totals: Floats) -> NDArray[np.bool_]:
    """Whether one bot took points from another, or from one who did, and so on."""
    reaches: NDArray[np.bool_] = (totals > 0).T @ (tables > 0)
    for _ in range(len(reaches).bit_length()):
        reaches = reaches | reaches @ reaches
    return reaches


class _Model:
    """Each row is a table: the *seats* that each bot has there, and the *points* that it took."""

    def __init__(self, seats: Floats, points: Floats) -> None:
        self._points, self._games = points, points.sum(axis=1, keepdims=True)
        with np.errstate(divide="ignore"):
            self._log_seats = np.log(seats)

    def _log_shares(self, strengths: Floats) -> Floats:
        weights = self._log_seats + strengths
        logs: Floats = weights - np.logaddexp.reduce(weights, axis=1, keepdims=True)
        return logs

    def shares(self, strengths: Floats) -> Floats:
        return np.exp(self._log_shares(strengths))

    def likelihood(self, strengths: Floats) -> float:
        scored = self._points > 0
        return float(self._points[scored] @ self._log_shares(strengths)[scored])

    def slope(self, strengths: Floats) -> Floats:
        slope: Floats = (self._points - self._games * self.shares(strengths)).sum(axis=0)
        return slope

    def information(self, strengths: Floats) -> Floats:
        shares = self.shares(strengths)
        expected = self._games * shares
        information: Floats = np.diag(expected.sum(axis=0)) - expected.T @ shares
        return information

    def fit(self, start: Floats, fixed: list[int]) -> Floats:
        """The likeliest strengths, by Newton's method, with those that are *fixed* left alone."""
        free = [bot for bot in range(len(start)) if bot not in fixed]
        strengths, height = start, self.likelihood(start)
        for _ in range(_STEPS if free else 0):
            slope, step = self.slope(strengths), np.zeros(len(start))
            curve = self.information(strengths)[np.ix_(free, free)] + 1e-9 * np.eye(len(free))
            step[free] = np.linalg.solve(curve, slope[free])
            if step @ slope < 1e-9:
                break
            step /= max(np.abs(step).max() / 4, 1)
            while (reached := self.likelihood(strengths + step)) < height:
                step /= 2
            strengths, height = strengths + step, reached
        return strengths

    def limit(self, best: Floats, bot: int, side: int, drop: float) -> float:
        """The strength of *bot*, on that *side* of the best fit, that is *drop* less likely."""
        floor, strengths = self.likelihood(best) - drop, best.copy()

        def move(by: float) -> float:
            strengths[bot] += by
            strengths[:] = self.fit(strengths, [0, bot])
            return self.likelihood(strengths) - floor

        stride = 0.5
        while (margin := move(side * stride)) > 0:
            stride = min(2 * stride, 4)
        for _ in range(_STEPS):  # the profile is concave, so from outside Newton never overshoots
            if margin > -1e-6:
                break
            margin = move(-margin / self.slope(strengths)[bot])
        return float(strengths[bot])
