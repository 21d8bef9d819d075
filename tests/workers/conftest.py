"""A real Dask scheduler and two workers, on the loopback address alone."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import pytest
from distributed import Client

from cubeline.workers.cluster import Cluster
from tests.cli.conftest import cli  # noqa: F401
from tests.workers.jobs import until

ROOT = Path(__file__).parents[2]
# Without a dashboard there is still an HTTP server, which is given an address too.
PRIVATE = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


class Dask:
    def __init__(self, folder):
        self._folder, self.processes = folder, []

    def _start(self, *arguments, path=()):
        path = os.pathsep.join([*map(str, path), str(ROOT / "src"), str(ROOT)])
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *PRIVATE],
            cwd=self._folder,
            env={**os.environ, "PYTHONPATH": path, "DASK_TEMPORARY_DIRECTORY": str(self._folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.processes.append(process)
        return process

    def start_scheduler(self):
        file = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def start_worker(self, *options, path=()):
        return self._start("worker", self.address, "--nthreads", "1", *options, path=path)

    def workers(self, wanted=2):
        """Their process ids by address, once there are so many."""
        until(lambda: len(self.client.nthreads()) == wanted)
        return self.client.run(os.getpid)

    def stop(self, process):
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        self.processes.remove(process)


@contextmanager
def started(folder):
    dask = Dask(folder)
    try:
        dask.start_scheduler()
        with dask.client:
            yield dask
    finally:
        for process in list(dask.processes):
            dask.stop(process)


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    """Each worker is a daemon under a nanny, which replaces it if it is killed."""
    with started(tmp_path_factory.mktemp("dask")) as dask:
        dask.start_worker("--nworkers", "2")
        dask.workers()
        yield dask


@pytest.fixture
def empty(tmp_path):
    """A scheduler of the test's own, with no worker."""
    with started(tmp_path) as dask:
        yield dask


@pytest.fixture
def casualty(dask, monkeypatch):
    """``with casualty(n):`` kills a worker that holds a task, once *n* tasks have been sent."""

    @contextmanager
    def after(tasks):
        address, pid = min(dask.workers().items())
        victim, start, sent, held = psutil.Process(pid), Cluster.start, count(1), []

        def kill():
            try:
                held.extend(until(lambda: dask.client.processing()[address]))
            finally:
                victim.kill()

        killer = threading.Thread(target=kill)

        def counting(self, request):
            if next(sent) == tasks:
                victim.suspend()  # so that it cannot finish what it has or is given
                killer.start()
            return start(self, request)

        with monkeypatch.context() as patch:
            patch.setattr(Cluster, "start", counting)
            yield
        killer.join()
        assert held and address not in dask.client.nthreads()

    return after
