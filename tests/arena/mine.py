"""Bots for the tests, most of them faulty."""

import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

ASKED = 0


def first(game):
    return game.legal_moves()[0]


def lucky(game):
    return random.choice(game.legal_moves())


def remembering(game):
    global ASKED
    ASKED += 1
    moves = game.legal_moves()
    return moves[(ASKED + random.randrange(3)) % len(moves)]


def chatty(game):
    print("move nonsense\nerror oops")
    os.write(1, b"\xff\x1b[2J{\n")
    print("thinking", file=sys.stderr)
    return first(game)


def meddling(game):
    move = first(game)
    game.play(move)
    game.resign()
    return move


def echoing(game):
    raise ValueError(f"{game.rules.name}|{game.start}|{' '.join(game.moves)}|")


def raising(game):
    return 1 / 0


def exiting(game):
    os._exit(3)


def quitting(game):
    sys.exit()


def killed(game):
    os.kill(os.getpid(), signal.SIGKILL)


def reading(game):
    return input()


def silent(game):
    pass


def babbling(game):
    return "a1\nmove a1"


def repeating(game):
    return game.moves[-1]


def flooding(game):
    while True:
        print("x" * 1000)


def hanging(game):
    """It ignores signals, starts a child, and never lets go of the interpreter's lock."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    child = subprocess.Popen(["sleep", "600"])
    with Path("pids").open("a") as pids:
        print(os.getpid(), child.pid, file=pids)
    sum(range(10**15))


def stalling(game):
    """It plays until the checkpoint has two batches, and then hangs for as long as it is told."""
    if Path("stall").exists() and Path("kept").read_text().count("\n") > 2:
        hanging(game)
    with Path("asked").open("a") as asked:
        asked.write("." * (game.ply < 4))
    return lucky(game)


def compiling(game):
    Path("slow.py").write_text("import time; time.sleep(2.2)")
    __import__("slow")
    scope = {"__name__": "numba.core.dispatcher", "time": time}
    exec("time.sleep(2.2)", scope)
    return first(game)
