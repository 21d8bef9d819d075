"""The middleware that every request goes through first, and every response last.

:class:`Guard` checks who is asking, reads the body within its limits, and adds the safety headers.
:class:`Traffic` counts what each client has under way, so that none can use up the memory.
"""

import asyncio
import logging
from collections import Counter
from typing import Self

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket

from cubeline.api.problems import HttpError
from cubeline.api.routing import body_limit
from cubeline.i18n import Text
from cubeline.server import limits, problems
from cubeline.server.access import SUBPROTOCOL, Access, Identity, visitor_cookie
from cubeline.storage.owners import LOCAL

#: Requests and sockets at once, for one visitor's client. A classroom may share an address.
MAX_OPEN_EACH = 256
#: The bytes of uploads and downloads under way, for one visitor's client and for all visitors.
MAX_BYTES_EACH, MAX_BYTES = 64 << 20, 256 << 20
#: A request that takes no more bytes than this is never refused for them, so moves get through.
SMALL = 64 << 10

#: After its first ``BODY_TIMEOUT`` seconds, a body must keep up with so many bytes a second.
MIN_BODY_RATE = 16_000

#: What the page may load and run.
CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'"
)
_HEADERS = {
    "content-security-policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "x-frame-options": "DENY",
}
#: A browser that still has a key in this cookie shows it to every server on the same host.
_KEY_COOKIE = "cubeline-key"
_SLICE = 256 * 1024

_log = logging.getLogger("cubeline.server")


class Traffic:
    """What is under way, by client. It is used on the event loop. The owner has no limit."""

    def __init__(self) -> None:
        self.open = Counter[str]()
        self.held = Counter[str]()
        self.total = 0

    def share(self, client: str) -> "TrafficShare":
        """Count one more request or socket until the share is left, or refuse it."""
        if client != LOCAL and self.open[client] >= MAX_OPEN_EACH:
            raise HttpError(
                429, Text("you have too many requests under way; try again in a moment")
            )
        self.open[client] += 1
        return TrafficShare(self, client)


class TrafficShare:
    """One request's part of the traffic."""

    def __init__(self, traffic: Traffic, client: str) -> None:
        self._traffic = traffic
        self._client = client
        self._held = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        traffic, client = self._traffic, self._client
        self._count(-self._held)
        traffic.open[client] -= 1
        if not traffic.open[client]:
            del traffic.open[client], traffic.held[client]

    def hold(self, size: int) -> None:
        """Count *size* more bytes, or refuse them."""
        if self._client == LOCAL:
            return
        traffic = self._traffic
        if self._held + size > SMALL:
            own = traffic.held[self._client]
            if own > self._held and own + size > MAX_BYTES_EACH:  # one file alone may be larger
                raise HttpError(429, Text("you have too many files under way; wait for one to end"))
            if traffic.total > self._held and traffic.total + size > MAX_BYTES:
                raise HttpError(429, Text("too many files are under way; try again in a moment"))
        self._count(size)

    def _count(self, size: int) -> None:
        self._held += size
        self._traffic.held[self._client] += size
        self._traffic.total += size


class Guard:
    """Checks a request's origin, key and size, and adds safety headers.

    It puts the ``owner``, ``holder`` and ``client`` of an :class:`Identity` in ``state``.
    """

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access
        self._traffic = Traffic()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        handle = {"http": self._request, "websocket": self._socket}.get(scope["type"], self._app)
        await handle(scope, receive, send)

    async def _request(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, identity, has_begun = HTTPConnection(scope), None, False

        async def finish(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                _add_headers(message, request, identity)
            await send(message)

        try:
            identity = self._admit(request)
            with self._traffic.share(identity.client) as share:
                body = await _read_body(request, receive, share)
                await self._app(scope, _replaying(body, receive), _metered(request, finish, share))
        except ClientDisconnect:
            return
        except HttpError as refused:
            await problems.respond(request, refused)(scope, receive, finish)
        except Exception:
            if has_begun:
                raise
            _log.exception("A request failed. This is a fault in cubeline.")
            await problems.respond(request, problems.fault())(scope, receive, finish)

    async def _socket(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The handshake brings the cookie too, for a script that never asks for the page."""
        socket = WebSocket(scope, receive, send)
        subprotocol = SUBPROTOCOL if SUBPROTOCOL in scope.get("subprotocols", ()) else None
        try:
            identity = self._admit(socket)
            share = self._traffic.share(identity.client)
        except HttpError as refused:
            if subprotocol and refused.status == 401:  # a page is never told why a handshake failed
                await socket.accept(subprotocol)
                await socket.close(4000 + refused.status)
            else:
                await socket.send_denial_response(problems.respond(socket, refused))
            return

        async def finish(message: Message) -> None:
            if message["type"] == "websocket.accept":
                given = visitor_cookie(socket, identity.secret).encode()
                message["headers"] = [*message.get("headers", ()), (b"set-cookie", given)]
                message["subprotocol"] = subprotocol
            await send(message)

        with share:
            await self._app(scope, receive, finish)

    def _admit(self, request: HTTPConnection) -> Identity:
        self._access.check(request)
        identity = self._access.identify(request)
        request.state.owner, request.state.holder = identity.owner, identity.holder
        request.state.client = identity.client
        return identity


def _add_headers(start: Message, request: HTTPConnection, identity: Identity | None) -> None:
    headers = MutableHeaders(scope=start)
    headers.update(_HEADERS)
    headers.setdefault("cache-control", "no-store")
    if start["status"] == 401:
        headers["www-authenticate"] = "Bearer"
    if identity and _hands_out_cookie(request.scope["path"], start["status"]):
        headers.append("set-cookie", visitor_cookie(request, identity.secret))
    if _KEY_COOKIE in request.cookies:
        headers.append("set-cookie", f"{_KEY_COOKIE}=; Max-Age=0; Path=/")


def _hands_out_cookie(path: str, status: int) -> bool:
    """Only the page itself does, and a request that stores something new.

    If every response did, requests made side by side would each bring a new visitor a different
    secret, and the last to arrive would cut them off from what the first had stored.
    """
    if path == "/":
        return status in (200, 304)
    return status in (201, 202) or (status == 200 and path == "/api/import")


async def _read_body(request: HTTPConnection, receive: Receive, share: TrafficShare) -> bytes:
    limit, text = body_limit(request.scope["method"], request.scope["path"])
    stated = request.headers.get("content-length", "")
    if stated.isdecimal() and (len(stated) > 20 or int(stated) > limit):
        raise HttpError(413, text)
    body, now = bytearray(), asyncio.get_running_loop().time
    began = now()
    while True:
        paid_until = min(now(), began + len(body) / MIN_BODY_RATE)
        try:
            async with asyncio.timeout_at(paid_until + limits.BODY_TIMEOUT):
                message = await receive()
        except TimeoutError:
            raise HttpError(408, Text("the request's body stopped arriving")) from None
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        chunk = message.get("body", b"")
        if len(body) + len(chunk) > limit:
            raise HttpError(413, text)
        share.hold(len(chunk))
        body += chunk
        if not message.get("more_body"):
            return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay


def _metered(request: HTTPConnection, send: Send, share: TrafficShare) -> Send:
    """A download counts against *share* until its reader has taken it, however slow they are.

    Other answers are never refused: they may tell of a change that has been made, and the page's
    own files are read a piece at a time.
    """
    method, path = request.scope["method"], request.scope["path"]
    is_download = (method == "GET" and path.startswith("/api/")) or path == "/api/export/archive"
    is_refused = False

    async def meter(message: Message) -> None:
        nonlocal is_refused
        if message["type"] == "http.response.start" and is_download:
            try:
                share.hold(int(MutableHeaders(scope=message).get("content-length", 0)))
            except HttpError as refused:
                is_refused = True
                await problems.respond(request, refused)(request.scope, _nothing, send)
        if is_refused:
            return
        body = message.get("body", b"")
        last = max(0, len(body) - 1) // _SLICE * _SLICE
        for start in range(0, last, _SLICE):  # the server waits for the reader between slices
            await send({**message, "body": body[start : start + _SLICE], "more_body": True})
        await send({**message, "body": body[last:]} if last else message)

    return meter


async def _nothing() -> Message:
    return {"type": "http.disconnect"}
