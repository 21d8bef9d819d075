"""Finding puzzles in played-out games, and proving them."""

from cubeline.analysis.puzzles.checking import flaw
from cubeline.analysis.puzzles.finding import distinct, from_seed, prepare

__all__ = ["distinct", "flaw", "from_seed", "prepare"]
