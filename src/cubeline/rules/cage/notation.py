"""Reading the cage's position text, and explaining text that is none of its moves."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from cubeline.errors import CubelineError, IllegalMoveError
from cubeline.rulebook import refusal
from cubeline.rules import position_text
from cubeline.rules.base import EMPTY, Rules, unreadable_move
from cubeline.rules.cage import frame
from cubeline.rules.cage.faults import faults, floats_in
from cubeline.rules.cage.position import CagePosition
from cubeline.rules.draft import Draft
from cubeline.rules.move import fold
from cubeline.rules.position_text import impossible, unreadable
from cubeline.text import Text, quoted

if TYPE_CHECKING:
    from cubeline.rules.cage.rules import CageRules


def move_error(text: str) -> CubelineError:
    """Why *text* is no move of the cage."""
    folded = fold(text)
    if re.fullmatch(r"([ud]w?|e)('?[234]'?|'')", folded):
        return IllegalMoveError(text, refusal("cage", "twist", "half-turn"))
    if re.fullmatch(r"[roybgw][0-9]+", folded):
        return IllegalMoveError(text, refusal("cage", "drop", "no-such-slot"))
    if re.fullmatch(r"([rlfb]w?|[msxyz])2?'?", folded):
        return IllegalMoveError(text, refusal("cage", "twist", "upright"))
    if folded in ("pass", "skip"):
        return IllegalMoveError(text, refusal("cage", "one-action", "pass"))
    return unreadable_move(
        text, Text("write a drop (r1 … w8), a twist (U, E, D, Uw or Dw, with ' or without) or flip")
    )


def parse_position(text: str, rules: CageRules) -> CagePosition:
    """The position that *text* describes, if *rules* allow it."""
    draft = read(text, rules)
    position_text.refuse_faults(faults(draft, rules))
    position = CagePosition(rules, draft.cells, draft.to_move, draft.last)
    position_text.check_ending(position, falling=True)
    return position


def read(text: str, rules: Rules) -> Draft:
    """What *text* says, possible or not. A gap in a column is a dot or a dash."""
    written, to_move, last = position_text.split(text, rules)
    if len(written) != frame.SLOTS:
        raise unreadable(Text("the cage has 8 columns, split by /, not {n}", n=len(written)))
    cells = frame.stack([_column(column, slot) for slot, column in enumerate(written, start=1)])
    return Draft(rules, cells, to_move, last)


def _column(text: str, slot: int) -> str:
    cubes = text.replace("-", EMPTY).rstrip(EMPTY)
    for letter in cubes.replace(EMPTY, ""):
        if letter not in frame.COLOURS:
            raise unreadable(
                Text(
                    "{letter} in slot {slot} is not one of the colours r o y b g w",
                    letter=quoted(letter),
                    slot=slot,
                )
            )
    if len(cubes) > frame.LAYERS:
        if EMPTY in cubes:
            raise impossible(floats_in(slot))
        raise impossible(
            Text("slot {slot} has {n} cubes, and a column holds 3", slot=slot, n=len(cubes))
        )
    return cubes
