"""What the exact searches need from a family of boards, beyond ``engine.family``."""

from typing import Any, Protocol

from cubeline.engine.jit import Record, Records


class Traits(Protocol):
    """``t`` is the family's record of tables, and ``s`` the one that :meth:`tables` makes."""

    #: The words of a key. The last has at most 23 bits.
    KEY_WORDS: int

    def tables(self, rules: Any) -> Record:
        """In Python: the tables for *rules*."""

    def identify(self, s: Record, w: Record, board: Record, key: Records) -> int:
        """Set *key* to the whole of an image of the board, and return a code for the symmetry.

        Positions with one key are images of each other, mover and barred moves included.
        """

    def symmetry(self, rules: Any, code: int) -> int:
        """In Python: the index in ``rules.symmetries`` that such a code stands for."""

    def parries(self, t: Record, board: Record, spare: Record, plies: int) -> bool:
        """A quick way to see that the mover can keep the other player from winning in 2 or 4 plies.

        It may miss a way to, but is never wrong otherwise. The board is unfinished.
        """

    def unforced(self, t: Record, board: Record) -> int:
        """For so many plies, whatever is played, the other player need not make the mover's line.

        Like :meth:`parries`, it is asked only in games for two.
        """

    def estimate(
        self, t: Record, s: Record, w: Record, board: Record, spare: Record, attacking: bool
    ) -> tuple[float, float]:
        """A guess at the work of showing that the attackers win, and that they don't.

        It only orders the search. *attacking* says whether the mover is one of them.
        """
