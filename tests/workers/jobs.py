"""Tasks for the tests' workers to import."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil


def identity(_):
    return os.getpid(), threading.current_thread() is threading.main_thread()


def noisy(number):
    print("not an answer")
    os.write(1, b"\0" * 20)
    return number * 2, sys.stdin.read()


def counted(path):
    with path.open("a") as file:
        file.write(".")


def die_once(task):
    number, mark = task
    if mark and not mark.exists():
        mark.touch()
        os.kill(os.getpid(), signal.SIGKILL)
    return number


def with_children(number):
    with multiprocessing.Pool(1) as pool:
        negative = pool.apply(int, [f"-{number}"])
    return negative, subprocess.check_output(["echo", str(number)])


class Awkward(Exception):
    def __init__(self, one, two):
        super().__init__(one + two)


def awkward(_):
    raise Awkward("cannot ", "unpickle")


def forever(folder):
    """Start a child, say who both are, and never return."""
    child = subprocess.Popen(["sleep", "600"])
    try:
        Path(folder, f"{os.getpid()}.pid").touch()
        Path(folder, f"{child.pid}.pid").touch()
        time.sleep(600)
    finally:
        Path(folder, "tidied").touch()


def until(condition, seconds=120):
    """The first true value of *condition*."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


def noted(folder):
    """The processes that :func:`forever` has noted."""
    return [int(path.stem) for path in folder.glob("*.pid")]


def stop_at(folder, processes):
    """An event that is set once so many processes have been noted."""
    stop = threading.Event()
    threading.Thread(
        target=lambda: until(lambda: len(noted(folder)) == processes) and stop.set(), daemon=True
    ).start()
    return stop


def running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
