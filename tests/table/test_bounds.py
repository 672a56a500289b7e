"""Every retry ends, and work that is the same for everyone is done once."""

import asyncio

import pytest

from gin import Move
from gin.core.table import Refusal, Table
from storage.documents import study
from storage.store import MemoryStore, StoreError, commit
from tests.matches import OPENING
from tests.tables import Keys, against, in_a_loop
from ui.server.settings import Limits
from ui.server.shared_work import SharedWork
from ui.server.workers import Priority, Workers


@in_a_loop
async def test_a_change_that_always_loses_its_race_is_given_up():
    class Losing(MemoryStore, Keys):
        texts, versions = {}, {study.DOCUMENT.key: 0}

        async def save(self, before, after):
            return False

        async def swap(self, *_):
            return "changed"

    store = Losing(Table(OPENING))
    with pytest.raises(StoreError, match="kept changing"):
        await commit(store, lambda table: table.act([1], 0, Move.parse("pass")))
    with pytest.raises(StoreError, match="kept changing"):
        await study.DOCUMENT.update(store, lambda before: before.with_match("a"))


@in_a_loop
async def test_a_computer_that_cannot_move_stops_its_page_with_the_cause(monkeypatch):
    monkeypatch.setattr("ui.table.opponent._RETRY", 0)
    player = await against("expert", OPENING)
    player.busy = Refusal("It is not your turn.")
    await player.do("pass")
    assert player.stopped == "It is not your turn." and len(player.complaints) == 9


class Recording(Workers):
    """Runs each piece in this process, once the test lets it."""

    def __init__(self):
        super().__init__(Limits(reviews=1), 1)
        self.begun, self.go = [], asyncio.Event()

    async def _in_a_worker(self, work, *arguments):
        self.begun.append(arguments)
        await self.go.wait()
        return work(*arguments)


async def turns():
    for _ in range(10):
        await asyncio.sleep(0)


@in_a_loop
async def test_thirty_pages_share_one_piece_of_work_and_one_place_and_a_move_does_not_wait_for_it():
    workers, bars = Recording(), []
    shared = SharedWork(workers, lambda key, job: job.run(1, str, key))
    first, *others = [asyncio.create_task(shared.get(7, bars.append)) for _ in range(30)]
    more = [asyncio.create_task(workers.run(Priority.WAITED_FOR, str, 8))]
    await turns()
    more.append(asyncio.create_task(workers.think(str, "move")))
    first.cancel()
    await turns()
    assert len(workers.begun) == 2 and workers.begun[1] == ("move",)
    workers.go.set()
    assert await asyncio.gather(*others) == ["7"] * 29 and len(bars) == 29
    await asyncio.gather(*more)
    assert await shared.get(7, None) == "7" and workers.begun.count((7,)) == 1


@in_a_loop
async def test_shared_work_stops_once_no_page_wants_it():
    workers = Recording()
    page = asyncio.create_task(SharedWork(workers, lambda key, job: job.run(1, str, key)).get(7, print))
    await turns()
    assert workers.waiting["reviews"] == 1
    page.cancel()
    await turns()
    assert workers.waiting["reviews"] == 0
