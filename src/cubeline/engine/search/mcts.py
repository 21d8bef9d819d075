"""Monte Carlo tree search for three or more players, written once and compiled for each family.

A node's value is each player's expected share of the point, and each player picks moves for their
own share (max-n), by the PUCT rule. The hero, whom the search is for, settles on the best move. The
others keep to their ``policy`` however long the search runs, so a trap is worth what they are
likely to overlook. No player ever misses a win, or lets the next one win if they can help it.

A node is *solved* once its mover has a win, or once all its children are. That is no proof: keys
are hashed, the policy leaves moves out, and a player who must lose is assumed to hold out longest.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from cubeline.engine.bits import i64, uniform
from cubeline.engine.boards import board_stack, for_rules
from cubeline.engine.boards.family import DRAWN, MAX_MOVES, NO_MOVE, ONGOING, Family
from cubeline.engine.jit import (
    Record,
    Records,
    blank,
    for_family,
    inline,
    kernel,
    layout,
    macro,
    noinline,
    routine,
)
from cubeline.engine.search.policy import CHOICE, NO, YES, policy_for, shipped
from cubeline.rules import Move, Position

MAX_PLY = 64  # of the tree
_MOST_NODES = 1_500_000  # 72 MB. A full tree stops growing, and its leaves average their playouts.
_MAX_DRAWN = 64
_LEAST_PRIORS = 0.002, 0.018  # of the likeliest move's, for the others and for the hero
_JITTER = 0.1  # the most that chance adds to a prior, so that equal moves take turns

NODE = layout(
    shares=(np.float32, 6),
    prior=np.float32,
    discount=np.float32,  # how far its own playout's result is believed, from 0 to 1
    visits=np.int64,
    first=np.int32,  # the index of its first child; the others follow
    count=np.uint8,  # of its children
    move=np.uint8,
    result=np.int8,  # a seat or DRAWN: how its playout ended, or once solved, how the game will
    plies=np.uint8,  # once solved, from its move to the end of the game, and until then 0
)


class Tuning(NamedTuple):
    """What differs between the families, as matches decided."""

    #: PUCT's constant, for the hero and for the others.
    own_exploration: float
    others_exploration: float
    #: How far the others stray from their best move in the limit.
    fallibility: float
    #: The plies within which they are sure to see a loss coming.
    horizon: int
    #: How far a playout is believed if a loser had a free move within that horizon.
    oversight: float
    #: A playout is a draw after so many plies, and each ply takes its result towards one.
    playout_plies: int
    decay: float


TUNINGS = {
    "cage": Tuning(0.35, 3.0, 0.03, horizon=2, oversight=1.0, playout_plies=60, decay=1.0),
    "general": Tuning(1.0, 2.0, 100.0, horizon=7, oversight=0.2, playout_plies=18, decay=0.97),
}

#: One search, as a whole.
SEARCH = layout(
    **dict.fromkeys(("own_exploration", "others_exploration", "fallibility"), np.float64),
    **dict.fromkeys(("oversight", "decay"), np.float64),
    **dict.fromkeys(("horizon", "playout_plies"), np.int64),
    hero=np.int64,
    nodes=np.int64,
    node_limit=np.int64,
    size=np.int64,  # the nodes of the tree that are in use
    depth=np.int64,  # of the deepest
    random=np.uint64,
    discount=np.float64,  # of the last playout
    last_free=(np.int64, 6),  # see ``was_avoidable``
    drawn_count=np.int64,
    drawn=(np.uint64, _MAX_DRAWN),
    path=(np.int64, MAX_PLY + 1),
    bias=(np.float32, MAX_MOVES),  # added to the share of each move at the root
    root_prior=(np.float32, MAX_MOVES),
)


# --- Nodes


@routine
def _set_result(node: Record, players: int, result: int, discount: float, plies: int) -> None:
    """Take in a playout, or with *plies*, the end of the game."""
    noinline()
    node.visits += 1
    node.result, node.discount, node.plies = result, discount, plies
    for seat in range(players):
        change = _share(node, players, seat) - node.shares[seat]
        node.shares[seat] += change if plies else change / node.visits


@inline
def _share(node: Record, players: int, seat: int) -> float:
    """What the node's own result gives to *seat*."""
    if node.result == DRAWN:
        return 1 / players
    return float(node.discount * (node.result == seat) + (1 - node.discount) / players)


@inline
def _is_lost(node: Record, seat: int) -> bool:
    return bool(node.plies and node.result != DRAWN and node.result != seat)


@inline
def _is_seen_to_lose(search: Record, node: Record, seat: int) -> bool:
    return _is_lost(node, seat) and bool(seat == search.hero or node.plies <= search.horizon)


@inline
def _merit(node: Record, seat: int) -> int:
    """Of a solved node: a quick win is best, and a quick loss worst."""
    if node.result == DRAWN:
        return 0
    speed = int(256 - i64(node.plies))
    return speed if node.result == seat else -speed


@macro
def _select(tree: Records, search: Record, index: int, seat: int) -> int:
    """The child to visit next, or 0 if every move is seen to lose."""
    node, chosen, best = tree[index], 0, -math.inf
    reach = search.own_exploration * math.sqrt(node.visits)
    if seat != search.hero:
        reach = search.others_exploration * math.sqrt(node.visits)
        reach += search.fallibility * node.visits
    for each in range(node.first, node.first + node.count):
        child = tree[each]
        worth = child.shares[seat] if child.visits else node.shares[seat]
        worth += reach * child.prior / (1 + child.visits)
        if index == 0:
            worth += search.bias[child.move]
        if worth > best and not _is_seen_to_lose(search, child, seat):
            chosen, best = each, worth
    return chosen


@routine
def _back_up(tree: Records, search: Record, index: int, players: int, seat: int) -> None:
    """Work a node out afresh from its children, so that one newly solved counts in full."""
    noinline()
    node, total, unsolved, best = tree[index], 1, 0, 0
    for player in range(players):
        node.shares[player] = _share(node, players, player)
    for each in range(node.first, node.first + node.count):
        child = tree[each]
        if not child.plies:
            unsolved += 1
        elif not best or _merit(child, seat) > _merit(tree[best], seat):
            best = each
        if child.visits and not _is_seen_to_lose(search, child, seat):
            total += child.visits
            for player in range(players):
                node.shares[player] += np.float32(child.visits) * child.shares[player]
    if best and (not unsolved or tree[best].result == seat):
        _set_result(node, players, i64(tree[best].result), 1.0, i64(tree[best].plies) + 1)
        return
    node.visits += 1
    for player in range(players):
        node.shares[player] /= np.float32(total)


@routine
def _add_children(
    tree: Records, search: Record, node: Record, choice: Record, count: int, hero: bool
) -> None:
    """Give *node* a child for each of the first *count* moves of *choice*."""
    noinline()
    total, least = 0.0, _LEAST_PRIORS[1] if hero else _LEAST_PRIORS[0]
    for index in range(count):
        weight = max(choice.weights[index], least) * (1 + _JITTER * uniform(search))
        choice.weights[index] = weight
        total += weight
    node.first, node.count = search.size, count
    search.size += count
    for index in range(count):
        child = tree[node.first + index]
        child.move, child.prior = choice.moves[index], choice.weights[index] / total


@inline
def draw_move(search: Record, choice: Record, count: int) -> int:
    """Draw one of the first *count* moves of *choice* by its weight, and put it last of them."""
    total = 0.0
    for index in range(count):
        total += choice.weights[index]
    left, index = total * uniform(search) - choice.weights[0], 0
    while left > 0 and index < count - 1:
        index += 1
        left -= choice.weights[index]
    move: int = i64(choice.moves[index])
    moves, weights, last = choice.moves, choice.weights, count - 1
    moves[index], moves[last] = moves[last], moves[index]
    weights[index], weights[last] = weights[last], weights[index]
    return move


@inline
def was_avoidable(t: Record, search: Record, winner: int, end: int) -> bool:
    """Whether a loser of a playout with *end* plies had a free move within the horizon.

    ``search.last_free`` has the ply of each seat's last move that was not forced, counting from 0.
    """
    avoidable = False
    for seat in range(t.players):
        avoidable |= seat != winner and end - search.last_free[seat] <= search.horizon
    return avoidable


# --- The search


@cache
def _build_grow(family: Family) -> Callable[..., None]:
    """The search for one family's boards."""
    policy = policy_for(family)

    @routine
    @for_family(family)
    def play(t: Record, board: Record, move: int, child: Record, look: bool) -> int:
        """Make a move, and return its result. With a *look*, a win in one counts as made."""
        noinline()
        family.play(t, board, move, child)
        if look and child.result == ONGOING and family.winning_move(t, child) != NO_MOVE:
            return int(i64(child.to_move))
        return int(i64(child.result))

    @macro
    def play_out(t: Record, boards: Records, ply: int, search: Record, choice: Record) -> int:
        """The result of a game from ``boards[ply]``, where the mover has no win in one."""
        search.discount = 1.0
        for seat in range(t.players):
            search.last_free[seat] = -MAX_PLY
        for step in range(search.playout_plies):
            board, child = boards[ply], boards[MAX_PLY + 1 + (step & 1)]
            count = policy(t, board, choice, board.to_move == search.hero, YES)
            if not choice.forced:
                search.last_free[board.to_move] = step
            result = DRAWN
            while count:  # until a move does not lose at once
                if search.nodes >= search.node_limit:
                    return DRAWN
                search.nodes += 1
                search.discount *= search.decay
                result = play(t, board, draw_move(search, choice, count), child, YES)
                count = count - 1 if result >= 0 else 0
            if result != ONGOING:
                if was_avoidable(t, search, result, step + 2):
                    search.discount *= search.oversight
                return result
            ply = MAX_PLY + 1 + (step & 1)
        return DRAWN

    @routine
    @for_family(family)
    def enter(t: Record, boards: Records, ply: int, search: Record, node: Record) -> None:
        """Set ``boards[ply]`` to the position of *node*, and solve that if its end is in sight."""
        noinline()
        board, is_new = boards[ply], node.visits == 0
        result = play(t, boards[ply - 1], i64(node.move), board, is_new)
        plies = 1 if board.result != ONGOING else 2
        for index in range(search.drawn_count):
            if search.drawn[index] == family.key(t, board):
                result, plies = DRAWN, 1
        if is_new and result != ONGOING:
            _set_result(node, t.players, result, 1.0, plies)

    @kernel
    @for_family(family)
    def grow(
        t: Record, boards: Records, tree: Records, search: Record, choice: Record, pause: int
    ) -> None:
        """Search ``boards[0]`` until ``search.nodes`` reaches *pause*, or the root is solved.

        The first call looks at each of the root's moves, which costs no nodes. It finds them in
        the nodes after the root, and the positions that would draw at the end of *boards*.
        """
        root = tree[0]
        if root.visits == 0:
            for index in range(search.drawn_count):
                search.drawn[index] = family.key(t, boards[MAX_PLY + 3 + index])
            for index in range(policy(t, boards[0], choice, YES, NO)):
                search.root_prior[choice.moves[index]] = choice.weights[index]
            for index in range(root.count):
                choice.moves[index] = move = tree[1 + index].move
                choice.weights[index] = search.root_prior[move]
            _add_children(tree, search, root, choice, i64(root.count), YES)
            for index in range(root.count):
                enter(t, boards, i64(1), search, tree[1 + index])
            _back_up(tree, search, i64(0), t.players, search.hero)

        while search.nodes < pause and not root.plies:
            # 1. Go down to a leaf. One that has had its playout gets children.
            ply, node = i64(0), root
            while node.visits and not node.plies and search.nodes < search.node_limit:
                board = boards[ply]
                if not node.count:
                    if ply == MAX_PLY or search.size + MAX_MOVES > len(tree):
                        break
                    is_hero = board.to_move == search.hero
                    count = policy(t, board, choice, is_hero, NO)
                    if not count:
                        _set_result(node, t.players, i64(DRAWN), 1.0, i64(1))
                        break
                    _add_children(tree, search, node, choice, count, is_hero)
                index = _select(tree, search, search.path[ply], i64(board.to_move))
                if not index:
                    break
                search.nodes += 1
                enter(t, boards, ply + 1, search, tree[index])
                if not _is_seen_to_lose(search, tree[index], board.to_move):  # or else try another
                    ply, node = ply + 1, tree[index]
                    search.path[ply] = index
            search.depth = max(search.depth, ply)

            # 2. Play a game out from there.
            if node.plies:
                node.visits += 1
            elif node.count:
                ply += 1
            else:
                result = play_out(t, boards, ply, search, choice)
                _set_result(node, t.players, result, search.discount, i64(0))

            # 3. Hand the result up.
            while ply:
                ply -= 1
                _back_up(tree, search, search.path[ply], t.players, i64(boards[ply].to_move))

    return grow


class SearchTree:
    """The tree of one unfinished position, with a child of the root for each move in *biases*.

    A move's bias is added to its share in choosing what to search. Reaching a position in *drawn*
    is a draw. The same *seed* and the same limit on *nodes* give the same tree.
    """

    def __init__(
        self,
        position: Position,
        biases: Mapping[Move, float],
        *,
        drawn: Iterable[Position] = (),
        nodes: int | None = None,
        seed: int = 0,
    ) -> None:
        family, self._t = for_rules(position.rules)
        self._grow, self._choice = _build_grow(family), blank(CHOICE)
        self._choice["worth"] = shipped()
        drawn = list(drawn)[:_MAX_DRAWN]
        self._boards = board_stack(position, MAX_PLY + 3 + len(drawn))
        for index, seen in enumerate(drawn):
            family.write(self._t, seen, self._boards[MAX_PLY + 3 + index])
        limit = nodes or np.iinfo(np.int64).max
        self._tree = np.zeros(min(8 * (limit + MAX_MOVES), _MOST_NODES), NODE)
        self._tree[0]["count"], self._tree[0]["result"] = len(biases), DRAWN
        self._tree["move"][1 : 1 + len(biases)] = actions = [move.action for move in biases]
        self._state = state = blank(SEARCH)
        for name, value in TUNINGS[family.NAME]._asdict().items():
            state[name] = value
        state["hero"], state["node_limit"], state["random"] = position.to_move - 1, limit, seed
        state["size"], state["drawn_count"] = 1, len(drawn)
        state["bias"][actions] = list(biases.values())
        self.grow(0)

    @property
    def nodes(self) -> int:
        """How many positions have been visited, in the tree and in playouts."""
        return int(self._state["nodes"])

    @property
    def depth(self) -> int:
        """The plies to the deepest node."""
        return int(self._state["depth"])

    @property
    def root(self) -> Record:
        """The ``NODE`` of the position."""
        return self._tree[0]

    def children(self, node: Record) -> Records:
        """The nodes of the moves from *node*."""
        return self._tree[node["first"] : node["first"] + node["count"]]

    def grow(self, nodes: int) -> None:
        """Search about so many *nodes* more, but never past the limit."""
        pause = min(self.nodes + nodes, int(self._state["node_limit"]))
        self._grow(self._t, self._boards, self._tree, self._state, self._choice, pause)
