"""Finding the command, and turning whatever goes wrong into a message and an exit status."""

import gc
import os
import sys
from importlib import import_module
from keyword import iskeyword
from typing import Annotated

import typer

from cubeline import __version__
from cubeline.cli import terminal
from cubeline.cli.options import Data
from cubeline.errors import CubelineError

#: The module under ``commands`` that holds each command, as the function or group of that name.
COMMANDS = {
    "serve": "serve",
    "site": "site",
    "play": "play",
    **dict.fromkeys(("saved", "replay", "backup"), "saved"),
    **dict.fromkeys(("export", "import"), "archives"),
    **dict.fromkeys(("games", "show", "best", "perft"), "positions"),
    **dict.fromkeys(("ask", "rules", "about", "history"), "assistant"),
    "booklet": "booklet",
    "review": "review",
    **dict.fromkeys(("solve", "check-proof"), "solve"),
    "puzzles": "puzzles",
    "exam": "exam",
    "match": "match",
    "engine": "engine",
    "bench": "bench",
    "prepare": "prepare",
}

BAD_INPUT = 2

_SERVE_OPTIONS = {"--host", "--port", "--no-browser", "--allow-host"}


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"cubeline {__version__}")
        raise typer.Exit


def _cubeline(
    context: typer.Context,
    data: Data = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Play the Tick Cage, Qubic and other three-dimensional line games.

    With no command, it opens the app in your browser. In the terminal: cubeline play cage
    """
    context.obj = data
    if context.invoked_subcommand is None:
        from cubeline.cli.commands.serve import serve

        serve(context)


def build(args: list[str]) -> typer.Typer:
    """The application. If *args* start with a command, only that one is imported and built."""
    app = typer.Typer(
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(invoke_without_command=True)(_cubeline)
    for name in args[:1] if args and args[0] in COMMANDS else COMMANDS:
        module = import_module(f"cubeline.cli.commands.{COMMANDS[name]}")
        command = getattr(module, name.replace("-", "_") + "_" * iskeyword(name))
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def run(args: list[str]) -> int:
    """Run one command and return its exit status."""
    if args[:1] == ["help"]:
        args = [*args[1 : 3 if args[1:2] == ["booklet"] else 2], "--help"]
    args = _with_serve(args)
    try:
        status = _dispatch(args)
        sys.stdout.flush()
    except CubelineError as error:
        terminal.error(error)
        return BAD_INPUT
    except typer.TyperException as error:
        topic = next((f" {arg}" for arg in args if arg in COMMANDS), "")
        message = error.format_message()
        stop = "" if message.endswith((".", "?", "?)")) else "."
        terminal.error(f"{message}{stop} See: {terminal.command()}{topic} --help")
        return BAD_INPUT
    except OSError as error:
        _abandon_output()
        if not isinstance(error, BrokenPipeError):
            terminal.error(error)
        return 1
    return status


def _with_serve(args: list[str]) -> list[str]:
    """With no command, the options of ``serve`` may be given all the same."""
    options = {arg.partition("=")[0] for arg in args}
    if options & _SERVE_OPTIONS and args[0].startswith("-") and options.isdisjoint(COMMANDS):
        return ["serve", *args]
    return args


def _dispatch(args: list[str]) -> int:
    command = typer.main.get_command(build(args))
    gc.enable()
    status = command.main(_detach_resume(args), prog_name="cubeline", standalone_mode=False)
    return status if isinstance(status, int) else 0


def _detach_resume(args: list[str]) -> list[str]:
    """Spell ``--resume=FILE`` as two arguments: Typer has no option whose value is optional."""
    detached = []
    for arg in args:
        option, _, file = arg.partition("=")
        if option != "--resume":
            detached.append(arg)
        elif file:
            detached += [option, f"./{file}" if file.startswith("-") else file]
        else:
            detached.append(option)
    return detached


def _abandon_output() -> None:
    """Keep Python's last flush from failing in the same way, with a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
