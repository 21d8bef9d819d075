"""A folder of bots, good and bad."""

import shutil
import time
from pathlib import Path

import psutil
import pytest

from tests.cli.conftest import cli  # noqa: F401


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The current folder, with ``mine.py`` in it."""
    shutil.copy(Path(__file__).with_name("mine.py"), tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def survivors(folder):
    """Which of the processes that bots noted in ``pids`` are still running, after a wait."""

    def running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    def find():
        pids = [int(word) for word in (folder / "pids").read_text().split()]
        assert pids
        deadline = time.monotonic() + 30
        while (pids := list(filter(running, pids))) and time.monotonic() < deadline:
            time.sleep(0.05)
        return pids

    return find
