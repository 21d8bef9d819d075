"""Chromium, servers, the static site, and visitors whose every console error fails the test.

A test runs against a server, and then against the static site with the network cut. The second is
thorough, unless the test is marked ``short_pass``.
"""

import os
from pathlib import Path

import pytest

pytest.register_assert_rewrite(f"{__package__}.serving", f"{__package__}.visitor")

from playwright.sync_api import expect, sync_playwright  # noqa: E402

from cubeline.bench.browsing import (  # noqa: E402
    CHROMIUM_ARGUMENTS,
    NO_WEBGL,
    FileHost,
    find_chromium,
)
from cubeline.server.app import STATIC  # noqa: E402
from cubeline.site import build  # noqa: E402

from .party import IMPATIENT, Party  # noqa: E402
from .serving import LAN_NAME, Server  # noqa: E402
from .static_site import PATH, Site  # noqa: E402
from .visitor import PATIENCE, Visitor  # noqa: E402

_ARGUMENTS = (
    *CHROMIUM_ARGUMENTS,
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_DESKTOP = {"viewport": {"width": 900, "height": 600}}
_PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def pytest_generate_tests(metafunc):
    used, marked = set(metafunc.fixturenames), metafunc.definition.get_closest_marker
    has_chosen = used & {"own_server", "party"} or hasattr(metafunc.module, "transport")
    if "transport" in used and not (has_chosen or marked("needs_server")):
        on_site = pytest.param("site", marks=() if marked("short_pass") else pytest.mark.thorough)
        metafunc.parametrize("transport", ["server", on_site])


@pytest.fixture
def transport():
    return "server"


@pytest.fixture(scope="package")
def require():
    """Skip for want of something, except in CI, where it must be there."""

    def check(found, advice):
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)

    return check


@pytest.fixture(scope="package")
def launch(require):
    """Start a Chromium, with any further arguments."""
    require((STATIC / "index.html").is_file(), "the page is not built; ./run test builds it")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        path = find_chromium(playwright)
        require(path, "there is no Chromium; install it, or name it in CUBELINE_CHROMIUM")
        yield lambda *more: playwright.chromium.launch(
            executable_path=path, args=[*_ARGUMENTS, *more]
        )


@pytest.fixture(scope="package")
def chromium(launch):
    with launch() as browser:
        yield browser


@pytest.fixture(scope="package")
def shared_server(launch, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server") / "data")
    try:
        server.start()
        yield server
    finally:
        server.close()


@pytest.fixture
def server(transport, request):
    """A running server, or the site in its place, on which the owner has no games."""
    if transport == "site":
        return request.getfixturevalue("site")
    shared_server = request.getfixturevalue("shared_server")
    shared_server.forget_games()
    return shared_server


@pytest.fixture(scope="package")
def site_files(launch):
    return build.site_files(build.compressed_packs())


@pytest.fixture
def site(site_files, tmp_path):
    with FileHost(site_files, PATH) as host:
        yield Site(host, tmp_path / "site")


@pytest.fixture
def own_server(launch, tmp_path):
    """A server for this test to start and stop."""
    server = Server(tmp_path / "data")
    yield server
    server.close()


@pytest.fixture
def visit(chromium, transport, request):
    """Open a fresh browser profile.

    Software WebGL is slow, so the 3D board is there only if *solid*, and motion is reduced unless
    asked for. A *stranger* lacks the owner's key, and so has games of their own. The static site
    is *installed* beforehand.
    """
    visitors = []

    def arrive(
        *,
        server=None,
        browser=None,
        solid=False,
        phone=False,
        stranger=False,
        installed=True,
        **options,
    ):
        usual = {"locale": "en-GB", "reduced_motion": "reduce", **(_PHONE if phone else _DESKTOP)}
        server = server or request.getfixturevalue("server")
        if not stranger and (key := getattr(server, "key", None)):
            stored = [{"name": "cubeline.key.v1", "value": key}]
            usual["storage_state"] = {
                "origins": [{"origin": server.origin, "localStorage": stored}]
            }
        context = (browser or chromium).new_context(**usual | options)
        context.set_default_timeout(PATIENCE * 1000)
        if isinstance(server, Site):
            server.admit(context, stranger=stranger, installed=installed)
        context.add_init_script(path=Path(__file__).with_name("probe.js"))
        if not solid:
            context.add_init_script(NO_WEBGL)
        visitors.append(Visitor(context, server))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.page.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture
def user(visit):
    """The owner at a desktop, with the flat view only."""
    return visit()


@pytest.fixture(scope="package")
def room_server(launch, tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("rooms") / "data", "--allow-host", LAN_NAME)
    try:
        server.start(IMPATIENT)
        yield server
    finally:
        server.close()


@pytest.fixture
def networks():
    """Guests' networks. Asked for before ``visit``, they outlast the browsers that use them."""
    made = []
    yield made
    for network in made:
        network.close()


@pytest.fixture
def party(room_server, networks, visit):
    return Party(room_server, networks, visit)
