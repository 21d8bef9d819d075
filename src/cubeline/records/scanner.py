"""The first step in reading a record: cutting its text into tokens, in one pass.

The tokens are tags, comments, variations, words and titles. ``parser`` shares them out among games.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from cubeline.records.record import (
    DERIVED_TAGS,
    DOUBLE_QUOTES,
    MAX_NESTING,
    TAG_NAME,
    tag_name,
    unescape,
)
from cubeline.records.variations import MAX_VARIATIONS
from cubeline.rules.move import fold

# Words, and how a line of moves is told from a title


#: What separates words, for use in a character class. A byte-order mark lands between two games
#: when their files are joined.
_GAP = r"\s,;|\ufeff\u200b\u2060"
#: What people write in place of a move, and rule lines with.
_DOTS, _DASHES = ".…", "-–—_"
#: A move number in round brackets, which opens no variation.
_BRACKETED_NUMBER = re.compile(r"\([0-9]{1,6}\.*+\)[.…]*+")

_WORD = re.compile(rf"[^{_GAP}]+")
_NUMBER = re.compile(r"\(?[0-9]{1,6}(?:[.):…]+|(?=[A-Za-z]))")
_GLYPH = re.compile(r"\$[0-9]{1,3}")
_BRACKET = re.compile(rf"{_BRACKETED_NUMBER.pattern}|[()]")
_RESULTS = {
    **{str(seat): str(seat) for seat in range(1, 7)},
    **dict.fromkeys(("draw", "drawn", "tie", "1/2-1/2", "½-½", "1/2", "½", "0.5-0.5"), "draw"),
    "1-0": "1",
    "0-1": "2",
    "*": "*",
}
# A move of any game, except the turn "A", with which so many titles begin.
_MOVE = re.compile(r"[roybgw][1-8]|[a-e]{1,2}[1-5]|(?:[ud]w?|[b-e])'?|a'|flip")
_SLIP = re.compile(r"\S{1,3}|[a-z]{1,3}[0-9]{1,2}'?|[flip]{3,5}")


def parse_result(word: str) -> str | None:
    """The winner's number, ``draw`` or ``*``, if *word* spells a result."""
    return _RESULTS.get("".join(word.lower().split()).replace("–", "-"))


def split_number(word: str) -> tuple[str, str]:
    """The move number that *word* starts with, as written, and the rest. Either may be empty.

    >>> split_number("12...r1!?"), split_number("1-0")
    (('12...', 'r1'), ('', '1-0'))
    """
    if len(word) > 1 and word[0] == word[-1] == '"':  # as a spreadsheet quotes its cells
        word = word[1:-1]
    if word.isalnum() and not word[0].isdigit():
        return "", word
    if word.endswith(".0") and is_digits(word[:-2]):  # as a table of floats has its numbers
        return "", word[:-2]
    if word.startswith("```"):  # the fence of a pasted code block, perhaps with its language
        word = word.lstrip("`")
        if word.isalpha() and not is_move(word):
            return "", ""
    number = ""
    if not parse_result(word) and (match := _NUMBER.match(word)):
        number, word = match[0], word[match.end() :]
    if not word.strip("="):  # as an annotator marks a level position
        return number, ""
    return number, word if is_placeholder(word) else word.rstrip("!?+#.") or word


def is_placeholder(word: str) -> bool:
    """Whether *word* is only dots or dashes."""
    return bool(word) and not word.strip(_DOTS + _DASHES)


def is_dots(word: str) -> bool:
    """Whether *word* is only dots, as stand for the earlier moves of a round."""
    return bool(word) and not word.strip(_DOTS)


def may_be_punctuation(word: str) -> bool:
    """Whether the placeholder *word* is dots or one dash, which people also put between moves."""
    return is_dots(word) or word in ("-", "–", "—")


def is_digits(word: str) -> bool:
    """Whether *word* could be a move number with nothing after it."""
    return word.isascii() and word.isdigit() and len(word) <= 6


def holds_move(text: str) -> bool:
    """Whether any word of *text* can hardly be anything but a move."""
    return any(_is_long_move(word) for word in _words(re.sub(r"[()\[\]]", " ", text)))


def classify(line: str) -> Literal["moves", "doubtful", "prose"]:
    """What *line* looks like. A doubtful one could be mistyped moves or a very short title."""
    line = _GLYPH.sub(" ", line)
    if "(" in line:
        main_line = _without_variations(line)
        found = _words(main_line)
        if not found or (any(map(_MOVE.fullmatch, found)) and _classify(main_line) == "moves"):
            return "moves"
    return _classify(line)


def _classify(line: str) -> Literal["moves", "doubtful", "prose"]:
    words = _words(line)
    if len(words) > 1 and _is_long_move(words[0]):
        # "Flip night" may be a title; "1. flip nihgt" and "r1 b9" are not.
        is_numbered = bool(_NUMBER.match(line.lstrip()))
        is_wordy = not all(map(_SLIP.fullmatch, words[1:]))
        is_alone = not any(map(_is_long_move, words[1:]))
        return "doubtful" if is_wordy and is_alone and not is_numbered else "moves"
    if 2 * sum(1 for word in words if _MOVE.fullmatch(word)) >= len(words):
        return "moves"
    return "doubtful" if all(_SLIP.fullmatch(word) for word in words) else "prose"


def _words(line: str) -> list[str]:
    """The words of *line* that are neither numbers, results nor placeholders, folded."""
    return [
        word
        for written in _WORD.findall(line)
        if (word := fold(split_number(written)[1]))
        and not (parse_result(word) or is_placeholder(word) or (word.isdigit() and len(word) < 4))
    ]


def _without_variations(line: str) -> str:
    kept, depth, at = [], 0, 0
    for bracket in _BRACKET.finditer(line):
        if bracket[0] == "(":
            if not depth:
                kept.append(line[at : bracket.start()])
            depth += 1
        elif bracket[0] == ")" and depth:
            depth, at = depth - 1, bracket.end()
    return " ".join(kept if depth else [*kept, line[at:]])


def is_move(word: str) -> bool:
    """Whether *word* is a move of any game."""
    return _MOVE.fullmatch(fold(word)) is not None


def _is_long_move(word: str) -> bool:
    return len(word) > 1 and _MOVE.fullmatch(word) is not None


# Tokens

_LONGEST_TITLE = 1000
#: The round brackets of a game that are noted. It is generous, as a line may be written twice.
MAX_BRACKETS = 8 * MAX_VARIATIONS
_SINGLE_QUOTES = "'‘’‚"
_ELLIPSES = ("..", "...", "…")
_BLANK = r"[^\S\n]"


_NEXT = re.compile(
    rf"(?P<glyph>\$[0-9]{{1,3}})|{_BRACKETED_NUMBER.pattern}"
    rf"|[\[{{}}($]|[^{_GAP}\[{{}}($]+"
)
_REST_OF_LINE = re.compile(r"[^\n]*+")
_NO_WORDS = re.compile(r"(?m)(?:[-–—_=.…|,;:+\"]|[^\S\n])++$")
_RULED = re.compile(r"[-–—_=]{3}|\.{4}|- - -|-:?\|")
_EMPTY_CELL = re.compile(r'([,;|])(?:[^\S\n]|"")*+\1')
_TAG_OPEN = re.compile(
    rf"\[{_BLANK}*+((?i:player{_BLANK}[1-6])|{TAG_NAME.pattern}){_BLANK}*+[:=]?{_BLANK}*+"
)
_SURE_TAG = re.compile(rf"\[\s*+(?:(?i:game)\b|[\w.-]++\s*+[{DOUBLE_QUOTES}])")
_NEXT_SURE_TAG = re.compile(rf"\n{_BLANK}*+%[^\n]*+|(?P<end>{_SURE_TAG.pattern})")
_SWALLOWED_TAG = re.compile(rf'\[\w++{_BLANK}++"')
_BARE_VALUE = re.compile(rf"([^\[\]\n{DOUBLE_QUOTES}]*+)\]")
# In the patterns that end a value or a comment, an escape matches too, so as to be stepped over.
_VALUE_ENDS = {
    quote: re.compile(rf'\\[\\"]|(?P<end>[{quotes}]{_BLANK}*+\]|\n)')
    for quotes in (DOUBLE_QUOTES, _SINGLE_QUOTES)
    for quote in quotes
}
_COMMENT_END = re.compile(r"\\[\\{}]|(?P<end>[{}])")
_IN_VARIATION = re.compile(
    rf"\n{_BLANK}*+%[^\n]*+|\\[\\{{}}]|(?P<end>[(){{}}]|{_SURE_TAG.pattern})"
)
# Where moves are numbered "1)", the bracket of such a number closes no variation.
_NUMBER_BEFORE_BRACKET = re.compile(rf"[{_GAP}][0-9]{{1,6}}\Z")
_WORD_AFTER_BRACKET = re.compile(r"[\s.…]{0,80}+([^\s,;()$!?{]{1,5})")
_GAME_TAG = re.compile(rf"(?im)^{_BLANK}*+\[game{_BLANK}*+[{DOUBLE_QUOTES}]")


class Token(NamedTuple):
    """A piece of a record, and the line that it starts on. Only tags have a *name*."""

    kind: Literal[
        "tag",
        "broken tag",
        "word",
        "comment",
        "variation",
        "hidden game",  # a comment holds a Game tag
        "unclosed",  # the text is the bracket that opened it
        "too deep",
        "empty cell",  # between two words of a line
        "filler",  # a line of dashes that is too short to be a ruled line
        "prose",
        "doubtful",
    ]
    text: str
    line: int
    name: str = ""
    #: In a variation, whose text is as it was written, where each of its round brackets is.
    brackets: tuple[int, ...] = ()


class Scanner:
    """The tokens of *text*. With *titles*, a line that doesn't look like moves is one token."""

    def __init__(self, text: str, *, line: int = 1, titles: bool = True) -> None:
        self._text = text
        self._first_line = line
        self._titles = titles
        self._at = 0
        self._numbers_end_in_bracket = False

    def __iter__(self) -> Iterator[Token]:
        text, line, counted = self._text, self._first_line, 0
        after_word = None  # where the latest token ended, if it was a word of this line
        while match := _NEXT.search(text, self._at):
            start, word = match.start(), match[0]
            starts_line = self._at == 0 or text.find("\n", self._at, start) >= 0
            line += text.count("\n", counted, start)
            counted, self._at = start, match.end()
            if starts_line:
                after_word = None
                if word[0] == "%":
                    self._take(_REST_OF_LINE, start)
                    continue
                if word not in _ELLIPSES and (filler := self._take(_NO_WORDS, start)):
                    if is_placeholder(word) and not _RULED.search(filler):
                        yield Token("filler", word, line)
                    continue
            if word == '""':
                continue
            before, after_word = after_word, None
            # No comment's search for its end stops at an escaped brace, so if one could open a
            # comment, a file full of them would be searched again and again.
            if word == "{" and text[start - 1 : start] != "\\":
                yield from self._comment(line)
            elif word == "[":
                tag = self._tag(start, line)
                # A title may begin with a bracket too: "[Draft] Club night".
                maybe_title = tag.kind == "broken tag" and tag.name not in DERIVED_TAGS
                yield (maybe_title and starts_line and self._title(start, line)) or tag
            elif starts_line and (title := self._title(start, line)):
                yield title
            elif word == "(":
                yield from self._variation(start, line)
            elif not match["glyph"]:
                if before and start > before + 1 and _EMPTY_CELL.search(text, before, start):
                    yield Token("empty cell", "", line)
                if word[0].isdigit():
                    self._numbers_end_in_bracket = ")" in word
                after_word = self._at
                yield Token("word", word, line)

    def skip_to_tag(self) -> None:
        """Pass over the rest of a game that cannot be read any further."""
        match = self._find_end(_NEXT_SURE_TAG, self._at)
        self._at = match.start() if match else len(self._text)

    def _take(self, pattern: re.Pattern[str], start: int) -> str:
        """Pass over what *pattern* matches at *start*, if it does, and return that."""
        match = pattern.match(self._text, start)
        if match is None:
            return ""
        self._at = match.end()
        return match[0]

    def _title(self, start: int, line: int) -> Token | None:
        if not self._titles:
            return None
        title = self._text[start : start + _LONGEST_TITLE].partition("\n")[0]
        if len(title) == _LONGEST_TITLE or "{" in title or _SURE_TAG.search(title):
            return None
        kind = classify(title)
        if kind == "moves":
            return None
        self._at = start + len(title)
        return Token(kind, title, line)

    def _comment(self, line: int) -> Iterator[Token]:
        # Stopping at the next "{" keeps a forgotten "}" from hiding the moves in between.
        end = self._find_end(_COMMENT_END, self._at)
        if end is None or end[0] == "{":
            yield Token("unclosed", "{", line)
            return
        body, self._at = self._text[self._at : end.start()], end.end()
        if _GAME_TAG.search(body):
            yield Token("hidden game", "", line)
        yield Token("comment", unescape(body.strip()), line)

    def _variation(self, start: int, line: int) -> Iterator[Token]:
        """The whole of a variation, with its brackets and all that lies within."""
        depth, in_comment, brackets = 1, False, [0]
        while mark := self._find_end(_COMMENT_END if in_comment else _IN_VARIATION, self._at):
            outer = depth
            if mark[0] == ("}" if in_comment else "{"):
                in_comment = not in_comment
            elif mark[0] == "(":
                depth += 1
            elif mark[0] != ")":
                self._at = mark.start()
                break
            elif not self._ends_move_number(mark.start()):
                depth -= 1
            self._at = mark.end()
            if depth != outer and len(brackets) <= MAX_BRACKETS:
                brackets.append(mark.start() - start)
            if depth > MAX_NESTING:
                yield Token("too deep", "(", line)
                return
            if not depth:
                body = self._text[start : self._at]
                if _GAME_TAG.search(body):
                    yield Token("hidden game", "", line)
                yield Token("variation", body, line, brackets=tuple(brackets))
                return
        yield Token("unclosed", "{" if in_comment else "(", line)

    def _ends_move_number(self, at: int) -> bool:
        return bool(
            self._numbers_end_in_bracket
            and _NUMBER_BEFORE_BRACKET.search(self._text, max(at - 7, 0), at)
            and (after := _WORD_AFTER_BRACKET.match(self._text, at + 1))
            and is_move(after[1])
        )

    def _tag(self, start: int, line: int) -> Token:
        text, name = self._text, ""
        if opening := _TAG_OPEN.match(text, start):
            name, at = tag_name(opening[1]), opening.end()
            if ends := _VALUE_ENDS.get(text[at : at + 1]):
                end = self._find_end(ends, at + 1)
                # A value with a tag in it has lost its own end, and may have moves in it too.
                if end and end[0] != "\n" and not _SWALLOWED_TAG.search(text, at, end.start()):
                    self._at = end.end()
                    return Token("tag", unescape(text[at + 1 : end.start()]), line, name)
            elif is_move(name):  # [r1 b3]
                name = ""
            elif (bare := _BARE_VALUE.match(text, at)) and bare[1].strip():
                self._at = bare.end()
                return Token("tag", bare[1].strip(), line, name)
        return Token("broken tag", self._take(_REST_OF_LINE, start), line, name)

    def _find_end(self, pattern: re.Pattern[str], at: int) -> re.Match[str] | None:
        return next((match for match in pattern.finditer(self._text, at) if match["end"]), None)
