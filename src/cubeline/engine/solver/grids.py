"""The traits that the two families of grid boards share."""

from cubeline.engine.jit import Record, step
from cubeline.engine.solver.table import NEVER
from cubeline.rules import GridRules


def symmetry(rules: GridRules, code: int) -> int:
    """The code of a symmetry is its index."""
    return code


@step
def unforced(t: Record, board: Record) -> int:
    """Only a turn can make another's line."""
    return 0 if t.turning else NEVER


@step
def by_worth(options: int, worth: int, attacking: bool) -> tuple[float, float]:
    """Estimates from how many moves the mover has, and the *worth* of their position."""
    lead = 1 + abs(worth) / 40
    succeed = 1 / lead if worth > 0 else lead
    fail = (options + 0.5) / succeed
    return (succeed, fail) if attacking else (fail, succeed)
