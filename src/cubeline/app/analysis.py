"""Hints, the analysis board and game reviews. Each is a generator: see :mod:`cubeline.steps`.

They take a game rather than a request, since it may be a saved one, a room's, or one that a
request spells out. ``cubeline.analysis`` is imported on first use, because it loads Numba, which a
server should not wait for before it listens.
"""

from collections.abc import Callable, Generator
from contextlib import closing
from functools import cache
from typing import TYPE_CHECKING, Literal, TypeVar

from pydantic import Field, model_validator

from cubeline.app import views
from cubeline.app.requests import ANALYSIS_SECONDS
from cubeline.app.views import StepView, View
from cubeline.i18n import Text, sentence
from cubeline.limit import Stop
from cubeline.rules import Game, Move, Position
from cubeline.rules.tactics import threats
from cubeline.session import GameSession
from cubeline.steps import Steps

if TYPE_CHECKING:
    from cubeline.analysis.board import BoardReport, RatedMove
    from cubeline.analysis.hints import Means
    from cubeline.analysis.proof_cache import ProofCache
    from cubeline.analysis.reviews import MoveReview as MoveReview
    from cubeline.analysis.reviews import Review as Review

Found = TypeVar("Found")
Reply = TypeVar("Reply")


class SentenceView(View):
    """A sentence in both languages, so that changing language needs no second search."""

    en: str
    fr: str

    @model_validator(mode="before")
    @classmethod
    def _translate(cls, text: object) -> object:
        if isinstance(text, Text):
            return {"en": sentence(text, "en"), "fr": sentence(text, "fr")}
        return text


class HintStepView(View):
    """One step of a hint."""

    text: SentenceView
    cells: list[int] = Field(description="The cells to mark.")
    proved: bool


class HintView(View):
    """A hint in three steps: what there is, where to look, and the move."""

    kind: Literal["win", "fork", "forced-win", "threat", "trap", "draw", "lost", "quiet"]
    what: HintStepView
    where: HintStepView
    move: str
    proof: Literal["win", "draw", "only-move"] | None = Field(
        description="What is proved of the move. Null for a guess."
    )
    revision: int


class MoveValueView(View):
    """A legal move's worth to its maker, against all the others. Only `estimate` is not proved."""

    move: str
    value: Literal["win", "loss", "draw", "unknown"]
    plies: int | None = Field(description="The most that a win or loss takes, this move included.")
    shortest: bool = Field(description="Whether the winner is proved to have no quicker way.")
    can_win: bool | None = Field(description="Whether its maker can force a win, if known.")
    can_lose: bool | None = Field(description="Whether the others can, if known.")
    estimate: float | None = Field(description="From -1 to 1, while the value is unknown.")


class ThreatView(View):
    """A move with which a player would win at once, if it were their turn."""

    player: int
    move: str
    cells: list[int] = Field(description="The pieces of the line now, and where a new one lands.")


class AnalysisView(View):
    """All that is known so far. Each replaces the one before."""

    moves: list[MoveValueView] = Field(description="Every legal move, best first.")
    line: list[str] = Field(description="How play might go on, from the best move.")
    depth: int = Field(description="The plies that the estimates look ahead.")
    repeated: bool = Field(
        description="Whether a position has stood twice. A move that repeats it is a draw; "
        "values take no account of its coming up later."
    )
    threats: list[ThreatView]


class StandingView(View):
    """Who stands better in a position. Both fields are null until it has been looked at."""

    proved: int | Literal["draw"] | None = Field(description="Who can force a win, or `draw`.")
    estimate: float | None = Field(description="Failing that, from -1 to 1 for the player to move.")


class MoveReviewView(View):
    """The verdict on a move."""

    ply: int = Field(description="Its number in the game, from 1.")
    verdict: Literal[
        "win",
        "good",
        "unknown",
        "losing",
        "lost",
        "inaccuracy",
        "mistake",
        "missed-win",
        "blunder",
        "skipped",
    ]
    proved: bool = Field(description="For a fault, this covers both the move and the better one.")
    better: StepView | None = Field(
        description="Only a fault has one. The solver has not refuted it."
    )
    reason: SentenceView
    remedy: SentenceView | None = Field(description="What another move would have done.")
    reply: StepView | None = Field(description="The answer that the reason names.")
    cells: list[int] = Field(description="What the reason is about, after the move.")
    standing: StandingView = Field(description="After the move.")


class ReviewView(View):
    """A review so far. Each replaces the one before, and the last has a `progress` of 1."""

    progress: float
    start: StandingView = Field(description="Before the first of `moves`.")
    moves: list[MoveReviewView] = Field(description="Of a long game, only the last 200.")
    turning_point: int | None = Field(description="The ply of the move that threw the game away.")
    lost_before: int | None = Field(
        description="Failing that, the ply of the first move before which the game was lost "
        "already: for certain if that move is `proved`, and else probably."
    )


def hint(
    session: GameSession, revision: int = 0, *, means: "Means" = "solver", stop: Stop | None = None
) -> Steps[HintView]:
    """A hint in three steps for the player to move, using no more than *means*.

    The reply repeats *revision*, so that a hint which arrives late can be dropped.
    """
    session.check_going_on()
    from cubeline.analysis.hints import hinting

    game, colours, seats = session.game, session.colours, session.players
    steps = hinting(game, colours=colours, seats=seats, means=means, stop=stop)
    return _replies(steps, lambda found: HintView.of(found, revision=revision))


def analyse(
    game: Game, seconds: float = ANALYSIS_SECONDS, *, stop: Stop | None = None
) -> Steps[AnalysisView]:
    """Value every move of an unfinished game, until all is proved or the time is up."""
    from cubeline.analysis.board import analysing

    pending = list(threats(game.position))

    def shown(report: "BoardReport") -> AnalysisView:
        return AnalysisView.of(report, moves=list(map(_move_value, report.moves)), threats=pending)

    return _replies(analysing(game, seconds=seconds, stop=stop, cache=proof_cache()), shown)


def review(
    session: GameSession,
    *,
    seconds: float | None = None,
    max_nodes: int | None = None,
    stop: Stop | None = None,
) -> Steps[ReviewView]:
    """Judge each move of a game, finished or not, by default in about ten seconds."""
    from cubeline.analysis.review_search import MAX_PLIES

    game, skipped = session.game, max(session.game.ply - MAX_PLIES, 0)
    steps = judge_moves(session, seconds=seconds, max_nodes=max_nodes, stop=stop)
    return _replies(steps, lambda found: _review(found, game.positions, skipped))


def judge_moves(
    session: GameSession, *, seconds: float | None, max_nodes: int | None, stop: Stop | None
) -> Steps["Review"]:
    """:func:`review` without its replies. A bad budget is refused now, before any compile."""
    from cubeline.analysis.reviews import reviewing
    from cubeline.solver.settings import Settings

    Settings(seconds=seconds, max_nodes=max_nodes)
    game, colours, seats = session.game, session.colours, session.players
    return reviewing(
        game, seconds=seconds, max_nodes=max_nodes, colours=colours, seats=seats, stop=stop
    )


def _replies(
    steps: Generator[Found | None, None, object], shown: Callable[[Found], Reply]
) -> Steps[Reply]:
    """*steps*, with each thing that they find turned into a reply."""
    with closing(steps):
        for found in steps:
            yield None if found is None else (reply := shown(found))
    return reply


@cache
def proof_cache() -> "ProofCache":
    """All users share it, since a proof is the same for everyone."""
    from cubeline.analysis.proof_cache import ProofCache

    return ProofCache()


def _move_value(rated: "RatedMove") -> MoveValueView:
    estimate = None if rated.estimate is None else round(rated.estimate, 2)
    return MoveValueView.of(rated.proved, move=rated.move, estimate=estimate)


def _review(found: "Review", positions: tuple[Position, ...], skipped: int) -> ReviewView:
    return ReviewView.of(
        found,
        start=found.moves[skipped - 1].standing if skipped else found.start,
        moves=[
            MoveReviewView.of(
                move,
                better=_step(positions[move.ply - 1], move.better),
                reply=_step(positions[move.ply], move.reply),
            )
            for move in found.moves[skipped:]
        ],
        turning_point=found.turning_point.ply if found.turning_point else None,
        lost_before=found.lost_before.ply if found.lost_before else None,
    )


def _step(position: Position, move: Move | None) -> StepView | None:
    if move is None:
        return None
    after = position.play_unchecked(move)
    return views.step(position, move, after, after.outcome())
