"""Starting, playing and keeping games, and record files in and out."""

from collections.abc import AsyncIterator, Callable
from typing import TypeVar

from cubeline.api.jobs import JobKey, Jobs
from cubeline.api.problems import documented
from cubeline.api.routing import (
    Offset,
    PageSize,
    Reply,
    Router,
    Upload,
    attached,
    attachment,
    download,
    reply,
)
from cubeline.app import games, views
from cubeline.app.requests import (
    ChangeRequest,
    MoveRequest,
    NewGameRequest,
    ResignRequest,
    SetupRequest,
)
from cubeline.app.user import User
from cubeline.rules import load
from cubeline.storage.games import SavedGame

AnyChange = TypeVar("AnyChange", bound=ChangeRequest)

_CHANGES = documented(404, 409, 507)
_FILE = download("A record file.", "text/plain")

router = Router()


@router.get("/engine")
async def engine(jobs: Jobs, game: str = "cage") -> views.EngineView:
    """Start loading the engine for a game, and say at once whether it is ready."""
    return jobs.engine(load(game))


@router.post("/games", status=201, responses=documented(507))
def create_game(user: User, body: NewGameRequest) -> views.GameView:
    """Start a game, and keep it."""
    return games.start(user, body)


@router.post("/look")
def look(user: User, body: SetupRequest) -> views.GameView:
    """Show a game or a position without keeping it."""
    return games.look(user, body)


@router.post("/threats")
def threats(user: User, body: SetupRequest) -> list[views.WarningView]:
    """Each way in which another player would win at once, as a warning to the player to move."""
    return games.threats(user, body)


@router.get("/games")
def list_games(
    user: User, offset: Offset = 0, limit: PageSize = 50, under_way: bool = False
) -> views.LibraryView:
    """The visitor's games, latest first, and their score against each level.

    With `under_way`, only the games that have begun and can go on are listed.
    """
    return games.list_games(user, offset, limit, under_way=under_way)


@router.get("/games/{id}", responses=documented(404))
def get_game(user: User, id: str) -> views.GameView:
    """A game as it stands."""
    return games.open_game(user, id)


@router.delete("/games/{id}", responses=documented(404, 507))
async def delete_game(user: User, jobs: Jobs, id: str) -> None:
    """Delete a game for good."""
    await jobs.run(lambda: games.delete(user, id))
    jobs.cancel(id)


@router.post("/games/{id}/rematch", status=201, responses=documented(404, 507))
def rematch(user: User, id: str) -> views.GameView:
    """Start another game, in which everyone moves up a seat with their colours and handicap."""
    return games.rematch(user, id)


@router.post("/games/{id}/moves", response_model=views.GameView, responses=_CHANGES)
async def play_move(user: User, jobs: Jobs, id: str, body: MoveRequest) -> Reply:
    """Play a person's move. It never waits for a computer's reply."""
    return await _change(games.move, user, jobs, id, body)


@router.post(
    "/games/{id}/computer", response_model=views.GameView, responses=_CHANGES | documented(429)
)
async def computer_move(user: User, jobs: Jobs, id: str, body: ChangeRequest) -> Reply:
    """Have the computer whose turn it is move. If the game changes meanwhile, it does not."""

    async def move() -> SavedGame:
        saved, level = await jobs.run(lambda: games.computer_turn(user, id, body))
        chosen = await jobs.choose(saved.session.game, level)
        moved = await jobs.run(lambda: games.play_chosen(user, saved, chosen))
        jobs.cancel(id, before=moved.revision)
        return moved

    moved = await jobs.share(JobKey(user.owner, id, body.revision, "move"), move)
    return await jobs.run(lambda: reply(games.show(user, moved)))  # each in their own language


@router.post("/games/{id}/undo", response_model=views.GameView, responses=_CHANGES)
async def undo(user: User, jobs: Jobs, id: str, body: ChangeRequest) -> Reply:
    """Take back the last thing that a person did: a move, a resignation or a draw."""
    return await _change(games.undo, user, jobs, id, body)


@router.post("/games/{id}/redo", response_model=views.GameView, responses=_CHANGES)
async def redo(user: User, jobs: Jobs, id: str, body: ChangeRequest) -> Reply:
    """Restore what the last undo took back."""
    return await _change(games.redo, user, jobs, id, body)


@router.post("/games/{id}/draw", response_model=views.GameView, responses=_CHANGES)
async def agree_draw(user: User, jobs: Jobs, id: str, body: ChangeRequest) -> Reply:
    """End the game in a draw. Computers always agree."""
    return await _change(games.agree_draw, user, jobs, id, body)


@router.post("/games/{id}/resign", response_model=views.GameView, responses=_CHANGES)
async def resign(user: User, jobs: Jobs, id: str, body: ResignRequest) -> Reply:
    """A person gives up. With three or more players, a computer takes the seat over."""
    return await _change(games.resign, user, jobs, id, body)


@router.get("/games/{id}/record", responses=_FILE | documented(404))
def download_game(user: User, id: str) -> Reply:
    """A game's record, as a file to save."""
    return attachment(games.export_game(user, id))


@router.get("/export", responses=_FILE)
async def export_games(user: User, jobs: Jobs) -> Reply:
    """The records of all the visitor's games, oldest first, as one file to save."""
    texts = games.export_games(user)

    async def next_batch() -> str:
        return await jobs.run(lambda: next(texts, ""), "bulk")

    async def batches(batch: str) -> AsyncIterator[bytes]:
        while batch:
            yield batch.encode()
            batch = await next_batch()

    # The first is read now, while a failure can still be reported.
    content = batches(await next_batch())
    return Reply(content, "text/plain", headers=attached("txt", "cubeline-games"))


@router.post("/import", response_model=views.ImportView, responses=documented(507))
async def import_games(user: User, jobs: Jobs, data: Upload, game: str | None = None) -> Reply:
    """Keep the sound games of a record file, but for those that are kept already.

    `game` names the game of a bare list of moves.
    """
    return await jobs.run(lambda: reply(games.import_games(user, data, game or None)), "bulk")


async def _change(
    change: Callable[[User, str, AnyChange], views.GameView],
    user: User,
    jobs: Jobs,
    game_id: str,
    body: AnyChange,
) -> Reply:
    """Make a change, and stop whatever was thinking about the game as it stood before."""
    response = await jobs.run(lambda: reply(change(user, game_id, body)))
    jobs.cancel(game_id, before=body.revision + 1)
    return response
