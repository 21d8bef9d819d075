"""Putting the server together: the API's routes, and the built page with its rules for caching."""

import asyncio
import hashlib
import mimetypes
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, FastAPI
from pydantic.json_schema import models_json_schema
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.staticfiles import NotModifiedResponse, PathLike, StaticFiles
from starlette.types import ASGIApp, Scope

from cubeline import __version__
from cubeline.api import SUBJECTS
from cubeline.api.problems import documented
from cubeline.api.questions import Situate
from cubeline.i18n import Text, sentence
from cubeline.server import problems
from cubeline.server.access import Access
from cubeline.server.api import rooms
from cubeline.server.api.routing import served
from cubeline.server.guard import Guard
from cubeline.server.jobs.runner import ScheduledJobs
from cubeline.server.rooms.manager import RoomManager
from cubeline.server.rooms.messages import RoomMessage, RoomRequest
from cubeline.storage.database import Database

STATIC = Path(__file__).parent / "static"
NOT_BUILT = Text(
    "the page has not been built; in a clone, start cubeline with ./run, "
    'or run "npm install" and "npm run build" in the folder web'
)

# No part starts with a dot, and the API's own unknown addresses are not taken for files.
_PLAIN_PATH = re.compile(r"(?!/api/)(/[\w-][\w.-]{0,99}){1,5}", re.ASCII)
# A new MimeTypes ignores the system's table, which on Windows may call a script plain text.
_TYPES = mimetypes.MimeTypes().types_map[True] | {
    ".js": "text/javascript",
    ".webp": "image/webp",
    ".woff2": "font/woff2",
}


def _page_files(folder: Path) -> ASGIApp:
    """Serves *folder*. Files are compressed on a thread, so that no room waits for a download."""
    files = _PageFiles(directory=folder, check_dir=False)
    files.config_checked = True  # the folder may be built while the server runs
    return GZipMiddleware(files, compresslevel=6, thread_minimum_size=0)


class _PageFiles(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        if _PLAIN_PATH.fullmatch(scope["path"]):
            return await super().get_response(path, scope)
        if scope["path"] != "/":
            raise HTTPException(404)
        try:
            return await super().get_response("index.html", scope)
        except HTTPException as error:
            if error.status_code != 404:
                raise
        return PlainTextResponse(sentence(NOT_BUILT, problems.language(HTTPConnection(scope))), 503)

    def file_response(
        self, full_path: PathLike, stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        # The name of a file under assets changes with its content.
        path, is_final = Path(full_path), scope["path"].startswith("/assets/")
        headers = {
            "cache-control": "max-age=31536000, immutable" if is_final else "private, no-cache",
            "etag": f'W/"{_digest(path, stat_result.st_mtime_ns, stat_result.st_size)}"',
        }
        if headers["etag"][2:] in Headers(scope=scope).get("if-none-match", ""):
            return NotModifiedResponse(Headers(headers))
        kind = _TYPES.get(path.suffix, "application/octet-stream")
        return FileResponse(path, status_code, headers, kind, stat_result=stat_result)


@lru_cache(maxsize=256)
def _digest(path: Path, _changed: int, _size: int) -> str:
    """Starlette's own tag is the time and size, which a wheel can give every release alike."""
    return hashlib.sha256(path.read_bytes()).hexdigest()[:32]


_ABOUT = (
    "The API behind cubeline's page. Players count from 1, and a cell is an index into `cells`. "
    "Sentences are in English or French, by `Accept-Language`."
)
_ERASE_EVERY = 0.5  # seconds


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """OpenAPI has no word for a socket, so a room's messages are only among the schemas."""
        is_new, document = self.openapi_schema is None, super().openapi()
        if is_new:
            _, found = models_json_schema(
                [(RoomRequest, "validation"), (RoomMessage, "validation")],
                ref_template="#/components/schemas/{model}",
            )
            document["components"]["schemas"] = found["$defs"] | document["components"]["schemas"]
        return document


def create_app(database: Database, access: Access | None = None, static: Path = STATIC) -> FastAPI:
    """The application. Making it touches neither the disk nor the engine."""
    access = access or Access()
    app = _App(
        title="cubeline",
        version=__version__,
        description=_ABOUT,
        docs_url=None,  # both of FastAPI's pages load from another site
        redoc_url=None,
        redirect_slashes=False,
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
        lifespan=_lifespan,
    )
    app.state.database, app.state.jobs = database, ScheduledJobs()
    app.state.rooms = RoomManager(database, app.state.jobs)
    app.state.addresses = list  # for other devices: none, until a server says otherwise
    anywhere = documented(400, 401, 403, 408, 410, 413, 422, 429, 503)
    provided: dict[object, object] = {Situate: Annotated[Situate, Depends(rooms.situator)]}
    shared = (served(import_module(f"cubeline.api.{name}").router, provided) for name in SUBJECTS)
    for router in (*shared, rooms.router):
        app.include_router(router, prefix="/api", responses=anywhere)
    app.include_router(rooms.outside_api)
    app.router.default = _page_files(static)
    problems.install(app)
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=3)
    app.add_middleware(Guard, access=access)
    return app


async def _keep_erasing(database: Database) -> None:
    while True:
        await asyncio.sleep(_ERASE_EVERY)
        await asyncio.to_thread(database.erase_pending)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    erasing = asyncio.create_task(_keep_erasing(app.state.database))
    try:
        async with app.state.rooms.open():
            yield
    finally:
        erasing.cancel()
        app.state.jobs.close()
        app.state.database.close()
