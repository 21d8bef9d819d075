"""One task: a position to solve with a fresh table, one thread and so many nodes."""

from typing import NamedTuple

from cubeline.analysis.solving.solution import Solution
from cubeline.analysis.solving.solver import solve
from cubeline.rules import Position


class Attempt(NamedTuple):
    """A budget, and the plies to look ahead, if that is limited."""

    nodes: int
    plies: int | None


class Part(NamedTuple):
    """All that decides a task's result."""

    position: Position
    player: int
    attempt: Attempt
    memory_mb: float
    proof: bool = False


def solve_part(part: Part) -> Solution:
    """What a worker does."""
    return solve(
        part.position,
        player=part.player,
        proof=part.proof,
        max_nodes=part.attempt.nodes,
        max_plies=part.attempt.plies,
        shortest=part.attempt.plies is not None,
        memory_mb=part.memory_mb,
    )
