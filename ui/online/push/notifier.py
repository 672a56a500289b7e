"""Decides when a player is notified, and of what. No message names a card."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from gin.core.rules import SEATS, Seat, other
from gin.rooms.glance import Call, call_for
from gin.rooms.room import Room
from gin.rooms.tokens import digest
from storage.live.open_players import still_holds
from storage.live.open_room import OpenRoom
from storage.live.open_rooms import OpenRooms
from storage.live.presence import HEARTBEAT
from storage.store import StoreError
from ui.online.push.browsers import subscriptions, unsubscribed
from ui.online.push.sender import TRIES, Answer, Delivery, Sender
from ui.server.limits import RateLimit
from ui.text import Translator, negotiate, translator

_NEXT_BEAT = HEARTBEAT + 1.5  # seconds in which a player who is looking says so, on any instance
_ANOTHER_VISIT = 600  # seconds after the last, so that a reload is not one
_BURST = 5
_KEPT = {False: 3600, True: 7 * 24 * 3600}  # seconds that a service keeps a message, by whether it is relaxed


class _Place(NamedTuple):
    """Each browser has its own, so that one busy service holds up no other."""

    room_id: str
    seat: Seat
    endpoint: str


@dataclass(slots=True)
class _News:
    at: float
    account: str  # of the allowance
    sat_down: bool  # the friend
    ended: bool  # the match
    tries: int = 0


def words(t: Translator, room: Room, seat: Seat, sat_down: bool, ended: bool) -> str:
    name = room.names[other(seat) - 1] or t("Player {seat}", seat=other(seat))
    lines = [t("{name} is at the table.", name=name)] if sat_down else []
    if ended and room.table.match.winner:
        lines += _ending(t, room, seat, name)
    match call_for(room, seat):
        case Call.TURN:
            lines.append(t("Your turn.") if sat_down else t("Your turn against {name}.", name=name))
        case Call.OFFER:
            lines.append(t("{name} has made you an offer.", name=name))
        case Call.RESULT if not (sat_down or room.table.match.winner):
            lines.append(t("Your hand with {name} has ended.", name=name))
    return " ".join(lines)


def _ending(t: Translator, room: Room, seat: Seat, name: str) -> list[str]:
    match = room.table.match
    resigned = None if match.header.timeout else match.header.resigned
    if resigned == seat:
        return []
    return [
        t("{name} has resigned.", name=name)
        if resigned
        else t("Your match with {name} has ended.", name=name),
        t("You win the match.") if match.winner == seat else t("{name} wins the match.", name=name),
    ]


class Notifier:
    def __init__(
        self,
        open_rooms: OpenRooms,
        sender: Sender,
        hourly: int,
        sleep: Callable[[float], Awaitable[object]] = asyncio.sleep,
    ) -> None:
        self.sender = sender
        self.allowance = RateLimit(hourly, min(hourly, _BURST))
        self._open_rooms = open_rooms
        self._sleep = sleep
        self._news: dict[_Place, _News] = {}  # not yet sent
        self._tasks: dict[_Place, asyncio.Task[None]] = {}

    def on_change(self, live: OpenRoom, before: Room) -> None:
        room = live.room
        for seat in SEATS if room.full and before.full else ():
            if not room.seats[seat - 1].push:
                continue
            friend = other(seat) - 1
            sat_down = room.seats[friend].visited_at - before.seats[friend].visited_at > _ANOTHER_VISIT
            # A resignation between two hands leaves the call as it was.
            ended = bool(room.table.match.winner and not before.table.match.winner)
            if sat_down or ended or call_for(room, seat) not in (None, call_for(before, seat)):
                for number, endpoint in enumerate(subscriptions(room, seat)):
                    # By number, or each new endpoint would bring a new allowance.
                    news = _News(time.monotonic(), f"{room.id} {seat} {number}", sat_down, ended)
                    self._note(_Place(room.id, seat, endpoint), news)

    def _note(self, place: _Place, news: _News) -> None:
        if earlier := self._news.get(place):
            news.sat_down |= earlier.sat_down
            news.ended |= earlier.ended
        self._news[place] = news
        if place not in self._tasks:
            self._tasks[place] = asyncio.create_task(self._deliver(place))

    async def _deliver(self, place: _Place) -> None:
        """News that comes while it waits joins in, so that the limit delays the latest but never loses it."""
        try:
            while news := self._news.get(place):
                if pause := self._pause(place, news):
                    await self._sleep(pause)
                    continue
                del self._news[place]
                answer = await self._send(place, news)
                if answer and answer.delivery is Delivery.LATER:
                    news.tries += 1
                    if news.tries < TRIES:
                        self._news.setdefault(place, news)
                    await self._sleep(answer.wait)  # after the last try too, for the sake of later news
        finally:
            del self._tasks[place]

    def _looked_at(self, place: _Place) -> float:
        live, now = self._open_rooms.open.get(place.room_id), time.monotonic()
        return now - live.presence.looked_away(place.seat, now) if live else -_NEXT_BEAT

    def _pause(self, place: _Place, news: _News) -> float:
        if (looked := self._looked_at(place)) > news.at:
            return 0
        return max(0, looked + _NEXT_BEAT - time.monotonic(), self.allowance.wait(news.account))

    async def _send(self, place: _Place, news: _News) -> Answer | None:
        room_id, seat, endpoint = place
        if self._looked_at(place) > news.at:
            return None
        try:
            room = await self._open_rooms.peek(room_id)
            if not (room and (to := subscriptions(room, seat).get(endpoint))):
                return None
            is_theirs = await still_holds(self._open_rooms.instance, to.device, room.seats[seat - 1].key_hash)
        except StoreError:
            return Answer(Delivery.LATER)
        text = words(translator(negotiate(to.language, "")), room, seat, news.sat_down, news.ended)
        if not text:
            return None
        self.allowance.take(news.account)
        topic, message = digest(room_id)[:32], {"text": text, "path": f"room/{room_id}"}
        answer = (
            await self.sender.send(to, message, topic, _KEPT[room.relaxed])
            if is_theirs
            else Answer(Delivery.DEAD)
        )
        if answer.delivery is Delivery.DEAD:
            with suppress(StoreError):
                await self._open_rooms.change(
                    room_id,
                    lambda room: room.noting(seat, push=unsubscribed(room.seats[seat - 1].push, endpoint)),
                )
        return answer

    def close(self) -> None:
        for task in list(self._tasks.values()):
            task.cancel()
        self.sender.close()
