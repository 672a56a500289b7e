"""The matches that this browser has saved, for the start page."""

import asyncio
from collections.abc import Callable
from functools import partial

from gin import RecordError
from storage.browser.saves import COMPUTER, SAME_DEVICE
from ui.local.levels import DEFAULT, against_computer
from ui.local.saved_table import ADDRESSES
from ui.shell.dialogs import confirm_removal
from ui.shell.feature import Listed
from ui.shell.tab import Tab
from ui.table.narration import player_names
from ui.text.contract import level_name
from ui.text.rule_words import standing


class SavedMatches:
    def __init__(self, tab: Tab, report: Callable[[list[Listed]], None]) -> None:
        self._tab, self._report = tab, report
        self._reading = asyncio.Lock()
        tab.when_ready(self._refresh)
        tab.browser.listen("changed", lambda _: self._reading.locked() or tab.spawn(self._refresh()))

    async def _refresh(self) -> None:
        async with self._reading:
            self._report([listed for key in (COMPUTER, SAME_DEVICE) if (listed := await self._listed(key))])

    async def _listed(self, key: str) -> Listed | None:
        t, remove = self._tab.t, partial(confirm_removal, self._tab, partial(self._remove, key))
        try:
            match = await (await self._tab.browser.read(key)).match()
        except RecordError:
            title = t("Computer") if key == COMPUTER else t("Same device")
            return Listed(ADDRESSES[key], title, t("This save cannot be read"), remove)
        if match is None or match.winner:
            return None
        if key == COMPUTER:
            header = against_computer(match, DEFAULT).header
            title, seat = t("Against the computer, {level}", level=level_name(header.level)), header.seat
        else:
            first, second = player_names(t, match.header.against(""), None).by_seat
            title, seat = t("{first} against {second}", first=first, second=second), 1
        return Listed(
            ADDRESSES[key], title, t.say(standing(match.scores, match.number, match.rules, seat)), remove
        )

    async def _remove(self, key: str) -> None:
        await self._tab.browser.discard(key)
        await self._refresh()
