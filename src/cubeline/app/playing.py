"""Taking turns in a game in hand, which need not be saved, and finding and keeping such a game.

:mod:`cubeline.app.games` does the same for a stored game, and adds the replies. No reply model is
loaded here, so a game in the terminal starts quickly. Undo, draw and resign are the session's own.
"""

from contextlib import suppress
from typing import Unpack

from cubeline import bots, records
from cubeline.app.user import User
from cubeline.bots.player import ThinkOptions
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.links.turns import LinkGame
from cubeline.rules import Move, Rules, load
from cubeline.rules.catalogue import preset_of
from cubeline.session import GameSession
from cubeline.steps import Slices, quietly
from cubeline.storage.database import MissingError, StaleError, StorageError
from cubeline.storage.games import SavedGame


def move(session: GameSession, text: str) -> Move:
    """Play a person's move."""
    session.check_unlocked()
    _check_turn(session)
    if session.level_to_move and not session.game.outcome():
        raise CubelineError(Text("it is the computer's turn"))
    return session.play(text)


def computer_level(session: GameSession) -> str:
    """The level of the computer that is to move. It is an error if none is."""
    with session.names.rewording():
        session.check_going_on()
        _check_turn(session)
    if not (level := session.level_to_move):
        raise CubelineError(Text("it is a person's turn, not the computer's"))
    return level


def _check_turn(session: GameSession) -> None:
    if link := LinkGame.of(session):
        link.check_turn()


def check_resumable(session: GameSession) -> None:
    """Refuse a game that cannot go on with all its players at one terminal."""
    session.check_unlocked()
    if LinkGame.of(session):
        raise CubelineError(Text("this game is played by link; open it under My games in the app"))


def computer_move(session: GameSession, **options: Unpack[ThinkOptions]) -> Slices[Move]:
    """Have the computer whose turn it is choose its move, and play it."""
    choice = yield from quietly(bots.thinking(session.game, computer_level(session), **options))
    return session.play(choice.move)


def keep(user: User, session: GameSession, saved: SavedGame | None) -> SavedGame:
    """Store *session* in place of *saved*, or as a new game if that was changed or deleted."""
    session.unrated = session.unrated or "elsewhere"  # the terminal does not say who is playing
    if saved:
        try:
            return user.games.save(saved)
        except (StaleError, MissingError):
            same = stored_copy(user, session)
            if same and same.id == saved.id:  # as after Ctrl-C in mid-save
                return SavedGame(same.id, same.revision, session)
    return user.games.add(session)


def stored_copy(user: User, session: GameSession) -> SavedGame | None:
    """The user's game that has the very same record, as far as the database can be read."""
    with suppress(StorageError, MissingError):
        if game_id := user.games.find(records.dumps(session.record())):
            return user.load_game(game_id)
    return None


def latest_unfinished(user: User, rules: Rules | None = None) -> SavedGame | None:
    """The game to go on with: the latest of all, or of those with these *rules*."""
    for summary in user.games.summaries(unfinished=True):
        if not summary.link and (rules is None or is_game(rules, load(summary.game))):
            return user.load_game(summary.id)
    return None


def is_game(wanted: Rules, saved: Rules) -> bool:
    """Whether *saved* is the game *wanted*. A bare name stands for any of its options."""
    return wanted == saved or wanted.name == preset_of(saved)
