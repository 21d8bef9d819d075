"""The rules, the catalogue, lessons and puzzles."""

import datetime
from typing import Annotated

from pydantic import Field

from cubeline.api.problems import documented
from cubeline.api.routing import (
    Router,
)
from cubeline.app import learning, rulebooks
from cubeline.app.requests import PuzzleLineRequest, PuzzleMoveRequest
from cubeline.app.user import User
from cubeline.lessons import Name

router = Router()


@router.get("/rules")
def get_rules(user: User, game: str = "cage") -> rulebooks.HandbookView:
    """The rules of a game with its options, published and ours apart, with their diagrams."""
    return rulebooks.handbook(user, game)


@router.get("/catalogue")
def find_games(
    user: User, search: Annotated[str, Field(max_length=200)] = ""
) -> rulebooks.Catalogue:
    """Every game, or those whose title or an edition's name is like `search`."""
    return rulebooks.find_games(user, search)


@router.get("/catalogue/{name}", responses=documented(404))
def about_game(user: User, name: str) -> rulebooks.AboutView:
    """What is known about a game, playable or only listed."""
    return rulebooks.about(user, name)


@router.get("/lessons")
def list_lessons(user: User) -> list[learning.LessonView]:
    """Every lesson, game by game and in order, with whether the visitor has finished it."""
    return learning.list_lessons(user)


@router.post("/lessons/{name}/finished", responses=documented(507))
def finish_lesson(user: User, name: Name) -> None:
    """Note that the visitor has done every step of a lesson."""
    learning.finish_lesson(user, name)


@router.get("/lessons/{name}")
def get_lesson(user: User, name: Name) -> list[learning.LessonStepView]:
    """The steps of a lesson."""
    return learning.lesson(user, name)


@router.get("/puzzles")
def list_puzzles(user: User, date: datetime.date | None = None) -> learning.PuzzlesView:
    """Every puzzle with the visitor's progress, and the one for `date`: by default, today here."""
    return learning.list_puzzles(user, date)


@router.post("/puzzles/{id}/moves", responses=documented(404))
def try_puzzle_move(user: User, id: str, body: PuzzleMoveRequest) -> learning.PuzzleVerdictView:
    """Judge a move. A wrong one, and the last right one, are saved as progress."""
    return learning.try_move(user, id, body)


@router.post("/puzzles/{id}/help", responses=documented(404))
def help_with_puzzle(user: User, id: str, body: PuzzleLineRequest) -> learning.PuzzleHelpView:
    """The hints and the solution. Asking is saved as progress, like a wrong move."""
    return learning.get_help(user, id, body)


@router.delete("/puzzles/progress", responses=documented(507))
def clear_puzzle_progress(user: User) -> None:
    """Make every puzzle new again."""
    learning.clear_progress(user)
