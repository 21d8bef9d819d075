"""Which requests are let in, and whose they are."""

import hashlib
import ipaddress
import re
import secrets
from dataclasses import dataclass, field

from starlette.requests import HTTPConnection

from cubeline.errors import CubelineError
from cubeline.server.problems import Refused
from cubeline.storage.shelf import LOCAL
from cubeline.text import Text, quoted

VISITOR_COOKIE, KEY_COOKIE = "cubeline-visitor", "cubeline-key"
SECRET = re.compile(r"[A-Za-z0-9_-]{43}")

_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_PROXY_HEADER = re.compile(
    r"via|cdn-loop|.*(forwarded|(real|client|connecting)-ip).*|(x-original|x-envoy|tailscale)-.*"
)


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
    """A browser. Those on the server's machine share an *owner*, but each holds its own seats."""

    owner: str
    #: The hash of the *secret* in its cookie.
    holder: str
    secret: str = field(repr=False)


@dataclass(frozen=True, slots=True, kw_only=True)
class Access:
    """The server's rules for who may ask."""

    #: The name or address that the server listens on.
    host: str = "127.0.0.1"
    #: The names that it is also reached by, each from :func:`public_host`.
    public_hosts: tuple[str, ...] = ()
    #: What the local owner's browser must show, if anything.
    key: str | None = None

    def check(self, request: HTTPConnection) -> None:
        """Refuse a request for a host that is not ours, or one that another site made."""
        headers = request.headers
        host = headers.get("host", "").lower()
        if not (name := _name(host)):
            raise Refused(400, Text("the request has no valid Host header"))
        if not self._answers_to(name):
            raise Refused(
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
            raise Refused(403, Text("another site may not use this server"))
        if (origin := headers.get("origin", ours[0])).lower() not in ours:
            raise Refused(
                403,
                Text(
                    "a page from {origin} may not use this server; "
                    "if that is its own address, whoever runs it can add it with --allow-host",
                    origin=quoted(origin),
                ),
            )

    def identify(self, request: HTTPConnection) -> Identity:
        """Who made *request*. One that shows no secret is given a new one."""
        secret = request.cookies.get(VISITOR_COOKIE, "")
        if not SECRET.fullmatch(secret):
            secret = new_secret()
        holder = hashlib.sha256(secret.encode()).hexdigest()
        is_local = seems_local(request) and (
            self.key is None or self.is_key(request.cookies.get(KEY_COOKIE, ""))
        )
        return Identity(LOCAL if is_local else holder, holder, secret)

    def is_key(self, text: str) -> bool:
        """Whether *text* is the local owner's key."""
        return bool(self.key and text.isascii() and secrets.compare_digest(text, self.key))

    def _answers_to(self, name: str) -> bool:
        if is_loopback(name) or name in (self.host.lower(), *map(_name, self.public_hosts)):
            return True
        # DNS rebinding needs a name, so a bare address is safe.
        return not is_loopback(self.host.lower()) and _address(name) is not None


def seems_local(request: HTTPConnection) -> bool:
    """Whether *request* came from this machine, for this machine, with no sign of a proxy."""
    return (
        request.client is not None
        and is_loopback(request.client.host)
        and is_loopback(_name(request.headers.get("host", "").lower()))
        and request.scope.get("http_version") != "1.0"  # what nginx speaks unless told otherwise
        and not any(map(_PROXY_HEADER.fullmatch, request.headers))
    )


def cookie(request: HTTPConnection, name: str, secret: str) -> str:
    """A ``Set-Cookie`` value.

    It is Lax, not Strict: a visitor who follows a link from elsewhere would otherwise arrive
    without it, and be given a new one in its place.
    """
    headers = request.headers
    is_tls = (
        headers.get("x-forwarded-proto", "").startswith("https")
        or "proto=https" in headers.get("forwarded", "").lower()
        or headers.get("origin", "").startswith("https:")
    )
    value = f"{name}={secret}; Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=Lax"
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
