"""The second step in reading a record: sharing out its tokens among its games.

Each game's tags, moves, comments and move numbers are sorted here. ``reader`` then plays the moves.
"""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple, Self

from cubeline.i18n import Text, quoted
from cubeline.records.record import (
    DERIVED_TAGS,
    MAX_MOVES,
    MAX_TAGS,
    TOO_DEEP,
    parse_format,
    unescape,
)
from cubeline.records.scanner import (
    MAX_BRACKETS,
    Scanner,
    Token,
    holds_move,
    is_digits,
    is_dots,
    is_placeholder,
    may_be_punctuation,
    parse_result,
    split_number,
)
from cubeline.records.variations import MAX_WRITTEN_MOVES, TOO_MANY_VARIATIONS
from cubeline.rules import Position

_MAX_WARNINGS = 20
_MAX_WAITING = 3 * MAX_TAGS


class MoveNumber(NamedTuple):
    """A number, as *written* on *line* after *ply* moves."""

    value: int
    written: str
    ply: int
    line: int
    #: Whether it says, as ``3...`` does, that the first move of its round has been played.
    skips: bool

    @classmethod
    def parse(cls, written: str, ply: int, line: int) -> Self:
        """The number that :func:`~cubeline.records.scanner.split_number` gave as *written*."""
        value = int(re.sub("[^0-9]", "", written))
        return cls(value, written, ply, line, ".." in written or "…" in written)


class ParseError(Exception):
    """Stops one game of a file. The reader adds the game's number."""

    def __init__(self, line: int, reason: Text, rule: str | None = None) -> None:
        self.line = line
        self.reason = reason
        self.rule = rule


@dataclass(slots=True)
class ParsedGame:
    """The text of one game, sorted into its parts."""

    tags: dict[str, Token] = field(default_factory=dict)  # by name in lower case
    moves: list[Token] = field(default_factory=list)
    numbers: list[MoveNumber] = field(default_factory=list)
    #: Dots or a dash, by the count of moves before them, with the fault if they stand for a move.
    gaps: dict[int, ParseError] = field(default_factory=dict)
    comments: dict[int, list[str]] = field(default_factory=dict)
    #: From version 2 on, each variation with the count of moves before it.
    variations: list[tuple[int, "ParsedGame"]] = field(default_factory=list)
    #: A result written after the moves.
    result: Token | None = None
    warnings: list[Text] = field(default_factory=list)
    #: Why nothing past ``moves`` could be read.
    fault: ParseError | None = None
    #: The line of the latest token, or 0 before the first.
    line: int = 0
    #: Whether the move numbers began bare, with no dot after them.
    _bare: bool = False
    #: What may stand for a move, and so must not have one after it.
    _placeholder: Token | None = None
    #: How many round brackets and moves its variations have had.
    _brackets: int = 0
    _side_moves: int = 0

    def warn(self, line: int, warning: Text) -> None:
        """Note something doubtful at *line*."""
        if len(self.warnings) < _MAX_WARNINGS:
            self.warnings.append(Text("line {line}: {warning}", line=line, warning=warning))

    def add(self, token: Token) -> None:
        """Take the next token, whatever its kind."""
        self.line = token.line
        if token.kind == "tag":
            self._add_tag(token)
        elif token.kind == "broken tag":
            hint = Text('{text} is not a tag: write [Name "value"]', text=quoted(token.text))
            self._stop(token, hint)
            if token.name in DERIVED_TAGS:
                self.tags.setdefault(token.name.lower(), token)
        elif self.fault:
            return
        elif token.kind == "word":
            self._add_word(token)
        elif token.kind == "comment":
            self.comments.setdefault(len(self.moves), []).append(token.text)
        elif token.kind == "variation":
            self._add_variation(token)
        elif token.kind == "filler":
            self._placeholder = token
        elif token.kind == "empty cell":
            if self._awaits_move():
                self.numbers[-1] = self.numbers[-1]._replace(skips=True)
            elif not self.numbers:  # numbers show whether it is only a spare column
                self._placeholder = token
        elif token.kind == "unclosed" and token.text == "{":
            self._stop(token, Text("a comment is opened here and not closed with }}"))
        elif token.kind == "unclosed":
            self._stop(token, Text("a variation is opened here and not closed with )"))
        elif token.kind == "too deep":
            self._stop(token, TOO_DEEP)
        elif token.kind == "hidden game":
            self.warn(token.line, Text("this comment holds a Game tag; that game is not read"))
        else:  # no title after all
            for word in Scanner(token.text, line=token.line, titles=False):
                self.add(word)

    def _stop(self, token: Token, reason: Text) -> None:
        self.fault = self.fault or ParseError(token.line, reason)

    def _add_tag(self, tag: Token) -> None:
        if not self.moves:  # above the tags, dashes only rule a line
            self._placeholder = None
        if len(self.tags) >= MAX_TAGS and tag.name != "Game":
            self._stop(tag, Text("a game has at most {limit:,} tags", limit=MAX_TAGS))
        elif self.tags.setdefault(tag.name.lower(), tag).text != tag.text:
            twice = Text(
                "the tag {name} is given twice; if a new game starts here, it needs a Game tag",
                name=quoted(tag.name),
            )
            self._stop(tag, twice)

    def _awaits_move(self) -> bool:
        """Whether the latest move number has no move after it yet."""
        return bool(self.numbers) and self.numbers[-1].ply == len(self.moves)

    def _add_variation(self, token: Token) -> None:
        version = self.tags.get("format")
        is_text = not version or parse_format(version.text) == 1
        if (self._awaits_move() or (is_text and not self.moves)) and holds_move(token.text):
            reason = Text(
                "{text} stands where a move is due, but moves in round brackets are a variation "
                "and are not played; take the brackets away, or put it after a move",
                text=quoted(token.text),
            )
            self._stop(token, reason)
        elif is_text:
            self.comments.setdefault(len(self.moves), []).append(unescape(token.text))
        else:
            self._parse_variation(token)

    def _parse_variation(self, token: Token) -> None:
        """Sort the text between each bracket and the next into the variation that is open there."""
        self._brackets += len(token.brackets)
        if self._brackets > MAX_BRACKETS:
            self._stop(token, TOO_MANY_VARIATIONS)
            return
        opened, line = [self], token.line
        for at, end in pairwise(token.brackets):
            if token.text[at] == "(":
                inner = ParsedGame(line=line)
                opened[-1].variations.append((len(opened[-1].moves), inner))
                opened.append(inner)
            else:
                self._side_moves += len(opened.pop().moves)
            if self._side_moves + sum(len(each.moves) for each in opened[1:]) > MAX_WRITTEN_MOVES:
                self._stop(token, TOO_MANY_VARIATIONS)
                return
            text = token.text[at + 1 : end]
            for word in Scanner(text, line=line, titles=False):
                opened[-1].add(word)
                if opened[-1].fault:
                    return
            line += text.count("\n")
        self._side_moves += len(opened[-1].moves)

    def _add_word(self, token: Token) -> None:
        number, word = split_number(token.text)
        # Figures with no dot are a result or a slip, unless the moves began numbered that way.
        may_be_bare = self._bare or not (self.moves or self.numbers)
        if number.isdigit() and not may_be_bare:
            number, word = "", number + word
        elif may_be_bare and not number and is_digits(word):
            follows_on = int(word) == (self.numbers[-1].value if self.numbers else 0) + 1
            if follows_on or not parse_result(word):
                number, word = word, ""
        if number:
            self._add_number(number, token.line)
        if is_placeholder(word):
            self._add_placeholder(token._replace(text=word))
        elif word:
            self._add_move(token if word is token.text else token._replace(text=word))

    def _add_number(self, written: str, line: int) -> None:
        self._bare = self._bare or written.isdigit()
        number = MoveNumber.parse(written, len(self.moves), line)
        if self._placeholder and is_dots(self._placeholder.text):  # as in "1. r1 ... 1... b3"
            number, self._placeholder = number._replace(skips=True), None
        # Of many numbers in a row, the first and the last are enough to show a fault.
        if len(self.numbers) > 1 and self.numbers[-2].ply == number.ply:
            self.numbers.pop()
        self.numbers.append(number)

    def _add_placeholder(self, token: Token) -> None:
        if not may_be_punctuation(token.text):
            if not self.result:
                self._stop(token, self._no_move(token))
        elif not (is_dots(token.text) and self._awaits_move()):
            if self._placeholder and not is_dots(token.text):  # only one can be punctuation
                token = token._replace(text=f"{self._placeholder.text[:3]} {token.text}")
            self._placeholder = token
        elif token.text != ".":
            self.numbers[-1] = self.numbers[-1]._replace(skips=True)

    def _add_move(self, token: Token) -> None:
        """Take a word that is a move or a result, if it is anything."""
        if self.result and self.result.text.isdigit() and (self._bare or not self.moves):
            self._add_number(self.result.text, self.result.line)  # no result after all
            self.result = None
        if self.result and self.result.text.isdigit():
            late = Text(
                "{word} follows the result, {result}; if that is a move number, it needs a dot",
                word=quoted(token.text),
                result=quoted(self.result.text),
            )
            self._stop(token, late)
        elif self.result:
            late = Text(
                "{word} follows the result, {result}; a new game needs a Game tag",
                word=quoted(token.text),
                result=quoted(self.result.text),
            )
            self._stop(token, late)
        elif parse_result(token.text):
            self.result = token
        elif (gap := self._placeholder) and not may_be_punctuation(gap.text):
            self._stop(gap, self._no_move(gap))
        elif len(self.moves) == MAX_MOVES:
            self._stop(token, Text("a game has at most {limit:,} moves", limit=MAX_MOVES))
        else:
            if gap:
                self.gaps[len(self.moves)] = ParseError(gap.line, self._no_move(gap))
            self.moves.append(token)
            self._placeholder = None

    def _no_move(self, token: Token) -> Text:
        what: str | Text = quoted(token.text) if token.text else Text("an empty cell")
        if self.numbers:
            what = Text("{what} at move number {n}", what=what, n=self.numbers[-1].value)
        why = Text(
            "{what} is no move, and nobody may pass; write the missing move, "
            "or take it out if none is missing",
            what=what,
        )
        return Text("move {ply}: {why}", ply=len(self.moves) + 1, why=why)


def parse_games(text: str) -> Iterator[ParsedGame]:
    """The games of *text*, one at a time."""
    scanner, parsed = Scanner(text), ParsedGame()
    # Tags and titles wait here until what follows shows which game they belong to.
    waiting: list[Token] = []
    for token in scanner:
        if token.name == "Game":
            if "game" in parsed.tags or parsed.moves or parsed.fault:
                cut = _first_of_next_game(parsed, waiting, token)
                _settle(parsed, waiting[:cut])
                finished, parsed, waiting = parsed, ParsedGame(), waiting[cut:]
                for title in (each for each in waiting if each.kind != "tag"):
                    if title.line == finished.line + 1 or holds_move(title.text):
                        finished.warn(title.line, _taken_as_title(title))
                yield finished
            _settle(parsed, waiting, before_tag=True)
            parsed.add(token)
            waiting = []
        elif token.kind in ("tag", "prose", "doubtful") and len(waiting) < _MAX_WAITING:
            waiting.append(token)
        elif waiting and token.kind == "word" and not any(split_number(token.text)):
            continue  # the fence of a code block
        else:
            if waiting:
                _settle(parsed, waiting)
                waiting = []
            parsed.add(token)
            if parsed.fault:
                scanner.skip_to_tag()
    _settle(parsed, waiting)
    if parsed.tags or parsed.moves or parsed.fault:
        yield parsed


def _first_of_next_game(parsed: ParsedGame, waiting: list[Token], game_tag: Token) -> int:
    """Where the tokens between one game and the next one's ``Game`` tag change hands."""
    lines = [parsed.line, *(token.line for token in waiting), game_tag.line]
    gaps = [max(below - above, 1) for above, below in pairwise(lines)]
    widest = max(gaps)
    cuts = [index for index, gap in enumerate(gaps) if gap == widest]
    # A title or a repeated tag belongs to the next game. Blank lines decide the rest.
    seen = set(parsed.tags)
    for index, token in enumerate(waiting):
        if token.kind == "prose":
            # One with a move in it may be the game's last line, or its only one.
            is_last_line = not parsed.result and (token.line == parsed.line + 1 or not parsed.moves)
            return index + 1 if is_last_line and holds_move(token.text) else index
        if token.name.lower() in seen:
            return max((cut for cut in cuts if cut <= index), default=index)
        if token.name:
            seen.add(token.name.lower())
    last_doubt = max((n + 1 for n, t in enumerate(waiting) if t.kind == "doubtful"), default=0)
    return max(cuts[-1], last_doubt)


def _settle(parsed: ParsedGame, waiting: list[Token], *, before_tag: bool = False) -> None:
    """Give *parsed* the tokens that waited. Titles stand above a game, never inside it."""
    last_tag = max((n for n, token in enumerate(waiting) if token.kind == "tag"), default=-1)
    for index, token in enumerate(waiting):
        if token.kind == "tag" or parsed.tags or parsed.moves:
            parsed.add(token)
        elif before_tag or index < last_tag:
            continue
        elif token.kind == "prose" and not holds_move(token.text):
            parsed.warn(token.line, _taken_as_title(token))
        else:
            parsed.add(token)


def _taken_as_title(token: Token) -> Text:
    return Text("{text} is taken as a title, not as moves", text=quoted(token.text.strip()))


# Whether the move numbers of a game agree with its moves. Numbers count rounds or plies, one way
# throughout, and any of them may be left out.


class NumberMismatch(NamedTuple):
    """The first *number* that is wrong, and the *reason*."""

    number: MoveNumber
    reason: Text


class _Counting(NamedTuple):
    """Each number stands for *size* moves. The first move is the one after *skipped* of them."""

    size: int
    skipped: int


def number_mismatch(
    numbers: Sequence[MoveNumber], start: Position, plies: int
) -> NumberMismatch | None:
    """The fault, if any, in the *numbers* of *plies* moves that are played from *start*."""
    if not numbers:
        return None
    players, is_set = start.rules.players, start != start.rules.start()
    # From a set position, a round may begin with player 1 or with the player to move.
    countings = [_Counting(players, start.to_move - 1), _Counting(players, 0), _Counting(1, 0)]
    *by_round, by_ply = (_first_wrong(numbers, each, plies, is_set) for each in countings)
    faults = [fault for fault in by_round if fault]
    if len(faults) < len(by_round):
        return None
    if by_ply:
        faults.append(by_ply)
    elif not _lacks_replies(numbers, players, plies):
        return None
    return max(faults, key=lambda fault: fault.number.ply)  # by the count that holds longest


def may_lack_rounds(numbers: Sequence[MoveNumber], players: int) -> MoveNumber | None:
    """In numbers that agree, one such as the 3 of ``1. r1 b3 3. r2``: a ply, or a lost round."""
    if len(numbers) == 2:
        first, second = numbers
        if second.ply - first.ply == second.value - first.value == players:
            return second
    return None


def first_placeholder(
    numbers: Sequence[MoveNumber], gaps: Iterable[int], players: int
) -> int | None:
    """Of the plies with dots or a dash before them, the first where those may stand for a move.

    They are punctuation, as in ``1. r1 - b3 2. r2 - b4``, if they have the same place in a round
    that the numbers on either side show to be whole.
    """
    starts = sorted({number.ply for number in numbers})
    places: dict[int, int | None] = {}
    punctuated: set[int | None] = set()
    for ply in gaps:
        at = bisect(starts, ply)
        places[ply] = ply - starts[at - 1] if at else None
        if 0 < at < len(starts) and starts[at] - starts[at - 1] == players:
            punctuated.add(places[ply])
    return next((ply for ply, place in places.items() if place not in punctuated), None)


def _first_wrong(
    numbers: Sequence[MoveNumber], counting: _Counting, plies: int, is_set: bool
) -> NumberMismatch | None:
    size, skipped = counting
    # A set position may come from the middle of a game, whose numbers go on.
    first = max(numbers[0].value - (skipped + numbers[0].ply) // size, 1) if is_set else 1
    previous: MoveNumber | None = None
    for number in numbers:
        done, seat = divmod(skipped + number.ply, size)
        due = first + done
        if number.ply == plies and previous and number.value > previous.value:
            # No move follows, as in the empty rows of a score sheet.
            agrees = number.value == due + bool(seat) or previous.ply == plies
        elif seat:
            is_repeated = previous is not None and previous.value == due
            agrees = number.value == due and (number.skips or is_repeated or not number.ply)
        else:
            agrees = number.value == due and not number.skips
        if not agrees:
            return NumberMismatch(number, _reason(number, size, due, seat))
        previous = number
    return None


def _lacks_replies(numbers: Sequence[MoveNumber], players: int, plies: int) -> bool:
    """Whether numbers that could count plies, as in ``1. r1 2. r2 b3``, end in a whole round."""
    every_move = len(numbers) > numbers[-1].ply
    return every_move and 1 < plies - numbers[-1].ply <= players


def _reason(number: MoveNumber, size: int, due: int, seat: int) -> Text:
    if size == 1:
        place = Text("ply {n}", n=due)
    else:
        place = Text("move {seat} of {size} in round {n}", seat=seat + 1, size=size, n=due)
    if number.value == due and not seat:
        hint = Text("dots or an empty cell stand where that move should be")
    elif number.value == 1 < due:
        hint = Text("if a new game starts here, it needs a Game tag")
    elif number.value > due:
        hint = Text("a move before it is missing, or the number is wrong")
    else:
        hint = Text("there is a move too many before it, or the number is wrong")
    return Text(
        "the move number {number} does not agree with the moves, by which {place} comes next; "
        "{hint}",
        number=quoted(number.written),
        place=place,
        hint=hint,
    )
