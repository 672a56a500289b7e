"""What a room's page shows in place of the table: the invitation, Join, or why there is no seat."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from nicegui import html, ui

from gin.core.consent import Matter, Offer
from gin.core.names import clean_name
from gin.core.rules import Rules
from gin.rooms import links as seat_links
from gin.rooms.room import Room, RoomTerms
from gin.rooms.seat import Loss
from storage.db.expiry import LIFETIME_DAYS
from ui.online.menu import about_relaxed
from ui.online.notifications import of_room
from ui.online.opening import friend_button
from ui.online.seat_links import move_my_seat
from ui.online.visit import RoomVisit
from ui.shell import rules
from ui.shell.clocks import about_clocks, clock_choice, show_clock
from ui.shell.dialogs import dialog
from ui.shell.feature import Features
from ui.shell.fields import name_field
from ui.shell.sections import Section
from ui.shell.sharing import share_link
from ui.shell.widgets import button, dead_end, described, link_button, page_frame, small_print, with_meaning
from ui.table.handicaps import choose_head_start

T = TypeVar("T")
Stage = Callable[[], None]


class WaitingRoom:
    """Its methods that take nothing and give nothing are its stages."""

    def __init__(self, visit: RoomVisit, typing: Callable[[], None]) -> None:
        """`typing` hears of each letter of the host's name."""
        self.stage: Stage | None = None
        self.token = ""  # from a link to a seat
        self._visit, self._tab, self._t, self._typing = visit, visit.tab, visit.tab.t, typing
        self._followers: list[Callable[[], None]] = []  # of the stage
        self._chooser: ui.dialog | None = None
        self._root = described(html.div(), aria_live="polite").classes("porch")

    def show(self, stage: Stage | None) -> None:
        if stage != self.stage:
            if self.stage:
                self._tab.browser.tell("screenChanged", self.stage in (self.join, self.take_over))
            if self._chooser and not self._chooser.is_deleted:
                self._chooser.close()
            self.stage, self._followers = stage, []
            with self._root.clear():
                if stage:
                    stage()
        for follow in self._followers:
            follow()

    def without_a_seat(self) -> Stage:
        visit, room = self._visit, self._visit.room
        if room.club:
            return self.for_members
        if self.token:
            return self.take_over if seat_links.use_of(room, self.token, visit.now) else self.dead_link
        if visit.key_is_damaged:
            return self.damaged_key
        if loss := room.loss_of(visit.key_hash):
            return {Loss.MOVED: self.moved, Loss.GIVEN: self.given, Loss.LEFT: self.left}[loss]
        return self.full if room.full else self.join

    def unavailable(self) -> None:
        dead_end(
            self._tab,
            self._t("One moment"),
            self._t("The server has lost its database. Nothing is lost, and play resumes by itself."),
        )

    def _dead_end(self, title: str, reason: str) -> None:
        with page_frame(self._tab, title), html.div().classes("panel"):
            html.p(reason)
            with_meaning(self._t, friend_button(self._tab, "primary"))

    def expired(self) -> None:
        reason = self._t(
            "A room is deleted when its players have left it, or after {n} days without a visit; "
            "a relaxed one after {relaxed}. Or the link is not whole.",
            n=LIFETIME_DAYS,
            relaxed=self._tab.site.settings.relaxed_days,
        )
        self._dead_end(self._t("This room has expired"), reason)

    def damaged(self) -> None:
        t = self._t
        self._dead_end(
            t("This room is damaged"),
            t("Its saved game cannot be read. Whoever runs this server may have a backup."),
        )

    def damaged_key(self) -> None:
        t = self._t
        reason = t(
            "This browser's pass to its seat cannot be read. The room itself is fine. "
            "Import a backup on the History page, or ask your friend to give you the seat back."
        )
        self._dead_end(t("Your seat cannot be opened"), reason)

    def full(self) -> None:
        t = self._t
        reason = t(
            "If a seat is yours, open the room in the browser that has it, and choose Move my seat. "
            "If you have lost it, your friend can give it back from their menu."
        )
        self._dead_end(t("This room is full"), reason)

    def for_members(self) -> None:
        t, visit = self._t, self._visit
        reason = {
            None: t("It belongs to two members. If you are one, open your personal link in this browser."),
            Loss.LEFT: t("You have left this table"),
        }.get(visit.room.loss_of(visit.key_hash), t("Your personal link was renewed. Open the new one."))
        self._to_the_club(reason)

    def closed(self) -> None:
        self._to_the_club(self._t("This table has been closed. The club's page says what comes next."))

    def _to_the_club(self, reason: str) -> None:
        t, visit = self._t, self._visit
        with page_frame(self._tab, t("A club's table")), html.div().classes("panel"):
            html.p(reason)
            if self._tab.site.shared(Features).serves("/club"):
                link_button(t("To the club"), f"/club/{visit.room.club}", "primary")

    def moved(self) -> None:
        self._dead_end(self._t("Your seat has moved"), self._t("The game goes on in the other browser."))

    def given(self) -> None:
        t = self._t
        reason = t(
            "Your friend made a link to it, and it was used. Nobody saw your cards. "
            "If that was not you, ask them for a new link."
        )
        self._dead_end(t("Your seat went to another browser"), reason)

    def left(self) -> None:
        t = self._t
        self._dead_end(
            t("You have left this table"), t("Your friend can give you the seat back from their menu.")
        )

    def dead_link(self) -> None:
        self._dead_end(self._t("This link no longer works"), self._t.say(seat_links.dead_link().message))

    def _following(self, fact: Callable[[Room], T], build: Callable[[T], object]) -> None:
        """A part that is built anew whenever that fact about the room changes."""
        part = Section(build)
        self._followers.append(lambda: part.show(fact(self._visit.room)))
        self._followers[-1]()

    def join(self) -> None:
        tab, t, visit = self._tab, self._t, self._visit

        async def join(read: RoomTerms) -> None:
            await visit.read_key(create=True)
            tab.prefer("name", clean_name(name.value))
            await visit.change(lambda room, key: room.joined(key, name.value or "", read))

        def terms_and_join(read: RoomTerms) -> None:
            # The button goes with the terms above it, so that no tap accepts any that it never saw.
            rules.show_rules(t, read.rules, (visit.room.names[0] or t("Your friend"), t("You")))
            show_clock(t, read.speed)
            if read.relaxed:
                with html.div().classes("rules-summary"):
                    html.b(t("Relaxed table"))
                    html.p(about_relaxed(tab))
            joining[:] = [read]
            with_meaning(tab.t, button("Join", lambda: tab.spawn(join(read)), "primary"))

        joining: list[RoomTerms] = []
        with page_frame(tab, t("You are invited")), html.div().classes("panel"):
            self._following(
                lambda room: room.names[0] or t("A friend"),
                lambda host: html.p(t("{name} would like to play Gin Rummy with you.", name=host)),
            )
            name = name_field(t("Your name (optional)"), tab.preferences.name)
            name.on("keydown.enter", lambda: tab.spawn(join(joining[0])), [])
            self._following(lambda room: room.terms, terms_and_join)
            hint = t(
                "If the game is on your home screen, copy this link and choose Open an invitation there."
            )
            html.p(hint).classes("small if-storage-expires")

    def invite(self) -> None:
        tab, t, visit = self._tab, self._t, self._visit

        names = t("You"), t("Your friend")

        def choose() -> None:
            note = t("Your friend reads the rules before joining.")
            self._chooser = rules.choose_rules(
                tab,
                visit.room.table.match.rules,
                note,
                on_change=play_under,
                head_start=choose_a_head_start,
            )

        def play_under(chosen: Rules) -> None:
            visit.ask(lambda room, key: room.under(key, chosen))

        def choose_a_head_start(chosen: Rules) -> None:
            self._chooser = choose_head_start(tab, chosen, names, (), (t("Done"), play_under))

        def rename(name: str) -> None:
            self._typing()
            tab.prefer("name", name)
            visit.ask(lambda room, key: room.renamed(key, name))

        def relax(wanted: object) -> None:
            visit.ask(
                lambda room, key: room.wished(key, Offer(Matter.RELAXED if wanted else Matter.STANDARD))
            )

        def choose_a_clock() -> None:
            with dialog(tab, t("Clock")) as self._chooser:
                clock_choice(t, visit.room.terms.speed).on_value_change(
                    lambda event: visit.ask(lambda room, key: room.wished(key, Offer(Matter(event.value))))
                )
                small_print(about_clocks(t))
                button(t("Done"), self._chooser.close, "primary")

        with page_frame(tab, t("Invite a friend")), html.div().classes("panel"):
            html.p(t("Send this link. The game starts when your friend joins."))
            share_link(tab, visit.path, t("Invitation"))
            field = name_field(t("Your name (optional)"), visit.room.names[0])
            field.on_value_change(lambda event: rename(clean_name(event.value)))
            with html.div().classes("setting"):
                relaxed = ui.switch(t("Relaxed table"), value=visit.room.relaxed)
                relaxed.on_value_change(lambda event: relax(event.value))
                small_print(about_relaxed(tab))
            self._following(lambda room: room.relaxed, relaxed.set_value)  # as from another tab
            self._following(
                lambda room: room.table.match.rules, lambda chosen: rules.show_rules(t, chosen, names)
            )
            self._following(lambda room: room.terms.speed, partial(show_clock, t))
            with html.div().classes("buttons"):
                button(t("Change the rules"), choose)
                button(t("Clock"), choose_a_clock)
            button(t("Notifications"), of_room(visit).show)
            button(t("Move my seat"), partial(move_my_seat, visit))

    def take_over(self) -> None:
        tab, t, visit, token = self._tab, self._t, self._visit, self.token
        use = seat_links.use_of(visit.room, token, visit.now)

        async def take() -> None:
            await visit.read_key(create=True)
            # A second tap finds the seat already here.
            await visit.change(
                lambda room, key: room if room.seat_of(key) else seat_links.used(room, token, key, visit.now)
            )

        is_gift = bool(use and use.is_gift)
        with (
            page_frame(tab, t("Take your seat again") if is_gift else t("Move your seat here")),
            html.div().classes("panel"),
        ):
            html.p(t("The game goes on in this browser, and the other one loses the seat."))
            if use and use.deals_again:
                html.p(t("The hand in play is dealt again. The score stays."))
            button(t("Play here"), lambda: tab.spawn(take()), "primary")
