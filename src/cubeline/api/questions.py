"""Asking questions, and the visitor's history of them."""

from typing import Literal, Protocol

from cubeline import assistant
from cubeline.api.jobs import Jobs
from cubeline.api.problems import documented
from cubeline.api.routing import (
    Offset,
    PageSize,
    Reply,
    Router,
    attachment,
    download,
    reply,
)
from cubeline.app import questions
from cubeline.app.questions import QuestionRequest
from cubeline.app.requests import SubjectRequest
from cubeline.app.user import User

_UNSAVED = {"model": questions.AnswerView, "description": "The answer, which could not be saved."}

router = Router()


class Situate(Protocol):
    """Finds what a question is about. A host that has rooms adds what they know of the asker."""

    async def __call__(self, body: SubjectRequest) -> questions.Situation: ...


@router.post(
    "/ask",
    status=201,
    response_model=questions.AnswerView,
    responses={200: _UNSAVED, **documented(404)},
)
async def ask(user: User, jobs: Jobs, situate: Situate, body: QuestionRequest) -> Reply:
    """Answer a question from the rules, the position and the visitor's booklets, and keep it.

    One about strategy may take the engine a second.
    """
    asked_in = await situate(body)
    await jobs.wait_for_assistant()

    def consult() -> assistant.Answer | assistant.Search:
        previous = questions.earlier(user, body.previous)
        return questions.consult(user, asked_in, body.question, previous=previous)

    found = await jobs.run(consult)
    if isinstance(found, assistant.Search):  # like a hint, advice never waits for a compile
        search, means = found, await jobs.means(found.rules)
        found = await jobs.finish(lambda stop: search.running(means, stop), "expert")
    answer = await jobs.run(lambda: questions.keep(user, asked_in, body.question, found))
    return reply(answer, 200 if answer.unsaved else 201)


@router.post("/common-questions", responses=documented(404))
async def common_questions(
    user: User, jobs: Jobs, situate: Situate, body: SubjectRequest
) -> questions.Questions:
    """Questions to offer. With a game open, some are about its position."""
    asked_in = await situate(body)
    return await jobs.run(lambda: questions.common_questions(user, asked_in))


@router.get("/history")
def list_questions(
    user: User,
    search: str = "",
    game: str | None = None,
    offset: Offset = 0,
    limit: PageSize = 50,
) -> questions.History:
    """The visitor's questions, latest first. Each word of `search` is in question or answer."""
    return questions.history(user, search, game or None, offset, limit)


@router.get(
    "/history/export",
    responses=download("The questions and answers.", *questions.EXPORT_TYPES.values()),
)
def export_questions(user: User, format: Literal["json", "csv"] = "json") -> Reply:
    """All the visitor's questions, oldest first, as a file to save."""
    return attachment(questions.export_history(user, format))


@router.delete("/history", responses=documented(507))
def clear_questions(user: User) -> None:
    """Delete all the visitor's questions for good."""
    questions.clear_history(user)


@router.delete("/history/{id}", responses=documented(404, 507))
def delete_question(user: User, id: str) -> None:
    """Delete one question for good."""
    questions.delete(user, id)
