"""What waits for other rooms' moves is still done, in order."""

import asyncio

from cubeline.server import limits
from cubeline.server.rooms.chores import Chores
from tests.rooms.conftest import loop_turns


def test_chores_wait_for_the_last_change_on_its_way(monkeypatch):
    monkeypatch.setattr(limits, "CHORE_PATIENCE", 60)

    async def run():
        chores, done = Chores(), []
        chores.hold()
        chores.hold()
        for name in "abc":
            chores.add(lambda name=name: done.append(name))
        chores.release()
        await loop_turns(20)
        assert done == []
        chores.release()
        await loop_turns(20)
        assert done == ["a", "b", "c"]

    asyncio.run(run())


def test_overdue_chores_are_all_done_at_once_however_busy_the_loop_is(monkeypatch):
    monkeypatch.setattr(limits, "CHORE_PATIENCE", 0)

    async def run():
        chores, done = Chores(), []
        for number in range(100):
            chores.add(lambda number=number: done.append(number))
        await asyncio.sleep(0)
        assert done == list(range(100))

    asyncio.run(run())


def test_a_change_that_never_ends_or_a_chore_that_fails_stops_no_other():
    async def run():
        chores, faults, done = Chores(), [], asyncio.Event()
        asyncio.get_running_loop().set_exception_handler(lambda _, fault: faults.append(fault))
        chores.hold()
        for _ in range(2):
            chores.add(lambda: 1 / 0)
            chores.add(done.set)
            await asyncio.wait_for(done.wait(), 30)
            done.clear()
        assert len(faults) == 2

    asyncio.run(run())


def test_a_mover_and_the_next_are_told_unasked_while_another_room_waits_for_the_disk(house):
    ada, bob = house.table()
    house.app.state.hall._chores.hold()
    ada.say("move", revision=ada.revision, move="r1")
    assert ada.until(lambda: ada.moves).moves == ["r1"]
    assert bob.until(lambda: bob.turn).turn["revision"] == bob.revision == ada.revision


def test_no_move_comes_between_a_game_and_its_room(house, monkeypatch):
    """The page shows a game only with the room that follows it."""
    ada, bob = house.table()
    ada.do("move", move="r1").do("propose", wish="take-back")
    number = bob.sync().room["proposal"]["number"]
    monkeypatch.setattr(limits, "CHORE_PATIENCE", 60)
    house.app.state.hall._chores.hold()
    bob.say("answer", number=number, agree=True)
    ada.until(lambda: not ada.moves).say("move", revision=ada.revision, move="r2")
    assert [bob.hear()["type"] for _ in range(3)] == ["game", "room", "moved"]
