"""Games between two levels."""

import random

from cubeline import bots
from cubeline.rules import Game, Rules

_LONGEST = 1000


def share(rules: Rules, level: str, others: str, games: int, *, max_nodes: int) -> float:
    """The share of the points that one seat of *level* takes from *others* in the other seats.

    Every player's first piece is placed at random, and each opening is played from every seat.
    A draw splits the point evenly. No level plays from a proof.
    """
    points = 0.0
    for number in range(games):
        opening, seat = divmod(number, rules.players)
        game, rng = Game(rules), random.Random(opening)
        for _ in range(rules.players):
            game.play(rng.choice([move for move in game.legal_moves() if move.adds_piece]))
        while not game.outcome() and game.ply < _LONGEST:
            playing = level if game.to_move == seat + 1 else others
            game.play(bots.choose(game, playing, max_nodes=max_nodes, seed=number, proofs=False))
        outcome = game.outcome()
        points += outcome.winner == seat + 1 if outcome and outcome.winner else 1 / rules.players
    return points / games
