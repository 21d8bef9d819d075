"""A script for Pyodide: play first games, to find the files that they need.

It prints JSON. For ``core``, which is play without a search, and then for ``search``, that has the
modules and the other files that have been read so far.
"""

import json
import sys
from typing import Any

_opened = set[str]()


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("open", "ctypes.dlopen"):
        _opened.add(str(arguments[0]))


def _read_so_far() -> list[str]:
    return sorted({*_opened, *(str(getattr(m, "__file__", "")) for m in sys.modules.values())})


def _rehearse() -> dict[str, list[str]]:
    sys.addaudithook(_note)
    from cubeline.browser.host import Host
    from cubeline.rules import load
    from cubeline.rules.grid.rules import PRESETS

    host = Host("/tmp/data")

    def call(
        target: str, body: object = None, method: str = "", *, is_refused: bool = False
    ) -> Any:
        method, data = method or ("GET" if body is None else "POST"), json.dumps(body).encode()
        events = {kind: rest for kind, *rest in host.answer(method, target, "fr", data)}
        if (events["head"][0] >= 400) != is_refused:
            raise RuntimeError(f"{target}: {events['body'][0]!r}")
        return json.loads(events["body"][0] or "0")

    def change(game: Any, action: str, **body: object) -> Any:
        return call(f"games/{game['id']}/{action}", {"revision": game["revision"], **body})

    def start(name: str, level: str) -> Any:
        seats = [{"name": "Zoé"}] + [{"level": level}] * (load(name).players - 1)
        game = call("games", {"game": name, "seats": seats})
        return change(
            change(game, "moves", move=str(load(name).start().legal_moves()[1])), "computer"
        )

    names = ("cage", "cage:players=3", "qubic:players=3", *PRESETS)
    for name in names:
        call(f"engine?game={name}")
        call("look", {"game": name})
        game = change(change(start(name, "child"), "undo"), "redo")
        call(f"games/{game['id']}/moves", {"revision": 0, "move": "?"}, is_refused=True)
        call(f"games/{game['id']}/rematch", {})
    change(change(change(start("cage", "level-1"), "resign", player=1), "undo"), "draw")
    call("look", {"game": "cage", "moves": ["F", "F"]}, is_refused=True)
    call("threats", {"game": "cage", "moves": ["r1", "b3", "r1"]})
    call("look", {"game": 1}, is_refused=True)
    call("games?limit=1&under_way=true")
    call(f"games/{game['id']}")
    game = call("links", {"game": "cage", "seats": [{}, {}], "seat": 1})
    game = change(
        change(change(game, "moves", move="r1"), "offer", offering=True), "sent", sent=True
    )
    call(f"games/{game['id']}", method="DELETE")
    link = {"text": game["link"]["code"]}
    call("links/open", link)
    call("links/keep", link | {"seat": 2})
    call("links/open", {"text": link["text"][:-3]}, is_refused=True)
    call("games")
    call("profiles")
    change(start("cage", "level-1"), "resign", player=1)
    call("ratings?game=cage")
    call("games?profile=none", is_refused=True)
    core = _read_so_far()

    from cubeline import bots

    for name in names:
        game = load(name).start()
        for level in ("casual", "expert", "level-7"):
            bots.think(game, level, max_nodes=2000, lines=2)
            bots.think(game, level, max_nodes=2000)
    return {"core": core, "search": _read_so_far()}


if __name__ == "__main__":
    print(json.dumps(_rehearse()))
