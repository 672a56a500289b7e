"""Decides when a player is notified, and of what. No message names a card."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from gin.core.rules import SEATS, Seat, other
from storage.calls import Call, call_for
from storage.room import Room
from storage.rooms.open_room import OpenRoom
from storage.rooms.open_rooms import OpenRooms
from storage.rooms.presence import HEARTBEAT
from storage.store import StoreError
from storage.tokens import digest
from ui.limits import HourlyAllowance
from ui.push.sender import Delivery, Sender
from ui.push.subscription import Subscription
from ui.text import Translator, negotiate, translator

_NEXT_BEAT = HEARTBEAT + 1.5  # seconds in which a player who is looking says so, on any instance
_ANOTHER_VISIT = 600  # seconds after the last, so that a reload is not one
_BURST = 5
_TRIES, _RETRY = 3, 60  # and seconds
_KEPT = {False: 3600, True: 7 * 24 * 3600}  # seconds that a service keeps a message, by whether it is relaxed


@dataclass(slots=True)
class _News:
    at: float
    sat_down: bool  # the friend


def words(t: Translator, room: Room, seat: Seat, sat_down: bool) -> str:
    name = room.names[other(seat) - 1] or t("Player {seat}", seat=other(seat))
    lines = [t("{name} is at the table.", name=name)] * sat_down
    match call_for(room, seat):
        case Call.TURN:
            lines.append(t("Your turn.") if sat_down else t("Your turn against {name}.", name=name))
        case Call.OFFER:
            lines.append(t("{name} has made you an offer.", name=name))
        case Call.RESULT if not sat_down:
            lines.append(t("Your hand with {name} has ended.", name=name))
    return " ".join(lines)


class Notifier:
    def __init__(self, open_rooms: OpenRooms, sender: Sender, hourly: int) -> None:
        self.sender = sender
        self.allowance = HourlyAllowance(hourly, _BURST)
        self._open_rooms = open_rooms
        self._news: dict[tuple[str, Seat], _News] = {}  # not yet sent
        self._tasks: dict[tuple[str, Seat], asyncio.Task[None]] = {}

    def on_change(self, live: OpenRoom, before: Room) -> None:
        room = live.room
        for seat in SEATS if room.full and before.full else ():
            if room.holders[seat - 1].push:
                friend = other(seat) - 1
                sat_down = (
                    room.holders[friend].visited_at - before.holders[friend].visited_at > _ANOTHER_VISIT
                )
                if sat_down or call_for(room, seat) not in (None, call_for(before, seat)):
                    self._note((room.id, seat), sat_down)

    def _note(self, place: tuple[str, Seat], sat_down: bool) -> None:
        self._news[place] = _News(
            time.monotonic(), sat_down or (place in self._news and self._news[place].sat_down)
        )
        if place not in self._tasks:
            self._tasks[place] = asyncio.create_task(self._deliver(place))

    async def _deliver(self, place: tuple[str, Seat]) -> None:
        """News that comes while it waits joins in, so that the limit delays the latest but never loses it."""
        tries = 0
        try:
            while news := self._news.get(place):
                if pause := self._pause(place, news):
                    await asyncio.sleep(pause)
                    continue
                del self._news[place]
                if await self._send(*place, news) is Delivery.LATER and (tries := tries + 1) < _TRIES:
                    self._news.setdefault(place, news)
                    await asyncio.sleep(_RETRY)
        finally:
            del self._tasks[place]

    def _looked_at(self, room_id: str, seat: Seat) -> float:
        live, now = self._open_rooms.open.get(room_id), time.monotonic()
        return now - live.presence.looked_away(seat, now) if live else -_NEXT_BEAT

    def _pause(self, place: tuple[str, Seat], news: _News) -> float:
        if (looked := self._looked_at(*place)) > news.at:
            return 0
        return max(0, looked + _NEXT_BEAT - time.monotonic(), self.allowance.wait(str(place)))

    async def _send(self, room_id: str, seat: Seat, news: _News) -> Delivery | None:
        if self._looked_at(room_id, seat) > news.at:
            return None
        try:
            room = await self._open_rooms.peek(room_id)
            stored = room.holders[seat - 1].push if room else ""
            to = Subscription.model_validate_json(stored)
        except StoreError:
            return Delivery.LATER
        except ValidationError:  # none any more
            return None
        if not (room and (text := words(translator(negotiate(to.language, "")), room, seat, news.sat_down))):
            return None
        self.allowance.take(str((room_id, seat)))
        topic, message = digest(room_id)[:32], {"text": text, "path": f"room/{room_id}"}
        delivery = await self.sender.send(to, message, topic, _KEPT[room.relaxed])
        if delivery is Delivery.DEAD:
            with suppress(StoreError):
                await self._open_rooms.change(
                    room_id,
                    lambda room: (
                        room.noting(seat, push="") if room.holders[seat - 1].push == stored else room
                    ),
                )
        return delivery

    def close(self) -> None:
        for task in list(self._tasks.values()):
            task.cancel()
        self.sender.close()
