"""A recorded game, the limits and escapes of the format, and writing a record that reads back."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from cubeline import disk
from cubeline.errors import CubelineError, NotationError
from cubeline.i18n import Text, quoted
from cubeline.records.variations import Annotations, Node, Variation, check_variations
from cubeline.rules import Game, Position, load
from cubeline.rules.outcome import OFF_BOARD

#: The newest version of the format. It has side lines, and a game with none is written in 1.
FORMAT = 2
MAX_BYTES = 64 * 1024 * 1024
MAX_MOVES = 10_000
MAX_TAGS = 1_000
#: How deep variations may lie within each other.
MAX_NESTING = 100
TOO_DEEP = Text("variations nest at most {limit} deep", limit=MAX_NESTING)

#: The tags that describe the game itself, so that the writer works them out afresh.
DERIVED_TAGS = (
    *("Game", "Format", "Position"),
    *("TakenOver", "Departures", "Result", "WonBy", "Termination"),
)
TAG_NAME = re.compile(r"[^\W\d][\w.-]{0,99}")
_KNOWN_TAGS = {tag.lower(): tag for tag in (*DERIVED_TAGS, *(f"Player{n}" for n in range(1, 7)))}


def check_size(size: int) -> None:
    """Refuse more than a record file may hold."""
    if size > MAX_BYTES:
        raise NotationError(
            Text("a record file holds at most {mb} MB; split this one", mb=MAX_BYTES >> 20)
        )


def parse_format(text: str) -> int | None:
    """The version that a ``Format`` tag gives, if it gives one."""
    version = re.fullmatch(r"0*([1-9][0-9]{0,5})(?:\.0)?", text.strip())
    return int(version[1]) if version else None


def tag_name(written: str) -> str:
    """The usual spelling of a tag of the format. Any other name stays as it was written."""
    return _KNOWN_TAGS.get("".join(written.lower().split())) or sys.intern(written)


class RecordError(NotationError):
    """What stopped game *number* of a file, at *line*. Both count from 1.

    ``reason`` is the message without the place. For an illegal move, ``rule`` is the rule's id.
    """

    def __init__(self, reason: Text, line: int, number: int, rule: str | None = None) -> None:
        super().__init__(
            Text("game {number}, line {line}: {reason}", number=number, line=line, reason=reason)
        )
        self.reason = reason
        self.line = line
        self.number = number
        self.rule = rule

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.reason, self.line, self.number, self.rule)


@dataclass(slots=True)
class Record:
    """A game with its tags, comments and side lines."""

    #: The moves up to any error. ``None``, with an error, if the game could not even start.
    game: Game | None
    #: Every tag, in the order written. Those of the format have their usual letter case.
    tags: dict[str, str] = field(default_factory=dict)
    #: Each comment, by the number of moves played before it.
    comments: dict[int, str] = field(default_factory=dict)
    error: RecordError | None = None
    #: What could be read, but may not mean what its writer thought.
    warnings: list[Text] = field(default_factory=list)
    #: The side lines. In version 1 of the format, they are only text among the comments.
    variations: tuple[Variation, ...] = ()

    @property
    def name(self) -> str:
        """The ``Game`` tag as written, or else the name of the rules. Empty if there is neither."""
        return self.tags.get("Game", self.game.rules.name if self.game else "")


def result_of(game: Game) -> str:
    """The value of the ``Result`` tag for *game*."""
    outcome = game.outcome()
    return str(outcome.winner or "draw") if outcome else "*"


# Escapes: how any text fits between a tag's quotes or a comment's braces. ``\n`` and ``\t`` are no
# escapes, so that a Windows path typed into a tag reads as it was typed.


DOUBLE_QUOTES = '"“”„‟«»″'

_ESCAPE = re.compile(r'\\(?:([\\"{}\[\]])|u([0-9a-fA-F]{4}))')
# Controls, line separators, marks that reorder or hide text, and what UTF-8 cannot hold.
_UNSAFE = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff"
_IN_TAG = re.compile(rf'[\\"\n{_UNSAFE}]')
_ENDS_TAG = re.compile(rf"([{DOUBLE_QUOTES}]\s*)\]")
_IN_COMMENT = re.compile(rf"[\\{{}}{_UNSAFE}]|\A\s|\s\Z|(?i:\[(?=\s*game))")


def unescape(text: str) -> str:
    """The text that a tag's value or a comment stands for."""
    return _ESCAPE.sub(lambda m: m[1] or chr(int(m[2], 16)), text) if "\\" in text else text


def _escape_tag(text: str) -> str:
    """*text* as it is written between a tag's quotes."""
    return _ENDS_TAG.sub(r"\1\\]", _IN_TAG.sub(_escape, text))


def _escape_comment(text: str) -> str:
    """*text* as it is written between braces."""
    return _IN_COMMENT.sub(_escape, text)


def _escape(match: re.Match[str]) -> str:
    char = match[0]
    return f"\\{char}" if char in '\\"{}[' else f"\\u{ord(char):04x}"


# Writing


_WIDTH = 80
#: The piece of text that ends a line.
_BREAK = ""


def dumps(record: Record | Game) -> str:
    """The text of one game. Such texts, joined, make a file of many games.

    The tags that describe the game come from the game itself, whatever ``record.tags`` says.

    >>> print(dumps(Game("cage", ["r1", "b3", "U"])), end="")
    [Game "cage"]
    [Format "1"]
    [Result "*"]
    <BLANKLINE>
    1. r1 b3 2. U
    """
    if isinstance(record, Game):
        record = Record(record)
    game = record.game
    if game is None:
        raise NotationError(Text("this record has no game to write: it could not be read"))
    if game.ply > MAX_MOVES:
        raise NotationError(Text("a game has at most {limit:,} moves", limit=MAX_MOVES))
    notes = Annotations(game.moves, record.comments, _checked(game, record.variations)).arranged()
    check_variations(notes.variations)
    tags = _tags(record, game, FORMAT if notes.variations else 1)
    lines = [f'[{name} "{_escape_tag(value)}"]' for name, value in tags.items()]
    if moves := list(_wrapped(_movetext(game.start, notes))):
        lines += ["", *moves]
    return "\n".join(lines) + "\n"


def save(path: str | os.PathLike[str], record: Record | Game) -> None:
    """Write one game to *path* as UTF-8. If that fails, a file that was there is left as it was."""
    data = dumps(record).encode()
    check_size(len(data))
    disk.save(path, data)


def _checked(game: Game, variations: Iterable[Variation]) -> tuple[Variation, ...]:
    """The lines as their moves are spelt. One that cannot be played would not read back."""
    if not variations:
        return ()
    checked, trial = [], game.copy()
    for line in sorted(variations, key=lambda line: -line.ply):
        if not 0 <= line.ply <= game.ply:
            raise NotationError(
                Text("a side line starts after move {ply}, which the game lacks", ply=line.ply)
            )
        trial.rewind(line.ply)
        checked.append(line._replace(moves=tuple(map(trial.play, line.moves))))
        if trial.ply > MAX_MOVES:
            raise NotationError(Text("a game has at most {limit:,} moves", limit=MAX_MOVES))
    return tuple(checked)


def _tags(record: Record, game: Game, version: int) -> dict[str, str]:
    tags = {"Game": _name(record, game), "Format": str(version)}
    seen = set()
    for written, value in record.tags.items():
        name = tag_name(written)
        if not TAG_NAME.fullmatch(name):
            raise NotationError(
                Text("a tag's name is one word, such as Event, not {name}", name=quoted(name))
            )
        if name.lower() in seen:
            raise NotationError(Text("the tag {name} is given twice", name=quoted(name)))
        seen.add(name.lower())
        if name not in DERIVED_TAGS:
            tags[name] = value
    if str(game.start) != str(game.rules.start()):
        tags["Position"] = str(game.start)
    tags |= _departure_tags(game)
    tags["Result"] = result_of(game)
    outcome = game.outcome()
    if outcome and outcome.stand_in:
        tags["WonBy"] = "stand-in"
    if outcome and outcome.reason in OFF_BOARD:
        tags["Termination"] = outcome.reason
    if len(tags) > MAX_TAGS:
        raise NotationError(Text("a game has at most {limit:,} tags", limit=MAX_TAGS))
    return tags


def _name(record: Record, game: Game) -> str:
    """The record's own spelling of the game's name, as long as it is true."""
    try:
        return record.name if load(record.name) == game.rules else game.rules.name
    except CubelineError:
        return game.rules.name


def _movetext(start: Position, notes: Annotations) -> Iterator[str]:
    """Each variation follows the move that it replaces, on lines of its own."""
    moves, (comments, roots) = notes.moves, notes.trees()
    # Comments on moves since taken back go last, so that nobody's words are lost.
    placed: dict[int, list[str]] = {}
    for ply, comment in sorted(comments.items()):
        placed.setdefault(min(max(ply, 0), len(moves)), []).append(_braced(comment))
    yield from placed.get(0, ())
    for ply, move in enumerate(moves):
        yield _numbered(start, ply, move, resumes=not ply or ply - 1 in roots)
        yield from placed.get(ply + 1, ())
        for rival in roots[ply].children.items() if ply in roots else ():
            yield from (_BREAK, *_variation(start, ply, *rival), _BREAK)
    if onward := roots.get(len(moves)):
        # What goes on from the game's end begins by repeating its last move, if it has one.
        firsts = {moves[-1]: onward} if moves else onward.children
        for first in firsts.items():
            yield from (_BREAK, *_variation(start, max(len(moves) - 1, 0), *first))


def _variation(start: Position, ply: int, move: str, node: Node, depth: int = 1) -> list[str]:
    """The line that begins with *move* after *ply* others, in brackets, with its own side lines."""
    if depth > MAX_NESTING:
        raise NotationError(TOO_DEEP)
    pieces, resumes = [], True
    choices = [(move, node)]
    while choices:
        (move, node), *rivals = choices
        pieces.append(_numbered(start, ply, move, resumes=resumes))
        if node.comment:
            pieces.append(_braced(node.comment))
        for rival in rivals:
            pieces += _variation(start, ply, *rival, depth + 1)
        ply, resumes, choices = ply + 1, bool(rivals), list(node.children.items())
    pieces[0] = f"({pieces[0]}"
    pieces[-1] += ")"
    return pieces


def _numbered(start: Position, ply: int, move: str, *, resumes: bool) -> str:
    rounds, seat = divmod(start.to_move - 1 + ply, start.rules.players)
    if seat == 0:
        return f"{rounds + 1}. {move}"
    return f"{rounds + 1}... {move}" if resumes else move


def _braced(comment: str) -> str:
    return f"{{{_escape_comment(comment)}}}"


def _wrapped(pieces: Iterator[str]) -> Iterator[str]:
    """Lines that break only between *pieces*: a break inside a comment would change it."""
    line = ""
    for piece in pieces:
        if line and (piece == _BREAK or len(line) + len(piece) >= _WIDTH):
            yield line
            line = ""
        line = f"{line} {piece}" if line else piece
    if line:
        yield line


def _departure_tags(game: Game) -> dict[str, str]:
    """``TakenOver`` and ``Departures``, as far as *game* has anything to say in them."""
    known = [left for left in game.departures if left.reason and left.ply is not None]
    tags = {
        "TakenOver": " ".join(map(str, sorted(game.taken_over))) if game.rules.players > 2 else "",
        "Departures": ", ".join(f"{left.player} {left.reason} after {left.ply}" for left in known),
    }
    return {name: value for name, value in tags.items() if value}
