"""The scheduler's fairness and limits, with work that the tests control."""

import asyncio
import gc
import threading
import time
import weakref

import pytest

from cubeline.api.problems import HttpError
from cubeline.app.pacing import expect_long_work, in_slices
from cubeline.server.jobs import scheduler as scheduling
from cubeline.server.jobs.runner import ScheduledJobs
from cubeline.server.jobs.scheduler import (
    FairScheduler,
    JobLimits,
    PoolPolicy,
    Requester,
)

PATIENCE = 60  # only ever waited out by a test that is failing
ONE, MANY = JobLimits(1, 1, 1), JobLimits(99, 99, 99)


def scheduler(running=ONE, admitted=MANY, **more):
    """Requests run one at a time. Bulk work follows the given policy."""
    quick = PoolPolicy(running=ONE, admitted=MANY)
    return FairScheduler(
        {"request": quick, "bulk": PoolPolicy(running=running, admitted=admitted, **more)}
    )


def who(name):
    """`a1` and `a2` are two visitors at the address `a`."""
    return Requester(name[0], name[:2])


async def run(shared, requester, work, kind="request"):
    return await ScheduledJobs(requester, shared).run(work, kind)


def until_stopped(stop):
    while not stop.is_set():
        pass


async def served(shared, names):
    """The order in which jobs are done, when all are waiting before the first begins."""
    order, gate = [], threading.Event()
    first = shared.start(who("zz"), "bulk", lambda _: gate.wait(PATIENCE))
    tasks = [shared.start(who(n), "bulk", lambda _, n=n: order.append(n)) for n in names.split()]
    await asyncio.sleep(0)
    gate.set()
    await asyncio.gather(first, *tasks)
    return " ".join(order)


@pytest.mark.parametrize(
    ("asked", "done"),
    [
        ("a1x a1y a1z a2x", "a1x a2x a1y a1z"),
        ("a1 a2 a3 a4 b1x b1y", "a1 b1x a2 b1y a3 a4"),  # new cookies win no more turns
    ],
)
def test_addresses_take_turns_and_so_do_their_visitors(asked, done):
    assert asyncio.run(served(scheduler(), asked)) == done


def test_neither_one_visitor_nor_one_address_takes_every_place():
    gate = threading.Event()

    async def crowd():
        shared = scheduler(JobLimits(1, 2, 3))
        held = [shared.start(who("a1"), "bulk", lambda _: gate.wait(PATIENCE)) for _ in range(3)]
        assert await run(shared, who("a2"), lambda: "served", "bulk") == "served"
        held += [shared.start(who(f"a{n}"), "bulk", lambda _: gate.wait(PATIENCE)) for n in "345"]
        assert await run(shared, who("b1"), lambda: "served", "bulk") == "served"
        assert not any(task.done() for task in held)
        gate.set()
        assert all(await asyncio.gather(*held))

    asyncio.run(crowd())


def test_a_visitor_with_three_sliced_jobs_gets_no_more_turns_than_one_with_one(monkeypatch):
    monkeypatch.setattr("cubeline.server.jobs.scheduler._TURN_SECONDS", 0)
    turns, begun, names = [], set(), ("a1x", "a1y", "a1z", "b1")

    def job(name):
        def work(stop):
            begun.add(name)
            while not stop.is_set() and len(turns) < 60:
                if len(begun) == 4:
                    turns.append(name)

        return work

    async def crowd():
        shared = scheduler(is_sliced=True)
        await asyncio.gather(*(shared.start(who(name), "bulk", job(name)) for name in names))

    asyncio.run(crowd())
    assert [turns.count(name) for name in names] == [10, 10, 10, 30]


def test_a_request_that_turns_out_long_makes_way_even_for_its_own_visitor():
    gate, working = threading.Event(), []

    def long():
        expect_long_work()
        expect_long_work()  # a second time changes nothing
        working.append(True)
        return gate.wait(PATIENCE)

    async def crowd():
        shared = scheduler()
        held = [asyncio.create_task(run(shared, who("a1"), long)) for _ in range(5)]
        await asyncio.sleep(0)
        assert await run(shared, who("a1"), lambda: len(working)) <= 1
        gate.set()
        assert await asyncio.gather(*held) == [True] * 5

    asyncio.run(crowd())


def test_long_work_past_its_limit_is_refused_and_frees_its_place():
    async def crowd():
        shared = scheduler(admitted=ONE)
        held = shared.start(who("a1"), "bulk", until_stopped)
        with pytest.raises(HttpError, match="too much at once"):
            await run(shared, who("a1"), expect_long_work)
        held.cancel()
        await asyncio.wait([held])
        assert await run(shared, who("a1"), lambda: expect_long_work() or "served") == "served"

    asyncio.run(crowd())


def test_work_past_the_limits_is_refused_until_some_is_stopped():
    async def crowd():
        shared = scheduler(admitted=JobLimits(2, 3, 4), is_sliced=True)
        tasks = [shared.start(who(name), "bulk", until_stopped) for name in ("a1", "a1", "a2")]
        with pytest.raises(HttpError, match="you have asked for too much"):
            shared.start(who("a1"), "bulk", until_stopped)
        with pytest.raises(HttpError, match="the server has too much"):
            shared.start(who("a3"), "bulk", until_stopped)
        tasks.append(shared.start(who("b1"), "bulk", until_stopped))
        with pytest.raises(HttpError, match="the server has too much"):
            shared.start(who("c1"), "bulk", until_stopped)
        tasks[0].cancel()
        await asyncio.wait(tasks[:1])
        assert await run(shared, who("c1"), lambda: "served", "bulk") == "served"
        shared.close()
        for task in tasks[1:]:
            with pytest.raises(HttpError, match="stopping"):
                await task

    asyncio.run(crowd())


def test_cancelling_stops_work_that_has_begun_and_drops_work_that_has_not():
    began, ended, dropped = threading.Event(), threading.Event(), []

    def work(stop):
        began.set()
        until_stopped(stop)
        ended.set()

    async def leave():
        shared = scheduler()
        running = shared.start(who("a1"), "bulk", work)
        waiting = shared.start(who("a1"), "bulk", dropped.append)
        assert await asyncio.to_thread(began.wait, PATIENCE)
        waiting.cancel()
        await asyncio.wait([waiting])
        running.cancel()
        assert await run(shared, who("a1"), ended.is_set, "bulk")
        assert dropped == []

    asyncio.run(leave())


def test_a_failure_reaches_the_caller_and_frees_the_place():
    async def fail():
        shared = scheduler(admitted=ONE)
        with pytest.raises(ZeroDivisionError):
            await run(shared, who("a1"), lambda: 1 / 0, "bulk")
        assert await run(shared, who("a1"), lambda: "served", "bulk") == "served"

    asyncio.run(fail())


@pytest.mark.parametrize(
    ("pause", "order"), [(PATIENCE, ["request", "bulk"]), (0.01, ["bulk", "request"])]
)
def test_a_long_loop_lets_a_request_pass_but_does_not_wait_for_ever(monkeypatch, pause, order):
    monkeypatch.setattr(scheduling, "_BULK_SLICE", 0)
    monkeypatch.setattr(scheduling, "_BULK_PAUSE", pause)
    monkeypatch.setattr(scheduling, "_IDLE_LOOP", PATIENCE)
    ended, has_looped = [], threading.Event()

    def request(_):
        has_looped.wait(0.2 if pause == PATIENCE else PATIENCE)
        ended.append("request")

    def loop(_):
        assert list(in_slices("abc")) == ["a", "b", "c"]
        ended.append("bulk")
        has_looped.set()

    async def both():
        shared = scheduler()
        await asyncio.gather(
            shared.start(who("a1"), "request", request), shared.start(who("b1"), "bulk", loop)
        )

    asyncio.run(both())
    assert ended == order


def test_a_long_loop_lets_a_busy_event_loop_pass(monkeypatch):
    monkeypatch.setattr(scheduling, "_BULK_SLICE", 0)
    monkeypatch.setattr(scheduling, "_BULK_PAUSE", PATIENCE)
    monkeypatch.setattr(scheduling, "_IDLE_LOOP", 0.1)
    done, has_begun = [], threading.Event()

    def loop(_):
        for item in in_slices("abc"):
            done.append(item)
            has_begun.set()

    async def busy():
        task = scheduler().start(who("a1"), "bulk", loop)
        await asyncio.sleep(0)
        assert has_begun.wait(PATIENCE)
        time.sleep(0.2)
        assert done == ["a"]
        await task

    asyncio.run(busy())
    assert done == ["a", "b", "c"]


def test_what_a_failed_job_held_is_freed_without_a_collection():
    held = []

    def refuse():
        body = threading.Event()
        held.append(weakref.ref(body))
        raise ValueError

    async def fail():
        try:
            await run(scheduler(), who("a1"), refuse)
        except ValueError:
            return

    gc.disable()
    try:
        asyncio.run(fail())
        deadline = time.monotonic() + 10
        while held[0]() and time.monotonic() < deadline:  # its thread may not have finished
            time.sleep(0.01)
        assert held[0]() is None
    finally:
        gc.enable()
