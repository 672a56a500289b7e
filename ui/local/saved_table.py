"""A table whose match is saved in the browser."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from nicegui import html, ui

from gin import Match, new_match
from gin.core.deal import shuffle
from gin.core.head_start import carried_over
from gin.core.header import Origin, new_id
from gin.core.message import Message, NewerRecord
from gin.core.rules import Rules
from gin.core.table import Table
from storage.browser.saves import AGAIN, COMPUTER, SAME_DEVICE, BrowserStore
from storage.store import commit
from ui.shell.dialogs import dialog
from ui.shell.tab import Tab
from ui.shell.widgets import button, link_button
from ui.table.mode import Mode, NextRules
from ui.table.page import TablePage
from ui.text.contract import level_name
from ui.text.rule_words import name_of

Change = Callable[[Match], Match]
ADDRESSES = {COMPUTER: "/computer", SAME_DEVICE: "/same-device", AGAIN: "/again"}


def _greeting(saved: Match, chosen: Match) -> Message | None:
    level = level_name(chosen.header.level)
    if not chosen.is_under_way:
        return None
    if chosen.header.level == saved.header.level:
        return Message("Continuing your saved match against {level}.", level=level)
    return Message("Continuing your saved match, now against {level}.", level=level)


def _rules_greeting(match: Match, wanted: Rules | None) -> Message | None:
    if match.winner or wanted in (None, match.rules):
        return None
    if match.header.level:
        return Message(
            "Your saved match goes on against {level}, under its rules: {rules}.",
            level=level_name(match.header.level),
            rules=name_of(match.rules),
        )
    return Message("Your saved match keeps its rules: {rules}.", rules=name_of(match.rules))


def _is_untouched(match: Match) -> bool:
    """Dealt here, and no more."""
    header = match.header
    return not (match.earlier or match.hand.moves or match.hand.hinted) and (header.origin, header.id) == (
        Origin.PLAYED,
        new_id(match.first_deal),
    )


class SavedTable:
    def __init__(
        self, tab: Tab, key: str, played: Mode, seated: Change, choice: Change | None = None
    ) -> None:
        """`seated` fits any save to this table. `choice` is what the address asks for, which happens once."""
        self._tab = tab
        tab.own(self)
        self._mode = played
        self._choice = choice
        self._table = TablePage(tab, ADDRESSES[key], naming=key == SAME_DEVICE)
        self._store = BrowserStore(tab.browser, key, seated, new_match())
        self._damage_dialog: ui.dialog | None = None
        self._opening = asyncio.Lock()
        self._store.watch(self._check_damage)
        tab.when_ready(self._open)
        tab.browser.listen("changed", lambda changed: changed in (key, None) and tab.spawn(self._open()))

    @property
    def _wanted_rules(self) -> Rules | None:
        chosen = self._tab.preferences.chosen_rules if self._mode.next_rules is NextRules.CHOSEN else None
        return chosen and carried_over(self._store.table.match.rules, chosen)

    async def _open(self) -> None:
        """Load the save: at first, and whenever another tab may have changed it."""
        async with self._opening:
            await self._store.load()
            if self._table.controller or self._store.damage:
                return
            saved, greeting = self._store.table.match, None
            await commit(self._store, self._chosen)
            if self._choice:
                self._choice, greeting = None, _greeting(saved, self._store.table.match)
                self._tab.browser.tell("replacePath", "/computer")  # so that Back or a reload chooses nothing
            greeting = _rules_greeting(self._store.table.match, self._wanted_rules) or greeting
            self._table.open(self._store, self._mode, greeting)

    def _chosen(self, table: Table) -> Table:
        # A finished record that names no level was put here to be looked at.
        placed = table.match.winner and not self._store.is_saved
        match = self._choice(table.match) if self._choice and not placed else table.match
        wanted = self._wanted_rules and carried_over(match.rules, self._wanted_rules)
        if wanted and wanted != match.rules and _is_untouched(match):
            match = match.new_round(shuffle(), wanted)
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
            html.p(t("If you start afresh, it is set aside in this browser."))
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
