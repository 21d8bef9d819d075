"""The opening explorer, the trainer, and keeping one's own mistakes as puzzles."""

from cubeline.api.jobs import Jobs, StreamLine
from cubeline.api.problems import documented
from cubeline.api.routing import Router
from cubeline.app import mistakes, openings, trainer
from cubeline.app.user import User

router = Router()


class TrainerLine(StreamLine[trainer.TrainerAnswerView]):
    """One line of the stream (`application/x-ndjson`). It has one of these fields."""


@router.post("/openings")
def explore_opening(user: User, body: openings.OpeningRequest) -> openings.OpeningView:
    """The distinct moves after a line, with the results of the visitor's finished games."""
    return openings.explore(user, body)


@router.get("/lines")
def list_lines(user: User) -> trainer.TrainerView:
    """The trainer's lines through the shipped proofs, with the visitor's progress."""
    return trainer.list_lines(user)


@router.post("/lines/{id}/moves", response_model=TrainerLine, responses=documented(404, 429))
async def judge_line_move(
    user: User, jobs: Jobs, id: str, body: trainer.TrainerMoveRequest
) -> object:
    """Judge the learner's move and answer it, in one line. Off the proof, that takes seconds."""
    line, game = await jobs.run(lambda: trainer.played(user, id, body))
    return jobs.stream(
        lambda stop: trainer.judge(line, game, stop=stop), "analysis", solving=game.rules
    )


@router.post("/lines/{id}/results", responses=documented(404, 507))
def note_line_result(
    user: User, id: str, body: trainer.StepResultRequest
) -> trainer.TrainerLineView:
    """Move on after a step that went right, or bring one that was missed back later."""
    return trainer.note_result(user, id, body)


@router.post("/mistakes", responses=documented(429, 507))
async def keep_mistakes(
    user: User, jobs: Jobs, body: mistakes.MistakesRequest
) -> mistakes.MistakesView:
    """Keep as puzzles those of some moves that a short proof shows to be wrong."""
    faults = await jobs.run(body.faults)
    new = await jobs.run(lambda: mistakes.not_kept(user, faults))
    # A game that is reviewed again has nothing new, and need not queue behind others' analyses.
    made = await jobs.finish(lambda _: mistakes.making(new), "analysis") if new else []
    return await jobs.run(lambda: mistakes.keep(user, faults, made))


@router.delete("/mistakes/{id}", responses=documented(404, 507))
def remove_mistake(user: User, id: str) -> None:
    """Stop practising a mistake."""
    mistakes.remove(user, id)
