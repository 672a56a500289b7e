"""The player's name and face follow them to each of their devices."""

from contextlib import suppress

from gin.core.message import Problem
from gin.core.names import clean_name
from storage.db import players
from ui.shell.tab import Tab

_FOLLOWED = ("name", "face")  # settings of the browser, and columns of the player


class OwnName:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._device = tab, tab.device
        self._seen = tab.device.player
        tab.device.watch(self._take)
        tab.on_prefer.append(self._give)
        tab.when_ready(self._arrive)

    async def _arrive(self) -> None:
        with suppress(Problem):  # whatever needs the player says so
            await self._device.note_the_visit()

    def _take(self) -> None:
        tab, before, self._seen = self._tab, self._seen, self._device.player
        for fact in _FOLLOWED if self._seen.id else ():
            players_own, browsers = getattr(self._seen, fact), getattr(tab.preferences, fact)
            if players_own and players_own not in (getattr(before, fact), browsers):
                tab.prefer(fact, players_own)
            elif browsers and not players_own and before.id != self._seen.id:
                self._give(fact)

    def _give(self, fact: str) -> None:
        async def note() -> None:
            chosen = getattr(self._tab.preferences, fact)
            value = clean_name(chosen) if fact == "name" else chosen
            with suppress(Problem):  # this browser keeps it in any case
                if (player := await self._device.known()).id and value != getattr(player, fact):
                    await self._device.change(lambda access: players.note(access, **{fact: value}))

        if fact in _FOLLOWED:
            self._tab.spawn(note())
