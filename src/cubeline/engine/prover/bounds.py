"""Positions in which the attacker is known not to win, without a search. Every rule is exact."""

from cubeline.engine.bits import Word, popcount, u64
from cubeline.engine.cube.moves import has_line
from cubeline.engine.jit import Record, step
from cubeline.engine.prover.lines import A, C, count, cover


@step
def moves_left(t: Record, board: Record, attacker: int, plies: int) -> int:
    """How many more pieces the attacker can place within *plies*."""
    markers = t.markers - popcount(board.pieces[u64(attacker)])
    room = min(plies, t.capacity - popcount(board.pieces[0] | board.pieces[1]))
    return int(min(markers, (room + (board.to_move == attacker)) // 2))


@step
def _potential(board: Record, seat: Word, moves: int) -> int:
    """In sixteenths, the sum of ``2 ** -missing`` over the lines that there is time to fill."""
    return int(
        8 * popcount(board.gaps[seat]) * (moves > 0)
        + 4 * count(board.twos[seat]) * (moves > 1)
        + 2 * count(board.ones[seat]) * (moves > 2)
        + count(board.blank) * (moves > 3)
    )


@step
def _followed_up(t: Record, board: Record, seat: Word) -> bool:
    """Whether, on pegs, the first player gets no line against a defender who follows them.

    After a piece on level A or C, the defender plays on top of it. The pegs that are open at
    level B or D are even in number, so after a piece on one of those the defender takes another.
    """
    filled = board.pieces[0] | board.pieces[1]
    if board.to_move != seat or popcount(filled) & 1:
        return False
    return not has_line(t, board.pieces[seat] | (A | C | filled << 16) & ~filled)


@step
def hopeless(t: Record, board: Record, attacker: int, plies: int) -> bool:
    """Whether the defender can surely keep the attacker from winning within *plies*."""
    if t.turning:
        return plies < 1
    seat, moves = u64(attacker), moves_left(t, board, attacker, plies)
    potential = _potential(board, seat, moves)
    if t.gravity:
        return potential == 0 or _followed_up(t, board, seat)
    if moves == 2 and not board.gaps[seat]:  # only a fork is quick enough
        forks = cover(t, board.twos[seat, 0], board.twos[seat, 1])[1] & ~board.pieces[seat]
        return bool(popcount(forks) <= (board.to_move != attacker))  # the defender can take one
    # Erdős and Selfridge (1973): a defender who moves first can block every line if this is
    # under 1. An attacker's move at most doubles it.
    return potential < (8 if board.to_move == attacker else 16)
