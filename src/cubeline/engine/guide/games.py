"""Games of the network against itself, and what each of their positions should cost.

A position's *targets* come from the network's costs one move on. The player who is to prove
something needs one move, the cheapest, but must answer every move of the other: a proof's size is
then the sum of its parts'. Compare the proof cost network of Wu and others (2022).
"""

import math

import numpy as np

from cubeline.engine import cage
from cubeline.engine.bits import advance, below, u64
from cubeline.engine.family import DRAWN, MAX_MOVES, NO_MOVE, ONGOING
from cubeline.engine.guide import features, network
from cubeline.engine.guide.network import CEILING, MOVER_HOLDS, MOVER_WINS, OTHER_HOLDS, OTHER_WINS
from cubeline.engine.jit import Record, Records, kernel, layout, step
from cubeline.engine.solver.cage import KEY_WORDS, identify

#: A position to learn from.
SAMPLE = layout(features=(np.uint16, features.MOST), count=np.int64, targets=(np.float32, 4))

#: What :func:`play` works in. Its ``random`` is the state of the generator.
DESK = layout(
    **network.SCRATCH,
    moves=(np.int16, MAX_MOVES),
    ranks=(np.int32, MAX_MOVES),
    keys=(np.uint64, (MAX_MOVES, KEY_WORDS)),
    random=np.uint64,
)

_LONGEST = 70  # plies
_PER_PLY = 0.1  # or a cycle of forced moves would cost nothing
# Endless play holds, though its tree has no end. This keeps a draw's cost under a loss's.
_DISCOUNT = 0.96
_HOLDING = 0.5  # how much a player cares for holding, beside winning
# In each game, each player has up to this much noise in their judgement, and this chance of a move
# at random: a proof must answer bad moves too. The first plies are more often random.
_NOISE, _CARELESS, _OPENING, _CARELESS_OPENING = 2.0, 0.3, 3, 0.4


@step
def _uniform(desk: Record) -> float:
    desk.random = advance(desk.random)
    return (float(below(desk.random, 1 << 30)) + 0.5) / (1 << 30)


@step
def _repeated(keys: Records, index: int) -> bool:
    found = False
    for other in range(index):
        found |= keys[other, 0] == keys[index, 0] and keys[other, 1] == keys[index, 1]
    return found


@step
def _look_ahead(
    t: Record, s: Record, net: Record, desk: Record, boards: Records, sample: Record, noise: float
) -> int:
    """Set the targets of ``boards[1]``, and choose a move that goes on with the game, if any."""
    board, child = boards[1], boards[2]
    wins, holds, other_wins, other_holds = CEILING, CEILING, 1.0, 1.0
    chosen, best = NO_MOVE, -math.inf
    for index in range(cage.candidates(t, board, desk, False)):
        cage.play(t, board, desk.moves[index], child)
        identify(s, desk, child, desk.keys[index])
        if child.result == DRAWN:
            holds, other_wins = 0.0, math.exp(CEILING)
        if child.result != ONGOING or cage.winning_move(t, child) != NO_MOVE:
            continue
        if _repeated(desk.keys, index):
            continue
        network.run(t, net, child, desk)
        win, loss = network.cost(desk, OTHER_WINS), network.cost(desk, MOVER_WINS)
        hold, held = network.cost(desk, OTHER_HOLDS), network.cost(desk, MOVER_HOLDS)
        wins, holds = min(wins, win), min(holds, hold)
        other_wins, other_holds = other_wins + math.exp(loss), other_holds + math.exp(held)
        worth = loss - win + _HOLDING * (held - hold) - noise * math.log(-math.log(_uniform(desk)))
        if worth > best:
            chosen, best = desk.moves[index], worth
    sample.targets[MOVER_WINS] = min(wins + _PER_PLY, CEILING)
    sample.targets[OTHER_WINS] = min(math.log(other_wins) + _PER_PLY, CEILING)
    # What is plainly lost gets no discount.
    sample.targets[MOVER_HOLDS] = max(_DISCOUNT * holds, CEILING - sample.targets[OTHER_WINS])
    sample.targets[OTHER_HOLDS] = max(
        min(_DISCOUNT * math.log(other_holds), CEILING), CEILING - sample.targets[MOVER_WINS]
    )
    return chosen


@kernel
def play(t: Record, s: Record, net: Record, desk: Record, boards: Records, samples: Records) -> int:
    """Fill *samples* from games that begin at ``boards[0]``, and return how many games it took."""
    games, ply, noises, lapses = 0, _LONGEST, (0.0, 0.0), (0.0, 0.0)
    for index in range(len(samples)):
        if ply == _LONGEST:
            games, ply, boards[1] = games + 1, 0, boards[0]
            noises = _NOISE * _uniform(desk), _NOISE * _uniform(desk)
            lapses = _CARELESS * _uniform(desk) ** 2, _CARELESS * _uniform(desk) ** 2
        sample, seat = samples[index], u64(boards[1].to_move)
        sample.count = features.describe(t, boards[1], sample.features)
        careless = _uniform(desk) < (_CARELESS_OPENING if ply < _OPENING else lapses[seat])
        move = _look_ahead(t, s, net, desk, boards, sample, 1e6 if careless else noises[seat])
        if move == NO_MOVE:
            ply = _LONGEST
        else:
            cage.play(t, boards[1], move, boards[2])
            ply, boards[1] = ply + 1, boards[2]
    return games
