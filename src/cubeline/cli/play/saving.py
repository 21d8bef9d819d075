"""Opening a game for ``play``, and saving it as it goes: in the database, and in a file if named.

Nothing that something else has written is ever replaced.
"""

import os
from contextlib import suppress
from pathlib import Path
from time import monotonic

from cubeline import records
from cubeline.app import playing
from cubeline.app.user import SavedGame, User
from cubeline.bots.levels import check_level
from cubeline.cli import terminal
from cubeline.errors import CubelineError
from cubeline.i18n import Text, printable
from cubeline.records import Record
from cubeline.rules import Game, load
from cubeline.rules.base import check_going_on, game_over
from cubeline.session import DEFAULT_LEVEL, HUMAN, GameSession, Seat
from cubeline.storage.database import MissingError

# Each save writes the whole game. Past this many moves, those that come in a rush share a save a
# second, which keeps the cost of a very long game linear.
_LONG_GAME = 200


class Autosaver:
    """Saves a session for *user*, who may have it *saved* already, and in *path* if given."""

    def __init__(
        self,
        session: GameSession,
        user: User,
        saved: SavedGame | None = None,
        path: Path | None = None,
    ) -> None:
        self.session = session
        self.path = path
        self.user = user
        self._saved = saved
        self._store_failed = False
        #: This game's files, each as it was when last written, so that changes by others show.
        self._own = {path.resolve(): _fingerprint(path)} if path else {}
        self._kept_text = ""
        self._kept_at = 0.0

    @property
    def id(self) -> str | None:
        """The game's id in the database, unless the last attempt to store it failed."""
        return self._saved.id if self._saved and not self._store_failed else None

    @property
    def is_due(self) -> bool:
        """Whether there is anything to keep: a game that never began leaves no trace."""
        game = self.session.game
        return bool(game.ply or game.outcome() or self.path or self._saved)

    def move_to(self, path: Path) -> None:
        """Keep the game in *path* from now on."""
        self.copy_to(path, ", or go on with the game in it: play --resume FILE")
        self.path = path

    def copy_to(self, path: Path, way_out: str = "") -> None:
        """Write the game as it stands to *path*, unless that holds something else."""
        if not self._may_write(path):
            raise CubelineError(
                Text(
                    "{path} already exists, and is left as it is; choose another name{way_out}",
                    path=printable(str(path)),
                    way_out=way_out,
                )
            )
        records.save(path, self.session.record())
        self._own[path.resolve()] = _fingerprint(path)

    def keep(self, *, now: bool = False) -> None:
        """Save what has changed. A failure is reported once, and play goes on."""
        if not now and self.session.game.ply > _LONG_GAME and monotonic() - self._kept_at < 1:
            return
        text = records.dumps(self.session.record())
        if text == self._kept_text:
            return
        self._kept_text = ""
        try:
            saved = playing.keep(self.user, self.session, self._saved)
        except CubelineError as error:
            if not self._store_failed:
                terminal.warn(f'{error}; the game goes on, and "save FILE" keeps it elsewhere')
            self._store_failed = True
        else:
            if self._saved and self._saved.id != saved.id:
                terminal.warn("this game was changed or deleted elsewhere; it goes on as a new one")
            self._saved, self._store_failed = saved, False
        if self.path:
            self._write(self.path)
        self._kept_text, self._kept_at = "" if self._store_failed else text, monotonic()

    def _write(self, path: Path) -> None:
        try:
            self.copy_to(path)
        except CubelineError as error:
            cause = error if self._may_write(path) else f"{path} was changed by something else"
            terminal.warn(f"{cause}, so the game is no longer written there")
            self.path = None

    def _may_write(self, path: Path) -> bool:
        found = _fingerprint(path)
        return found is None or found == self._own.get(path.resolve())


def _fingerprint(path: Path) -> tuple[int, ...] | None:
    """What changes whenever the file does; ``None`` if there is nothing in it to lose."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    has_content = found.st_size and path.is_file()
    return (found.st_ino, found.st_size, found.st_mtime_ns) if has_content else None


def begin(game: Game, seats: str | None, user: User) -> Autosaver:
    """A new game. By default a person has the first seat, and computers the others."""
    check_going_on(game.outcome())
    session = GameSession.begin(game, [Seat()] * game.rules.players)
    _reseat(session, seats)
    return Autosaver(session, user)


def resume(name: str | None, seats: str | None, user: User) -> Autosaver:
    """The game that *name* stands for: a file, a stored game's id, or a kind of game.

    For a kind of game, or for no name, it is the latest that is unfinished.
    """
    if saved := _stored(name, user):
        saver = Autosaver(saved.session, user, saved)
    else:
        assert name is not None
        saver = _from_file(name, user)
    session = saver.session
    if outcome := session.game.outcome():
        why = game_over(outcome).reason
        raise CubelineError(
            Text("cannot resume {path}: {why}", path=printable(name or ""), why=why)
        )
    playing.check_resumable(session)
    says_who_plays = any(seat != Seat() for seat in session.seats) or "Seats" in session.tags
    if seats is not None or not says_who_plays:
        _reseat(session, seats)
    return saver


def _stored(name: str | None, user: User) -> SavedGame | None:
    if name is not None and os.path.lexists(name):
        return None
    try:
        rules = None if name is None else load(name)
    except CubelineError:
        with suppress(MissingError):
            return user.load_game(str(name))
        return None  # reading it as a file says what is wrong
    if saved := playing.latest_unfinished(user, rules):
        return saved
    raise CubelineError(
        Text(
            "there is no unfinished {game} in {folder}; name a file, as in play --resume FILE",
            game=Text("game of {name}", name=rules.name) if rules else Text("game"),
            folder=user.database.path.parent,
        )
    )


def _from_file(name: str, user: User) -> Autosaver:
    record = records.last_unfinished(name)
    session = GameSession.from_record(record)
    for warning in record.warnings:
        terminal.warn(warning)
    # If the database has the very same game, it goes on there too, not as a second copy.
    if saved := playing.stored_copy(user, session):
        session = saved.session
    return Autosaver(session, user, saved, _if_rewritable(Path(name), record))


def _if_rewritable(path: Path, record: Record) -> Path | None:
    """*path*, if cubeline wrote all of it. Other games, or a person's own layout, are left be."""
    if "Seats" not in record.tags or not path.is_file():
        return None
    return path if path.read_bytes() == records.dumps(record).encode() else None


def _reseat(session: GameSession, text: str | None) -> None:
    """Seat the players as ``--seats`` says. They keep their names."""
    rules = session.game.rules
    usual = ",".join([HUMAN, *[DEFAULT_LEVEL] * (rules.players - 1)])
    words = (usual if text is None else text).replace(",", " ").split()
    kinds = [check_level(word, HUMAN) for word in words]
    if len(kinds) != rules.players:
        raise CubelineError(
            Text(
                "{game} has {players} players, but the seats name {given}; write one for each, "
                "as in --seats {usual}, or give the game the option players=N",
                game=rules.name,
                players=rules.players,
                given=len(kinds),
                usual=usual,
            )
        )
    for player in sorted(session.game.taken_over):
        if text is not None and kinds[player - 1] != DEFAULT_LEVEL:
            terminal.warn(f"player {player} has left the game, so {DEFAULT_LEVEL} keeps that seat")
    levels = [None if kind == HUMAN else kind for kind in kinds]
    session.reseat([Seat(s.name, level) for s, level in zip(session.seats, levels, strict=True)])
