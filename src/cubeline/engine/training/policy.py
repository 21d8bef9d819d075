"""Fitting the weights of the tree search's policy for grid games, at Qubic for three.

In a round, the hero's policy plays some games against a shallow alpha-beta search. The others'
policy learns to guess that search's moves, by maximum likelihood. The hero's then plays many games
against the others' policy, and learns from their results (REINFORCE; Williams, 1992). As in the
tree search, a result counts only if the losers could not have seen it coming.
"""

import math
from collections.abc import Callable, Iterator

import numpy as np

from cubeline.engine.bits import i64
from cubeline.engine.boards import board_stack, for_rules, general
from cubeline.engine.boards.family import DRAWN, NO_MOVE
from cubeline.engine.jit import Record, Records, blank, kernel, routine
from cubeline.engine.search.alphabeta import DECIDED, INFINITY
from cubeline.engine.search.driver import AlphaBeta
from cubeline.engine.search.mcts import SEARCH, TUNINGS, draw_move, was_avoidable
from cubeline.engine.search.policy import (
    CHOICE,
    FEATURES,
    NO,
    ODDS_A_POINT,
    SITUATIONS,
    YES,
    grid_policy,
)
from cubeline.engine.training.adam import Adam
from cubeline.limit import Limit
from cubeline.rules import Move, Position, load

ROUNDS = 20
GAME = "qubic:players=3"

_RANDOM_PLIES, _MOST_PLIES = 3, 50  # few games are won later
_TEACHER_DEPTH, _TEACHER_NOISE = 3, 8
_TEACHER_NODES = 1_000_000  # far more than it takes
_TEACHER_GAMES = 30  # in a round
# A round's steps, the positions or games in each, and its first rate of learning.
_IMITATION, _REINFORCEMENT = (40, 500, 0.15), (10, 1000, 0.2)
_RIDGE = 0.05  # on how far a situation's weights are from those that all share
# The others' odds are raised to this power. Their search is surer than a fit to it can be.
_SHARPNESS = 1.5
_RULED_OUT = 1e-6  # the odds of a move beside a decisive one, which no weight could make up for


# --- Kernels. A *slope* is that of the logarithm of a move's chance, by situation and feature.


@routine
def _add_slope(choice: Record, count: int, move: int, slopes: Records) -> float:
    """Add that of *move*, among the *count* of *choice*, and return its chance."""
    total = own = 0.0
    for index in range(count):
        total += choice.weights[index]
        own += choice.weights[index] * (choice.moves[index] == move)
    for feature in range(FEATURES if own > _RULED_OUT else 0):
        values, mean = choice.features[feature], 0.0
        for index in range(count):
            mean += choice.weights[index] * values[choice.moves[index]]
        slopes[choice.situation, feature] += values[move] - mean / total
    return own / total


@kernel
def imitate(t: Record, choice: Record, boards: Records, moves: Records, slopes: Records) -> float:
    """Add the others' slopes for the *moves* made on *boards*, and return their chances' sum."""
    chances = 0.0
    for number in range(len(boards)):
        count = grid_policy(t, boards[number], choice, NO, YES)
        chances += _add_slope(choice, count, moves[number], slopes) if count > 1 else 1
    return chances


@kernel
def _policy_move(t: Record, board: Record, search: Record, choice: Record) -> int:
    """The hero's, or ``NO_MOVE`` if nobody can make a line."""
    count = grid_policy(t, board, choice, YES, YES)
    return draw_move(search, choice, count) if count else NO_MOVE


@kernel
def _play(t: Record, boards: Records, search: Record, choice: Record, slopes: Records) -> int:
    """Play from ``boards[0]``, add the slopes of the hero's moves, and return the result."""
    for ply in range(_MOST_PLIES):
        board = boards[ply]
        if general.winning_move(t, board) != NO_MOVE:
            winner = i64(board.to_move)
            return DRAWN if was_avoidable(t, search, winner, ply + 1) else int(winner)
        is_hero = board.to_move == search.hero
        count = grid_policy(t, board, choice, is_hero, YES)
        if not count:
            break
        if not choice.forced:
            search.last_free[board.to_move] = ply
        for index in range(count if ply < _RANDOM_PLIES else 0):
            choice.weights[index] = 1
        move = draw_move(search, choice, count)
        if is_hero and count > 1 and ply >= _RANDOM_PLIES:
            _add_slope(choice, count, move, slopes)
        general.play(t, board, move, boards[ply + 1])
    return DRAWN


# --- Training


def _teacher_move(position: Position, rng: np.random.Generator) -> Move:
    """The best for a shallow search, give or take. If all lose, it looks less far."""
    search, moves = AlphaBeta(position, Limit(nodes=_TEACHER_NODES)), position.legal_moves()
    biases = rng.integers(_TEACHER_NOISE + 1, size=len(moves)).tolist()
    order: list[int] = rng.permutation(len(moves)).tolist()
    chosen = order[0]
    for depth in range(1, _TEACHER_DEPTH + 1):
        best, leader = -INFINITY, chosen
        for index in (chosen, *(each for each in order if each != chosen)):
            worth = search.score(moves[index], depth, best - biases[index]) + biases[index]
            if worth > best:
                best, leader = worth, index
        if best < -DECIDED:
            break
        chosen = leader
    return moves[chosen]


class _Weights:
    """One side's, as log-odds: a row for each situation, added to a last that all share."""

    def __init__(self) -> None:
        self.rows = np.zeros((SITUATIONS + 1, FEATURES), np.float32)
        self._adam = Adam(self.rows)

    def points(self, sharpness: float = 1) -> Records:
        odds = sharpness * (self.rows[:-1] + self.rows[-1])
        points: Records = (odds / -math.log(ODDS_A_POINT)).round().astype("<i2")
        return points

    def climb(self, slopes: Records, rate: float) -> None:
        self._adam.slopes[:-1] = _RIDGE * self.rows[:-1] - slopes
        self._adam.slopes[-1] = -slopes.sum(0)
        self._adam.step(rate)


class _Trainer:
    def __init__(self, rng: np.random.Generator) -> None:
        self._rng, self._start = rng, load(GAME).start()
        self._t, self._choice = for_rules(self._start.rules)[1], blank(CHOICE)
        self._search = blank(SEARCH)
        self._search["random"] = rng.integers(1 << 63)
        self._search["horizon"] = TUNINGS[general.NAME].horizon
        self._boards, self._moves = np.zeros(0, general.BOARD), np.zeros(0, np.int64)
        self.others, self.hero = _Weights(), _Weights()

    def worth(self) -> Records:
        return np.array([self.others.points(_SHARPNESS), self.hero.points()])

    def watch(self) -> None:
        """Add the teacher's choices in some more games to those that the others learn from."""
        self._choice["worth"] = self.worth()
        games = (self._game(number % 3 + 1) for number in range(_TEACHER_GAMES))
        boards, moves = zip(*(choice for game in games for choice in game), strict=True)
        self._boards = np.concatenate([self._boards, *boards])
        self._moves = np.concatenate([self._moves, moves])

    def _game(self, hero: int) -> Iterator[tuple[Records, int]]:
        position = self._start
        for ply in range(_MOST_PLIES):
            boards = board_stack(position, 1)
            action = _policy_move(self._t, boards[0], self._search, self._choice)
            if action == NO_MOVE or position.winning_moves():
                return
            move = position.rules.moves[action]
            if ply < _RANDOM_PLIES:
                legal = position.legal_moves()
                move = legal[self._rng.integers(len(legal))]
            elif position.to_move != hero and not self._choice["forced"]:
                move = _teacher_move(position, self._rng)
                yield boards, move.action
            position = position.play_unchecked(move)

    def fit_others(self, pace: float) -> float:
        """Returns how often they guess the teacher's move wrong."""
        (steps, size, rate), chances = _IMITATION, 0.0
        for _ in range(steps):
            self._choice["worth"] = self.others.points()
            some = self._rng.integers(len(self._moves), size=size)
            slopes = np.zeros((SITUATIONS, FEATURES))
            chances += imitate(self._t, self._choice, self._boards[some], self._moves[some], slopes)
            self.others.climb(slopes, rate * pace)
        return 1 - chances / (steps * size)

    def improve_hero(self, pace: float) -> None:
        (steps, size, rate), boards = _REINFORCEMENT, board_stack(self._start, _MOST_PLIES + 1)
        for _ in range(steps):
            self._choice["worth"] = self.worth()
            slopes, shares = np.zeros((size, SITUATIONS, FEATURES)), np.zeros(size)
            for game in range(size):
                self._search["hero"] = hero = game % 3
                result = _play(self._t, boards, self._search, self._choice, slopes[game])
                shares[game] = 1 / 3 if result == DRAWN else result == hero
            self.hero.climb(np.einsum("g,gsf->sf", shares - shares.mean(), slopes), rate * pace)


def trained(rounds: int, rng: np.random.Generator, report: Callable[[int, float], None]) -> Records:
    """The weights after so many *rounds* from nothing, as they are shipped.

    *report* is given each round's number and its error.
    """
    trainer = _Trainer(rng)
    for done in range(rounds):
        pace = 1 - done / rounds
        trainer.watch()
        error = trainer.fit_others(pace)
        if not done:  # by chance alone, the hero would hardly ever win a game to learn from
            trainer.hero.rows[:] = trainer.others.rows
        trainer.improve_hero(pace)
        report(done + 1, error)
    return trainer.worth()
