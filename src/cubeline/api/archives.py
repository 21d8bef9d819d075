"""One file of all that a visitor has, out and in."""

import io

from cubeline.api.jobs import Jobs
from cubeline.api.problems import documented
from cubeline.api.routing import MAX_ARCHIVE, Reply, Router, Upload, attachment, download, reply
from cubeline.app import archives
from cubeline.app.user import User
from cubeline.app.views import File

# Under the name of a ZIP file, some browsers would unpack it on arrival.
_MEDIA_TYPE, _SUFFIX = "application/octet-stream", "cubeline"

router = Router()


@router.post("/export/archive", responses=download("The file.", _MEDIA_TYPE) | documented(429))
async def export_archive(user: User, jobs: Jobs, body: archives.ExportRequest) -> Reply:
    """One file of all that the visitor's profiles have, and their booklets, with `settings`."""
    file = io.BytesIO()
    await jobs.finish(lambda _: archives.export_all(user, body, file, MAX_ARCHIVE), "bulk")
    return attachment(File(file.getvalue(), _MEDIA_TYPE, _SUFFIX, ("everything",)))


@router.post(
    "/import/archive", status=201, response_model=archives.ArchiveView, responses=documented(429)
)
async def import_archive(user: User, jobs: Jobs, data: Upload) -> Reply:
    """Add what the visitor lacks of such a file. Nothing is doubled, and nothing is lost."""
    done = await jobs.finish(lambda _: archives.import_all(user, io.BytesIO(data)), "bulk")
    return reply(done, 201)
