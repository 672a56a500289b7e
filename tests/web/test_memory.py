"""Frozen objects are never looked at again, so a page must leave no cycle behind."""

import asyncio
import gc
import json
import sys
import time
import weakref

import pytest
from starlette.routing import compile_path

from tests.servers import get, wait_for
from tests.visits import every_kind_of_visit, open_all, open_each_dialog
from tests.wire import on_the_wire
from ui.server import memory


def probe(server, name):
    return json.load(get(f"{server.url}/probe/{name}"))


@on_the_wire
async def test_no_page_and_no_dialog_leaves_a_cycle(http, own_server):
    server = own_server("--limit", "events=1000", probed=True, reconnect=0.1)
    with server.rows() as rows:
        visits = every_kind_of_visit(rows)
    for route in probe(server, "pages"):
        assert any(compile_path(route)[0].match(path.partition("?")[0]) for path, _, _ in visits), route
    probe(server, "keep-garbage")
    pages = await open_all(http, server.url, visits)
    dialogs = set().union(*await asyncio.gather(*map(open_each_dialog, pages)))
    assert {"Settings", "Score sheet", "Organise", "Enter a result", "Watchers"} <= dialogs, dialogs
    for page in pages:
        await page.close()
    wait_for(lambda: not probe(server, "open"), "the pages to close")
    ours = ("gin.", "storage.", "ui.", "nicegui.")
    cycles = {
        " ".join(found)
        for cycle in probe(server, "garbage")
        if (found := [one for one in cycle if one.startswith(ours)])
    }
    assert not cycles, "\n".join(sorted(cycles))
    assert probe(server, "parts") == 0, "something still holds a closed page"
    assert "Traceback" not in server.log, server.log


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(
    ("growth", "cpu", "is_freed"),
    [(1.05, 0.01, False), (1.2, 0.01, True), (0.8, 0.01, True), (1.9, 0.5, False), (2.1, 1, True)],
)
def test_a_frozen_cycle_waits_for_a_quiet_moment_but_not_beyond_twice_the_heap(
    monkeypatch, growth, cpu, is_freed
):
    try:
        lost, blocks, started = Cycle(), sys.getallocatedblocks(), time.process_time()
        gone, collector = weakref.ref(lost), memory.Collector()
        del lost
        collector.collect()
        assert gone() is not None
        monkeypatch.setattr(sys, "getallocatedblocks", lambda: growth * blocks)
        monkeypatch.setattr(time, "process_time", lambda: started + cpu * memory.LOOK)
        collector.collect_all_if_due()
        assert (gone() is None) == is_freed
    finally:
        gc.unfreeze()
        gc.enable()
