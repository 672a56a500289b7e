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
from ui.online import dead_ends
from ui.online.dead_ends import DeadEnd
from ui.online.menu import about_relaxed
from ui.online.notifications import of_room
from ui.online.opening import friend_button
from ui.online.visit import RoomVisit
from ui.shell import other_device, rules
from ui.shell.clocks import about_clocks, clock_choice, show_clock
from ui.shell.dialogs import dialog
from ui.shell.feature import Features
from ui.shell.fields import name_field
from ui.shell.sections import Section
from ui.shell.sharing import share_link
from ui.shell.widgets import button, described, link_button, page_frame, small_print, with_meaning
from ui.table.handicaps import choose_head_start

T = TypeVar("T")
Stage = Callable[[], None] | DeadEnd


class WaitingRoom:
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
                if isinstance(stage, DeadEnd):
                    self._dead_end(stage)
                elif stage:
                    stage()
        for follow in self._followers:
            follow()

    def without_a_seat(self) -> Stage:
        visit, room = self._visit, self._visit.room
        loss = room.loss_of(visit.key_hash)
        if room.club:
            return dead_ends.AT_A_CLUB.get(loss, dead_ends.RENEWED)
        if self.token:
            return self.take_over if seat_links.use_of(room, self.token, visit.now) else dead_ends.DEAD_LINK
        if loss:
            return dead_ends.LOST[loss]
        return dead_ends.FULL if room.full else self.join

    def _dead_end(self, end: DeadEnd) -> None:
        tab, t, live = self._tab, self._t, self._visit.live
        with page_frame(tab, t.say(end.title)), html.div().classes("panel"):
            html.p(t.say(end.reason))
            if live and live.room.club and tab.site.shared(Features).serves("/club"):
                link_button(t("To the club"), f"/club/{live.room.club}", "primary")
            elif end is not dead_ends.UNAVAILABLE:
                with_meaning(t, friend_button(tab, "primary"))

    def _following(self, fact: Callable[[Room], T | None], build: Callable[[T], object]) -> None:
        """A part that is built anew whenever that fact about the room changes."""
        part = Section(build)
        self._followers.append(lambda: part.show(fact(self._visit.room)))
        self._followers[-1]()

    def join(self) -> None:
        tab, t, visit = self._tab, self._t, self._visit

        async def join(read: RoomTerms) -> None:
            tab.prefer("name", clean_name(name.value))
            await visit.sit_down(lambda room, key: room.joined(key, name.value or "", read))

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
            html.p(hint).classes("small if-iphone")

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
            if other_device.is_offered(tab):
                button(t("Use on another device"), partial(other_device.offer_a_link, tab))

    def take_over(self) -> None:
        tab, t, visit, token = self._tab, self._t, self._visit, self.token
        dealt = t("The hand in play is dealt again. The score stays.")

        def show(use: seat_links.Use) -> None:
            take = partial(
                visit.sit_down, lambda room, key: seat_links.used(room, token, key, visit.now, use.holder)
            )
            if use.holder:
                other_device.show_the_two_ways(tab, use.holder, f"{loses} {dealt}", take)
                return
            html.p(loses)
            if visit.room.table.match.turn:
                html.p(dealt)
            button(t("Play here"), lambda: tab.spawn(take()), "primary")

        loses = t("The game goes on in this browser, and the other one loses the seat.")
        with page_frame(tab, t("Take your seat again")), html.div().classes("panel"):
            self._following(lambda room: seat_links.use_of(room, token, visit.now), show)
