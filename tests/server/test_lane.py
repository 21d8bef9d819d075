"""The analysis lane: its limits and its fairness, with work that the tests control."""

import asyncio
import threading

import pytest

from cubeline import load
from cubeline.server import lane, limits
from cubeline.server.problems import Refused

CAGE, PATIENCE = load("cage"), 60


@pytest.fixture(autouse=True)
def one_place_and_short_turns(monkeypatch):
    monkeypatch.setattr(lane, "_prepare", lambda *_: None)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("cubeline.server.turns._TURN_SECONDS", 0)


def until_stopped(stop):
    while not stop.is_set():
        pass


def test_a_visitor_with_three_jobs_gets_no_more_turns_than_one_with_one():
    turns, begun = [], set()

    def job(name):
        def work(stop):
            begun.add(name)
            while not stop.is_set() and len(turns) < 60:
                if len(begun) == 4:
                    turns.append(name)

        return work

    async def crowd():
        shared = lane.Lane()
        await asyncio.gather(*(shared.start(n[0], CAGE, job(n)) for n in ("a1", "a2", "a3", "b")))

    asyncio.run(crowd())
    assert [turns.count(name) for name in ("a1", "a2", "a3", "b")] == [10, 10, 10, 30]


def test_work_past_the_limits_is_refused_until_some_is_stopped(monkeypatch):
    monkeypatch.setattr(limits, "MAX_ANALYSES_EACH", 2)
    monkeypatch.setattr(limits, "MAX_ANALYSES", 3)

    async def crowd():
        shared = lane.Lane()
        tasks = [shared.start(owner, CAGE, until_stopped) for owner in "aab"]
        with pytest.raises(Refused, match="you have too many"):
            shared.start("a", CAGE, until_stopped)
        with pytest.raises(Refused, match="too many people"):
            shared.start("c", CAGE, until_stopped)
        tasks[0].cancel()
        await asyncio.wait(tasks[:1])
        assert await shared.start("c", CAGE, lambda _: "served") == "served"
        shared.close()
        for task in tasks[1:]:
            with pytest.raises(Refused, match="stopping"):
                await task

    asyncio.run(crowd())


def test_cancelling_stops_the_work():
    began, ended = threading.Event(), threading.Event()

    async def leave():
        task = lane.Lane().start("a", CAGE, lambda s: (began.set(), until_stopped(s), ended.set()))
        assert await asyncio.to_thread(began.wait, PATIENCE)
        task.cancel()
        assert await asyncio.to_thread(ended.wait, PATIENCE)

    asyncio.run(leave())
