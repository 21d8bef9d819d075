"""The Tick Cage's rules: its options, its positions, and the reading of their text.

The options say who has which cubes, and how the questions that the published rules leave open are
settled. The toy's shape and mechanics are in ``frame``.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations, product
from typing import ClassVar, Literal, NoReturn, Self

from cubeline.errors import CubelineError, IllegalMoveError, Refusal, RulesError
from cubeline.i18n import PlayerNumber, Text, quoted
from cubeline.rules import options
from cubeline.rules.base import EMPTY, Position, Rules, Symmetry, check_players, unreadable_move
from cubeline.rules.cage import frame
from cubeline.rules.draft import (
    CHECK_PLAYERS,
    FILL_THE_GAP,
    TAKE_ONE_OUT,
    Draft,
    SetupFault,
    impossible,
    split_position,
    unreadable,
)
from cubeline.rules.move import Move, fold
from cubeline.rules.outcome import Line, Outcome
from cubeline.rules.rulebook import refusal

#: Each player's colours, by the number of players.
DEFAULT_SETS = {
    2: ("roy", "bgw"),
    3: ("ro", "bg", "yw"),
    **{players: tuple("rbygow"[:players]) for players in (4, 5, 6)},
}

_DEFAULTS = {
    "players": "2",
    "cubes": "4",
    "undo": "effect",
    "simultaneous": "draw",
    "all-out": "draw",
    "repetition": "3",
}
_UNDO: dict[str, Literal["effect", "layer"]] = {"effect": "effect", "layer": "layer"}
_ALL_OUT: dict[str, Literal["draw", "continue"]] = {"draw": "draw", "continue": "continue"}


@dataclass(frozen=True, kw_only=True)
class CageRules(Rules):
    """The Tick Cage with its options."""

    family: ClassVar[Literal["cage"]] = "cage"

    #: Each player's colours, in seat order.
    sets: tuple[str, ...] = DEFAULT_SETS[2]
    #: How many cubes each player has of each of their colours.
    cubes: tuple[int, ...] = (4, 4)
    #: ``effect`` also bars a twist that would undo the last one by another name.
    undo: Literal["effect", "layer"] = "effect"
    #: Whether the last cube draws the game, or twisting goes on.
    all_out: Literal["draw", "continue"] = "draw"

    def __post_init__(self) -> None:
        _check_sets(self.sets)
        if len(self.cubes) != self.players:
            raise RulesError(
                Text(
                    "the option cubes takes one number, or one for each of the {players} players",
                    players=self.players,
                )
            )
        if min(self.cubes) < 1:
            raise RulesError(Text("every player needs at least 1 cube of each of their colours"))
        if self.total_cubes > frame.CELLS:
            raise RulesError(
                Text("that makes {total} cubes, and the cage holds 24", total=self.total_cubes)
            )

    @classmethod
    def from_options(cls, given: Mapping[str, str]) -> Self:
        """The rules with the options of a game's name."""
        options.check_known(given, [*_DEFAULTS, "sets", "colours"], "cage")
        sets = _read_sets(given)
        given = {**_DEFAULTS, **given}
        cubes = tuple(options.number("cubes", n) for n in given["cubes"].split("+"))
        return cls(
            sets=sets,
            cubes=cubes * len(sets) if len(cubes) == 1 else cubes,
            undo=options.choice(given, "undo", _UNDO),
            simultaneous=options.choice(given, "simultaneous", options.SIMULTANEOUS),
            all_out=options.choice(given, "all-out", _ALL_OUT),
            repetition=options.choice(given, "repetition", options.REPETITION),
        )

    @cached_property
    def name(self) -> str:
        usual, kept = DEFAULT_SETS[self.players], len(self.sets[0])
        if self.sets == usual:
            spelt = {"players": str(self.players)}
        elif self.sets == tuple(colours[:kept] for colours in usual):
            spelt = {"players": str(self.players), "colours": str(kept)}
        else:
            spelt = {"sets": "+".join(self.sets)}
        spelt |= {
            "cubes": "+".join(map(str, self.cubes if len(set(self.cubes)) > 1 else self.cubes[:1])),
            "undo": self.undo,
            "simultaneous": self.simultaneous,
            "all-out": self.all_out,
            "repetition": options.word(self.repetition, options.REPETITION),
        }
        return options.spell("cage", spelt, _DEFAULTS)

    @cached_property
    def players(self) -> int:
        """How many play."""
        return len(self.sets)

    @cached_property
    def total_cubes(self) -> int:
        """How many cubes are in play."""
        return sum(len(colours) * n for colours, n in zip(self.sets, self.cubes, strict=True))

    @property
    def has_house_rule(self) -> bool:
        """Whether this is :data:`HOUSE_RULE`, whichever the colours and the other options."""
        return (self.cubes, self.total_cubes, self.simultaneous) == (
            HOUSE_RULE.cubes,
            HOUSE_RULE.total_cubes,
            HOUSE_RULE.simultaneous,
        )

    @cached_property
    def drops(self) -> tuple[tuple[Move, ...], ...]:
        """For each seat, the drops in that player's colours."""
        return tuple(tuple(m for m in frame.DROPS if m.colour in own) for own in self.sets)

    @property
    def gravity(self) -> bool:
        """Cubes always fall."""
        return True

    @property
    def moves(self) -> tuple[Move, ...]:
        return frame.MOVES

    @property
    def cell_names(self) -> tuple[str, ...]:
        return frame.CELL_NAMES

    @property
    def layer_size(self) -> int:
        return frame.SLOTS

    @property
    def lines(self) -> tuple[Line, ...]:
        return frame.LINES

    @cached_property
    def owners(self) -> Mapping[str, int]:
        return {colour: seat for seat, own in enumerate(self.sets, start=1) for colour in own}

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """Four facings, their mirror images, and each player's swaps of their own colours."""
        colours = "".join(self.sets)
        swaps = ["".join(sum(swap, ())) for swap in product(*map(permutations, self.sets))]
        return tuple(
            Symmetry(self, view, dict(zip(colours, swap, strict=True)))
            for swap in swaps
            for view in frame.VIEWS
        )

    def start(self) -> CagePosition:
        return self.position(EMPTY * frame.CELLS, 1)

    def position(self, cells: str, to_move: int, last: Move | None = None) -> CagePosition:
        return CagePosition(self, cells, to_move, last)

    def parse_position(self, text: str) -> Position:
        draft = read_draft(text, self)
        return draft.checked(faults(draft, self))

    def _reject_move(self, text: str) -> NoReturn:
        raise _move_error(text)


def _read_sets(given: Mapping[str, str]) -> tuple[str, ...]:
    players = options.number("players", given.get("players", "2"))
    check_players(players)
    sets = DEFAULT_SETS[players]
    if "sets" in given:
        sets = tuple(colours.strip() for colours in given["sets"].split("+"))
        _check_sets(sets)
        if "players" in given and players != len(sets):
            raise RulesError(
                Text("players={players}, but sets names {n} players", players=players, n=len(sets))
            )
    most = max(map(len, sets))
    kept = options.number("colours", given.get("colours", str(most)))
    if not 1 <= kept <= most:
        raise RulesError(
            Text("the option colours is from 1 to {most} here, not {n}", most=most, n=kept)
        )
    return tuple(colours[:kept] for colours in sets)


def _check_sets(sets: tuple[str, ...]) -> None:
    check_players(len(sets))
    if not all(sets):
        raise RulesError(Text("every player needs a colour, as in sets=rbg+oyw"))
    letters = "".join(sets)
    for letter in letters:
        if letter not in frame.COLOURS:
            raise RulesError(
                Text("{letter} is not one of the colours r o y b g w", letter=quoted(letter))
            )
        if letters.count(letter) > 1:
            raise RulesError(
                Text("{colour} is given out twice in sets", colour=frame.COLOURS[letter])
            )


#: Our house rule for three. A player's two colours count as one, so each has one colour here.
#: The first two take three cubes of each, since with four the third seat wins too seldom.
HOUSE_RULE = CageRules(sets=("r", "b", "y"), cubes=(6, 6, 8), simultaneous="mover")

_TOP = slice(frame.CELLS - frame.SLOTS, None)


class CagePosition(Position):
    """The cubes in the cage, the player to move, and the last twist or flip."""

    __slots__ = ("_barred",)

    _rules: CageRules
    _barred: tuple[Move, ...]

    @property
    def rules(self) -> CageRules:
        return self._rules

    @property
    def columns(self) -> list[str]:
        """The cubes in each of the eight slots, bottom up."""
        return frame.columns(self._cells)

    def pieces_left(self, player: int) -> dict[str, int]:
        each = self._rules.cubes[player - 1]
        return {colour: each - self._cells.count(colour) for colour in self._rules.sets[player - 1]}

    def landing(self, move: Move) -> int | None:
        if move.carries:
            return None
        layer = self._cells[move.target :: frame.SLOTS].find(EMPTY)
        return None if layer < 0 else frame.SLOTS * layer + move.target

    def barred_moves(self) -> tuple[Move, ...]:
        if self._last is None:
            return ()
        if self._rules.undo == "layer":
            return frame.REVERSES[self._last]
        if not hasattr(self, "_barred"):
            self._barred = frame.barred_by_effect(self._cells, self._last)
        return self._barred

    def legal_moves(self) -> list[Move]:
        if self._outcome:
            return []
        top, left, barred = self._cells[_TOP], self.pieces_left(self._to_move), self.barred_moves()
        drops = self._rules.drops[self._to_move - 1]
        return [move for move in drops if top[move.target] == EMPTY and left[move.colour]] + [
            move for move in self._rules.twists if move not in barred
        ]

    def play_unchecked(self, move: Move) -> Self:
        rules, cells = self._rules, self._cells
        following = self._to_move % rules.players + 1
        cell = self.landing(move)
        if cell is None:
            return type(self)(rules, frame.twisted(cells, move), following, move)
        cells = cells[:cell] + move.colour + cells[cell + 1 :]
        return type(self)(rules, cells, following, None, cell)

    def _refusal(self, move: Move) -> Refusal | None:
        if move.kind == "drop":
            return self._drop_refusal(move)
        if self._last is None or move not in self.barred_moves():
            return None
        case = "same-effect"
        if move in frame.REVERSES[self._last]:
            case = "reverse" if move.rstrip("'") == self._last.rstrip("'") else "other-spelling"
        return refusal("cage", "no-undo", case, last=self._last)

    def _drop_refusal(self, move: Move) -> Refusal | None:
        player, colour = self._to_move, frame.COLOURS[move.colour]
        left = self.pieces_left(player)
        if move.colour not in left:
            owner = self._rules.owners.get(move.colour)
            whose = (
                Text("{colour} belongs to {owner}", colour=colour, owner=PlayerNumber(owner))
                if owner
                else Text("{colour} is not in this game", colour=colour)
            )
            own = frame.ColourLetters("".join(left))
            return refusal(
                "cage", "drop", "not-yours", whose=whose, player=PlayerNumber(player), own=own
            )
        if not any(left.values()):
            return refusal("cage", "out-of-cubes", "empty-handed", player=PlayerNumber(player))
        if not left[move.colour]:
            return refusal("cage", "contents", "none-left", colour=colour)
        if self.landing(move) is None:
            return refusal("cage", "drop", "full", slot=move.target + 1)
        return None

    def _exhausted(self) -> Outcome | None:
        rules = self._rules
        if rules.all_out == "draw" and self.piece_count == rules.total_cubes:
            return Outcome(None, "all-out", rule="draw")
        return None

    def _board_text(self) -> str:
        return "/".join(column or "-" for column in self.columns)


# Reading moves and positions


def _move_error(text: str) -> CubelineError:
    """Why *text* is no move of the cage."""
    folded = fold(text)
    if re.fullmatch(r"([ud]w?|e)('?[234]'?|'')", folded):
        return IllegalMoveError(text, refusal("cage", "twist", "half-turn"))
    if re.fullmatch(r"[roybgw][0-9]+", folded):
        return IllegalMoveError(text, refusal("cage", "drop", "no-such-slot"))
    if re.fullmatch(r"([rlfb]w?|[msxyz])2?'?", folded):
        return IllegalMoveError(text, refusal("cage", "twist", "upright"))
    if folded in ("pass", "skip"):
        return IllegalMoveError(text, refusal("cage", "one-action", "pass"))
    return unreadable_move(
        text, Text("write a drop (r1 … w8), a twist (U, E, D, Uw or Dw, with ' or without) or flip")
    )


def read_draft(text: str, rules: Rules) -> Draft:
    """What *text* says, possible or not. A gap in a column is a dot or a dash."""
    written, to_move, last = split_position(text, rules)
    if len(written) != frame.SLOTS:
        raise unreadable(Text("the cage has 8 columns, split by /, not {n}", n=len(written)))
    cells = frame.stack([_column(column, slot) for slot, column in enumerate(written, start=1)])
    return Draft(rules, cells, to_move, last)


def _column(text: str, slot: int) -> str:
    cubes = text.replace("-", EMPTY).rstrip(EMPTY)
    for letter in cubes.replace(EMPTY, ""):
        if letter not in frame.COLOURS:
            raise unreadable(
                Text(
                    "{letter} in slot {slot} is not one of the colours r o y b g w",
                    letter=quoted(letter),
                    slot=slot,
                )
            )
    if len(cubes) > frame.LAYERS:
        if EMPTY in cubes:
            raise impossible(_floats_in(slot))
        raise impossible(
            Text("slot {slot} has {n} cubes, and a column holds 3", slot=slot, n=len(cubes))
        )
    return cubes


# What cannot be so in a position that someone has set out


_PUBLISHED_CUBES = 4


def faults(draft: Draft, rules: CageRules) -> list[SetupFault]:
    """What is wrong with the cubes themselves, whoever is to move."""
    return [*_floating(draft), *_miscounted(draft, rules)]


def _floats_in(slot: int) -> Text:
    """How ``parse_position`` words a gap in *slot*, counted from 1."""
    return Text("a cube floats over a gap in slot {slot} (rule: drop)", slot=slot)


def _floating(draft: Draft) -> Iterator[SetupFault]:
    if not (cells := draft.floating()):
        return
    slots = sorted({cell % frame.SLOTS + 1 for cell in cells})
    where = (
        Text("a cube floats over a gap in slot {slot}", slot=slots[0])
        if len(slots) == 1
        else Text("cubes float over gaps in slots {slots}", slots=", ".join(map(str, slots)))
    )
    refusal = Refusal("drop", Text("{where}, but a cube falls when it is dropped", where=where))
    if draft.last:  # the published rules speak only of the fall of a cube that is dropped
        reason = Text("{where}, but cubes fall after a twist or a flip too", where=where)
        refusal = Refusal(draft.last.kind, reason, ours=True)
    yield SetupFault(refusal, FILL_THE_GAP, cells, draft.fallen(), _floats_in(slots[0]))


def _miscounted(draft: Draft, rules: CageRules) -> Iterator[SetupFault]:
    for letter, colour in frame.COLOURS.items():
        cells, owner = draft.holding(letter), rules.owners.get(letter)
        if cells and owner is None:
            reason = Text("{colour} is not in this game: no player has that colour", colour=colour)
            brief = Text("{colour} is not in this game", colour=colour)
            refusal = Refusal("players", reason)
            yield SetupFault(refusal, CHECK_PLAYERS, cells, draft.without(letter), brief)
        elif owner and (count := len(cells)) > (limit := rules.cubes[owner - 1]):
            reason = Text(
                "the cage holds {count} {colour} cubes, but the game has only {limit}",
                count=count,
                colour=colour,
                limit=limit,
            )
            brief = Text(
                "it has {count} {colour} cubes, and the game only {limit} (rule: contents)",
                count=count,
                colour=colour,
                limit=limit,
            )
            refusal = Refusal("contents", reason, ours=limit != _PUBLISHED_CUBES)
            yield SetupFault(refusal, TAKE_ONE_OUT, cells, brief=brief)
