"""Takes a table's results to the ledger, and looks up how its players have fared so far."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from gin.core.header import Origin
from gin.core.message import Problem
from gin.core.result import Result
from gin.players.finished import FinishedMatch, filing_of
from gin.players.tallies import Tally, between
from storage.documents.belongings import StoredMatch
from storage.live.device import NO_COOKIES
from storage.replays import in_thread
from storage.store import Full, Store, StoreError
from storage.upgrade.browser import UNFILED
from ui.table.facts import Run
from ui.table.services import Services


class Filer:
    def __init__(self, services: Services, store: Store, is_kept: bool, changed: Callable[[], None]) -> None:
        self._services, self._store, self._is_kept, self._changed = services, store, is_kept, changed
        self._found: tuple[str, Tally | None, Run | None] = "", None, None  # for the match with that id
        self._filing = asyncio.Lock()

    @property
    def tally(self) -> Tally | None:
        """At the end of a match between two people, with the players as they are shown."""
        return self._found[1] if self._found[0] == self._store.table.match.header.id else None

    @property
    def run(self) -> Run | None:
        return self._found[2] if self._found[0] == self._store.table.match.header.id else None

    def wake(self) -> None:
        """After every change of the store."""
        if self._is_kept and (results := self._store.take_results()):
            self._services.spawn(self._file_all(results))

    async def _file_all(self, results: Sequence[Result]) -> None:
        if not self._services.device.has_cookies:
            raise StoreError(NO_COOKIES.template)
        async with self._filing:
            for result in (one for one in results if one.match.header.origin is not Origin.PRACTICE):
                finished = await self._file(result)
                if result.id == self._store.table.match.header.id and not finished.imported:
                    self._found = result.id, *await self._so_far(finished)
                    self._changed()

    async def _file(self, result: Result) -> FinishedMatch:
        filing = await in_thread(partial(filing_of, result.match, result.finished, result.online))
        try:
            return await self._services.ledger.file(filing)
        except Problem as problem:
            if result.online or isinstance(problem, Full):
                raise
        await self._services.browser.write(UNFILED + result.id, StoredMatch.text_of(filing))
        raise StoreError("The server cannot keep this match just now. This browser keeps it until it can.")

    async def _so_far(self, match: FinishedMatch) -> tuple[Tally | None, Run | None]:
        """Against the computer, under this match's rules."""
        career = await self._services.ledger.career()
        if match.level:
            found = career.by_rules.get(match.rules or "", {}).get(match.level)
            return None, found and Run((found.wins, found.matches - found.wins), found.streak, match.level)
        tally = between(career.tallies, *(match.persons[::-1] if match.own_seat == 2 else match.persons))
        return tally, tally and Run(tally.wins, tally.streak)
