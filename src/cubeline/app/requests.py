"""The request models: what a person asks for. They are also the HTTP API's bodies.

Nothing is converted: ``"1"`` is no number, and ``true`` no revision.
"""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from cubeline.app.pacing import LONG_GAME, expect_long_work, in_slices
from cubeline.app.views import Colour, Level
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.records import MAX_MOVES
from cubeline.rules import Game, load
from cubeline.rules.base import MAX_PLAYERS, check_going_on
from cubeline.rules.game import end_off_board
from cubeline.rules.outcome import Departure, Leaving, OffBoard
from cubeline.rules.wording import MAX_NAME
from cubeline.session import GameSession, Seat

#: The seconds that the analysis of one position takes unless told, and at most.
ANALYSIS_SECONDS, MAX_ANALYSIS_SECONDS = 20, 120

MoveText = Annotated[str, Field(max_length=100)]
Name = Annotated[str, Field(max_length=MAX_NAME, pattern=r"^[^\x00-\x1f\x7f-\x9f]*$")]


class RequestModel(BaseModel):
    """Takes only its own fields, each of its own type."""

    model_config = ConfigDict(strict=True, extra="forbid")


class SeatRequest(RequestModel):
    """Who is to play a seat."""

    name: Name = ""
    level: Level | None = Field(None, description="Null for a person.")


class EndingRequest(RequestModel):
    """An ending that the moves do not show."""

    reason: OffBoard
    winner: int | None = Field(
        None, ge=1, le=2, description="Needed in a game of two, unless a draw was agreed."
    )

    def apply(self, game: Game) -> None:
        """End *game* in this way."""
        is_duel = game.rules.players == 2
        has_winner = is_duel and self.reason != "agreed"
        if not is_duel and self.reason in ("resigned", "time"):
            raise CubelineError(
                Text("with three or more players, resigning or running out of time ends no game")
            )
        if has_winner and self.winner is None:
            raise CubelineError(Text("this ending needs a winner"))
        if self.winner and not has_winner:
            raise CubelineError(Text("this ending has no winner"))
        end_off_board(game, self.reason, self.winner)


class DepartureRequest(RequestModel):
    """A person who left their seat to a computer, after `ply` moves."""

    player: int = Field(ge=1, le=MAX_PLAYERS)
    reason: Leaving | None = None
    ply: int | None = Field(None, ge=0, le=MAX_MOVES)


class SetupRequest(RequestModel):
    """A game, and how far it has got."""

    game: str = Field(max_length=500, description="Its name with any options.", examples=["cage"])
    colours: list[Colour] | None = Field(
        None, max_length=MAX_PLAYERS, description="By seat, for grid games only."
    )
    position: str | None = Field(None, max_length=500, description="Position text to start from.")
    moves: list[MoveText] | None = Field(None, max_length=MAX_MOVES)
    seats: list[SeatRequest] | None = Field(
        None, max_length=MAX_PLAYERS, description="Who sat down."
    )
    departures: list[DepartureRequest] | None = Field(None, max_length=MAX_PLAYERS)
    ending: EndingRequest | None = None

    def played(self) -> Game:
        """The game after its moves, its departures and its ending."""
        if len(self.moves or ()) > LONG_GAME:
            expect_long_work()
        chosen = load(self.game)
        game = Game(chosen.parse_position(self.position) if self.position else chosen)
        for move in in_slices(self.moves or ()):
            try:
                game.play(move)
            except CubelineError as error:
                error.text = Text("move {ply}: {why}", ply=game.ply + 1, why=error.text)
                error.args = (error.text,)
                raise
        game.restore_departures(
            Departure(left.player, left.reason, left.ply) for left in self.departures or ()
        )
        if self.ending:
            self.ending.apply(game)
        return game

    def session(self) -> GameSession:
        """The game with its players, who by default are people without names."""
        game = self.played()
        chosen = (
            [SeatRequest(level=None)] * game.rules.players if self.seats is None else self.seats
        )
        seats = [Seat(seat.name.strip(), seat.level) for seat in chosen]
        return GameSession.begin(game, seats, self.colours)


class NewGameRequest(SetupRequest):
    """A game to keep, with its players."""

    seats: list[SeatRequest] = Field(max_length=MAX_PLAYERS)


class AnalysisRequest(SetupRequest):
    """An unfinished game, and how long to spend on it."""

    seconds: int = Field(ANALYSIS_SECONDS, ge=1, le=MAX_ANALYSIS_SECONDS)

    def unfinished(self) -> Game:
        """The game, which is refused if it has ended."""
        game = self.played()
        check_going_on(game.outcome())
        return game


class SubjectRequest(SetupRequest):
    """What a question is about. With `position`, `moves` (even none) or `id`, a game is open."""

    id: str | None = Field(
        None,
        max_length=100,
        description="One of the visitor's games as it stands, in place of the other fields.",
    )
    room: str | None = Field(
        None, max_length=100, description="The room where it is asked, which may allow no advice."
    )
    me: int | None = Field(
        None,
        ge=1,
        le=MAX_PLAYERS,
        description="The asker's seat. By default, theirs in the `room`, or the only person's "
        "in a stored game.",
    )


class ChangeRequest(RequestModel):
    """A request about a game as it stood at one revision."""

    revision: int = Field(ge=0, le=2**53 - 1)


class MoveRequest(ChangeRequest):
    """A person's move."""

    move: MoveText


class ResignRequest(ChangeRequest):
    """The person who gives up."""

    player: int = Field(ge=1, le=MAX_PLAYERS)


class PuzzleLineRequest(RequestModel):
    """How far a puzzle has got."""

    line: list[MoveText] = Field([], max_length=100, description="Right moves and their replies.")


class PuzzleMoveRequest(PuzzleLineRequest):
    """A move to try in a puzzle."""

    move: MoveText
