"""Asking about the rules, a position or good play, and the history of one's questions.

Most answers take milliseconds. Advice takes the engine up to a second, so :func:`ask` has parts
that a caller may run in different places: :func:`situation`, :func:`consult` and :func:`keep`.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from cubeline import assistant
from cubeline.app import pacing, ratings, views
from cubeline.app.requests import SubjectRequest
from cubeline.app.rulebooks import FigureView, figure
from cubeline.app.user import User
from cubeline.app.views import BoardView, File
from cubeline.assistant.answer import Certainty, Context, Source, Verdict
from cubeline.errors import CubelineError
from cubeline.i18n import Text, sentence
from cubeline.rules import Game, Rules, load
from cubeline.rules.catalogue import find
from cubeline.rules.wording import Names
from cubeline.session import COLOURS, GameSession, check_colours
from cubeline.steps import Steps
from cubeline.storage.database import MissingError, StorageError
from cubeline.storage.history import StoredQuestion

#: The media type of each format that a history is exported in.
EXPORT_TYPES = {"json": "application/json", "csv": "text/csv"}


class QuestionRequest(SubjectRequest):
    """A question about the rules, about the position or about good play."""

    question: str = Field(max_length=assistant.MAX_QUESTION)
    previous: str | None = Field(
        None, max_length=100, description="The `id` of the answer that a follow-up would follow."
    )


class RulingView(BaseModel):
    """The position that was ruled on, and what the move in question would make of it."""

    board: BoardView
    move: str | None
    before: FigureView
    after: FigureView | None


class AnswerView(BaseModel):
    """A question and its answer."""

    id: str | None = Field(description="Its id in the history; null if it could not be saved.")
    unsaved: str | None = Field(description="Why it could not be saved.")
    asked: datetime
    game: str
    question: str
    answer: str
    language: str = Field(description="The answer's: that of the question, where it tells.")
    verdict: Verdict | None = Field(
        description="The literal answer to a yes-or-no question, by the rules that cubeline plays."
    )
    certainty: Certainty | None = Field(description="Only an answer about strategy has one.")
    declined: bool
    rules: list[str] = Field(description="Rule ids, best first. If declined, the candidates.")
    sources: list[Source]
    related: list[str] = Field(description="Questions to ask next, or those that may be meant.")
    choices: list[str] = Field(description="The readings of an unclear question: ask one instead.")
    ruling: RulingView | None
    context: Context | None = Field(description="Null if there is nothing to follow up.")


class Questions(BaseModel):
    """Questions that are often asked."""

    questions: list[str]


class History(BaseModel):
    """A page of the visitor's questions, latest first, and how many match in all."""

    answers: list[AnswerView]
    total: int


@dataclass(frozen=True, slots=True)
class Situation:
    """What a question is asked about, and by whom."""

    subject: Rules | Game
    #: What the players are called. Without it, they and the moves are written as in a record.
    names: Names | None = None
    #: The asker's seat.
    me: int | None = None
    #: Whether advice is allowed.
    aids: bool = True

    @classmethod
    def of(cls, session: GameSession, names: Names, me: int | None = None) -> Self:
        """A game that is being played. Unless *me* says who asks, it is its only person, if any."""
        people = session.people
        return cls(session.game, names, me or (people[0] if len(people) == 1 else None))

    @property
    def rules(self) -> Rules:
        """The rules that are asked about."""
        return self.subject.rules if isinstance(self.subject, Game) else self.subject


def ask(user: User, request: QuestionRequest) -> Steps[AnswerView]:
    """Answer a question from the rules, the position and the user's booklets, and keep it."""
    asked_in = situation(user, request)
    found = consult(user, asked_in, request.question, previous=earlier(user, request.previous))
    if isinstance(found, assistant.Search):
        found = yield from found.running("solver", None)
    yield (answer := keep(user, asked_in, request.question, found))
    return answer


def common_questions(user: User, asked_in: Situation) -> Questions:
    """Questions to offer. With a game open, some are about its position."""
    offered = assistant.common_questions(asked_in.subject, user.language, aids=asked_in.aids)
    return Questions(questions=list(offered))


def situation(user: User, request: SubjectRequest, seat: int | None = None) -> Situation:
    """The game that *request* names or spells out, or else only its rules.

    *seat* is the asker's, unless the request says otherwise.
    """
    me = request.me or seat
    if request.id is not None:
        session = user.load_game(request.id).session
        return Situation.of(session, Names(session.game.rules, session.colours, session.seats), me)
    if request.position or request.moves is not None:
        session = request.session()
        return Situation(
            session.game, Names(session.game.rules, session.colours, session.seats), me
        )
    rules = load(request.game)
    return Situation(rules, Names(rules, check_colours(request.colours, rules)), me)


def recall(user: User, answer_id: str, game: str | None = None) -> assistant.Answer | None:
    """An answer from the history. The id ``last`` is the latest about *game*, if there is one."""
    if game and answer_id == "last":
        found = user.history.search(game=game, limit=1)[0]
    else:
        found = [user.history.get(answer_id)]
    return assistant.Answer.from_json(found[0].answer) if found else None


def earlier(user: User, answer_id: str | None) -> assistant.Answer | None:
    """The answer that a follow-up follows. One that has been deleted is simply not there."""
    with suppress(MissingError):
        return None if answer_id is None else recall(user, answer_id)
    return None


def consult(
    user: User,
    asked_in: Situation,
    question: str,
    *,
    previous: assistant.Answer | None = None,
    lang: str | None = None,
    use_booklets: bool = True,
) -> assistant.Answer | assistant.Search:
    """The answer, or the search that will give it. Nothing is kept yet.

    It is in *lang*; without one, in the question's language, or the user's if that does not show.
    """
    game = asked_in.rules.name
    if use_booklets and user.booklets.characters(game) > pacing.LONG_BOOKLETS:
        pacing.expect_long_work()
    return assistant.answer_or_search(
        asked_in.subject,
        question,
        lang=lang,
        fallback_lang=user.language,
        booklets=user.booklets.texts(game) if use_booklets else (),
        names=asked_in.names,
        me=asked_in.me,
        previous=previous,
        aids=asked_in.aids,
    )


def remember(
    user: User, asked_in: Situation, question: str, said: assistant.Answer
) -> tuple[StoredQuestion, CubelineError | None]:
    """Add an answer to the history. If that fails it has no id, and comes with the error."""
    game, question, answer = asked_in.rules.name, question.strip(), said.as_json()
    # So that the history draws it as it looked. Other rules may have other players.
    names = asked_in.names
    if names and said.ruling and len(names.colours) == said.ruling.before.rules.players:
        answer["ruling"]["colours"] = names.colours
    shows_a_win = said.ruling and said.ruling.after and said.ruling.after.outcome()
    if (said.certainty or shows_a_win) and isinstance(asked_in.subject, Game):
        ratings.note_help(user, asked_in.subject, "advice")
    try:
        return user.history.add(game, question, answer), None
    except CubelineError as error:  # a full history or disk is no reason to withhold the answer
        return StoredQuestion("", game, question, answer, datetime.now(UTC)), error


def keep(user: User, asked_in: Situation, question: str, said: assistant.Answer) -> AnswerView:
    """:func:`remember` an answer. If that fails, the reply says why in ``unsaved``."""
    asked, error = remember(user, asked_in, question, said)
    if error is None:
        return _shown(asked)
    why = error.why if isinstance(error, StorageError) else error.text
    return _shown(asked, sentence(why, user.language))


def history(
    user: User, search: str = "", game: str | None = None, offset: int = 0, limit: int = 50
) -> History:
    """The user's questions, latest first. Each word of *search* is in question or answer."""
    found, total = user.history.search(search, game, offset, limit)
    return History(answers=list(map(_shown, found)), total=total)


def export_history(
    user: User, format: Literal["json", "csv"], search: str = "", game: str | None = None
) -> File:
    """The user's questions, oldest first: all, or those that :func:`history` finds."""
    pacing.expect_long_work()
    content = user.history.export(format, search, game)
    return File(content, EXPORT_TYPES[format], format, ("cubeline-questions",))


def clear_history(user: User, search: str = "", game: str | None = None) -> int:
    """Delete for good all the questions, or those that :func:`history` finds, and say how many."""
    return user.history.clear(search, game)


def delete(user: User, question_id: str) -> None:
    """Delete one question for good."""
    user.history.remove(question_id)


def checked(asked: StoredQuestion, booklet_ids: Mapping[str, str]) -> StoredQuestion:
    """A question from elsewhere as the history would keep it, if the history can show it.

    *booklet_ids* gives the id that each booklet that it may quote has here.
    """
    find(asked.game)
    try:
        said = assistant.Answer.from_json(asked.answer)
        sources = [
            replace(s, booklet=booklet_ids.get(s.booklet or "", s.booklet)) for s in said.sources
        ]
        answer = replace(said, sources=tuple(sources)).as_json()
        if said.ruling and "colours" in asked.answer["ruling"]:
            answer["ruling"]["colours"] = asked.answer["ruling"]["colours"]
        _shown(asked := replace(asked, answer=answer))
    except (LookupError, TypeError, ValueError, AttributeError):
        raise CubelineError(Text("its answer cannot be read")) from None
    return asked


def _shown(asked: StoredQuestion, unsaved: str | None = None) -> AnswerView:
    """A question and its answer, whether just given or from the history."""
    ruling = asked.answer.get("ruling")
    saved = {"id": None if unsaved else asked.id, "unsaved": unsaved}
    drawn = {"ruling": ruling and _ruling(ruling)}
    return AnswerView.model_validate(asked.as_json() | saved | drawn)


def _ruling(texts: Mapping[str, Any]) -> RulingView:
    rules = load(texts["game"])
    return RulingView(
        board=views.board(rules, texts.get("colours", COLOURS)),
        move=texts["move"],
        before=figure(rules.parse_position(texts["before"])),
        after=figure(rules.parse_position(texts["after"])) if texts["after"] else None,
    )
