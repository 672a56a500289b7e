"""The rooms in which this browser has a seat, for the start page. It follows them as they change."""

import asyncio
from collections.abc import Callable
from functools import partial

from gin.core.rules import Seat, other
from gin.core.table import Refusal
from gin.rooms.glance import Call, Glance
from gin.rooms.room import Room
from gin.rooms.seat import seat_among
from storage.store import StoreError
from ui.online.menu import confirm_leaving
from ui.online.results import collect, key_hashes
from ui.shell.dialogs import confirm, confirm_removal
from ui.shell.feature import Listed
from ui.shell.tab import Tab
from ui.text.rule_words import name_of, standing

_KEPT_KEYS = 200  # the latest, which a restored database may need again. An older one goes with its seat
_ALL = ""


class OnlineTables:
    def __init__(self, tab: Tab, report: Callable[[list[Listed]], None]) -> None:
        self._tab, self._t, self._report, self._open_rooms = tab, tab.t, report, tab.site.open_rooms
        self._keys: dict[str, str] = {}  # their hashes, by room
        self._listed: dict[str, Listed] = {}
        self._outdated: set[str] = set()
        self._listing = asyncio.Lock()
        tab.when_ready(partial(self._refresh, _ALL))
        tab.browser.listen("changed", lambda _: self._on_change(_ALL))
        tab.client.on_delete(lambda: self._open_rooms.follow(self._on_change, ()))

    def _on_change(self, room_id: str) -> None:
        if room_id not in self._outdated:
            self._tab.spawn(self._refresh(room_id))

    async def _refresh(self, room_id: str) -> None:
        self._outdated.add(room_id)
        async with self._listing:
            outdated, self._outdated = self._outdated, set()
            if _ALL in outdated:
                self._keys = await key_hashes(self._tab)
                self._open_rooms.follow(self._on_change, self._keys)
            try:
                await self._look_at([room for room in self._keys if outdated & {room, _ALL}])
            except StoreError as error:
                self._tab.complain(error)

    async def _look_at(self, room_ids: list[str]) -> None:
        t, found, old = self._t, await self._open_rooms.glances(room_ids), set(list(self._keys)[_KEPT_KEYS:])
        seated = []
        for room_id in room_ids:
            self._listed.pop(room_id, None)
            if (room := found.get(room_id)) and (seat := seat_among(room.seats, self._keys[room_id])):
                self._listed[room_id] = (
                    listed_table(self._tab, room, seat, partial(self._ask_to_leave, room))
                    if room.full
                    else self._invitation(room)
                )
                seated.append((room, seat))
            elif room is None and room_id in found:
                remove = partial(confirm_removal, self._tab, partial(self._forget, room_id))
                self._listed[room_id] = Listed(
                    f"/room/{room_id}", t("Online"), t("This save cannot be read"), remove
                )
            elif room_id in old:
                await self._tab.browser.forget_seat(room_id)
        self._report([self._listed[room_id] for room_id in self._keys if room_id in self._listed])
        for room, seat in seated:
            await collect(self._tab, room, seat)

    def _invitation(self, room: Glance) -> Listed:
        t = self._t
        state = [
            t("Waiting for your friend"),
            t.say(name_of(room.rules)),
            *([t("Relaxed table")] if room.relaxed else []),
        ]
        question = t("Withdraw this invitation?"), t("Its link stops working."), t("Yes, withdraw it")
        remove = partial(confirm, self._tab, *question, partial(self._ask_to_leave, room))
        return Listed(
            f"/room/{room.id}", t("Your invitation"), " · ".join(state), remove, "", room.opened_at, True
        )

    def _ask_to_leave(self, room: Glance) -> None:
        self._tab.spawn(self._leave(room))

    async def _leave(self, listed: Glance) -> None:
        """The key stays, so that the room can say who has left."""
        key = self._keys.get(listed.id, "")

        def left(room: Room) -> Room:
            if room.full and not listed.full:
                raise Refusal("Your friend has just joined.")
            return room.left(key) if room.seat_of(key) else room

        await self._refresh(listed.id)  # for a result that has just come
        await self._open_rooms.change(listed.id, left)

    async def _forget(self, room_id: str) -> None:
        await self._tab.browser.forget_seat(room_id)
        await self._refresh(_ALL)


def listed_table(tab: Tab, room: Glance, seat: Seat, leave: Callable[[], object]) -> Listed:
    t, own, (position, first, second, number, _, winner) = tab.t, room.seats[seat - 1], room.summary
    friend = room.names[other(seat) - 1] or t("Player {seat}", seat=other(seat))
    call, seen, state = room.call_for(seat), own.seen == position, []
    if winner:
        state.append(t("You won") if winner == seat else t("{name} won", name=friend))
        call = call if call is Call.OFFER else None if seen else Call.RESULT
    if room.seats[other(seat) - 1].has_left:
        state.append(t("{name} has left this table", name=friend))
    elif not (call or winner):
        state.append(t("Waiting for {name}", name=friend))
    state += [
        t.say(standing((first, second), number, room.rules, seat)),
        *([t("Relaxed table")] if room.relaxed else []),
    ]
    calls = {
        Call.TURN: t("Your turn"),
        Call.OFFER: t("An offer for you"),
        Call.RESULT: t("Ready for the next hand?") if seen else t("See the result"),
        None: "",
    }
    remove = partial(confirm_leaving, tab, friend, leave)
    title = t("Online with {name}", name=friend)
    return Listed(f"/room/{room.id}", title, " · ".join(state), remove, calls[call], own.visited_at)
