"""Generating and playing moves on the 4×4×4 board."""

from cubeline.engine.bits import ONE, ZERO, Word, list_bits, lowest, popcount, scramble, u64
from cubeline.engine.cube.board import sort_lines
from cubeline.engine.family import DRAWN, NO_MOVE, ONGOING
from cubeline.engine.grids import list_turns, reverse_of, turn_result
from cubeline.engine.jit import Record, Records, routine, step

_LEVEL, _BYTE = u64(0xFFFF), u64(0xFF)
_PEG = u64(0x0001_0001_0001_0001)


@step
def playable(t: Record, board: Record, seat: int) -> Word:
    """The cells in which *seat* could put a piece."""
    filled = board.pieces[0] | board.pieces[1]
    if popcount(board.pieces[u64(seat)]) >= t.markers:
        return ZERO
    free = (filled << 16 | _LEVEL) & ~filled if t.gravity else ~filled
    return free if filled else free & t.openings


@step
def actions(t: Record, cells: Word) -> Word:
    """The moves that fill these playable cells, as a bit for each action."""
    return cells * _PEG >> 48 if t.gravity else cells


@step
def landing(t: Record, board: Record, move: int) -> int:
    """The cell that a drop or placement fills."""
    return lowest(_PEG << move & ~(board.pieces[0] | board.pieces[1])) if t.gravity else move


@step
def legal_moves(t: Record, board: Record, out: Records) -> int:
    count = list_bits(actions(t, playable(t, board, board.to_move)), out, 0, 0)
    return list_turns(t, board, out, count)


@step
def turned(t: Record, cells: Word, turn: int) -> Word:
    """Where a turn takes a set of cells."""
    shift, table = u64(16 * (turn - 64 >> 1)), t.turned[turn & 1]
    level = table[0, cells >> shift & _BYTE] | table[1, cells >> shift >> 8 & _BYTE]
    return cells & ~(_LEVEL << shift) | level << shift


@step
def has_line(t: Record, cells: Word) -> bool:
    """Whether a set of cells holds a whole line."""
    found = ZERO
    for index in range(13):
        pairs = cells & cells >> t.stride[index]
        found |= pairs & pairs >> (t.stride[index] << 1) & t.starts[index]
    return bool(found)


@step
def _result_of_turn(t: Record, board: Record, turn: int) -> int:
    first, second = turned(t, board.pieces[0], turn), turned(t, board.pieces[1], turn)
    return turn_result(t, has_line(t, first) + 2 * has_line(t, second), board.to_move)


@routine
def _play_turn(t: Record, board: Record, turn: int, child: Record) -> None:
    for seat in range(2):
        child.pieces[seat] = turned(t, board.pieces[seat], turn)
    sort_lines(t, child)
    child.result = _result_of_turn(t, board, turn)
    child.barred = reverse_of(t, turn)


@step
def play(t: Record, board: Record, move: int, child: Record) -> None:
    me = u64(board.to_move)
    you = me ^ ONE
    child.to_move = you
    if move >= 64:
        _play_turn(t, board, move, child)
        return
    cell = u64(landing(t, board, move))
    mine, theirs, gaps = board.pieces[me] | ONE << cell, board.pieces[you], board.gaps[me]
    if gaps >> cell & ONE:
        child.result = me
    else:
        child.result = DRAWN if popcount(mine | theirs) == t.capacity else ONGOING
    for word in range(2):
        through = t.through[cell, word]
        blank, ones, twos = board.blank[word], board.ones[me, word], board.twos[me, word]
        child.blank[word] = blank & ~through
        child.ones[me, word] = ones & ~through | blank & through
        child.twos[me, word] = twos & ~through | ones & through
        child.ones[you, word] = board.ones[you, word] & ~through
        child.twos[you, word] = board.twos[you, word] & ~through
        threes = twos & through
        while threes:
            gaps |= t.line[u64(64 * word + lowest(threes))]
            threes &= threes - ONE
    child.pieces[me], child.pieces[you] = mine, theirs
    child.gaps[me], child.gaps[you] = gaps & ~mine, board.gaps[you] & ~mine
    child.barred = NO_MOVE


@step
def key(t: Record, board: Record) -> Word:
    rest = u64(2 * board.barred + board.to_move) * u64(0x9E3779B97F4A7C15)
    return scramble(scramble(board.pieces[0]) + board.pieces[1] + rest)


@step
def _finishing_move(t: Record, board: Record, seat: int) -> int:
    if not board.gaps[u64(seat)]:
        return NO_MOVE
    cells = board.gaps[u64(seat)] & playable(t, board, seat)
    return lowest(actions(t, cells)) if cells else NO_MOVE


@routine
def _winning_turn(t: Record, board: Record) -> int:
    mine = board.pieces[board.to_move]
    for turn in range(64, 72):
        if (
            has_line(t, turned(t, mine, turn))
            and turn != board.barred
            and _result_of_turn(t, board, turn) == board.to_move
        ):
            return turn
    return NO_MOVE


@step
def winning_move(t: Record, board: Record) -> int:
    move = _finishing_move(t, board, board.to_move)
    return _winning_turn(t, board) if t.turning and move == NO_MOVE else move


@step
def threat(t: Record, board: Record) -> int:
    return _finishing_move(t, board, 1 - board.to_move)


@step
def forcing_moves(t: Record, board: Record, out: Records, last: bool) -> int:
    """List the moves that may threaten a line, forks first. If *last*, only what may win next."""
    me = u64(board.to_move)
    once = twice = ZERO
    for word in range(2):
        twos = board.twos[me, word]
        while twos:
            line = t.line[u64(64 * word + lowest(twos))]
            twice |= once & line
            once |= line
            twos &= twos - ONE
    if t.gravity:  # a piece also threatens by giving access to the gap above it
        once |= board.gaps[me] >> 16
    elif last:
        once = twice
    cells = playable(t, board, board.to_move)
    must_block = board.gaps[me ^ ONE] & playable(t, board, 1 - board.to_move)
    if must_block:
        cells &= must_block
    count = list_bits(actions(t, cells & twice), out, 0, 0)
    return list_bits(actions(t, cells & once & ~twice), out, count, 0)
