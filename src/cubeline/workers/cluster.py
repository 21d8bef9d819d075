"""A Dask cluster as workers, seen from the client."""

import asyncio
import threading
import time
import uuid
from collections.abc import Coroutine
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from distributed import Client, KilledWorker

from cubeline.text import Text, quoted
from cubeline.workers import remote
from cubeline.workers.errors import DiedError, WorkersError

_T = TypeVar("_T")

CONNECT_SECONDS = 10.0
#: How long to wait for a cluster that has no worker: one may be starting, or restarting.
EMPTY_SECONDS = 60.0
_CENSUS_SECONDS = 0.5
_PARTING_SECONDS = 3.0


class Cluster:
    """Sends each request to Dask as a task. The client lives in a thread of its own."""

    def __init__(self, address: str, most: int | None) -> None:
        self._address, self._most = address, most
        self._name, self._numbers = uuid.uuid4().hex, count()
        self._threads = 0
        self._failure: WorkersError | None = None
        self._client: Any = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        try:
            self._soon(self._connect()).result()
        except BaseException:
            self.close()
            raise
        self._census = self._soon(self._keep_counting())

    def capacity(self) -> int:
        """How many tasks to keep in flight: enough that no thread waits for the network."""
        if self._failure:
            raise self._failure
        return self._most or max(2 * self._threads, 2)

    def start(self, request: bytes) -> Future[bytes]:
        """Begin on *request*. Cancelling the future ends the process that has it."""
        return self._soon(self._run(request))

    def close(self) -> None:
        """Leave the cluster as it was found."""
        with suppress(Exception):
            self._soon(self._disconnect()).result(3 * _PARTING_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _soon(self, coroutine: Coroutine[Any, Any, _T]) -> Future[_T]:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop)

    async def _connect(self) -> None:
        try:
            if not self._address.strip():  # Dask would start a cluster of its own
                raise ValueError("the address is empty")
            self._client = Client(  # type: ignore[no-untyped-call]
                self._address, asynchronous=True, set_as_default=False, timeout=CONNECT_SECONDS
            )
            await self._client
            await self._count()
            found = await self._versions()
        except Exception as error:
            cause = error.__cause__ if isinstance(error, OSError) and error.__cause__ else error
            raise WorkersError(
                Text(
                    "cannot use the scheduler at {address}: {cause}",
                    address=quoted(self._address),
                    cause=Text("nothing answers") if isinstance(cause, OSError) else str(cause),
                )
            ) from error
        for address, theirs in found.items():
            if theirs != remote.version():
                raise remote.mismatch(address, theirs, remote.version())

    async def _versions(self) -> dict[str, str | None]:
        def version() -> str | None:  # nested, so that it travels whole and needs no cubeline
            try:
                from cubeline.workers.remote import version
            except ImportError:
                return None
            return version()

        # The scheduler unpickles tasks, so it needs cubeline too. A worker that fails to answer
        # may be dying, and is checked with its first task.
        workers = await self._client.run(version, on_error="ignore")
        return {self._address: await self._client.run_on_scheduler(version), **workers}

    async def _count(self) -> None:
        self._threads = sum((await self._client.nthreads()).values())

    async def _keep_counting(self) -> None:
        staffed = time.monotonic()
        while time.monotonic() - staffed < EMPTY_SECONDS:
            await asyncio.sleep(_CENSUS_SECONDS)
            with suppress(Exception):  # the tasks report a scheduler that has gone
                await self._count()
            if self._threads:
                staffed = time.monotonic()
        self._failure = WorkersError(
            Text(
                "the scheduler at {address} has had no worker for {seconds:.0f} seconds",
                address=quoted(self._address),
                seconds=EMPTY_SECONDS,
            )
        )

    async def _run(self, request: bytes) -> bytes:
        # Dask takes equal keys for one task, and by default equal arguments give equal keys.
        key = f"cubeline-{self._name}-{next(self._numbers)}"
        lost = WorkersError(Text("lost the scheduler at {address}", address=quoted(self._address)))
        if self._client.status != "running":
            raise lost
        future = self._client.submit(
            remote.run, self._name, key, remote.version(), request, key=key, retries=0
        )
        try:
            answered: bytes = await future
        except KilledWorker as error:  # Dask also blames the tasks that only waited on a worker
            raise DiedError from error
        except (DiedError, WorkersError):
            raise
        except Exception as error:
            if isinstance(error, CancelledError) or self._client.status != "running":
                raise lost from error
            raise WorkersError(
                Text("a worker could not start a task: {cause}", cause=repr(error))
            ) from error
        finally:
            future.release()
        return answered

    async def _disconnect(self) -> None:
        if census := getattr(self, "_census", None):
            census.cancel()
        if self._client is not None:
            with suppress(Exception):
                if self._client.status == "running":
                    leaving = self._client.run(remote.leave, self._name, on_error="ignore")
                    await asyncio.wait_for(leaving, _PARTING_SECONDS)
            with suppress(Exception):
                await asyncio.wait_for(self._client.close(), _PARTING_SECONDS)
        if left := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in left:
                task.cancel()
            await asyncio.wait(left, timeout=_PARTING_SECONDS)
