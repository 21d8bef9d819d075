"""Learning the win: the lines with a person's progress, and the trainer's answer to a move."""

from datetime import datetime
from typing import Literal

from pydantic import Field

from cubeline.app import ratings, repetition, views
from cubeline.app.analysis import proof_cache
from cubeline.app.requests import MoveText, RequestModel, SetupRequest
from cubeline.app.user import User
from cubeline.app.views import BoardView, View
from cubeline.errors import CubelineError
from cubeline.i18n import Text, quoted
from cubeline.limit import Stop
from cubeline.puzzles import lines
from cubeline.puzzles.lines import Line
from cubeline.rules import Game, load
from cubeline.session import COLOURS
from cubeline.steps import Steps
from cubeline.storage.cards import Card
from cubeline.storage.database import MissingError

#: The longest game that the trainer plays, in plies.
MAX_PLIES = 300


class TrainerMoveRequest(RequestModel):
    """A game from its start, up to and including the learner's move."""

    moves: list[MoveText] = Field(max_length=MAX_PLIES)


class StepResultRequest(RequestModel):
    """How a step of a line went."""

    step: int = Field(ge=0, description="Its place in `steps`.")
    right: bool = Field(description="True for a win with no wrong move and no hint.")


class TrainerLineView(View):
    """A game that the first player wins by the proof, and how far the visitor is with it."""

    id: str
    game: str
    moves: list[str]
    cells: str = Field(description="After the defender's first move, which tells the lines apart.")
    steps: list[int] = Field(description="How many of the moves are given, at each step.")
    learnt: int = Field(description="How many of the steps have been played without a slip.")
    next_step: int = Field(description="The missed one if it `is_due`, or else the next to learn.")
    due: datetime | None = Field(description="When a missed step comes back.")
    is_due: bool


class TrainerView(View):
    """Every line, each game's shortest first."""

    lines: list[TrainerLineView]
    boards: list[BoardView]


class TrainerAnswerView(View):
    """The answer to a move. Only `unknown` is not proved: there the search ran out."""

    verdict: Literal["won", "keeps", "loses", "draws", "no-win", "unknown"]
    line: list[str] = Field(description="The defender's reply, or for `loses` its whole win.")
    plies: int | None = Field(
        description="`keeps`: the learner wins within so many after the reply. `loses`: the "
        "defender does after the move. `unknown`: the learner does not, the move included."
    )
    hint: str | None = Field(description="For `keeps`, a move that wins after the reply.")


def list_lines(user: User) -> TrainerView:
    """Every line with the user's progress."""
    cards = user.cards.lines()
    return TrainerView(
        lines=[_shown(line, cards.get(id_, Card(id_))) for id_, line in lines.shipped().items()],
        boards=[views.board(load(game), COLOURS) for game in lines.GAMES],
    )


def played(user: User, line_id: str, request: TrainerMoveRequest) -> tuple[Line, Game]:
    """The line, and the game whose last move is to be judged, which counts as help."""
    line = _line(line_id)
    game = SetupRequest.model_validate({"game": line.game, "moves": request.moves}).played()
    if game.ply % 2 == 0:
        raise CubelineError(Text("the last move must be the first player's"))
    ratings.note_help(user, Game(game.positions[-2]), "analysis")
    return line, game


def judge(line: Line, game: Game, *, stop: Stop | None = None) -> Steps[TrainerAnswerView]:
    """Judge the learner's move and answer it. Off the proof, that takes a search of seconds."""
    from cubeline.analysis.trainer import judging

    found = yield from judging(line, game, proof_cache(), stop=stop)
    yield (view := TrainerAnswerView.of(found))
    return view


def note_result(user: User, line_id: str, request: StepResultRequest) -> TrainerLineView:
    """Move on after a step that went right, and bring one that was missed back later."""
    line, step = _line(line_id), request.step
    if step >= len(line.steps):
        raise CubelineError(Text("this line's steps go from 0 to {last}", last=len(line.steps) - 1))

    def noted(stored: Card | None) -> Card:
        card = stored or Card(line_id)
        missed = card.missed or 0
        if not request.right:
            return repetition.reviewed(card, right=False)._replace(missed=max(missed, step))
        if repetition.is_due(card) and step >= missed:  # a later step takes in the earlier ones
            card = repetition.reviewed(card, right=True)
        return card._replace(learnt=max(card.learnt, step + 1))

    return _shown(line, user.cards.change(line_id, noted))


def _line(line_id: str) -> Line:
    if line_id not in lines.shipped():
        raise MissingError(Text("there is no line {id}", id=quoted(line_id)))
    return lines.shipped()[line_id]


def _shown(line: Line, card: Card) -> TrainerLineView:
    count, is_due = len(line.steps), repetition.is_due(card)
    return TrainerLineView.of(
        line,
        cells=Game(line.game, line.moves[:2]).position.cells,
        learnt=min(card.learnt, count),
        next_step=min((card.missed or 0) if is_due else card.learnt, count - 1),
        due=repetition.due_at(card),
        is_due=is_due,
    )
