"""The rooms that this process has open. It keeps them current, tracks presence, and expires idle ones."""

import asyncio
import itertools
import logging
import math
import time
from collections.abc import Callable, Collection, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from gin.core.rules import Seat, other
from gin.rooms.clock import SPEEDS
from gin.rooms.glance import Glance
from gin.rooms.room import Room
from gin.rooms.tokens import is_secret, new_secret
from storage.db.health import Health
from storage.db.recovery import Recovery
from storage.db.rows import RoomRows
from storage.db.secrets import secret
from storage.db.thread import DatabaseThread, unavailable
from storage.db.uptime import EVERY
from storage.live.open_room import OnChange, OpenRoom, load_room
from storage.live.presence import GRACE, Presence, heartbeat_for
from storage.store import DamagedRoom, Listener, StoreError

if TYPE_CHECKING:
    from storage.live.relay import Relay

_TICK = 0.5  # seconds
_TICKS_PER_SWEEP = int(3600 / _TICK)
_TICKS_PER_TRIAL_WRITE = int(5 / _TICK)
_LONGEST_CLOCK = 2 * max(map(sum, SPEEDS.values()))
_GLANCES_AT_ONCE = 25  # so that moves get their turn at the database in between
_SEATS_PER_NOTICE = 100  # NOTIFY carries less than 8,000 bytes
log = logging.getLogger("gin")


class OpenRooms:
    def __init__(self, rooms: RoomRows, grace: float = GRACE) -> None:
        self._grace = grace
        self.rooms = rooms
        self.open: dict[str, OpenRoom] = {}
        self.on_change: OnChange = lambda live, before: None
        self.on_news: Callable[[dict[str, Any]], None] = lambda news: None  # with nothing, after a break
        self.cut_off = False  # from the other instances, so moves and presence do not arrive
        self._recovery = None if rooms.shared else Recovery(rooms.engine)
        self.database = DatabaseThread(4 if rooms.shared else 1, self._recovery)
        self._health = Health(rooms, self.database, self._notify_all)
        self._name = new_secret()
        self._relay: Relay | None = None
        self._heard: set[tuple[str, Seat]] = set()  # here, since the other instances were last told
        self._followers: dict[Callable[[str], None], Collection[str]] = {}  # each with its rooms
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        if self.rooms.shared:
            from storage.live.relay import Relay

            self._relay = Relay(self.rooms.engine, self._on_news, self._on_connection)
        self.spawn(self._keep_house())
        self.spawn(self._watch_database())
        self.spawn(self._note_the_uptime())

    async def stop(self) -> None:
        if self._relay:
            await asyncio.to_thread(self._relay.close)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self.database.close()
        self.rooms.engine.dispose()

    @property
    def available(self) -> bool:
        """Whether moves are being saved, and reach the other instances."""
        return not (self.cut_off or self._health.failing)

    async def check(self) -> None:
        """Raises StoreError unless a move can be saved now."""
        await self._health.update()
        if not self.available:
            raise unavailable()

    async def create(self, room: Room) -> None:
        await self.database.run(lambda: self.rooms.create(room))

    async def secret(self, name: str) -> str:
        """Raises StoreError."""
        return await self.database.run(lambda: secret(self.rooms.engine, name, new_secret))

    async def peek(self, room_id: str) -> Room | None:
        """None if there is no such room. Raises DamagedRoom, or StoreError if the database is down."""
        if live := self.open.get(room_id):
            if live.damaged:
                await live.catch_up()
            return None if live.gone else live.room
        return await load_room(self.rooms, self.database, room_id) if is_secret(room_id) else None

    async def glances(self, room_ids: Sequence[str]) -> dict[str, Glance | None]:
        """Of those that exist; None for one that is damaged. Raises StoreError if the database is down."""
        found: dict[str, Glance | None] = {}
        for start in range(0, len(room_ids), _GLANCES_AT_ONCE):
            found |= await self.database.run(partial(self.rooms.glances, room_ids[start:][:_GLANCES_AT_ONCE]))
        for room_id in [room_id for room_id, glance in found.items() if glance is None]:
            with suppress(DamagedRoom):
                if room := await self.peek(room_id):
                    found[room_id] = Glance.at(room)
                    await self.database.run(partial(self.rooms.summarise, room))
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
            await self.database.run(self.rooms.uptime.note)
        if room_id not in self.open:
            self.open[room_id] = OpenRoom(room, self.rooms, self.database, self._changed)
            self.open[room_id].presence = Presence(self._grace)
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
        return await self.database.run(lambda: self.rooms.watched_by(token)) if is_secret(token) else None

    def count_watcher(self, live: OpenRoom, watcher: object, watching: bool) -> None:
        (live.presence.own_watchers.add if watching else live.presence.own_watchers.discard)(watcher)
        self._tell_of_watchers([live])
        if live.presence.update(time.monotonic()):
            live.notify()

    def sit_down(self, live: OpenRoom, seat: Seat) -> None:
        """A player's page has opened, and the other instances say who they have."""
        self.heartbeat(live, seat)
        self._tell({(live.room.id, seat)}, asking=True)

    def heartbeat(self, live: OpenRoom, seat: Seat, looking: bool = True) -> None:
        now = time.monotonic()
        live.presence.hear(seat, now, looking)
        if self.rooms.shared:
            self._heard.add((live.room.id, seat))
        if seat not in live.presence.here and live.presence.update(now):
            live.notify()

    async def sweep(self) -> None:
        """Keep the rooms that a player has open, and delete those idle for too long."""
        in_use = [room_id for room_id, live in self.open.items() if live.presence.here and not live.damaged]
        await self.database.run(lambda: self.rooms.touch(in_use))
        if expired := await self.database.run(self.rooms.expire):
            log.info("deleted %d expired rooms", expired)
            for live in self.open.values():
                live.behind |= not live.presence.here

    async def _keep_house(self) -> None:
        ticks_per_heartbeat = math.ceil(heartbeat_for(self._grace) / _TICK)
        for tick in itertools.count():
            if tick % _TICKS_PER_SWEEP == 0:
                self.spawn(self.sweep())
            await asyncio.sleep(_TICK)
            now = time.monotonic()
            for live in list(self.open.values()):
                if live.presence.update(now):
                    live.notify()
                if live.behind and not self.cut_off:
                    live.behind = False
                    self.spawn(live.catch_up())
            heard, self._heard = self._heard, set()
            self._tell(heard)
            if tick % ticks_per_heartbeat == 0 and self.rooms.shared:
                self._tell_of_watchers([live for live in self.open.values() if live.presence.own_watchers])

    async def _watch_database(self) -> None:
        for tick in itertools.count():
            # An idle server leaves its disk alone.
            due = tick == 0 or (self.open and tick % _TICKS_PER_TRIAL_WRITE == 0)
            if due or self.database.failure or self._health.failing:
                await self._health.update()
            elif self._recovery:
                with suppress(StoreError):
                    await self.database.run(lambda: None)  # the files are looked at before any work
            await asyncio.sleep(_TICK)

    async def _note_the_uptime(self) -> None:
        """A clock runs on after its last page has closed, until it has nothing left."""
        uptime, until = self.rooms.uptime, time.monotonic() + _LONGEST_CLOCK
        with suppress(StoreError):
            until *= await self.database.run(uptime.is_needed)
        for _ in itertools.count():
            if any(live.room.clock for live in self.open.values()):
                until = time.monotonic() + _LONGEST_CLOCK
            if time.monotonic() < until:
                outages = uptime.time.outages
                with suppress(StoreError):
                    await self.database.run(uptime.note)
                if uptime.time.outages != outages:  # as when another instance was up meanwhile
                    self._notify_all()
            await asyncio.sleep(EVERY)

    def _notify_all(self) -> None:
        for live in list(self.open.values()):
            live.notify()

    def _tell(self, seats: set[tuple[str, Seat]], asking: bool = False) -> None:
        now = time.monotonic()
        here = [
            (
                room_id,
                seat,
                round(silence, 1),
                round(min(self._grace, self.open[room_id].presence.looked_away(seat, now)), 1),
            )
            for room_id, seat in seats
            if room_id in self.open
            and (silence := self.open[room_id].presence.silence(seat, now)) < self._grace
        ]
        self._announce("seats", here, asking)

    def _tell_of_watchers(self, rooms: list[OpenRoom]) -> None:
        self._announce("watchers", [(live.room.id, len(live.presence.own_watchers)) for live in rooms])

    def _announce(self, kind: str, items: Sequence[object], asking: bool = False) -> None:
        for start in range(0, len(items) if self.rooms.shared and not self.cut_off else 0, _SEATS_PER_NOTICE):
            news = {"from": self._name, kind: items[start : start + _SEATS_PER_NOTICE], "asking": asking}
            self.spawn(self.database.run(partial(self.rooms.announce, news)))

    def hear_of(self, room_id: str, revision: int | None = None) -> None:
        """A change of a room that did not pass through its queue here."""
        self._tell_followers(room_id)
        if (live := self.open.get(room_id)) and (revision is None or revision > live.room.revision):
            self.spawn(live.catch_up(revision))

    def _on_news(self, news: dict[str, Any]) -> None:
        if "saved" in news:
            self.hear_of(*news["saved"])
        elif "club" in news:
            self.on_news(news)
        elif news.get("from") != self._name:
            now = time.monotonic()
            for room_id, count in news.get("watchers", ()):
                if live := self.open.get(room_id):
                    live.presence.hear_of_watchers(news["from"], count, now)
            for room_id, seat, silence, looked_away in news.get("seats", ()):
                if live := self.open.get(room_id):
                    live.presence.hear(seat, now - silence, looking=False)
                    live.presence.hear(seat, now - looked_away)
                    if news["asking"]:
                        self._tell({(room_id, other(seat))})
                    if live.presence.update(now):
                        live.notify()

    def _on_connection(self, failure: str | None) -> None:
        if failure is None:
            for live in self.open.values():
                live.behind = True
            self.on_news({})
            for room_id in {room_id for rooms in self._followers.values() for room_id in rooms}:
                self._tell_followers(room_id)
        if self.cut_off != (failure is not None):
            self.cut_off = failure is not None
            log.warning("database: %s", f"cannot listen: {failure}" if failure else "listening again")
            self._notify_all()

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Background work, which ends with the server."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        # The database's thread has logged a failed call, and all background work is repeated on a later tick.
        with suppress(StoreError, asyncio.CancelledError):
            task.result()
