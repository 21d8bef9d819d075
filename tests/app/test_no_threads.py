"""The app layer is enough for a whole evening's play where a browser's limits apply.

The test runs this file as a script, in a process that can start no thread and no other process,
and that cannot import the server's or the command line's libraries.
"""

import _thread
import json
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

UNAVAILABLE = ("anyio", "fastapi", "starlette", "typer", "uvicorn")
STARTS_A_PROCESS = ("os.exec", "os.fork", "os.posix_spawn", "os.system", "subprocess.Popen")


def test_a_game_is_played_saved_reopened_asked_about_and_reviewed(data_dir):
    done = subprocess.run([sys.executable, __file__, data_dir], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    seen = json.loads(done.stdout)

    assert seen["refused"] == ["thread", "process", *UNAVAILABLE]
    assert seen["played"][:7] == ["a1", "d4", "a1", "d3", "b2", "d4", "a1"]
    assert seen["played"][7] == "a1"  # or the person has four on that peg
    assert seen["computer's steps"] > 1
    assert seen["listed"] == [8] and seen["reopened"] == seen["played"]
    assert seen["verdict"] == "no" and seen["certainty"] in ("proved", "estimated", "unknown")
    assert seen["history"] == 2
    assert seen["hint"] in seen["legal"] == seen["analysed"]
    assert seen["reviewed"] == list(range(1, 9))
    assert seen["progress"][-1] == 1 and seen["review's steps"] > 1


def restrict():
    """Take away what Pyodide lacks, in the way that it does, and say what is now refused."""

    def no_thread(*_, **__):
        raise RuntimeError("can't start new thread")

    def no_process(event, _):
        if event in STARTS_A_PROCESS:
            raise OSError("emscripten does not support processes")

    threading.Thread.start = _thread.start_new_thread = no_thread
    sys.addaudithook(no_process)
    sys.modules.update(dict.fromkeys(UNAVAILABLE))
    attempts = {
        "thread": lambda: threading.Timer(0, print).start(),
        "process": lambda: subprocess.run([sys.executable, "-c", ""]),
        **{name: lambda name=name: __import__(name) for name in UNAVAILABLE},
    }
    for name, attempt in attempts.items():
        try:
            attempt()
        except (RuntimeError, OSError, ImportError):
            yield name


def play(folder):
    from cubeline.app import analysis, games, questions
    from cubeline.app.requests import (
        ChangeRequest,
        MoveRequest,
        NewGameRequest,
        SeatRequest,
    )
    from cubeline.app.user import User
    from cubeline.storage.database import Database

    def moves(game):
        return [step.move for step in game.steps]

    with closing(Database(folder)) as database:
        user, seats = User(database), [SeatRequest(name="Ada"), SeatRequest(level="strong")]
        opening = ["a1", "d4", "a1", "d3", "b2", "d4"]
        game = games.start(user, NewGameRequest(game="score-four", seats=seats, moves=opening))
        game = games.move(user, game.id, MoveRequest(revision=game.revision, move="a1"))
        steps = list(games.computer_move(user, game.id, ChangeRequest(revision=game.revision)))
        yield "computer's steps", len(steps)
        yield "played", moves(steps[-1])

    with closing(Database(folder)) as database:
        user = User(database)
        listed = games.list_games(user).games
        yield "listed", [summary.plies for summary in listed]
        game = games.open_game(user, listed[0].id)
        yield "reopened", moves(game)
        yield "legal", sorted(option.move for option in game.options if option.step)

        def ask(text):
            return list(
                questions.ask(
                    user, questions.QuestionRequest(game="score-four", id=game.id, question=text)
                )
            )

        yield "verdict", ask("can I play a1?")[-1].verdict
        yield "certainty", ask("what is the best move?")[-1].certainty
        yield "history", questions.history(user).total

        session = user.load_game(game.id).session
        yield "hint", list(analysis.hint(session))[-1].move
        reports = list(filter(None, analysis.analyse(session.game, seconds=0.3)))
        yield "analysed", sorted(value.move for value in reports[-1].moves)
        steps = list(analysis.review(session, seconds=0.5))
        yield "review's steps", len(steps)
        yield "progress", [review.progress for review in steps if review]
        yield "reviewed", [move.ply for move in steps[-1].moves]


if __name__ == "__main__":
    refused = list(restrict())
    print(json.dumps({"refused": refused, **dict(play(Path(sys.argv[1])))}))
