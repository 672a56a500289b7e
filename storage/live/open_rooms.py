"""The rooms that this process has open. It keeps them current, and expires idle ones."""

import asyncio
import itertools
import logging
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial

from gin.rooms.clock import SPEEDS
from gin.rooms.glance import Glance
from gin.rooms.room import Room
from gin.rooms.tokens import is_secret
from storage.db.uptime import EVERY
from storage.live.heartbeats import Heartbeats
from storage.live.instance import Instance, News
from storage.live.open_room import OnChange, OpenRoom, load_room
from storage.live.presence import GRACE
from storage.store import DamagedRoom, Listener, StoreError

_TICK = 0.5  # seconds
_TICKS_PER_SWEEP = int(3600 / _TICK)
_LONGEST_CLOCK = 2 * max(map(sum, SPEEDS.values()))
_GLANCES_AT_ONCE = 25  # so that moves get their turn at the database in between
log = logging.getLogger("gin")


class OpenRooms:
    def __init__(self, instance: Instance, grace: float = GRACE) -> None:
        self.instance, self.rooms = instance, instance.rooms
        self.open: dict[str, OpenRoom] = {}
        self.heartbeats = Heartbeats(instance, self.open, grace)
        self.on_change: OnChange = lambda live, before: None
        self._grace, self._run = grace, instance.database.run
        self._followers: dict[Callable[[str], None], Collection[str]] = {}  # each with its rooms
        instance.keepers.append(self)
        instance.watch(self._notify_all)

    def start(self) -> None:
        self.instance.start(is_in_use=lambda: self.open)
        self.instance.spawn(self._keep_house())
        self.instance.spawn(self._note_the_uptime())

    async def peek(self, room_id: str) -> Room | None:
        """None if there is no such room. Raises DamagedRoom, or StoreError if the database is down."""
        if live := self.open.get(room_id):
            if live.damaged:
                await live.catch_up()
            return None if live.gone else live.room
        return await load_room(self.instance, room_id) if is_secret(room_id) else None

    async def glances(self, room_ids: Sequence[str]) -> dict[str, Glance | None]:
        """Of those that exist; None for one that is damaged. Raises StoreError if the database is down."""
        found: dict[str, Glance | None] = {}
        for start in range(0, len(room_ids), _GLANCES_AT_ONCE):
            found |= await self._run(partial(self.rooms.glances, room_ids[start:][:_GLANCES_AT_ONCE]))
        for room_id in [room_id for room_id, glance in found.items() if glance is None]:
            with suppress(DamagedRoom):
                if room := await self.peek(room_id):
                    found[room_id] = Glance.at(room)
        return found

    def follow(self, listener: Callable[[str], None], room_ids: Collection[str]) -> None:
        """The listener hears the id of each of these rooms that changes, on any instance. None ends it."""
        if room_ids:
            self._followers[listener] = room_ids
        else:
            self._followers.pop(listener, None)

    def _changed(self, live: OpenRoom, before: Room) -> None:
        self.on_change(live, before)
        self._tell_followers(before.id)

    def _tell_followers(self, room_id: str) -> None:
        for listener in [listener for listener, rooms in self._followers.items() if room_id in rooms]:
            listener(room_id)

    async def enter(self, room_id: str, listener: Listener) -> OpenRoom | None:
        """Open a room and watch it until `leave`. None if there is no such room."""
        room = await self.peek(room_id)
        if room is None:
            return None
        if room.clock and self.rooms.uptime.is_due:
            await self._run(self.rooms.uptime.note)
        if room_id not in self.open:
            self.open[room_id] = OpenRoom(room, self.instance, self._grace, self._changed)
            self.open[room_id].behind = self.rooms.shared  # news that came during the load found no room
        self.open[room_id].watch(listener)
        return self.open[room_id]

    def leave(self, live: OpenRoom, listener: Listener) -> None:
        live.unwatch(listener)
        if not live.watched:
            del self.open[live.room.id]

    async def change(self, room_id: str, change: Callable[[Room], Room]) -> None:
        """A room that no page need have open. Nothing happens if there is none."""

        def listener() -> None:
            pass

        if live := await self.enter(room_id, listener):
            try:
                await live.change(change)
            finally:
                self.leave(live, listener)

    async def watched_by(self, token: str) -> str | None:
        """The id of the room that has this link for watchers."""
        return await self._run(lambda: self.rooms.watched_by(token)) if is_secret(token) else None

    async def sweep(self) -> None:
        """Keep the rooms that a player has open, and delete those idle for too long."""
        in_use = [room_id for room_id, live in self.open.items() if live.presence.here and not live.damaged]
        await self._run(lambda: self.rooms.expiry.touch(in_use))
        if expired := await self._run(self.rooms.expiry.expire):
            log.info("deleted %d expired rooms", expired)
            for live in self.open.values():
                live.behind |= not live.presence.here

    async def _keep_house(self) -> None:
        for tick in itertools.count():
            if tick % _TICKS_PER_SWEEP == 0:
                self.instance.spawn(self.sweep())
            await asyncio.sleep(_TICK)
            for live in list(self.open.values()):
                live.update_presence()
                if live.behind and not self.instance.cut_off:
                    live.behind = False
                    self.instance.spawn(live.catch_up())
            self.heartbeats.pass_on()

    async def _note_the_uptime(self) -> None:
        """A clock runs on after its last page has closed, until it has nothing left."""
        uptime, until = self.rooms.uptime, time.monotonic() + _LONGEST_CLOCK
        with suppress(StoreError):
            if not await self._run(uptime.is_needed):
                until = 0
        while True:
            if any(live.room.clock for live in self.open.values()):
                until = time.monotonic() + _LONGEST_CLOCK
            if time.monotonic() < until:
                outages = uptime.time.outages
                with suppress(StoreError):
                    await self._run(uptime.note)
                if uptime.time.outages != outages:  # as when another instance was up meanwhile
                    self._notify_all()
            await asyncio.sleep(EVERY)

    def _notify_all(self) -> None:
        for live in list(self.open.values()):
            live.notify()

    def hear_of(self, room_id: str, revision: int | None = None) -> None:
        """A change of a room that did not pass through its queue here."""
        self._tell_followers(room_id)
        if (live := self.open.get(room_id)) and (revision is None or revision > live.revision):
            self.instance.spawn(live.catch_up(revision))

    def hear(self, news: News) -> None:
        if "saved" in news:
            self.hear_of(*news["saved"])
        else:
            self.heartbeats.hear(news)

    def fall_behind(self) -> None:
        for live in self.open.values():
            live.behind = True
        for room_id in {room_id for rooms in self._followers.values() for room_id in rooms}:
            self._tell_followers(room_id)
