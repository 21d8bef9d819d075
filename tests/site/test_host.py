"""The worker's host answers as the server does, and never reports as stored what was not."""

import json

import pytest
from fastapi.testclient import TestClient

from cubeline.browser.host import Host
from cubeline.server.app import create_app
from cubeline.storage.database import Database

GAME = {"game": "cage", "seats": [{}, {}]}


def ask(host, method, target, body=None, *, keep=lambda: None):
    """Step a request as the worker does. *keep* gives the browser's refusal, if any."""
    data = body if isinstance(body, bytes) else b"" if body is None else json.dumps(body).encode()
    steps, said, events = host.answer(method, target, "fr-CA", data), None, []
    while True:
        try:
            events.append(steps.send(said))
        except StopIteration:
            break
        said = keep() if events[-1] == ("keep",) else None
    (status,) = (event[1] for event in events if event[0] == "head")
    return status, json.loads(b"".join(e[1] for e in events if e[0] == "body") or "null")


@pytest.fixture
def host(tmp_path):
    (tmp_path / "browser").mkdir()
    return Host(str(tmp_path / "browser"))


@pytest.mark.parametrize(
    ("method", "target", "body"),
    [
        ("GET", "games?limit=1&under_way=true", None),
        ("GET", "games?limit=many", None),
        ("GET", "games?offset=-1", None),
        ("GET", "games/none%20such", None),
        ("GET", "lessons/cage", None),
        ("GET", "lessons/chess", None),
        ("GET", "puzzles?date=2026-02-03", None),
        ("GET", "puzzles?date=2026-02-30", None),
        ("GET", "lines", None),
        ("POST", "openings", {"game": "score-four", "moves": ["a1"]}),
        ("GET", "catalogue?players=3", None),
        ("GET", "catalogue/score-four", None),
        ("GET", "rules?game=cage%3Aplayers%3D3", None),
        ("GET", "history/export?format=xls", None),
        ("GET", "nowhere", None),
        ("DELETE", "history", None),
        ("POST", "look", {"game": "qubic", "moves": ["Aa1", "Bb2"]}),
        ("POST", "look", {"game": "qubic", "moves": ["Aa1", "Aa1"]}),
        ("POST", "look", {"game": 1}),
        ("POST", "look", {"game": "cage", "colour": "r"}),
        ("POST", "look", b" " * 300_000),
        ("POST", "import", b"1. r1 r9"),
        ("POST", "import/archive", b"not a zip"),
        ("POST", "booklets?game=cage", b"Rules"),
        ("POST", "booklets?game=cage&title=x&sizes=1&sizes=1", b"Rules"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_it_answers_as_the_server_does(host, tmp_path, method, target, body):
    given = {"content": body} if isinstance(body, bytes) else {"json": body}
    app = create_app(Database(tmp_path / "server"))
    client = TestClient(app, "http://localhost", headers={"accept-language": "fr-CA"})
    served = client.request(method, f"/api/{target}", **given)
    expected = served.status_code, served.json() if served.content else None
    assert ask(host, method, target, body) == expected


@pytest.mark.parametrize(("refusal", "words"), [("full", "plus de place"), ("failed", "pas pu")])
def test_what_the_browser_refuses_is_an_error_but_an_answer_is_still_given(host, refusal, words):
    ask(host, "GET", "games")
    ask(host, "POST", "games", GAME)
    kept = host.database.path.read_bytes()

    def keep():
        if host.database.path.read_bytes() == kept:
            return None
        host.database.path.write_bytes(kept)
        host.forget()
        return refusal

    status, problem = ask(host, "POST", "games", GAME, keep=keep)
    assert status >= 500
    assert words in problem["message"]
    status, answer = ask(
        host, "POST", "ask", {"game": "cage", "question": "qui commence ?"}, keep=keep
    )
    assert (status, words in answer["unsaved"]) == (200, True)
    assert ask(host, "GET", "games")[1]["total"] == 1


def test_a_fault_in_the_middle_of_a_stream_fails_that_request_alone(host, monkeypatch, caplog):
    monkeypatch.setattr("cubeline.browser.jobs.stream_line", lambda *_: 1 / 0)
    target = "booklets?game=cage&title=Ours&progress=true"
    events = list(host.answer("POST", target, "en", b"The youngest starts."))
    assert events[-1] == ("fail",)
    assert "ZeroDivisionError" in caplog.text
