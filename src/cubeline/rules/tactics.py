"""What can be seen two or three plies ahead with the rules alone.

That is threats, safe moves, forks and moves that are alike. All are found by playing the moves,
and rest on :meth:`Position.wins_at_once`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

from cubeline.rules.base import EMPTY, Position, Rules, Symmetry
from cubeline.rules.move import Move
from cubeline.rules.outcome import Line


@dataclass(frozen=True, slots=True)
class Threat:
    """A *move* with which *player* would win, if it were their turn."""

    player: int
    move: Move
    #: The finished lines, once the move is made, and the kind of piece in the first.
    lines: tuple[Line, ...]
    piece: str
    #: What to point at before the move: where those lines' pieces stand, and where a new one lands.
    cells: tuple[int, ...]


def threats(position: Position, player: int | None = None) -> list[Threat]:
    """The threats of *player*, or of everyone in seat order. A finished game has none.

    Those of the player to move are their wins in one, so a barred move is none. For the others
    nothing is barred, since the ban binds the next player only.

    >>> import cubeline
    >>> [(t.player, t.move, t.cells) for t in threats(cubeline.Game("cage", "r1 b3 r1").position)]
    [(1, 'r1', (0, 8, 16))]
    """
    if position.outcome():
        return []
    if player is None:
        return [threat for seat in position.rules.seats for threat in threats(position, seat)]
    position, found = position.with_turn(player), []
    for move in position.winning_moves():
        after = position.play_unchecked(move)
        outcome = after.outcome()
        assert outcome
        cells = _cells_before(position, move, outcome.cells)
        found.append(Threat(player, move, outcome.lines, after.cells[outcome.lines[0][0]], cells))
    return found


def _cells_before(position: Position, move: Move, cells: tuple[int, ...]) -> tuple[int, ...]:
    """Where the pieces stand that *move* brings to *cells*. A new piece is given its own cell."""
    if move.adds_piece:
        return cells
    return tuple(start for start, _, end in position.paths(move) if end in cells)


@dataclass(frozen=True, slots=True)
class Fork:
    """A *move* that opens several *lines*, after which every answer loses at once."""

    move: Move
    lines: int
    #: The pieces of those lines that are already on the board, where they stand before the move.
    cells: tuple[int, ...]


@lru_cache(maxsize=2048)
def threats_of(position: Position, player: int) -> tuple[Threat, ...]:
    """As :func:`threats`, remembered: a review asks again at each report of its progress."""
    return tuple(threats(position, player))


def open_lines(position: Position, player: int) -> list[Threat]:
    """One threat for each cell where a piece of *player*'s would win."""
    adding = (threat for threat in threats_of(position, player) if threat.move.adds_piece)
    return list({position.landing(threat.move): threat for threat in adding}.values())


def can_block(position: Position, lines: list[Threat]) -> bool:
    """Whether the player to move may fill the gap in each of *lines*."""
    reached = {position.landing(move) for move in position.legal_moves()}
    return all(position.landing(threat.move) in reached for threat in lines)


def is_threatened(position: Position) -> bool:
    """Whether the player who has just moved would win at once, given another move."""
    return bool(position.with_turn(position.last_mover).winning_moves())


def loses_at_once(position: Position, move: Move) -> bool:
    """Whether *move* makes another player's line, or lets the next player make their own."""
    after = position.play_unchecked(move)
    if outcome := after.outcome():
        return outcome.winner not in (None, position.to_move)
    return any(map(after.wins_at_once, after.legal_moves()))


@lru_cache(maxsize=2048)
def only_move(position: Position) -> Move | None:
    """The one move that does not lose at once, if there is just one."""
    safe = list(islice((m for m in position.legal_moves() if not loses_at_once(position, m)), 2))
    return safe[0] if len(safe) == 1 else None


@lru_cache(maxsize=2048)
def fork(position: Position, move: Move) -> Fork | None:
    """The fork that *move* makes, if it does. A third player could block the other line."""
    if position.rules.players > 2:
        return None
    after = position.play_unchecked(move)
    lines = open_lines(after, position.to_move)
    if len(lines) < 2 or not can_block(after, lines):
        return None
    if not all(loses_at_once(after, answer) for answer in after.legal_moves()):
        return None
    filled = tuple({cell for line in lines for cell in line.cells if after.cells[cell] != EMPTY})
    return Fork(move, len(lines), pieces_in(position, _cells_before(position, move, filled)))


def first_fork(position: Position) -> Fork | None:
    """A fork for the player to move, if they have one."""
    return next(filter(None, (fork(position, move) for move in position.legal_moves())), None)


def pieces_in(position: Position, cells: tuple[int, ...]) -> tuple[int, ...]:
    """Those of *cells* that hold a piece."""
    return tuple(sorted({cell for cell in cells if position.cells[cell] != EMPTY}))


def symmetries_between(position: Position, image: Position) -> list[Symmetry]:
    """The symmetries that take *position* to *image*."""
    # Following one piece rules most of them out, for less than it costs to move them all.
    cell = len(position.cells) - len(position.cells.lstrip(EMPTY))
    symmetries: Sequence[Symmetry] = position.rules.symmetries
    if piece := position.cells[cell : cell + 1]:
        cells = image.cells
        symmetries = [s for s in symmetries if cells[s.cells[cell]] == s.colours.get(piece, piece)]
    return [
        each
        for each in symmetries
        if each.pieces(position) == image.cells and each.position(position) == image
    ]


def equivalent_moves(position: Position) -> dict[Move, Move]:
    """For each legal move, the first that is the same but for a symmetry."""
    fixing, views = symmetries_between(position, position), _same_colours(position.rules)
    firsts: dict[object, Move] = {}

    def likeness(move: Move) -> object:
        if move.adds_piece:
            return min(each.move(move).action for each in fixing) if fixing[1:] else move.action
        after = position.play_unchecked(move)
        images = [(each.pieces(after), each) for each in views]
        least = min(cells for cells, _ in images)
        return frozenset(each.position(after) for cells, each in images if cells == least)

    return {move: firsts.setdefault(likeness(move), move) for move in position.legal_moves()}


@lru_cache(maxsize=64)
def _same_colours(rules: Rules) -> list[Symmetry]:
    return [each for each in rules.symmetries if all(a == b for a, b in each.colours.items())]


@lru_cache(maxsize=256)
def canonical(position: Position) -> tuple[Position, Symmetry]:
    """The one position that stands for all the images of *position*, and the way to it."""
    images = ((each.position(position), each) for each in position.rules.symmetries)
    return min(images, key=lambda image: (image[0].cells, image[0].barred_moves()))
