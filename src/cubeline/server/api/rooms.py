"""Playing from several devices: rooms and their sockets, and becoming the server's owner."""

from dataclasses import replace
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import RedirectResponse
from starlette.requests import HTTPConnection

from cubeline.api.analysis import hint
from cubeline.api.jobs import JobKey
from cubeline.api.problems import HttpError, documented
from cubeline.api.questions import Situate
from cubeline.app import analysis, questions
from cubeline.app.requests import ChangeRequest, SubjectRequest
from cubeline.errors import CubelineError
from cubeline.i18n import Text, language_of
from cubeline.rooms import actions, store
from cubeline.rooms.room import Clock, Room, RoomSeat
from cubeline.server import problems
from cubeline.server.api.routing import JobsDep, RoomsDep, UserDep, VisitorDep, new_router
from cubeline.server.rooms import messages
from cubeline.server.rooms.channel import Connection
from cubeline.server.rooms.handlers import serve_socket
from cubeline.server.rooms.messages import NewRoomRequest
from cubeline.session import GameSession, Seat
from cubeline.storage import profiles
from cubeline.storage.owners import LOCAL, new_id, stamp

router = new_router()


@router.post("/rooms", status_code=201, responses=documented(429, 507))
def create_room(
    rooms: RoomsDep, visitor: VisitorDep, body: NewRoomRequest
) -> messages.RoomSummaryView:
    """Make a room. Whoever has its id may watch, and take an open seat."""
    if body.seats or body.departures:
        raise CubelineError(Text("a room's players take their seats in its lobby"))
    game = body.played()
    levels = [None] * game.rules.players if body.levels is None else body.levels
    session = GameSession.begin(game, [Seat(level=level) for level in levels], body.colours)
    session.check_going_on()
    room = Room(
        id=new_id(),
        host=visitor.holder,
        game=game,
        colours=session.colours,
        seats=[RoomSeat(level=level) for level in levels],
        aids=body.aids,
    )
    if body.clock:
        room.clock = Clock.full(body.clock.seconds, body.clock.increment, len(levels))
    if body.seat:
        with session.names.rewording():
            actions.sit(room, visitor, body.seat, body.name)
    store.add(rooms.database, room, visitor.owner)
    return messages.summary(room, visitor.holder, stamp())


@router.get("/rooms")
async def list_rooms(
    jobs: JobsDep, rooms: RoomsDep, visitor: VisitorDep
) -> list[messages.RoomSummaryView]:
    """The rooms that the visitor hosts or has a seat in: unfinished ones first, then the latest."""
    return await rooms.rooms_of(visitor.holder, jobs)


@router.delete("/rooms/{id}", status_code=204, responses=documented(404, 409, 507))
async def close_room(jobs: JobsDep, rooms: RoomsDep, visitor: VisitorDep, id: str) -> None:
    """The host closes a room. A game under way needs its other players to have gone, and goes to
    everyone's own games unfinished.
    """
    await (await rooms.room(id, jobs)).close(visitor)


@router.post("/rooms/{id}/clues", responses=documented(404, 409, 429))
async def room_clues(
    jobs: JobsDep, rooms: RoomsDep, visitor: VisitorDep, id: str, body: ChangeRequest
) -> analysis.HintView:
    """A hint in a room, for the player to move alone, if the players have chosen aids."""
    room = (await rooms.room(id, jobs)).room
    if not room.aids:
        raise HttpError(403, Text("this room's players have chosen to play without hints"))
    room.check_turn(visitor, body.revision)
    session = room.copy().session()
    return await jobs.share(
        JobKey(visitor.holder, id, body.revision, "clues"),
        lambda: hint(jobs, session, body.revision),
    )


async def situator(user: UserDep, jobs: JobsDep, rooms: RoomsDep, visitor: VisitorDep) -> Situate:
    """Finds what is asked about, with the asker's seat in a room, and any ban on advice.

    The ban covers each game that they are playing without aids, even if they name no room.
    """

    def is_unaided(room: Room) -> bool:
        return room.phase == "playing" and not room.aids

    async def situate(body: SubjectRequest) -> questions.Situation:
        room = None if body.room is None else (await rooms.room(body.room, jobs)).room
        seat = room.seat_of(visitor.holder) if room else None
        asked_in = await jobs.run(lambda: questions.situation(user, body, seat))
        theirs = [r for r in rooms.playing_in(visitor.holder) if r.game.rules == asked_in.rules]
        return replace(asked_in, aids=not any(map(is_unaided, [room, *theirs] if room else theirs)))

    return situate


@router.get("/addresses")
async def addresses(connection: HTTPConnection) -> messages.AddressesView:
    """What the owner, whose page may be on a loopback address, puts in a link for others."""
    is_owner = connection.state.owner == LOCAL
    return messages.AddressesView(addresses=connection.app.state.addresses() if is_owner else None)


@router.websocket("/rooms/{id}/socket")
async def room_socket(
    rooms: RoomsDep, visitor: VisitorDep, jobs: JobsDep, socket: WebSocket, id: str, lang: str = ""
) -> None:
    """A browser cannot set a socket's headers, so the language may come as ``lang``."""
    await socket.accept()
    language = language_of(lang) if lang else problems.language(socket)
    await serve_socket(rooms, id, socket, Connection(socket, visitor, jobs, language))


outside_api = APIRouter(include_in_schema=False)


@router.post("/owner", status_code=204, responses=documented(507))
def sign_in(request: Request) -> None:
    """Check the key. Whatever was stored under the request's cookie goes to the owner."""
    if request.state.owner != LOCAL:
        raise HttpError(401, Text("this needs the owner's key, as Authorization: Bearer KEY"))
    profiles.merge(request.app.state.database, request.state.holder, into=LOCAL)


@outside_api.get("/local")
async def private_link(key: str = "") -> Response:
    """The page checks the key, and says what to do about a wrong one."""
    return RedirectResponse(f"/#{urlencode({'key': key})}", 303)
