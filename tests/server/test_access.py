"""Whose games a request sees, and which requests are turned away."""

import hashlib
import socket
from contextlib import closing

import pytest

from cubeline.server.access import Access
from cubeline.storage.database import Database
from cubeline.storage.owners import TABLES
from cubeline.storage.progress import ProgressStore
from tests.server.conftest import KEY

NEW = {"game": "cage", "seats": [{}, {}]}
LINK = {"sec-fetch-site": "cross-site", "sec-fetch-mode": "navigate", "sec-fetch-dest": "document"}
ON_NETWORK = {
    "url": "http://192.0.2.1:8000",
    "peer": "192.0.2.7",
    "access": Access(host="0.0.0.0"),
    "key": None,
}
PUBLIC = Access(public_hosts=("games.example",))


def total(client, **headers):
    return client.get("/api/games", headers=headers).json()["total"]


@pytest.mark.parametrize(
    "way",
    [
        {},
        {"url": "http://localhost:8000"},
        {"peer": "::1", "headers": {"host": "[::1]:8000"}},
        {"headers": {"x-forwarded-for": "192.0.2.7"}},
        {"url": "http://localhost:9000", "peer": "172.17.0.1", "access": Access(host="0.0.0.0")},
        {"url": "https://games.example", "access": PUBLIC},
    ],
    ids=["tunnel", "localhost", "ipv6", "proxy", "container", "public"],
)
def test_only_the_key_makes_the_owner_whichever_way_a_request_comes(connect, start, way):
    start()
    assert (total(connect(**way)), total(connect(**way, key=None))) == (1, 0)


@pytest.mark.parametrize("wrong", ["", "j" * 46, KEY[:-1], f"{KEY}k", "é"])
def test_a_wrong_key_is_refused_and_stores_nothing(connect, data_dir, wrong):
    shown = {"authorization": f"Bearer {wrong}".encode()}
    response = connect(key=None).post("/api/games", json=NEW, headers=shown)
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")
    assert "local-key" in response.json()["message"] and not data_dir.exists()


def test_a_proxys_own_password_is_no_key(connect, start):
    start()
    visitor = connect(key=None)
    assert total(visitor, authorization="Basic YWRhOnNlY3JldA==") == 0
    assert total(visitor, authorization=f"bearer {KEY}") == 1


def test_the_key_is_never_put_in_a_cookie_nor_taken_from_one(connect, start):
    start()
    client = connect(key=None, follow_redirects=False)
    link = client.get(f"/local?key={KEY}", headers=LINK)
    assert (link.headers["location"], link.headers.get("set-cookie")) == (f"/#key={KEY}", None)
    listed = client.get(f"/api/games?key={KEY}", headers={"cookie": f"cubeline-key={KEY}"})
    assert listed.json()["total"] == 0
    assert listed.headers["set-cookie"].startswith("cubeline-key=; Max-Age=0")


def test_a_socket_takes_the_key_as_a_header_or_a_subprotocol(connect):
    owner = connect()
    for count, (client, offered) in enumerate(
        [(owner, None), (connect(key=None), ["cubeline", f"cubeline.key.{KEY}"])], start=1
    ):
        made = client.post("/api/rooms", json={"game": "cage", "levels": [None, None]}).json()
        path = f"ws://127.0.0.1:8000/api/rooms/{made['id']}/socket"
        friend = {"cookie": f"cubeline-visitor={'f' * 43}"}
        with (
            client.websocket_connect(path) as host,
            client.websocket_connect(path, offered, headers=friend) as guest,
        ):
            assert guest.accepted_subprotocol == (offered and "cubeline")
            say(guest, type="sit", seat=2)
            started = say(host, type="start")["game"]["game"]
            say(guest, type="resign", revision=started["revision"])
        assert total(owner) == count


def say(tab, **message):
    """Send a message, and return the last of each type that has been heard by then."""
    last = {}
    tab.send_json(message)
    tab.send_json({"type": "ping"})
    while (heard := tab.receive_json())["type"] != "pong":
        assert heard["type"] != "refused", heard
        last[heard["type"]] = heard
    return last


def test_a_pages_socket_is_told_of_a_wrong_key(connect):
    path, offered = "ws://127.0.0.1:8000/api/rooms/any/socket", ["cubeline", "cubeline.key.old"]
    with connect(key=None).websocket_connect(path, offered) as tab:
        assert tab.receive()["code"] == 4401


def test_what_a_browser_made_before_it_had_the_key_goes_to_the_owner(connect, start, data_dir):
    start()
    early, other = connect(key=None), connect(key=None)
    for visitor in (early, other):
        visitor.post("/api/games", json=NEW)
    early.post("/api/booklets?game=cage&title=Ours", content=b"The youngest player starts.")
    holder = hashlib.sha256(early.cookies["cubeline-visitor"].encode()).hexdigest()
    with closing(Database(data_dir)) as database:
        theirs, owners = ProgressStore(database, holder), ProgressStore(database)
        theirs.finish("a"), owners.slip("a")
        theirs.slip("b"), owners.finish("b")
        theirs.slip("c")

        assert early.post("/api/owner").status_code == 401
        signed_in = early.post("/api/owner", headers={"authorization": f"Bearer {KEY}"})
        assert signed_in.status_code == 204
        assert owners.statuses() == {"a": "solved", "b": "solved", "c": "tried"}
    assert [total(connect()), total(early), total(other)] == [2, 0, 1]
    assert [b["title"] for b in connect().get("/api/booklets").json()["booklets"]] == ["Ours"]


def test_every_table_with_an_owner_is_handed_over(data_dir):
    with Database(data_dir).reading() as connection:
        found = connection.execute(
            "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND c.name = 'owner'"
        )
        of_account = "booklets", "profiles", "usage"  # triggers keep the last
        assert {name for (name,) in found} == {*TABLES, *of_account}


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
    actions = ("computer", "clues", "undo", "redo", "draw", "rematch")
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
        ("den.local:8000", "0.0.0.0", 200),
        ("Den.local.", "192.0.2.1", 200),
        ("den.local", "127.0.0.1", 403),
        ("other.local", "0.0.0.0", 403),
        ("den.local.other.example", "0.0.0.0", 403),
        ("[2001:db8::1]:80", "::", 200),
        ("localhost@other.example", "127.0.0.1", 400),
        ("", "127.0.0.1", 400),
    ],
)
def test_the_host_must_be_ours(connect, monkeypatch, host, listening, status):
    monkeypatch.setattr(socket, "gethostname", lambda: "Den.example.org")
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


@pytest.mark.parametrize("host", ["games.example", "127.0.0.1:8000"])
def test_a_visitor_plays_through_a_proxy_whether_or_not_it_rewrites_host(connect, host):
    client = connect(
        access=PUBLIC, key=None, headers={"host": host, "origin": "https://games.example"}
    )
    response = client.post("/api/games", json=NEW)
    assert response.status_code == 201 and "Secure" in response.headers["set-cookie"]
    assert total(connect()) == 0
