"""What is proved of a move, gathered from several searches and from a shipped proof."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from cubeline.analysis.solving.solution import Solution, Value
from cubeline.proofs import follow, shipped
from cubeline.rules import Game, Move
from cubeline.rules.base import EMPTY


@dataclass(frozen=True, slots=True, kw_only=True)
class Facts:
    """For the move's maker, against all the others. Plies count the move itself."""

    #: Whether the maker can force a win, and whether the others can; ``None`` if not known.
    can_win: bool | None = None
    can_lose: bool | None = None
    #: The most plies that the win or loss takes.
    plies: int | None = None
    no_win_within: int = 0
    no_loss_within: int = 0

    @property
    def value(self) -> Value:
        """A draw only once both sides are proved unable to win."""
        if self.can_win or self.can_lose:
            return "win" if self.can_win else "loss"
        return "unknown" if None in (self.can_win, self.can_lose) else "draw"

    @property
    def shortest(self) -> bool:
        """Whether the winner is proved to have no quicker way."""
        held = self.no_win_within if self.can_win else self.no_loss_within
        return self.plies is not None and held >= self.plies - 1

    def __or__(self, other: "Facts") -> "Facts":
        return Facts(
            can_win=other.can_win if self.can_win is None else self.can_win,
            can_lose=other.can_lose if self.can_lose is None else self.can_lose,
            plies=min(filter(None, (self.plies, other.plies)), default=None),
            no_win_within=max(self.no_win_within, other.no_win_within),
            no_loss_within=max(self.no_loss_within, other.no_loss_within),
        )


DRAWN = Facts(can_win=False, can_lose=False)


def of_move(solution: Solution) -> Facts:
    """From one of ``solve_moves``' solutions."""
    return Facts(
        can_win=solution.can_win,
        can_lose=solution.can_lose,
        plies=solution.plies,
        no_win_within=solution.no_win_within,
        no_loss_within=solution.no_loss_within,
    )


def of_position(solution: Solution) -> Iterator[tuple[Move, Facts]]:
    """What the value of a position, for the player to move, says of each move.

    None does better than the position, and the best does as well.
    """
    whole = replace(of_move(solution), no_loss_within=0)
    ceiling = Facts(
        can_win=False if solution.can_win is False else None,
        no_win_within=solution.no_win_within,
    )
    for move in solution.position.legal_moves():
        attained = solution.can_lose is False and move == solution.best
        yield move, whole if attained or solution.can_lose else ceiling


def of_shipped_proof(
    game: Game, moves: list[Move], keep_going: Callable[[], bool]
) -> Iterator[tuple[Move, Facts]]:
    """The move with which the game's proof wins from here, or those of *moves* that it beats."""
    proof = shipped.proof_for(game.rules)
    if proof is None:
        return
    # Where pieces never move, the game may have begun anywhere along the proof.
    moving = any(move.carries for move in game.rules.moves)
    played = game.ply if moving else sum(piece != EMPTY for piece in game.position.cells)
    plies = proof.plies and proof.plies - played
    if game.to_move == proof.player:
        if move := follow.winning_move(proof, game):
            yield move, Facts(can_win=True, can_lose=False, plies=plies)
    else:
        trial = game.copy()
        for move in moves:
            if not keep_going():
                return
            trial.play(move)
            if follow.winning_move(proof, trial):
                yield move, Facts(can_win=False, can_lose=True, plies=plies)
            trial.undo()
