"""The last step in reading a record: playing each game through the rules.

A fault in one game stops only that game. A bare list of moves is read by the same steps.
"""

import os
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import cast

from cubeline import disk
from cubeline.errors import CubelineError, IllegalMoveError, NotationError
from cubeline.i18n import Text, quoted
from cubeline.records.parser import (
    ParsedGame,
    ParseError,
    first_placeholder,
    may_lack_rounds,
    number_mismatch,
    parse_games,
)
from cubeline.records.record import (
    FORMAT,
    MAX_BYTES,
    MAX_MOVES,
    Record,
    RecordError,
    check_size,
    parse_format,
    result_of,
)
from cubeline.records.scanner import Scanner, Token, is_dots, is_move, parse_result, split_number
from cubeline.records.variations import (
    MAX_WRITTEN_MOVES,
    TOO_MANY_VARIATIONS,
    Annotations,
    Variation,
    check_variations,
)
from cubeline.rules import Game, Position, Rules, load
from cubeline.rules.game import end_off_board
from cubeline.rules.outcome import OFF_BOARD, Departure, Leaving

_NO_GAME_TAG = Text(
    'no Game tag says which game this is; start it with a line such as [Game "cage"], '
    "or name the game with --game"
)


class UnplayedRecord:
    """Game *number* of a file, whose moves have not been played yet."""

    def __init__(self, parsed: ParsedGame, number: int, default: Rules | None) -> None:
        self._parsed, self._default = parsed, default
        self._record: Record | None = None
        self.number = number

    @property
    def line(self) -> int:
        """The line that it starts on."""
        parsed = self._parsed
        tokens = (*parsed.tags.values(), *parsed.moves[:1])
        return min((token.line for token in tokens), default=parsed.line)

    @property
    def claims_result(self) -> bool:
        """Whether the text says that the game was won or drawn."""
        claims = (self._parsed.tags.get("result"), self._parsed.result)
        return any(claim and parse_result(claim.text) not in (None, "*") for claim in claims)

    def record(self) -> Record:
        """Play the moves through the rules."""
        self._record = self._record or _record(self._parsed, self.number, self._default)
        return self._record


def scan(data: str | bytes, *, game: str | None = None) -> Iterator[UnplayedRecord]:
    """The games of a record file, one at a time and unplayed, for a caller who wants only some.

    It refuses what :func:`loads` does, when the first is asked for.
    """
    default = None if game is None else load(game)
    check_size(len(data))
    rest = parse_games(disk.text_of(data))
    first = list(islice(rest, 1))
    if not first:
        raise NotationError(Text("there is no game in it: it has neither a Game tag nor moves"))
    if default is None and "game" not in first[0].tags:
        first += islice(rest, 1)
        if len(first) == 1:
            raise NotationError(_NO_GAME_TAG)
    for number, parsed in enumerate(chain(first, rest), start=1):
        yield UnplayedRecord(parsed, number, default)


def iter_records(data: str | bytes, *, game: str | None = None) -> Iterator[Record]:
    """The games that :func:`loads` gives, each read and played only when it is asked for."""
    return (entry.record() for entry in scan(data, game=game))


def loads(data: str | bytes, *, game: str | None = None) -> list[Record]:
    """The games in the text or bytes of a record file: at least one.

    *game* names the game of moves that have no ``Game`` tag. A fault in one game stops only that
    game, and becomes its ``error``. Data that holds no game at all raises ``NotationError``.
    """
    return list(iter_records(data, game=game))


def _record(parsed: ParsedGame, number: int, default: Rules | None) -> Record:
    tags = {tag.name: tag.text for tag in parsed.tags.values() if tag.kind == "tag"}
    record = Record(None, tags, warnings=parsed.warnings)
    try:
        record.game = _start(parsed, default)
        _play(record.game, parsed)
        _finish(record.game, parsed)
    except ParseError as fault:
        record.error = RecordError(fault.reason, fault.line, number, fault.rule)
    played = record.game.ply if record.game else 0
    record.comments = {
        ply: " ".join(said) for ply, said in parsed.comments.items() if ply <= played
    }
    if record.game and parsed.variations and not record.error:
        try:
            _, record.comments, record.variations = _annotations(record.game, record, parsed)
        except ParseError as fault:
            reason = Text("in a variation, {why}", why=fault.reason)
            record.error = RecordError(reason, fault.line, number, fault.rule)
    if record.game:
        record.game.compact()
    return record


def _start(parsed: ParsedGame, default: Rules | None) -> Game:
    needed = (
        parsed.tags.get(name) for name in ("game", "format", "position", "takenover", "departures")
    )
    if parsed.fault and any(tag and tag.kind == "broken tag" for tag in needed):
        raise parsed.fault
    _check_format(parsed.tags.get("format"))
    rules = default
    if name := parsed.tags.get("game"):
        try:
            rules = load(name.text)
        except CubelineError as error:
            raise ParseError(name.line, error.text) from None
    if rules is None:
        raise ParseError(parsed.moves[0].line if parsed.moves else parsed.line, _NO_GAME_TAG)
    position = parsed.tags.get("position")
    if position is None or not position.text.strip():
        return Game(rules)
    try:
        return Game(rules.parse_position(position.text))
    except CubelineError as error:
        raise ParseError(position.line, error.text) from None


def _check_format(tag: Token | None) -> None:
    if tag is None:
        return
    version = parse_format(tag.text)
    if version is None:
        reason = Text("Format is a version number, such as 1, not {text}", text=quoted(tag.text))
        raise ParseError(tag.line, reason)
    if version > FORMAT:
        reason = Text(
            "this game is in Format {version}, and this cubeline reads up to {known}; update it",
            version=version,
            known=FORMAT,
        )
        raise ParseError(tag.line, reason)


def _play(game: Game, parsed: ParsedGame) -> None:
    """Play the moves of *parsed* in *game*, after any that it has, and raise the first fault."""
    if game.rules.family == "cage":
        _warn_of_wide_twists(parsed)
    before, numbers = game.ply, parsed.numbers
    if before:
        numbers = [number._replace(ply=number.ply + before) for number in numbers]
    wrong = number_mismatch(numbers, game.start, before + len(parsed.moves))
    end, fault = len(parsed.moves), parsed.fault
    if wrong:
        end, fault = wrong.number.ply - before, ParseError(wrong.number.line, wrong.reason)
    gap = first_placeholder(parsed.numbers, parsed.gaps, game.rules.players)
    if gap is not None and gap < end:
        end, fault = gap, parsed.gaps[gap]
    for move in parsed.moves[:end]:
        try:
            game.play(move.text)
        except CubelineError as error:
            reason = Text("move {ply}: {why}", ply=game.ply + 1, why=error.text)
            rule = error.rule if isinstance(error, IllegalMoveError) else None
            raise ParseError(move.line, reason, rule) from None
    if fault:
        raise fault
    if number := may_lack_rounds(parsed.numbers, game.rules.players):
        warning = Text(
            "the move number {number} is taken to count plies; if it counts rounds, "
            "moves are missing before it",
            number=quoted(number.written),
        )
        parsed.warn(number.line, warning)


def _annotations(game: Game, record: Record, parsed: ParsedGame) -> Annotations:
    """The comments of *record*, and the side lines of *parsed*, whose moves *game* has played."""
    lines, moves = [], 0
    for line_number, line in _side_lines(Game(game.start, game.moves), parsed, None):
        lines.append(line)
        moves += len(line.moves)
        if moves > MAX_WRITTEN_MOVES:
            raise ParseError(line_number, TOO_MANY_VARIATIONS)
    notes = Annotations(game.moves, record.comments, tuple(lines)).arranged()
    try:
        check_variations(notes.variations)
    except NotationError as error:
        raise ParseError(parsed.line, error.text) from None
    return notes


def _side_lines(
    trial: Game, parsed: ParsedGame, fork: int | None
) -> Iterator[tuple[int, Variation]]:
    """The variations within *parsed*, whose moves *trial* ends with, each with its line number.

    *fork* is where *parsed* left the game, unless it is the game. *trial* is left further back.
    """
    first = trial.ply - len(parsed.moves)
    # From the last to the first, so that the trial only ever has to go back.
    for after, inner in sorted(parsed.variations, key=lambda each: -each[0]):
        ply = first + max(after - 1, 0)
        trial.rewind(ply)
        _play(trial, inner)
        if not inner.moves and inner.comments:
            raise ParseError(inner.line, Text("there is a comment, but no move for it to follow"))
        said = dict(inner.comments)
        if 0 in said:  # what opens a variation is about its first move
            said[1] = said.pop(0) + said.get(1, [])
        comments = {ply + n: " ".join(words) for n, words in said.items()}
        left = ply if fork is None else fork
        yield inner.line, Variation(left, trial.moves[left:], comments)
        yield from _side_lines(trial, inner, left)


def _warn_of_wide_twists(parsed: ParsedGame) -> None:
    """Some cubers write ``u`` for ``Uw``, and a record that has ``U`` too may well be theirs."""
    first_lines = {
        move.text[0]: move.line for move in reversed(parsed.moves) if not move.text[1:2].isalnum()
    }
    for letter in "UD":
        if letter in first_lines and letter.lower() in first_lines:
            warning = Text(
                "this game mixes {small} with {letter}, and both are read as {letter}; "
                "for two layers, write {letter}w",
                small=letter.lower(),
                letter=letter,
            )
            parsed.warn(first_lines[letter.lower()], warning)


# Files


_HELD = 100


def read(path: str | os.PathLike[str], *, game: str | None = None) -> list[Record]:
    """The games in a record file, as :func:`loads` reads them."""
    return [entry.record() for entry in scan_file(path, game=game)]


def scan_file(path: str | os.PathLike[str], *, game: str | None = None) -> Iterator[UnplayedRecord]:
    """The games in a record file, unplayed, as :func:`scan` finds them."""
    data = disk.read(path, bytes, MAX_BYTES)
    try:
        yield from scan(data, game=game)
    except NotationError as error:
        raise disk.unreadable(path, error.text) from None


def last_unfinished(path: str | os.PathLike[str]) -> Record:
    """The last game in a file that can be played on, or else its last game."""
    entries, found = scan_file(path), None
    # A few at a time, from the last back: so few are played through, and few are held.
    while some := list(islice(entries, _HELD)):
        last = some[-1]
        open_games = (entry.record() for entry in reversed(some) if not entry.claims_result)
        found = next(filter(_is_unfinished, open_games), found)
    return found or last.record()


def _is_unfinished(record: Record) -> bool:
    game = record.game
    return bool(game and not record.error and not game.outcome() and game.ply < MAX_MOVES)


# The tags on how a game ended and who left it: applied to a game, and checked against it


_SYNONYMS = {
    **dict.fromkeys(("resign", "resigns", "resignation"), "resigned"),
    **dict.fromkeys(("agreement", "agreed draw"), "agreed"),
    **dict.fromkeys(("timeout", "time out", "time forfeit"), "time"),
    "forfeited": "forfeit",
    **dict.fromkeys(("normal", "unterminated", "*", "?", "-"), ""),
}

_DEPARTURE = re.compile(r"([1-6]) (resigned|time|away) after ([0-9]{1,5})")


def _take_over(game: Game, parsed: ParsedGame) -> None:
    """Tell *game*, whose moves are all played, who left it according to *parsed*."""
    players = game.rules.players
    seats = {str(seat) for seat in game.rules.seats if not game.start.outcome()}
    found: dict[str, Departure] = {}
    if tag := parsed.tags.get("departures"):
        for entry in filter(str.strip, re.split("[,;]", tag.text.lower())):
            match = _DEPARTURE.fullmatch(" ".join(entry.split()))
            is_possible = match and match[1] in seats and (players > 2 or match[2] == "away")
            if not match or not is_possible or match[1] in found:
                reason = Text(
                    "Departures says who left a game for three or more, as in "
                    '"2 resigned after 5, 3 time after 9", which {text} does not',
                    text=quoted(tag.text),
                )
                raise ParseError(tag.line, reason)
            found[match[1]] = Departure(int(match[1]), cast(Leaving, match[2]), int(match[3]))
    if tag := parsed.tags.get("takenover"):
        named = set(re.findall(r"[^\s,;+]+", tag.text))
        if not named <= seats or (named and players == 2):
            reason = Text(
                "TakenOver lists seats of a game for three or more, which {text} does not",
                text=quoted(tag.text),
            )
            raise ParseError(tag.line, reason)
        found |= {seat: Departure(int(seat)) for seat in sorted(named - found.keys())}
    game.restore_departures(found.values())


def _finish(game: Game, parsed: ParsedGame) -> None:
    """End *game*, whose moves are all played, as *parsed* says. A contradiction is a fault."""
    _take_over(game, parsed)
    claims = [
        (token, _claim(token, game))
        for token in (parsed.tags.get("result"), parsed.result)
        if token and token.text.strip()
    ]
    if termination := parsed.tags.get("termination"):
        _terminate(game, termination, next((c for _, c in claims if c != "*"), None))
    outcome = game.outcome()
    for token, claim in claims:
        if claim == result_of(game):
            continue
        if outcome is None:
            reason = Text(
                "the result is given as {claim}, but the moves don't end the game; "
                "add the missing moves, or a Termination tag ({endings})",
                claim=quoted(token.text),
                endings=", ".join(OFF_BOARD),
            )
            raise ParseError(token.line, reason)
        reason = Text(
            "the result is given as {claim}, but the game ends otherwise: {outcome}",
            claim=quoted(token.text),
            outcome=outcome.text,
        )
        if claim != "*":  # which claims nothing: moves were added to a game saved unfinished
            raise ParseError(token.line, reason)
        parsed.warn(token.line, reason)


def _claim(token: Token, game: Game) -> str:
    claim, players = parse_result(token.text), game.rules.players
    if claim is None or (claim.isdigit() and int(claim) > players):
        reason = Text(
            "a result is the winner's number (1 to {players}), draw or *, not {text}",
            players=players,
            text=quoted(token.text),
        )
        raise ParseError(token.line, reason)
    return claim


def _terminate(game: Game, tag: Token, claim: str | None) -> None:
    word = " ".join(tag.text.lower().split())
    word = _SYNONYMS.get(word, word)
    outcome = game.outcome()
    if not word or (outcome and word == outcome.reason):
        return
    if outcome:
        reason = Text(
            "Termination is {text}, but the moves end the game: {outcome}",
            text=quoted(tag.text),
            outcome=outcome.text,
        )
        raise ParseError(tag.line, reason)
    if word not in OFF_BOARD:
        reason = Text(
            "Termination is one of {endings}, not {text}",
            endings=", ".join(OFF_BOARD),
            text=quoted(tag.text),
        )
        raise ParseError(tag.line, reason)
    if game.rules.players > 2 and word in ("resigned", "time"):
        reason = Text(
            "with three or more players, Termination {text} ends no game: a computer takes "
            "the seat over, which the tag TakenOver records",
            text=quoted(tag.text),
        )
        raise ParseError(tag.line, reason)
    has_winner = game.rules.players == 2 and word != "agreed"
    if has_winner != (claim not in (None, "draw")):
        needed = Text("the winner's number") if has_winner else "draw"  # as it is typed
        reason = Text(
            "with Termination {text}, Result must be {needed}", text=quoted(tag.text), needed=needed
        )
        raise ParseError(tag.line, reason)
    end_off_board(game, word, int(claim) if claim and has_winner else None)


# A list of moves by itself, as typed on a command line or at a prompt


def read_moves(start: Position, text: str) -> Game:
    """The game that the move list *text* plays from *start*, checked as a record's moves are.

    >>> from cubeline import load
    >>> read_moves(load("cage").start(), "1. r1 b3 (1... b1) 2. U $1").moves
    ('r1', 'b3', 'U')
    """
    game, parsed = Game(start), _parse_moves(text)
    if parsed.result and not parsed.fault and not _is_score(parsed.result.text):
        parsed.moves.append(parsed.result)  # to be refused by name
    try:
        _play(game, parsed)
    except ParseError as fault:
        raise CubelineError(fault.reason) from None
    return game


def check_numbers(game: Game, text: str) -> None:
    """Refuse *text*, the next moves of *game*, if its move numbers disagree with them.

    Text with other words in it, such as the commands of a prompt, is let through.
    """
    parsed = _parse_moves(text)
    if all(is_move(move.text) for move in parsed.moves):
        numbers = [number._replace(ply=number.ply + game.ply) for number in parsed.numbers]
        if wrong := number_mismatch(numbers, game.start, game.ply + len(parsed.moves)):
            raise NotationError(wrong.reason)


def split_moves(text: str) -> Iterator[str]:
    """The words of a move list, without separators, move numbers, annotations and a final score.

    Nothing is judged here: what is no move is handed on too, for ``Game.play`` to refuse.

    >>> list(split_moves("1. r1, b3; 2.U’ {a twist} 1-0"))
    ['r1', 'b3', 'U’']
    """
    held = ""  # a number or a score: only what follows shows whether it is in its place
    is_first = is_bare = True
    for word in _words(text):
        is_move_number = is_bare and held.isdigit() and not word.isdigit()
        if held and not is_move_number:
            yield held
        if is_first:
            is_first, is_bare = False, word.isdigit() and word[0] != "0"
        held = word if word.isdigit() or _is_score(word) else ""
        if not held:
            yield word
    if held.isdigit():
        yield held


def _tokens(text: str) -> Iterator[Token]:
    for token in Scanner(text, titles=False):
        if token.kind == "tag":  # whole, so that its value is never taken for a move
            yield Token("word", f'[{token.name} "{token.text}"]', token.line)
        else:
            yield token


def _parse_moves(text: str) -> ParsedGame:
    parsed = ParsedGame()
    for token in _tokens(text):
        parsed.add(token)
        if parsed.fault:
            break
    return parsed


def _words(text: str) -> Iterator[str]:
    after_number = False
    for token in _tokens(text):
        if token.kind not in ("comment", "variation", "hidden game", "empty cell"):
            number, word = split_number(token.text)
            if word and not ((number or after_number) and is_dots(word)):
                yield word
            after_number = bool(number) and not word
        if token.kind in ("unclosed", "too deep"):
            return


def _is_score(word: str) -> bool:
    """Whether *word* is a result such as ``1-0`` or ``*``, which can be nothing else."""
    return not (word.isalpha() or word.isdigit()) and parse_result(word) is not None
