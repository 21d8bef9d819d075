"""The suite ``house``: draws and fairness in the cage for three and four, by our house rule."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Self

from cubeline.arena import Limits, Match
from cubeline.arena.matches import play_games
from cubeline.bench import Figure
from cubeline.rules import Rules, load
from cubeline.rules.cage.rules import HOUSE_RULE

#: One of the best that the box allows four players. It misses the targets, and is not offered.
_BEST_FOR_FOUR = "cage:sets=r+b+yo+gw,simultaneous=mover"
_LEVELS = ("casual", "strong")
_GAMES, _QUICK_GAMES = 400, 20
_MOST_DRAWS, _WIDEST_GAP = 25, 8  # in percent of the games, and in points of the wins
_LIMITS = Limits(nodes=1_000_000)  # and no clock, so that every machine plays the same games


@dataclass(frozen=True, slots=True)
class Tally:
    """How many of the *games* each seat won."""

    games: int
    wins: tuple[int, ...]

    @classmethod
    def of(cls, winners: Sequence[int | None], players: int) -> Self:
        """The tally of games with these *winners*."""
        counts = Counter(winners)
        return cls(len(winners), tuple(counts[seat] for seat in range(1, players + 1)))

    @property
    def draws(self) -> float:
        """The percentage of the games that nobody won."""
        return 100 * (self.games - sum(self.wins)) / self.games

    @property
    def gap(self) -> float | None:
        """How many points the furthest seat is from an even share of the wins, if there are any."""
        if not (won := sum(self.wins)):
            return None
        return max(abs(100 * wins / won - 100 / len(self.wins)) for wins in self.wins)


def figures(quick: bool, progress: Callable[[str], None]) -> Iterator[Figure]:
    """The baseline is the published rules, for as many players of the same level."""
    games = _QUICK_GAMES if quick else _GAMES
    tried = {"three, house rule": HOUSE_RULE, "four, spare colours": load(_BEST_FOR_FOUR)}
    for (title, rules), level in product(tried.items(), _LEVELS):
        progress(f"{title}: {level}")
        published = load(f"cage:players={rules.players}")
        ours, theirs = (play(each, level, games) for each in (rules, published))
        yield from compared(f"{title}, {level}", rules, ours, theirs)


def play(rules: Rules, level: str, games: int) -> Tally:
    """Games from the empty cage, with *level* in every seat."""
    match = Match(rules, [level], games=games, limits=_LIMITS, opening_plies=0)
    played = (game for batch in match.batches() for game in play_games(match, batch))
    return Tally.of([game.winner for game in played], rules.players)


def compared(title: str, rules: Rules, ours: Tally, published: Tally) -> Iterator[Figure]:
    """The draws and the fairness of *rules*. The targets do not move with their baselines."""

    def figure(
        what: str, value: float | None, baseline: float | None, most: int, unit: str, note: str
    ) -> Figure:
        target = most / baseline if baseline else None
        note = f"the target is {most}; {note}"
        return Figure(f"{title}: {what}", value, baseline, target, True, unit, note)

    games = f"{ours.games} games of {rules.name}"
    yield figure("draws", ours.draws, published.draws, _MOST_DRAWS, "% of games", games)
    wins = "wins by seat: {}, and by the published rules {}".format(
        *("/".join(map(str, tally.wins)) for tally in (ours, published))
    )
    yield figure("furthest seat from even", ours.gap, published.gap, _WIDEST_GAP, "points", wins)
