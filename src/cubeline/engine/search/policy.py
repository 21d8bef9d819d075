"""How likely a player is to make each move, judged at a glance, for the tree search in ``mcts``.

A policy fills ``choice.moves`` and ``choice.weights``, and returns how many moves there are. It
leaves out moves that ignore a threat, and gives none if nobody can make a line any more. The
weights are the priors of the tree, or if *playout* is set, the sharper odds of a playout.

The *hero* is the player that the search is for. A grid game's weights are made by
``engine.training.policy``. Nothing here calls a maths library, whose rounding differs by platform.
"""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from cubeline.engine.bits import ONE, ZERO, Word, i64, list_bits, lowest, popcount, u64
from cubeline.engine.boards import cage, general
from cubeline.engine.boards.family import MAX_MOVES, Family
from cubeline.engine.boards.general import CELLS, EMPTY, LONGEST
from cubeline.engine.jit import Record, Records, inline, layout, macro, noinline, routine

#: Called with the tables, a board, a ``CHOICE``, and whether it is for the hero and for a playout.
Policy = Callable[[Record, Record, Record, bool, bool], int]
# As with ``i64(0)``, these keep Numba from compiling a routine again for a literal argument.
YES: Any = np.True_
NO: Any = np.False_

WEIGHTS = Path(__file__).with_name("policy.npy")
SITUATIONS, FEATURES = 8, 19

#: The moves of one position, and the room to weigh them in.
CHOICE = layout(
    features=(np.int8, (FEATURES, CELLS)),
    scores=(np.int16, CELLS),
    worth=(np.int16, (2, SITUATIONS, FEATURES)),  # of each feature, to the others and to the hero
    moves=(np.int16, MAX_MOVES),
    weights=(np.float32, MAX_MOVES),
    legal=(np.uint64, 3),  # a bit for each action
    urgent=(np.uint64, 2),  # the same for the moves that block a threat
    situation=np.int64,
    forced=np.bool_,  # whether the mover can do nothing but stop the next player
)


@cache
def shipped() -> Records:
    """The ``choice.worth`` that comes with cubeline."""
    worth: Records = np.load(WEIGHTS)
    return worth


def policy_for(family: Family) -> Policy:
    """The policy for a family that has games for three or more."""
    return _cage_policy if family.NAME == "cage" else grid_policy


# --- The cage


_ONE_LAYER_AND_FLIP = u64((1 << cage.FIRST_WIDE) - (1 << cage.FIRST_TWIST) | 1 << cage.FLIP)
# Like the search's own constants, these three were set by matches.
_NEAR_OWN_COLOUR, _TWIST = 2.0, 1.5  # priors, where any other drop has 1
_TWISTING = 0.3  # the share of a playout's moves that add no cube


@routine
def _cage_policy(t: Record, board: Record, choice: Record, hero: bool, playout: bool) -> int:
    """A twist undoes most plans, so it pays to play many games here rather than careful ones."""
    noinline()
    drops, twists = cage.drops(t, board), _ONE_LAYER_AND_FLIP & ~board.barred
    danger = cage.threats(t, board)
    if danger:
        drops &= cage.spread(ONE << (lowest(danger) & 7))
    count = list_bits(drops | twists, choice.moves, 0, 0)
    dropping = popcount(drops)
    drop, twist, near = 1.0, _TWIST, ZERO
    if playout:
        drop, twist = (1 - _TWISTING) / max(dropping, 1), _TWISTING / (count - dropping)
    else:
        near = cage.near_own_colour(board)
    for index in range(count):
        choice.weights[index] = drop if index < dropping else twist
        if near >> choice.moves[index] & ONE:
            choice.weights[index] = _NEAR_OWN_COLOUR
    return count


# --- Grid games
# A *pair* is an open line that lacks two pieces, and a *start* one that lacks three. A piece on a
# pair makes a threat, which the player before its maker must block. Two others can block two
# threats, so games are won by chains: my threat forces a block that makes a threat of its own,
# which ties up the third player, and then I threaten twice. A cell's score is a weighted sum of its
# features, and the weights depend on the situation.


#: The mover, the next player, and the previous one together with any others.
_OWN, _NEXT, _PREVIOUS = range(3)
# These features count the lines through a cell: those that are empty or lack four or more, then
# starts and pairs for each of the three roles, then threats.
_OPEN, _START, _PAIR, _THREAT = 0, 1, 4, 7
# These count the mover's lines through it that a pair crosses elsewhere. A *chain* is a pair whose
# block would make a threat, and a *spoiler* one whose block would end a pair of the next player's.
# The other two are starts that would become half of a fork, or a chain.
_CHAIN, _SPOILER, _FORKING, _CHAINING = 8, 9, 10, 11
# The rest say whether it is a *fork*, where two pairs meet, for each role; whether three of the
# previous player's do; and whether it makes a threat, one that leaves a fork, or a chain that does.
_FORK, _TRIPLE, _THREATENS, _FOLLOW_UP, _COMBINATION = 12, 15, 16, 17, 18
# A situation is a set of these: another player has a threat, and either neighbour has a fork.
_THREATENED, _NEXT_FORKS, _PREVIOUS_FORKS = 1, 2, 4

_DECISIVE = 4000  # for more threats than the others can block
#: Each point of score that a move lacks multiplies its odds by this. The hero's priors fall more
#: gently, by the fourth root, since its moves are there to be tried.
ODDS_A_POINT = 31**4 / 32**4
_STEPS_A_POINT = 4
_ODDS = np.array([31**steps / 32**steps for steps in range(512)], np.float32)


@inline
def _lines(t: Record, board: Record, word: int, held: int, seat: int) -> Word:
    """The open lines in which *seat* has so many pieces."""
    return board.holding[word, held] & board.entered[word, seat]


@macro
def _find_threats(t: Record, board: Record, choice: Record) -> int:
    """Keep only the blocks in ``choice.legal`` if the players in between could not block enough.

    Returns how many of the other players have a threat.
    """
    threatening, choice.forced = 0, False
    for distance in range(1, t.players):
        seat = (board.to_move + distance) % t.players
        choice.urgent[0] = choice.urgent[1] = ZERO
        for word in range(t.words if board.placed[seat] < t.markers else 0):
            lines = _lines(t, board, word, t.length - 1, seat)
            while lines:
                for index in range(t.length):
                    move = general.move_to(t, board, i64(t.line[64 * word + lowest(lines), index]))
                    if move >= 0:
                        choice.urgent[move >> 6] |= ONE << (move & 63)
                lines &= lines - ONE
        threats = popcount(choice.urgent[0]) + popcount(choice.urgent[1])
        if threats >= distance:
            for word in range(2):
                placing = min(max(t.first_twist - 64 * word, 0), 64)
                turns = ZERO if placing == 64 else ~ZERO << placing
                choice.legal[word] &= choice.urgent[word] | turns
            choice.forced = distance == 1
            return threatening + 1
        threatening += threats > 0
    return threatening


@routine
def _count(t: Record, choice: Record, word: int, lines: Word, feature: int) -> None:
    """Add one to a *feature* of every cell of these *lines*."""
    noinline()
    counts = choice.features[u64(feature)]
    while lines:
        line = t.line[u64(64 * word + lowest(lines))]
        for index in range(LONGEST):  # a fixed count, so that the loop is unrolled
            if index < t.length:
                counts[line[index]] += 1
        lines &= lines - ONE


@macro
def _count_lines(t: Record, board: Record, choice: Record) -> bool:
    """Count the lines through each cell, and say whether any line is open."""
    for feature in range(_FORK):
        for cell in range(CELLS):
            choice.features[feature, cell] = 0
    following, any_open = (board.to_move + 1) % t.players, ZERO
    for word in range(t.words):
        own, nexts = board.entered[word, board.to_move], board.entered[word, following]
        for held in range(t.length):
            lines, lacking = board.holding[word, held], t.length - held
            any_open |= lines
            if held == 0 or lacking > 3 or lacking == 1:
                _count(t, choice, word, lines, _THREAT if lacking == 1 else _OPEN)
                continue
            kind = _PAIR if lacking == 2 else _START
            _count(t, choice, word, lines & own, kind + _OWN)
            _count(t, choice, word, lines & nexts, kind + _NEXT)
            _count(t, choice, word, lines & ~own & ~nexts, kind + _PREVIOUS)
    for cell in range(CELLS):
        for role in range(3):
            choice.features[_PAIR + role, cell] *= board.cells[cell] == EMPTY
    return bool(any_open)


@routine
def _count_crossings(
    t: Record, board: Record, choice: Record, lacking: int, role: int, feature: int
) -> None:
    """Count the mover's lines that lack so many pieces, if a pair of *role* crosses elsewhere."""
    noinline()
    pairs, counts = choice.features[u64(_PAIR + role)], choice.features[u64(feature)]
    for word in range(t.words if lacking < t.length else 0):
        lines = _lines(t, board, word, t.length - lacking, board.to_move)
        while lines:
            line, crossings = t.line[u64(64 * word + lowest(lines))], 0
            for index in range(LONGEST):
                crossings += (pairs[line[index]] > 0) & (index < t.length)
            for index in range(u64(t.length if crossings else 0)):
                counts[line[index]] += crossings > (pairs[line[index]] > 0)
            lines &= lines - ONE


@macro
def _find_forks(t: Record, choice: Record) -> int:
    """Set the features that follow from the counts. Returns who has forks, as a situation."""
    features = choice.features
    for cell in range(u64(t.cells)):
        for role in range(3):
            features[_FORK + role, cell] = features[_PAIR + role, cell] > 1
        threatens = features[_PAIR + _OWN, cell] > 0
        follows_up = threatens & (features[_FORKING, cell] > 0)
        features[_TRIPLE, cell] = features[_PAIR + _PREVIOUS, cell] > 2
        features[_THREATENS, cell] = threatens
        features[_FOLLOW_UP, cell] = follows_up
        features[_COMBINATION, cell] = follows_up & (features[_CHAIN, cell] > 0)
    nexts = previous = np.int8(0)
    for cell in range(u64(t.cells)):
        nexts |= features[_FORK + _NEXT, cell]
        previous |= features[_FORK + _PREVIOUS, cell]
    return int(_NEXT_FORKS * nexts + _PREVIOUS_FORKS * previous)


@macro
def _score_cells(t: Record, choice: Record, worth: Record, unstoppable: int) -> None:
    """Weigh each cell's features. So many threats at once are *unstoppable*."""
    for cell in range(u64(t.cells)):
        score = _DECISIVE * (choice.features[_PAIR + _OWN, cell] >= unstoppable)
        for feature in range(FEATURES):
            score += worth[feature] * choice.features[feature, cell]
        choice.scores[cell] = score


@routine
def grid_policy(t: Record, board: Record, choice: Record, hero: bool, playout: bool) -> int:
    """It leaves the features and the situation in *choice*, unless there is only one move."""
    noinline()
    general.set_legal(t, board, choice)
    threatening, count = _find_threats(t, board, choice), 0
    for word in range(3):
        count = list_bits(choice.legal[word], choice.moves, count, 64 * word)
    if count == 1 and threatening:
        choice.weights[0] = 1
        return 1

    if not (_count_lines(t, board, choice) or t.turning):
        return 0
    _count_crossings(t, board, choice, i64(2), i64(_PREVIOUS), i64(_CHAIN))
    _count_crossings(t, board, choice, i64(2), i64(_NEXT), i64(_SPOILER))
    _count_crossings(t, board, choice, i64(3), i64(_OWN), i64(_FORKING))
    _count_crossings(t, board, choice, i64(3), i64(_PREVIOUS), i64(_CHAINING))
    choice.situation = _find_forks(t, choice) + _THREATENED * (threatening > 0)
    _score_cells(t, choice, choice.worth[i64(hero), choice.situation], t.players - threatening)
    best = -_DECISIVE
    for index in range(count):
        score, move = 0, choice.moves[index]
        if move < t.first_twist:
            score = choice.scores[u64(general.landing(t, board, move) if t.gravity else move)]
        choice.weights[index], best = score, max(best, score)
    steps = 1 if hero and not playout else _STEPS_A_POINT
    for index in range(count):
        lack = steps * (best - i64(choice.weights[index]))
        choice.weights[index] = _ODDS[u64(min(lack, len(_ODDS) - 1))]
    return count
