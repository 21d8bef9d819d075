"""Lessons and puzzles. Every try was judged when they were made, so nothing here searches.

A puzzle's length counts the winner's own moves, not plies.
"""

import datetime
from collections.abc import Callable

from pydantic import Field

from cubeline import lessons, puzzles
from cubeline.app import views
from cubeline.app.requests import PuzzleLineRequest, PuzzleMoveRequest
from cubeline.app.user import User
from cubeline.app.views import BoardView, View
from cubeline.i18n import Text, quoted, sentence
from cubeline.puzzles.model import DEFENCE_MARGIN, Fault, Goal, Theme, clues
from cubeline.rules import Position
from cubeline.rules.wording import Names
from cubeline.session import COLOURS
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
    status: Status


class PuzzlesView(View):
    """Every puzzle, shortest first."""

    puzzles: list[PuzzleView]
    boards: list[BoardView] = Field(description="One for each game that has puzzles.")
    daily: str = Field(description="The id of the day's puzzle.")


class PuzzleProgressView(View):
    """What every answer about a puzzle has."""

    status: Status | None = Field(description="Null unless this request has saved progress.")
    unsaved: str | None = Field(description="Why progress could not be saved, if it could not.")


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
    games = dict.fromkeys(puzzle.position.rules for puzzle in everything)
    return PuzzlesView(
        puzzles=[_shown(puzzle, statuses.get(puzzle.id, "new")) for puzzle in everything],
        boards=[views.board(rules, COLOURS) for rules in sorted(games, key=str)],
        daily=puzzles.daily(date or datetime.date.today()).id,
    )


def try_move(user: User, puzzle_id: str, request: PuzzleMoveRequest) -> PuzzleVerdictView:
    """Judge a move. A wrong one, and the last right one, are saved as progress."""
    puzzle, position = _reached(puzzle_id, request)
    with Names(position.rules, COLOURS).rewording():
        position.play(request.move)
    step, move = puzzle.steps[position], position.rules.parse_move(request.move)
    if why := step.wrong.get(move):
        status, unsaved = _noted(user.progress.slip, puzzle_id, user.language)
        return PuzzleVerdictView(
            fault=why.fault, reply=why.reply, within=why.moves, status=status, unsaved=unsaved
        )
    answer = step.right[move]
    status, unsaved = (
        (None, None) if answer else _noted(user.progress.finish, puzzle_id, user.language)
    )
    return PuzzleVerdictView(fault=None, reply=answer, within=None, status=status, unsaved=unsaved)


def get_help(user: User, puzzle_id: str, request: PuzzleLineRequest) -> PuzzleHelpView:
    """The hints and the solution. Asking is saved as progress, like a wrong move."""
    puzzle, position = _reached(puzzle_id, request)
    status, unsaved = _noted(user.progress.slip, puzzle_id, user.language)
    return PuzzleHelpView(
        clues=[
            PuzzleClueView(text=sentence(clue.text, user.language), cells=list(clue.cells))
            for clue in clues(puzzle, position)
        ],
        solution=list(puzzle.solution(position)),
        status=status,
        unsaved=unsaved,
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
        status=status,
    )


def _reached(puzzle_id: str, request: PuzzleLineRequest) -> tuple[puzzles.Puzzle, Position]:
    puzzle = puzzles.shipped().get(puzzle_id)
    if puzzle is None:
        raise MissingError(Text("there is no puzzle {id}", id=quoted(puzzle_id)))
    return puzzle, puzzle.follow(request.line)


def _noted(
    note: Callable[[str], Status], puzzle_id: str, language: str
) -> tuple[Status | None, str | None]:
    """A full disk is no reason to withhold the answer."""
    try:
        return note(puzzle_id), None
    except StorageError as error:
        text = Text("your progress was not saved in the database: {why}", why=error.why)
        return None, sentence(text, language)
