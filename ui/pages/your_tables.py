"""The start page's lists: the tables that this browser can go back to, and its unanswered invitations."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from nicegui import html, ui

from gin import Match, RecordError
from gin.core.rules import STANDARD, Seat, other
from gin.core.table import Refusal
from storage.calls import Call, call_for
from storage.local.saves import COMPUTER, SAME_DEVICE
from storage.room import Room
from storage.store import DamagedRoom, StoreError
from storage.tokens import digest
from ui.contract import level_name
from ui.dialogs.room_menu import confirm_leaving
from ui.dialogs.storage_warning import storage_warning
from ui.rule_words import name_of
from ui.tab import Tab
from ui.table.levels import DEFAULT, against_computer
from ui.table.narration import player_names
from ui.widgets import button, confirm, described, link_button

_MOST_KEYS, _MOST_ROOMS = 200, 30


class Entry(NamedTuple):
    path: str
    title: str
    state: str
    call: str = ""  # what it waits for from this player
    time: int = 0  # of the last visit, or of the invitation
    friend: str = ""  # for a table that has one
    is_invitation: bool = False
    key: str = ""  # of the save, or the hash of the seat's


class YourTables:
    def __init__(self, tab: Tab, tables: ui.element, invitations: ui.element) -> None:
        self._tab, self._t = tab, tab.t
        self._tables, self._invitations = tables, invitations
        self._shown: list[Entry] = []
        self._listing = asyncio.Lock()
        tab.when_ready(self._refresh)
        tab.browser.listen("changed", lambda _: self._listing.locked() or tab.spawn(self._refresh()))

    async def _refresh(self) -> None:
        async with self._listing:
            entries = [entry async for entry in self._saves()] + [entry async for entry in self._rooms()]
            entries.sort(key=lambda entry: (not entry.call, -entry.time))
            if entries != self._shown:
                self._shown = entries
                self._show(entries)
                self._tab.browser.tell("screenChanged", False)  # the buttons below have moved

    def _standing(self, match: Match, seat: Seat) -> str:
        t, first, second = self._t, match.scores[seat - 1], match.scores[other(seat) - 1]
        score = t("Score {first}–{second}, hand {n}", first=first, second=second, n=match.number)
        return score if match.rules == STANDARD else f"{score} · {t.say(name_of(match.rules))}"

    async def _saves(self) -> AsyncIterator[Entry]:
        t = self._t
        for key, path in ((COMPUTER, "/computer"), (SAME_DEVICE, "/same-device")):
            try:
                match = await (await self._tab.browser.read(key)).match()
            except RecordError:
                yield Entry(
                    path,
                    t("Computer") if key == COMPUTER else t("Same device"),
                    t("This save cannot be read"),
                    key=key,
                )
                continue
            if match and not match.winner:
                header = against_computer(match, DEFAULT).header
                title = t("Against the computer, {level}", level=level_name(header.level))
                if key == SAME_DEVICE:
                    first, second = player_names(t, header.against(""), None).by_seat
                    title = t("{first} against {second}", first=first, second=second)
                yield Entry(
                    path, title, self._standing(match, 1 if key == SAME_DEVICE else header.seat), key=key
                )

    async def _rooms(self) -> AsyncIterator[Entry]:
        t, found = self._t, 0
        for room_id, key in (await self._tab.browser.seat_keys(_MOST_KEYS)).items():
            try:
                room = await self._tab.site.open_rooms.peek(room_id)
            except DamagedRoom:
                yield Entry(f"/room/{room_id}", t("Online"), t("This save cannot be read"))
                continue
            except StoreError:
                return  # the database is away, and every other room would wait for it too
            if room and (seat := room.seat_of(digest(key))):
                yield self._room(room, seat)._replace(key=digest(key))
                if (found := found + 1) == _MOST_ROOMS:
                    return

    def _room(self, room: Room, seat: Seat) -> Entry:
        t, match, path = self._t, room.table.match, f"/room/{room.id}"
        kind = [t("Relaxed table")] * room.relaxed
        if not room.full:
            state = " · ".join([t("Waiting for your friend"), t.say(name_of(match.rules)), *kind])
            return Entry(path, t("Your invitation"), state, time=room.opened_at, is_invitation=True)
        friend, call = player_names(t, match.header, seat).of(other(seat)), call_for(room, seat)
        calls = {
            Call.TURN: t("Your turn"),
            Call.OFFER: t("An offer for you"),
            Call.RESULT: t("See the result"),
            None: "",
        }
        if room.holders[other(seat) - 1].has_left:
            waits = [t("{name} has left this table", name=friend)]
        elif match.winner and call is not Call.OFFER and room.holders[seat - 1].seen == room.table.position:
            call, waits = None, [t("The match is over")]
        else:
            waits = [] if call else [t("Waiting for {name}", name=friend)]
        state = " · ".join([*waits, self._standing(match, seat), *kind])
        return Entry(
            path,
            t("Online with {name}", name=friend),
            state,
            calls[call],
            room.holders[seat - 1].visited_at,
            friend,
        )

    def _show(self, entries: list[Entry]) -> None:
        t = self._t
        for panel, title, invitations in (
            (self._tables, t("Your matches"), False),
            (self._invitations, t("Your invitations"), True),
        ):
            with panel.clear():
                if listed := [entry for entry in entries if entry.is_invitation == invitations]:
                    html.h2(title)
                    for entry in listed:
                        self._show_entry(entry)
                    if not invitations or len(listed) == len(entries):
                        storage_warning(t)

    def _show_entry(self, entry: Entry) -> None:
        t = self._t
        with html.div().classes("entry"):
            with html.div() as about:
                html.b(entry.title)
                if entry.call:
                    html.mark(entry.call)
                html.span(entry.state)
                if entry.time:
                    with html.span(t("Made:") + " " if entry.is_invitation else t("Last visit:") + " "):
                        described(html.time(), data_time=str(entry.time), data_clock="")
            link_button(t("Continue"), entry.path, "primary", aria_describedby=about.html_id)
            button(
                t("Remove"),
                partial(self._confirm, entry),
                "icon icon-close quiet",
                aria_describedby=about.html_id,
            )

    def _confirm(self, entry: Entry) -> None:
        tab, t = self._tab, self._t

        def then(work: Callable[[Entry], Awaitable[None]]) -> Callable[[], object]:
            async def remove() -> None:
                await work(entry)
                await self._refresh()

            return lambda: tab.spawn(remove())

        if entry.friend:
            confirm_leaving(tab, entry.friend, then(self._leave))
        elif entry.is_invitation:
            confirm(
                tab,
                t("Withdraw this invitation?"),
                t("Its link stops working."),
                t("Yes, withdraw it"),
                then(self._leave),
            )
        else:
            remove = (
                self._leave
                if entry.path.startswith("/room/")
                else lambda entry: tab.browser.discard(entry.key)
            )
            confirm(
                tab,
                t("Remove this match?"),
                t("It cannot be continued afterwards."),
                t("Yes, remove it"),
                then(remove),
            )

    async def _leave(self, entry: Entry) -> None:
        def left(room: Room) -> Room:
            if entry.is_invitation and room.full:
                raise Refusal("Your friend has just joined.")
            return room.left(entry.key) if room.seat_of(entry.key) else room

        room_id = entry.path.removeprefix("/room/")
        with suppress(DamagedRoom):
            await self._tab.site.open_rooms.change(room_id, left)
        await self._tab.browser.forget_seat(room_id)
