"""The opening explorer: the distinct moves of a position, and how a person has fared with each.

The moves' values come from the analysis board's search. The results are counted afresh from the
stored records, each of which is read only for as long as it keeps to the line, so there is no
index to keep up to date.
"""

from collections import Counter, defaultdict
from functools import cache
from itertools import islice
from typing import Literal

from pydantic import Field

from cubeline import records
from cubeline.app import pacing
from cubeline.app.requests import MoveText, RequestModel, SetupRequest
from cubeline.app.user import User
from cubeline.app.views import View
from cubeline.errors import CubelineError
from cubeline.rules import Game, Move, Position, Rules, load
from cubeline.rules.base import Symmetry
from cubeline.rules.catalogue import recolouring
from cubeline.rules.tactics import equivalent_moves, symmetries_between

#: The longest line that can be explored, in plies.
MAX_PLIES = 200
# So many games take a few milliseconds.
_FEW_GAMES = 200


class OpeningRequest(RequestModel):
    """A line from the start of a game."""

    game: Literal["cage", "qubic", "score-four"]
    moves: list[MoveText] = Field([], max_length=MAX_PLIES)


class ResultsView(View):
    """How some games ended for the visitor."""

    wins: int = 0
    draws: int = 0
    losses: int = 0


class OpeningMoveView(View):
    """A legal move, which stands for all that are the same but for a symmetry."""

    move: str
    alike: list[str] = Field(description="The other moves that it stands for.")
    played: ResultsView = Field(description="The games in which the visitor made it.")
    faced: ResultsView = Field(description="Those in which their opponent did.")


class OpeningView(View):
    """The moves after a line. A finished game has none."""

    moves: list[OpeningMoveView]
    games: int = Field(description="How many of the visitor's games went on from here.")


def explore(user: User, request: OpeningRequest) -> OpeningView:
    """The distinct moves after a line, with the results of the user's finished games.

    A game counts if each of its positions so far is the line's, but for a symmetry.
    """
    line = SetupRequest.model_validate(request.model_dump()).played()
    if line.outcome():
        return OpeningView(moves=[], games=0)
    firsts, follower = _distinct_moves(line.position), _LineFollower(line)
    results: dict[tuple[Move, bool], Counter[str]] = defaultdict(Counter)
    colours = cache(lambda name: _recolouring(name, line.rules))
    if user.games.count() > _FEW_GAMES:
        pacing.expect_long_work()
    ids = [name for each in user.profiles.all() if each.owner == user.owner for name in each.ids]
    for game in pacing.in_slices(user.games.seated(ids)):
        table = colours(game.name)
        if table is not None and (move := follower.next_move(game.movetext, table)):
            result = "wins" if game.winner == game.seat else "losses" if game.winner else "draws"
            results[firsts[move], game.seat == line.to_move][result] += 1
    return OpeningView(
        moves=[
            OpeningMoveView(
                move=first,
                alike=[move for move in firsts if firsts[move] == first != move],
                played=ResultsView(**results[first, True]),
                faced=ResultsView(**results[first, False]),
            )
            for first in dict.fromkeys(firsts.values())
        ],
        games=sum(counts.total() for counts in results.values()),
    )


def _distinct_moves(position: Position) -> dict[Move, Move]:
    """As ``equivalent_moves``, but twists that differ by a change of colours are joined too."""
    alike, fixing = equivalent_moves(position), symmetries_between(position, position)
    order = list(alike).index
    merged = {
        first: min({alike[each.move(first)] for each in fixing}, key=order)
        for first in set(alike.values())
    }
    return {move: merged[first] for move, first in alike.items()}


def _recolouring(name: str, rules: Rules) -> dict[int, int] | None:
    try:
        return recolouring(load(name), rules)
    except CubelineError:
        return None


class _LineFollower:
    """Follows many games along one line. Each move from each position is worked out once."""

    def __init__(self, line: Game) -> None:
        self._positions = line.positions
        self._after = cache(self._play)

    def next_move(self, movetext: str, colours: dict[int, int]) -> Move | None:
        """The move that a game made at the end of the line, as the line sees the board."""
        position, last = self._positions[0], len(self._positions) - 1
        view: Symmetry | None = None
        for ply, word in enumerate(islice(records.split_moves(movetext), last + 1)):
            move = word.translate(colours) if word[-1].isdigit() else word  # not `flip` or `Uw`
            try:
                if ply == last:
                    position.play(move)
                    return view.move(move) if view else position.rules.parse_move(move)
                position, view = self._after(position, move, ply + 1)
            except CubelineError:  # one damaged game must not hide all the others
                return None
            if view is None:
                return None
        return None

    def _play(self, position: Position, move: str, ply: int) -> tuple[Position, Symmetry | None]:
        after = position.play(move)
        return after, next(iter(symmetries_between(after, self._positions[ply])), None)
