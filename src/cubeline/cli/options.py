"""The arguments and options that several commands share, and reading them.

The functions turn what was typed into a game, records, a language or the user.
"""

from __future__ import annotations

import os
import sys
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cubeline.cli import terminal
from cubeline.errors import CubelineError, RulesError
from cubeline.i18n import LANGUAGES, Text, quoted
from cubeline.rules import Game, load
from cubeline.rules.catalogue import find

if TYPE_CHECKING:
    from collections.abc import Iterator

    from cubeline.app.user import User
    from cubeline.records import Record, UnplayedRecord

GameName = Annotated[
    str,
    typer.Argument(metavar="GAME", help="Such as cage, qubic or cage:players=3. See 'games'."),
]
GameOrEdition = Annotated[
    str,
    typer.Argument(metavar="GAME", help="Such as cage or qubic:players=3, or an edition's name."),
]
OnlyGame = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="Only those of this game.")
]
Lang = Annotated[str | None, typer.Option("--lang", metavar="en|fr", help="The language to use.")]
Moves = Annotated[
    str | None,
    typer.Option("--moves", metavar="MOVES", help='Play these first, such as "r1 b3 U".'),
]
PositionText = Annotated[
    str | None,
    typer.Option("--position", metavar="TEXT", help="Start from this position, before --moves."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Data = Annotated[
    str | None,
    typer.Option("--data", metavar="DIR", help="Where your things are kept; or set CUBELINE_DATA."),
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Fix the computer's random choices.")
]
TimeMs = Annotated[
    int | None, typer.Option("--time-ms", metavar="N", help="Thinking time for each move, in ms.")
]
Nodes = Annotated[
    int | None, typer.Option("--nodes", metavar="N", help="Most positions to search for a move.")
]
Workers = Annotated[
    int | None,
    typer.Option("--workers", metavar="N", help="Tasks at once; by default one for each core."),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Use this Dask cluster's workers."),
]
File = Annotated[
    str,
    typer.Argument(metavar="FILE", help="A file of records, an ID from 'saved', or - for stdin."),
]
BareGame = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="The game, for a bare list of moves.")
]


def option(name: str, metavar: str, help: str, **more: Any) -> Any:
    """One command's own option that takes a value, for use in ``Annotated``."""
    return typer.Option(name, metavar=metavar, help=help, **more)


Picture = Annotated[
    str | None,
    option("--picture", "FILE", "Save it as a picture too: .svg, .png, or every move as .gif."),
]


def open_user(context: typer.Context, data: str | None) -> User:
    """Whoever is at the terminal. The database that ``--data`` names closes with the command."""
    from cubeline.app.user import User
    from cubeline.storage import data_folder
    from cubeline.storage.database import Database

    database = context.with_resource(closing(Database(data_folder(data or context.obj))))
    return User(database, language=usual_language())


def read_game(name: str, position: str | None, moves: str | None) -> Game:
    """The game that ``GAME``, ``--position`` and ``--moves`` describe."""
    rules = load(name)
    start = rules.start() if position is None else rules.parse_position(position)
    if not moves:
        return Game(start)
    from cubeline.records import read_moves

    try:
        return read_moves(start, moves)
    except CubelineError as error:
        raise CubelineError(Text("--moves, {why}", why=error.text)) from error


def read_record(user: User, file: str, game: str | None, number: int) -> Record:
    """Game *number* of :func:`scan_records`. No other is played through."""
    count = 0
    for entry in scan_records(user, file, game):
        if (count := entry.number) == number:
            return entry.record()
    games = "1 game" if count == 1 else f"{count} games"
    raise CubelineError(Text("there is no game {n}: the file has {games}", n=number, games=games))


def scan_records(user: User, file: str, game: str | None) -> Iterator[UnplayedRecord]:
    """The records in a file, in standard input, or of a saved game."""
    from cubeline import records
    from cubeline.storage.database import MissingError

    if file == "-":
        return records.scan(sys.stdin.buffer.read(records.MAX_BYTES + 1), game=game)
    if not os.path.lexists(file):
        with suppress(MissingError):
            return records.scan(user.games.record(file))
    return records.scan_file(file, game=game)


def game_name(name: str) -> str:
    """*name* as the rules layer knows it, with any options. A guess is announced."""
    with suppress(RulesError):
        return find(name).name + "".join(name.partition(":")[1:])
    # A title may have a colon of its own, as "X: Die 4. Dimension" does.
    title, _, options = name.rpartition(":") if "=" in name else (name, "", "")
    from cubeline.assistant.catalogue import find_games

    games = find_games(title)
    if not games:
        return find(name).name  # which says that there is none, and what there is
    if len(games) > 1:
        raise RulesError(
            Text("{name} could be {games}; name one", name=quoted(title), games=" or ".join(games))
        )
    terminal.note(f"{quoted(title)} is taken to mean {games[0]}")
    return games[0] + (f":{options}" if options else "")


def language(lang: str | None) -> str:
    """The language that ``--lang`` names, or else the user's usual one."""
    return chosen_language(lang) or usual_language()


def chosen_language(lang: str | None) -> str | None:
    """The language that ``--lang`` names, in any case and with any region."""
    if lang is not None and _code(lang) not in LANGUAGES:
        raise CubelineError(
            Text("--lang is {known}, not {lang}", known=" or ".join(LANGUAGES), lang=quoted(lang))
        )
    return lang and _code(lang)


def usual_language() -> str:
    """The language of the user's locale, if cubeline speaks it."""
    names = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    code = _code(next(filter(None, names), ""))
    return code if code in LANGUAGES else LANGUAGES[0]


def _code(locale: str) -> str:
    return locale.strip().lower().replace("-", "_").partition(".")[0].partition("_")[0]
