"""Which family of boards serves a game, with its kernels and tables."""

import threading
from functools import cache, lru_cache
from importlib import import_module
from typing import cast

import numpy as np

from cubeline.engine import alphabeta, roots, walks
from cubeline.engine.family import Family
from cubeline.engine.jit import Record, Records
from cubeline.rules import GridRules, Position, Rules

_building = threading.Lock()


class Kernels:
    """One family's kernels. Each is compiled, or read from the cache, when first called."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.family = family = cast(Family, import_module(f"cubeline.engine.{name}"))
        self.search = alphabeta.build(family)
        self.look = roots.build_look(family)
        self.forcing = roots.build_forcing(family)
        self.perft = walks.build_perft(family)
        self.playouts = walks.build_playouts(family)


named = cache(Kernels)


@lru_cache(maxsize=64)
def for_rules(rules: Rules) -> tuple[Kernels, Record]:
    """The kernels for *rules*, and the tables to call them with."""
    name = "cage"
    if isinstance(rules, GridRules):
        name = "cube" if (rules.size, rules.line, rules.players) == (4, 4, 2) else "general"
    with _building:
        kernels = named(name)
    return kernels, kernels.family.tables(rules)


def stack(position: Position, plies: int) -> Records:
    """Room for *plies* boards, of which the first is *position*."""
    kernels, t = for_rules(position.rules)
    boards = np.zeros(plies, kernels.family.BOARD)
    kernels.family.write(t, position, boards[0])
    return boards
