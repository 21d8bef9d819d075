"""What a step may ask for. A goal says how a legal move misses it, or ``None`` if it is met."""

from collections.abc import Callable, Mapping
from typing import Literal

from cubeline.rules import Move, Position
from cubeline.rules.base import EMPTY
from cubeline.rules.tactics import loses_at_once

#: A line in several of one's colours, a twist of nothing, a single threat, a move that loses or
#: draws at once, or any other way.
Miss = Literal["mixed", "still", "one-threat", "loses", "draws", "other"]


def waiting_threats(position: Position, player: int) -> set[int]:
    """In Score Four, the cells that would finish a line of *player*'s but are out of reach."""
    rules, cells = position.rules, position.cells
    gaps = (
        [cell for cell in line if rules.owners.get(cells[cell]) != player] for line in rules.lines
    )
    return {
        cell
        for cell, *more in filter(None, gaps)
        if not more and cell >= rules.layer_size and cells[cell - rules.layer_size] == EMPTY
    }


def _drop(_: Position, move: Move) -> Miss | None:
    return None if move.adds_piece else "other"


def _twist(position: Position, move: Move) -> Miss | None:
    if move.kind != "twist":
        return "other"
    return "still" if position.play(move).cells == position.cells else None


def _win(position: Position, move: Move) -> Miss | None:
    if position.wins_at_once(move):
        return None
    rules, cells = position.rules, position.play(move).cells
    owners = ({rules.owners.get(cells[cell]) for cell in line} for line in rules.lines)
    return "mixed" if any(held == {position.to_move} for held in owners) else "other"


def _block(position: Position, move: Move) -> Miss | None:
    return "other" if position.play(move).winning_moves() else None


def _threats(position: Position, move: Move) -> int:
    return len(position.play(move).with_turn(position.to_move).winning_moves())


def _threat(position: Position, move: Move) -> Miss | None:
    if loses_at_once(position, move):
        return "loses"
    return None if _threats(position, move) else "other"


def _fork(position: Position, move: Move) -> Miss | None:
    threats = _threats(position, move)
    if threats == 0 or position.play(move).winning_moves():
        return "other"
    return "one-threat" if threats == 1 else None


def _waiting(position: Position, move: Move) -> Miss | None:
    if loses_at_once(position, move):
        return "loses"
    mover = position.to_move
    made = waiting_threats(position.play(move), mover) - waiting_threats(position, mover)
    return None if made else "other"


def _not_an_answer(position: Position, move: Move) -> Miss:
    if loses_at_once(position, move):
        return "loses"
    outcome = position.play(move).outcome()
    return "draws" if outcome and outcome.winner is None else "other"


GOALS: Mapping[str, Callable[[Position, Move], Miss | None]] = {
    "drop": _drop,
    "twist": _twist,
    "win": _win,
    "block": _block,
    "threat": _threat,
    "fork": _fork,
    "waiting": _waiting,
    "any": lambda *_: None,
    "barred": lambda *_: "other",  # it is met by trying a move that is not legal
    # These take a search: to win within the step's plies, or not to lose within them.
    "force": _not_an_answer,
    "hold": _not_an_answer,
}
