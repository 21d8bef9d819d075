"""What a batch keeps beside its boards, and what it needs from each family."""

from typing import Protocol

import numpy as np

from cubeline.engine.bits import Word
from cubeline.engine.jit import Record, Records, layout

#: Why a game ended. A step reports the index.
ENDINGS = (None, "line", "simultaneous", "all-out", "full", "repetition", "truncated")
GOING, LINE, SIMULTANEOUS, ALL_OUT, FULL, REPETITION, TRUNCATED = range(len(ENDINGS))

#: One for the whole batch. ``cubeline.envs.Layout`` describes an observation.
PLAN = layout(
    size=np.int64,  # of an observation
    actions=np.int64,
    kinds=np.int64,  # of piece
    counted=np.int64,  # the kinds whose pieces left are shown: all or none
    twists=np.int64,  # the actions that add no piece
    max_plies=np.int64,
    repetition=np.bool_,
    order=(np.uint8, (6, 8)),  # by observer's seat: the colour, or the seat, of each plane
    rewards=(np.float32, (8, 8)),  # by ``board.result - DRAWN``: each seat's reward
)

#: One for each game.
GAME = layout(
    legal=(np.uint64, 3),  # a bit for each action
    hints=np.uint64,  # a bit for the top six bits of each key in its history
    plies=np.int32,
    remembered=np.int16,  # the positions in its history
    repeats=np.int16,  # how often the position has stood before
)


class View(Protocol):
    """A family's boards, as a batch shows them."""

    def set_legal(self, t: Record, board: Record, game: Record) -> None:
        """Set ``game.legal`` for an unfinished board."""

    def barred(self, t: Record, board: Record) -> Word:
        """A bit for each barred move, counting from ``t.first_twist``."""

    def draw_reason(self, t: Record, board: Record, move: int) -> int:
        """Why *board* is drawn after *move*."""

    def show_pieces(self, t: Record, plan: Record, board: Record, out: Records, at: Word) -> Word:
        """Write the planes and the pieces left from ``out[at]`` on, and return where they end."""
