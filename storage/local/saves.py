"""A match saved under one key of the browser's localStorage."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal, Protocol

from gin import Match, RecordError, dumps
from gin.core.json_text import too_large
from gin.core.message import Message
from gin.core.names import names_of
from gin.core.table import Controller, Table
from storage.replays import replayed
from storage.store import MemoryStore

SAME_DEVICE = "gin-rummy:same-device"
COMPUTER = "gin-rummy:computer"
AGAIN = "gin-rummy:again"

Seating = Callable[[Match], tuple[Controller, Controller]]


@dataclass(frozen=True, slots=True)
class Item:
    """A key's text as the browser has it. `text` is None if there is none, or too much to send."""

    text: str | None
    version: int
    too_large: bool = False

    async def match(self) -> Match | None:
        """Raises RecordError."""
        if self.too_large:
            raise too_large()
        return None if self.text is None else await replayed(self.text)


class BrowserStorage(Protocol):
    """The browser's side of a save. Both calls raise StoreError if the page does not answer."""

    async def read(self, key: str) -> Item: ...

    async def swap(
        self, key: str, version: int, keep: int, tail: str
    ) -> Literal["saved", "unsaved", "changed"]:
        """If the key is still at `version`, keep the start of its text, add `tail`, and count a version."""


class BrowserStore(MemoryStore):
    """Starts from a fresh match; `load` replaces that with the saved one, if there is one."""

    def __init__(self, storage: BrowserStorage, key: str, seating: Seating, fresh: Match) -> None:
        super().__init__(Table(fresh, seating(fresh)))
        self.key = key
        self.damage: RecordError | None = None  # while set, the save is left alone
        self._storage = storage
        self._seating = seating
        self._item = Item(None, 0)
        self._lock = asyncio.Lock()

    @property
    def exists(self) -> bool:
        return self._item.text is not None

    async def load(self) -> None:
        async with self._lock:
            await self._load()

    async def _load(self) -> None:
        item, known = await self._storage.read(self.key), self._item
        self._item = item
        if (item.text, item.too_large) == (known.text, known.too_large):
            return
        try:
            # If the browser's data was cleared, the game on the screen goes on and its next move saves it.
            match, self.damage = await item.match() or self.table.match, None
        except RecordError as error:
            match, self.damage = self.table.match, error
        self._show(Table(match, self.table.seating, self.table.position + 1))

    async def save(self, before: Table, after: Table) -> bool:
        async with self._lock:
            if self.damage:
                raise self.damage
            if before is not self.table:
                return False
            try:
                text = dumps(after.match)
            except RecordError:
                self.warning = Message("This match is too long to save. Start a new round.")
                self._show(after)
                return True
            keep = _shared_start(self._item.text or "", text)
            outcome = await self._storage.swap(self.key, self._item.version, keep, text[keep:])
            if outcome == "changed":
                await self._load()
                return False
            self._item = Item(text, self._item.version + 1)
            self.warning = None if outcome == "saved" else _CANNOT_SAVE
            self._show(after)
            return True

    def _show(self, table: Table) -> None:
        self.names = names_of(table.match)
        super()._show(replace(table, seating=self._seating(table.match)))


_CANNOT_SAVE = Message("This browser cannot save the game: its storage is blocked or full. You can play on.")


def _shared_start(old: str, new: str) -> int:
    """How much of the old text to keep. A new hand or move goes in before the closing brackets."""
    for closing in ("]}", "]}]}"):
        if new.startswith(start := old.removesuffix(closing)):
            return len(start)
    return 0
