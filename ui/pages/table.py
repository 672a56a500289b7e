"""The part of a page that is a table: it joins a controller to the components, the dialogs and the tab."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from functools import partial
from typing import Any, TypeVar

from gin.coach import Decision, Grade
from gin.core.message import Message, Problem
from gin.core.table import Human, Stale
from storage.local.history import Filing
from storage.store import Store
from ui.dialogs import preferences
from ui.dialogs.again import offer_the_deal
from ui.dialogs.menu import MatchDialogs
from ui.tab import Tab
from ui.table.commands import Act, Command, Confirm, Leave, read_command
from ui.table.components import TableComponents
from ui.table.controller import Controller, Reviewing
from ui.table.mode import Mode
from ui.widgets import confirm

T = TypeVar("T")


class TabServices:
    """The controller's Services, from a real page and server."""

    def __init__(self, tab: Tab) -> None:
        self._tab = tab

    @property
    def pace(self) -> float:
        return preferences.pace(self._tab)

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        return self._tab.spawn(work)

    def complain(self, problem: Problem) -> None:
        self._tab.complain(problem)

    async def think(self, work: Callable[..., T], *arguments: Any) -> T:
        return await self._tab.site.workers.think(work, *arguments)

    async def grade(self, decisions: list[Decision], progress: Callable[[float], object]) -> list[Grade]:
        return await self._tab.site.workers.grade(decisions, progress)

    async def archive(self, filing: Filing) -> bool:
        return await self._tab.browser.archive(filing)


class TablePage:
    def __init__(self, tab: Tab, menu: bool = True) -> None:
        self.services = TabServices(tab)
        self.controller: Controller | None = None
        self.components = TableComponents(tab.t, self._on_action, self.send, self._play_again, menu)
        self._tab = tab
        self._entries: Mapping[str, Callable[[], object]] = {}

    def open(
        self,
        store: Store,
        me: Human,
        mode: Mode,
        greeting: Message | None = None,
        entries: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        """`entries` are further ones for the menu."""
        self._entries = entries or {}
        self.controller = Controller(self._tab.t, self.services, store, me, mode, self.components.show)
        self.controller.start(greeting)

    def close(self) -> None:
        if self.controller:
            self.controller.close()
            self.controller = None

    def send(self, command: Command) -> None:
        self._tab.spawn(self._handle(command))

    def _on_action(self, position: int, action: str) -> None:
        if self.controller is None:
            return
        if action in MatchDialogs.BY_ACTION:
            MatchDialogs(self._tab, self.controller, self.send, self._entries).open(action)
            return
        try:
            self.send(read_command(position, action))
        except Problem as problem:
            self._tab.complain(problem)

    async def _handle(self, command: Command) -> None:
        tab, t = self._tab, self._tab.t
        try:
            request = await self.controller.handle(command) if self.controller else None
        except Problem as problem:
            if isinstance(command, Act):
                self.components.board.take_back(command.position)
            if not isinstance(problem, Stale):
                tab.complain(problem)
            return
        tab.site.moves += isinstance(command, Act)
        match request:
            case Leave(path):
                tab.go(path)
            case Confirm(agreed):
                question = t("This match is not finished. A new round starts again at 0–0.")
                confirm(tab, t("Start again?"), question, t("Yes, start again"), partial(self.send, agreed))

    def _play_again(self) -> None:
        if self.controller and isinstance(state := self.controller.state, Reviewing):
            offer_the_deal(
                self._tab, state.review.hand, state.review.bottom, self.controller.match.header.level
            )
