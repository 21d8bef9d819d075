"""``cubeline solve`` and ``check-proof``, and what they have proved, in words and as JSON."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer

from cubeline.cli import long_work, options, report, terminal
from cubeline.cli.long_work import checkpoint_faults
from cubeline.cli.options import option
from cubeline.cli.terminal import wrapped
from cubeline.drawing import Line, Span
from cubeline.errors import CubelineError
from cubeline.i18n import Text, printable
from cubeline.rules import Move, Position

if TYPE_CHECKING:
    from cubeline.solver.settings import Options

if TYPE_CHECKING:
    from cubeline.analysis import Solution

_FIELDS = (
    *("player", "value", "plies", "shortest", "best", "can_win", "can_lose"),
    *("no_win_within", "no_loss_within", "nodes", "seconds"),
)
if TYPE_CHECKING:
    from cubeline.proofs import Proof, Verdict

INVALID = 1

_CLAIMS = {
    "win": "can force a win",
    "loss": "loses against best play",
    "draw": "can force a draw, and no more",
    "no-win": "cannot force a win",
    "no-loss": "can avoid losing",
}


def solve(
    name: options.GameName,
    moves: options.Moves = None,
    position: options.PositionText = None,
    seconds: Annotated[
        float | None, option("--seconds", "N", "Time limit; by default 120, unless --nodes.")
    ] = None,
    nodes: Annotated[
        int | None, option("--nodes", "N", "Stop after so many positions, the same every time.")
    ] = None,
    max_plies: Annotated[
        int | None, option("--max-plies", "N", "Look only N plies (single moves) ahead.")
    ] = None,
    shortest: Annotated[
        bool | None,
        typer.Option("--shortest/--any-win", help="Find the quickest win, or stop at any win."),
    ] = None,
    each_move: Annotated[bool, typer.Option("--each-move", help="Solve every move.")] = False,
    player: Annotated[
        int | None, option("--player", "N", "Solve for this player, not the one to move.")
    ] = None,
    proof: Annotated[
        str | None, option("--proof", "FILE", "Write a proof, for check-proof.")
    ] = None,
    checkpoint: Annotated[
        str | None, option("--checkpoint", "FILE", "Save the search here, and resume from it.")
    ] = None,
    memory_mb: Annotated[
        int | None, option("--memory-mb", "N", "The most memory to use; 1024 if there is so much.")
    ] = None,
    threads: Annotated[
        int | None, option("--threads", "N", "Threads to use; by default one for each core.")
    ] = None,
    workers: Annotated[
        int | None, option("--workers", "N", "Split the search among N processes, not threads.")
    ] = None,
    scheduler: options.Scheduler = None,
    split: Annotated[
        int | None, option("--split", "PLIES", "Solve by parts: the positions this many plies on.")
    ] = None,
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """Prove who wins. With three or more players: whether one can beat all the others."""
    from cubeline import disk
    from cubeline.solver.settings import Settings, default_memory_mb

    start, stop = options.read_game(name, position, moves).position, long_work.Interrupt()
    chosen: Options = {
        "seconds": seconds,
        "max_nodes": nodes,
        "max_plies": max_plies,
        "shortest": shortest,
        "memory_mb": default_memory_mb() if memory_mb is None else memory_mb,
        "threads": threads,
        "checkpoint": checkpoint,
        "stop": stop,
        "workers": workers,
        "scheduler": scheduler,
        "split": split,
    }
    Settings(**chosen)  # bad options are refused before any compile or search
    if each_move and (proof is not None or player is not None):
        raise CubelineError(Text("--each-move takes no --proof or --player; name one with --moves"))
    if proof is not None:
        disk.check_savable(proof)
        if checkpoint is not None and Path(proof).resolve() == Path(checkpoint).resolve():
            raise CubelineError(Text("--proof and --checkpoint need a file each"))
    long_work.prepare_engine(start.rules, "solver")

    with stop.listening(), checkpoint_faults():
        if each_move:
            _solve_moves(start, chosen, json)
        else:
            _solve(start, player, proof, chosen, json)
    stop.exit_if_set()


def _solve(
    start: Position, player: int | None, path: str | None, chosen: Options, json: bool
) -> None:
    from cubeline import analysis, disk, proofs

    unsaved = None
    with terminal.progress("Solving…") as show:
        solution = analysis.solve(
            start,
            player=player,
            proof=path is not None,
            progress=lambda so_far: show(_progress_line(so_far)),
            **chosen,
        )
        if path is not None and solution.proof:
            show("Writing the proof…")
            try:
                disk.save_result(path, proofs.dumps(solution.proof))
            except CubelineError as error:
                unsaved, path = error, None
    if json:
        written = path if solution.proof else None
        claim = solution.proof and solution.proof.claim
        terminal.write_json(_solution_json(solution) | {"proof": written, "claim": claim})
        if solution.too_large:
            terminal.warn(solution.too_large)
    else:
        terminal.write(_solution_lines(solution, chosen["max_plies"], path))
    if unsaved:
        raise unsaved


def _solve_moves(start: Position, chosen: Options, json: bool) -> None:
    from cubeline import analysis

    with terminal.progress("Solving…") as show:
        found = analysis.solve_moves(
            start, progress=lambda so_far: show(_moves_progress_line(so_far)), **chosen
        )
    if json:
        terminal.write_json([{"move": m} | _solution_json(s) for m, s in found.items()])
    else:
        terminal.write(_move_table(start, found))


def _solution_json(solution: Solution) -> dict[str, object]:
    """Every field but the certificate."""
    where = {"game": solution.position.rules.name, "position": str(solution.position)}
    return where | {name: getattr(solution, name) for name in _FIELDS}


def _brief(solution: Solution) -> str:
    """The value, or the bounds, in a few words."""
    if solution.plies is not None:
        within = "in" if solution.shortest else "within"
        return f"{solution.value} {within} {terminal.plies(solution.plies)}"
    if solution.value == "draw":
        return "draw"
    win = "" if solution.can_win is False else f" within {terminal.plies(solution.no_win_within)}"
    loss = (
        "" if solution.can_lose is False else f" within {terminal.plies(solution.no_loss_within)}"
    )
    return f"unknown: no forced win{win}, no forced loss{loss}"


def _progress_line(solution: Solution) -> str:
    """One line for a search under way."""
    return f"{solution.seconds:.0f} s, {solution.nodes / 1e6:,.0f}M nodes, {_brief(solution)}"


def _moves_progress_line(solutions: Mapping[Move, Solution]) -> str:
    """One line for a search of every move."""
    solved = sum(solution.value != "unknown" for solution in solutions.values())
    seconds = max((solution.seconds for solution in solutions.values()), default=0)
    return f"{seconds:.0f} s, {solved} of {len(solutions)} moves solved"


def _solution_lines(
    solution: Solution, max_plies: int | None, path: str | None
) -> list[Line | str]:
    """The whole report. *path* is where the certificate was to go."""
    position, width = solution.position, terminal.width()
    outcome = position.outcome()
    headline = f"The game is over: {outcome.text}." if outcome else _headline(solution)
    lines: list[Line | str] = [*wrapped(headline, width, style="bold")]
    if solution.best:
        label = "Best move" if solution.value != "unknown" else "A move that cannot lose"
        said = f"{label}: {solution.best}{report.describe(solution.best)}"
        lines += wrapped(said, width, indent=2)
    for remark in (*_remarks(solution, max_plies), *_about_proof(solution, path)):
        lines += wrapped(remark, width)
    return [*lines, [Span(f"{solution.nodes:,} nodes, {solution.seconds:.2f} s", "dim")]]


def _headline(solution: Solution) -> str:
    who = f"Player {solution.player}"
    if solution.position.rules.players > 2:
        if solution.can_win is False:
            return f"{who} cannot force a win against all the others. At best: {_brief(solution)}."
        who += ", against all the others"
    return f"{who}: {_brief(solution)}."


def _remarks(solution: Solution, max_plies: int | None) -> list[str]:
    bound = solution.no_win_within if solution.can_win else solution.no_loss_within
    if solution.plies is not None and not solution.shortest:
        return [
            f"It takes more than {terminal.plies(bound)}. --shortest looks for the exact number."
        ]
    if solution.value != "unknown":
        return []
    if max_plies and min(solution.no_win_within, solution.no_loss_within) >= max_plies:
        return ["That is as far as --max-plies looks."]
    return ["Give it longer with --seconds or --nodes, and keep a long run with --checkpoint."]


def _about_proof(solution: Solution, path: str | None) -> list[str]:
    if path is None:
        return []
    if solution.proof:
        half = " The bound has none, and is unchecked." if solution.value == "unknown" else ""
        return [f'The proof of "{solution.proof.claim}" is in {printable(path)}.{half}']
    if solution.can_win is None and solution.can_lose is None:
        return ["No proof was written: a bound has no certificate, and is unchecked."]
    if solution.too_large:
        return [
            f"No proof was written: {solution.too_large}. The result rests on the solver alone. "
            "A position later in the game has a smaller proof."
        ]
    return ["No proof was written: it was cut short."]


def _move_table(position: Position, solutions: Mapping[Move, Solution]) -> list[Line | str]:
    """The moves, grouped by what is proved of them, best first."""
    if outcome := position.outcome():
        return [f"The game is over: {outcome.text}."]
    groups: dict[str, list[Move]] = {}
    for move in sorted(solutions, key=lambda move: _rank(solutions[move])):
        groups.setdefault(_brief(solutions[move]), []).append(move)
    others = ", against all the others" if position.rules.players > 2 else ""
    lines: list[Line | str] = [f"For player {position.to_move}{others}:"]
    for value, moves in groups.items():
        lines += [[Span(value.capitalize(), "bold")]]
        lines += wrapped(f"  {' '.join(moves)}", terminal.width(), indent=2)
    return lines


def _rank(solution: Solution) -> tuple[int, int]:
    plies = solution.plies or 0
    order = ("win", "draw", "unknown", "loss").index(solution.value)
    return order, plies if solution.value == "win" else -plies


def check_proof(
    file: Annotated[str, typer.Argument(metavar="FILE", help="As written by solve --proof.")],
    json: options.Json = False,
    data: options.Data = None,
) -> None:
    """Check a proof, with the rules alone. Exits with 1 if it is not valid."""
    from cubeline import proofs

    with terminal.progress("Checking…") as show:
        began = perf_counter()
        verdict = proofs.check_proof(file, progress=lambda n: show(f"Checking: {n:,} positions…"))
        seconds = perf_counter() - began
    if json:
        terminal.write_json(_verdict_json(verdict, seconds))
    else:
        terminal.write(_verdict_lines(verdict, seconds))
    if not verdict.valid:
        raise typer.Exit(INVALID)


def _verdict_json(verdict: Verdict, seconds: float) -> dict[str, object]:
    proof = verdict.proof
    return {
        "valid": verdict.valid,
        "game": proof and proof.position.rules.name,
        "position": proof and str(proof.position),
        "claim": proof and proof.claim,
        "player": proof and proof.player,
        "plies": proof and proof.plies,
        "longest": verdict.longest,
        "reason": verdict.reason and str(verdict.reason),
        "positions": verdict.positions,
        "seconds": seconds,
    }


def _verdict_lines(verdict: Verdict, seconds: float) -> list[Line | str]:
    proof, width = verdict.proof, terminal.width()
    lines: list[Line | str] = []
    if proof:
        lines += [f"Game: {proof.position.rules}", f"Position: {proof.position}"]
        lines += wrapped(f"Claim: {_claim(proof)}", width, indent=2)
    if not verdict.valid:
        return [*lines, *wrapped(f"Not valid: {verdict.reason}.", width, style="bold red")]
    effort = f" Positions checked: {verdict.positions:,}, in {seconds:.2f} s."
    return [*lines, [Span("Valid.", "bold green"), Span(effort)]]


def _claim(proof: Proof) -> str:
    claim = f"player {proof.player} {_CLAIMS[proof.claim]}"
    if proof.plies is not None:
        claim += f" within {terminal.plies(proof.plies)}"
    return claim + (", if all the others play together" if proof.position.rules.players > 2 else "")
