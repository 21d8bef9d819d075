"""``cubeline saved``, ``replay`` and ``backup``: games in the database and in files."""

from __future__ import annotations

import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cubeline.cli import options, report, terminal
from cubeline.cli.options import option
from cubeline.cli.picture import save_picture
from cubeline.cli.terminal import table, wrapped
from cubeline.drawing import Line, Span
from cubeline.errors import CubelineError
from cubeline.i18n import Text, printable
from cubeline.rules import Game

if TYPE_CHECKING:
    from cubeline.app.user import GameSummary
    from cubeline.records import Record
    from cubeline.session import Player

_LEFT = {"resigned": "resigned", "time": "out of time", "away": "away", None: "left"}


def saved(
    context: typer.Context,
    game_id: Annotated[
        str | None, typer.Argument(metavar="ID", help="Print this game's record instead.")
    ] = None,
    limit: Annotated[int, option("--limit", "N", "How many games to list.", min=1)] = 20,
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """List your games, from the terminal and the browser, latest first."""
    games = options.open_user(context, data).games
    if game_id is not None:
        _print_record(games.record(game_id), json=json)
        return
    found, total = games.summaries(limit=limit), games.count()
    cubeline = terminal.command()
    if json:
        terminal.write_json([_summary_json(summary) for summary in found])
    elif not found:
        terminal.write([f"No games are saved yet. To begin: {cubeline} play cage"])
    else:
        header = ("ID", "Played", "Game", "Players", "Moves", "Result")
        lines: list[Line | str] = [*table(header, [_row(s) for s in found], right=[4]), ""]
        if total > len(found):
            lines.append(f"These are the latest {len(found)} of {total:,}; --limit N lists more.")
        lines.append(f"To go on: {cubeline} play --resume ID. To see one: {cubeline} replay ID")
        terminal.write(lines)


def _print_record(record: str, *, json: bool) -> None:
    if json:
        terminal.write_json({"record": record})
    else:  # always UTF-8, since it is meant for a file; a record spells out control characters
        sys.stdout.buffer.write(record.encode())


def _row(summary: GameSummary) -> Line:
    return [
        Span(summary.id, "cyan"),
        Span(f"{summary.updated.astimezone():%Y-%m-%d}"),
        Span(summary.game.partition(":")[0]),
        Span(", ".join(map(_who, summary.players))),
        Span(str(summary.plies)),
        Span(_result(summary)),
    ]


def _who(player: Player) -> str:
    name = printable(player.name[:12]) or player.level or "human"
    if player.left:
        return f"{name} ({_LEFT[player.left.reason]})"
    return f"{name} (helped)" if player.helped else name


def _result(summary: GameSummary) -> str:
    if not (outcome := summary.outcome):
        return "unfinished"
    if not outcome.winner:
        return "no winner" if outcome.reason == "forfeit" else "draw"
    return f"stand-in for {outcome.winner} wins" if outcome.stand_in else f"{outcome.winner} wins"


def _summary_json(summary: GameSummary) -> dict[str, object]:
    outcome = summary.outcome
    return {
        "id": summary.id,
        "game": summary.game,
        "seats": [player.kind for player in summary.players],
        "names": [player.name for player in summary.players],
        "departures": [asdict(player.left) for player in summary.players if player.left],
        "plies": summary.plies,
        "outcome": outcome and report.result(outcome),
        "updated": summary.updated.isoformat(),
    }


def replay(
    context: typer.Context,
    file: options.File,
    game: options.BareGame = None,
    boards: Annotated[
        bool, typer.Option("--boards", help="Draw the board after every move.")
    ] = False,
    picture: options.Picture = None,
    number: Annotated[
        int | None, option("--number", "N", "Which game of the file to take, from 1.", min=1)
    ] = None,
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """Check the games in a file, and show how each stands."""
    user = options.open_user(context, data)
    if number is None:
        found = [entry.record() for entry in options.scan_records(user, file, game)]
    else:
        found = [options.read_record(user, file, game, number)]
    if picture is not None:
        _draw(picture, found)
    for n, record in enumerate(found, start=1):
        if not json:
            title = f"Game {number}" if number else f"Game {n} of {len(found)}"
            _show_record(record, title, boards=boards)
        prefix = f"game {n}, " if len(found) > 1 else ""
        for warning in record.warnings:
            terminal.warn(f"{prefix}{warning}")
        if record.error:
            terminal.error(record.error)
        if not json and n < len(found):
            terminal.write([""])
    if json:
        terminal.write_json_list(map(_record_json, found))
    if any(record.error for record in found):
        raise typer.Exit(2)


def _draw(file: str, found: list[Record]) -> None:
    from cubeline.session import GameSession

    if len(found) > 1:
        raise CubelineError(
            Text("the file has {n} games; choose one to draw with --number", n=len(found))
        )
    session = GameSession.from_record(found[0])
    save_picture(file, session.game, session.names)


def _record_json(record: Record) -> dict[str, object]:
    state: dict[str, object]
    if record.game is None:
        state = {"position": None, "to_move": None, "legal": [], "outcome": None, "moves": []}
    else:
        state = {**report.state(record.game), "moves": record.game.moves}
    return {
        "game": record.name,
        **state,
        "tags": dict(record.tags),
        **({"variations": [v._asdict() for v in record.variations]} if record.variations else {}),
        "error": str(record.error) if record.error else None,
        "warnings": [str(warning) for warning in record.warnings],
    }


def _show_record(record: Record, title: str, *, boards: bool) -> None:
    from cubeline.session import read_players, read_seats

    game = record.game
    if game is None:
        terminal.write([[Span(f"{title}: cannot be read", "bold")]])
        return
    terminal.write([[Span(f"{title}: {game.rules.name}", "bold")], *_move_list(game), ""])
    players = read_players(read_seats(record.tags, game), game, record.tags)
    game = game.copy()  # drawing rebuilds its history, which must not pile up over a long file
    if boards:
        so_far = Game(game.start)
        for move in game.moves:
            terminal.write([*report.picture(so_far, players), ""])
            so_far.play(move)
    terminal.write([*report.picture(game, players), f"Position: {game.position}"])
    if not game.outcome():
        status = "Stopped by an error" if record.error else "Unfinished"
        terminal.write([f"{status}: player {game.to_move} to move."])


def _move_list(game: Game) -> list[Line]:
    words: list[str] = []
    for ply, move in enumerate(game.moves, start=game.start.to_move - 1):
        finished, seat = divmod(ply, game.rules.players)
        words.append(f"{finished + 1}. {move}" if not seat or not words else move)
    return wrapped(" ".join(words) or "No moves.", terminal.width())


def backup(
    context: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Where to save it. An earlier backup is replaced.")
    ],
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """Copy all games, rooms, questions and booklets to one file, even while people play.

    To restore, stop cubeline, delete cubeline.sqlite3 and its -wal and -shm files from the data
    folder, and copy FILE there as cubeline.sqlite3.
    """
    from cubeline.storage.database import back_up

    database = options.open_user(context, data).database
    back_up(database, Path(file))
    if json:
        terminal.write_json({"file": file, "bytes": Path(file).stat().st_size})
    else:
        terminal.write([f"Saved a backup of {printable(str(database.path))} as {printable(file)}."])
