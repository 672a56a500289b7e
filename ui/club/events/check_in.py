"""Before an event starts, its organiser ticks who has come."""

from functools import partial

from nicegui import html, ui

from gin.club import running
from gin.club.event import Event
from gin.core.names import folded
from ui.club import words
from ui.club.events import organising
from ui.club.visit import ClubVisit
from ui.shell.sections import Paged
from ui.shell.widgets import button, described

_AT_ONCE = 100


class CheckIn:
    def __init__(self, visit: ClubVisit, number: int) -> None:
        self._visit, self._number, t = visit, number, visit.t
        self._boxes: dict[int, ui.checkbox] = {}
        self._asked: dict[int, int] = {}  # by member, how many of their ticks are still being saved
        with html.div().classes("stack") as self.root:
            html.h2(t("Who is playing?"))
            self._list = Paged(visit.tab, "players", html.ul().classes("check-in"), self._show_one, _AT_ONCE)
            with html.div().classes("buttons"):
                self._everyone = button(t("Add every member"), lambda: visit.tab.spawn(self._add_everyone()))
                button(t("Add a guest"), partial(organising.add_a_guest, visit, number))

    def update(self, event: Event) -> None:
        t, club = self._visit.t, self._visit.club
        members = sorted(club.present, key=lambda one: (one.is_guest, folded(one.name)))
        self._list.fill([(one.number, words.name_of(t, club, one.number)) for one in members])
        self._boxes = {number: box for number, box in self._boxes.items() if not box.is_deleted}
        for number, box in self._boxes.items():
            if not self._asked.get(number):
                box.value = number in event.entrants
        is_missing = any(one.number not in event.entrants for one in club.regulars)
        self._everyone.visible = is_missing and len(club.regulars) <= running.MOST_PLAYERS

    def _show_one(self, member: tuple[int, str]) -> None:
        number, name = member
        box = self._boxes[number] = ui.checkbox(name, value=self._is_entered(number))
        described(box, data_repeats="").on_value_change(
            lambda event: self._on_tick(number, bool(event.value))
        )

    def _is_entered(self, member: int) -> bool:
        return member in self._visit.club.events[self._number].entrants

    def _on_tick(self, member: int, is_ticked: bool) -> None:
        if self._asked.get(member) or is_ticked != self._is_entered(member):
            self._asked[member] = self._asked.get(member, 0) + 1
            self._visit.tab.spawn(self._tick(member, is_ticked))

    async def _tick(self, member: int, is_ticked: bool) -> None:
        visit, command = self._visit, running.entered if is_ticked else running.withdrawn
        try:
            await visit.change(partial(command, number=self._number, members=[member], now=visit.now))
        finally:
            self._asked[member] -= 1
            self.update(visit.club.events[self._number])

    async def _add_everyone(self) -> None:
        everyone = [one.number for one in self._visit.club.regulars]
        await self._visit.change(
            partial(running.entered, number=self._number, members=everyone, now=self._visit.now)
        )
