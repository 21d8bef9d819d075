"""``cubeline games``, ``show``, ``best`` and ``perft``: the games, and one position of them."""

from dataclasses import asdict
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer

from cubeline.bots.levels import check_level
from cubeline.cli import options, report, terminal
from cubeline.cli.picture import save_picture
from cubeline.cli.terminal import table
from cubeline.drawing import Span
from cubeline.rules import CATALOGUE
from cubeline.rules.base import check_depth, check_going_on

if TYPE_CHECKING:
    from cubeline.bots.choice import Score, Variation


def games(json: options.Json = False, data: options.Data = None) -> None:
    """List the games."""
    if json:
        terminal.write_json([asdict(entry) for entry in CATALOGUE])
        return
    rows = [
        [Span(entry.name, "cyan"), Span(entry.title), Span(entry.summary)]
        for entry in CATALOGUE
        if entry.playable
    ]
    terminal.write(
        [
            *table(("Name", "Title", "About"), rows),
            "",
            "Listed but not playable, as we don't have their rules:",
            *(f"  {entry.title}: {entry.summary}" for entry in CATALOGUE if not entry.playable),
            "",
            "Options follow the name, as in cage:players=3 or qubic:opening=restricted.",
            f"To play: {terminal.command()} play cage",
        ]
    )


def show(
    name: options.GameName,
    moves: options.Moves = None,
    position: options.PositionText = None,
    picture: options.Picture = None,
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """Draw a position and list its legal moves."""
    game = options.read_game(name, position, moves)
    if picture is not None:
        save_picture(picture, game)
    if json:
        terminal.write_json(report.state(game))
        return
    terminal.write([*report.picture(game), "", f"Position: {game.position}"])
    if legal := game.legal_moves():
        heading = f"Player {game.to_move} to move, with {len(legal)} legal moves:"
        terminal.write([heading, *report.legal_moves(game)])


def best(
    name: options.GameName,
    moves: options.Moves = None,
    position: options.PositionText = None,
    level: Annotated[
        str,
        typer.Option(
            "--level",
            metavar="LEVEL",
            help="random, child, casual, strong, expert, or level-1 to level-12.",
        ),
    ] = "strong",
    time_ms: options.TimeMs = None,
    nodes: options.Nodes = None,
    lines: Annotated[int, options.option("--lines", "N", "Show the best N moves.")] = 1,
    threads: Annotated[int, options.option("--threads", "N", "Search in N threads.")] = 1,
    seed: options.Seed = None,
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """Ask the computer for its move, what that is worth, and the play that it expects."""
    from cubeline import bots
    from cubeline.bots.player import check_counts
    from cubeline.cli import thinking

    game = options.read_game(name, position, moves)
    level, budget = check_level(level), thinking.ThinkingOptions(seed, time_ms, nodes)
    check_going_on(game.outcome())
    check_counts(lines=lines, threads=threads)
    if lines > 1 or not bots.has_proof(game, level):
        thinking.prepare(game.rules, level)
    choice = budget.think(game, level, lines=lines, threads=threads)
    if json:
        terminal.write_json(
            {
                **_variation_json(choice.lines[0]),
                "nodes": choice.nodes,
                "seconds": choice.seconds,
                "depth": choice.depth,
                "level": level,
                "lines": list(map(_variation_json, choice.lines)),
            }
        )
        return
    effort = f"{choice.nodes:,} nodes, depth {choice.depth}, {choice.seconds:.2f} s"
    if not choice.nodes and choice.score.proved.can_win:
        effort = "a proved win"
    elif not choice.nodes and choice.score.estimate is not None:
        effort = "from its opening book"
    rows = [[Span(_worth(each.score)), Span(" ".join(each.line))] for each in choice.lines]
    terminal.write(
        [
            [Span(choice.move, "bold"), Span(report.describe(choice.move))],
            [Span(f"The choice of {level} for player {game.to_move}: {effort}", "dim")],
            *(table(("Score", "Line"), rows) if _worth(choice.score) else ()),
        ]
    )


def _variation_json(variation: "Variation") -> dict[str, object]:
    proved, estimate = variation.score.proved, variation.score.estimate
    return {
        "move": variation.move,
        "score": {"value": proved.value, "plies": proved.plies, "estimate": estimate},
        "line": variation.line,
    }


def _worth(score: "Score") -> str:
    proved = score.proved
    if proved.value == "unknown":
        return "" if score.estimate is None else f"{score.estimate:+.2f}, estimated"
    within = f" within {terminal.plies(proved.plies)}" if proved.plies else ""
    return f"{proved.value}{within}, proved"


def perft(
    name: options.GameName,
    depth: Annotated[int, typer.Argument(metavar="DEPTH", help="How many moves ahead.")],
    moves: options.Moves = None,
    position: options.PositionText = None,
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """Count the sequences of exactly DEPTH legal moves."""
    start = options.read_game(name, position, moves).position
    check_depth(depth)
    from cubeline.cli import long_work

    long_work.prepare_engine(start.rules, "perft")
    from cubeline import engine

    with terminal.progress(f"Counting to depth {depth}…"):
        began = perf_counter()
        nodes = engine.perft(start, depth)
        seconds = perf_counter() - began
    if json:
        terminal.write_json({"nodes": nodes, "seconds": seconds, "depth": depth})
    else:
        terminal.write([f"{nodes} nodes at depth {depth}, in {seconds:.3f} s"])
