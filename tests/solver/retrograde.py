"""The value of every reachable position, by retrograde analysis with the rules layer alone.

Import it as ``from tests.solver.retrograde import analyse, late_position``.

These take about a second or less. The pieces and seed are those of :func:`late_position`; with no
pieces, pass ``symmetric=True``. The value is for the player to move.

    Game                                                  Pieces  Seed  Value
    cage:colours=1,cubes=2+1                              0             draw
    cage:colours=1,cubes=3+1                              0             win in 9
    cage:colours=1,cubes=3+1,all-out=continue,undo=layer  0             win in 9
    cage:sets=ro+b,cubes=1                                0             draw
    cage:colours=1,cubes=3+1,simultaneous=mover           1       0     loss in 8
    cage:colours=1,cubes=3+2,undo=layer                   4       2     win in 5
    cage:colours=1,cubes=3,simultaneous=mover             5       1     draw
    cage:players=3,colours=1,cubes=3+1+1                  3       0     win in 7
    ttt3d:markers=4                                       4       0     loss in 4
    ttt3d:markers=5,opening=restricted                    6       1     draw
    ttt3d:players=3                                       18      3     loss in 3
    ttt3d:gravity=on,players=3                            17      0     loss in 3
    turning:size=3,markers=4                              7       1     draw
    score-four                                            52      1     loss in 6
"""

import random
from collections import deque
from typing import Literal, NamedTuple

from cubeline import Position, load


class Value(NamedTuple):
    """For one player against all the others, with the plies of best play unless it is a draw."""

    value: Literal["win", "loss", "draw"]
    plies: int | None


def analyse(
    start: Position, player: int | None = None, *, symmetric: bool = False
) -> dict[Position, Value]:
    """The value for *player* (by default, the one to move) of each position *start* leads to.

    With *symmetric*, a position stands for all its images, which are then in the result too.
    That is quicker from a small cage's start, and slower from a late position.
    """
    player = player or start.to_move
    positions, numbers, parents, unsettled = _explore(start, symmetric)
    values: dict[int, Value] = {}
    for number, position in enumerate(positions):
        outcome = position.outcome()
        if outcome and outcome.winner:
            values[number] = Value("win" if outcome.winner == player else "loss", 0)
    # Positions are settled in order of plies, so a winner takes the quickest way, and a loser is
    # settled by the slowest. What is never settled is a draw.
    queue = deque(values)
    while queue:
        child = queue.popleft()
        value, plies = values[child]
        for parent in parents[child]:
            unsettled[parent] -= 1
            wanted = "win" if positions[parent].to_move == player else "loss"
            if parent not in values and (value == wanted or not unsettled[parent]):
                values[parent] = Value(value, plies + 1)
                queue.append(parent)
    return {position: values.get(n, Value("draw", None)) for position, n in numbers.items()}


def late_position(game: str, pieces: int, seed: int = 0) -> Position:
    """A position with so many *pieces*, from random play in which nobody could win at once."""
    rng = random.Random(f"{game} {pieces} {seed}")
    for _ in range(1000):
        position = load(game).start()
        for _ in range(pieces):
            moves = [move for move in position.legal_moves() if move.adds_piece]
            rng.shuffle(moves)
            going_on = [p for p in map(position.play_unchecked, moves) if not p.outcome()]
            if not going_on:
                break
            position = next(filter(_is_quiet, going_on), going_on[0])
        else:
            return position
    raise ValueError(f"random games of {game} end before {pieces} pieces")


def _is_quiet(position: Position) -> bool:
    outcomes = (position.play_unchecked(move).outcome() for move in position.legal_moves())
    return not any(outcome and outcome.winner for outcome in outcomes)


def _explore(start: Position, symmetric: bool):
    """The positions, the number of each, and by number: its parents, and how many children."""
    positions, numbers, parents, children = [], {}, [], []

    def number_of(position: Position) -> int:
        number = numbers.setdefault(position, len(positions))
        if number == len(positions):
            positions.append(position)
            parents.append([])
            for symmetry in start.rules.symmetries[1:] if symmetric else ():
                numbers[symmetry.position(position)] = number
        return number

    number_of(start)
    for number, position in enumerate(positions):  # which grows meanwhile
        reached = {number_of(position.play_unchecked(move)) for move in position.legal_moves()}
        children.append(len(reached))
        for child in reached:
            parents[child].append(number)
    return positions, numbers, parents, children
