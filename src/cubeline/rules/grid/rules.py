"""The rules of Qubic and its relatives: their options, positions, and the reading of their text.

The cube's cells, lines and symmetries are in ``geometry``.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Literal, NoReturn, Self

from cubeline.errors import CubelineError, IllegalMoveError, Refusal, RulesError
from cubeline.i18n import PlayerNumber, Text, quoted
from cubeline.rules import options
from cubeline.rules.base import EMPTY, Position, Rules, Symmetry, check_players, unreadable_move
from cubeline.rules.draft import (
    CHECK_PLAYERS,
    FILL_THE_GAP,
    TAKE_ONE_OUT,
    Draft,
    SetupFault,
    split_position,
    unreadable,
)
from cubeline.rules.grid import geometry
from cubeline.rules.move import Move, fold
from cubeline.rules.outcome import Line, Outcome
from cubeline.rules.rulebook import refusal

#: The options that each name stands for.
PRESETS: Mapping[str, Mapping[str, str]] = {
    "qubic": {},
    "4tec": {},
    "tetrano": {},
    "ttt3d": {"size": "3"},
    "3d5": {"size": "5"},
    "score-four": {"gravity": "on"},
    "q4": {"markers": "12"},
    "turning": {"turning": "on"},
}

_DEFAULTS = {
    "size": "4",
    "players": "2",
    "opening": "free",
    "gravity": "off",
    "turning": "off",
    "markers": "off",
    "simultaneous": "draw",
    "repetition": "3",
}
_OPENING: dict[str, Literal["free", "restricted"]] = {"free": "free", "restricted": "restricted"}


@dataclass(frozen=True, kw_only=True)
class GridRules(Rules):
    """Qubic or a relative, with its options."""

    family: ClassVar[Literal["grid"]] = "grid"

    #: The name that the game was asked for by. It changes how it is shown, never how it plays.
    preset: str = field(default="qubic", compare=False)
    size: int = 4
    #: How many in a row win.
    line: int = 4
    players: int = 2
    opening: Literal["free", "restricted"] = "free"
    gravity: bool = False
    turning: bool = False
    #: How many pieces each player has; ``None`` if they never run out.
    markers: int | None = None

    def __post_init__(self) -> None:
        check_players(self.players)
        if not 3 <= self.size <= 5:
            raise RulesError(Text("the option size is from 3 to 5, not {size}", size=self.size))
        if not 2 <= self.line <= self.size:
            raise RulesError(
                Text(
                    "the option line is from 2 to the size, {size}, not {line}",
                    size=self.size,
                    line=self.line,
                )
            )
        if self.gravity and self.turning:
            raise RulesError(
                Text("gravity and turning cannot both be on: levels on pegs can't turn")
            )
        if self.markers is not None and self.markers < 1:
            raise RulesError(Text("the option markers is at least 1, or off"))
        if not self.turning and (self.simultaneous != "draw" or not self.repetition):
            raise RulesError(Text("the options simultaneous and repetition need turning=on"))

    @classmethod
    def from_options(cls, preset: str, given: Mapping[str, str]) -> Self:
        """The rules of the game called *preset*, with the options of its name."""
        options.check_known(given, [*_DEFAULTS, "line"], preset)
        given = {**_DEFAULTS, **PRESETS[preset], **given}
        markers = given["markers"]
        return cls(
            preset=preset,
            size=options.number("size", given["size"]),
            line=options.number("line", given.get("line", given["size"])),
            players=options.number("players", given["players"]),
            opening=options.choice(given, "opening", _OPENING),
            gravity=options.choice(given, "gravity", options.ON_OFF),
            turning=options.choice(given, "turning", options.ON_OFF),
            markers=None if markers == "off" else options.number("markers", markers),
            simultaneous=options.choice(given, "simultaneous", options.SIMULTANEOUS),
            repetition=options.choice(given, "repetition", options.REPETITION),
        )

    @cached_property
    def name(self) -> str:
        spelt = {
            "size": str(self.size),
            "line": str(self.line),
            "players": str(self.players),
            "opening": self.opening,
            "gravity": options.word(self.gravity, options.ON_OFF),
            "turning": options.word(self.turning, options.ON_OFF),
            "markers": str(self.markers or "off"),
            "simultaneous": self.simultaneous,
            "repetition": options.word(self.repetition, options.REPETITION),
        }
        defaults = {**_DEFAULTS, **PRESETS[self.preset], "line": str(self.size)}
        return options.spell(self.preset, spelt, defaults)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        return geometry.moves(self.size, gravity=self.gravity, turning=self.turning)

    @cached_property
    def reverses(self) -> Mapping[Move, Move]:
        """Each turn of a level, by action id, with the turn that reverses it."""
        return {move: self.twists[index ^ 1] for index, move in enumerate(self.twists)}

    @cached_property
    def barred_openings(self) -> frozenset[int]:
        """The cells that the first piece may not go on."""
        restricted = self.opening == "restricted"
        return geometry.corners_and_centre(self.size) if restricted else frozenset()

    @property
    def cell_names(self) -> tuple[str, ...]:
        return geometry.cell_names(self.size)

    @cached_property
    def layer_size(self) -> int:
        return self.size * self.size

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        return geometry.lines(self.size, self.line)

    @cached_property
    def owners(self) -> Mapping[str, int]:
        return {str(seat): seat for seat in self.seats}

    @cached_property
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The relabellings that keep the lines, the opening, and what falls or turns."""
        lines, area = set(map(frozenset, self.lines)), self.layer_size

        def keeps_the_game(cells: tuple[int, ...]) -> bool:
            if self.gravity and any(to // area != cell // area for cell, to in enumerate(cells)):
                return False
            if self.turning and len({to // area for to in cells[:area]}) > 1:
                return False
            return {cells[cell] for cell in self.barred_openings} == self.barred_openings and all(
                frozenset(cells[cell] for cell in line) in lines for line in self.lines
            )

        kept = filter(keeps_the_game, geometry.relabellings(self.size))
        return tuple(Symmetry(self, cells) for cells in kept)

    def start(self) -> GridPosition:
        return self.position(EMPTY * self.size**3, 1)

    def position(self, cells: str, to_move: int, last: Move | None = None) -> GridPosition:
        return GridPosition(self, cells, to_move, last)

    def parse_position(self, text: str) -> Position:
        draft = read_draft(text, self, self.players)
        return draft.checked(faults(draft, self))

    def _reject_move(self, text: str) -> NoReturn:
        raise _move_error(text, self)


class GridPosition(Position):
    """The pieces in the cube, the player to move, and the last turn of a level."""

    __slots__ = ()

    _rules: GridRules

    @property
    def rules(self) -> GridRules:
        return self._rules

    @property
    def levels(self) -> list[str]:
        """The levels bottom up, each in the order a1 b1 c1 d1 a2 …"""
        area = self._rules.layer_size
        return [self._cells[first : first + area] for first in range(0, len(self._cells), area)]

    def pieces_left(self, player: int) -> dict[str, int] | None:
        markers, piece = self._rules.markers, str(player)
        return None if markers is None else {piece: markers - self._cells.count(piece)}

    def landing(self, move: Move) -> int | None:
        if move.kind == "place":
            return move.target if self._cells[move.target] == EMPTY else None
        if move.kind == "drop":
            area = self._rules.layer_size
            level = self._cells[move.target :: area].find(EMPTY)
            return None if level < 0 else area * level + move.target
        return None

    def barred_moves(self) -> tuple[Move, ...]:
        return () if self._last is None else (self._rules.reverses[self._last],)

    def legal_moves(self) -> list[Move]:
        if self._outcome:
            return []
        rules = self._rules
        moves = []
        if not self._out_of_markers():
            # A peg has room as long as its top cell is free.
            room = self._cells[-rules.layer_size :] if rules.gravity else self._cells
            moves = [move for move, cell in zip(rules.moves, room, strict=False) if cell == EMPTY]
        if self._opening_binds():
            moves = [move for move in moves if move.target not in rules.barred_openings]
        if rules.turning:
            barred = self.barred_moves()
            moves += [move for move in rules.reverses if move not in barred]
        return moves

    def play_unchecked(self, move: Move) -> Self:
        rules, cells = self._rules, self._cells
        following = self._to_move % rules.players + 1
        cell = self.landing(move)
        if cell is None:
            # Each cell receives the piece from where the reverse turn would take its own.
            cells = "".join([cells[source] for source in rules.reverses[move].carries])
            return type(self)(rules, cells, following, move)
        cells = f"{cells[:cell]}{self._to_move}{cells[cell + 1 :]}"
        return type(self)(rules, cells, following, None, cell)

    def _out_of_markers(self) -> bool:
        markers = self._rules.markers
        return markers is not None and self._cells.count(str(self._to_move)) >= markers

    def _opening_binds(self) -> bool:
        return self._rules.opening == "restricted" and not self._cells.strip(EMPTY)

    def _refusal(self, move: Move) -> Refusal | None:
        if move.kind == "turn":
            if move not in self.barred_moves():
                return None
            return refusal("grid", "no-undo", "reverse", last=self._last)
        if self._out_of_markers():
            return refusal("grid", "markers", "none-left", player=PlayerNumber(self._to_move))
        cell = self.landing(move)
        if cell is None and move.kind == "drop":
            return refusal("grid", "gravity", "full", peg=str(move))
        if cell is None:
            return refusal(
                "grid", "place", "taken", owner=PlayerNumber(int(self._cells[move.target]))
            )
        if self._opening_binds() and cell in self._rules.barred_openings:
            # The published rule knows only the first player, placing freely on 4×4×4.
            published = self._rules.size == 4 and move.kind == "place" and self._to_move == 1
            return refusal("grid", "restricted-opening", "barred" if published else "barred-here")
        return None

    def _wins_by_our_ruling(self) -> bool:
        return self._rules.line != 4 or self._last is not None

    def _exhausted(self) -> Outcome | None:
        rules = self._rules
        if EMPTY not in self._cells:
            return Outcome(None, "full", rule="draw", ours=rules.turning)
        if rules.markers is not None and self.piece_count == rules.markers * rules.players:
            return Outcome(None, "all-out", rule="markers", ours=True)
        return None

    def _board_text(self) -> str:
        return "/".join(self.levels)


# Reading moves and positions


def _move_error(text: str, rules: GridRules) -> CubelineError:
    """Why *text* is no move under *rules*."""
    folded, last_cell = fold(text), rules.cell_names[-1]
    if folded in ("pass", "skip"):
        return IllegalMoveError(text, refusal("grid", "place", "pass"))
    if rules.turning and re.fullmatch(r"[a-e]('?2'?|'')", folded):
        return IllegalMoveError(text, refusal("grid", "turn", "half-turn"))
    if not rules.turning and re.fullmatch(r"[a-e]'", folded):
        return IllegalMoveError(text, refusal("grid", "no-moving", "no-turning"))
    if rules.gravity:
        no_peg = refusal("grid", "gravity", "name-a-peg", last=last_cell[1:])
        if folded in map(fold, rules.cell_names):
            return IllegalMoveError(text, no_peg)
        return unreadable_move(text, no_peg.reason)
    hint = Text("name a cell by level, file and rank, from Aa1 to {last}", last=last_cell)
    if rules.turning:
        hint = Text("{hint}, or turn a level, as in B or B'", hint=hint)
    return unreadable_move(text, hint)


def read_draft(text: str, rules: GridRules, players: int) -> Draft:
    """What *text* says, possible or not. It may hold the pieces of this many *players*."""
    levels, to_move, last = split_position(text, rules)
    if [len(level) for level in levels] != [rules.layer_size] * rules.size:
        raise unreadable(
            Text(
                "the board has {size} levels of {area} cells, split by /, but these have {found}",
                size=rules.size,
                area=rules.layer_size,
                found=", ".join(str(len(level)) for level in levels[:10]),
            )
        )
    cells = "".join(levels)
    known = {EMPTY, *map(str, range(1, players + 1))}
    for name, piece in zip(rules.cell_names, cells, strict=True):
        if piece not in known:
            raise unreadable(
                Text(
                    "{piece} on {cell} is neither a dot nor a player from 1 to {players}",
                    piece=quoted(piece),
                    cell=name,
                    players=rules.players,
                )
            )
    return Draft(rules, cells, to_move, last)


# What cannot be so in a position that someone has set out


def faults(draft: Draft, rules: GridRules) -> list[SetupFault]:
    """What is wrong with the pieces. The opening is judged only once the rest is right."""
    found = [*_strangers(draft), *_miscounted(draft, rules), *_floating(draft, rules)]
    return found or list(_bad_opening(draft, rules))


def player_due(draft: Draft, rules: GridRules) -> int | None:
    """Whose turn it must be, if the numbers of pieces tell."""
    counts = [draft.cells.count(piece) for piece in rules.owners]
    rounds, ahead = divmod(sum(counts), rules.players)
    in_turn = counts == [rounds + (seat < ahead) for seat in range(rules.players)]
    return ahead + 1 if in_turn and not rules.turning else None


def _strangers(draft: Draft) -> Iterator[SetupFault]:
    for piece in sorted(set(draft.cells) - {EMPTY, *draft.rules.owners}):
        reason = Text(
            "{player} has pieces on the board, but only {players} are playing",
            player=PlayerNumber(int(piece)),
            players=draft.rules.players,
        )
        yield SetupFault(
            Refusal("players", reason), CHECK_PLAYERS, draft.holding(piece), draft.without(piece)
        )


def _miscounted(draft: Draft, rules: GridRules) -> Iterator[SetupFault]:
    counts = {piece: draft.cells.count(piece) for piece in rules.owners}
    for piece, count in counts.items():
        if rules.markers is not None and count > rules.markers:
            reason = Text(
                "{player} has {count} pieces on the board, but only {markers} markers",
                player=PlayerNumber(int(piece)),
                count=count,
                markers=rules.markers,
            )
            brief = Text(
                "a player has {count} pieces, and only {markers} markers (rule: markers)",
                count=max(counts.values()),
                markers=rules.markers,
            )
            refusal = Refusal("markers", reason, ours=True)
            yield SetupFault(refusal, TAKE_ONE_OUT, draft.holding(piece), brief=brief)
    if rules.turning:  # a player may turn instead of placing, so any counts can arise
        return
    due = player_due(draft, rules)
    if due is None:
        listed = ", ".join(map(str, counts.values()))
        others, _, last = listed.rpartition(", ")
        reason = Text(
            "the players have {counts} and {last} pieces, but they place in turn, "
            "starting with {first}",
            first=PlayerNumber(1),
            counts=others,
            last=last,
        )
        brief = Text(
            "the players have {counts} pieces, but they place in turn (rule: place)", counts=listed
        )
        advice = Text("carry on copying, or look for a piece that is missing or one too many")
        most = max(counts.values())
        ahead = "".join(piece for piece, count in counts.items() if count == most)
        yield SetupFault(Refusal("place", reason), advice, draft.holding(ahead), brief=brief)
    elif due != draft.to_move:
        reason = Text(
            "by the number of pieces, {due} is to move, not {given}",
            due=PlayerNumber(due),
            given=PlayerNumber(draft.to_move),
        )
        advice = Text("check whose turn it is and who started, or look for a missing piece")
        yield SetupFault(Refusal("place", reason), advice)


def _floating(draft: Draft, rules: GridRules) -> Iterator[SetupFault]:
    if rules.gravity and (cells := draft.floating()):
        name = rules.cell_names[cells[0]]
        reason = Text(
            "the piece on {cell} floats, but pieces slide to the bottom of their peg", cell=name
        )
        brief = Text("the piece on {cell} floats (rule: gravity)", cell=name)
        yield SetupFault(Refusal("gravity", reason), FILL_THE_GAP, cells, draft.fallen(), brief)


def _bad_opening(draft: Draft, rules: GridRules) -> Iterator[SetupFault]:
    filled = draft.holding("".join(rules.owners))
    # Turns keep corners in corners and centres in the centre, so the first piece still shows.
    first = tuple(
        cell
        for cell in (filled if rules.turning else draft.holding("1"))
        if cell < rules.layer_size or not rules.gravity
    )
    if filled and all(cell in rules.barred_openings for cell in first):
        reason = Text("none of these pieces can have been the first one played")
        published = rules.size == 4 and not (rules.gravity or rules.turning)
        advice = Text("carry on copying, or check whether the opening was restricted")
        refusal = Refusal("restricted-opening", reason, ours=not published)
        yield SetupFault(refusal, advice, first or filled)
