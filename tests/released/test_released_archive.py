"""All that cdb78de stored goes through a file of everything: by the terminal, and by the API."""

import json


def without_ids(value):
    """What must be the same wherever it is kept."""
    if isinstance(value, dict):
        return {k: without_ids(v) for k, v in value.items() if k not in ("id", "booklet")}
    return list(map(without_ids, value)) if isinstance(value, list) else value


def seen_by(client):
    paths = ("games", "history", "booklets", "puzzles")
    return without_ids([client.get(f"/api/{path}").raise_for_status().json() for path in paths])


def test_a_new_visitor_gets_all_that_the_owner_has_and_nobody_else_does(client, connect):
    file = client.post("/api/export/archive", json={"settings": {"theme": "dark"}})
    assert ".cubeline" in file.headers["content-disposition"]
    visitor, other = connect(key=None), connect(key=None)
    done = visitor.post("/api/import/archive", content=file.content).json()
    assert (done["games"]["added"], done["problems"]) == (4, [])
    assert done["settings"] == {"theme": "dark"}
    assert seen_by(visitor) == seen_by(client) != seen_by(other)
    assert other.get("/api/games").json()["total"] == 0


def test_a_file_past_the_limit_is_refused_before_it_is_read(client):
    response = client.post("/api/import/archive", headers={"content-length": str(61 << 20)})
    assert response.status_code == 413 and "without the booklets" in response.json()["message"]


def test_the_terminal_moves_it_to_another_folder_once(cli, rows):
    assert cli("export mine.cubeline").status == 0
    assert "left as it is" in cli("export mine.cubeline").err
    assert "Games: 4 added" in cli("import mine.cubeline --data other").out
    again = cli("import mine.cubeline --data other --json").json
    assert [again[kind]["known"] for kind in ("games", "questions", "booklets")] == [
        len(rows(table)) for table in ("games", "questions", "booklets")
    ]
    here, there = (cli(f"saved --json {data}").out for data in ("", "--data other"))
    assert without_ids(json.loads(there)) == without_ids(json.loads(here))
    assert "no such file" in cli("import missing").err


def test_it_all_becomes_the_first_profile_s_and_goes_with_that_profile(client, connect):
    before = seen_by(client)
    ada, bob = (
        client.post("/api/profiles", json={"name": name, "symbol": "sun"}).json()["id"]
        for name in ("Ada", "Bob")
    )
    visitor = connect(key=None)
    visitor.post("/api/import/archive", content=client.post("/api/export/archive", json={}).content)
    for each in (client, visitor):
        each.params = {"profile": ada}
        assert seen_by(each) == before and before[0]["total"] == 4
        each.params = {"profile": bob}
        games, history, _, puzzles = seen_by(each)
        assert (games["total"], history["total"]) == (0, 0)
        assert {puzzle["status"] for puzzle in puzzles["puzzles"]} == {"new"}
