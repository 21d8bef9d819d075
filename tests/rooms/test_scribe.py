"""The loop writes to a quick disk itself, but never waits for a slow one or for another writer."""

import asyncio
import sqlite3
import threading
import time
from contextlib import closing, contextmanager

import pytest

from cubeline.rooms import store
from cubeline.rooms.writes import Write
from cubeline.rules import Game
from cubeline.server import limits
from cubeline.server.rooms.scribe import Scribe
from tests.rooms.stock import moved, stored


class Disk:
    """It takes *seconds* over each write, by a clock of its own, and notes who made it."""

    def __init__(self):
        self.seconds, self.now, self.on_the_loop = 0.0, 0.0, []

    def monotonic(self):
        return self.now


@pytest.fixture
def disk(monkeypatch):
    made, run = Disk(), Write.run

    def timed(change, connection):
        run(change, connection)
        made.now += made.seconds
        made.on_the_loop.append(threading.current_thread() is threading.main_thread())

    monkeypatch.setattr(Write, "run", timed)
    monkeypatch.setattr("cubeline.server.rooms.scribe.time", made)
    return made


async def twist(scribe, room, times):
    for _ in range(times):
        room, change = moved(room, "U")
        await scribe.write(change, lambda: None)
    return room


def test_a_disk_that_turns_slow_gets_a_thread_until_it_is_quick_again(database, disk):
    room, scribe = stored(database, Game("cage:repetition=off")), Scribe(database)

    async def run(room):
        for seconds, times in ((0.0003, 5), (0.05, 5), (0.0003, 60)):
            disk.seconds = seconds
            room = await twist(scribe, room, times)

    asyncio.run(run(room))
    assert disk.on_the_loop[:5] == [False, True, True, True, True]  # the first one finds out
    assert disk.on_the_loop[5:15] == [True] + [False] * 9
    assert disk.on_the_loop[-5:] == [True] * 5
    assert store.get(database, room.id).game.ply == 70


@contextmanager
def another_program(database):
    with closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("writer", [another_program, lambda database: database.writing()])
@pytest.mark.parametrize("together", [1, 3])
def test_the_loop_goes_on_while_another_writer_has_the_file(database, disk, writer, together):
    first, *rooms = (stored(database, Game("cage")) for _ in range(1 + together))

    async def run():
        scribe = Scribe(database)
        await twist(scribe, first, 2)
        with writer(database):
            pending = [scribe.write(moved(room, "r1")[1], lambda: None) for room in rooms]
            await asyncio.sleep(0.05)
            assert not any(future.done() for future in pending)
        await asyncio.gather(*pending)

    asyncio.run(run())
    assert disk.on_the_loop == [False, True] + [False] * together
    assert [store.get(database, room.id).game.moves for room in rooms] == [("r1",)] * together


@pytest.mark.parametrize("quick", [0, 60])
def test_then_follows_the_disk_and_only_a_change_that_reached_it(database, monkeypatch, quick):
    monkeypatch.setattr(limits, "QUICK_SYNC", quick)
    first, faulty, room = (stored(database, Game("cage")) for _ in range(3))
    seen = []

    def look():
        seen.append(store.get(database, room.id).game.moves)

    async def run():
        scribe = Scribe(database)
        await twist(scribe, first, 1)
        return await asyncio.gather(
            scribe.write(moved(faulty, "r1")[1], lambda: 1 / 0),
            scribe.write(moved(room, "r1")[1], look),
            scribe.write(moved(room, "r2")[1], look),
            return_exceptions=True,
        )

    kinds = [type(error).__name__ for error in asyncio.run(run())]
    assert kinds == ["ZeroDivisionError", "NoneType", "StaleError"] and seen == [("r1",)]


def test_a_server_that_stops_finishes_what_was_handed_in(database, monkeypatch):
    room, write = stored(database, Game("cage")), Write.run
    monkeypatch.setattr(Write, "run", lambda *args: (time.sleep(0.05), write(*args)))
    told = []

    async def run():
        scribe = Scribe(database)
        scribe.write(moved(room, "r1")[1], lambda: told.append("r1")).cancel()
        await scribe.finish()
        assert told == ["r1"] == list(store.get(database, room.id).game.moves)

    asyncio.run(run())


@pytest.mark.parametrize(("changes", "syncs"), [(1, [1]), (5, [5]), (40, [16, 16, 8])])
def test_changes_on_each_others_heels_share_a_sync_but_do_not_put_it_off_for_ever(
    database, monkeypatch, changes, syncs
):
    monkeypatch.setattr(limits, "QUICK_SYNC", 60)
    monkeypatch.setattr(store, "MAX_ROOMS_EACH", changes)
    rooms = [stored(database, Game("cage")) for _ in range(changes)]
    made, commit = [], Scribe._commit

    def counted(scribe, changes, *, wait):
        made.append(len(changes))
        return commit(scribe, changes, wait=wait)

    monkeypatch.setattr(Scribe, "_commit", counted)

    async def run():
        scribe, pending = Scribe(database), []
        scribe._pace = 0
        for room in rooms:
            pending.append(scribe.write(moved(room, "r1")[1], lambda: None))
            await asyncio.sleep(0)
        await asyncio.gather(*pending)

    asyncio.run(run())
    assert made == syncs
