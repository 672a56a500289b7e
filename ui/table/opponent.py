"""The computer at one tab's table. Its turn follows from the saved table, so a reload picks it up."""

import asyncio
from collections.abc import Awaitable, Callable
from random import Random
from typing import Any

from gin import Match, Move, choose
from gin.core.message import Problem
from gin.core.table import Computer, Refusal, Table
from storage.store import Store, commit
from ui.dialogs.preferences import pace
from ui.tab import Tab

_RETRY = 2  # seconds, after a busy server or a silent page

Mind = Callable[[Tab, Match, str], Awaitable[Move]]


async def think(tab: Tab, match: Match, level: str) -> Move:
    view = match.view(match.hand.turn)
    # Seeded by the position, so that two tabs make the same move and a reload cannot reroll it.
    rng = Random(f"{match.hand.deal.salt} {match.number} {len(view.log)}")
    if level == "expert":
        return await tab.site.workers.think(choose, view, level, rng)
    return choose(view, level, rng)


class Opponent:
    def __init__(self, tab: Tab, store: Store, mind: Mind) -> None:
        self._tab = tab
        self._store = store
        self._mind = mind
        self._playing: asyncio.Task[Any] | None = None

    def wake(self) -> None:
        """Start playing, if it is the computer's turn and it is not at it already."""
        if isinstance(self._store.table.in_turn, Computer) and (
            self._playing is None or self._playing.done()
        ):
            self._playing = self._tab.spawn(self._play())

    def stop(self) -> None:
        if self._playing:
            self._playing.cancel()

    async def _play(self) -> None:
        while isinstance(computer := self._store.table.in_turn, Computer):
            try:
                await self._move(self._store.table, computer)
            except Refusal:
                continue  # the table moved on while it thought
            except Problem as problem:
                self._tab.complain(problem)
                await asyncio.sleep(_RETRY)

    async def _move(self, table: Table, computer: Computer) -> None:
        pause = pace(self._tab) * (1 if table.match.hand.moves else 2)  # longer while the cards are dealt
        move, _ = await asyncio.gather(
            self._mind(self._tab, table.match, computer.level), asyncio.sleep(pause)
        )
        await commit(self._store, lambda latest: latest.act(computer, table.position, str(move)))
