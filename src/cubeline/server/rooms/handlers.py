"""One socket's life: joining a room, acting on its messages, and leaving."""

import asyncio
import logging
from contextlib import suppress

from pydantic import ValidationError
from starlette.websockets import WebSocket

from cubeline.api.problems import HttpError, invalid
from cubeline.errors import CubelineError
from cubeline.i18n import Text
from cubeline.rooms import actions
from cubeline.rooms.room import Room, Visitor
from cubeline.server import limits, problems
from cubeline.server.rooms import messages
from cubeline.server.rooms.actor import RoomActor
from cubeline.server.rooms.channel import RECONNECT, Connection
from cubeline.server.rooms.manager import RoomManager
from cubeline.server.rooms.messages import PongMessage
from cubeline.storage.database import StaleError

_log = logging.getLogger("cubeline.server")
_ending: set[asyncio.Task[None]] = set()  # the loop alone would not keep these alive


async def serve_socket(
    rooms: RoomManager, room_id: str, socket: WebSocket, connection: Connection
) -> None:
    """Serve an accepted socket until it closes. Refusals are said on it, for the page to show."""
    try:
        with rooms.connection(connection.visitor.holder):
            actor = await rooms.room(room_id, connection.jobs)
            actor.channel.add(connection)
            try:
                await _serve_until_closed(actor, socket, connection)
            finally:
                actor.channel.remove(connection)
    except CubelineError as error:
        connection.refuse(error, final=True)
        await connection.wait_closed()


async def _serve_until_closed(actor: RoomActor, socket: WebSocket, connection: Connection) -> None:
    if actor.is_stopped:
        connection.close(RECONNECT)
    closing = asyncio.create_task(connection.wait_closed())
    listening = asyncio.create_task(_listen(actor, socket, connection))
    try:
        await asyncio.wait([closing, listening], return_when=asyncio.FIRST_COMPLETED)
    finally:
        connection.close(RECONNECT)
        closing.cancel()
        # It is not cancelled: it may be storing a move, which the others have to hear of. It ends
        # with the socket.
        _ending.add(listening)
        listening.add_done_callback(_ending.discard)


async def _listen(actor: RoomActor, socket: WebSocket, connection: Connection) -> None:
    with suppress(CubelineError):  # they can still ask
        await actor.welcome(connection.visitor)
    while (message := await socket.receive())["type"] == "websocket.receive":
        if connection.is_closing:
            continue
        try:
            connection.count_message()
        except HttpError as error:
            connection.refuse(error, final=True)
            continue
        try:
            await _handle(actor, connection, _parse(message.get("text")))
        except CubelineError as error:
            error.text = actor.room.session().names.reword(error.text)
            connection.refuse(error)
        except Exception:
            _log.exception("A room's message failed. This is a fault in cubeline.")
            connection.refuse(problems.fault())


def _parse(text: str | None) -> messages.Request:
    if text is not None and len(text) > limits.MAX_MESSAGE:
        limit = limits.MAX_MESSAGE
        raise HttpError(413, Text("a message has at most {limit} characters", limit=limit))
    try:
        return messages.RoomRequest.model_validate_json(text or "").root
    except ValidationError as refused:
        error = refused.errors()[0]
        if len(error["loc"]) < 2:
            text_of = Text("a message is a JSON object with a known type, sent as text")
            raise HttpError(400, text_of) from None
        raise invalid(error) from None


async def _handle(actor: RoomActor, connection: Connection, request: messages.Request) -> None:
    if request.type == "ping":
        clock = messages.times(actor.room, actor.channel.elapsed_ms)
        connection.send(PongMessage(clock=clock).model_dump_json())
    elif request.type == "claim":
        await _claim(actor, connection.visitor, request.seat)
    elif request.type == "grant" and not request.agree:
        claim = actor.channel.claims.to_decide(actor.room, connection.visitor, request.code)
        claim.is_declined = True
        actor.channel.send_claim(claim.claimant)
    else:
        await actor.change(lambda room: _apply(actor, room, connection.visitor, request))


async def _claim(actor: RoomActor, visitor: Visitor, player: int | None) -> None:
    """Ask the host for a seat, unless it is plainly *visitor*'s own."""
    claims = actor.channel.claims
    if player is None:
        claims.withdraw(visitor)
    else:
        actions.check_claim(actor.room, player, visitor)
        seat = actor.room.seat(player)
        assert seat.visitor is not None
        if visitor.holder in seat.former or visitor.owner == seat.visitor.owner:
            await actor.change(lambda room: _take_back_seat(actor, room, visitor, player))
            return
        actor.channel.check_disconnected(player)
        claims.make(visitor, seat.visitor.holder)
    actor.channel.send_claim(visitor)


def _take_back_seat(actor: RoomActor, room: Room, visitor: Visitor, player: int) -> None:
    """An earlier holder need not wait. Another of the owner's browsers waits as the host would."""
    seat = room.seat(player)
    if visitor.holder not in seat.former:
        if seat.visitor is None or seat.visitor.owner != visitor.owner:
            raise StaleError
        actor.channel.check_gone(player)
    actions.transfer(room, player, visitor)


def _apply(actor: RoomActor, room: Room, visitor: Visitor, request: messages.Request) -> None:
    match request:
        case messages.RoomMoveRequest():
            actions.move(room, visitor, request.revision, request.move)
        case messages.RoomResignRequest():
            actions.resign(room, visitor, request.revision)
        case messages.ProposeRequest():
            actions.propose(room, visitor, request.revision, request.wish)
        case messages.VoteRequest():
            actions.answer(room, visitor, request.number, request.agree)
        case messages.SitRequest():
            actions.sit(room, visitor, request.seat, request.name)
        case messages.ArrangeRequest():
            actions.arrange(room, visitor, request.seat, request.level)
        case messages.StandInRequest():
            actions.stand_in(room, visitor, request.seat)
            if actor.room.seat(request.seat).visitor:
                actor.channel.check_gone(request.seat)
        case messages.GrantRequest():
            claim = actor.channel.claims.to_decide(room, visitor, request.code)
            player = room.seat_of(claim.holder)
            assert player is not None  # or the claim would have lapsed
            actor.channel.check_gone(player)
            actions.transfer(room, player, claim.claimant)
        case messages.PlainRequest(type="start"):
            actions.start(room, visitor, actor.channel.connected)
        case messages.PlainRequest(type="leave"):
            actions.leave(room, visitor)
        case messages.PlainRequest(type="resume"):
            actions.resume(room, visitor)
