"""The suite ``ladder``: each numbered level against the one below, and the ratings that follow.

``python -m cubeline.bench.ladder GAME`` finds the game's row of ``bots.ladder.SKILLS`` again, as is
needed when its network or the search has changed. It takes some minutes. The suite then gives the
new figures for ``bots.ratings``.
"""

import math
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cubeline.arena import Match, intervals
from cubeline.arena.matches import PlayedGame, play_games
from cubeline.bench import Figure
from cubeline.bots.ladder import LADDER, SKILLS, rung
from cubeline.bots.levels import ALL_LEVELS
from cubeline.bots.ratings import RATINGS
from cubeline.rules import load

#: The percentages of the points that a level is to take from the one below.
LEAST, MOST, _EVEN = 65, 80, 50
# The numbered level that each named one is rated against. ``child`` has played ``level-1``.
_NEAREST = {
    "random": dict.fromkeys(SKILLS, 1),
    "casual": {"cage": 6, "qubic": 9, "score-four": 7},
    "strong": {"cage": 7, "qubic": 10, "score-four": 8},
    "expert": dict.fromkeys(SKILLS, 11),
}
_NAMED_NODES = 200_000  # in place of their clocks, which may not enter into a rating
# The games of a match: for a level that never searches, and then by the most nodes that it has.
_GAMES_AT_A_GLANCE, _GAMES_BY_NODES = 1000, {5_000: 400, 50_000: 200, math.inf: 60}
_NAMED_GAMES, _EXPERT_GAMES, _QUICK_DIVISOR = 200, 40, 10
# Perfect play caps the ladder where so many openings end alike, whichever level has which seat.
_DECIDED_BY_OPENING = 0.7


def play(name: str, level: str, other: str, games: int, seed: int = 0) -> list[PlayedGame]:
    """A match with the arena's usual openings, in this process."""
    match = Match(name, [level, other], games=games, seed=seed)
    return [game for batch in match.batches() for game in play_games(match, batch)]


def share(played: Sequence[PlayedGame]) -> tuple[float, intervals.Interval]:
    """The first bot's share of the points."""
    return intervals.share(
        [(game.fixture.round, game.points[game.fixture.seats.index(0)]) for game in played]
    )


def figure(name: str, level: str, other: str, games: int) -> Figure:
    """One step, judged by the nearer end of its range. ``level-1`` is not to beat ``child``."""
    played = play(name, level, other, games)
    mean, (low, high) = share(played)
    pairs = list(zip(played[::2], played[1::2], strict=True))
    alike = sum(one.winner == two.winner for one, two in pairs) / len(pairs)
    is_high = other == "child" or 100 * mean > (LEAST + MOST) / 2
    bound = _EVEN if other == "child" else MOST if is_high else LEAST
    note = f"{games} games; {alike:.0%} of the openings ended alike with the seats swapped"
    is_capped = not is_high and 100 * mean < LEAST and alike >= _DECIDED_BY_OPENING
    return Figure(
        f"{name}: {level} against {other}",
        100 * mean,
        _EVEN,
        None if is_capped else bound / _EVEN,
        at_most=is_high,
        unit="% of points",
        note=note + ", so it is not judged" * is_capped,
        interval=(100 * low, 100 * high),
    )


def figures(quick: bool, progress: Callable[[str], None]) -> Iterator[Figure]:
    """The levels are fixed by nodes, so these are the same on every machine."""
    for name in SKILLS:
        ratings: dict[str, float] = {}
        for other, level in pairwise(("child", *LADDER)):
            progress(f"{name}: {level} against {other}")
            games = _fewer(_games(name, level), quick)
            step = figure(name, level, other, games)
            yield step
            assert step.value is not None
            lead = elo(step.value / 100, games)
            ratings[level] = ratings.setdefault(other, -lead) + lead
        for level, nearest in _NEAREST.items():
            other = LADDER[nearest[name] - 1]
            progress(f"{name}: {level} against {other}")
            games = _fewer(_EXPERT_GAMES if level == "expert" else _NAMED_GAMES, quick)
            points = share(play(name, f"{level}:nodes={_NAMED_NODES}", other, games))[0]
            ratings[level] = ratings[other] + elo(points, games)
        for level in ALL_LEVELS:
            yield Figure(
                f"{name}: the rating of {level}",
                round(ratings[level]),
                unit="Elo above level-1",
                note=f"the table in bots.ratings has {RATINGS[name][level]}",
            )


def elo(points: float, games: int) -> float:
    """The lead that this share of the *points* shows. One more drawn game keeps it finite."""
    won = points * games + 0.5
    return 400 * math.log10(won / (games + 1 - won))


def _games(name: str, level: str) -> int:
    own = rung(level, load(name))
    if not own.care:
        return _GAMES_AT_A_GLANCE
    return next(games for nodes, games in _GAMES_BY_NODES.items() if own.nodes <= nodes)


def _fewer(games: int, quick: bool) -> int:
    return 2 * math.ceil(games / _QUICK_DIVISOR / 2) if quick else games


# --- Finding the skills


_ROUNDS, _KNOT, _STIFFNESS = 3, 0.5, 3.0
_LEAST_STEP = math.log(69 / 31)  # in log odds. If that is too much, the last steps are short.
_LEAST_GAP = 0.7  # between the skills of those last steps


class Step(NamedTuple):
    """The *share* of the points that one skill took from a lower one."""

    lower: float
    higher: float
    share: float
    games: int


def even_skills(steps: Sequence[Step], first: float, last: float) -> tuple[float, ...]:
    """A skill for each level, from *first* to *last*, that is as far ahead of each one before.

    It fits a smooth curve of strength against skill to all the *steps*, by least squares.
    """
    knots = np.linspace(first, last, round((last - first) / _KNOT) + 1)
    rows, odds = [], []
    for step in steps:
        won = (step.share * step.games + 1) / (step.games + 2)
        weight = math.sqrt(step.games * won * (1 - won))
        rows.append(weight * np.diff(np.clip(knots, step.lower, step.higher)))
        odds.append(weight * math.log(won / (1 - won)))
    bends = _STIFFNESS * np.diff(np.eye(len(knots) - 1), axis=0)
    slopes = np.linalg.lstsq(np.vstack([rows, bends]), [*odds, *[0] * len(bends)], rcond=None)[0]
    strength = np.append(0, np.cumsum(np.maximum(slopes, 0.01) * np.diff(knots)))
    numbers = np.arange(len(LADDER))
    skills = np.interp(numbers * max(strength[-1] / numbers[-1], _LEAST_STEP), strength, knots)
    spaced = np.minimum(skills, last - _LEAST_GAP * numbers[::-1])
    return tuple(round(float(skill), 2) for skill in spaced)


def calibrate(name: str) -> Iterator[tuple[float, ...]]:
    """Better and better skills for one game, which this process then uses. The ends stay."""
    steps = []
    for seed in range(1, _ROUNDS + 1):
        for (other, level), skills in zip(pairwise(LADDER), pairwise(SKILLS[name]), strict=True):
            games = _games(name, level)
            steps.append(Step(*skills, share(play(name, level, other, games, seed))[0], games))
        SKILLS[name] = even_skills(steps, SKILLS[name][0], SKILLS[name][-1])
        yield SKILLS[name]


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in SKILLS:
        sys.exit(f"give one of these games: {', '.join(SKILLS)}")
    for found in calibrate(sys.argv[1]):
        print(found, flush=True)
