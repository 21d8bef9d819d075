"""Writing out the strategy behind a result.

Nothing here relies on what the table still holds: each of the strategy's moves comes from a
search, which ends at once if the position is there and proves it again if not. A win is searched
for within the plies that are left of the root's bound, so the whole keeps to that bound. Equal
nodes are written once, so a sequence is shared by all the replies that it beats.
"""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np

from cubeline.engine.jit import Records, blank
from cubeline.engine.prover.images import ACTIONS
from cubeline.engine.prover.replies import REPLIES, advance, list_replies
from cubeline.engine.prover.table import NODE
from cubeline.engine.prover.team import Key, Team, key_of
from cubeline.proofs.model import END, OTHERWISE, Branch, Node, Strategy

#: The most positions, outside sequences, that a strategy may have. Each takes the checker some
#: 130 visits, so more would pass its limit.
MOST_POSITIONS = 750_000
_SLICE_NODES = 50_000
# Once a move wins, others are tried for this many nodes, times the root of its proof's size.
_EFFORT = 300


class _Abandoned(Exception):
    pass


class Exporter:
    """Builds the strategy of the seat *hero*, who is known to meet their aim."""

    def __init__(self, team: Team, hero: int, keep_going: Callable[[], bool]) -> None:
        self._team, self._hero, self._keep_going = team, hero, keep_going
        self._pace = int(hero == team.attacker)  # a safe strategy has no plies to use up
        self._numbers: dict[Node, int] = {}
        self._positions: dict[Key, int] = {}
        self._chains: dict[bytes, int] = {}
        self._replies, self._children = blank(REPLIES), np.zeros(ACTIONS, NODE)

    def strategy(self, root: Key, plies: int) -> Strategy | None:
        """The strategy from *root*, or ``None`` if told to stop or if it grows too large."""
        try:
            if root.to_move == self._hero:
                start = self._our_turn(root, plies)
            else:
                start = self._their_turn(root, plies)
        except _Abandoned:
            return None
        return Strategy(list(self._numbers), start)

    def _number(self, *branches: Branch) -> int:
        return self._numbers.setdefault(branches, len(self._numbers))

    def _our_turn(self, key: Key, plies: int) -> int:
        if key not in self._positions:
            team, move = self._team, self._best(key, plies)
            node, (w, _, boards) = team.begin(0, key, 0), team.workers[0]
            branch = Branch(move)
            if advance(team.t, team.g, w, boards, node, move):
                symmetry = int(node["symmetry"])
                branch = Branch(move, self._their_turn(key_of(node), plies - self._pace), symmetry)
            self._write(key, plies, [branch])
        return self._positions[key]

    def _write(self, key: Key, plies: int, branches: list[Branch]) -> None:
        self._positions[key] = self._number(*branches)
        self._team.discount(key, plies)

    def _best(self, key: Key, plies: int) -> int:
        """A move that meets the aim: for a win, the one with the smallest proof in sight."""
        team = self._team
        root, w = team.begin(0, key, plies), team.workers[0][0]
        self._settle(math.inf)
        assert root["proof"] == 0
        best, size, start = int(root["best"]), float(root["size"]), int(w["nodes"])
        while self._pace and root["cells"] and size > 1:
            team.exclude(0, int(root["best"]))
            if not self._settle(start + _EFFORT * math.sqrt(size)) or root["proof"]:
                break
            if root["size"] < size:
                best, size = int(root["best"]), float(root["size"])
        return best

    def _settle(self, until: float) -> bool:
        """Search until the root is settled, or the count of nodes reaches *until*."""
        w = self._team.workers[0][0]
        while (left := until - int(w["nodes"])) >= 1:
            if not self._keep_going() or len(self._positions) >= MOST_POSITIONS:
                raise _Abandoned
            if self._team.search(0, int(min(left, _SLICE_NODES)), alone=True):
                return True
        return False

    def _their_turn(self, key: Key, plies: int) -> int:
        if key not in self._positions:
            self._write(key, plies, self._answers(key, plies - self._pace))
        return self._positions[key]

    def _answers(self, key: Key, plies: int) -> list[Branch]:
        """A branch for each reply, after which there are *plies* left."""
        team = self._team
        node, (w, _, boards) = team.begin(0, key, 0), team.workers[0]
        count = list_replies(team.t, team.g, w, boards, node, plies, self._replies, self._children)
        legal = self._replies["legal"]
        branches = []
        for reply, sequence, child in zip(
            self._replies["moves"][:count].tolist(),
            self._replies["sequences"][:count].copy(),
            self._children[:count].copy(),
            strict=True,
        ):
            if sequence[0]:
                branches.append(Branch(reply, self._chain(sequence)))
            else:
                following = self._our_turn(key_of(child), plies)
                branches.append(Branch(reply, following, int(child["symmetry"])))
        return _with_default(branches) if count == legal else branches

    def _chain(self, sequence: Records) -> int:
        moves = sequence[1 : 2 * sequence[0]].tobytes()
        if moves not in self._chains:
            node = self._number()  # after the last threat, every reply loses at once
            for move in reversed(moves):
                node = self._number(Branch(move, node))
            self._chains[moves] = node
        return self._chains[moves]


def _with_default(branches: list[Branch]) -> list[Branch]:
    """The same branches, with those that lead to the commonest place made into one."""
    places = Counter(branch[1:] for branch in branches)
    place, count = max(places.items(), key=lambda item: item[1], default=((END, 0), 0))
    if count < 2:
        return branches
    return [*(branch for branch in branches if branch[1:] != place), Branch(OTHERWISE, *place)]
