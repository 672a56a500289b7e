"""One page's copy of the pad: every change is saved, then shown."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from gin.core.head_start import carried_over
from gin.core.names import clean_name
from gin.core.pad import Pad
from gin.core.table import Stale
from gin.players.finished import Filing, of_a_pad
from gin.players.tallies import Tally, between
from gin.rooms.tokens import new_secret
from storage.browser import pad as saved
from storage.live.device import NO_COOKIES
from storage.store import Full, StoreError
from ui.shell.tab import Tab


class PadBook:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._storage = tab, tab.browser
        self.pad = Pad(new_secret())
        self.tally: Tally | None = None  # once the match is over
        self.listeners: list[Callable[[bool], object]] = []  # each hears whether this page made the change
        self._is_filed = False
        self._queue = asyncio.Lock()

    def fresh(self) -> Pad:
        """Under the browser's rules, for the same two people."""
        return Pad(
            new_secret(), carried_over(self.pad.rules, self._tab.rules), self.pad.names, self.pad.dealer
        )

    async def load(self) -> None:
        """Raises StoreError."""
        async with self._queue:
            stored = await saved.DOCUMENT.update(self._storage)
            if stored is None or not (stored.entries or stored.link):  # nothing holds it to its rules yet
                chosen = self._tab.preferences
                stored = stored or Pad(
                    self.pad.id, names=(clean_name(chosen.firstName), clean_name(chosen.secondName))
                )
                stored = replace(stored, rules=carried_over(stored.rules, self._tab.rules))
            await self._show(stored, own=False)

    async def change(self, seen: Pad, change: Callable[[Pad], Pad]) -> None:
        """Of the pad as the player saw it. Raises a Problem."""

        def checked(stored: Pad | None) -> Pad:
            if stored and stored.entries and (stored.id, stored.entries) != (seen.id, seen.entries):
                raise Stale("The pad has just changed. Please look at it again.")
            return change(seen)

        try:
            async with self._queue:
                if seen.winner and not self._is_filed and change(seen).id != seen.id:
                    with suppress(Full):  # which has been said
                        await self._file(seen)
                after = await saved.DOCUMENT.update(self._storage, checked)
                await self._show(after or seen, own=True)
        except Stale:
            await self.load()
            raise

    async def _show(self, pad: Pad, own: bool) -> None:
        is_reopened = own and self.pad.id == pad.id and self.pad.winner and not pad.winner
        self.pad, self.tally, self._is_filed = pad, None, False
        try:
            if pad.winner:
                await self._file(pad)
            elif is_reopened and self._tab.device.has_cookies:
                await self._tab.ledger.drop(pad.id)
        except StoreError as problem:
            self._tab.complain(problem)
        finally:
            for listener in list(self.listeners):
                listener(own)

    async def _file(self, pad: Pad) -> None:
        """In place of whatever it was before a correction."""
        tab = self._tab
        if tab.device.has_cookies:
            sheet = saved.DOCUMENT.write(replace(pad, link=None))
            finished = await tab.ledger.file(Filing(of_a_pad(pad), sheet), corrects=True)
            self.tally = between((await tab.ledger.career()).tallies, *finished.persons)
        else:
            tab.notify(tab.t.say(NO_COOKIES))
        self._is_filed = True
