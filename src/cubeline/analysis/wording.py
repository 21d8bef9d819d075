"""Players, moves and lines as parts of a sentence. The French makes a player its subject."""

from collections.abc import Sequence
from dataclasses import dataclass

from cubeline.analysis.threats import Threat
from cubeline.rules import CageRules, Move, Rules
from cubeline.rules.cage import frame
from cubeline.rules.outcome import Line
from cubeline.text import Text

_TEAMS = {
    "r": Text("Red"),
    "o": Text("Orange"),
    "y": Text("Yellow"),
    "b": Text("Blue"),
    "g": Text("Green"),
    "w": Text("White"),
}
_NUMBERS = {2: Text("two"), 3: Text("three"), 4: Text("four"), 5: Text("five")}
_LAYERS = {
    "U": Text("a twist of the top layer"),
    "E": Text("a twist of the middle layer"),
    "D": Text("a twist of the bottom layer"),
    "Uw": Text("a twist of the top two layers"),
    "Dw": Text("a twist of the bottom two layers"),
}


def number(n: int) -> Text | int:
    """A small number in words."""
    return _NUMBERS.get(n, n)


@dataclass(frozen=True, slots=True)
class Names:
    """What things are called in one game. *colours* are a grid game's, a letter a seat."""

    rules: Rules
    colours: Sequence[str] = ""

    def player(self, player: int) -> Text:
        """A player's colour if they have just one, and otherwise their number."""
        return _TEAMS.get(self._own(player)) or Text("Player {player}", player=player)

    def colours_of(self, player: int) -> list[Text]:
        """A player's colours."""
        return [frame.COLOURS[letter] for letter in self._own(player)]

    def _own(self, player: int) -> str:
        sets = self.rules.sets if isinstance(self.rules, CageRules) else self.colours
        return sets[player - 1] if player <= len(sets) else ""

    def move(self, move: Move) -> Text:
        """Such as ``a flip``."""
        if move.kind == "flip":
            return Text("a flip")
        if move.kind == "twist":
            twist = _LAYERS[move.rstrip("'")]
            if max(frame.TWIST_STEPS[move]) > 0:
                return Text("{twist} to the left", twist=twist)
            return Text("{twist} to the right", twist=twist)
        if move.kind == "turn":
            if move.endswith("'"):
                return Text("an anticlockwise turn of level {level}", level=move[0])
            return Text("a clockwise turn of level {level}", level=move[0])
        if move.colour:
            colour = frame.COLOURS[move.colour]
            return Text("{colour} in slot {slot}", colour=colour, slot=move.target + 1)
        if move.kind == "drop":
            return Text("a bead on peg {peg}", peg=move)
        return Text("a piece at {square} on level {level}", square=move[1:], level=move[0])

    def gives(self, move: Text, piece: str, line: Line) -> Text:
        """That *move* finishes *line*. In the cage, the line is named by its own colour."""
        if isinstance(self.rules, CageRules):
            return Text(
                "{move} gives {name} three on the {side} side",
                move=move,
                name=_TEAMS[piece],
                side=frame.SIDE_NAMES[frame.side_of(line)],
            )
        name = self.player(self.rules.owners[piece])
        return Text("{move} gives {name} {n} in a row", move=move, name=name, n=number(len(line)))

    def threat(self, threat: Threat) -> Text:
        """Such as ``a flip gives Blue three on the left side``."""
        return self.gives(self.move(threat.move), threat.piece, threat.lines[0])

    def a_win(self, plies: int | None) -> Text:
        """A win within so many *plies*, counted in the winner's own moves."""
        if plies is None:
            return Text("a win")
        moves = -(-plies // self.rules.players)
        if moves == 1:
            return Text("a win on the next move")
        return Text("a win within {moves} moves", moves=moves)
