"""Proving wins at four in a row on 4×4×4, from any position and for either player.

Proof-number search (``search``) chooses the quiet moves, and a search of unbroken threats
(``sequences``) settles the leaves and dismisses most replies (``expansion``). Positions that a
symmetry makes alike are one (``images``), and keys are exact (``table``). Only exact rules
(``bounds``) cut the search short; guesses (``estimates``) just say where to look first.

Where levels turn, the attacker is held to placing pieces, but for a turn that wins at once. No
position can then recur, and a win is still a win, but a failure shows nothing.
"""

from cubeline.engine.prover.driver import Prover, Status, prepare, serves

__all__ = ["Prover", "Status", "prepare", "serves"]
