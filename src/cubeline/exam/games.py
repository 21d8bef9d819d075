"""The games that problems are taken from."""

import random

from cubeline import bots
from cubeline.analysis.threats import threats
from cubeline.rules import Game, Move, Position, Rules
from cubeline.rules.base import EMPTY

_LEVELS = ("casual", "strong", "expert", "expert")
_NODES_A_MOVE, _RANDOM_PLIES, _MOST_PLIES = 3_000, 4, 80


def played(rules: Rules, rng: random.Random, *, cautious: bool) -> list[Position]:
    """The unfinished positions of one game between our levels, after a random opening.

    The levels seldom draw on a grid. So in a *cautious* game, from some ply on, both just block.
    """
    game, levels, seed = Game(rules), rng.choices(_LEVELS, k=2), rng.getrandbits(32)
    switch = rng.randint(_RANDOM_PLIES, len(rules.cell_names) // 4 + _RANDOM_PLIES)
    while not game.outcome() and game.ply < _MOST_PLIES:
        level = "random" if game.ply < _RANDOM_PLIES else levels[game.to_move - 1]
        if cautious and game.ply >= switch:
            game.play(_block(game.position, rng))
        else:
            game.play(bots.choose(game, level, max_nodes=_NODES_A_MOVE, seed=seed, proofs=False))
    return [position for position in dict.fromkeys(game.positions) if not position.outcome()]


def loses_at_once(position: Position, move: Move) -> bool:
    """Whether *move* makes the other player's line, or lets them make it."""
    after = position.play_unchecked(move)
    if outcome := after.outcome():
        return outcome.winner == after.to_move
    return bool(threats(after, after.to_move))


def _block(position: Position, rng: random.Random) -> Move:
    """A move that spoils the other player's fuller lines, more often than not."""
    rules, cells = position.rules, position.cells

    def spoils(move: Move) -> float:
        cell, total = position.landing(move), 0
        for line in () if cell is None else rules.lines_through[cell]:
            owners = [rules.owners[cells[n]] for n in line if cells[n] != EMPTY]
            total += 0 if position.to_move in owners else 2 ** len(owners)
        return total * rng.random()

    moves = sorted(position.legal_moves(), key=spoils, reverse=True)
    return next((move for move in moves if not loses_at_once(position, move)), moves[0])
