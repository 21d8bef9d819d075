"""``cubeline bench``."""

from __future__ import annotations

import re
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from cubeline.cli import terminal
from cubeline.cli.long_work import loading
from cubeline.cli.options import Data, Json, option
from cubeline.cli.terminal import wrapped
from cubeline.drawing import Line, Span
from cubeline.errors import CubelineError
from cubeline.i18n import Text, quoted

if TYPE_CHECKING:
    from cubeline.bench import Figure

_VERDICTS = {
    True: Span("holds ", "green"),
    False: Span("MISSED", "bold red"),
    None: Span("  -   ", "dim"),
}


def bench(
    suite: Annotated[
        str | None,
        typer.Argument(
            metavar="SUITE",
            help="engine, solver, levels, ladder, recipes, house, strength, assistant, openings, "
            "crowd, rooms, site or envs; else all.",
        ),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Shorter, and so noisier.")] = False,
    peer: Annotated[
        list[str] | None,
        option("--peer", "NAME=COMMAND", "An outside opponent for strength. Repeat it for more."),
    ] = None,
    json: Json = False,
    data: Data = None,
) -> None:
    """Measure speed and strength against the targets."""
    peers = _read_peers(peer or [])
    with terminal.progress() as progress, loading(progress):
        from cubeline.bench import run

        figures = run(suite, quick=quick, peers=peers, progress=progress)
    if json:
        terminal.write_json([asdict(figure) for figure in figures])
    else:
        terminal.write(line for figure in figures for line in _lines(figure))


def _read_peers(options: list[str]) -> dict[str, str]:
    peers: dict[str, str] = {}
    for text in options:
        name, _, command = (part.strip() for part in text.partition("="))
        if not (re.fullmatch(r"[\w.-]+", name) and command):
            raise CubelineError(
                Text("--peer is NAME=COMMAND, such as mine=./mybot, not {text}", text=quoted(text))
            )
        if name.lower() in map(str.lower, peers):
            raise CubelineError(Text("two peers are named {name}", name=quoted(name)))
        peers[name] = command
    return peers


def _lines(figure: Figure) -> list[Line]:
    facts = [f"{_number(figure.value)} {figure.unit}".strip()]
    if figure.interval:
        facts.append(f"95% interval {' to '.join(map(_number, figure.interval))}")
    if figure.baseline is not None:
        facts.append(f"baseline {_number(figure.baseline)}")
    if figure.ratio is not None:
        facts.append(f"ratio {_number(figure.ratio)}")
    if figure.target is not None:
        facts.append(f"target {_number(figure.target)} or {'less' if figure.at_most else 'more'}")
    margin, width = " " * 8, terminal.width()
    return [
        [_VERDICTS[figure.holds], Span("  "), Span(figure.name, "bold")],
        *wrapped(margin + "; ".join(facts), width, indent=8),
        *wrapped(margin + (figure.note or ""), width, style="dim", indent=8),
    ]


def _number(value: float | None) -> str:
    if value is None:
        return "not measured"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
