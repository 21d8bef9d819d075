"""The message ``turn``, which lists what the mover may try.

One follows every move, and worked out afresh it would cost more than the move. So its JSON is put
together from pieces that are kept.
"""

import json
from functools import lru_cache

from cubeline.rules import Move, Position, Rules
from cubeline.rules.cage.frame import COLOURS
from cubeline.server import moves

_encode = json.JSONEncoder(separators=(",", ":")).encode
_FILLED = str.maketrans(dict.fromkeys(COLOURS, "x"))

#: For each half of the cage and each way of filling it, of which there are 256: each twist's ways.
_halves: dict[tuple[int, str], dict[Move, str]] = {}


class _Drop(dict[int | None, str]):
    """A drop's entry, by where it lands."""

    def __init__(self, move: Move, player: int) -> None:
        self._told = move, move.kind, move.target, move.colour or str(player)

    def __missing__(self, landing: int | None) -> str:
        entry = self[landing] = _encode([*self._told, landing])
        return entry


def turn(position: Position, revision: int, language: str) -> str:
    """A :class:`~cubeline.server.rooms.news.TurnNews`, as JSON."""
    adding, turning = _candidates(position.rules, position.to_move)
    legal, landing = set(position.legal_moves()), position.landing
    drops = [entry[landing(move) if move in legal else None] for move, entry in adding]
    twists, barred = [], []
    even, odd = _ways(position, turning, 0), _ways(position, turning, 1)
    for move, head in turning.items():
        if move in legal:
            twists.append(f"{head}{(even[move] + odd[move])[1:]}]]")
        else:
            barred.append(moves.option(position, move, None, None, language).model_dump_json())
    return (
        f'{{"type":"turn","revision":{revision},"drops":[{",".join(drops)}],'
        f'"twists":[{",".join(twists)}],"barred":[{",".join(barred)}]}}'
    )


@lru_cache(maxsize=256)
def _candidates(rules: Rules, player: int) -> tuple[list[tuple[Move, _Drop]], dict[Move, str]]:
    """The moves that add a piece, and the others with their entries up to the first way."""
    tried = moves.candidates(rules, player)
    return [(move, _Drop(move, player)) for move in tried if move.adds_piece], {
        move: _encode([move, move.kind, moves.quarter_turns(move, rules), []])[:-2]
        for move in tried
        if not move.adds_piece
    }


def _ways(position: Position, turning: dict[Move, str], parity: int) -> dict[Move, str]:
    """For each move, the ways that start in even cells, or in odd ones, each after a comma.

    In the cage those are the corners and the edges, and no move takes a cube from one to the other.
    So their ways depend only on which of them are filled.
    """
    if position.rules.family != "cage":
        return {move: _listed(position, move, parity) for move in turning}
    key = parity, position.cells[parity::2].translate(_FILLED)
    if key not in _halves:
        _halves[key] = {move: _listed(position, move, parity) for move in turning}
    return _halves[key]


def _listed(position: Position, move: Move, parity: int) -> str:
    ways = moves.ways(position, move, position.play_unchecked(move))
    return "".join([f",[{start},{via},{end}]" for start, via, end in ways if start % 2 == parity])
