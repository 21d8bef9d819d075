"""The suite ``recipes``: whether one fixed line of moves beats a level again and again.

An adversary learns as a child does. It replays the lines that have won before, and now and then
goes on from one with an engine's moves, to find another. Its best line is then played in new games.
"""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from cubeline import bots
from cubeline.arena import intervals
from cubeline.bench import Figure
from cubeline.bots.book import book_variation
from cubeline.bots.ladder import LADDER
from cubeline.bots.levels import STYLES, style
from cubeline.bots.ratings import RATINGS
from cubeline.bots.search import MoveSearch
from cubeline.limit import Limit
from cubeline.rules import Game, Move, Rules, load
from cubeline.rules.tactics import symmetries_between
from cubeline.steps import finish

#: Whoever the adversary plays: it is given the game and the game's seed, and returns a move.
Opponent: TypeAlias = Callable[[Game, int], Move]

LESSONS, TRIALS, MOST_WINS = 1000, 200, 20  # games, games, and a percentage
#: The adversary must be able to win, so the levels that search furthest are held to fewer nodes.
LEVEL_NODES, ADVERSARY_NODES = 2000, 10_000

_VARIETY = {"cage": 80, "grid": 20}
_EXTENDS_EVERY, _FROM_NOTHING = 10, 0.3  # games, and the share of those that follow no line
_MOST_SURPRISES = 4  # replies that the line does not have, after which a replay teaches too little
_DOUBT = 5  # lost games that a line is charged with, so that one lucky win does not make it best


@dataclass(slots=True)
class Recipe:
    """A *game* that the adversary won, and how its moves have fared when they were replayed."""

    game: Game
    wins: int = 0
    replays: int = 0


class Adversary:
    """Looks for a recipe against one *opponent*, from one *seat* of a game for two."""

    def __init__(self, rules: Rules, opponent: Opponent, seat: int) -> None:
        self._rules, self._opponent, self._seat = rules, opponent, seat
        self._rng, self._games = random.Random(seat), 0
        self.recipes: list[Recipe] = []

    @property
    def best(self) -> Recipe | None:
        """The line that has done best so far, if any game has been won."""
        return max(self.recipes, key=lambda it: it.wins / (it.replays + _DOUBT), default=None)

    def learn(self, games: int) -> None:
        """Play so many *games*. A line is replayed for as long as it might be the best."""
        for number in range(games):
            if not self.recipes or number % _EXTENDS_EVERY == 0:
                self._extend()
            else:
                recipe = max(self.recipes, key=lambda it: (it.wins + 1) / (it.replays + 1))
                recipe.wins += self._has_won(self._replay(recipe, surprises=_MOST_SURPRISES))
                recipe.replays += 1

    def trial(self, games: int) -> list[bool]:
        """Whether the best line wins each of so many *games*, whose seeds are all new."""
        best = self.best
        return [bool(best and self._has_won(self._replay(best))) for _ in range(games)]

    def _extend(self) -> None:
        """Follow a good line part of the way, perhaps try something new, and play on to the end."""
        rng, best = self._rng, self.best
        if best and rng.random() > _FROM_NOTHING:
            game = self._replay(best, plies=rng.randrange(2, best.game.ply + 2))
            is_curious = rng.random() < _FROM_NOTHING
        else:
            game, is_curious = self._new_game(), rng.random() < 0.5
        while not game.outcome():
            if game.to_move != self._seat:
                game.play(self._opponent(game, self._games))
            elif is_curious:
                game.play(rng.choice(game.legal_moves()))
                is_curious = False
            else:
                game.play(_engine_move(game, self._games))
        if self._has_won(game) and all(it.game.moves != game.moves for it in self.recipes):
            self.recipes.append(Recipe(game))

    def _replay(self, recipe: Recipe, *, plies: int = 1000, surprises: int = 1000) -> Game:
        """A new game, for at most so many *plies*, and until the line is of no more use.

        The line's moves are made whatever the replies, turned and mirrored to suit them. A win in
        one is taken. The line is given up when its move is not legal or lets the opponent win.
        """
        game, moves, positions = self._new_game(), recipe.game.moves, recipe.game.positions
        view, is_on_line = self._rules.symmetries[0], True
        while not game.outcome() and game.ply < min(plies, len(moves)) and surprises >= 0:
            position, expected = game.position, view.move(moves[game.ply])
            view = view.after(moves[game.ply])
            if game.to_move == self._seat:
                move = next(iter(position.winning_moves()), expected)
                if position.refusal(move):
                    break
                game.play(move)
            elif wins := position.winning_moves():
                game.play(wins[0])
            elif game.play(self._opponent(game, self._games)) != expected:
                views = is_on_line and symmetries_between(positions[game.ply], game.position)
                view, is_on_line = views[0] if views else view, bool(views)
                surprises -= not views
        return game

    def _new_game(self) -> Game:
        self._games += 1
        return Game(self._rules)

    def _has_won(self, game: Game) -> bool:
        outcome = game.outcome()
        return outcome is not None and outcome.winner == self._seat


def _engine_move(game: Game, seed: int) -> Move:
    """``expert``'s move, with a variety of its own, so that tuning the levels cannot weaken it."""
    rng = random.Random(f"{seed} {game.ply} {game.position}")
    if known := book_variation(game.position, rng):
        return known.move
    own = replace(STYLES["expert"], variety=_VARIETY[game.rules.family])
    search = MoveSearch(game, own, Limit(nodes=ADVERSARY_NODES), rng)
    finish(search.run())
    return search.best


def level_move(level: str, game: Game, seed: int) -> Move:
    """The move of *level*, without the shipped proofs, which would leave nothing to find."""
    is_held = level == "expert" or (style(level, game.rules).nodes or 0) > LEVEL_NODES
    nodes = LEVEL_NODES if is_held else 10**7
    return bots.choose(game, level, max_nodes=nodes, seed=seed, proofs=False)


def figure(name: str, level: str, seat: int, lessons: int, trials: int) -> Figure:
    """How often the best line wins, against *level* in the game *name*."""
    adversary = Adversary(load(name), partial(level_move, level), seat)
    adversary.learn(lessons)
    share, (low, high) = intervals.share(list(enumerate(adversary.trial(trials))))
    line = " ".join(best.game.moves[seat - 1 :: 2]) if (best := adversary.best) else "none"
    return Figure(
        f"{name}: the best fixed line against {level}, from seat {seat}",
        100 * share,
        MOST_WINS,
        1.0,
        at_most=True,
        unit=f"% of {trials} games won",
        note=f"the best of {len(adversary.recipes)} that won in {lessons:,} games: {line}",
        interval=(100 * low, 100 * high),
    )


def figures(quick: bool, progress: Callable[[str], None]) -> Iterator[Figure]:
    """Seeds and node budgets make these the same on every machine. The baseline is the target."""
    games = (LESSONS // 10, TRIALS // 4) if quick else (LESSONS, TRIALS)
    for name, ratings in RATINGS.items():
        gaps = [abs(ratings[level] - ratings["casual"]) for level in LADDER]
        from_casual = LADDER[gaps.index(min(gaps)) :]
        for level in ("casual", "strong", "expert", *(() if quick else from_casual)):
            for seat in (1, 2):
                progress(f"{name}: a recipe against {level}, from seat {seat}")
                yield figure(name, level, seat, *games)
