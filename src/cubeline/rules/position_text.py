"""The parts of reading position text that both families share."""

from collections.abc import Iterable

from cubeline.errors import CubelineError, NotationError, RulesError
from cubeline.rules.base import Position, Rules
from cubeline.rules.draft import Fault, ending_faults
from cubeline.rules.move import Move
from cubeline.text import Text, quoted

_LONGEST = 1000  # the largest board takes 135 characters
_DASHES = str.maketrans({"–": "-", "—": "-", "−": "-", "…": "..."})  # as word processors set them


def unreadable(cause: Text) -> NotationError:
    """The error for position text of the wrong shape."""
    return NotationError(Text("cannot read the position: {cause}", cause=cause))


def impossible(cause: Text) -> RulesError:
    """The error for a position that no game can reach."""
    return RulesError(Text("impossible position: {cause}", cause=cause))


def split(text: str, rules: Rules) -> tuple[list[str], int, Move | None]:
    """The columns or levels in lower case, the player to move, and the last twist."""
    if len(text) > _LONGEST:
        raise unreadable(Text("it is longer than {limit} characters", limit=_LONGEST))
    parts = "/".join(part.strip() for part in text.translate(_DASHES).split("/")).split()
    if len(parts) != 3:
        raise unreadable(
            Text(
                "it needs three parts (the board, the player to move, and the last twist or -), "
                "as in {example}",
                example=f'"{rules.start()}"',
            )
        )
    board, player, last = parts
    if player not in [str(seat) for seat in range(1, rules.players + 1)]:
        raise unreadable(
            Text(
                "the player to move is a number from 1 to {players}, not {player}",
                players=rules.players,
                player=quoted(player),
            )
        )
    return board.lower().split("/"), int(player), _last_twist(last, rules)


def _last_twist(text: str, rules: Rules) -> Move | None:
    if text == "-":
        return None
    try:
        move = rules.parse_move(text)
    except CubelineError:
        move = None
    if move is None or move.adds_piece:
        allowed = ["-", *(move for move in rules.moves if not move.adds_piece)]
        raise unreadable(
            Text(
                "its last part must be one of {allowed}, not {text}",
                allowed=" ".join(allowed),
                text=quoted(text),
            )
        )
    return move


def refuse_faults(faults: Iterable[Fault]) -> None:
    """Raise the first of *faults*, if there are any."""
    for fault in faults:
        raise impossible(fault.brief or fault.refusal.reason)


def check_ending(position: Position, *, falling: bool) -> None:
    """Refuse a position whose game would have ended before its last move.

    *falling* says that pieces fall, so the last one added lies on top of its column.
    """
    refuse_faults(ending_faults(position, falling=falling))
