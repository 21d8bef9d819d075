"""Records in and out, the page's files, and the API's own description."""

import json
import subprocess
import sys
import time

import pytest

CLUB = """[Game "cage"]
[Event "Club night"]
[Player1 "<script>Zoé</script>"]
[Player2 "cubeline expert"]
1. r1 {hm} b3 {why?}

[Game "cage"]
r1 r2

[Game "qubic"]
Aa1
"""


def test_an_import_keeps_the_sound_games_with_their_names_comments_and_tags(client):
    imported = client.post("/api/import", content=CLUB.encode("utf-16")).json()
    cage, qubic = imported["games"]
    assert cage["seats"] == [
        {"name": "<script>Zoé</script>", "level": None},
        {"name": "", "level": "expert"},
    ]
    assert qubic["plies"] == 1
    (fault,) = imported["problems"]
    assert fault.startswith("Game 2, line 8: move 2")
    url = f"/api/games/{cage['id']}"
    client.post(f"{url}/undo", json={"revision": 1})
    assert client.get(f"{url}/record").text.endswith("\n(1. r1 {hm} b3 {why?})\n")  # a side line
    client.post(f"{url}/redo", json={"revision": 2})
    record = client.get(f"{url}/record").text
    assert '[Event "Club night"]' in record and "1. r1 {hm} b3 {why?}" in record


def test_an_export_imports_as_the_same_games(client, start):
    start("qubic:players=3", "Ada Bob child", "Aa1", colours=["w", "o", "g"]).do("resign", player=2)
    start(position="r/-/-/-/-/-/-/- 2 -").do("resign", player=1)
    before = client.get("/api/games").json()["games"]
    after = client.post("/api/import", content=client.get("/api/export").content).json()["games"]
    blank = {"id": "", "updated": ""}
    assert [game | blank for game in after] == [game | blank for game in reversed(before)]


def test_a_bare_list_of_moves_needs_the_games_name(client):
    assert "which game" in client.post("/api/import", content="r1 b3").text
    assert client.post("/api/import?game=cage", content="r1 b3").json()["games"][0]["plies"] == 2


@pytest.mark.parametrize(
    ("content", "status", "cause"),
    [
        (b"", 422, "no game in it"),
        (b"%PDF-1.7", 422, "not plain text"),
        (b'[Game "cage"] r1 r1', 422, "Nothing was imported"),
        (b'[Game "cage"]\n' * 10_001, 422, "at most 10,000 games"),
        (b" " * (5 * 2**20 + 1), 413, "at most 5 MB"),
    ],
    ids=range(5),
)
def test_a_file_that_cannot_be_imported(client, content, status, cause):
    response = client.post("/api/import", content=content)
    assert response.status_code == status and cause in response.text


def test_any_name_stays_text_in_a_game_and_in_the_downloads_header(client):
    name = r"Zoé\u000d\u000aSet-Cookie: \";/..\ud800\u0000" + "x" * 99
    imported = client.post("/api/import", content=f'[Game "cage"]\n[Player1 "{name}"]').json()
    url = f"/api/games/{imported['games'][0]['id']}"
    shown = client.get(url).json()["seats"][0]["name"]
    assert shown.isprintable() and len(shown) == 60
    download = client.get(f"{url}/record")
    assert name in download.text
    plain, full = download.headers["content-disposition"].split("; ")[1:]
    assert plain.startswith('filename="cage-Set-Cookie-2') and plain.count('"') == 2
    assert full.startswith("filename*=UTF-8''cage-Zo%C3%A9-Set-Cookie-2")


def test_assets_are_compressed_and_kept_but_the_page_is_always_checked(client, tmp_path):
    script = client.get("/assets/app-1a2b.js")
    assert script.text == "play();" * 999 and script.headers["content-encoding"] == "gzip"
    assert script.headers["content-type"].startswith("text/javascript")
    assert "immutable" in script.headers["cache-control"]
    page = client.get("/")
    known = {"if-none-match": page.headers["etag"]}
    assert "no-cache" in page.headers["cache-control"]
    assert client.get("/", headers=known).status_code == 304
    (tmp_path / "static" / "index.html").write_text("new")
    assert client.get("/", headers=known).text == "new"
    assert client.get("/api/games").headers["cache-control"] == "no-store"


def test_a_page_that_is_not_built_says_how_to_build_it(client, tmp_path):
    (tmp_path / "static" / "index.html").unlink()
    assert "npm run build" in client.get("/").text


@pytest.mark.parametrize(
    ("path", "host"), [("/", "localhost"), ("/api/x", "localhost"), ("/", "other.example")]
)
def test_every_response_has_the_safety_headers(client, path, host):
    headers = client.get(path, headers={"host": host}).headers
    policy = headers["content-security-policy"]
    assert "default-src 'self'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and headers["x-content-type-options"] == "nosniff"


def test_the_schema_has_plain_names_and_documents_errors(client, data_dir):
    command = [sys.executable, "-m", "cubeline.server.schema"]
    schema = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert schema == client.get("/openapi.json").json() and not data_dir.exists()
    names = set(schema["components"]["schemas"])
    assert {"GameView", "SeatView", "PathView", "Problem"} <= names and all(map(str.isalpha, names))
    errors = {
        response["content"]["application/json"]["schema"]["$ref"]
        for path in schema["paths"].values()
        for operation in path.values()
        for status, response in operation["responses"].items()
        if status >= "400"
    }
    assert errors == {"#/components/schemas/Problem"}
    assert "409" in schema["paths"]["/api/games/{id}/moves"]["post"]["responses"]


def test_the_server_erases_a_deleted_game_once_no_reader_holds_it_back(client, start):
    table, database = start(), client.app.state.database
    log, deadline = database.path.with_name("cubeline.sqlite3-wal"), time.monotonic() + 30
    with database.reading():
        assert client.delete(table.url).status_code == 204
        assert log.stat().st_size
    while log.stat().st_size:
        assert time.monotonic() < deadline
        time.sleep(0.05)
