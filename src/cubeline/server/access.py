"""Which requests are let in, and whose they are."""

import hashlib
import ipaddress
import re
import secrets
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from cubeline.api.problems import HttpError
from cubeline.errors import CubelineError
from cubeline.i18n import Text, quoted
from cubeline.server.listening import mdns_name
from cubeline.storage.owners import LOCAL

VISITOR_COOKIE = "cubeline-visitor"
#: A browser cannot give a socket headers, so it offers this subprotocol, and another with the key.
SUBPROTOCOL = "cubeline"
SECRET = re.compile(r"[A-Za-z0-9_-]{43}")

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_KEY_SUBPROTOCOL = f"{SUBPROTOCOL}.key."


def new_secret() -> str:
    """256 random bits, fit for a cookie or a link."""
    return secrets.token_urlsafe(32)


def public_host(text: str) -> str:
    """The ``NAME`` or ``NAME:PORT`` that an operator means by *text*, which may be an address."""
    authority = re.sub(r"^https?://", "", text.strip().lower()).removesuffix("/")
    if not _name(authority):
        raise CubelineError(
            Text("{text} is not a host name, such as games.example.org", text=quoted(text))
        )
    return re.sub(r":(80|443)$", "", authority)


def is_loopback(name: str) -> bool:
    """Whether this host name or address can only mean the machine that uses it."""
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


@dataclass(frozen=True, slots=True)
class Identity:
    """A browser or a script. Those with the key share an *owner*, but each holds its own seats."""

    owner: str
    #: The hash of the *secret* in its cookie.
    holder: str
    secret: str = field(repr=False)
    #: Whose share of the server it uses. A new cookie is free, so this goes by address if it can.
    client: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    """The server's rules for who may ask."""

    #: The name or address that the server listens on.
    host: str = "127.0.0.1"
    #: The names that it is also reached by, each from :func:`public_host`.
    public_hosts: tuple[str, ...] = ()
    #: Whoever shows this is the owner, and nobody else is.
    key: str | None = field(default=None, repr=False)

    def check(self, request: HTTPConnection) -> None:
        """Refuse a request for a host that is not ours, or one that another site made."""
        headers = request.headers
        host = headers.get("host", "").lower()
        if not (name := _name(host)):
            raise HttpError(400, Text("the request has no valid Host header"))
        if not self._answers_to(name):
            raise HttpError(
                403,
                Text(
                    "this server does not answer to the name {name}; "
                    "whoever runs it can add one with --allow-host",
                    name=quoted(name),
                ),
            )
        if _opens_the_page(request):
            return
        ours = [
            f"{scheme}://{h}" for scheme in ("http", "https") for h in (host, *self.public_hosts)
        ]
        # Every browser gives a socket an Origin, but they differ on whether ws: is the page's site.
        site = headers.get("sec-fetch-site", "none") if request.scope["type"] == "http" else "none"
        if site not in ("same-origin", "none"):
            raise HttpError(403, Text("another site may not use this server"))
        if (origin := headers.get("origin", ours[0])).lower() not in ours:
            raise HttpError(
                403,
                Text(
                    "a page from {origin} may not use this server; "
                    "if that is its own address, whoever runs it can add it with --allow-host",
                    origin=quoted(origin),
                ),
            )

    def identify(self, request: HTTPConnection) -> Identity:
        """Who made *request*. One that shows no secret is given a new one."""
        key = _key_shown(request)
        if key is not None and not self._is_key(key):
            raise HttpError(
                401,
                Text(
                    "that key is not this server's; its key is in the private link that it "
                    "printed, and in the file local-key in its data folder"
                ),
            )
        shown = request.cookies.get(VISITOR_COOKIE, "")
        secret = shown if SECRET.fullmatch(shown) else new_secret()
        holder = hashlib.sha256(secret.encode()).hexdigest()
        if key is not None:
            return Identity(LOCAL, holder, secret, LOCAL)
        client = self._network(request) or (holder if secret == shown else "unknown")
        return Identity(holder, holder, secret, client)

    def _is_key(self, text: str) -> bool:
        return bool(self.key and text.isascii() and secrets.compare_digest(text, self.key))

    def _network(self, request: HTTPConnection) -> str:
        """Where a visitor is, unless a proxy hides it. This only ever decides whose turn it is."""
        address = _address(request.client.host) if request.client else None
        if address and (address.is_loopback or (self.public_hosts and address.is_private)):
            # A proxy adds the address that it saw after any that the visitor made up.
            forwarded = ",".join(request.headers.getlist("x-forwarded-for"))
            address = _address(forwarded.rpartition(",")[2].strip())
        if address and address.version == 6 and address.is_global:  # one home has a whole /64
            return str(ipaddress.IPv6Network((int(address), 64), strict=False))
        return str(address or "")

    def _answers_to(self, name: str) -> bool:
        if is_loopback(name) or name in (self.host.lower(), *map(_name, self.public_hosts)):
            return True
        if is_loopback(self.host.lower()):
            return False
        # DNS rebinding needs a name in the public DNS, so these are safe.
        return _address(name) is not None or name == mdns_name()


def _key_shown(request: HTTPConnection) -> str | None:
    """Any other kind of ``Authorization`` is meant for a proxy."""
    scheme, _, key = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return key.strip()
    offered: list[str] = request.scope.get("subprotocols", [])
    keys = (p.removeprefix(_KEY_SUBPROTOCOL) for p in offered if p.startswith(_KEY_SUBPROTOCOL))
    return next(keys, None)


def visitor_cookie(request: HTTPConnection, secret: str) -> str:
    """The ``Set-Cookie`` value that gives a visitor their *secret*.

    It is Lax, not Strict: a visitor who follows a link from elsewhere would otherwise arrive
    without it, and be given a new one in its place.
    """
    headers = request.headers
    is_tls = (
        headers.get("x-forwarded-proto", "").startswith("https")
        or "proto=https" in headers.get("forwarded", "").lower()
        or headers.get("origin", "").startswith("https:")
    )
    value = f"{VISITOR_COOKIE}={secret}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
    return f"{value}; Secure" if is_tls else value


def _opens_the_page(request: HTTPConnection) -> bool:
    """Whether someone followed a link, which may be on any site."""
    return (
        request.scope.get("method") in ("GET", "HEAD")
        and not request.scope["path"].startswith("/api/")
        and request.headers.get("sec-fetch-mode") == "navigate"
        and request.headers.get("sec-fetch-dest", "document") == "document"
    )


def _name(authority: str) -> str:
    """The host of ``HOST:PORT``, or nothing if it is malformed."""
    match = _AUTHORITY.fullmatch(authority)
    return (match[1] or match[2]).removesuffix(".") if match else ""


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
