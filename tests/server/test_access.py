"""Whose games a request sees, and which requests are turned away."""

import pytest

from cubeline.server.access import Access

NEW = {"game": "cage", "seats": [{}, {}]}
LINK = {"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate", "sec-fetch-dest": "document"}
ON_NETWORK = {"url": "http://192.0.2.1:8000", "peer": "192.0.2.7", "access": Access(host="0.0.0.0")}
PUBLIC = Access(public_hosts=("games.example",), key="k" * 43)


def total(client, **headers):
    return client.get("/api/games", headers=headers).json()["total"]


@pytest.mark.parametrize(
    ("host", "peer"),
    [("localhost:8000", "127.0.0.1"), ("[::1]:8000", "::1"), ("127.0.0.1", "::ffff:127.0.0.1")],
)
def test_the_local_browser_needs_no_cookie(connect, start, host, peer):
    start()
    local = connect(peer=peer, headers={"host": host})
    assert "set-cookie" not in local.get("/").headers and total(local) == 1


@pytest.mark.parametrize(
    "header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP", "Via", "CDN-Loop"]
)
def test_any_sign_of_a_proxy_makes_a_visitor(client, start, header):
    start()
    assert total(client, **{header: "127.0.0.1"}) == 0


@pytest.mark.parametrize("partly", [{"peer": "127.0.0.1"}, {"url": "http://localhost"}])
def test_being_local_takes_both_the_address_and_the_host(connect, start, partly):
    start()
    assert total(connect(**ON_NETWORK | partly)) == 0


def test_a_visitor_has_their_own_games_by_a_cookie_that_is_not_stored(connect, data_dir):
    visitor = connect(**ON_NETWORK)
    given = visitor.get("/").headers["set-cookie"]
    assert "HttpOnly" in given and "SameSite=Lax" in given and "Secure" not in given
    secret = visitor.cookies["cubeline-visitor"]
    assert visitor.post("/api/games", json=NEW).status_code == 201
    assert secret in visitor.get("/", headers=LINK).headers["set-cookie"]
    assert [total(visitor), total(connect(**ON_NETWORK)), total(connect())] == [1, 0, 0]
    assert len(secret) == 43
    assert not any(secret.encode() in path.read_bytes() for path in data_dir.iterdir())


def test_requests_made_side_by_side_hand_out_no_rival_cookies(connect):
    visitor = connect(**ON_NETWORK)
    for path in ("/api/games", "/assets/app-1a2b.js", "/favicon.ico", "/api/export"):
        assert "set-cookie" not in visitor.get(path).headers
    visitor.post("/api/games", json=NEW)  # a script need not load the page first
    assert total(visitor) == 1


def test_another_owners_game_is_not_found(connect, start):
    table, visitor, change = start(moves="r1"), connect(**ON_NETWORK), {"revision": 1}
    actions = ("computer", "hint", "clues", "undo", "redo", "draw", "rematch")
    responses = [
        visitor.get(table.url),
        visitor.get(f"{table.url}/record"),
        visitor.delete(table.url),
        visitor.post(f"{table.url}/moves", json={**change, "move": "b1"}),
        visitor.post(f"{table.url}/resign", json={"revision": 7, "player": 1}),
        *(visitor.post(f"{table.url}/{action}", json=change) for action in actions),
    ]
    absent = visitor.get("/api/games/aaaaaaaaaaaa")
    assert {(response.status_code, response.text) for response in responses} == {(404, absent.text)}
    assert (visitor.get("/api/export").text, table.stored()) == ("", table.game)


@pytest.mark.parametrize(
    ("host", "listening", "status"),
    [
        ("other.example", "127.0.0.1", 403),
        ("other.example", "0.0.0.0", 403),
        ("localhost.other.example", "127.0.0.1", 403),
        ("127.0.0.1.other.example", "0.0.0.0", 403),
        ("192.0.2.1", "127.0.0.1", 403),
        ("[2001:db8::1]:80", "::", 200),
        ("localhost@other.example", "127.0.0.1", 400),
        ("", "127.0.0.1", 400),
    ],
)
def test_the_host_must_be_ours(connect, host, listening, status):
    client = connect(access=Access(host=listening), headers={"host": host})
    assert [client.get(path).status_code for path in ("/", "/api/games")] == [status] * 2


@pytest.mark.parametrize(
    "headers",
    [
        {"origin": "https://other.example"},
        {"origin": "http://127.0.0.1:8001"},
        {"origin": "http://localhost:8000"},
        {"origin": "null"},
        {"sec-fetch-site": "cross-site"},
        {"sec-fetch-site": "same-site"},
        LINK,
    ],
)
def test_another_site_can_neither_read_nor_change(client, start, headers):
    table = start()
    for response in (
        client.get("/api/export", headers=headers),
        client.delete(table.url, headers=headers),
        client.post("/api/import", content='[Game "cage"]', headers=headers),
        client.options("/api/games", headers=headers),
    ):
        assert response.status_code == 403
        assert "access-control-allow-origin" not in response.headers
    assert total(client, origin="http://127.0.0.1:8000", **{"sec-fetch-site": "same-origin"}) == 1


def test_a_link_from_elsewhere_opens_the_page_but_a_frame_does_not(client):
    assert client.get("/?game=cage", headers=LINK).status_code == 200
    assert client.get("/", headers=LINK | {"sec-fetch-dest": "iframe"}).status_code == 403


def test_with_a_public_host_being_local_takes_the_key(connect, start):
    start()
    client = connect(access=PUBLIC)
    assert total(client) == 0
    for wrong in ("", "é", "j" * 43):
        assert client.get("/local", params={"key": wrong}).status_code == 403
    assert client.get(f"/local?key={PUBLIC.key}").url.path == "/"
    assert (total(client), total(client, via="proxy")) == (1, 0)


@pytest.mark.parametrize("host", ["games.example", "127.0.0.1:8000"])
def test_a_visitor_plays_through_a_proxy_whether_or_not_it_rewrites_host(connect, host):
    client = connect(access=PUBLIC, headers={"host": host, "origin": "https://games.example"})
    response = client.post("/api/games", json=NEW)
    assert response.status_code == 201 and "Secure" in response.headers["set-cookie"]
    assert total(connect()) == 0
