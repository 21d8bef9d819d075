"""The levels that search: a look at the next two plies, then iterative deepening."""

import random
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from cubeline.bots.choice import Score, Variation, ending
from cubeline.bots.levels import OPENING_PIECES, Style, fading, twist_biases
from cubeline.engine.boards.family import DRAWN, ENDLESS, NO_MOVE, ONGOING
from cubeline.engine.network.shipped import network_for
from cubeline.engine.search.alphabeta import DECIDED, INFINITY, MAX_DRAWN, WIN
from cubeline.engine.search.driver import AlphaBeta, LimitReachedError
from cubeline.limit import Limit
from cubeline.proofs.values import ProvedValue
from cubeline.rules import Game, Move
from cubeline.rules.tactics import equivalent_moves
from cubeline.steps import Slices

_ONLY_MOVE_DEPTH = 6  # enough for a score
_PROVING_NODES = 20_000  # and as many as the search took
_LONGEST_LINE = 64
_WARY_NODES, _WARY_THREATS = 60_000, 6
# How the usual time is stretched when the last depth changed the best move or lowered its score by
# so much, and how it shrinks once so many depths have not.
_UNSETTLED, _FALL, _SETTLED, _STEADY_DEPTHS = 2.0, 30, 0.6, 6
# With a network, a move is first tried a ply less deeply once so many have failed to lead, and
# two plies once so many have.
_LATE = 3, 8


@dataclass(slots=True, eq=False)
class _RootMove:
    move: Move
    #: What chance and a dislike of twisting add to its score, unless that is a win or a loss.
    bias: int = 0
    #: Its last two scores that were not just bounds, and the depth of the latest.
    score: int | None = None
    earlier: int | None = None
    depth: int = 0
    nodes: int = 0
    proved: ProvedValue = ProvedValue()  # noqa: RUF009 (it is frozen)

    @property
    def worth(self) -> int:
        assert self.score is not None
        return self.score if abs(self.score) > DECIDED else self.score + self.bias


def _bring_forward(moves: list[_RootMove], first: _RootMove) -> None:
    moves.insert(0, moves.pop(moves.index(first)))


class MoveSearch:
    """One decision. ``depth`` is the plies searched so far.

    It finds the scores of the best so many *lines*. If it has a *usual* time in seconds, it begins
    no new depth after that, or a little sooner or later as the position needs. Any further
    *threads* search the same position and share the table ("lazy SMP"). A check for traps may go
    on past the nodes of the *limit*, to the *most_nodes*.
    """

    def __init__(
        self,
        game: Game,
        style: Style,
        limit: Limit,
        rng: random.Random,
        *,
        lines: int = 1,
        usual: float | None = None,
        threads: int = 1,
        most_nodes: int | None = None,
    ) -> None:
        self._game, self._style, self._rng = game, style, rng
        self._limit, self._lines, self._usual, self._threads = limit, lines, usual, threads
        self._drawn = game.drawing_positions()
        self._network = network_for(game.rules) if style.network else None
        self._most_nodes = most_nodes
        self._search = AlphaBeta(
            game.position,
            limit,
            drawn=self._drawn,
            threats=style.threats,
            reduce=style.reduce,
            network=self._network,
        )
        self._helpers: list[AlphaBeta] = []
        self._pieces = game.position.piece_count
        self._is_duel = game.rules.players == 2 and lines == 1
        chance = fading(self._pieces, OPENING_PIECES) / 2
        #: How many moves get an exact score. One more than is shown makes a second choice.
        self._width = lines + bool(self._is_duel and style.leeway and rng.random() < chance)
        self.depth = 0

    @property
    def nodes(self) -> int:
        """How many positions were visited."""
        return self._search.nodes + sum(helper.nodes for helper in self._helpers)

    @property
    def best(self) -> Move:
        """The best move so far, once :meth:`run` has yielded or ended."""
        return self._shown()[0].move

    def variations(self, *, whole: bool = True) -> tuple[Variation, ...]:
        """The best few moves so far. Unless they are wanted *whole*, each line is just its move."""
        return tuple(self._variation(each, whole) for each in self._shown())

    def run(self) -> Slices[None]:
        """Think, a slice at a time, until the limit or the level's depth is reached."""
        classes = self._classes()
        self._moves = self._root_moves(classes)
        if classes[0] and self._lines == 1:
            return
        most = self._limit.nodes and self._limit.nodes // 2  # the rest are for choosing a move
        with suppress(LimitReachedError):
            if self._lines == 1 and (forced := (yield from self._search.forced_win(most))):
                move, self.depth = forced
                self._moves = [_RootMove(move, proved=ProvedValue.win(self.depth))]
                return
            with self._helping():
                yield from self._deepen()
        is_wary = self._is_duel and self._style.wary and len(self._moves) > 1
        if is_wary and self._rng.random() < fading(self._pieces, self._style.wary_until):
            _, safe, exposed, _ = classes
            is_foreseeable = self._pieces == 1 or len(exposed) > len(safe)
            plies = max(self._style.wary, self._style.warier if is_foreseeable else 0)
            with suppress(LimitReachedError):
                yield from self._avoid_traps(plies)

    def _avoid_traps(self, plies: int) -> Iterator[None]:
        """Put first the best move in which a look of so many *plies* finds no forced loss."""
        nodes = _WARY_NODES
        if self._most_nodes:
            nodes = min(nodes, self._most_nodes - self.nodes)
        if nodes <= 0 or abs(self._moves[0].score or 0) > DECIDED:
            return
        limit = Limit(nodes=nodes, stop=self._limit)
        search = AlphaBeta(self._game.position, limit, drawn=self._drawn, threats=_WARY_THREATS)
        self._helpers.append(search)
        moves = self._moves
        for each in moves:
            self._moves = [each]  # if the limit comes now, this one is not known to lose
            score = yield from search.scoring(each.move, plies, -DECIDED - 1, -DECIDED)
            if score >= -DECIDED:
                return
        self._moves = moves

    def _classes(self) -> tuple[list[Move], ...]:
        """The moves that win, are safe, let the next player win, and lose. It costs no nodes."""
        position = self._game.position
        wins, safe, exposed, losing = classes = tuple[list[Move], ...]([] for _ in range(4))
        for move in position.legal_moves():
            after = self._search.look(move)
            if after.result not in (ONGOING, DRAWN):
                (wins if after.result == position.to_move - 1 else losing).append(move)
            elif after.winning_move != NO_MOVE and not (
                self._drawn and position.play_unchecked(move) in self._drawn
            ):
                exposed.append(move)
            else:
                safe.append(move)
        return classes

    def _root_moves(self, classes: tuple[list[Move], ...]) -> list[_RootMove]:
        """The moves to choose from, most liked first. A list of several lines has no biases."""
        if self._lines > 1:
            roots = [_RootMove(move) for moves in classes for move in moves]
        else:
            moves = next(filter(None, classes))
            self._rng.shuffle(moves)
            to_come = max(OPENING_PIECES - self._pieces, 0)
            noise = self._style.noise + self._style.variety * to_come // OPENING_PIECES
            roots = [
                _RootMove(move, bias + self._rng.randint(0, noise))
                for move, bias in twist_biases(self._game, moves).items()
            ]
            roots.sort(key=lambda each: -each.bias)
        if (self._width > 1 or self._style.reduce) and len(roots) > 1 and not self._drawn:
            alike, firsts = equivalent_moves(self._game.position), dict[Move, _RootMove]()
            for each in roots:
                firsts.setdefault(alike[each.move], each)
            roots = list(firsts.values())
        return roots

    def _deepen(self) -> Iterator[None]:
        deepest = min(self._style.depth, self._search.plies_left)
        if len(self._moves) == 1:
            deepest = min(deepest, _ONLY_MOVE_DEPTH)
        steady = 0
        for depth in range(1, deepest + 1):
            before = self._moves.copy()
            leaders = yield from self._search_all(self._search, self._moves, depth)
            best = leaders[0]
            if best.worth < -DECIDED and self._lines == 1 and depth > 1:
                # Everything loses to perfect play. What looked best one ply earlier is the move
                # whose refutation is hardest to see.
                self._moves = before
            else:
                self.depth = depth
            for each in self._shown():
                yield from self._prove(each)
            if all(map(self._is_final, leaders)):
                return
            has_fallen = (best.earlier or 0) - (best.score or 0) > _FALL
            steady = steady + 1 if best is before[0] and not has_fallen else 0
            stretch = _UNSETTLED if not steady else _SETTLED if steady >= _STEADY_DEPTHS else 1
            if self._usual is not None and self._limit.elapsed > stretch * self._usual:
                return

    def _shown(self) -> list[_RootMove]:
        """The best few. A depth that was cut short may have changed some of their scores."""
        few = self._moves[: self._lines]
        return sorted(few, key=lambda each: INFINITY if each.score is None else -each.score)

    def _prove(self, root: _RootMove) -> Iterator[None]:
        if len(self._drawn) > MAX_DRAWN:  # the search may have missed a draw by repetition
            return
        if root.score is not None and WIN - abs(root.score) < (root.proved.plies or INFINITY):
            nodes = _PROVING_NODES + self._search.nodes // self._lines
            root.proved |= yield from self._search.proving(root.move, root.score, root.depth, nodes)

    def _is_final(self, root: _RootMove) -> bool:
        """Whether a deeper search would be of no use.

        A win must be the quickest if the game could go on for ever, or it might never come nearer.
        """
        if root.worth <= DECIDED:
            return root.worth < -DECIDED
        is_steady = root.score == root.earlier and self._search.plies_left < ENDLESS
        return WIN - root.worth <= root.depth + 1 or (self._style.reduce and is_steady)

    def _search_all(
        self, search: AlphaBeta, moves: list[_RootMove], depth: int
    ) -> Slices[list[_RootMove]]:
        """Put the best of *moves* at the front, and return those that are to be shown.

        A single move to play goes there as soon as it is found.
        """
        leaders: list[_RootMove] = []
        selective = self._network is not None and depth < search.plies_left
        for index, each in enumerate(moves.copy()):
            bar, began = -INFINITY, search.nodes
            if self._lines == 1 and leaders and leaders[0].worth < -DECIDED:
                _bring_forward(moves, each)  # if the limit comes now, this one is not known to lose
            if len(leaders) == self._width:  # it must beat the last. No win or loss is biased.
                bar = leaders[-1].worth
                bar -= 0 if abs(bar) > DECIDED else each.bias
                late = sum(index - self._width >= after for after in _LATE) if selective else 0
                depths = (depth - late, depth) if 0 < late < depth and bar > -DECIDED else (depth,)
                for tried in depths:
                    if (
                        score := (yield from search.scoring(each.move, tried, bar, bar + 1))
                    ) <= bar:
                        break
                each.nodes = search.nodes - began
                if score <= bar:
                    continue
            score = yield from search.scoring(each.move, depth, bar)
            each.nodes = search.nodes - began
            if score > bar:
                each.earlier = each.score if each.depth == depth - 1 else None
                each.score, each.depth = score, depth
                leaders = sorted([*leaders, each], key=lambda m: -m.worth)[: self._width]
                if self._lines == 1:
                    _bring_forward(moves, self._preferred(leaders)[0])
        leaders = self._preferred(leaders)
        rest = [each for each in moves if each not in leaders]
        if self._network is not None:  # a move that was hard to refute may be the next best
            rest.sort(key=lambda each: -each.nodes)
        moves[:] = leaders + rest
        return leaders[: self._lines]

    def _preferred(self, leaders: list[_RootMove]) -> list[_RootMove]:
        """The *leaders*, which come best first, with a second choice ahead if it is good enough."""
        best, last = leaders[0].worth, leaders[-1].worth
        leeway = self._style.leeway - self._style.keeps_lead * max(best, 0)
        is_close = abs(best) <= DECIDED and best - last <= leeway
        return leaders[::-1] if self._width > self._lines and is_close else leaders

    @contextmanager
    def _helping(self) -> Iterator[None]:
        if self._threads == 1:
            yield
            return
        done = threading.Event()
        with ThreadPoolExecutor(self._threads - 1, "cubeline-search") as pool:
            limit = replace(self._limit, stop=done)
            self._helpers = [self._search.helper(limit) for _ in range(1, self._threads)]
            tasks = [pool.submit(self._help, *each) for each in enumerate(self._helpers)]
            try:
                yield
            finally:
                done.set()
                for task in tasks:
                    task.result()

    def _help(self, number: int, search: AlphaBeta) -> None:
        """Fill the table for the next depth or the one after, until told to stop."""
        depth = 0
        with suppress(LimitReachedError):
            while (depth := max(depth + 1, self.depth + 2 - number % 2)) <= self._style.depth:
                moves = [replace(each) for each in self._moves.copy()]
                for _ in self._search_all(search, moves, depth):
                    pass

    def _variation(self, root: _RootMove, whole: bool) -> Variation:
        if ends := ending(self._game, root.move):
            return ends
        estimate = None
        if root.score is not None and root.proved.value == "unknown":
            estimate = self._search.estimate(root.score, root.earlier)
        plies = root.proved.plies or _LONGEST_LINE
        line = self._search.line(root.move, plies) if whole else (root.move,)
        return Variation(line, Score(root.proved, estimate))
