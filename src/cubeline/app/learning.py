"""Lessons and puzzles. Every try was judged when they were made, so nothing here searches.

A puzzle's length counts the winner's own moves, not plies.
"""

import datetime
from typing import Any

from pydantic import Field

from cubeline import lessons, puzzles
from cubeline.app import mistakes, repetition, views
from cubeline.app.requests import PuzzleLineRequest, PuzzleMoveRequest
from cubeline.app.user import User
from cubeline.app.views import BoardView, View
from cubeline.i18n import Text, quoted, sentence
from cubeline.puzzles import rating
from cubeline.puzzles.model import DEFENCE_MARGIN, Fault, Goal, Theme, clues
from cubeline.rules import Position, load
from cubeline.rules.wording import Names
from cubeline.session import COLOURS
from cubeline.storage.cards import Card
from cubeline.storage.database import MissingError, StorageError
from cubeline.storage.progress import Status


class LessonView(View):
    """A lesson in the list."""

    name: lessons.Name = Field(description="A game's first lesson has the game's name.")
    game: str
    title: str
    blurb: str
    finished: bool


class LessonStepView(View):
    """One thing to do."""

    id: str
    position: str
    moves: list[str] = Field(description="Those from `position` that lead to the step.")
    task: str
    lesson: str = Field(description="What to say once it is done.")
    rule: str | None = Field(description="The id of the rule that it teaches.")
    ours: bool = Field(description="Whether that is our own ruling, not a published rule.")
    accepted: list[str] = Field(description="The moves that do it. One may be a barred move.")
    help: dict[str, str] = Field(description="What to say to each other legal move.")
    refutations: dict[str, str] = Field(description="For some of those, the reply that wins.")
    marked: list[int] = Field(description="The cells that the task speaks of.")
    clue: list[int] = Field(description="The cells to look at after a wrong move.")
    example: str = Field(description="One of the accepted moves.")
    shown: list[int] = Field(description="The cells to look at once it is done.")


def list_lessons(user: User) -> list[LessonView]:
    """Every lesson, game by game and in order, with whether the user has finished it."""
    finished = user.lessons.finished()
    return [
        LessonView.of(
            each,
            title=each.title.render(user.language),
            blurb=each.blurb.render(user.language),
            finished=each.name in finished,
        )
        for each in lessons.listed().values()
    ]


def finish_lesson(user: User, name: lessons.Name) -> None:
    """Note that the user has done every step of a lesson."""
    user.lessons.finish(name)


def lesson(user: User, name: lessons.Name) -> list[LessonStepView]:
    """The steps of a lesson."""
    return [
        LessonStepView.of(
            step,
            position=str(step.start),
            task=step.task.render(user.language),
            lesson=step.lesson.render(user.language),
            help={move: text.render(user.language) for move, text in step.help.items()},
        )
        for step in lessons.steps(name)
    ]


class PuzzleView(View):
    """A puzzle without its solution."""

    id: str
    game: str
    position: str = Field(description="Its position text.")
    cells: str
    goal: Goal
    moves: int = Field(
        description="To `win`: in so many moves, and it cannot be done in fewer. To `defend`: a "
        "wrong move loses within so many of the opponent's."
    )
    safe_for: int | None = Field(description="To `defend`: a right one is not lost in so many.")
    grade: int
    themes: list[Theme]
    rating: int = Field(description="Our estimate, from its length and themes.")
    status: Status


class MistakeView(PuzzleView):
    """A puzzle from one of the visitor's own games. Its `status` is always `new`."""

    played: str = Field(description="The move that they made there.")
    due: datetime.datetime
    is_due: bool


class PuzzleRatingView(View):
    """What follows from the visitor's first try at each puzzle. Their mistakes do not count."""

    rating: int = Field(description="By Glicko-2.")
    deviation: int
    provisional: bool
    tried: int
    streak: int = Field(description="The latest puzzles that were all solved without help.")
    best_streak: int


class PuzzlesView(View):
    """Every puzzle, shortest first."""

    puzzles: list[PuzzleView]
    boards: list[BoardView] = Field(description="One for each game that has puzzles.")
    daily: str = Field(description="The id of the day's puzzle.")
    mistakes: list[MistakeView] = Field(description="The one that is due soonest first.")
    standing: PuzzleRatingView


class PuzzleProgressView(View):
    """What every answer about a puzzle has."""

    status: Status | None = Field(description="Null unless this request has saved progress.")
    unsaved: str | None = Field(description="Why progress could not be saved, if it could not.")
    standing: PuzzleRatingView | None = Field(default=None, description="It comes with `status`.")
    due: datetime.datetime | None = Field(
        default=None, description="For a mistake, when it comes back."
    )


class PuzzleVerdictView(PuzzleProgressView):
    """The answer to a move. A right move with no `reply` ends the puzzle."""

    fault: Fault | None = Field(
        description="Null for a right move. `ends`: it ends the game, and not as a win. `loses`: "
        "the opponent wins `within` so many moves. `slower`: it wins, a move too late. `held`: "
        "there is no win in time after `reply`."
    )
    reply: str | None
    within: int | None


class PuzzleClueView(View):
    """A sentence, and the cells that it is about."""

    text: str
    cells: list[int]


class PuzzleHelpView(PuzzleProgressView):
    """Hints for the next move, vaguest first, and the rest of the solution."""

    clues: list[PuzzleClueView]
    solution: list[str] = Field(description="From the next move on, replies included.")


def list_puzzles(user: User, date: datetime.date | None = None) -> PuzzlesView:
    """Every puzzle with the user's progress, and the one for *date*: by default, today here."""
    statuses, everything = user.progress.statuses(), puzzles.shipped().values()
    own = sorted((_mistake(*each) for each in user.cards.mistakes()), key=lambda m: (m.due, m.id))
    games = {puzzle.position.rules.name for puzzle in everything} | {each.game for each in own}
    return PuzzlesView(
        puzzles=[_shown(puzzle, statuses.get(puzzle.id, "new")) for puzzle in everything],
        boards=[views.board(load(game), COLOURS) for game in sorted(games)],
        daily=puzzles.daily(date or datetime.date.today()).id,
        mistakes=own,
        standing=_standing(user),
    )


def try_move(user: User, puzzle_id: str, request: PuzzleMoveRequest) -> PuzzleVerdictView:
    """Judge a move. A wrong one, and the last right one, are saved as progress."""
    puzzle, position = _reached(user, puzzle_id, request)
    with Names(position.rules, COLOURS).rewording():
        position.play(request.move)
    step, move = puzzle.steps[position], position.rules.parse_move(request.move)
    if why := step.wrong.get(move):
        noted = _noted(user, puzzle_id, right=False)
        return PuzzleVerdictView.of(noted, fault=why.fault, reply=why.reply, within=why.moves)
    answer = step.right[move]
    nothing = PuzzleProgressView(status=None, unsaved=None)
    noted = nothing if answer else _noted(user, puzzle_id, right=True)
    return PuzzleVerdictView.of(noted, fault=None, reply=answer, within=None)


def get_help(user: User, puzzle_id: str, request: PuzzleLineRequest) -> PuzzleHelpView:
    """The hints and the solution. Asking is saved as progress, like a wrong move."""
    puzzle, position = _reached(user, puzzle_id, request)
    return PuzzleHelpView.of(
        _noted(user, puzzle_id, right=False),
        clues=[
            PuzzleClueView(text=sentence(clue.text, user.language), cells=list(clue.cells))
            for clue in clues(puzzle, position)
        ],
        solution=list(puzzle.solution(position)),
    )


def clear_progress(user: User) -> None:
    """Make every puzzle new again."""
    user.progress.clear()


def _shown(puzzle: puzzles.Puzzle, status: Status) -> PuzzleView:
    return PuzzleView.of(
        puzzle,
        game=puzzle.position.rules.name,
        position=str(puzzle.position),
        cells=puzzle.position.cells,
        safe_for=puzzle.moves + DEFENCE_MARGIN if puzzle.goal == "defend" else None,
        rating=rating.rating_of(puzzle),
        status=status,
    )


def _mistake(card: Card, head: dict[str, Any]) -> MistakeView:
    position = load(head.pop("game")).parse_position(head.pop("position"))
    fields = {name: head[name] for name in ("id", "goal", "moves", "themes", "seed")}
    return MistakeView.of(
        _shown(puzzles.Puzzle(position=position, steps={}, **fields), "new"),
        id=card.id,
        played=card.played,
        due=repetition.due_at(card),
        is_due=repetition.is_due(card),
    )


def _standing(user: User) -> PuzzleRatingView:
    shipped = puzzles.shipped()
    found = rating.standing(
        (shipped[puzzle_id], status == "solved")
        for puzzle_id, status, _ in user.progress.everything()
        if puzzle_id in shipped
    )
    return PuzzleRatingView.of(
        found,
        rating=round(found.rating.rating),
        deviation=round(found.rating.deviation),
        provisional=found.rating.is_provisional,
    )


def _reached(
    user: User, puzzle_id: str, request: PuzzleLineRequest
) -> tuple[puzzles.Puzzle, Position]:
    if puzzle_id.startswith(mistakes.PREFIX):
        puzzle = mistakes.puzzle_of(mistakes.card_of(user, puzzle_id))
    elif puzzle_id in puzzles.shipped():
        puzzle = puzzles.shipped()[puzzle_id]
    else:
        raise MissingError(Text("there is no puzzle {id}", id=quoted(puzzle_id)))
    return puzzle, puzzle.follow(request.line)


def _noted(user: User, puzzle_id: str, *, right: bool) -> PuzzleProgressView:
    """Save a finish, or else a slip. A full disk is no reason to withhold the answer."""
    try:
        if puzzle_id.startswith(mistakes.PREFIX):
            card = mistakes.practised(user, puzzle_id, right=right)
            return PuzzleProgressView(status=None, unsaved=None, due=repetition.due_at(card))
        status = user.progress.finish(puzzle_id) if right else user.progress.slip(puzzle_id)
        return PuzzleProgressView(status=status, unsaved=None, standing=_standing(user))
    except StorageError as error:
        text = Text("your progress was not saved in the database: {why}", why=error.why)
        return PuzzleProgressView(status=None, unsaved=sentence(text, user.language))
