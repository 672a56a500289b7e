"""A room's page: the invitation, Join, the table, or why there is none."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from nicegui import html, ui

from gin.core.message import Problem
from gin.core.names import clean_name
from gin.core.rules import Rules, Seat
from storage.db.rows import LIFETIME_DAYS
from storage.local import person
from storage.room import SEATING, TRANSFER_MINUTES, Room, digest, is_secret, new_secret
from storage.rooms.open_room import OpenRoom
from storage.rooms.presence import HEARTBEAT
from storage.rooms.seat import SeatStore
from storage.store import DamagedRoom, StoreError
from ui.dialogs import rules
from ui.dialogs.sharing import share_link
from ui.pages.start import friend_button
from ui.pages.table import TablePage
from ui.tab import Tab
from ui.table.mode import ONLINE
from ui.widgets import button, close_dialogs, described, dialog, name_field, page_frame

T = TypeVar("T")
_RETRY = 2  # seconds
_TYPING = 1.5  # seconds after a letter of the host's name in which the table does not take its field away


class RoomPage:
    def __init__(self, tab: Tab, room_id: str) -> None:
        self._tab, self._t, self._open_rooms = tab, tab.t, tab.site.open_rooms
        self._id = room_id
        self._key_hash = ""
        self._key_is_damaged = False
        self._typing: asyncio.Task[Any] | None = None
        self._token = ""  # from a link that moves a seat here
        self._live: OpenRoom | None = None
        self._seat: SeatStore | None = None
        self._had_seat = False
        self._stage: Callable[[], None] | None = None
        self._followers: list[Callable[[], None]] = []  # of the stage
        self._chooser: ui.dialog | None = None
        self._heard = 0.0
        self._table = TablePage(tab, f"/room/{room_id}")
        self._table.components.root.visible = False
        self._waiting_room = described(html.div(), aria_live="polite").classes("porch")
        tab.when_ready(self._open)
        tab.browser.listen("beat", lambda _: self._beat())
        tab.browser.listen("changed", lambda key: room_id in str(key) and tab.spawn(self._read_key()))
        tab.client.on_connect(self._beat)
        tab.client.on_disconnect(self._on_disconnect)

    async def _open(self) -> None:
        self._token = self._tab.fragment if is_secret(self._tab.fragment) else ""
        if is_secret(self._id):
            await self._read_key()
        while True:
            try:
                self._live = live = await self._open_rooms.enter(self._id, self._update)
                break
            except DamagedRoom:
                self._set_stage(self._damaged)
                return
            except StoreError:
                self._set_stage(self._unavailable)
                await asyncio.sleep(_RETRY)
        if live:
            self._tab.client.on_delete(lambda: self._open_rooms.leave(live, self._update))
        self._update()

    async def _read_key(self, create: bool = False) -> None:
        key, state = await self._tab.browser.seat_key(self._id, create)
        self._key_hash, self._key_is_damaged = digest(key) if key else "", state == "damaged"
        if state == "unstored":
            self._tab.notify(self._t("This browser cannot store your seat, so do not reload this page."))
        if self._live:
            self._update()

    def _beat(self) -> None:
        if self._live and self._seat:
            self._heard = time.monotonic()
            self._open_rooms.heartbeat(self._live, self._seat.seat)

    def _on_disconnect(self) -> None:
        # A page that closes was here until now. One that timed out has been silent since its last beat.
        if time.monotonic() - self._heard < HEARTBEAT + 1:
            self._beat()

    def _update(self) -> None:
        live = self._live
        seat = live.room.seat_of(self._key_hash) if live and not live.gone else None
        if self._seat and self._seat.seat != seat:
            self._stand_up()
        if live is None or live.gone:
            self._set_stage(self._expired)
        elif seat is None:
            waiting = self._moved if self._had_seat else self._full if live.room.full else self._join
            waiting = self._damaged_key if self._key_is_damaged else waiting
            self._set_stage(self._take_over if self._token else waiting)
        elif self._seat is None:
            self._seat, self._had_seat, self._token = (
                SeatStore(self._open_rooms, live, seat, self._key_hash),
                True,
                "",
            )
            self._heard = time.monotonic()
            self._open_rooms.sit_down(live, seat)
            self._tab.spawn(self._introduce(live, seat))
            self._update()
        elif not live.room.full or (self._typing and self._stage == self._invite):
            self._set_stage(self._invite)
        elif self._table.controller is None:
            self._set_stage(None)
            menu = {self._t("Change my name"): self._ask_name, self._t("Move my seat"): self._move_seat}
            self._table.open(self._seat, SEATING[seat - 1], ONLINE, entries=menu)
        else:
            self._seat.notify()

    def _stand_up(self) -> None:
        self._table.close()
        self._seat = None
        close_dialogs(self._tab)

    def _set_stage(self, stage: Callable[[], None] | None) -> None:
        if stage != self._stage or stage is None:
            if self._stage:
                self._tab.browser.tell("screenChanged", self._stage in (self._join, self._take_over))
            if self._chooser and not self._chooser.is_deleted:
                self._chooser.close()
            self._stage, self._followers = stage, []
            self._table.components.root.visible = stage is None
            self._waiting_room.clear()
            if stage:
                with self._waiting_room:
                    stage()
        for follow in self._followers:
            follow()

    def _unavailable(self) -> None:
        with page_frame(self._tab, self._t("One moment")), html.div().classes("panel"):
            html.p(self._t("The server has lost its database. Nothing is lost, and play resumes by itself."))

    def _dead_end(self, title: str, reason: str) -> None:
        with page_frame(self._tab, title), html.div().classes("panel"):
            html.p(reason)
            friend_button(self._tab, "primary")

    def _expired(self) -> None:
        t = self._t
        reason = t(
            "A room is deleted after {n} days without play. Or the link is not whole.", n=LIFETIME_DAYS
        )
        self._dead_end(t("This room has expired"), reason)

    def _damaged(self) -> None:
        t = self._t
        reason = t("Its saved game cannot be read. Whoever runs this server may have a backup.")
        self._dead_end(t("This room is damaged"), reason)

    def _damaged_key(self) -> None:
        t = self._t
        reason = t(
            "This browser's pass to its seat cannot be read. The room itself is fine. "
            "Import a backup on the History page to get the seat back."
        )
        self._dead_end(t("Your seat cannot be opened"), reason)

    def _full(self) -> None:
        t = self._t
        reason = t("If a seat is yours, open the room in the browser that has it, and choose Move my seat.")
        self._dead_end(t("This room is full"), reason)

    def _moved(self) -> None:
        self._dead_end(self._t("Your seat has moved"), self._t("The game goes on in the other browser."))

    def _name_field(self, value: object) -> ui.input:
        return name_field(self._t("Your name (optional)"), value)

    def _following(self, fact: Callable[[Room], T], build: Callable[[T], object]) -> None:
        """A part of the waiting room that is built anew whenever that fact about the room changes."""
        part, shown = html.div().classes("stack"), list[T]()

        def follow() -> None:
            if self._live and shown != [now := fact(self._live.room)]:
                shown[:] = [now]
                with part.clear():
                    build(now)

        follow()
        self._followers.append(follow)

    def _join(self) -> None:
        t = self._t

        async def join(read: Rules) -> None:
            await self._read_key(create=True)
            self._tab.prefer("name", clean_name(name.value))
            await self._change(lambda room: room.joined(self._key_hash, name.value or "", read))

        def rules_and_join(read: Rules) -> None:
            # The button goes with the rules above it, so that no tap accepts rules that it never saw.
            rules.show_rules(t, read)
            joining[:] = [read]
            button("Join", lambda: self._tab.spawn(join(read)), "primary")

        joining: list[Rules] = []
        with page_frame(self._tab, t("You are invited")), html.div().classes("panel"):
            self._following(
                lambda room: room.names[0] or t("A friend"),
                lambda host: html.p(t("{name} would like to play Gin Rummy with you.", name=host)),
            )
            name = self._name_field(self._tab.preferences.get("name"))
            name.on("keydown.enter", lambda: self._tab.spawn(join(joining[0])), [])
            self._following(lambda room: room.table.match.rules, rules_and_join)
            hint = t(
                "If the game is on your home screen, copy this link and choose Open an invitation there."
            )
            html.p(hint).classes("small if-storage-expires")

    def _invite(self) -> None:
        t = self._t

        def apply(chosen: Rules) -> None:
            self._tab.spawn(self._change(lambda room: room.under(self._key_hash, chosen)))

        def choose() -> None:
            if self._live:
                note = t("Your friend reads the rules before joining.")
                self._chooser = rules.choose_rules(
                    self._tab, self._live.room.table.match.rules, note, on_change=apply
                )

        with page_frame(self._tab, t("Invite a friend")), html.div().classes("panel"):
            html.p(t("Send this link. The game starts when your friend joins."))
            share_link(self._tab, f"/room/{self._id}", t("Invitation"))
            self._own_name_field()
            self._following(lambda room: room.table.match.rules, partial(rules.show_rules, t))
            button(t("Change the rules"), choose)
            button(t("Move my seat"), self._move_seat)

    async def _introduce(self, live: OpenRoom, seat: Seat) -> None:
        with suppress(Problem):  # the tally then goes by the name, and the next visit tries again
            if own := await person.own_id(self._tab.browser, live.room.holders[seat - 1].person):
                await self._change(lambda room: room.introduced(self._key_hash, own))

    def _own_name_field(self) -> None:
        async def pause() -> None:
            await asyncio.sleep(_TYPING)
            self._typing = None
            self._update()

        async def rename(name: str) -> None:
            if self._typing:
                self._typing.cancel()
            self._typing = self._tab.spawn(pause())
            self._tab.prefer("name", name)
            await self._change(lambda room: room.renamed(self._key_hash, name))

        field = self._name_field(
            self._live.room.names[self._seat.seat - 1] if self._live and self._seat else ""
        )
        field.on_value_change(lambda event: self._tab.spawn(rename(clean_name(event.value))))

    def _ask_name(self) -> None:
        with dialog(self._tab, self._t("Change my name")):
            self._own_name_field()

    def _move_seat(self) -> None:
        t, token, now = self._t, new_secret(), self._open_rooms.rooms.clock()

        async def offer() -> None:
            await self._change(lambda room: room.offering_transfer(self._key_hash, token, now))
            with dialog(self._tab, t("Move my seat")):
                about = t(
                    "Open this in your other browser. It works once, for {n} minutes.", n=TRANSFER_MINUTES
                )
                html.p(f"{about} {t('Whoever opens it gets your seat.')}")
                # After "#", the token reaches no log and no link preview.
                share_link(self._tab, f"/room/{self._id}#{token}", t("Link to your seat"))

        self._tab.spawn(offer())

    def _take_over(self) -> None:
        t, token = self._t, self._token

        async def take() -> None:
            await self._read_key(create=True)
            key, now = self._key_hash, self._open_rooms.rooms.clock()
            # A second tap finds the seat already here.
            await self._change(lambda room: room if room.seat_of(key) else room.transferred(token, key, now))
            self._tab.browser.tell("replacePath", f"/room/{self._id}")

        with page_frame(self._tab, t("Move your seat here")), html.div().classes("panel"):
            html.p(t("The game goes on in this browser, and the other one loses the seat."))
            button(t("Play here"), lambda: self._tab.spawn(take()), "primary")

    async def _change(self, change: Callable[[Room], Room]) -> None:
        if self._live:
            await self._live.change(change)
