"""Starting, playing and keeping games, and their record files.

Every change names the revision that it was made against, and is refused with a ``StaleError`` if
the game has changed since. So two tabs, or a tab and a terminal, cannot overwrite each other.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import get_args

from cubeline import disk, records
from cubeline.app import pacing, playing, profiles, ratings, views
from cubeline.app.requests import (
    ChangeRequest,
    MoveRequest,
    NewGameRequest,
    ResignRequest,
    SetupRequest,
)
from cubeline.app.user import User
from cubeline.app.views import File
from cubeline.errors import CubelineError
from cubeline.i18n import Text, sentence
from cubeline.links import turns
from cubeline.links.turns import LinkGame
from cubeline.rules import Game, Move
from cubeline.rules.catalogue import preset_of
from cubeline.session import PROFILES_TAG, GameSession
from cubeline.steps import Steps
from cubeline.storage import transfer
from cubeline.storage.games import MAX_GAMES, SavedGame


def start(user: User, request: NewGameRequest) -> views.GameView:
    """Start a game, and keep it."""
    return _begin(user, request.session())


def _begin(user: User, session: GameSession) -> views.GameView:
    profiles.seat(user, session)
    session.unrated = ratings.why_unrated(user, session)
    return show(user, user.games.add(session))


def look(user: User, request: SetupRequest) -> views.GameView:
    """Show a game or a position without keeping it. This is how a shared link is opened."""
    return views.game(request.session(), user.language, None, 0)


def threats(user: User, request: SetupRequest) -> list[views.WarningView]:
    """What to warn the player to move of, which counts as help if there is anything."""
    session = request.session()
    if found := views.warnings(session, user.language):
        ratings.note_help(user, Game(session.game.position), "warning")
    return found


def open_game(user: User, game_id: str) -> views.GameView:
    """A saved game as it stands."""
    return show(user, user.load_game(game_id))


def list_games(
    user: User, offset: int = 0, limit: int = 50, *, under_way: bool = False
) -> views.LibraryView:
    """A page of the user's games, latest first, and their score against each level.

    With *under_way*, only the games that have begun and can go on are listed.
    """
    scores = user.games.scores()
    listed = user.games.summaries(offset, limit, unfinished=under_way, begun=under_way)
    return views.LibraryView(
        games=[views.summary(stored) for stored in listed],
        total=user.games.count(),
        scores=[
            views.ScoreView(level=level, wins=n["win"], draws=n["draw"], losses=n["loss"])
            for level in get_args(views.Level)
            if (n := scores.get(level))
        ],
    )


def delete(user: User, game_id: str) -> None:
    """Delete a game for good."""
    user.games.remove(game_id)


def rematch(user: User, game_id: str) -> views.GameView:
    """Start another game, in which everyone moves up a seat with their colours and handicap.

    A game by link has only one rematch, which is opened if it has been started.
    """
    session = user.load_game(game_id).session
    if not (link := LinkGame.of(session)):
        return _begin(user, session.rematch())
    again, series = link.rematch(), user.games.linked(link.series)
    for other_id, other in series:
        if (other.round, other.seat) == (again.round, again.seat):
            return open_game(user, other_id)
    return show(user, user.games.add_linked(again.session, link.series, len(series)))


def move(user: User, game_id: str, request: MoveRequest) -> views.GameView:
    """Play a person's move. A computer's reply is a separate request: :func:`computer_move`."""
    return _change(user, game_id, request, lambda session: playing.move(session, request.move))


def undo(user: User, game_id: str, request: ChangeRequest) -> views.GameView:
    """Take back the last thing that a person did: a move, a resignation or a draw."""
    return _change(user, game_id, request, lambda session: _in_hand(session).undo())


def redo(user: User, game_id: str, request: ChangeRequest) -> views.GameView:
    """Restore what the last undo took back."""
    return _change(user, game_id, request, GameSession.redo)


def agree_draw(user: User, game_id: str, request: ChangeRequest) -> views.GameView:
    """End the game in a draw. Computers always agree."""
    return _change(user, game_id, request, lambda session: _in_hand(session).agree_draw())


def resign(user: User, game_id: str, request: ResignRequest) -> views.GameView:
    """A person gives up. With three or more players, a computer takes the seat over."""
    return _change(user, game_id, request, lambda session: _in_hand(session).resign(request.player))


def computer_move(user: User, game_id: str, request: ChangeRequest) -> Steps[views.GameView]:
    """Have the computer whose turn it is move. If the game changes meanwhile, it does not.

    A caller that shares its cores out by level runs the three parts itself:
    :func:`computer_turn`, the search, and :func:`play_chosen`.
    """
    saved = user.load_game(game_id, request.revision)
    yield from playing.computer_move(saved.session)
    yield (game := show(user, user.games.save(saved)))
    return game


def computer_turn(user: User, game_id: str, request: ChangeRequest) -> tuple[SavedGame, str]:
    """A game in which a computer is to move, and that computer's level."""
    saved = user.load_game(game_id, request.revision)
    return saved, playing.computer_level(saved.session)


def play_chosen(user: User, saved: SavedGame, chosen: Move) -> SavedGame:
    """Play and save the move that the computer has chosen in *saved*."""
    saved.session.play(chosen)
    return user.games.save(saved)


def show(user: User, saved: SavedGame) -> views.GameView:
    """The reply that holds a saved game."""
    if saved.session.game.ply > pacing.LONG_GAME:
        pacing.expect_long_work()
    shown = views.game(saved.session, user.language, saved.id, saved.revision)
    shown.rating = None if shown.link else ratings.of_game(user, saved)
    return shown


def _in_hand(session: GameSession) -> GameSession | LinkGame:
    """What says who may undo, resign or draw: by link, that is only this copy's person."""
    return LinkGame.of(session) or session


def _change(
    user: User, game_id: str, request: ChangeRequest, change: Callable[[GameSession], object]
) -> views.GameView:
    saved = user.load_game(game_id, request.revision)
    with saved.session.names.rewording():
        change(saved.session)
    return show(user, user.games.save(saved))


# Games in and out, as record files.


#: An imported game's record, in bytes. The longest game takes a quarter of it.
MAX_RECORD = 256 * 1024
#: The faults listed for one import.
MAX_PROBLEMS = 50

_GAME_TAG = re.compile(r"(?i)\[\s*+game\b")
_EXPORT_BATCH = 50  # games


def export_game(user: User, game_id: str) -> File:
    """A game's record. It is for anyone to read, so it claims no seat for a link or profile."""
    session = user.load_game(game_id).session
    for tag in (turns.TAG, PROFILES_TAG):
        session.tags.pop(tag, None)
    names = [(seat.name or seat.level or "")[:20] for seat in session.seats]
    words = (preset_of(session.game.rules), *names)
    return File(records.dumps(session.record()).encode(), "text/plain", "txt", words)


def export_games(user: User) -> Iterator[str]:
    """The text of one file with all the user's games, oldest first, a few games at a time."""
    texts = transfer.exported(user.games)
    while batch := "".join(f"{text}\n" for text in islice(texts, _EXPORT_BATCH)):
        yield batch


def import_games(user: User, data: bytes, game: str | None = None) -> views.ImportView:
    """Keep the sound games of a record file, but for those that are kept already.

    *game* names the game of a bare list of moves.
    """
    sound: dict[int, transfer.ImportedGame] = {}
    faults: list[Text] = []
    doubts: list[Text] = []
    for number, record in enumerate(_read(data, game), start=1):
        if record.error:
            faults.append(record.error.text)
            continue
        try:
            sound[number] = _incoming(record)
        except CubelineError as error:
            faults.append(Text("game {number}: {why}", number=number, why=error.text))
        doubts += [Text("game {number}, {why}", number=number, why=w) for w in record.warnings]
    if not sound:
        raise CubelineError(Text("nothing was imported: {why}", why=faults[0]))
    merged, numbers = transfer.merge(user.games, list(sound.values())), list(sound)
    doubts += [
        Text(
            "game {number}: you have changed this game since it was exported, "
            "and your version is kept",
            number=numbers[index],
        )
        for index in merged.changed
    ]
    problems = faults + doubts
    if (more := len(problems) - MAX_PROBLEMS) > 0:
        problems[MAX_PROBLEMS:] = [Text("problems not listed here: {n:,}", n=more)]
    return views.ImportView(
        games=[views.summary(stored) for stored in merged.games],
        known=merged.known,
        problems=[sentence(problem, user.language) for problem in problems],
    )


def _read(data: bytes, game: str | None) -> Iterator[records.Record]:
    text = disk.text_of(data)
    tags = len(_GAME_TAG.findall(text))  # counted first, since playing them through takes a while
    if tags > MAX_GAMES:
        raise CubelineError(
            Text("a file to import has at most {limit:,} games; split this one", limit=MAX_GAMES)
        )
    if not tags and game is None and text.strip():
        raise CubelineError(
            Text('the file does not say which game it is; start it with a line like [Game "cage"]')
        )
    return records.iter_records(text, game=game)


def _incoming(record: records.Record) -> transfer.ImportedGame:
    incoming = transfer.ImportedGame.of(record)
    check_record_size(str(incoming.row["record"]))
    return incoming


def check_record_size(record: str) -> None:
    """Refuse to import a game whose *record* is too long."""
    if len(record.encode()) > MAX_RECORD:
        raise CubelineError(
            Text("it is over {kb} KB with its tags and comments; shorten them", kb=MAX_RECORD >> 10)
        )
