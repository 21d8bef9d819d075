"""Hints, the analysis board and its notes, reviews and the position editor."""

from cubeline.api.jobs import JobKey, Jobs, StreamLine
from cubeline.api.problems import documented
from cubeline.api.routing import (
    Router,
)
from cubeline.app import analysis, editor, notes, ratings
from cubeline.app.requests import AnalysisRequest, ChangeRequest, SetupRequest
from cubeline.app.user import User
from cubeline.session import GameSession

router = Router()


class AnalysisLine(StreamLine[analysis.AnalysisView]):
    """One line of the stream (`application/x-ndjson`). It has one of these fields."""


class ReviewLine(StreamLine[analysis.ReviewView]):
    """One line of the stream (`application/x-ndjson`). It has one of these fields."""


@router.post("/analysis", response_model=AnalysisLine, responses=documented(429))
async def analyse(user: User, jobs: Jobs, body: AnalysisRequest) -> object:
    """Value every move, until all is proved, the time is up or the client leaves."""
    game = await jobs.run(body.unfinished)
    await jobs.run(lambda: ratings.note_help(user, game, "analysis"))
    return jobs.stream(
        lambda stop: analysis.analyse(game, body.seconds, stop=stop), "analysis", solving=game.rules
    )


@router.post("/analyses", status=201, responses=documented(507))
def save_analysis(user: User, body: notes.AnnotatedGameRequest) -> notes.NotesView:
    """Keep a new game, with side lines and comments."""
    return notes.save_analysis(user, body)


@router.get("/games/{id}/notes", responses=documented(404))
def get_notes(user: User, id: str) -> notes.NotesView:
    """A game's side lines and comments."""
    return notes.open_notes(user, id)


@router.post("/games/{id}/notes", status=204, responses=documented(404, 409, 507))
def change_notes(user: User, id: str, body: notes.NoteRequest) -> None:
    """Add, promote or delete a side line, or comment on a move. The game's own moves stay."""
    notes.note(user, id, body)


@router.post("/review", response_model=ReviewLine, responses=documented(429))
async def review_game(user: User, jobs: Jobs, body: SetupRequest) -> object:
    """Judge each move of a game, finished or not, in about ten seconds. A line a report."""
    session = await jobs.run(body.session)
    await jobs.run(lambda: ratings.note_help(user, session.game, "analysis"))
    return jobs.stream(
        lambda stop: analysis.review(session, stop=stop), "analysis", solving=session.game.rules
    )


@router.post("/games/{id}/clues", responses=documented(404, 409, 429, 507))
async def clues(user: User, jobs: Jobs, id: str, body: ChangeRequest) -> analysis.HintView:
    """A hint in three steps for the player to move. It never waits for anything to compile."""

    async def think() -> analysis.HintView:
        saved = await jobs.run(lambda: user.load_game(id, body.revision))
        found = await hint(jobs, saved.session, body.revision)
        if not saved.session.unrated:
            await jobs.run(lambda: user.games.unrate(id, "hint"))
        return found

    return await jobs.share(JobKey(user.owner, id, body.revision, "clues"), think)


@router.post("/examine")
def examine_position(user: User, body: SetupRequest) -> editor.ExaminationView:
    """Explain all that is wrong with a position, where other routes would only refuse it."""
    return editor.examine_position(user, body)


async def hint(jobs: Jobs, session: GameSession, revision: int) -> analysis.HintView:
    """Hints think beside the games' computers, so no analysis holds them up."""
    session.check_going_on()
    means = await jobs.means(session.game.rules)
    return await jobs.finish(
        lambda stop: analysis.hint(session, revision, means=means, stop=stop), "expert"
    )
