"""Bringing together the comments and side lines of two copies of a game, as an import does."""

from cubeline import records
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.records.variations import Annotations

#: Notes may not take a record past so many bytes. That leaves room for the longest game's moves
#: within what an import accepts.
MAX_ANNOTATED = 192 * 1024


def notes_in(record: str) -> str:
    """What follows a stored record's tags, if that has a comment or a side line."""
    moves = record.partition("\n\n")[2]
    return moves if "{" in moves or "(" in moves else ""


def check_growth(record: str, *before: str) -> None:
    """Refuse a *record* that notes have made too long, and longer than it was *before*."""
    if len(record.encode()) > max(MAX_ANNOTATED, *(len(each.encode()) for each in before)):
        raise CubelineError(
            Text(
                "a game has at most {kb} KB with its comments and side lines; delete some",
                kb=MAX_ANNOTATED >> 10,
            )
        )


def with_notes(record: str, copy: str) -> str:
    """The stored *record*, with the comments and side lines that only its *copy* has."""
    if notes_in(copy) in ("", notes_in(record)):
        return record
    own, other = records.loads(record)[0], records.loads(copy)[0]
    if own.error or other.error or not (own.game and other.game):
        return record
    if own.game.start != other.game.start:
        return record
    before = Annotations(own.game.moves, own.comments, own.variations)
    after = before.with_those_of(Annotations(other.game.moves, other.comments, other.variations))
    if after == before:
        return record
    _, own.comments, own.variations = after
    joined = records.dumps(own)
    check_growth(joined, record, copy)
    return joined
