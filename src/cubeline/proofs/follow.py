"""Playing from a proof, in games whose pieces never move.

There a position shows every move that was made, though not their order. So it is found by trying
the strategy's branches that its pieces allow, for each way of looking at the board.
"""

import random
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from cubeline.proofs.model import END, OTHERWISE, Branch, Node, Proof, Strategy
from cubeline.proofs.threats import Threats
from cubeline.rules import Move, Position
from cubeline.rules.base import EMPTY
from cubeline.rules.symmetry import shuffler

_shuffler = lru_cache(maxsize=1024)(shuffler)


def winning_move(
    proof: Proof, position: Position, *, rng: random.Random | None = None
) -> Move | None:
    """The move of a proved win in *position*, or ``None`` if its strategy never gets there.

    A move that wins at once is preferred. *rng* chooses among moves that are alike by symmetry.
    The proof is trusted, and its player must be the one to move.
    """
    rules = proof.position.rules
    if proof.claim != "win" or proof.ours is None or position.to_move != proof.player:
        return None
    if position.rules != rules or position.outcome() or any(move.carries for move in rules.moves):
        return None
    symmetries = list(rules.symmetries)
    if rng:
        rng.shuffle(symmetries)
    views = {_shuffler(each.cells)(position.cells): each for each in symmetries}
    found = _Search(proof, proof.ours).find(list(views))
    if found is None:
        return None
    at_once = Threats(rules).winning_move(position, frozenset({proof.player}))
    if at_once or found.node == END:
        return at_once
    (branch,) = proof.ours.nodes[found.node]
    view, wanted = views[found.goal], rules.moves[branch.move]
    return next(move for move in position.legal_moves() if view.move(move) == wanted)


class _State(NamedTuple):
    """At *node*, the position sought looks like *goal*, and its pieces in *left* are to come."""

    node: int
    mover: int
    goal: str
    left: str


class _Search:
    def __init__(self, proof: Proof, strategy: Strategy) -> None:
        self._start, self._rules, self._player = proof.position, proof.position.rules, proof.player
        self._first = strategy.start
        self._branches = cache(lambda node: _by_move(strategy.nodes[node]))
        self._openings = {move.action for move in self._start.legal_moves()}
        # A peg has the action id of its bottom cell, and a cell has its own.
        self._stride = len(self._rules.moves)

    def find(self, goals: list[str]) -> _State | None:
        """The end of a line of the strategy that leads to one of *goals*."""
        roots = list(self._roots(goals))
        stack, seen = [(root, True) for root in roots], set(roots)
        while stack:
            state, opening = stack.pop()
            if not state.left.strip(EMPTY):
                return state
            for after in self._steps(state, opening) if state.node != END else ():
                if after not in seen:
                    seen.add(after)
                    stack.append((after, False))
        return None

    def _roots(self, goals: list[str]) -> Iterator[_State]:
        given = [(cell, piece) for cell, piece in enumerate(self._start.cells) if piece != EMPTY]
        for goal in goals:
            if all(goal[cell] == piece for cell, piece in given):
                left = goal
                for cell, _ in given:
                    left = _without(left, cell)
                yield _State(self._first, self._start.to_move, goal, left)

    def _steps(self, state: _State, opening: bool) -> Iterator[_State]:
        """Where the strategy is after each of the mover's pieces that can come next."""
        node, mover, goal, left = state
        branches = self._branches(node)
        otherwise = None if mover == self._player else branches.get(OTHERWISE, Branch(OTHERWISE))
        cell = -1
        while (cell := left.find(str(mover), cell + 1)) >= 0:
            action = cell % self._stride
            branch = branches.get(action, otherwise)
            floats = left[action : cell : self._stride].strip(EMPTY)
            if branch is None or floats or (opening and action not in self._openings):
                continue
            boards = goal, _without(left, cell)
            if branch.symmetry:
                shuffle = _shuffler(self._rules.symmetries[branch.symmetry].cells)
                boards = shuffle(boards[0]), shuffle(boards[1])
            yield _State(branch.node, mover % self._rules.players + 1, *boards)


def _by_move(node: Node) -> dict[int, Branch]:
    return {branch.move: branch for branch in node}


def _without(cells: str, cell: int) -> str:
    return f"{cells[:cell]}{EMPTY}{cells[cell + 1 :]}"
