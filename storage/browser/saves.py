"""A match saved under one key of the browser's localStorage."""

import asyncio
import time
from collections.abc import Callable

from gin import Match, RecordError, dumps
from gin.core.hand import Hand
from gin.core.json_text import MAX_CHARACTERS, too_large
from gin.core.message import Message
from gin.core.record import continuation
from gin.core.result import Result
from gin.core.table import Table
from storage.replays import in_thread
from storage.shelf import Item, Shelf
from storage.store import MemoryStore

SAME_DEVICE = "gin-rummy:same-device"
COMPUTER = "gin-rummy:computer"
AGAIN = "gin-rummy:again"


class BrowserStore(MemoryStore):
    """Starts from a fresh match; `load` replaces that with the saved one, if there is one."""

    def __init__(self, storage: Shelf, key: str, seated: Callable[[Match], Match], fresh: Match) -> None:
        """`seated` gives a match the players that this table has, whatever its record says."""
        fresh = seated(fresh)
        super().__init__(Table(fresh))
        self.key = key
        self.damage: RecordError | None = None  # while set, the save is left alone
        self.is_saved = False  # whether the browser has the match just as it is here
        self._storage = storage
        self._ended: Hand | None = None  # the last one of the last match that has had its result
        self._seated = seated
        self._item = Item(None, 0)
        self._written: Match | None = None  # the match whose record the item is, letter for letter
        self._lock = asyncio.Lock()

    async def load(self) -> None:
        async with self._lock:
            await self._load()

    async def _load(self) -> None:
        item, known = await self._storage.read(self.key), self._item
        self._item = item
        if (item.text, item.too_large) == (known.text, known.too_large):
            return
        self._written = None
        try:
            saved, self.damage = await item.match(), None
        except RecordError as error:
            saved, self.damage = None, error
        # If the browser's data was cleared, the game on the screen goes on and its next move saves it.
        match = self._seated(saved) if saved else self.table.match
        self.is_saved = match is saved
        self._show(Table(match, self.table.position + _steps(self.table.match, match)))

    async def save(self, before: Table, after: Table) -> bool:
        async with self._lock:
            if self.damage:
                raise self.damage
            if before is not self.table:
                return False
            try:
                keep, tail = await self._difference(after.match)
            except RecordError:
                self.warning = Message("This match is too long to save. Start a new round.")
                self._show(after)
                return True
            outcome = await self._storage.swap(self.key, self._item.version, keep, tail)
            if outcome == "changed":
                await self._load()
                return False
            self._item = Item((self._item.text or "")[:keep] + tail, self._item.version + 1)
            self._written, self.is_saved = after.match, True
            self.warning = None if outcome == "saved" else CANNOT_SAVE
            self._show(after)
            return True

    async def _difference(self, match: Match) -> tuple[int, str]:
        """How much of the saved text to keep, and what to add. Raises RecordError past a record's limit."""
        old = self._item.text or ""
        if step := self._written and continuation(self._written, match):
            keep, tail = len(old) - step[0], step[1]
            if keep + len(tail) > MAX_CHARACTERS:
                raise too_large()
            return keep, tail
        new = await in_thread(lambda: dumps(match)) if match.earlier else dumps(match)
        keep = _shared_start(old, new)
        return keep, new[keep:]

    def _show(self, table: Table) -> None:
        """A finished save that is loaded may have lost its result with its page, so it gives that again."""
        if table.match.hand is not self._ended and (result := Result.of(table.match, time.time())):
            self._ended = table.match.hand
            self.results.append(result)
        super()._show(table)


CANNOT_SAVE = Message("This browser cannot save the game: its storage is blocked or full. You can play on.")


def _steps(shown: Match, loaded: Match) -> int:
    """A hand's moves raise the position one by one, and a new name or level leaves it alone.

    Any other change must not pass for such moves.
    """
    old, new = shown.hand, loaded.hand
    further = len(new.moves) - len(old.moves)
    goes_on = (new.deal, new.rules, new.moves[: len(old.moves)]) == (old.deal, old.rules, old.moves)
    stays = (shown.header.seat, shown.number, shown.header.resigned) == (
        loaded.header.seat,
        loaded.number,
        loaded.header.resigned,
    )
    return further if goes_on and stays else len(new.moves) + 1


def _shared_start(old: str, new: str) -> int:
    """A new hand or move goes in before the closing brackets."""
    for closing in ("]}", "]}]}"):
        if new.startswith(start := old.removesuffix(closing)):
            return len(start)
    return 0
