"""The lines that the arena and a bot exchange. docs/matches.md describes them."""

from cubeline.arena.limits import Limits
from cubeline.rules import Game

VERSION = 1
GREETING = f"cubeline {VERSION}\n"


def request(game: Game, limits: Limits, seed: int) -> str:
    """The lines that ask for a move. They say everything, so that a bot need remember nothing."""
    fields = {
        "game": game.rules.name,
        "start": game.start,
        "moves": " ".join(game.moves),
        "position": game.position,
        "player": game.to_move,
        "legal": " ".join(game.legal_moves()),
        "seed": seed,
        "time-ms": limits.time_ms,
        "nodes": limits.nodes,
    }
    lines = [f"{key} {value}".rstrip() for key, value in fields.items() if value is not None]
    return "\n".join([*lines, "go\n"])


def split(line: str) -> tuple[str, str]:
    """A line's keyword, and the rest of it."""
    keyword, *rest = line.split(maxsplit=1) or [""]
    return keyword, "".join(rest).strip()
