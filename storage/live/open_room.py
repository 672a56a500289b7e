"""A room that pages of this process have open: its latest state, and its listeners."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gin.rooms.room import Room
from storage.db.stored_room import StoredRoom
from storage.db.thread import unavailable
from storage.live.instance import Instance
from storage.live.open_thing import OpenThing
from storage.replays import in_thread
from storage.store import TRIES, DamagedRoom, StoreError, Watched, kept_changing


async def load_room(instance: Instance, room_id: str, known: Room | None = None) -> Room | None:
    """Earlier hands are replayed off the database's thread, which every other table's moves wait for."""
    rows = instance.rooms
    found = await instance.database.run(lambda: rows.fetch(room_id, known))
    if not isinstance(found, StoredRoom):
        return found
    return rows.replay(found) if found.continued else await in_thread(lambda: rows.replay(found))


class OpenRoom(OpenThing, Watched):
    def __init__(self, room: Room, instance: Instance, grace: float, on_change: "OnChange") -> None:
        super().__init__(instance, grace)
        self.room = room
        self.damaged = False  # its rows could not be read; the next move or visit tries them again
        self._rooms, self._on_change = instance.rooms, on_change

    @property
    def revision(self) -> int:
        return self.room.revision

    def update_presence(self) -> None:
        if self.presence.update(time.monotonic()):
            self.notify()

    async def change(self, change: Callable[[Room], Room]) -> None:
        """Commit a change of the latest room, then show it. `change` may raise to refuse."""
        async with self._queue:
            if self.damaged:
                await self._load()
            for _ in range(TRIES):
                if self.gone:
                    raise StoreError("This room has expired.")
                before = self.room
                changed = change(before)
                if changed.clock:
                    changed = changed.timed(self._rooms.uptime.time)
                if changed is before:
                    return
                if changed.club and changed.table is not before.table:
                    changed = replace(changed, moved_at=int(self._rooms.clock()))
                after = replace(changed, revision=before.revision + 1)
                if await self._commit(partial(self._rooms.save, before, after)):
                    self.room, self.gone = after, after.deserted
                    self.notify()
                    self._on_change(self, before)
                    return
                await self._load()
                if self.room is before and not self.gone:  # nothing newer, so trying again would never end
                    raise unavailable()
            raise kept_changing()

    async def _read(self) -> None:
        known = self.room
        trusted = None if self.damaged else known
        try:
            room = await load_room(self._instance, known.id, trusted)
        except DamagedRoom:
            if not self.damaged:
                self.damaged = True
                self.notify()
            raise
        if room is not known:
            self.room, self.gone, self.damaged = room or known, room is None, False
            self.notify()


OnChange = Callable[[OpenRoom, Room], None]  # after a change that this process made, with the room before it
