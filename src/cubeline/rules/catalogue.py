"""The games by name."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from cubeline.errors import RulesError
from cubeline.i18n import Text, quoted
from cubeline.rules import options
from cubeline.rules.base import Rules
from cubeline.rules.cage import CageRules
from cubeline.rules.grid import PRESETS, GridRules

_LONGEST_NAME = 500


@dataclass(frozen=True, slots=True)
class CatalogueEntry:
    """A game that cubeline knows of. One that is not *playable* is only listed."""

    name: str
    title: str
    summary: str
    playable: bool = True
    aliases: tuple[str, ...] = ()


CATALOGUE = (
    CatalogueEntry(
        "cage", "Tick Cage", "Drop cubes, twist, flip: three in a row", aliases=("tick-cage",)
    ),
    CatalogueEntry("qubic", "Qubic", "Four in a row in a 4×4×4 cube", aliases=("cubic",)),
    CatalogueEntry("score-four", "Score Four", "Qubic on sixteen pegs, filled from the bottom"),
    CatalogueEntry("ttt3d", "3D Tic Tac Toe", "Three in a row in a 3×3×3 cube"),
    CatalogueEntry("3d5", "3D5", "Five in a row in a 5×5×5 cube"),
    CatalogueEntry("q4", "Q4", "Qubic with only twelve markers each"),
    CatalogueEntry("turning", "Turning levels", "Qubic whose four levels can turn"),
    CatalogueEntry("4tec", "4tec", "The same game as Qubic"),
    CatalogueEntry("tetrano", "Tetrano", "Qubic on a flat 4×4 board"),
    CatalogueEntry("flix", "Flix", "Dice control placement on 4×4×4", playable=False),
    CatalogueEntry("four-letter-words", "Four Letter Words", "Words on 4×4×4", playable=False),
)

_ENTRIES: Mapping[str, CatalogueEntry] = {
    name: entry for entry in CATALOGUE for name in (entry.name, *entry.aliases)
}


def find(name: str) -> CatalogueEntry:
    """The catalogue's entry for a game's name. Any options after a colon are ignored."""
    bare = "-".join(name.partition(":")[0].lower().replace("_", " ").split())
    if bare not in _ENTRIES:
        playable = [entry.name for entry in CATALOGUE if entry.playable]
        hint = options.did_you_mean(bare[:_LONGEST_NAME], playable)
        raise RulesError(Text("there is no game {name}; {hint}", name=quoted(bare), hint=hint))
    return _ENTRIES[bare]


def preset_of(rules: Rules) -> str:
    """The game's name without options."""
    return rules.name.partition(":")[0]


@lru_cache(maxsize=256)
def load(name: str) -> Rules:
    """The rules of the game called ``NAME`` or ``NAME:option=value,option=value``.

    >>> load("cage:players=3").players
    3
    >>> len(load("ttt3d:size=4").lines)
    76
    """
    if len(name) > _LONGEST_NAME:
        raise RulesError(Text("a game's name has at most {limit} characters", limit=_LONGEST_NAME))
    entry = find(name)
    if not entry.playable:
        raise RulesError(
            Text("{title} is listed but not playable: we don't have its rules", title=entry.title)
        )
    given = options.parse(name.partition(":")[2].lower())
    if entry.name in PRESETS:
        return GridRules.from_options(entry.name, given)
    return CageRules.from_options(given)


def recolouring(rules: Rules, into: Rules) -> dict[int, int] | None:
    """The table that turns the colours of *rules* into those of *into*, if it is the same game.

    In a rematch of the cage, the players take their colours with them to the other seat.
    """
    if isinstance(rules, CageRules) and isinstance(into, CageRules):
        has_as_many = list(map(len, rules.sets)) == list(map(len, into.sets))
        if has_as_many and replace(rules, sets=into.sets) == into:
            return str.maketrans("".join(rules.sets), "".join(into.sets))
    return {} if rules == into else None
