"""Reading a grid game's position text, and explaining text that is none of its moves."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from cubeline.errors import CubelineError, IllegalMoveError
from cubeline.rulebook import refusal
from cubeline.rules import position_text
from cubeline.rules.base import EMPTY, unreadable_move
from cubeline.rules.draft import Draft
from cubeline.rules.grid.faults import faults
from cubeline.rules.grid.position import GridPosition
from cubeline.rules.move import fold
from cubeline.rules.position_text import unreadable
from cubeline.text import Text, quoted

if TYPE_CHECKING:
    from cubeline.rules.grid.rules import GridRules


def move_error(text: str, rules: GridRules) -> CubelineError:
    """Why *text* is no move under *rules*."""
    folded, last_cell = fold(text), rules.cell_names[-1]
    if folded in ("pass", "skip"):
        return IllegalMoveError(text, refusal("grid", "place", "pass"))
    if rules.turning and re.fullmatch(r"[a-e]('?2'?|'')", folded):
        return IllegalMoveError(text, refusal("grid", "turn", "half-turn"))
    if not rules.turning and re.fullmatch(r"[a-e]'", folded):
        return IllegalMoveError(text, refusal("grid", "no-moving", "no-turning"))
    if rules.gravity:
        no_peg = refusal("grid", "gravity", "name-a-peg", last=last_cell[1:])
        if folded in map(fold, rules.cell_names):
            return IllegalMoveError(text, no_peg)
        return unreadable_move(text, no_peg.reason)
    hint = Text("name a cell by level, file and rank, from Aa1 to {last}", last=last_cell)
    if rules.turning:
        hint = Text("{hint}, or turn a level, as in B or B'", hint=hint)
    return unreadable_move(text, hint)


def parse_position(text: str, rules: GridRules) -> GridPosition:
    """The position that *text* describes, if *rules* allow it."""
    draft = read(text, rules, rules.players)
    position_text.refuse_faults(faults(draft, rules))
    position = GridPosition(rules, draft.cells, draft.to_move, draft.last)
    position_text.check_ending(position, falling=rules.gravity)
    return position


def read(text: str, rules: GridRules, players: int) -> Draft:
    """What *text* says, possible or not. It may hold the pieces of this many *players*."""
    levels, to_move, last = position_text.split(text, rules)
    if [len(level) for level in levels] != [rules.layer_size] * rules.size:
        raise unreadable(
            Text(
                "the board has {size} levels of {area} cells, split by /, but these have {found}",
                size=rules.size,
                area=rules.layer_size,
                found=", ".join(str(len(level)) for level in levels[:10]),
            )
        )
    cells = "".join(levels)
    known = {EMPTY, *map(str, range(1, players + 1))}
    for name, piece in zip(rules.cell_names, cells, strict=True):
        if piece not in known:
            raise unreadable(
                Text(
                    "{piece} on {cell} is neither a dot nor a player from 1 to {players}",
                    piece=quoted(piece),
                    cell=name,
                    players=rules.players,
                )
            )
    return Draft(rules, cells, to_move, last)
