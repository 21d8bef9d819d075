"""Profiles: each has its own things, within one account's space, and nobody else reaches them."""

import io
import json
import zipfile
from contextlib import closing

import pytest

from cubeline.app import games
from cubeline.app.requests import NewGameRequest
from cubeline.app.user import User
from cubeline.storage import owners, profiles
from cubeline.storage.database import Database
from tests.server.conftest import KEY

FIRST_WINS = "Aa1 Da1 Aa2 Da2 Aa3 Da3 Aa4"


class Person:
    """A client that acts as one profile."""

    def __init__(self, client, name, symbol="star"):
        self.client = client
        listed = client.get("/api/profiles").json()["profiles"]
        found = [each for each in listed if each["name"] == name]
        body = {"name": name, "symbol": symbol}
        self.id = (found or [client.post("/api/profiles", json=body).json()])[0]["id"]

    def send(self, method, path, **more):
        return self.client.request(method, f"/api/{path}", params={"profile": self.id}, **more)

    def get(self, path):
        return self.send("GET", path).raise_for_status().json()

    def post(self, path, **body):
        return self.send("POST", path, json=body).raise_for_status().json()

    def play(self, names, moves="", game=None):
        """Start a game of Qubic, or go on with *game*."""
        seats = [{"name": name} for name in names.split()]
        game = game or self.post("games", game=f"qubic:players={len(seats)}", seats=seats)
        for word in moves.split():
            action, body = ("moves", {"move": word}) if word != "draw" else ("draw", {})
            game = self.post(f"games/{game['id']}/{action}", revision=game["revision"], **body)
        return game

    def games(self):
        return sorted(each["plies"] for each in self.get("games")["games"])


def names(client):
    return [each["name"] for each in client.get("/api/profiles").json()["profiles"]]


def table(client):
    name = {each["id"]: each["name"] for each in client.get("/api/profiles").json()["profiles"]}
    return {
        f"{name[row['profile']]} {name[row['against']]}": (row["wins"], row["draws"], row["losses"])
        for row in client.get("/api/head-to-head").json()
    }


def export(client):
    return client.post("/api/export/archive", json={}).raise_for_status().content


@pytest.fixture
def visitor(connect):
    client = connect(key=None)
    client.get("/")
    return client


@pytest.fixture
def user(data_dir):
    with closing(Database(data_dir)) as database:
        yield User(database)


def test_the_first_has_what_was_there_and_the_next_only_the_booklets(client, start, user):
    old = start(moves="r1")
    user.progress.finish("p"), user.lessons.finish("cage")
    client.post("/api/booklets?game=cage&title=Ours", content="The tallest starts.")
    assert client.get("/api/profiles").json() == {"profiles": [], "current": None}
    ada, bob = Person(client, "Ada"), Person(client, "Bob")
    bob.play("Bob Guest", "Aa1 Bb2")
    assert (ada.games(), bob.games(), bob.get("profiles")["current"]) == ([1], [2], bob.id)
    assert bob.send("GET", f"games/{old.game['id']}").status_code == 404
    first, second = user.as_profile(ada.id), user.as_profile(bob.id)
    assert (first.progress.statuses(), list(first.lessons.finished())) == (
        {"p": "solved"},
        ["cage"],
    )
    assert (second.progress.statuses(), second.lessons.finished()) == ({}, {})
    assert [each["title"] for each in bob.get("booklets")["booklets"]] == ["Ours"]


def test_nobody_reaches_another_account_s_profiles(client, visitor):
    _, bob = Person(client, "Ada"), Person(client, "Bob")
    for wanted in (bob.id, f"../local/{bob.id}", "local"):
        assert visitor.get("/api/games", params={"profile": wanted}).status_code == 410
    body = {"name": "Eve", "symbol": "cat"}
    assert visitor.post(f"/api/profiles/{bob.id}", json=body).status_code == 404
    assert visitor.delete(f"/api/profiles/{bob.id}").status_code == 404
    bob.play("Ada Bob", "Aa1")
    visitor.post("/api/import/archive", content=export(client))  # which brings the same ids
    Person(visitor, "Bob").play("Ada Bob", "Aa1 Bb2")
    assert (names(client), bob.games()) == (["Ada", "Bob"], [1])


@pytest.mark.parametrize(
    ("name", "symbol", "why"),
    [
        (" ", "sun", "needs a name"),
        (" ZOE\u0301 ", "sun", "has a profile already"),
        ("Bob", "<b>", "must be one of star"),
        ("Bob", "sun", "at most 1 profiles"),
    ],
)
def test_a_bad_profile_is_refused_with_the_cause(client, monkeypatch, name, symbol, why):
    Person(client, "Zoé")
    monkeypatch.setattr(profiles, "MAX_PROFILES", 1)
    refused = client.post("/api/profiles", json={"name": name, "symbol": symbol})
    assert refused.status_code == 422 and why in refused.json()["message"]
    assert names(client) == ["Zoé"]


def test_a_visitor_s_profiles_share_one_quota_and_the_owner_s_use_none(
    client, visitor, user, monkeypatch
):
    record = f'[Game "cage"]\n\n1. r1 {{{"x" * 60_000}}}\n'
    monkeypatch.setattr(owners, "MAX_BYTES_EACH", 100_000)
    for who, statuses in ((client, [200, 200, 200]), (visitor, [200, 507, 507])):
        people = [Person(who, name) for name in ("Ada", "Bob", "Cy")][::-1]
        assert [
            each.send("POST", "import", content=record).status_code for each in people
        ] == statuses
    for each in people:
        visitor.delete(f"/api/profiles/{each.id}")
    assert user.database.query("SELECT * FROM usage") == [("", 0)]


def test_deleting_takes_only_that_profile_s_things_even_if_it_is_the_first(client, user):
    ada, bob, cy = (Person(client, name) for name in ("Ada", "Bob", "Cy"))
    ada.play("a b", "Aa1"), bob.play("a b", "Aa1 Bb2"), cy.play("a b", "Aa1 Bb2 Cc3")
    under_way = user.as_profile(cy.id)
    for gone in (cy, ada):
        assert client.delete(f"/api/profiles/{gone.id}").status_code == 204
        assert gone.send("GET", "games").status_code == 410
    with pytest.raises(owners.NoProfileError):
        games.start(under_way, NewGameRequest(game="cage", seats=[{}, {}]))
    assert (names(client), bob.games()) == (["Bob"], [2])
    assert user.database.query("SELECT owner FROM games") == [("local",)]


def test_head_to_head_follows_people_through_seats_and_names(client):
    ada, bob, _ = (Person(client, name) for name in ("Ada", "Bob", "Cy"))
    won = ada.play("Ada bob", FIRST_WINS)
    bob.post(f"profiles/{bob.id}", name="Robert", symbol="cat")
    ada.play("", FIRST_WINS, ada.post(f"games/{won['id']}/rematch"))
    bob.play("Robert Ada", FIRST_WINS), bob.play("Ada Robert", "Aa1 draw")
    ada.play("Cy Ada Robert", "Aa1 Da1 Ba1 Aa2 Da2 Ba2 Aa3 Da3 Ba3 Aa4")
    ada.play("Ada Guest", FIRST_WINS), ada.play("Ada Cy", "Aa1")
    ada.post(
        "games", game="qubic", seats=[{"name": "Ada"}, {"name": "Cy"}], moves=FIRST_WINS.split()
    )
    assert table(client) == {
        **{"Ada Robert": (1, 1, 2), "Cy Ada": (1, 0, 0), "Cy Robert": (1, 0, 0)},
        **{"Robert Ada": (2, 1, 1), "Ada Cy": (0, 0, 1), "Robert Cy": (0, 0, 1)},
    }


@pytest.mark.parametrize("way", ["file", "key"])
def test_two_accounts_join_person_by_person(client, visitor, user, way):
    ada, bob = Person(client, "Ada"), Person(client, "Bob")
    ada.play("Ada Bob", FIRST_WINS)
    cy, other_bob, other_ada = (Person(visitor, name) for name in ("Cy", "BOB", "Ada"))
    cy.play("a b", "Aa1"), other_bob.play("Ada BOB", FIRST_WINS), other_ada.play("a b", "Aa1 Bb2")
    for _ in range(2):
        if way == "key":
            visitor.post("/api/owner", headers={"authorization": f"Bearer {KEY}"})
        else:
            assert (
                ada.send("POST", "import/archive", content=export(visitor)).json()["problems"] == []
            )
        assert names(client) == ["Ada", "Bob", "Cy"]
        assert [ada.games(), bob.games(), Person(client, "Cy").games()] == [[2, 7], [7], [1]]
        assert table(client)["Ada Bob"] == (2, 0, 0)
    assert client.get(f"/api/profiles?profile={other_bob.id}").json()["current"] == bob.id
    if way == "key":
        assert (names(visitor), user.database.query("SELECT * FROM usage")) == ([], [("", 0)])


def test_a_file_comes_back_to_a_renamed_profile_with_its_lessons(client, visitor, user):
    _, bob = Person(client, "Ada"), Person(client, "Bob")
    bob.play("a b", "Aa1")
    user.as_profile(bob.id).lessons.finish("forks")
    there = visitor.post("/api/import/archive", content=export(client)).json()
    bob.post(f"profiles/{bob.id}", name="Robert", symbol="cat")
    back = client.post("/api/import/archive", content=export(visitor)).json()
    for kind, count in (("profiles", 2), ("games", 1), ("lessons", 1)):
        assert (there[kind]["added"], back[kind]["added"], back[kind]["known"]) == (count, 0, count)
    assert names(client) == ["Ada", "Robert"]


def test_a_file_without_profiles_is_for_whoever_has_its_games_or_else_imports_it(
    client, start, visitor
):
    start(moves="r1")
    visitor.post("/api/games", json={"game": "cage", "seats": [{}, {}], "moves": ["r1", "b3"]})
    files = export(client), export(visitor)
    ada, bob = Person(client, "Ada"), Person(client, "Bob")
    for file in files:
        bob.send("POST", "import/archive", content=file)
    assert (ada.games(), bob.games()) == ([1], [2])


def test_a_file_that_lacks_a_profile_s_part_changes_nothing(client, visitor):
    Person(client, "Ada"), Person(client, "Bob")
    with zipfile.ZipFile(io.BytesIO(export(client))) as given:
        assert json.loads(given.read("cubeline.json"))["version"] == 2
        with zipfile.ZipFile(file := io.BytesIO(), "w") as made:
            for name in set(given.namelist()) - {"profiles/2/results.jsonl"}:
                made.writestr(name, given.read(name))
    refused = visitor.post("/api/import/archive", content=file.getvalue())
    assert "lacks its part profiles/2/results.jsonl" in refused.json()["message"]
    assert names(visitor) == []
