"""The devices that have pages in this process. It tells them when their player changes, on any instance."""

import asyncio
from collections.abc import Collection
from contextlib import suppress

from storage.db import holdings
from storage.live.instance import Instance, News
from storage.store import Listener, StoreError

_MEASURING = 30  # seconds between two looks at the size of the database


class OpenPlayers:
    def __init__(self, instance: Instance) -> None:
        self.instance, self.space = instance, instance.rooms.space
        self._listeners: dict[str, set[Listener]] = {}  # by the id of a player, or the hash of a device's key
        instance.keepers.append(self)

    def start(self) -> None:
        self.instance.spawn(self._keep_measuring())

    async def _keep_measuring(self) -> None:
        while True:
            with suppress(StoreError):
                await self.instance.database.run(self.space.measure)
            await asyncio.sleep(_MEASURING)

    def follow(self, listener: Listener, before: Collection[str], after: Collection[str]) -> None:
        for name in before:
            self._listeners[name].discard(listener)
            if not self._listeners[name]:
                del self._listeners[name]
        for name in after:
            self._listeners.setdefault(name, set()).add(listener)

    def tell(self, names: Collection[str], but: Listener | None = None) -> None:
        for listener in {one for name in names for one in self._listeners.get(name, ())} - {but}:
            listener()

    def hear(self, news: News) -> None:
        self.tell(news.get("players", ()))

    def fall_behind(self) -> None:
        self.tell(self._listeners)


async def still_holds(instance: Instance, device: str, key: str) -> bool:
    """Whether that device has this seat or membership, if it is known which it is. Raises StoreError."""

    def ask() -> bool:
        with instance.rooms.engine.connect() as connection:
            return holdings.is_held_from(connection, device, key)

    return not device or await instance.database.run(ask)
