"""Whether one browser is notified of one table or club, kept true to what that browser says."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from gin.core.message import Problem
from gin.core.rules import Seat
from gin.rooms.room import Room
from gin.rooms.tokens import digest
from storage.live.device import Device
from storage.live.open_rooms import OpenRooms
from storage.shelf import Shelf
from ui.online.push.browsers import by_endpoint, subscribed, unsubscribed
from ui.online.push.subscription import Subscription
from ui.online.visit import likeliest

_MOST_TABLES = 50  # to which a renewal is passed on


class Storage(Shelf, Protocol):
    async def write(self, key: str, text: str) -> None: ...
    async def discard(self, *keys: str) -> None: ...


class Switch(ABC):
    """The browser keeps a note of the endpoint that it last gave.

    The note is the player's wish, and outlasts a subscription that the server has dropped as dead.
    """

    def __init__(self, subject_id: str, storage: Storage) -> None:
        self._storage = storage
        self._note = f"gin-push:{digest(subject_id)[:16]}"

    @abstractmethod
    async def _lines(self) -> str:
        """The player's subscriptions."""

    @abstractmethod
    async def _change(self, change: Callable[[str], str]) -> bool:
        """Of those. False if the browser has no place there."""

    async def turn_on(self, to: Subscription) -> bool:
        former = await self._noted()
        if not await self._change(lambda lines: subscribed(lines, to, former)):
            return False
        if former != to.endpoint:
            await self._storage.write(self._note, to.endpoint)
        return True

    async def turn_off(self, to: Subscription) -> None:
        await self._storage.discard(self._note)
        await self._change(lambda lines: unsubscribed(lines, to.endpoint))

    async def follow(self, to: Subscription | None) -> bool:
        """Whether it is on, given the subscription that the browser has now, if any."""
        former = await self._noted()
        if to is None:
            if former:
                await self._change(lambda lines: unsubscribed(lines, former))
            return False
        # One from before there were notes has none.
        return bool(former or to.endpoint in by_endpoint(await self._lines())) and await self.turn_on(to)

    async def _noted(self) -> str | None:
        return (await self._storage.read(self._note)).text


class RoomSwitch(Switch):
    def __init__(self, open_rooms: OpenRooms, room_id: str, storage: Storage, device: Device) -> None:
        super().__init__(room_id, storage)
        self._open_rooms, self._room_id, self._device = open_rooms, room_id, device

    async def follow(self, to: Subscription | None) -> bool:
        if to and await self._noted() not in (None, to.endpoint):
            await self._renew_everywhere(to)
        return await super().follow(to)

    async def _renew_everywhere(self, to: Subscription) -> None:
        """A browser has one subscription for all its tables, and a silent one may never be opened."""
        rooms = [one.room for one in (await self._device.known()).holdings if one.room]
        for room_id in rooms[-_MOST_TABLES:]:
            switch = RoomSwitch(self._open_rooms, room_id, self._storage, self._device)
            with suppress(Problem):  # that table's own page tries again
                if await switch._noted():
                    await switch.turn_on(to)

    async def _own_seat(self) -> tuple[Room | None, Seat | None]:
        if not (room := await self._open_rooms.peek(self._room_id)):
            return None, None
        await self._device.known()
        return room, room.seat_of(likeliest(room, self._device.keys_to(room.club or room.id)))

    async def _lines(self) -> str:
        room, seat = await self._own_seat()
        return room.seats[seat - 1].push if room and seat else ""

    async def _change(self, change: Callable[[str], str]) -> bool:
        known, seat = await self._own_seat()
        if known and seat:
            key_hash = known.seats[seat - 1].key_hash
            await self._open_rooms.change(
                self._room_id,
                lambda room: room.noting(room.own_seat(key_hash), push=change(room.seats[seat - 1].push)),
            )
        return seat is not None
