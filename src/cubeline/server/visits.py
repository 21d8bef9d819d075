"""What a route has to work with: the visitor's things, their language, and the computers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection

from cubeline.rooms.room import Visitor
from cubeline.server import problems, views
from cubeline.server.computers import Computers
from cubeline.server.rooms.hall import Hall
from cubeline.storage.booklets import Booklets
from cubeline.storage.history import History
from cubeline.storage.shelf import Saved, Shelf
from cubeline.storage.sitting import Sitting


def reply(model: BaseModel, status: int = 200) -> Response:
    """*model* as JSON. Left to FastAPI, a long game would be written out on the event loop."""
    return Response(model.model_dump_json(), status, media_type="application/json")


@dataclass(frozen=True, slots=True)
class Visit:
    """One request. Reading, replaying and writing a game happen off the event loop."""

    shelf: Shelf
    history: History
    booklets: Booklets
    language: str
    computers: Computers

    def show(self, saved: Saved, status: int = 200) -> Response:
        """The response that holds a stored game."""
        return reply(views.game(saved.sitting, self.language, saved.id, saved.revision), status)

    async def load(self, game_id: str, revision: int) -> Saved:
        """A game, which must still be at *revision*."""
        return await run_in_threadpool(self.shelf.get, game_id, revision)

    async def commit(self, saved: Saved, change: Callable[[Sitting], object]) -> Saved:
        """Make *change* and store it, and stop whatever was thinking about the game before."""

        def apply() -> Saved:
            change(saved.sitting)
            return self.shelf.save(saved)

        changed = await run_in_threadpool(apply)
        self.computers.stop(changed.id, before=changed.revision)
        return changed

    async def change(
        self, game_id: str, revision: int, change: Callable[[Sitting], object]
    ) -> Response:
        """Load a game, change it and show it."""
        changed = await self.commit(await self.load(game_id, revision), change)
        return await run_in_threadpool(self.show, changed)


async def _visit(request: Request) -> Visit:
    shared = request.app.state
    theirs = shared.database, request.state.owner
    return Visit(
        Shelf(*theirs),
        History(*theirs),
        Booklets(*theirs),
        problems.language(request),
        shared.computers,
    )


Visiting = Annotated[Visit, Depends(_visit)]


async def _hall(connection: HTTPConnection) -> Hall:
    hall: Hall = connection.app.state.hall
    return hall


async def _visitor(connection: HTTPConnection) -> Visitor:
    return Visitor(connection.state.holder, connection.state.owner)


TheHall = Annotated[Hall, Depends(_hall)]
TheVisitor = Annotated[Visitor, Depends(_visitor)]
