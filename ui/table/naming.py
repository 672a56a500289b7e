"""Naming one of two people at one device. A new name is either the same person's, or someone else's."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.core.names import clean_name, folded
from gin.core.rules import Seat, other
from gin.players.people import Naming, People
from gin.players.tallies import Tally, between
from storage.store import StoreError
from ui.shell.dialogs import close_dialogs, confirm, dialog
from ui.shell.fields import face_chooser, name_field
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label

_MOST_OFFERED = 6


class Seating(NamedTuple):
    """Who has the seat from now on."""

    names: tuple[str, str]
    is_the_same: bool
    head_start: float = 0  # that this pair had in their last match, as `share_of` gives it


class AtTheSeats(NamedTuple):
    names: tuple[str, str]
    have_terms: bool  # a head start or hints, which no other pair inherits
    would_start_again: bool  # their match, for another pair


class NameDialog:
    def __init__(
        self,
        tab: Tab,
        now: AtTheSeats,
        seat: Seat,
        seat_as: Callable[[Seating], Awaitable[None]],
        face: str = "",
    ) -> None:
        """`face` is the setting that has this seat's, if it shows one."""
        self._tab, self._now, self._seat, self._seat_as, self._face = tab, now, seat, seat_as, face
        self._old, self._old_face = now.names[seat - 1], getattr(tab.preferences, face, 0)
        self._people, self._tallies = People(), list[Tally]()

    async def show(self, before_asking: Callable[[], None] = lambda: None) -> None:
        tab, t = self._tab, self._tab.t
        with suppress(StoreError):  # the end of a match says what is wrong
            self._people, self._tallies = await tab.ledger.people(), (await tab.ledger.career()).tallies
        before_asking()
        with dialog(tab, t("Who is playing?")):
            field = name_field(t("Name of Player {seat}", seat=self._seat), self._old)
            field.props("autofocus enterkeyhint=done").on(
                "focus", js_handler="(event) => event.target.select?.()"
            )
            problem = described(label("p"), role="alert")

            def save() -> None:
                name, others = clean_name(field.value), self._now.names[other(self._seat) - 1]
                if name and folded(name) == folded(others):
                    problem.text = t("The other player has that name.")
                else:
                    self._decide(name)

            field.on("keydown.enter", save, [])
            button(t("Save"), save, "primary")
            if self._face:
                html.h3(t("Your face"))
                face_chooser(tab, self._face)
            self._offer_the_others()

    def _offer_the_others(self) -> None:
        latest = (person for tally in self._tallies for person in tally.persons)
        seated, guests = self._people.persons(self._now.names), self._people.guests
        if others := [
            one for one in dict.fromkeys([*latest, *guests]) if one in guests and one not in seated
        ]:
            html.h3(self._tab.t("Or someone who has played here"))
            with html.div().classes("list"):
                for person in others[:_MOST_OFFERED]:
                    button(guests[person].name, partial(self._seat_another, guests[person].name))

    @property
    def _has_played(self) -> bool:
        persons = self._people.persons(self._now.names)
        return persons[self._seat - 1] in self._people.guests or bool(between(self._tallies, *persons))

    def _decide(self, name: str) -> None:
        known = self._people.name_of(self._people.person(name))
        if folded(name) == folded(self._old):
            self._tab.spawn(self._rename(name))
        elif known or not name:
            self._seat_another(known)
        elif self._has_played or self._now.have_terms:
            self._ask_whether_the_same(name)
        else:
            self._tab.spawn(self._rename(name))

    def _ask_whether_the_same(self, name: str) -> None:
        tab, t = self._tab, self._tab.t
        names = {"old": self._old or t("Player {seat}", seat=self._seat), "new": name}
        with dialog(tab, t("The same person?")):
            if self._has_played:
                html.p(t("{old} has a tally here. Is {new} the same person?", **names))
            else:
                html.p(t("Is {new} the same person as {old}?", **names))
            with html.div().classes("list"):
                yes = t("Yes, keep the tally") if self._has_played else t("Yes, the same person")
                button(yes, tab.once(partial(self._rename, name)), "primary")
                button(t("No, someone else is playing"), partial(self._seat_another, name))

    def _with(self, name: str) -> tuple[str, str]:
        first, second = self._now.names
        return (name, second) if self._seat == 1 else (first, name)

    async def _rename(self, name: str) -> None:
        if self._has_played and name != self._old:
            await self._tab.ledger.rename(Naming(self._people.persons(self._now.names), self._seat, name))
            for setting in ("firstName", "secondName"):  # or the next match would seat the old name again
                if self._old and getattr(self._tab.preferences, setting) == self._old:
                    self._tab.prefer(setting, name)
        close_dialogs(self._tab)
        await self._seat_as(Seating(self._with(name), is_the_same=True))
        await self._note_the_face(name, getattr(self._tab.preferences, self._face, 0))

    def _seat_another(self, name: str) -> None:
        tab, t, names = self._tab, self._tab.t, self._with(name)

        async def seat() -> None:
            close_dialogs(tab)
            guest = self._people.guests.get(self._people.person(name))
            has_just_chosen = getattr(tab.preferences, self._face, 0) != self._old_face
            if self._face and not has_just_chosen:
                tab.prefer(self._face, guest.face if guest else 0)
            tally = between(self._tallies, *self._people.persons(names))
            await self._seat_as(Seating(names, False, tally.meetings[-1].share if tally else 0))
            await self._note_the_face(self._old, self._old_face)

        if self._now.would_start_again:
            question = t(
                "This match has a head start for other players. A new one starts from the beginning."
            )
            confirm(tab, t("Start again?"), question, t("Yes, start again"), lambda: tab.spawn(seat()))
        else:
            tab.spawn(seat())

    async def _note_the_face(self, name: str, face: int) -> None:
        def noted(people: People) -> People:
            guest = people.guests.get(person := people.person(name))
            return people.noting(person, guest._replace(face=face)) if guest else people

        with suppress(StoreError):  # they choose it again
            if self._face:
                await self._tab.ledger.people(noted)
