"""Lines that lack one piece: the checker's first shortcut.

**Lemma.** In an unfinished position, let the player after the mover hold a piece that would now
land on cell *c* and finish a line. If the mover adds a piece on another cell, where it finishes no
line, then the game goes on and that next player wins at once.

*The game goes on:* the new piece made no line; *c* is free, so the board is not full; and the next
player holds a piece, so not all are out. *The piece can still be played on c:* adding a piece moves
no other, takes none from another player's hand and bars no move, and the board is not empty, so no
opening rule binds. *It wins:* no line stood before, so every line that stands then is of its kind.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from cubeline.rules import Move, Position, Rules
from cubeline.rules.base import EMPTY

_STRETCH = 8  # the cells whose pieces are counted together, and remembered


class Threats:
    """Finds the lines that one more piece would finish, in the positions of one game."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._pairs = [(piece, line) for piece in rules.owners for line in rules.lines]
        self._all_but_one = len(rules.lines[0]) - 1
        self._starts = range(0, len(rules.cell_names), _STRETCH)
        self._tally = lru_cache(maxsize=1 << 16)(self._count)
        #: By cell and piece, a number with a byte for each pair: 1 where that piece counts.
        self._ones: dict[tuple[int, str], int] = defaultdict(int)
        for index, (piece, line) in enumerate(self._pairs):
            for cell in line:
                self._ones[cell, piece] += 1 << 8 * index
        self._falls = rules.moves[0].kind == "drop"

    def escapes(self, position: Position) -> set[int] | None:
        """The targets where the mover might add a piece and not lose at once to the next player.

        By the lemma, a piece added anywhere else loses. ``None`` if there is no threat.
        """
        mover = position.to_move
        follower = mover % self._rules.players + 1
        own, threats = set(), set()
        for player, target in self._finishers(position):
            if player == mover:
                own.add(target)
            elif player == follower:
                threats.add(target)
        if not threats:
            return None
        return own | threats if len(threats) == 1 else own  # one piece cannot fill two cells

    def winning_move(self, position: Position, side: frozenset[int]) -> Move | None:
        """A move after which one of *side* has won. It is played to make sure."""
        targets = {target for _, target in self._finishers(position)}
        for move in position.legal_moves():
            if move.target in targets or move.carries:
                outcome = position.play_unchecked(move).outcome()
                if outcome and outcome.winner in side:
                    return move
        return None

    def _finishers(self, position: Position) -> Iterator[tuple[int, int]]:
        """Each player who holds a piece that would finish a line, with the target to add it at."""
        cells, layer, total = position.cells, self._rules.layer_size, 0
        for start in self._starts:
            total += self._tally(start, cells[start : start + _STRETCH])
        counts, index = total.to_bytes(len(self._pairs), "little"), -1
        while (index := counts.find(self._all_but_one, index + 1)) >= 0:
            piece, line = self._pairs[index]
            for cell in line:
                if cells[cell] != EMPTY:
                    continue
                player = self._rules.owners[piece]
                hand = position.pieces_left(player)
                if hand is not None and hand[piece] <= 0:
                    continue
                if not self._falls:
                    yield player, cell
                elif cell < layer or cells[cell - layer] != EMPTY:
                    yield player, cell % layer

    def _count(self, start: int, stretch: str) -> int:
        """How many of each kind of piece each line has in a stretch of cells, a byte a count."""
        return sum(self._ones[place] for place in enumerate(stretch, start))
