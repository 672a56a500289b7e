"""The tables whose match is saved in the browser."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from nicegui import html, ui

from gin import Match, new_match
from gin.computer import LEVELS
from gin.core.header import Origin
from gin.core.message import Message, NewerRecord
from gin.core.table import Human, Table
from storage.local.saves import AGAIN, COMPUTER, SAME_DEVICE, BrowserStore
from storage.store import commit
from ui.pages.table import TablePage
from ui.tab import Tab
from ui.table import levels, mode
from ui.table.archive import archive
from ui.table.mode import Mode
from ui.widgets import button, dialog, link_button

_HERE = Human("this browser")
_Change = Callable[[Match], Match]


def same_device(tab: Tab) -> None:
    _LocalPage(tab, SAME_DEVICE, mode.SAME_DEVICE, levels.between_people)


def computer(tab: Tab) -> None:
    _LocalPage(tab, COMPUTER, mode.COMPUTER, lambda match: levels.against_computer(match, levels.DEFAULT))


def computer_at(tab: Tab, level: str) -> None:
    _choose(tab, level, lambda match: levels.at_level(match, level))


def after_the_lesson(tab: Tab) -> None:
    """The easiest level, unless a match is under way: nobody has asked to change that."""
    easiest = LEVELS[0]
    _choose(
        tab, easiest, lambda match: levels.against_computer(new_match(), easiest) if match.winner else match
    )


def _choose(tab: Tab, level: str, choice: _Change) -> None:
    _LocalPage(tab, COMPUTER, mode.COMPUTER, lambda match: levels.against_computer(match, level), choice)


def again(tab: Tab) -> None:
    def practice(match: Match) -> Match:
        match = levels.against_computer(match, levels.DEFAULT)
        return match.with_header(replace(match.header, origin=Origin.PRACTICE))

    _LocalPage(tab, AGAIN, mode.PRACTICE, practice)


def _greeting(saved: Match, chosen: Match) -> Message | None:
    level = chosen.header.level.title()
    if chosen.winner or not (chosen.earlier or chosen.hand.moves):
        return None
    if chosen.header.level == saved.header.level:
        return Message("Continuing your saved match against {level}.", level=level)
    return Message("Continuing your saved match, now against {level}.", level=level)


class _LocalPage:
    def __init__(
        self, tab: Tab, key: str, played: Mode, seated: _Change, choice: _Change | None = None
    ) -> None:
        """`seated` fits any save to this table. `choice` is what the address asks for, which happens once."""
        self._tab = tab
        self._mode = played
        self._choice = choice
        self._table = TablePage(tab)
        self._store = BrowserStore(tab.browser, key, _HERE, seated, new_match())
        self._damage_dialog: ui.dialog | None = None
        self._opening = asyncio.Lock()
        self._store.watch(self._check_damage)
        tab.when_ready(self._open)
        tab.browser.listen("changed", lambda changed: changed in (key, None) and tab.spawn(self._open()))

    async def _open(self) -> None:
        """Load the save: at first, and whenever another tab may have changed it."""
        async with self._opening:
            await self._store.load()
            if self._table.controller or self._store.damage:
                return
            saved, greeting = self._store.table.match, None
            if self._choice and saved.winner and self._mode.counts_as:  # it may be about to make way
                self._tab.spawn(archive(self._table.services, saved, self._mode.counts_as))
            await commit(self._store, self._chosen)
            if self._choice:
                self._choice, greeting = None, _greeting(saved, self._store.table.match)
                self._tab.browser.tell("replacePath", "/computer")  # so that Back or a reload chooses nothing
            self._table.open(self._store, _HERE, self._mode, greeting)

    def _chosen(self, table: Table) -> Table:
        match = self._choice(table.match) if self._choice else table.match
        return table if match is table.match and self._store.is_saved else replace(table, match=match)

    def _check_damage(self) -> None:
        tab, t, damage = self._tab, self._tab.t, self._store.damage
        if self._damage_dialog and not self._damage_dialog.is_deleted:
            self._damage_dialog.close()
        if damage is None:
            return
        self._table.close()
        newer = isinstance(damage, NewerRecord)
        title = t("This save is from a newer version") if newer else t("This save cannot be read")
        with dialog(tab, title, closable=False) as self._damage_dialog:
            html.p(t("It has been kept as it is. The cause: {cause}.", cause=damage.message))
            html.p(t("If you start afresh, it is set aside in this browser, and backups include it."))
            with html.div().classes("list"):
                button(t("Download the save"), lambda: tab.browser.tell("downloadItem", self._store.key))
                button(t("Start afresh"), lambda: tab.spawn(self._start_afresh()), "primary")
                link_button(t("Start page"), "/")

    async def _start_afresh(self) -> None:
        async with self._opening:
            await self._store.load()  # another tab may have dealt with it
            if self._store.damage:
                await self._tab.browser.set_aside(self._store.key)
        await self._open()
