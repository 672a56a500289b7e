"""The tables whose match is saved in the browser."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from nicegui import ui

from gin import Match, new_match
from gin.core.message import NewerRecord
from gin.core.table import Computer, Controller, Human, Table
from storage.local.saves import AGAIN, COMPUTER, SAME_DEVICE, BrowserStore, Seating
from storage.store import commit
from ui.tab import Tab
from ui.table.components import TableComponents
from ui.table.levels import at_level, level_of
from ui.table.mode import Mode
from ui.table.screen import Screen
from ui.table.session import Session
from ui.widgets import box, button, dialog, link_button, text

_HERE = Human("this browser")


def same_device(tab: Tab) -> None:
    _LocalPage(
        tab, SAME_DEVICE, lambda match: (_HERE, _HERE), Mode("same-device", hints=True, secret_deck=True)
    )


def computer(tab: Tab, level: str | None) -> None:
    """With a level, the saved match goes on at that level."""

    def prepare(match: Match) -> Match:
        return at_level(match, level or level_of(match))

    mode = Mode("computer", hints=True, sealed=True)
    _LocalPage(tab, COMPUTER, lambda match: (_HERE, Computer(level_of(match))), mode, prepare)


def again(tab: Tab) -> None:
    def seating(match: Match) -> tuple[Controller, Controller]:
        opponent = Computer(level_of(match))
        return (opponent, _HERE) if match.note("seat") == 2 else (_HERE, opponent)

    _LocalPage(tab, AGAIN, seating, Mode(hints=True, sealed=True))


class _LocalPage:
    def __init__(
        self,
        tab: Tab,
        key: str,
        seating: Seating,
        mode: Mode,
        prepare: Callable[[Match], Match] = lambda m: m,
    ) -> None:
        self._tab = tab
        self._mode = mode
        self._prepare = prepare
        self._components = TableComponents(tab)
        self._store = BrowserStore(tab.browser, key, seating, new_match())
        self._session: Session | None = None
        self._damage_dialog: ui.dialog | None = None
        self._opening = asyncio.Lock()
        self._store.watch(self._check_damage)
        tab.when_ready(self._open)
        tab.browser.listen("changed", lambda changed: changed in (key, None) and tab.spawn(self._open()))

    async def _open(self) -> None:
        """Load the save: at first, and whenever another tab may have changed it."""
        async with self._opening:
            await self._store.load()
            if self._session is None and not self._store.damage:
                await commit(self._store, self._prepared)
                self._session = Session(self._tab, self._components, self._store, _HERE, self._mode)
                self._session.redraw()

    def _prepared(self, table: Table) -> Table:
        match = self._prepare(table.match)
        return table if match is table.match and self._store.exists else replace(table, match=match)

    def _check_damage(self) -> None:
        tab, t, damage = self._tab, self._tab.t, self._store.damage
        if self._damage_dialog and not self._damage_dialog.is_deleted:
            self._damage_dialog.close()
        if damage is None:
            return
        if self._session:
            self._session.close()
            self._session, self._components.screen = None, Screen()
        newer = isinstance(damage, NewerRecord)
        title = t("This save is from a newer version") if newer else t("This save cannot be read")
        with dialog(tab, title, closable=False) as self._damage_dialog:
            text("p", t("It has been kept as it is. The cause: {cause}.", cause=damage.message))
            text("p", t("If you start afresh, it is set aside in this browser, and backups include it."))
            with box("list"):
                button(t("Download the save"), lambda: tab.browser.tell("downloadItem", self._store.key))
                button(t("Start afresh"), lambda: tab.spawn(self._start_afresh()), "primary")
                link_button(t("Start page"), "/")

    async def _start_afresh(self) -> None:
        async with self._opening:
            await self._store.load()  # another tab may have dealt with it
            if self._store.damage:
                await self._tab.browser.set_aside(self._store.key)
        await self._open()
