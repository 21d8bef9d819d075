"""What every request goes through first, and every response last."""

import asyncio
import logging

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from cubeline.server import limits, problems
from cubeline.server.access import VISITOR_COOKIE, Access, Identity, cookie
from cubeline.server.problems import Refused
from cubeline.storage.shelf import LOCAL
from cubeline.text import Text

_HEADERS = {
    "content-security-policy": "default-src 'self'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}

_log = logging.getLogger("cubeline.server")


class Guard:
    """Checks a request's origin and size, puts its owner in ``state``, and adds safety headers."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handle = {"http": self._request, "websocket": self._socket}.get(scope["type"], self._app)
        await handle(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, identity, has_begun = HTTPConnection(scope), None, False

        async def finish(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("cache-control", "no-store")
                if identity and _hands_out_cookie(identity, scope, message["status"]):
                    headers.append("set-cookie", cookie(request, VISITOR_COOKIE, identity.secret))
            await send(message)

        try:
            identity = self._admit(request)
            body = await _read_body(request, receive)
            await self._app(scope, _replaying(body, receive), finish)
        except ClientDisconnect:
            return
        except Refused as refused:
            await problems.respond(request, refused)(scope, receive, finish)
        except Exception:
            if has_begun:
                raise
            _log.exception("A request failed. This is a fault in cubeline.")
            await problems.respond(request, problems.fault())(scope, receive, finish)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The handshake brings the cookie, as the local owner's browser has none from the page."""
        socket = WebSocket(scope, receive, send)
        try:
            identity = self._admit(socket)
        except Refused as refused:
            await socket.send_denial_response(problems.respond(socket, refused))
            return

        async def finish(message: Message) -> None:
            if message["type"] == "websocket.accept":
                given = cookie(socket, VISITOR_COOKIE, identity.secret).encode()
                message["headers"] = [*message.get("headers", ()), (b"set-cookie", given)]
            await send(message)

        await self._app(scope, receive, finish)

    def _admit(self, request: HTTPConnection) -> Identity:
        self._access.check(request)
        identity = self._access.identify(request)
        request.state.owner, request.state.holder = identity.owner, identity.holder
        return identity


def _hands_out_cookie(identity: Identity, scope: Scope, status: int) -> bool:
    """Only the page itself does, and a request that stores something new.

    If every response did, requests made side by side would each bring a new visitor a different
    secret, and the last to arrive would cut them off from what the first had stored.
    """
    if identity.owner == LOCAL:
        return status == 201 and scope["path"] == "/api/rooms"
    if scope["path"] == "/":
        return status in (200, 304)
    return status == 201 or (status == 200 and scope["path"] == "/api/import")


async def _read_body(request: HTTPConnection, receive: Receive) -> bytes:
    if request.scope["path"] == "/api/import":
        limit = limits.MAX_IMPORT
        text = Text("a file to import has at most {mb} MB; split this one", mb=limit >> 20)
    elif (request.scope["method"], request.scope["path"]) == ("POST", "/api/booklets"):
        limit = limits.MAX_BOOKLET
        text = Text("a booklet is at most {mb} MB; keep only the rules", mb=limit >> 20)
    else:
        limit = limits.MAX_BODY
        text = Text("a request's body has at most {kb} KB", kb=limit >> 10)
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and (len(stated) > 20 or int(stated) > limit):
        raise Refused(413, text)
    body = bytearray()
    while True:
        try:
            async with asyncio.timeout(limits.BODY_PATIENCE):
                message = await receive()
        except TimeoutError:
            raise Refused(408, Text("the request's body stopped arriving")) from None
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        body += message.get("body", b"")
        if len(body) > limit:
            raise Refused(413, text)
        if not message.get("more_body"):
            return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
