"""Players, moves and threats in words.

The rules know a player only by number and a move only by its notation, and their sentences say so.
:meth:`Names.reword` turns such a sentence into one for the people at a particular game.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Protocol

from cubeline.errors import CubelineError
from cubeline.i18n import PlayerNumber, Text, Verbatim, listed
from cubeline.rules.base import Rules
from cubeline.rules.cage import CageRules, frame
from cubeline.rules.move import Move
from cubeline.rules.outcome import Line
from cubeline.rules.tactics import Threat

#: The most characters of a name that are shown.
MAX_NAME = 60
#: The colours of a grid game's seats, unless others are chosen.
COLOURS = "rbygow"

# Controls, line breaks, lone surrogates, and the marks that would reverse the rest of a sentence.
_NOT_TEXT = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

_BY_COLOUR = {
    "r": Text("Red"),
    "o": Text("Orange"),
    "y": Text("Yellow"),
    "b": Text("Blue"),
    "g": Text("Green"),
    "w": Text("White"),
}
_COMPUTERS = {
    "random": Text("the Random computer"),
    "child": Text("the Child computer"),
    "casual": Text("the Casual computer"),
    "strong": Text("the Strong computer"),
    "expert": Text("the Expert computer"),
}
_TWISTS = {
    "U": Text("a twist of the top layer"),
    "E": Text("a twist of the middle layer"),
    "D": Text("a twist of the bottom layer"),
    "Uw": Text("a twist of the top two layers"),
    "Dw": Text("a twist of the bottom two layers"),
}


def shown_name(name: str) -> str:
    """A name as it is shown. One from a record may be of any length, and hold anything."""
    return _NOT_TEXT.sub("\ufffd", name if len(name) <= MAX_NAME else name[: MAX_NAME - 1] + "…")


def describe_layers(move: Move) -> Text:
    """A twist or a turn, whichever way it goes."""
    if move.kind == "twist":
        return _TWISTS[move.rstrip("'")]
    return Text("a turn of level {level}", level=move[0])


def describe_move(move: Move) -> Text:
    """What *move* does, to stand in a sentence.

    >>> print(describe_move(CageRules().parse_move("E")))
    a twist of the middle layer to the right
    """
    if move.kind == "flip":
        return Text("a flip")
    if move.kind == "twist":
        twist = describe_layers(move)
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
        return Text("a bead on peg {peg}", peg=str(move))
    return Text("a piece at {square} on level {level}", square=move[1:], level=move[0])


def colour_name(letter: str) -> Text:
    """A colour as the name of whoever plays it, such as ``Red``."""
    return _BY_COLOUR[letter]


class Seated(Protocol):
    """Whoever has a seat: a *name*, which may be empty, and the *level* of a computer."""

    @property
    def name(self) -> str: ...

    @property
    def level(self) -> str | None: ...


@dataclass(frozen=True, slots=True)
class Names:
    """What the players of one game are called. *colours* are a grid game's, a letter a seat.

    A person with no name is called as on the page: ``Player 2``, or ``your side`` if all the others
    are computers. Where there are no *seats*, players go by their colours. If *numbered*, they go
    by their numbers in either case, as at the terminal's prompt.

    >>> rules = CageRules(sets=("r", "b"))
    >>> why = rules.start().refusal("b1").reason
    >>> print(why)
    blue belongs to player 2; player 1 drops only r
    >>> print(Names(rules).reword(why))
    blue belongs to Blue; Red drops only red
    """

    rules: Rules
    colours: Sequence[str] = ""
    seats: Sequence[Seated] = ()
    numbered: bool = False

    def player(self, player: int) -> Text:
        """Such as ``Ada``, ``the Strong computer`` or ``Blue``. It is always singular."""
        if player > len(self.seats):
            return self._unnamed(player)
        seat = self.seats[player - 1]
        if seat.name:
            name = Verbatim(shown_name(seat.name))
            if sum(other.name == seat.name for other in self.seats) == 1:
                return name
            return Text("{name} ({which})", name=name, which=self._unnamed(player))
        if seat.level:
            computer = _COMPUTERS.get(seat.level) or Text(
                "the Level {number} computer", number=seat.level.removeprefix("level-")
            )
            if sum(other.level == seat.level for other in self.seats) == 1:
                return computer
            if seat.level not in _COMPUTERS:  # or two numbers would run together in French
                return Text("{name} ({which})", name=computer, which=PlayerNumber(player))
            return Text("{computer} {number}", computer=computer, number=player)
        if self.numbered:
            return PlayerNumber(player)
        return Text("your side") if self.is_you(player) else Text("Player {number}", number=player)

    def is_you(self, player: int) -> bool:
        """Whether *player* is the only person at the game, and has no name."""
        people = [(n, seat.name) for n, seat in enumerate(self.seats, start=1) if not seat.level]
        return people == [(player, "")] and not self.numbered

    def colours_of(self, player: int) -> list[Text]:
        """A player's colours."""
        return [frame.COLOURS[letter] for letter in self._letters(player)]

    def reword(self, text: Text) -> Text:
        """*text* with each player called by name, and each move described."""
        return text.with_values(self._in_words)

    @contextmanager
    def rewording(self) -> Iterator[None]:
        """Reword the message of an error raised within. Its type and its rule stay as they are."""
        try:
            yield
        except CubelineError as error:
            error.text = self.reword(error.text)
            error.args = (error.text,)
            raise

    def _in_words(self, value: object) -> object:
        if isinstance(value, PlayerNumber):
            return self.player(value.number)
        if isinstance(value, Move):
            return describe_move(value)
        if isinstance(value, frame.ColourLetters):
            return listed([frame.COLOURS[letter] for letter in value.letters])
        return self.reword(value) if isinstance(value, Text) else value

    def _letters(self, player: int) -> str:
        sets = self.rules.sets if isinstance(self.rules, CageRules) else self.colours
        return sets[player - 1] if player <= len(sets) else ""

    def _unnamed(self, player: int) -> Text:
        letters = self._letters(player)
        if self.numbered or not letters:
            return PlayerNumber(player)
        if len(letters) == 1:
            return colour_name(letters)
        return Text("the {colours} player", colours=listed(self.colours_of(player)))


# Lines, threats and wins as parts of a sentence. The French makes a player its subject.

_NUMBERS = {2: Text("two"), 3: Text("three"), 4: Text("four"), 5: Text("five")}


def number(n: int) -> Text | int:
    """A small number in words."""
    return _NUMBERS.get(n, n)


def a_win(plies: int | None) -> Text:
    """A win within so many *plies*. Every player's moves count, up to the one that ends the game.

    >>> print(a_win(5))
    a win within 5 moves
    """
    if plies is None:
        return Text("a win")
    if plies == 1:
        return Text("a win on the next move")
    return Text("a win within {moves} moves", moves=plies)


@dataclass(frozen=True, slots=True)
class Wording:
    """How to speak of one moment of a game, when the players in *left* have stand-ins."""

    names: Names
    left: frozenset[int] = frozenset()

    def player(self, player: int) -> Text:
        """Whoever makes the moves of *player*."""
        name = self.names.player(player)
        if player not in self.left:
            return name
        if self.names.is_you(player):
            return Text("your stand-in")
        return Text("{player}’s stand-in", player=name)

    def gives(self, move: Text, piece: str, line: Line) -> Text:
        """That *move* finishes *line*. In a cage with no seats, its colour names the player."""
        rules = self.names.rules
        owner = rules.owners[piece]
        name, is_you = self.player(owner), self.names.is_you(owner) and owner not in self.left
        if not isinstance(rules, CageRules):
            n = number(len(line))
            if is_you:
                return Text("{move} gives you {n} in a row", move=move, n=n)
            return Text("{move} gives {name} {n} in a row", move=move, name=name, n=n)
        side = frame.SIDE_NAMES[frame.side_of(line)]
        if is_you:
            return Text("{move} gives you three on the {side} side", move=move, side=side)
        if not self.names.seats and owner not in self.left:
            name = colour_name(piece)
        return Text("{move} gives {name} three on the {side} side", move=move, name=name, side=side)

    def threat(self, threat: Threat) -> Text:
        """Such as ``a flip gives Blue three on the left side``."""
        return self.gives(describe_move(threat.move), threat.piece, threat.lines[0])
