"""Pictures to save, and puzzles to print."""

from typing import Annotated

from pydantic import Field

from cubeline.api.jobs import Jobs
from cubeline.api.problems import documented
from cubeline.api.routing import Reply, Router, attachment, download
from cubeline.app import pictures, sheets
from cubeline.app.requests import SetupRequest
from cubeline.app.user import User
from cubeline.pictures import PictureFormat

_PICTURE = download("The picture.", *pictures.MEDIA_TYPES.values())

router = Router()


@router.post("/pictures/{format}", responses=_PICTURE | documented(404, 429))
async def draw_picture(user: User, jobs: Jobs, format: PictureFormat, body: SetupRequest) -> Reply:
    """A game as it stands, as `svg` or `png`, or move by move, as `gif`."""
    session = await jobs.run(body.session)
    return attachment(await jobs.finish(lambda _: pictures.draw(user, session, format), "bulk"))


@router.get("/sheet", responses=documented(404))
def get_sheet(
    user: User,
    game: str = "cage",
    grade: Annotated[int | None, Field(ge=1, le=5)] = None,
    number: Annotated[int, Field(ge=1, le=1000)] = 1,
) -> sheets.SheetView:
    """Up to six puzzles to print, with their answers. Any `grade` will do, unless one is given."""
    return sheets.sheet(user, game, grade, number)
