"""What a player can do with a room, besides playing in it."""

from collections.abc import Callable, Iterable
from functools import partial

from nicegui import html, ui

from gin.core.consent import HINTS, Matter, Offer
from gin.core.header import Hints
from gin.core.names import clean_name
from gin.core.rules import SEATS
from gin.rooms.clock import wish_for
from gin.rooms.room import Room, too_many_reactions
from storage.db.expiry import LIFETIME_DAYS
from ui.online import seat_links
from ui.online.commands import Do, Open, React, Rename, Resign, Wish
from ui.online.hosting import Hosting
from ui.online.notices import PHRASES, watching
from ui.online.notifications import of_room
from ui.online.visit import RoomVisit
from ui.shell import other_device
from ui.shell.clocks import about_clocks, clock_choice
from ui.shell.dialogs import ask_for_a_name, close_dialogs, confirm, dialog
from ui.shell.feature import Features
from ui.shell.sharing import share_link
from ui.shell.tab import Tab
from ui.shell.widgets import button, small_print
from ui.table.commands import Command
from ui.table.components import TableComponents
from ui.table.handicaps import hints_choice
from ui.table.mode import Group, MenuEntry
from ui.table.narration import player_names


def about_relaxed(tab: Tab) -> str:
    return tab.t(
        "Each moves whenever it is their turn, even if the other is away. "
        "The table is kept for {n} days without a visit.",
        n=tab.site.settings.relaxed_days,
    )


def confirm_leaving(tab: Tab, name: str, leave: Callable[[], object], in_a_club: bool) -> None:
    t = tab.t
    question = t(
        "You give up your seat, and {name} is told. A match that is not finished is not counted.", name=name
    )
    if in_a_club:
        question = t(
            "You give up your seat, and {name} is told. "
            "Leaving a rated match after its first hand is resigning.",
            name=name,
        )
    confirm(tab, t("Leave this table?"), question, t("Yes, leave"), leave)


class RoomMenu:
    def __init__(self, visit: RoomVisit, table: TableComponents) -> None:
        self._visit, self._tab, self._t, self._table = visit, visit.tab, visit.tab.t, table
        on, when, change = table.dispatcher.on, table.dispatcher.when, visit.change
        on(Wish, lambda command: change(lambda room, key: room.wished(key, command.stance)))
        on(Rename, lambda command: change(lambda room, key: room.renamed(key, command.name)))
        on(Resign, lambda command: change(lambda room, key: room.resigned(key, command.match_id)))
        on(React, self._react)
        when(Do.END_THE_WATCHING, lambda: change(Room.unwatched))
        when(Do.CLAIM_THE_WIN, self._claim)
        when(Open.CLOCK, self._clock)
        when(Open.HINTS, self._hints)
        when(Do.LEAVE, self._leave)
        when(Open.REACTIONS, self._reactions)
        when(Open.NOTIFICATIONS, of_room(visit).show)
        when(Open.RELAXED, self._relaxed)
        when(Open.WATCHERS, self._watchers)
        when(Open.FRIENDLY, self._friendly)
        when(Open.NAME, self._ask_name)
        when(Open.OWN_LINK, partial(other_device.offer_a_link, visit.tab))
        when(Open.FRIENDS_LINK, lambda: seat_links.give_the_seat_back(visit))
        when(Open.RESIGNING, self._resign)
        when(
            Open.LEAVING,
            lambda: confirm_leaving(
                visit.tab, visit.friends_name, partial(table.send, Do.LEAVE), bool(visit.room.club)
            ),
        )

    def entries(self) -> Iterable[MenuEntry]:
        t, room = self._t, self._visit.room
        if together := not any(seat.has_left for seat in room.seats):
            yield MenuEntry(t("Notifications"), Open.NOTIFICATIONS, "bell", Group.TABLE)
            if not room.is_fixed:
                yield MenuEntry(t("Relaxed table"), Open.RELAXED, "cup", Group.TABLE)
                yield MenuEntry(t("Clock"), Open.CLOCK, "clock", Group.TABLE)
                yield MenuEntry(t("Hints"), Open.HINTS, "hint", Group.TABLE)
            yield MenuEntry(t("Watchers"), Open.WATCHERS, "eye", Group.TABLE)
        if other_device.is_offered(self._tab):
            yield MenuEntry(t("Use on another device"), Open.OWN_LINK, "phone", Group.TABLE)
        if not room.club:
            yield MenuEntry(t("Change my name"), Open.NAME, "pen", Group.TABLE)
            yield MenuEntry(t("Give my friend their seat back"), Open.FRIENDS_LINK, "people", Group.TABLE)
        elif together and not room.is_fixed:
            yield MenuEntry(t("Friendly match"), Open.FRIENDLY, "people", Group.TABLE)
        if together and not room.table.match.winner:
            yield MenuEntry(t("Resign"), Open.RESIGNING, "flag", Group.DANGER)
        if not (together and room.is_fixed):
            yield MenuEntry(t("Leave this table"), Open.LEAVING, "door", Group.DANGER)

    def _choose(self, command: Command) -> None:
        close_dialogs(self._tab)
        self._table.send(command)

    def _wish(self, matter: Matter) -> None:
        self._choose(Wish(Offer(matter)))

    def _relaxed(self) -> None:
        t, relaxed = self._t, self._visit.room.relaxed
        with dialog(self._tab, t("Relaxed table")):
            html.p(
                t("This is a relaxed table.")
                if relaxed
                else t("This table has a clock. A relaxed table has none.")
                if self._visit.room.clock
                else t("This table pauses unless you are both here.")
            ).classes("reason")
            html.p(about_relaxed(self._tab))
            if relaxed:
                small_print(t("A table that is not relaxed is kept for {n} days.", n=LIFETIME_DAYS))
                button(t("Suggest playing only together"), partial(self._wish, Matter.STANDARD))
            else:
                button(t("Suggest a relaxed table"), partial(self._wish, Matter.RELAXED), "primary")

    def _clock(self) -> None:
        t = self._t
        with dialog(self._tab, t("Clock")):
            choice = clock_choice(t, speed := self._visit.room.terms.speed)
            small_print(about_clocks(t))
            with html.div().classes("dialog-foot") as foot:
                button(t("Suggest it"), lambda: self._wish(Matter(choice.value)), "primary")
            foot.bind_visibility_from(choice, "value", lambda value: value != wish_for(speed))

    def _hints(self) -> None:
        t, header = self._t, self._visit.room.table.match.header
        wishes, now = {hints: matter for matter, hints in HINTS.items()}, header.hints or Hints.NOBODY
        with dialog(self._tab, t("Hints")):
            choice = hints_choice(t, player_names(t, header, None).by_seat, now)
            small_print(t("A match with hints is marked, and is not rated."))
            with html.div().classes("dialog-foot") as foot:
                button(t("Suggest it"), lambda: self._wish(wishes[Hints(choice.value)]), "primary")
            foot.bind_visibility_from(choice, "value", lambda value: value != now)

    def _friendly(self) -> None:
        t, friendly = self._t, self._visit.room.friendly
        with dialog(self._tab, t("Friendly match")):
            html.p(
                t("Matches at this table are friendly, and change no rating.")
                if friendly
                else t("Matches at this table count for the club's ladder, unless you both agree otherwise.")
            )
            if friendly:
                button(t("Suggest playing for the ladder"), partial(self._wish, Matter.RATED))
            else:
                button(t("Suggest a friendly match"), partial(self._wish, Matter.FRIENDLY))

    def _watchers(self) -> None:
        t, visit = self._t, self._visit

        with dialog(self._tab, t("Watchers")):
            html.p(
                t("The club's members can follow the table. They see no hand until it ends.")
                if visit.room.club
                else t(
                    "Up to {n} people can follow the table by a link. They see no hand until it ends.",
                    n=self._tab.site.settings.limits.watchers,
                )
            )
            if visit.live and visit.room.watch:
                for line in watching(t, visit.room, visit.live.presence):
                    html.p(line).classes("reason")
                if not visit.room.club:
                    share_link(self._tab, f"/watch/{visit.room.watch}", t("Link for watchers"))
                button(t("Stop others watching"), partial(self._choose, Do.END_THE_WATCHING))
            else:
                button(
                    t("Ask {name} to agree", name=visit.friends_name),
                    partial(self._wish, Matter.WATCHERS),
                    "primary",
                )

    def _ask_name(self) -> None:
        async def keep(name: str) -> None:
            self._tab.prefer("name", clean_name(name))
            self._table.send(Rename(clean_name(name)))

        t, own = self._t, self._visit.room.names[(self._visit.seat or 1) - 1]
        ask_for_a_name(self._tab, t("Change my name"), t("Your name (optional)"), own, keep)

    def _resign(self) -> None:
        t, visit, match_id = self._t, self._visit, self._visit.room.table.match.header.id
        question = t("{name} wins this match, and it counts in your tally.", name=visit.friends_name)
        confirm(
            self._tab, t("Resign?"), question, t("Yes, resign"), partial(self._table.send, Resign(match_id))
        )

    async def _claim(self) -> None:
        visit = self._visit
        here = visit.live.presence.here if visit.live else SEATS
        await visit.change(lambda room, key: room.claimed(key, visit.time, here))

    async def _leave(self) -> None:
        club = self._visit.room.club
        await self._visit.change(Room.left)
        self._tab.go(f"/club/{club}" if club and self._tab.site.shared(Features).serves("/club") else "/")

    async def _react(self, command: React) -> None:
        site, visit = self._tab.site, self._visit
        if not site.shared(Hosting).reactions.take(f"{visit.id} {visit.seat}"):
            site.refusals["reactions"] += 1
            raise too_many_reactions()
        await visit.change(lambda room, key: room.reacted(key, command.reaction, visit.now))

    def _reactions(self) -> None:
        tab, t = self._tab, self._t
        with dialog(tab, t("Say something")):
            with html.div().classes("modes"):
                for reaction, phrase in PHRASES.items():
                    button(t.say(phrase), partial(self._choose, React(reaction)))
            muted = ui.switch(t("Mute my friend's reactions"), value=tab.preferences.muted)
            muted.on_value_change(lambda event: tab.prefer("muted", event.value))
