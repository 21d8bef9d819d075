"""The analysis board's side lines and comments, which are kept in a saved game's record.

A change names its move by the moves that lead to it, and no revision. So it still applies when the
game has gone on in another tab, and it leaves alone whatever else was noted there.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field

from cubeline import records
from cubeline.app import pacing, ratings
from cubeline.app.requests import RequestModel, SetupRequest
from cubeline.app.user import User
from cubeline.app.views import View
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.records.variations import (
    MAX_VARIATIONS,
    Annotations,
    Variation,
    join_comments,
    shared_moves,
)
from cubeline.rules import Game
from cubeline.session import GameSession
from cubeline.storage.annotations import check_growth
from cubeline.storage.database import StaleError

#: The characters of a comment that is typed on the board.
MAX_COMMENT = 10_000

_ATTEMPTS = 3

_Moves = Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=records.MAX_MOVES)]


class NoteRequest(RequestModel):
    """One thing done on the analysis board."""

    action: Literal["add", "comment", "promote", "delete"] = Field(
        description="`add` keeps the line, and `comment` comments on its last move too. `promote` "
        "puts it before the other side lines. `delete` takes away its last move and all after it."
    )
    moves: _Moves = Field(description="From the game's start. With none, a comment opens the game.")
    comment: str = Field("", max_length=MAX_COMMENT, description="Empty to take it away.")
    replaces: str = Field(
        "", description="The comment as the writer last saw it. Any other words there are kept."
    )


class AnnotatedGameRequest(SetupRequest):
    """A game to keep, and what has been noted about it."""

    notes: list[NoteRequest] = Field(max_length=4 * MAX_VARIATIONS)


class LineView(View):
    """A line of play with its comments."""

    ply: int = Field(description="How many of the game's moves come before `moves`.")
    moves: list[str]
    comments: dict[int, str] = Field(description="By the number of moves from the game's start.")


class NotesView(View):
    """A saved game's own moves, and its side lines."""

    id: str
    game: LineView
    variations: list[LineView]


def open_notes(user: User, game_id: str) -> NotesView:
    """The comments and side lines of a saved game."""
    return _shown(game_id, user.load_game(game_id).session)


def save_analysis(user: User, request: AnnotatedGameRequest) -> NotesView:
    """Keep an analysis that belongs to no saved game yet, as a new one."""
    pacing.expect_long_work()
    session = request.session()
    for change in pacing.in_slices(request.notes):
        _apply(session, change)
    check_growth(records.dumps(session.record()), "")
    return _shown(user.games.add(session).id, session)


def note(user: User, game_id: str, request: NoteRequest) -> None:
    """Change a saved game's notes. Its moves stay, so a game from a room may have notes too."""
    for _ in range(_ATTEMPTS - 1):
        with suppress(StaleError):
            return _note(user, game_id, request)
    return _note(user, game_id, request)


def _note(user: User, game_id: str, request: NoteRequest) -> None:
    saved = user.load_game(game_id)
    before, lines = records.dumps(saved.session.record()), saved.session.variations
    _apply(saved.session, request)
    if request.action != "delete" and saved.session.variations != lines:
        ratings.note_help(user, Game(saved.session.game.start, request.moves), "analysis")
    after = records.dumps(saved.session.record())
    if after != before:
        check_growth(after, before)
        with user.database.writing() as connection:
            user.games.annotate(connection, game_id, saved.revision, after)


def _apply(session: GameSession, request: NoteRequest) -> None:
    own = session.game.moves
    path = _played(session.game, request.moves)
    ply = shared_moves(own, path)
    line, lines = Variation(ply, path[ply:]), session.variations
    if request.action == "promote":
        lines = (line, *lines)
    elif request.action == "delete":
        if not line.moves:
            raise CubelineError(Text("this move was played in the game; take it back there"))
        lines = tuple(_cut(each, line) for each in lines)
    elif request.action == "add":
        lines = (*lines, line)
    elif not line.moves:
        session.comments = _commented(session.comments, ply, request)
    else:  # a comment is with the first line that passes its move
        lines = (*lines, line)
        at = next(n for n, each in enumerate(lines) if _passes(each, line))
        changed = lines[at]._replace(comments=_commented(lines[at].comments, len(path), request))
        lines = (*lines[:at], changed, *lines[at + 1 :])
    _, session.comments, session.variations = Annotations(own, session.comments, lines).arranged()


def _played(game: Game, moves: Sequence[str]) -> tuple[str, ...]:
    """*moves* as they are spelt in a record. They must be legal from the start of *game*."""
    if len(moves) > pacing.LONG_GAME:
        pacing.expect_long_work()
    return Game(game.start, pacing.in_slices(moves)).moves


def _passes(line: Variation, through: Variation) -> bool:
    return line.ply == through.ply and line.moves[: len(through.moves)] == through.moves


def _cut(line: Variation, at: Variation) -> Variation:
    return line._replace(moves=at.moves[:-1]) if _passes(line, at) else line


def _commented(comments: Mapping[int, str], ply: int, request: NoteRequest) -> dict[int, str]:
    others = dict(comments)
    stored, seen, said = others.pop(ply, ""), request.replaces.strip(), request.comment.strip()
    if stored.strip() not in (seen, said):  # it has been changed elsewhere
        unseen = [line for line in stored.split("\n") if line not in seen.split("\n")]
        said = join_comments("\n".join(unseen), said)
    return others | {ply: said} if said else others


def _shown(game_id: str, session: GameSession) -> NotesView:
    return NotesView(
        id=game_id,
        game=LineView(ply=0, moves=list(session.game.moves), comments=session.comments),
        variations=[LineView.of(line) for line in session.variations],
    )
