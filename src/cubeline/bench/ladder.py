"""Games between two levels."""

from cubeline.arena import Limits, Match, referee
from cubeline.rules import Rules


def share(rules: Rules, level: str, others: str, games: int, *, max_nodes: int) -> float:
    """The share of the points that one seat of *level* takes from *others* in the other seats.

    It is a match with the arena's usual openings, in this process. No level plays from a proof.
    """
    bots = [f"{name}:proofs=no" for name in (level, others)]
    match = Match(rules, bots, games=games, limits=Limits(nodes=max_nodes))
    played = (game for batch in match.batches() for game in referee.play(match, batch))
    return sum(game.points[game.fixture.seats.index(0)] for game in played) / games
