"""The events on a club's page."""

from nicegui import html

from ui.club.cache import shared
from ui.club.events import progress
from ui.club.visit import ClubVisit
from ui.shell.sections import Section
from ui.shell.widgets import button, entry, link_button

_Entry = tuple[int, str, str]  # the number, the name, and how it stands


class EventList:
    def __init__(self, visit: ClubVisit) -> None:
        self._visit, self._most_over = visit, 2
        self._panel = Section(self._show, "panel")

    def update(self) -> None:
        visit, t, club, now = self._visit, self._visit.t, self._visit.club, self._visit.now
        events = [one for one in club.events.values() if not one.deleted][::-1]
        over = [one for one in events if one.is_over(now)]
        shown = [*(one for one in events if not one.is_over(now)), *over[: self._most_over]]

        def entries() -> tuple[_Entry, ...]:
            return tuple((one.number, one.terms.name, progress.status(t, club, one, now)) for one in shown)

        found = shared(visit.live, ("events", t, self._most_over), (club, len(over)), entries)
        self._panel.show((found, len(over) > self._most_over) if found else None)

    def _show(self, shown: tuple[tuple[_Entry, ...], bool]) -> None:
        (entries, there_are_more), t = shown, self._visit.t
        html.h2(t("Events"))
        for number, name, status in entries:
            with entry(name, status):
                link_button(t("Open"), f"{self._visit.path}?event={number}")
        if there_are_more:
            button(t("Earlier events"), self._show_more, "quiet underlined")

    def _show_more(self) -> None:
        self._most_over *= 5
        self.update()
