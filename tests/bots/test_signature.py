"""The bench signature changes exactly when the search does, as architecture.md explains."""

from cubeline import Game, bots

POSITIONS = [
    ("cage", "r1 b2 o5 g6"),
    ("cage:players=3", "r1 b3 y5 E"),
    ("qubic", "Aa1 Bb2 Cc2 Dd1"),
    ("score-four", "a1 d4 b2 a4"),
    ("turning", "Aa1 Bb2 Ac2 A"),
    ("3d5", "Cc3 Aa1 Bb3 Ee1"),
]


def signature():
    games = [Game(name, moves) for name, moves in POSITIONS]
    return sum(bots.think(game, "strong", max_nodes=10**7, seed=0).nodes for game in games)


def test_the_search_visits_the_same_nodes():
    assert signature() == 58497
