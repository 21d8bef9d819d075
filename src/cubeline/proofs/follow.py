"""Playing from a proof.

Where pieces never move, a position shows every move that was made, though not their order. So it
is found by trying the strategy's branches that its pieces allow, for each way of looking at the
board. Where they do move, the game's own moves are followed from the start.
"""

import random
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import zip_longest
from typing import NamedTuple

from cubeline.proofs.model import END, OTHERWISE, Branch, Node, Proof, Strategy
from cubeline.proofs.threats import Threats
from cubeline.rules import Game, Move, Position
from cubeline.rules.base import EMPTY
from cubeline.rules.symmetry import Symmetry, shuffler

_shuffler = lru_cache(maxsize=1024)(shuffler)


def winning_move(
    proof: Proof, position: Position | Game, *, rng: random.Random | None = None
) -> Move | None:
    """The move of a proved win in *position*, or ``None`` if its strategy never gets there.

    A move that wins at once is preferred. *rng* chooses among moves that are alike by symmetry.
    The proof is trusted, and its player must be the one to move.
    """
    game = position if isinstance(position, Game) else Game(position)
    position, rules = game.position, proof.position.rules
    if proof.claim != "win" or proof.ours is None or position.to_move != proof.player:
        return None
    if position.rules != rules or position.outcome():
        return None
    symmetries = list(rules.symmetries)
    if rng:
        rng.shuffle(symmetries)
    find = _by_history if any(move.carries for move in rules.moves) else _by_pieces
    found = find(proof, proof.ours, game, symmetries)
    if found is None:
        return None
    node, view = found
    at_once = Threats(rules).winning_move(position, frozenset({proof.player}))
    if at_once or node == END:
        return at_once
    (branch,) = proof.ours.nodes[node]
    return next(move for move in position.legal_moves() if view.move(move).action == branch.move)


def _by_history(
    proof: Proof, strategy: Strategy, game: Game, symmetries: list[Symmetry]
) -> tuple[int, Symmetry] | None:
    """The game's node, and the symmetry that takes its position to the strategy's."""
    node, image, rules = strategy.start, proof.position, game.rules
    for position, move in zip_longest(game.positions, game.moves):
        views = [each for each in symmetries if each.position(position) == image]
        if move is None:
            return (node, views[0]) if views else None
        if node == END:
            break
        branches = _by_move(strategy.nodes[node])
        otherwise = None if position.to_move == proof.player else Branch(OTHERWISE)
        seen = min(
            (v.move(move) for v in views), key=lambda m: m.action not in branches, default=None
        )
        branch = seen and branches.get(seen.action, branches.get(OTHERWISE, otherwise))
        if not (seen and branch):
            break
        node, image = branch.node, rules.symmetries[branch.symmetry].position(image.play(seen))
    return None


def _by_pieces(
    proof: Proof, strategy: Strategy, game: Game, symmetries: list[Symmetry]
) -> tuple[int, Symmetry] | None:
    """The same, whatever the order of the moves."""
    views = {_shuffler(each.cells)(game.position.cells): each for each in symmetries}
    found = _Search(proof, strategy).find(list(views))
    return found and (found.node, views[found.goal])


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
