"""Moving at a glance, as a beginner does. It needs the rules alone.

The player takes a win and parries a threat if they notice it, and otherwise builds and blocks lines
by eye. Whether they notice depends on how the line lies. A row in plain sight is never missed.
"""

import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import Literal, TypeAlias

from cubeline.bots.ladder import power
from cubeline.bots.levels import is_idle_twist, twist_biases
from cubeline.rules import Game, Move, Position, Rules
from cubeline.rules.base import EMPTY
from cubeline.rules.outcome import Line

#: How a line comes to be finished. The first five say how it lies:
#:
#: - a ``row`` runs straight along one level, or is a stack of pieces that rest on each other;
#: - a ``diagonal`` lies on one level, or on one side of the cage;
#: - an ``upright`` goes straight through levels that stand apart;
#: - a ``slope`` climbs through the levels, and a ``long-diagonal`` does so from corner to corner;
#: - a line is ``uncovered`` by the piece that is put under its gap;
#: - a ``twist`` stands for any line that a twist, a flip or a turn makes or opens.
LineKind: TypeAlias = Literal[
    "row", "diagonal", "upright", "slope", "long-diagonal", "uncovered", "twist"
]

# A line is overlooked with the chance ``1 - sight`` to this power.
_EASE: dict[LineKind, float] = {
    "diagonal": 2.5,
    "upright": 2.0,
    "slope": 1.4,
    "uncovered": 1.2,
    "long-diagonal": 1.0,
    "twist": 0.8,
}
_TWISTS = 0.15  # the share of quiet moves that are twists
# What a piece adds to a line that is its own or another player's, by the pieces that the line then
# lacks. It is in units of the chance in a move's appeal, at an aim of 1.
_BUILDS, _BLOCKS, _BEGINS = {1: 0.12, 2: 0.08, 3: 0.04}, {1: 0.12, 2: 0.03, 3: 0.02}, 0.02


def glance_move(game: Game, rng: random.Random, *, sight: float, aim: float) -> Move:
    """The move of a player with this *sight*, from 0 to 1, and this *aim*. See ``ladder.Rung``."""
    return _Glance(game, rng, sight, aim).move()


def miss_chance(kind: LineKind, sight: float) -> float:
    """How often a player with this *sight* overlooks a line of this *kind*."""
    return 0.0 if kind == "row" else power(1 - sight, _EASE[kind])


@lru_cache(maxsize=64)
def line_kinds(rules: Rules) -> dict[Line, LineKind]:
    """How each of the game's lines lies."""
    area = rules.layer_size
    size = len(rules.cell_names) // area

    def kind(first: int, last: int) -> LineKind:
        climbs = first // area != last // area
        if first % area == last % area:
            return "row" if rules.gravity else "upright"
        if rules.family == "cage":
            return "diagonal" if climbs else "row"
        if first % size != last % size and first % area // size != last % area // size:
            return "long-diagonal" if climbs else "diagonal"
        return "slope" if climbs else "row"

    return {line: kind(line[0], line[-1]) for line in rules.lines}


class _Glance:
    """One decision. What it has overlooked once, it overlooks until it has moved."""

    def __init__(self, game: Game, rng: random.Random, sight: float, aim: float) -> None:
        self._game, self._rng, self._sight, self._aim = game, rng, sight, aim
        self._position, self._kinds = game.position, line_kinds(game.rules)
        self._noticed: dict[tuple[object, LineKind], bool] = {}
        self._fears_a_row = False
        #: The lines that lack one piece, by the cell of the gap.
        self._gaps: dict[int, list[Line]] = {}
        #: The lines that hold one kind of piece or none, with that kind and how many they lack.
        self._open: dict[Line, tuple[str, int]] = {}
        for line in game.rules.lines:
            held = "".join(itemgetter(*line)(game.position.cells))
            pieces = held.replace(EMPTY, "")
            if not pieces.strip(pieces[:1]):
                self._open[line] = pieces[:1], len(line) - len(pieces)
                if len(pieces) == len(line) - 1:
                    self._gaps.setdefault(line[held.index(EMPTY)], []).append(line)

    def move(self) -> Move:
        position = self._position
        if wins := list(self._wins(position)):
            return self._rng.choice(wins)
        threatened = map(position.landing, self._wins(position.with_turn(position.next_mover)))
        # Of two threats that cannot both be met, the plain one is.
        urgency: dict[int | None, int] = {
            cell: 1 + any(self._kinds[line] == "row" for line in self._gaps[cell])
            for cell in threatened
            if cell is not None
        }
        self._fears_a_row = 2 in urgency.values()
        moves = sorted(self._by_appeal(), key=lambda move: -urgency.get(position.landing(move), 0))
        if position.landing(moves[0]) in urgency and not position.rules.twists:
            return moves[0]  # nothing but a block can help
        safe = (move for move in moves if self._seems_safe(move))
        lasting = (move for move in moves if not self._gives_game_away(move))
        return next(safe, None) or next(lasting, moves[0])

    def _by_appeal(self) -> list[Move]:
        """The legal moves, most appealing first."""
        position, rng = self._position, self._rng
        moves = position.legal_moves()
        adding = [move for move in moves if move.adds_piece]
        adding.sort(key=lambda move: -rng.random() - self._aim * self._worth(move))
        twists = [move for move in moves if not move.adds_piece]
        rng.shuffle(twists)
        if not adding:
            biases = twist_biases(self._game, twists)
            return sorted(twists, key=lambda move: -biases[move])
        if twists and not position.last_twist and rng.random() < _TWISTS:
            fancied = (move for move in twists if not is_idle_twist(position, move))
            return [*islice(fancied, 1), *adding, *twists]
        return adding + twists

    def _worth(self, move: Move) -> float:
        """What *move* does for the lines through its cell, each as far as it catches the eye."""
        position, worth = self._position, 0.0
        cell, piece = position.landing(move), move.colour or str(position.to_move)
        assert cell is not None
        for line in position.rules.lines_through[cell]:
            if line in self._open:
                held, lacking = self._open[line]
                is_theirs = held and position.rules.owners[held] != position.to_move
                gains = _BLOCKS if is_theirs else _BUILDS if held == piece else {}
                gain = gains.get(lacking - 1, 0.0) if held else _BEGINS
                worth += gain * (1 - miss_chance(self._kinds[line], self._sight))
        return worth

    def _seems_safe(self, move: Move) -> bool:
        after = self._position.play_unchecked(move)
        return not self._gives_game_away(move) and not any(self._wins(after, move))

    def _gives_game_away(self, move: Move) -> bool:
        """Whether *move* is seen to make another player's line."""
        outcome = self._position.play_unchecked(move).outcome()
        is_lost = outcome and outcome.winner not in (None, self._position.to_move)
        return bool(is_lost and self._notices(move, "twist"))

    def _wins(self, position: Position, last: Move | None = None) -> Iterator[Move]:
        """The wins in one that are noticed, on the board or as imagined after the *last* move."""
        have_moved = last is not None and not last.adds_piece
        for move in position.legal_moves():
            cell = position.landing(move)
            if (cell is None or have_moved or cell in self._gaps) and position.wins_at_once(move):
                after = position.play_unchecked(move)
                outcome = after.outcome()
                assert outcome
                if any(self._notices(line, self._kind(line, move, cell)) for line in outcome.lines):
                    yield move

    def _kind(self, line: Line, move: Move, cell: int | None) -> LineKind:
        """How hard it is to see that *move* finishes *line*, by filling the *cell* if any."""
        if cell is None:
            return "twist"
        if line not in self._gaps.get(cell, ()):  # a twist would bring it there
            return "row" if self._fears_a_row and self._kinds[line] == "row" else "twist"
        return self._kinds[line] if self._position.landing(move) == cell else "uncovered"

    def _notices(self, what: object, kind: LineKind) -> bool:
        if (what, kind) not in self._noticed:
            self._noticed[what, kind] = self._rng.random() >= miss_chance(kind, self._sight)
        return self._noticed[what, kind]
