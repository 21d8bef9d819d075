"""Playing from a proof.

Where pieces never move, a position shows every move that was made, though not their order. So it
is found by trying the strategy's branches that its pieces allow, for each way of looking at the
board. Where they do move, the game's own moves are followed from the start.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

from cubeline.proofs.checker import ThreatFinder
from cubeline.proofs.model import END, OTHERWISE, Branch, Node, Proof, Strategy
from cubeline.rules import Game, Move, Position, Rules
from cubeline.rules.base import EMPTY, Symmetry, shuffler
from cubeline.rules.tactics import symmetries_between

# The orders in which pieces may have come grow exponentially with their number. This many steps
# take about a tenth of a second. A game that has kept to the strategy is followed without them.
_MOST_STEPS = 20_000

_shuffler = lru_cache(maxsize=1024)(shuffler)
_threats = lru_cache(maxsize=8)(ThreatFinder)


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    """A place in a strategy with which one player wins alone, within *plies* if that is known.

    It holds for *image*, and for every position that is the same but for a symmetry. If
    *exchanged*, it holds for those positions with the two players in each other's place instead.
    """

    strategy: Strategy
    node: int
    image: Position
    player: int
    plies: int | None
    exchanged: bool = False

    @classmethod
    def of(cls, proof: Proof) -> Self | None:
        """The start of *proof*, if it shows that one player wins alone. The proof is trusted."""
        if proof.claim == "win" and proof.ours:
            strategy, player = proof.ours, proof.player
        elif proof.claim == "loss" and proof.theirs and proof.position.rules.players == 2:
            strategy, player = proof.theirs, 3 - proof.player
        else:
            return None
        return cls(strategy, strategy.start, proof.position, player, proof.plies)

    @property
    def winner(self) -> int:
        """Who wins."""
        return 3 - self.player if self.exchanged else self.player

    def fits(self, position: Position) -> bool:
        """Whether the plan holds for *position*."""
        return bool(self._views(position))

    def move(self, position: Position, rng: random.Random | None = None) -> Move | None:
        """The winner's move in a *position* that fits, or ``None`` if it is not their turn.

        A move that wins at once is preferred. *rng* chooses among moves that are alike.
        """
        if position.to_move != self.winner or position.outcome():
            return None
        at_once = _threats(position.rules).winning_move(position, frozenset({self.winner}))
        if at_once or self.node == END:
            return at_once
        views = self._views(position)
        view = rng.choice(views) if rng else views[0]
        (branch,) = self.strategy.nodes[self.node]
        return next(m for m in position.legal_moves() if self._seen(view, m).action == branch.move)

    def after(self, position: Position, move: Move) -> Self | None:
        """The plan once *move* is made in *position*. ``None`` if the winner has left it."""
        child = position.play_unchecked(move)
        if outcome := child.outcome():
            ended = replace(self, node=END, image=self._as_proved(child), plies=0)
            return ended if outcome.winner == self.winner else None
        if self.node == END:
            return None
        branches = _by_move(self.strategy.nodes[self.node])
        if position.to_move == self.winner:
            (branch,) = branches.values()
            following = self._along(branch, position.rules.moves[branch.move])
            return following if following.fits(child) else None
        alike = (self._seen(view, move) for view in self._views(position))
        seen = min(alike, key=lambda each: each.action not in branches)
        return self._along(
            branches.get(seen.action, branches.get(OTHERWISE, Branch(OTHERWISE))), seen
        )

    def line(self, position: Position, first: Move, plies: int) -> tuple[Move, ...]:
        """At most so many *plies* of the win, from the winner's *first* move in *position*.

        The other player puts off the end if they can.
        """
        moves, plan = [first], self.after(position, first)
        position = position.play_unchecked(first)
        while plan and len(moves) < plies and not position.outcome():
            legal = position.legal_moves()
            holding = (m for m in legal if (then := plan.after(position, m)) and then.node != END)
            moves.append(move := plan.move(position) or next(holding, legal[0]))
            plan, position = plan.after(position, move), position.play_unchecked(move)
        return tuple(moves)

    def _along(self, branch: Branch, move: Move) -> Self:
        symmetry = self.image.rules.symmetries[branch.symmetry]
        image = symmetry.position(self.image.play_unchecked(move))
        plies = 1 if branch.node == END else self.plies and self.plies - 1
        return replace(self, node=branch.node, image=image, plies=plies)

    def _views(self, position: Position) -> tuple[Symmetry, ...]:
        return _views(self._as_proved(position), self.image)

    def _as_proved(self, position: Position) -> Position:
        return _exchanged(position) if self.exchanged else position

    def _seen(self, view: Symmetry, move: Move) -> Move:
        return view.move(_exchange(self.image.rules).move(move) if self.exchanged else move)


def winning_move(
    proof: Proof, position: Position | Game, *, rng: random.Random | None = None
) -> Move | None:
    """The move of a proved win in *position*, or ``None`` if its strategy never gets there.

    A move that wins at once is preferred. *rng* chooses among moves that are alike by symmetry.
    The proof is trusted, and its player must be the one to move.
    """
    game = position if isinstance(position, Game) else Game(position)
    plan = winning_plan(proof, game)
    return plan.move(game.position, rng) if plan else None


def winning_plan(proof: Proof, game: Game) -> Plan | None:
    """The plan with which the player to move wins, if the game has kept to the proof's strategy."""
    if proof.claim != "win" or game.to_move != proof.player:
        return None
    return _followed(proof, game) if game.rules.twists else latest(proof, game)


def _followed(proof: Proof, game: Game) -> Plan | None:
    """The plan that the game's own moves lead to, if it began where *proof* does."""
    plan = Plan.of(proof)
    if plan is None or game.rules != proof.position.rules or not plan.fits(game.start):
        return None
    for before, move in zip(game.positions, game.moves, strict=False):
        plan = plan and plan.after(before, move)
    return plan


def locate(proof: Proof, position: Position) -> Plan | None:
    """The plan that *proof* has for a bare *position*, whoever is to move.

    Where pieces move, that is only its start and the position after its first move. There the
    players may have changed places, as they have after a twist of the empty cage.
    """
    start, rules = Plan.of(proof), position.rules
    if start is None or rules != proof.position.rules or position.outcome():
        return None
    if not rules.twists:
        return _by_pieces(start, position)
    if start.image.cells.count(EMPTY) - position.cells.count(EMPTY) > 1:
        return None
    first = start.move(start.image)
    second = first and start.after(start.image, first)
    if not (first and second):
        return start if start.fits(position) else None
    for exchanged in (False, True) if _are_players_alike(rules) else (False,):
        if (plan := replace(second, exchanged=exchanged)).fits(position):
            return plan
        # A move that is barred now makes no difference, if the first move can be made all the same.
        image = _exchanged(position) if exchanged else position
        if (
            image.cells == start.image.cells
            and not image.refusal(first)
            and image.play_unchecked(first) == start.image.play_unchecked(first)
        ):
            return replace(start, image=image, exchanged=exchanged)
    return start if start.fits(position) else None


def plans(proof: Proof, game: Game) -> Iterator[Plan | None]:
    """The plan that *proof* has for each position of *game*, from its start."""
    plan = locate(proof, game.start)
    yield plan
    for (before, after), move in zip(pairwise(game.positions), game.moves, strict=True):
        plan = (plan and plan.after(before, move)) or locate(proof, after)
        yield plan


def latest(proof: Proof, game: Game) -> Plan | None:
    """The plan that *proof* has for the position that *game* has reached."""
    if not game.rules.twists:
        return None if game.outcome() else locate(proof, game.position) or _followed(proof, game)
    *_, plan = plans(proof, game)
    return plan


@lru_cache(maxsize=256)
def _views(position: Position, image: Position) -> tuple[Symmetry, ...]:
    """The symmetries that take *position* to *image*."""
    if position.to_move != image.to_move or position.cells.count(EMPTY) != image.cells.count(EMPTY):
        return ()
    return tuple(symmetries_between(position, image))


def _are_players_alike(rules: Rules) -> bool:
    """Whether two players have the same pieces but for their colours."""
    hands = [rules.start().pieces_left(player) or {} for player in (1, 2)]
    return rules.players == 2 and list(hands[0].values()) == list(hands[1].values())


@lru_cache(maxsize=8)
def _exchange(rules: Rules) -> Symmetry:
    """The swap of two players' pieces, where the players are alike."""
    ours, theirs = ([p for p, owner in rules.owners.items() if owner == n] for n in (1, 2))
    pieces = dict(zip(ours + theirs, theirs + ours, strict=True))
    return Symmetry(rules, tuple(range(len(rules.cell_names))), pieces)


def _exchanged(position: Position) -> Position:
    cells = _exchange(position.rules).position(position).cells
    return position.rules.position(cells, 3 - position.to_move, position.last_twist)


def _by_pieces(start: Plan, position: Position) -> Plan | None:
    """The plan for a position where pieces never move, whatever the order of the moves."""
    goals = dict.fromkeys(_shuffler(s.cells)(position.cells) for s in position.rules.symmetries)
    found = _PlanSearch(start).find(list(goals))
    if found is None or found.mover != position.to_move:
        return None
    played = start.image.cells.count(EMPTY) - position.cells.count(EMPTY)
    plies = 1 if found.node == END else start.plies and start.plies - played
    image = position.rules.position(found.goal, found.mover)
    return replace(start, node=found.node, image=image, plies=plies)


class _PlanState(NamedTuple):
    """At *node*, the position sought looks like *goal*, and its pieces in *left* are to come."""

    node: int
    mover: int
    goal: str
    left: str


class _PlanSearch:
    def __init__(self, plan: Plan) -> None:
        self._start, self._rules, self._player = plan.image, plan.image.rules, plan.player
        self._first = plan.node
        self._branches = cache(lambda node: _by_move(plan.strategy.nodes[node]))
        self._openings = {move.action for move in self._start.legal_moves()}
        # A peg has the action id of its bottom cell, and a cell has its own.
        self._stride = len(self._rules.moves)

    def find(self, goals: list[str]) -> _PlanState | None:
        """The end of a line of the strategy that leads to one of *goals*, unless it gives up."""
        roots = list(self._roots(goals))
        stack, seen = [(root, True) for root in roots], set(roots)
        for _ in range(_MOST_STEPS):
            if not stack:
                break
            state, opening = stack.pop()
            if not state.left.strip(EMPTY):
                return state
            for after in self._steps(state, opening) if state.node != END else ():
                if after not in seen:
                    seen.add(after)
                    stack.append((after, False))
        return None

    def _roots(self, goals: list[str]) -> Iterator[_PlanState]:
        given = [(cell, piece) for cell, piece in enumerate(self._start.cells) if piece != EMPTY]
        for goal in goals:
            if all(goal[cell] == piece for cell, piece in given):
                left = goal
                for cell, _ in given:
                    left = _without(left, cell)
                yield _PlanState(self._first, self._start.to_move, goal, left)

    def _steps(self, state: _PlanState, opening: bool) -> Iterator[_PlanState]:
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
            yield _PlanState(branch.node, mover % self._rules.players + 1, *boards)


def _by_move(node: Node) -> dict[int, Branch]:
    return {branch.move: branch for branch in node}


def _without(cells: str, cell: int) -> str:
    return f"{cells[:cell]}{EMPTY}{cells[cell + 1 :]}"
