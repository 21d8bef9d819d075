"""How ``expert`` plays against two or more others: by Monte Carlo tree search.

Alpha-beta must assume that the others play as one, and so never sees a chance worth playing for.
"""

import random

import numpy as np

from cubeline.bots.choice import Score, Variation, ending
from cubeline.bots.levels import is_idle_twist, twist_biases
from cubeline.engine.boards.family import DRAWN
from cubeline.engine.jit import Record, Records
from cubeline.engine.search.driver import SURE
from cubeline.engine.search.mcts import SearchTree
from cubeline.limit import Limit
from cubeline.rules import Game, Move
from cubeline.rules.tactics import equivalent_moves
from cubeline.steps import Slices

_SLICES = {"cage": 4096, "grid": 1024}  # nodes between looks at the clock: about a millisecond
_SHARE_PER_POINT = 0.0003  # of the biases against twisting, which are on alpha-beta's scale
# A twist that changes nothing costs this share more, or one lucky playout would outweigh its bias.
_IDLE = 0.15
_CLEAR_LEAD = 2  # times the visits of the second move
_LEAST_VISITS = 4  # of a move that a line shows, unless it is solved


class MonteCarloSearch:
    """One decision, with the interface of ``MoveSearch``. ``depth`` is that of the tree.

    If it has a *usual* time in seconds, it stops then if one move is clearly best, and otherwise
    at twice that. A seat that a computer has taken over plays to win like any other.
    """

    def __init__(
        self,
        game: Game,
        limit: Limit,
        rng: random.Random,
        *,
        lines: int = 1,
        usual: float | None = None,
    ) -> None:
        self._game, self._limit, self._lines, self._usual = game, limit, lines, usual
        self._seat, drawn = game.to_move - 1, game.drawing_positions()
        moves = game.legal_moves()
        biases = twist_biases(game, moves) if lines == 1 else dict.fromkeys(moves, 0)
        if not drawn:
            # Of moves that mirror each other, it searches any one drop, or the plainest twist.
            alike, firsts = equivalent_moves(game.position), dict[Move, Move]()
            chance = {move: rng.random() * (move.adds_piece and lines == 1) for move in moves}
            for move in sorted(moves, key=lambda each: (-biases[each], chance[each])):
                firsts.setdefault(alike[move], move)
            moves = list(firsts.values())
        shares = {move: _SHARE_PER_POINT * biases[move] for move in moves}
        if lines == 1 and any(move.adds_piece for move in moves):
            for move in moves:
                shares[move] -= _IDLE * (not move.adds_piece and is_idle_twist(game.position, move))
        self._biases = np.array(list(shares.values()), np.float64)
        seed = rng.getrandbits(64)
        self._tree = SearchTree(game.position, shares, drawn=drawn, nodes=limit.nodes, seed=seed)

    @property
    def nodes(self) -> int:
        """How many positions were visited."""
        return self._tree.nodes

    @property
    def depth(self) -> int:
        """The plies to the deepest position of the tree."""
        return self._tree.depth

    @property
    def best(self) -> Move:
        """The best move so far."""
        return self._move(self._leaders()[0])

    def variations(self, *, whole: bool = True) -> tuple[Variation, ...]:
        """The best few moves so far. Unless they are wanted *whole*, each line is just its move."""
        return tuple(self._variation(node, whole) for node in self._leaders()[: self._lines])

    def run(self) -> Slices[None]:
        """Think, a slice at a time, until the limit is reached or the choice is made."""
        while not (self._tree.root["plies"] or self._limit.is_reached(self.nodes)):
            self._tree.grow(_SLICES[self._game.rules.family])
            if self._is_decided():
                return
            yield

    def _is_decided(self) -> bool:
        moves = self._tree.children(self._tree.root)
        visits = np.sort(moves["visits"][_outlook(moves, self._seat) >= 0])
        if len(visits) < 2:
            return True
        stretch = 1 if visits[-1] >= _CLEAR_LEAD * visits[-2] else 2
        return self._usual is not None and self._limit.elapsed > stretch * self._usual

    def _leaders(self) -> Records:
        return self._ranked(self._tree.root, self._seat, self._biases)

    def _ranked(self, node: Record, seat: int, biases: Records | float = 0) -> Records:
        """The children of *node*, best first: wins, then by their visits, then losses."""
        moves = self._tree.children(node)
        visits = moves["visits"] * (not node["plies"])
        return moves[np.lexsort((-moves["prior"], -visits - biases, -_outlook(moves, seat)))]

    def _move(self, node: Record) -> Move:
        return self._game.rules.moves[int(node["move"])]

    def _variation(self, first: Record, whole: bool) -> Variation:
        if ends := ending(self._game, self._move(first)):
            return ends
        players, line, node = self._game.rules.players, [self._move(first)], first
        while whole and node["count"]:
            node = self._ranked(node, (self._seat + len(line)) % players)[0]
            if node["visits"] < _LEAST_VISITS and not node["plies"]:
                break
            line.append(self._move(node))
        return Variation(tuple(line), Score(estimate=self._estimate(first)))

    def _estimate(self, node: Record) -> float | None:
        """The expected share of the point, as an estimate: none is -1, an even share 0, all 1."""
        if not node["visits"]:
            return None
        if node["plies"]:
            return float(np.sign(_outlook(node, self._seat)))
        share, even = float(node["shares"][self._seat]), 1 / self._game.rules.players
        return SURE * (share - even) / (1 - even if share > even else even)


def _outlook(nodes: Records, seat: int) -> Records:
    """Above 0 for a solved win, the more the quicker; below 0 likewise for a loss; otherwise 0."""
    is_decided = (nodes["plies"] > 0) & (nodes["result"] != DRAWN)
    signs = np.where(nodes["result"] == seat, 1.0, -1.0) * is_decided
    outlook: Records = signs / np.maximum(nodes["plies"], 1)
    return outlook
