"""The controller's Services, from a real page and server."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from gin.coach import Decision, Grade
from gin.coach.luck import luck_of
from gin.core.hand import Hand
from gin.core.rules import Seat
from storage.browser.preferences import Preferences
from storage.browser.totals import Figures
from ui.server.workers import Priority
from ui.shell import lifetime
from ui.shell.tab import Tab

T = TypeVar("T")


class TabServices:
    def __init__(self, tab: Tab) -> None:
        self.storage, self.spawn, self.complain, self.stop = tab.browser, tab.spawn, tab.complain, tab.stop
        self._tab = tab

    @property
    def preferences(self) -> Preferences:
        return self._tab.preferences

    async def wait(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def think(self, work: Callable[..., T], *arguments: Any) -> T:
        return await self._tab.site.workers.think(work, *arguments)

    async def grade(self, decisions: list[Decision], progress: Callable[[float], object]) -> list[Grade]:
        return await self._tab.site.workers.grade(decisions, progress)

    async def luck(self, hand: Hand, seat: Seat) -> float:
        return await self._tab.site.workers.run(Priority.WAITED_FOR, luck_of, hand, seat)

    async def figures(self) -> Figures:
        return (await lifetime.so_far(self._tab)).figures
