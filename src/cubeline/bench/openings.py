"""The suite ``openings``: how long the explorer takes to count the most games that one can keep."""

import random
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path

from cubeline.app.openings import OpeningRequest, explore
from cubeline.app.user import User
from cubeline.bench import Figure, rates
from cubeline.rules import Game
from cubeline.session import GameSession, Seat
from cubeline.storage.database import Database
from cubeline.storage.games import MAX_GAMES, read_session, row_of

_DISTINCT, _PLIES = 200, 30


def figures(quick: bool, progress: Callable[[str], None]) -> Iterator[Figure]:
    """The games are all of the cage, and random. The baseline is replaying each of them."""
    progress("storing games")
    rng, count = random.Random(0), MAX_GAMES // 10 if quick else MAX_GAMES
    rows = [row_of(_random_game(rng)) for _ in range(_DISTINCT)]
    with tempfile.TemporaryDirectory() as data, closing(Database(Path(data))) as database:
        user = User(database)
        with user.games.adding(rows * (count // _DISTINCT)):
            pass

        def exploring(*moves: str) -> Callable[[], int]:
            return lambda: bool(explore(user, OpeningRequest(game="cage", moves=list(moves))))

        progress("counting games")
        replaying, *lines = rates(
            lambda: len([read_session(str(row["record"])) for row in rows]) / count,
            exploring(),
            exploring("r1", "b3", "o1", "U"),
            rounds=3,
        )
    for where, rate in zip(("at the start", "after four moves"), lines, strict=True):
        name, note = f"{count:,} games, {where}", "against replaying them all"
        yield Figure(name, 1000 / rate, 1000 / replaying, 0.1, at_most=True, unit="ms", note=note)


def _random_game(rng: random.Random) -> GameSession:
    game = Game("cage")
    while not game.outcome() and game.ply < _PLIES:
        game.play(rng.choice(game.legal_moves()))
    if not game.outcome():
        game.resign(game.to_move)
    return GameSession.begin(game, [Seat(), Seat(level="random")])
