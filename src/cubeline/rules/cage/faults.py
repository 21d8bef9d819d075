"""What cannot be so in a cage that someone has set out."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from string import ascii_letters
from typing import TYPE_CHECKING

from cubeline.errors import Refusal
from cubeline.rules.base import EMPTY
from cubeline.rules.cage import frame
from cubeline.rules.cage.position import CagePosition
from cubeline.rules.draft import (
    CHECK_LAST_MOVE,
    CHECK_PLAYERS,
    FILL_THE_GAP,
    TAKE_ONE_OUT,
    Draft,
    Fault,
    line_stood_before,
)
from cubeline.rules.move import Move
from cubeline.text import Text

if TYPE_CHECKING:
    from cubeline.rules.cage.rules import CageRules

_PUBLISHED_CUBES = 4


def faults(draft: Draft, rules: CageRules) -> list[Fault]:
    """What is wrong with the cubes themselves, whoever is to move."""
    return [*_floating(draft), *_miscounted(draft, rules)]


def floats_in(slot: int) -> Text:
    """How ``parse_position`` words a gap in *slot*, counted from 1."""
    return Text("a cube floats over a gap in slot {slot} (rule: drop)", slot=slot)


def _floating(draft: Draft) -> Iterator[Fault]:
    if not (cells := draft.floating()):
        return
    slots = sorted({cell % frame.SLOTS + 1 for cell in cells})
    where = (
        Text("a cube floats over a gap in slot {slot}", slot=slots[0])
        if len(slots) == 1
        else Text("cubes float over gaps in slots {slots}", slots=", ".join(map(str, slots)))
    )
    refusal = Refusal("drop", Text("{where}, but a cube falls when it is dropped", where=where))
    if draft.last:  # the published rules speak only of the fall of a cube that is dropped
        reason = Text("{where}, but cubes fall after a twist or a flip too", where=where)
        refusal = Refusal(draft.last.kind, reason, ours=True)
    yield Fault(refusal, FILL_THE_GAP, cells, draft.fallen(), floats_in(slots[0]))


def _miscounted(draft: Draft, rules: CageRules) -> Iterator[Fault]:
    for letter, colour in frame.COLOURS.items():
        cells, owner = draft.holding(letter), rules.owners.get(letter)
        if cells and owner is None:
            reason = Text("{colour} is not in this game: no player has that colour", colour=colour)
            brief = Text("{colour} is not in this game", colour=colour)
            refusal = Refusal("players", reason)
            yield Fault(refusal, CHECK_PLAYERS, cells, draft.without(letter), brief)
        elif owner and (count := len(cells)) > (limit := rules.cubes[owner - 1]):
            reason = Text(
                "the cage holds {count} {colour} cubes, but the game has only {limit}",
                count=count,
                colour=colour,
                limit=limit,
            )
            brief = Text(
                "it has {count} {colour} cubes, and the game only {limit} (rule: contents)",
                count=count,
                colour=colour,
                limit=limit,
            )
            refusal = Refusal("contents", reason, ours=limit != _PUBLISHED_CUBES)
            yield Fault(refusal, TAKE_ONE_OUT, cells, brief=brief)


def twist_doubts(position: CagePosition, twist: Move) -> Iterator[Fault]:
    """Whatever shows that *twist* cannot have led to *position*."""
    # A twist keeps the corner slots apart from the middle ones, so each four are undone alone.
    halves = [list(_untwisted(position.columns, twist, parity)) for parity in (0, 1)]
    if not all(halves):
        stacked = (
            cell
            for cell in range(frame.SLOTS, frame.CELLS)
            if position.cells[cell] != EMPTY and not halves[cell % 2]
        )
        reason = Text(
            "that twist cannot have left the cubes like this: "
            "before it, one of them would have been floating"
        )
        yield Fault(Refusal("twist", reason, ours=True), CHECK_LAST_MOVE, tuple(stacked))
        return
    for corners, middles in product(*halves):
        origins = corners | middles
        cells = "".join(
            position.cells[origins[cell]] if cell in origins else EMPTY
            for cell in range(frame.CELLS)
        )
        outcome = CagePosition(position.rules, cells, position.last_mover, None).outcome()
        if outcome is None:
            return
    assert outcome is not None
    yield line_stood_before(twist, tuple(sorted(origins[cell] for cell in outcome.cells)))


def _untwisted(columns: list[str], twist: Move, parity: int) -> Iterator[dict[int, int]]:
    """Each way that every other slot may have stood before *twist*: where each cube then went."""
    slots = range(parity, frame.SLOTS, 2)
    wanted = [len(columns[slot]) for slot in slots]
    for heights in product(range(frame.LAYERS + 1), repeat=len(slots)):
        if sum(heights) != sum(wanted):
            continue
        labels = "".join(
            ascii_letters[cell]
            if cell % 2 == parity and cell // frame.SLOTS < heights[cell % frame.SLOTS // 2]
            else EMPTY
            for cell in range(frame.CELLS)
        )
        after = frame.twisted(labels, twist)
        if [len(column) for column in frame.columns(after)[parity::2]] == wanted:
            yield {cell: after.index(label) for cell, label in enumerate(labels) if label != EMPTY}
