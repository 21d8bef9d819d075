"""``cubeline export`` and ``import``: one file of all that is yours."""

from pathlib import Path
from typing import Annotated

import typer

from cubeline import disk
from cubeline.cli import options, terminal
from cubeline.errors import CubelineError
from cubeline.i18n import Text, printable
from cubeline.steps import finish


def export(
    context: typer.Context,
    file: Annotated[str, typer.Argument(metavar="FILE", help="Where to save it: a new file.")],
    booklets: Annotated[
        bool, typer.Option("--booklets/--no-booklets", help="Whether your booklets go in.")
    ] = True,
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """Write your games, puzzles, questions and booklets to one file, for another cubeline."""
    from cubeline.app import archives

    user, request = options.open_user(context, data), archives.ExportRequest(booklets=booklets)
    with disk.saving(file):
        if Path(file).exists():
            why = Text("it is there already, so it is left as it is; choose another name")
            raise CubelineError(Text("cannot save {path}: {why}", path=printable(file), why=why))
    disk.save_with(file, lambda opened: finish(archives.export_all(user, request, opened)))
    if json:
        terminal.write_json({"file": file, "bytes": Path(file).stat().st_size})
    else:
        terminal.write([f"Saved all that is yours as {printable(file)}."])


def import_(
    context: typer.Context,
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A file from 'export', or from the app's Export.")
    ],
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """Add what you lack of an exported file. Nothing is doubled, and nothing is lost."""
    from cubeline.app import archives

    user = options.open_user(context, data)
    try:
        opened = context.with_resource(Path(file).open("rb"))  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise disk.unreadable(file, disk.cause(error)) from None
    done = finish(archives.import_all(user, opened))
    if json:
        terminal.write_json(done.model_dump(exclude={"settings"}))
    else:
        for kind in (
            "profiles",
            "games",
            "results",
            "puzzles",
            "practice",
            "lessons",
            "questions",
            "booklets",
        ):
            n: archives.TallyView = getattr(done, kind)
            counts = (
                f"{n.added:,} added, {n.updated:,} brought up to date, {n.known:,} here already"
            )
            terminal.write([f"{kind.capitalize()}: {counts}."])
        if done.forked:
            terminal.write([f"Games that went two ways, and are kept twice: {done.forked:,}."])
    for problem in done.problems:
        terminal.error(problem)
    if done.problems:
        raise typer.Exit(2)
