"""Moves that need only be looked at once."""

from cubeline.rules import Move, Position


def twins(position: Position) -> dict[Move, Move]:
    """For each legal move, the first that is the same but for a symmetry."""
    symmetries = position.rules.symmetries
    fixing = [each for each in symmetries if each.position(position) == position]
    views = [each for each in symmetries if all(a == b for a, b in each.colours.items())]
    firsts: dict[object, Move] = {}

    def likeness(move: Move) -> object:
        if move.adds_piece:
            return min(each.move(move).action for each in fixing)
        after = position.play_unchecked(move)
        return frozenset(each.position(after) for each in views)

    return {move: firsts.setdefault(likeness(move), move) for move in position.legal_moves()}
