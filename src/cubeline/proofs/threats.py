"""Lines that lack one piece: the checker's only shortcut.

**Lemma.** In an unfinished position, let the player after the mover hold a piece that would now
land on cell *c* and finish a line. If the mover adds a piece on another cell, where it finishes no
line, then the game goes on and that next player wins at once.

*The game goes on:* the new piece made no line; *c* is free, so the board is not full; and the next
player holds a piece, so not all are out. *The piece can still be played on c:* adding a piece moves
no other, takes none from another player's hand and bars no move, and the board is not empty, so no
opening rule binds. *It wins:* no line stood before, so every line that stands then is of its kind.
"""

from collections.abc import Iterator
from operator import itemgetter

from cubeline.rules import Move, Position, Rules
from cubeline.rules.base import EMPTY


class Threats:
    """Finds the lines that one more piece would finish, in the positions of one game."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._lines = [(line, itemgetter(*line)) for line in rules.lines]
        length = len(rules.lines[0])
        #: For what a line holds when it lacks one piece: that piece, and where in the line.
        self._lacking = {
            tuple(EMPTY if index == gap else piece for index in range(length)): (piece, gap)
            for piece in rules.owners
            for gap in range(length)
        }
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
        cells, layer, lacking = position.cells, self._rules.layer_size, self._lacking
        for line, held in [pair for pair in self._lines if pair[1](cells) in lacking]:
            piece, gap = lacking[held(cells)]
            player, cell = self._rules.owners[piece], line[gap]
            hand = position.pieces_left(player)
            if hand is not None and hand[piece] <= 0:
                continue
            if not self._falls:
                yield player, cell
            elif cell < layer or cells[cell - layer] != EMPTY:
                yield player, cell % layer
