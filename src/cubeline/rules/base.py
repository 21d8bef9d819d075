"""What the two families of games have in common: rules, positions and their symmetries.

:class:`Rules` and :class:`Position` are abstract. ``cage.rules`` and ``grid.rules`` fill them in.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING, ClassVar, Literal, NoReturn, Self

from cubeline.errors import IllegalMoveError, NotationError, Refusal, RulesError
from cubeline.i18n import Text, quoted
from cubeline.rules.move import Move, fold
from cubeline.rules.outcome import Line, Outcome

EMPTY = "."
MIN_PLAYERS, MAX_PLAYERS = 2, 6


@dataclass(frozen=True, kw_only=True)
class Rules(ABC):
    """One game with all its options. Get one from :func:`cubeline.load`."""

    family: ClassVar[Literal["cage", "grid"]]

    #: Whether a move that makes several players' lines draws, or wins for a mover who has one.
    simultaneous: Literal["draw", "mover"] = "draw"
    #: Whether the third time a position stands draws the game.
    repetition: bool = True

    if TYPE_CHECKING:  # fields in one family, derived in the other

        @property
        def players(self) -> int: ...

        @property
        def gravity(self) -> bool: ...

    @property
    @abstractmethod
    def name(self) -> str:
        """The shortest text that :func:`cubeline.load` turns into these rules."""

    @property
    @abstractmethod
    def moves(self) -> tuple[Move, ...]:
        """Every move of the game, indexed by action id."""

    @property
    @abstractmethod
    def cell_names(self) -> tuple[str, ...]:
        """The name of each cell, in the order of ``position.cells``."""

    @property
    @abstractmethod
    def layer_size(self) -> int:
        """The cells in one layer: the cell above cell ``n`` is ``n + layer_size``."""

    @property
    @abstractmethod
    def lines(self) -> tuple[Line, ...]:
        """Every winning line, as its cells from one end to the other."""

    @property
    @abstractmethod
    def owners(self) -> Mapping[str, int]:
        """The player who owns each kind of piece in play: a colour's letter, or a digit."""

    @property
    @abstractmethod
    def symmetries(self) -> tuple[Symmetry, ...]:
        """The ways to relabel a position without changing its value. The identity comes first."""

    @abstractmethod
    def position(self, cells: str, to_move: int, last: Move | None = None) -> Position:
        """The position with these *cells*, after the twist *last* if any. Nothing is checked."""

    @abstractmethod
    def start(self) -> Position:
        """The empty board, with player 1 to move."""

    @abstractmethod
    def parse_position(self, text: str) -> Position:
        """Read position text, and refuse a position that these rules make impossible."""

    @abstractmethod
    def _reject_move(self, text: str) -> NoReturn:
        """Raise the most helpful error for text that is none of this game's moves."""

    def parse_move(self, text: str) -> Move:
        """The move that *text* spells, whether or not it is legal just now."""
        if not isinstance(text, str):
            raise TypeError(f"a move is text, not {type(text).__name__}; see rules.moves[action]")
        spellings = self._spellings
        return spellings.get(text) or spellings.get(fold(text)) or self._reject_move(text.strip())

    @cached_property
    def seats(self) -> range:
        """The players' numbers, from 1."""
        return range(1, self.players + 1)

    @cached_property
    def twists(self) -> tuple[Move, ...]:
        """The moves that add no piece: twists, the flip and turns. Without any, pieces stay put."""
        return tuple(move for move in self.moves if not move.adds_piece)

    @cached_property
    def lines_through(self) -> tuple[tuple[Line, ...], ...]:
        """For each cell, the lines that pass through it."""
        through: list[list[Line]] = [[] for _ in self.cell_names]
        for line in self.lines:
            for cell in line:
                through[cell].append(line)
        return tuple(map(tuple, through))

    @cached_property
    def _spellings(self) -> dict[str, Move]:
        return {text: move for move in self.moves for text in (str(move), fold(move))}

    def __getstate__(self) -> dict[str, object]:
        """Pickle the options alone, not the tables derived from them."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def __str__(self) -> str:
        return self.name


class Position(ABC):
    """The pieces, the player to move and the barred moves. Immutable, hashable and picklable.

    ``str(position)`` is its position text, which :meth:`parse` reads back.
    """

    __slots__ = ("_cells", "_last", "_outcome", "_rules", "_to_move")

    def __init__(
        self, rules: Rules, cells: str, to_move: int, last: Move | None, added: int | None = None
    ) -> None:
        """Trusts its arguments. *added* is the cell just filled, if nothing else changed."""
        self._rules = rules
        self._cells = cells
        self._to_move = to_move
        self._last = last
        lines = _finished(cells, rules.lines if added is None else rules.lines_through[added])
        self._outcome = self._judge_lines(lines) if lines else self._exhausted()

    @staticmethod
    def parse(text: str, *, rules: Rules) -> Position:
        """Read position text under *rules*."""
        return rules.parse_position(text)

    @property
    def rules(self) -> Rules:
        """The game that this is a position of."""
        return self._rules

    @property
    def cells(self) -> str:
        """One character a cell, bottom layer first: ``.`` or a key of ``rules.owners``."""
        return self._cells

    @property
    def piece_count(self) -> int:
        """How many pieces are on the board."""
        return len(self._cells) - self._cells.count(EMPTY)

    @property
    def to_move(self) -> int:
        """The player whose turn it is, from 1. After the end, the one who would be next."""
        return self._to_move

    @property
    def next_mover(self) -> int:
        """The player in the seat after the one to move."""
        return self._to_move % self._rules.players + 1

    @property
    def last_mover(self) -> int:
        """The player in the seat before the one to move."""
        return (self._to_move - 2) % self._rules.players + 1

    @property
    def last_twist(self) -> Move | None:
        """The last move if it was a twist, flip or turn."""
        return self._last

    def outcome(self) -> Outcome | None:
        """How the game ended on the board, or ``None`` while it goes on."""
        return self._outcome

    @abstractmethod
    def legal_moves(self) -> list[Move]:
        """The moves allowed now, by action id. A finished game has none."""

    @abstractmethod
    def barred_moves(self) -> tuple[Move, ...]:
        """The moves that would reverse the last one, by action id."""

    @abstractmethod
    def pieces_left(self, player: int) -> dict[str, int] | None:
        """How many of each kind of piece *player* still holds; ``None`` if they never run out."""

    @abstractmethod
    def landing(self, move: Move) -> int | None:
        """The cell that *move* would fill; ``None`` if it adds no piece, or has no room to."""

    def paths(self, move: Move) -> list[tuple[int, int, int]]:
        """For each piece: its cell, where a twist, flip or turn carries it, and where it settles.

        >>> import cubeline
        >>> position = cubeline.Game("cage", "r1 b1").position
        >>> position.paths(position.rules.parse_move("E"))
        [(0, 0, 0), (8, 14, 6)]
        """
        area, falls, carries = self._rules.layer_size, self._rules.gravity, move.carries
        carried = [(carries[n], n) for n, piece in enumerate(self._cells) if piece != EMPTY]
        lowest_free, paths = list(range(area)), []
        for to, start in sorted(carried):  # bottom up, so the pieces of a column keep their order
            paths.append((start, to, lowest_free[to % area] if falls else to))
            lowest_free[to % area] += area
        return sorted(paths)

    def refusal(self, move: Move | str) -> Refusal | None:
        """Why *move* is not allowed now, or ``None`` if it is."""
        move = self._rules.parse_move(move)
        return game_over(self._outcome) if self._outcome else self._refusal(move)

    def play(self, move: Move | str) -> Self:
        """Return the position after *move*, leaving this one unchanged.

        >>> import cubeline
        >>> cubeline.load("cage").start().play("r1").play("r2")  # doctest: +ELLIPSIS
        Traceback (most recent call last):
        cubeline.errors.IllegalMoveError: cannot play "r2": red belongs to player 1; ...
        """
        move = self._rules.parse_move(move)
        refusal = game_over(self._outcome) if self._outcome else self._refusal(move)
        if refusal:
            raise IllegalMoveError(move, refusal)
        return self.play_unchecked(move)

    def with_turn(self, player: int) -> Self:
        """The same pieces with *player* to move, to see what they threaten.

        A ban binds only the player whose turn it really is.
        """
        if player == self.to_move:
            return self
        return type(self)(self._rules, self._cells, player, None)

    @abstractmethod
    def play_unchecked(self, move: Move) -> Self:
        """Like :meth:`play`, but *move* must come from :meth:`legal_moves`."""

    def wins_at_once(self, move: Move) -> bool:
        """Whether the player to move wins by making *move*, which must be legal."""
        outcome = self.play_unchecked(move).outcome()
        return outcome is not None and outcome.winner == self._to_move

    def winning_moves(self) -> list[Move]:
        """The legal moves that win at once for the player to move, by action id.

        >>> import cubeline
        >>> position = cubeline.Game("cage", "r1 b3 r1").position
        >>> position.winning_moves(), position.with_turn(1).winning_moves()
        ([], ['r1'])
        """
        return [move for move in self.legal_moves() if self.wins_at_once(move)]

    @abstractmethod
    def _refusal(self, move: Move) -> Refusal | None:
        """Why *move* is not allowed in this unfinished position."""

    @abstractmethod
    def _exhausted(self) -> Outcome | None:
        """The draw that stands if there is no line and nothing more can be added."""

    @abstractmethod
    def _board_text(self) -> str:
        """The first part of the position text."""

    def _wins_by_our_ruling(self) -> bool:
        """Whether even the mover's own line is one that the published rules don't speak of."""
        return False

    def _judge_lines(self, lines: list[Line]) -> Outcome:
        owners = {self._rules.owners[self._cells[line[0]]] for line in lines}
        mover = self.last_mover
        if len(owners) == 1:
            winner = owners.pop()
            # The published rules say neither whose a line is that another player made, nor that
            # a line made with the very last piece comes before the draw.
            ours = winner != mover or self._exhausted() is not None or self._wins_by_our_ruling()
            return Outcome(winner, "line", tuple(lines), "win", ours)
        if self._rules.simultaneous == "mover" and mover in owners:
            won = (line for line in lines if self._rules.owners[self._cells[line[0]]] == mover)
            return Outcome(mover, "line", tuple(won), "simultaneous", ours=True)
        return Outcome(None, "simultaneous", tuple(lines), "simultaneous", ours=True)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return (
            self._cells == other._cells
            and self._to_move == other._to_move
            and (self._rules is other._rules or self._rules == other._rules)
            and self.barred_moves() == other.barred_moves()
        )

    def __hash__(self) -> int:
        return hash((self._cells, self._to_move, self.barred_moves()))

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self._rules, self._cells, self._to_move, self._last)

    def __str__(self) -> str:
        return f"{self._board_text()} {self._to_move} {self._last or '-'}"

    def __repr__(self) -> str:
        return f"<Position {self._rules.name} {self}>"


def _finished(cells: str, lines: tuple[Line, ...]) -> list[Line]:
    """Those of *lines* that hold one kind of piece from end to end."""
    found = []
    for line in lines:
        piece = cells[line[0]]
        # Testing the other end first spares almost every line the loop.
        if piece != EMPTY and piece == cells[line[-1]]:
            for cell in line:
                if cells[cell] != piece:
                    break
            else:
                found.append(line)
    return found


def game_over(outcome: Outcome) -> Refusal:
    """The refusal of any move once the game has ended."""
    reason = Text("the game is over, {result}", result=outcome.text)
    also = outcome.rule if outcome.rule != "win" else None
    return Refusal("win", reason, ours=True, also=also)


def check_going_on(outcome: Outcome | None) -> None:
    """Refuse to go on from a game or a position that has this *outcome*, if it has one."""
    if outcome:
        raise RulesError(game_over(outcome).reason)


def check_players(players: int) -> None:
    """Refuse a number of players that no game here takes."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise RulesError(
            Text("a game takes 2 to 6 players, not {players} (rule: players)", players=players)
        )


def check_seat(player: int, players: int) -> None:
    """Refuse a *player* who is not among so many."""
    if player not in range(1, players + 1):
        raise RulesError(
            Text("this game has players 1 to {players}, not {n}", players=players, n=player)
        )


def unreadable_move(text: str, hint: Text) -> NotationError:
    """The error for text that is no move at all."""
    return NotationError(Text("{text} is not a move: {hint}", text=quoted(text), hint=hint))


def shuffler(targets: Sequence[int]) -> Callable[[str], str]:
    """A function that takes the character at each index ``n`` of a text to ``targets[n]``."""
    pick = itemgetter(*sorted(range(len(targets)), key=targets.__getitem__))
    return lambda cells: "".join(pick(cells))


class Symmetry:
    """One of ``rules.symmetries``: it takes cell ``n`` to ``cells[n]``, and may swap colours.

    Playing commutes with it:
    ``s.position(p).play(s.move(m)) == s.after(m).position(p.play(m))``.
    """

    def __init__(
        self, rules: Rules, cells: tuple[int, ...], colours: Mapping[str, str] | None = None
    ) -> None:
        self._rules = rules
        self.cells = cells
        self.colours = dict(colours or {})
        self._shuffle = shuffler(cells)
        self._recolour = str.maketrans(self.colours)

    def pieces(self, position: Position) -> str:
        """The ``cells`` of the image of *position*, which cost much less than the image."""
        cells = self._shuffle(position.cells)
        return cells.translate(self._recolour) if self.colours else cells

    def position(self, position: Position) -> Position:
        """The image of *position*."""
        cells = self.pieces(position)
        last = position.last_twist and self.move(position.last_twist)
        return position.rules.position(cells, position.to_move, last)

    def move(self, move: Move | str) -> Move:
        """The move that does in the image what *move* does in the original."""
        return self._moves[self._rules.parse_move(move).action]

    def after(self, move: Move | str) -> Symmetry:
        """The symmetry between original and image once *move* is played in both.

        It is this one, except across a flip: the front stays the front, so two cages that
        differed by a quarter turn one way then differ by a quarter turn the other way.
        """
        move = self._rules.parse_move(move)
        if move.kind != "flip":
            return self
        cells = tuple(move.carries[self.cells[cell]] for cell in move.carries)
        return next(
            other
            for other in self._rules.symmetries
            if (other.cells, other.colours) == (cells, self.colours)
        )

    @cached_property
    def _moves(self) -> tuple[Move, ...]:
        moves = self._rules.moves
        by_effect = {(move.colour, move.target, move.carries): move for move in moves}

        def image(move: Move) -> Move:
            if move.kind == "flip":
                return move
            if move.adds_piece:  # a slot or peg has the index of its bottom cell
                colour = self.colours.get(move.colour, move.colour)
                return by_effect[colour, self.cells[move.target], ()]
            carried = {self.cells[cell]: self.cells[to] for cell, to in enumerate(move.carries)}
            return by_effect["", -1, tuple(carried[cell] for cell in range(len(carried)))]

        return tuple(map(image, moves))


MAX_PERFT_DEPTH = 64


def check_depth(depth: int) -> None:
    """Refuse a perft depth outside the stated range."""
    if not 0 <= depth <= MAX_PERFT_DEPTH:
        raise RulesError(
            Text("the depth is from 0 to {limit}, not {depth}", limit=MAX_PERFT_DEPTH, depth=depth)
        )


def perft(position: Position, depth: int) -> int:
    """The number of sequences of exactly *depth* legal moves, ignoring repetition.

    >>> import cubeline
    >>> perft(cubeline.load("qubic").start(), 2) == 64 * 63
    True
    """
    check_depth(depth)
    if depth == 0:
        return 1
    moves = position.legal_moves()
    if depth == 1:
        return len(moves)
    return sum(perft(position.play_unchecked(move), depth - 1) for move in moves)
