"""Each level's measured strength, in Elo points above ``level-1`` of the same game.

The figures are those that ``cubeline bench ladder`` prints. Copy them here after any change to how
a level plays. A numbered level is rated by its match with the one below, and a named one by a match
with a numbered level near it. So a difference between neighbours is known to within about 40
points, or 100 at the top, and the errors add up along the ladder.

``expert`` is held to 200,000 nodes a move for this. With its usual time it is stronger.
"""

from cubeline.rules import Rules, load
from cubeline.rules.catalogue import recolouring

_GAMES = "cage", "qubic", "score-four"
_TABLE = {
    "random": (-132, -471, -280),
    "child": (78, 90, 31),
    "casual": (566, 1081, 1164),
    "strong": (751, 1474, 1530),
    "expert": (1552, 1785, 2232),
    "level-1": (0, 0, 0),
    "level-2": (118, 167, 210),
    "level-3": (275, 330, 430),
    "level-4": (398, 462, 627),
    "level-5": (583, 625, 844),
    "level-6": (696, 788, 1067),
    "level-7": (834, 997, 1220),
    "level-8": (992, 1155, 1415),
    "level-9": (1136, 1329, 1625),
    "level-10": (1299, 1488, 1846),
    "level-11": (1447, 1642, 2012),
    "level-12": (1559, 1815, 2230),
}

#: The ratings by game, in its standard rules for two players, and then by level.
RATINGS: dict[str, dict[str, int]] = {
    game: {level: row[column] for level, row in _TABLE.items()}
    for column, game in enumerate(_GAMES)
}


def measured_game(rules: Rules) -> str | None:
    """The game in :data:`RATINGS` that plays as *rules* do, whatever its title and colours.

    >>> [measured_game(load(name)) for name in ("4tec", "cage:sets=rbg+oyw", "cage:cubes=3")]
    ['qubic', 'cage', None]
    """
    return next((name for name in _GAMES if recolouring(rules, load(name)) is not None), None)
