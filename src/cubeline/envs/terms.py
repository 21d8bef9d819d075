"""What every environment agrees on: where a game starts, when it is cut off, and what it pays."""

from cubeline.envs.arguments import whole
from cubeline.errors import RulesError
from cubeline.rules import Game, Position, Rules
from cubeline.rules.base import game_over

DEFAULT_PLIES, _MOST_PLIES = 1000, 30_000


def step_cap(max_plies: object) -> int:
    """The plies after which a game is truncated."""
    return whole("max_plies", max_plies, 1, _MOST_PLIES)


def position_of(game: Position | Rules | str) -> Position:
    """*game* if it is a position, and else its beginning."""
    if not isinstance(game, Position | Rules | str):
        raise TypeError(f"a game is a name, rules or a position, not {type(game).__name__}")
    return Game(game).start


def start_of(game: Position | Rules | str) -> Position:
    """The position that each episode starts from."""
    start = position_of(game)
    if outcome := start.outcome():
        raise RulesError(game_over(outcome).reason)
    return start


def rewards(players: int, winner: int | None) -> list[float]:
    """Each seat's reward: 1 for the winner, which the others pay in equal shares, or 0 for all."""
    if winner is None:
        return [0.0] * players
    return [1.0 if seat == winner else -1 / (players - 1) for seat in range(1, players + 1)]
