"""Pictures to save."""

from cubeline.api.jobs import Jobs
from cubeline.api.problems import documented
from cubeline.api.routing import Reply, Router, attachment, download
from cubeline.app import pictures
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
