"""Prints, as JSON, what must be the same natively and under Pyodide.

With the argument ``all``, every level plays whole games. Otherwise each makes a few moves.
"""

import json
import random
import sys
import tempfile

from cubeline import Game, bots, solver
from cubeline.browser.host import Host
from cubeline.rules.grid.rules import PRESETS

MAIN = ("cage", "qubic", "score-four")
OTHERS = (
    *("cage:players=3", "qubic:players=3", "cage:players=4,colours=1", "score-four:size=5"),
    *("turning:players=3", "cage:cubes=3,undo=layer"),
    *(name for name in PRESETS if name not in MAIN),
)
QUESTIONS = (
    ("cage", "Can I twist the same layer back?"),
    ("cage", "qui commence ?"),
    ("cage", "my brother flipped it and we both got three in a row, who wins"),
    ("qubic", "do diagonals through the levels count"),
)


def moves(name, level, plies):
    game, rng, found = Game(name), random.Random(f"{name} {level}"), []
    for _ in range(3):
        game.play(rng.choice(game.position.legal_moves()))
    limit = {} if level in bots.LADDER else {"max_nodes": 20_000}
    while len(found) < plies and not game.outcome():
        choice = bots.think(game, level, seed=rng.randrange(1 << 40), **limit)
        found.append([str(choice.move), choice.nodes, choice.depth])
        game.play(choice.move)
    return found


def solved(name, plies):
    game, rng = Game(name), random.Random(name)
    while game.ply < plies:
        game.play(rng.choice(game.position.legal_moves()))
        if game.outcome():
            game.undo()
            break
    found = solver.solve(game.position, max_nodes=30_000, memory_mb=16, threads=1)
    return [str(found.value), found.nodes]


def answers(folder):
    host = Host(folder)
    for game, question in QUESTIONS:
        body = json.dumps({"game": game, "question": question}).encode()
        (answer,) = (
            json.loads(e[1]) for e in host.answer("POST", "ask", "en", body) if e[0] == "body"
        )
        yield question, [answer["answer"], answer["verdict"]]


def sample(is_whole):
    found = {}
    for name in (*MAIN, *OTHERS):
        levels = (*bots.LADDER, *bots.LEVELS)
        for level in levels if is_whole or name in MAIN else ("level-3", "level-9", "expert"):
            is_slow = level in bots.LADDER[-2:]
            found[f"{name} {level}"] = moves(
                name, level, (4 if is_slow else 40) if is_whole else 1 if is_slow else 2
            )
    for name, plies in (
        ("cage", 6),
        ("qubic", 6),
        ("score-four", 14),
        ("turning", 8),
        ("ttt3d", 1),
    ):
        found[f"solving {name}"] = solved(name, plies)
    with tempfile.TemporaryDirectory() as folder:
        return found | dict(answers(folder))


if __name__ == "__main__":
    print(json.dumps(sample(sys.argv[1] == "all")))
