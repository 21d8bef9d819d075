"""Making a puzzle of the position in which someone went wrong.

It claims what a shipped puzzle does, except that there may be several defences.
"""

from contextlib import suppress
from dataclasses import replace

from cubeline.puzzles.checking import Tree
from cubeline.puzzles.files import check_game
from cubeline.puzzles.generation import PuzzleKind, finishing, winning_tree
from cubeline.puzzles.model import DEFENCE_MARGIN, GRADES, Puzzle, identify
from cubeline.rules import Move, Position
from cubeline.solver.oracle import Oracle, UndecidedError
from cubeline.steps import Slices

#: The longest win, by either side, in the winner's own moves.
MAX_MOVES = GRADES[5][-1]

# The nodes for a first look for a win, and for proving all of one puzzle.
_NODES = {"cage": (200_000, 3_000_000), "grid": (600_000, 10_000_000)}


def from_mistake(position: Position, played: Move) -> Slices[Puzzle | None]:
    """A puzzle in which *played* is proved wrong: to find the win that it missed, or a defence.

    ``None`` if the move is no such mistake, or if the proof takes more than a second or so.
    """
    check_game(position.rules)
    oracle, (first_look, proof) = Oracle(position.rules), _NODES[position.rules.family]
    with suppress(UndecidedError):
        oracle.allow(first_look)
        plies = oracle.quickest(position, position.to_move, 2 * MAX_MOVES - 1)
        oracle.allow(proof)
        moves = (plies + 1) // 2 if plies and plies % 2 else None  # else their move makes the line
        if moves and (puzzle := (yield from _missed_win(oracle, position, played, moves))):
            return puzzle
    with suppress(UndecidedError):
        oracle.allow(proof)
        return (yield from _missed_defence(oracle, position, played))
    return None


def _missed_win(
    oracle: Oracle, position: Position, played: Move, moves: int
) -> Slices[Puzzle | None]:
    if oracle.wins(position.play_unchecked(played), position.to_move, 2 * moves):
        return None  # it wins too, if a move later
    tree = yield from winning_tree(oracle, position, moves)
    if tree is None:
        return None
    return (yield from finishing(oracle, position, PuzzleKind("win", 0), 0, moves, tree))


def _missed_defence(oracle: Oracle, position: Position, played: Move) -> Slices[Puzzle | None]:
    """The length grows until no move loses just after it, so that every move is right or wrong."""
    them, after = position.last_mover, position.play_unchecked(played)
    plies = oracle.quickest(after, them, 2 * MAX_MOVES - 1)
    if plies is None:
        return None
    right = list(position.legal_moves())
    for moves in range(plies // 2 + 1, MAX_MOVES + 1):
        right = yield from _lasting(oracle, position, right, moves)
        if not right:
            return None
        if right == (yield from _lasting(oracle, position, right, moves + DEFENCE_MARGIN)):
            tree: Tree = {position: dict.fromkeys(right)}
            puzzle = yield from finishing(oracle, position, PuzzleKind("defend", 0), 0, moves, tree)
            assert puzzle
            if len({identify(position.play_unchecked(move)) for move in right}) == 1:
                return puzzle
            return replace(puzzle, themes=tuple(t for t in puzzle.themes if t != "only-defence"))
    return None


def _lasting(
    oracle: Oracle, position: Position, candidates: list[Move], moves: int
) -> Slices[list[Move]]:
    """Those of the *candidates* that do not lose within so many of the opponent's *moves*."""
    found = []
    for move in candidates:
        if not oracle.wins(position.play_unchecked(move), position.last_mover, 2 * moves - 1):
            found.append(move)
        yield
    return found
