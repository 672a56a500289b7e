"""A room's page: it follows the room, and shows its table or the waiting room."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from gin import Match
from gin.core.message import Problem
from gin.core.rules import SEATS, Seat, other
from gin.rooms.room import Room
from gin.rooms.seat import Reaction
from gin.rooms.tokens import is_secret
from storage.live.open_room import OpenRoom
from storage.live.presence import HEARTBEAT
from storage.live.seat import SeatStore
from storage.store import DamagedRoom, StoreError
from ui.online import dead_ends
from ui.online.clocks import Clocks
from ui.online.hosting import Hosting
from ui.online.menu import RoomMenu
from ui.online.notices import MODE, PHRASES, Missed, additions, missed
from ui.online.notifications import of_room
from ui.online.visit import RoomVisit
from ui.online.waiting_room import Stage, WaitingRoom
from ui.shell.dialogs import close_dialogs
from ui.shell.tab import Tab
from ui.table.page import TablePage
from ui.table.screen import Additions

_TRIES, _RETRY = 150, 2  # at a database that is away, and the seconds between them
_STILL_HERE = 300  # seconds between two notes of a stay. A gap of twice that is told as an arrival
_TYPING = 1.5  # seconds after a letter of the host's name in which the table does not take its field away


class RoomPage:
    def __init__(self, tab: Tab) -> None:
        room_id = tab.path["room_id"]
        self._tab, self._t, self._open_rooms = tab, tab.t, tab.site.open_rooms
        self._visit = visit = RoomVisit(tab, room_id)
        self._typing: asyncio.Task[Any] | None = None
        self._seat: SeatStore | None = None
        self._heard, self._seen = 0.0, 0
        self._looked_at: float | None = None  # Unix time, while the player is at the page
        self._missed: Missed | None = None
        self._reacted = dict.fromkeys(SEATS, 0)  # when each seat last said something that was shown here
        self._away_since: float | None = None  # the friend
        self._table = TablePage(tab, visit.path)
        self._mode = replace(
            MODE,
            friend=self._friend,
            additions=self._additions,
            menu=RoomMenu(visit, self._table.components).entries,
        )
        self._table.components.root.visible = False
        self._alarm: asyncio.Task[Any] | None = None
        Clocks(tab.t, self._table.components, warns=True)
        self._waiting = tab.own(WaitingRoom(visit, self._hold_the_table_back))
        tab.when_ready(self._open)
        tab.browser.listen("beat", lambda hidden: self._beat(looking=hidden is not True))
        tab.browser.listen("preferences", lambda _: visit.ask(self._with_the_face) if self._seat else None)
        of_room(visit).follow()
        tab.client.on_connect(self._on_connect)
        tab.client.on_disconnect(self._on_disconnect)

    async def _open(self) -> None:
        visit, waiting = self._visit, self._waiting
        waiting.token = self._tab.fragment if is_secret(self._tab.fragment) else ""
        listener = self._tab.guarded(self._update)
        for tried in range(1, _TRIES + 1):
            try:
                await self._tab.device.known()
                visit.live = live = await self._open_rooms.enter(visit.id, listener)
                break
            except DamagedRoom:
                self._show(dead_ends.DAMAGED)
                return
            except StoreError:
                if tried == _TRIES:
                    raise
                self._show(dead_ends.UNAVAILABLE)
                await asyncio.sleep(_RETRY)
        if live:
            self._tab.client.on_delete(lambda: self._open_rooms.leave(live, listener))
            self._tab.device.watch(listener)
        self._update()

    def _beat(self, looking: bool) -> None:
        if self._visit.live and self._seat:
            self._heard = time.monotonic()
            self._open_rooms.heartbeats.beat(self._visit.live, self._seat.seat, looking)
            if looking:
                self._looked_at = now = self._visit.now
                if now - self._visit.room.seats[self._seat.seat - 1].visited_at > _STILL_HERE:
                    self._tab.spawn(self._note(partial(_present_at, int(now))))
            else:
                self._end_the_visit()

    def _end_the_visit(self) -> None:
        if self._looked_at:
            self._tab.spawn(self._note(partial(_present_at, int(self._looked_at))))
            self._looked_at = None

    def _on_connect(self) -> None:
        self._beat(looking=False)
        if self._visit.live and self._visit.room.clock:  # what it was told during the break is outdated
            self._update()

    def _on_disconnect(self) -> None:
        # A page that closes was here until now. One that timed out has been silent since its last beat.
        if time.monotonic() - self._heard < HEARTBEAT + 1:
            self._looked_at = self._looked_at and self._visit.now
            self._beat(looking=False)
        self._end_the_visit()

    def _update(self) -> None:
        live, seat, waiting = self._visit.live, self._visit.seat, self._waiting
        if self._seat and (self._seat.seat, self._seat.key_hash) != (seat, self._visit.key_hash):
            self._stand_up()
        if live is None or live.gone:
            expired = dead_ends.expired(self._tab.site.settings.relaxed_days)
            self._show(dead_ends.CLOSED if live and live.room.club else expired)
        elif seat is None:
            self._show(waiting.without_a_seat())
        elif self._seat is None:
            self._sit_down(live, seat)
        elif not live.room.full or (self._typing and waiting.stage == waiting.invite):
            self._show(waiting.invite)
        else:
            if self._table.controller is None:
                self._show(None)
                self._table.open(self._seat, self._mode)
            else:
                self._seat.notify()
            self._announce(live, seat)
            self._note_what_is_seen(live.room, seat)
            self._mind_the_time(live, seat)

    def _mind_the_time(self, live: OpenRoom, seat: Seat) -> None:
        """A clock starts once both players are here. When a win can be claimed, the screen says so."""
        room, waits = live.room, list[float]()
        if clock := room.clock:
            if not room.is_timed and len(live.presence.here) == len(SEATS):
                self._visit.ask(lambda room, _: room.timed(self._visit.time, start=True))
            left = (clock.left(one, self._visit.time) for one in SEATS)
            waits += [one.turn + one.reserve for one in left if one.is_running and not one.is_up]
        if other(seat) not in live.presence.here and (then := room.abandoned_at(other(seat))):
            waits += [then - self._visit.now] if then > self._visit.now else []
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._tab.spawn(self._update_in(min(waits) + 0.05)) if waits else None

    async def _update_in(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        self._update()

    def _show(self, stage: Stage | None) -> None:
        self._table.components.root.visible = stage is None
        self._waiting.show(stage)

    def _sit_down(self, live: OpenRoom, seat: Seat) -> None:
        room, key = live.room, self._visit.key_hash
        self._seat = SeatStore(
            self._open_rooms, live, seat, key, not self._tab.device.holding(key).is_borrowed
        )
        if self._waiting.token:
            self._waiting.token = ""
            self._tab.browser.tell("replacePath", self._visit.path)
        self._missed = missed(self._t, room, seat) if room.relaxed and room.full else None
        own = room.seats[seat - 1]
        self._reacted = {seat: own.reacted_at, other(seat): own.visited_at}
        self._heard, self._looked_at = time.monotonic(), self._visit.now
        self._open_rooms.heartbeats.sit_down(live, seat)
        self._tab.spawn(self._note(self._visited))
        self._update()

    def _visited(self, room: Room, key: str) -> Room:
        player = self._tab.device.player
        # A member who came by a personal link may be on a borrowed device, and is not its owner.
        if any(one.key == key and not one.device for one in player.holdings):
            room = room.introduced(key, player.known_as)
        return self._with_the_face(room.visited(key, self._visit.now), key)

    def _friend(self) -> str:
        return self._visit.room.known_as(other(self._visit.seat or 1))

    def _with_the_face(self, room: Room, key: str) -> Room:
        return room.noting(room.own_seat(key), face=self._tab.preferences.face)

    def _note_what_is_seen(self, room: Room, seat: Seat) -> None:
        """So that neither the start page nor the next visit to a relaxed table tells of it."""
        table, log = room.table, room.table.match.hand.log
        is_news = room.relaxed and not (log and log[-1].seat == seat)
        if (is_news or not table.match.turn) and self._seen != table.position:
            self._seen = table.position
            self._tab.spawn(self._note_as_seen(table.position))

    async def _note_as_seen(self, position: int) -> None:
        await self._tab.browser.in_sight()
        if position == self._seen:
            await self._note(lambda room, key: room.noting(room.own_seat(key), seen=position))

    async def _note(self, change: Callable[[Room, str], Room]) -> None:
        with suppress(Problem):  # the seat may have gone meanwhile
            await self._visit.change(change)

    def _stand_up(self) -> None:
        self._table.close()
        self._seat = None
        close_dialogs(self._tab)

    def _hold_the_table_back(self) -> None:
        async def pause() -> None:
            await asyncio.sleep(_TYPING)
            self._typing = None
            self._update()

        if self._typing:
            self._typing.cancel()
        self._typing = self._tab.spawn(pause())

    def _additions(self, _match: Match) -> Additions:
        if not ((live := self._visit.live) and self._seat):
            return Additions()
        can_push = self._tab.site.shared(Hosting).sender is not None
        return additions(
            self._t, live.room, self._seat.seat, live.presence, self._missed, can_push, self._visit.time
        )

    def _announce(self, live: OpenRoom, seat: Seat) -> None:
        """What has just been said, and that the friend is back."""
        for speaker, taken in zip(SEATS, live.room.seats, strict=True):
            if taken.reaction and taken.reacted_at > self._reacted[speaker]:
                self._reacted[speaker] = taken.reacted_at
                self._tab.spawn(self._say(taken.reaction, taken.reacted_at, speaker == seat))
        if other(seat) not in live.presence.here:
            self._away_since = self._away_since or time.monotonic()
        elif self._away_since:
            # Another instance may only have been slow to say so.
            if not self._open_rooms.rooms.shared or time.monotonic() - self._away_since > 1:
                self._tab.browser.tell(
                    "speak", self._t("{name} is back", name=self._visit.friends_name), "far"
                )
            self._away_since = None

    async def _say(self, reaction: Reaction, when: int, is_own: bool) -> None:
        phrase = self._t.say(PHRASES[reaction])
        if is_own:
            self._tab.browser.tell("speak", phrase, "near")
            return
        await self._tab.browser.in_sight()
        if not self._tab.preferences.muted:
            self._tab.browser.tell("speak", f"{self._visit.friends_name}: {phrase}", "far")
        await self._note(partial(_present_at, when))  # so that it does not greet them again


def _present_at(time: int, room: Room, key: str) -> Room:
    seat = room.own_seat(key)
    return room.noting(seat, visited_at=max(time, room.seats[seat - 1].visited_at))
