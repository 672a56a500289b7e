"""What an open room and an open club share: one queue of changes, catching up, and who is there."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from storage.live.instance import Instance
from storage.live.presence import Presence
from storage.store import Damaged, StoreError

T = TypeVar("T")


class OpenThing(ABC):
    def __init__(self, instance: Instance, grace: float) -> None:
        super().__init__()
        self.presence = Presence(grace)
        self.gone = False  # deleted, or expired
        self.behind = False  # the database may hold something newer, so loading it is due
        self._instance = instance
        self._queue = asyncio.Lock()  # held for each change and each load

    @property
    @abstractmethod
    def revision(self) -> int: ...

    @abstractmethod
    async def _read(self) -> None:
        """Take what the database holds now, and tell the pages."""

    async def catch_up(self, revision: int | None = None) -> None:
        """Load what was saved elsewhere, unless this has reached `revision` in the meantime."""
        async with self._queue:
            if revision is None or revision > self.revision:
                await self._load()

    async def _load(self) -> None:
        self.behind = False
        try:
            await self._read()
        except (StoreError, asyncio.CancelledError) as error:
            self.behind = not isinstance(error, Damaged)  # which only a visit tries again
            raise

    async def _commit(self, work: Callable[[], T]) -> T:
        try:
            return await self._instance.database.run(work)
        except BaseException:
            self.behind = True  # a refusal may come from a newer state, and a lost answer from a commit
            raise
