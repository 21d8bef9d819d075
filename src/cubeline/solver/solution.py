"""The solver's answer: a proved value, with the best move, the work done and the certificate."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from cubeline.i18n import Text
from cubeline.proofs.model import Claim, Proof, Strategy
from cubeline.proofs.values import ProvedValue
from cubeline.rules import Move, Position


@dataclass(frozen=True, slots=True, kw_only=True)
class Solution(ProvedValue):
    """What the solver has proved of *position* for *player*, and the work that it took."""

    position: Position
    player: int
    #: A move with which the player to move wins, or else avoids losing, or else holds out longest
    #: as far as is known. ``None`` while no move is proved to do any of these.
    best: Move | None
    nodes: int
    seconds: float
    #: The certificate, if one was asked for, and there is more than a bound to certify.
    proof: Proof | None = field(default=None, repr=False)
    #: If one was asked for and is too large to be made, a sentence that says so.
    too_large: Text | None = field(default=None, repr=False)

    @classmethod
    def of_sides(
        cls,
        position: Position,
        player: int,
        ours: ProvedValue,
        theirs: ProvedValue,
        *,
        best: Move | None,
        max_plies: int | None,
        nodes: int,
        seconds: float,
    ) -> Self:
        """From what is proved of a win by the player, and of a win by the others.

        A side that never wins is given the furthest bound that was looked at or asked for.
        """
        both = ours | theirs.for_opponents()
        furthest = max(both.no_win_within, both.no_loss_within, both.plies or 0, max_plies or 0)
        return cls(
            position=position,
            player=player,
            can_win=both.can_win,
            can_lose=both.can_lose,
            plies=both.plies,
            no_win_within=furthest if both.can_win is False else both.no_win_within,
            no_loss_within=furthest if both.can_lose is False else both.no_loss_within,
            best=best,
            nodes=nodes,
            seconds=seconds,
        )

    def certified(self, strategies: Mapping[bool, Strategy]) -> Self:
        """With its proof, from the player's strategy (under ``True``), the others', or both."""
        half: Claim = "no-win" if self.can_win is False else "no-loss"
        proof = Proof(
            position=self.position,
            player=self.player,
            claim=half if self.value == "unknown" else self.value,
            plies=self.plies,
            ours=strategies.get(True),
            theirs=strategies.get(False),
        )
        return replace(self, proof=proof) if strategies else self
