"""The rooms in which the player has a seat, for the start page. It follows them as they change."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from gin.core.rules import Seat, other
from gin.core.table import Refusal
from gin.rooms.glance import Call, Glance
from gin.rooms.room import Room
from gin.rooms.seat import Loss, seat_among
from storage.db import holdings
from storage.db.players import Player
from storage.store import DamagedRoom, StoreError
from ui.online.menu import confirm_leaving
from ui.online.visit import likeliest
from ui.shell.dialogs import confirm, confirm_removal
from ui.shell.feature import Listed
from ui.shell.tab import Tab
from ui.text.rule_words import name_of, standing

_ALL = ""


class OnlineTables:
    def __init__(self, tab: Tab, report: Callable[[list[Listed]], None]) -> None:
        self._tab, self._t, self._report, self._open_rooms = tab, tab.t, report, tab.site.open_rooms
        self._rooms: list[str] = []
        self._listed: dict[str, Listed] = {}
        self._outdated: set[str] = set()
        self._listing = asyncio.Lock()
        tab.own(self)
        tab.when_ready(self._start)
        tab.client.on_delete(lambda: self._open_rooms.follow(self._on_change, ()))

    async def _start(self) -> None:
        await self._refresh(_ALL)
        self._tab.device.watch(partial(self._on_change, _ALL))
        self._tab.browser.listen("changed", lambda key: None if key else self._on_change(_ALL))

    def _on_change(self, room_id: str) -> None:
        if room_id not in self._outdated:
            self._tab.spawn(self._refresh(room_id))

    async def _refresh(self, room_id: str) -> None:
        self._outdated.add(room_id)
        async with self._listing:
            outdated, self._outdated = self._outdated, set()
            try:
                self._rooms = _rooms_of(await self._tab.device.known())
                self._open_rooms.follow(self._on_change, set(self._rooms))
                await self._look_at([room for room in self._rooms if outdated & {room, _ALL}])
            except StoreError as error:
                self._tab.complain(error)

    async def _look_at(self, room_ids: list[str]) -> None:
        t, found = self._t, await self._open_rooms.glances(room_ids)
        for room_id in room_ids:
            self._listed.pop(room_id, None)
            if (room := found.get(room_id)) and (seat := _seat_of(self._tab, room)):
                self._listed[room_id] = (
                    listed_table(self._tab, room, seat, partial(self._ask_to_leave, room))
                    if room.full
                    else self._invitation(room)
                )
            elif room and self._was_taken(room):
                state = t("Your seat went to another browser")
                self._listed[room_id] = Listed(
                    f"/room/{room_id}", t("Online"), state, partial(self._forget, room_id)
                )
            elif room is None and room_id in found:
                remove = partial(confirm_removal, self._tab, partial(self._let_go, room_id))
                self._listed[room_id] = Listed(
                    f"/room/{room_id}", t("Online"), t("This save cannot be read"), remove
                )
        self._report([self._listed[room_id] for room_id in self._rooms if room_id in self._listed])

    def _was_taken(self, room: Glance) -> bool:
        keys = self._tab.device.keys_to(room.id)
        return any(seat.loss_of(key) is Loss.GIVEN for seat in room.seats for key in keys)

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

        def left(room: Room) -> Room:
            if room.full and not listed.full:
                raise Refusal("Your friend has just joined.")
            return _left(self._tab, room)

        await self._open_rooms.change(listed.id, left)

    def _forget(self, room_id: str) -> None:
        self._tab.spawn(self._let_go(room_id))

    async def _let_go(self, room_id: str) -> None:
        await self._tab.device.change(partial(holdings.let_go, subject=room_id))


def _rooms_of(player: Player) -> list[str]:
    """The latest first."""
    return list(dict.fromkeys(one.room for one in reversed(player.holdings) if one.room))


def _seat_of(tab: Tab, room: Glance) -> Seat | None:
    return next(filter(None, (seat_among(room.seats, key) for key in tab.device.keys_to(room.id))), None)


def _left(tab: Tab, room: Room) -> Room:
    return room.left(key) if room.seat_of(key := likeliest(room, tab.device.keys_to(room.id))) else room


async def leave_all(tab: Tab) -> None:
    for room_id in _rooms_of(await tab.device.known()):
        with suppress(DamagedRoom):
            await tab.site.open_rooms.change(room_id, partial(_left, tab))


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
    remove = partial(confirm_leaving, tab, friend, leave, bool(own.member))
    title = t("Online with {name}", name=friend)
    return Listed(f"/room/{room.id}", title, " · ".join(state), remove, calls[call], own.visited_at)
