"""The faults that a review found, as puzzles. :mod:`~cubeline.app.learning` plays them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, TypeAlias

from pydantic import Field

from cubeline import puzzles
from cubeline.app import repetition
from cubeline.app.requests import SetupRequest
from cubeline.app.user import User
from cubeline.app.views import View
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.puzzles.files import check_game
from cubeline.puzzles.model import identify
from cubeline.rules import Move, Position
from cubeline.steps import Steps
from cubeline.storage.cards import Card
from cubeline.storage.database import MissingError
from cubeline.storage.owners import stamp

#: What the id of a mistake begins with. The rest is that of its puzzle.
PREFIX = "own-"
#: The moves of one game that can be asked about at once. Each takes up to a few seconds.
MAX_FAULTS = 10

#: A move, after the position in which it was made.
Fault: TypeAlias = tuple[Position, Move]


class MistakesRequest(SetupRequest):
    """A game of two players, and the moves in it to practise."""

    plies: list[Annotated[int, Field(ge=1)]] = Field(
        max_length=MAX_FAULTS, description="Their numbers in the game, from 1."
    )

    def faults(self) -> list[Fault]:
        """Each of those moves, with the position in which it was made."""
        game = self.played()
        check_game(game.rules)
        if (last := max(self.plies, default=0)) > game.ply:
            raise CubelineError(Text("this game has no move {ply}", ply=last))
        return [(game.positions[ply - 1], game.moves[ply - 1]) for ply in self.plies]


class MistakesView(View):
    """What has become of the moves."""

    ids: list[str | None] = Field(
        description="For each, its puzzle. Null if no short proof shows the move to be wrong."
    )


def not_kept(user: User, faults: Sequence[Fault]) -> dict[str, Fault]:
    """Those of the *faults* whose position is not among the user's mistakes, by id."""
    kept, named = set(user.cards.ids()), {_id_of(fault): fault for fault in faults}
    return {card_id: fault for card_id, fault in named.items() if card_id not in kept}


def making(faults: Mapping[str, Fault]) -> Steps[list[Card]]:
    """A card for each of the *faults* that is proved."""
    from cubeline.puzzles.mistakes import from_mistake

    made = []
    for card_id, (position, move) in faults.items():
        if puzzle := (yield from from_mistake(position, move)):
            text = puzzles.dumps([puzzle]).decode()
            made.append(Card(card_id, stamp(), played=str(move), puzzle=text))
    yield made
    return made


def _id_of(fault: Fault) -> str:
    return PREFIX + identify(fault[0])


def keep(user: User, faults: Sequence[Fault], made: list[Card]) -> MistakesView:
    """Store the cards that were *made* of the *faults*."""
    if made:
        user.cards.merge(made)
    kept = set(user.cards.ids())
    return MistakesView(ids=[each if each in kept else None for each in map(_id_of, faults)])


def puzzle_of(card: Card) -> puzzles.Puzzle:
    """The puzzle of a mistake. One that cannot be played is refused."""
    found = puzzles.loads(card.puzzle.encode())
    if [PREFIX + puzzle.id for puzzle in found] != [card.id] or not card.played:
        raise CubelineError(Text("its parts do not fit together"))
    found[0].position.play(card.played)
    return found[0]


def card_of(user: User, puzzle_id: str) -> Card:
    """One of the user's mistakes."""
    card = user.cards.get(puzzle_id)
    if card is None or not card.puzzle:
        raise MissingError(user.cards.missing)
    return card


def practised(user: User, puzzle_id: str, *, right: bool) -> Card:
    """Note a finish, or else a slip.

    A finish counts only when the mistake is due, so not just after a slip or ahead of its time.
    A slip counts unless the mistake is to come back within minutes anyway.
    """

    def noted(card: Card | None) -> Card:
        if card is None:
            raise MissingError(user.cards.missing)
        counts = repetition.is_due(card) or not (right or repetition.was_missed(card))
        return repetition.reviewed(card, right=right) if counts else card

    return user.cards.change(puzzle_id, noted)


def remove(user: User, puzzle_id: str) -> None:
    """Stop practising a mistake."""
    user.cards.remove(card_of(user, puzzle_id).id)
