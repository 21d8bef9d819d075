"""The ladder: ``level-1`` to ``level-12``, in steps that a learner can climb.

One number, its *skill*, says how a level plays. As that rises, the level overlooks fewer lines,
then searches for more of its moves, and then searches further. ``python -m cubeline.bench.ladder``
finds the skills that make the steps even.
"""

from dataclasses import dataclass
from decimal import Context, Decimal
from functools import lru_cache
from typing import Self

from cubeline.rules import Rules

#: The levels of the ladder, weakest first.
LADDER = tuple(f"level-{number}" for number in range(1, 13))

#: Each level's skill. Any other game takes the row of the one that it is most like.
SKILLS: dict[str, tuple[float, ...]] = {
    "cage": (0.0, 1.85, 3.62, 4.47, 5.19, 5.85, 6.95, 8.4, 9.65, 11.55, 14.2, 18.0),
    "qubic": (1.25, 1.61, 1.98, 2.44, 3.05, 3.92, 4.48, 5.35, 7.2, 9.05, 11.6, 21.0),
    "score-four": (0.3, 1.34, 2.07, 3.0, 4.18, 5.95, 8.15, 9.95, 12.2, 14.1, 16.0, 18.0),
}

# The skills at which a level begins to have a plan, begins to search, searches for every move,
# and begins to search further. It would overlook nothing at a glance only beyond that.
_FIRST_AIM, _FIRST_SEARCH, _FULL_CARE, _DEEPER, _FULL_SIGHT = 1.5, 4, 6, 8, 6.5
_LAST_HASTE = 18  # in place of _FULL_CARE, for a hasty level
_LEAST_NODES, _MOST_NOISE, _LEAST_NOISE = 200, 400, 6


@dataclass(frozen=True, slots=True, kw_only=True)
class Rung:
    """How one level of the ladder plays one game."""

    #: From 0 to 1: how well it notices lines at a glance.
    sight: float
    #: How much it prefers moves that build and block lines, at a glance. At 0 it has no plan,
    #: and below that it spreads its pieces about.
    aim: float
    #: The share of its moves for which it searches. It makes the others at a glance.
    care: float
    #: The same in the opening, where a careless habit would soon be found out.
    opening_care: float
    #: What a search may visit, the threats that it may follow, and the chance in its scores.
    nodes: int
    threats: int
    noise: int

    @classmethod
    def of(cls, skill: float, *, hasty: bool = False) -> Self:
        """The way of playing at this *skill*, which is 0 or more.

        A *hasty* level still makes a few moves at a glance when it searches far for the others. In
        a game as long as Score Four, small edges add up to steps that are too steep without that.

        >>> Rung.of(1).care, Rung.of(7).care, Rung.of(10).nodes // Rung.of(9).nodes
        (0.0, 1.0, 2)
        """
        care = max(skill - _FIRST_SEARCH, 0) / (_FULL_CARE - _FIRST_SEARCH)
        if hasty and care:
            care = 1 - power(max(_LAST_HASTE - skill, 0) / (_LAST_HASTE - _FIRST_SEARCH), 2)
        beyond = max(skill - _FULL_CARE, 0)
        return cls(
            sight=min(skill / _FULL_SIGHT, 1.0),
            aim=skill - _FIRST_AIM,
            care=min(care, 1.0),
            opening_care=min(3 * care, 1.0),
            nodes=round(_LEAST_NODES * power(2, max(skill - _DEEPER, 0))),
            threats=min(int(power(1.5, beyond)), 31),
            noise=max(round(_MOST_NOISE * power(0.55, beyond)), _LEAST_NOISE),
        )


def rung(level: str, rules: Rules) -> Rung:
    """How *level*, which is one of :data:`LADDER`, plays this game."""
    alike = likeness(rules)
    return Rung.of(SKILLS[alike][LADDER.index(level)], hasty=alike == "score-four")


def likeness(rules: Rules) -> str:
    """The game, of the three for which the levels are tuned, that this one is most like."""
    return "cage" if rules.family == "cage" else "score-four" if rules.gravity else "qubic"


@lru_cache(maxsize=1024)
def power(base: float, exponent: float) -> float:
    """``base ** exponent`` alike on every platform, where the C library's last bit may differ."""
    return float(Context(prec=12).power(Decimal.from_float(base), Decimal.from_float(exponent)))
