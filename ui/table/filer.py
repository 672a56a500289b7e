"""Takes a table's results to the browser, and looks up how its players have fared so far."""

import asyncio
from collections.abc import Callable

from gin import Match
from gin.core.header import Origin
from storage.browser import tallies
from storage.browser.filing import file_result, pair_at
from storage.browser.history import Kind, counted_level
from storage.browser.tally import Sums
from storage.replays import in_thread
from storage.store import Store
from ui.table import lifetime
from ui.table.facts import Run
from ui.table.services import Services


class Filer:
    def __init__(
        self, services: Services, store: Store, kind: Kind | None, changed: Callable[[], None]
    ) -> None:
        """With no `kind`, the table's matches are not kept."""
        self._services, self._store, self._kind, self._changed = services, store, kind, changed
        self._found: tuple[str, Sums | None, Run | None] = "", None, None  # for the match with that id
        self._begun: object = None
        self._filing = asyncio.Lock()

    @property
    def tally(self) -> Sums | None:
        """At the end of a match between two people, with the players as they are shown."""
        return self._found[1] if self._found[0] == self._store.table.match.header.id else None

    @property
    def run(self) -> Run | None:
        return self._found[2] if self._found[0] == self._store.table.match.header.id else None

    def wake(self) -> None:
        """After every change of the store."""
        store, match = self._store, self._store.table.match
        if self._kind and (store.results or match.winner):
            wanted = match.header.id, match.header.names, store.player_ids, [one.id for one in store.results]
            if wanted != self._begun:
                self._begun = wanted
                self._services.spawn(self._file(self._kind))

    async def _file(self, kind: Kind) -> None:
        store, you = self._store, self._store.seats[0] if kind == "online" else None
        async with self._filing:
            for result in list(store.results):
                await file_result(self._services.browser, result, kind, you)
                await store.delivered(result)
            if not (match := store.table.match).winner:
                return
            if kind == "computer":
                self._found = match.header.id, None, await self._against_the_level(match)
            else:
                known, pair = (
                    await tallies.update(self._services.browser),
                    pair_at(match.header.names, you, store.player_ids),
                )
                sums = await in_thread(lambda: tallies.sums_of(known, pair))
                self._found = match.header.id, sums, sums and Run(sums.wins, sums.streak)
        self._changed()

    async def _against_the_level(self, match: Match) -> Run | None:
        """Under this match's rules, as the statistics count it."""
        level = counted_level(match.header)
        if match.header.origin is not Origin.PLAYED:
            return None
        found = (await lifetime.so_far(self._services)).figures.get(match.rules, {}).get(level)
        return Run((found.wins, found.matches - found.wins), found.streak, level) if found else None
