"""The events on a club's page: those that run or come next, and the earlier ones."""

from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.club.event import Event
from gin.club.season import played_evenings
from gin.club.standings import has_ended
from ui.club.cache import shared
from ui.club.events import planning, progress
from ui.club.visit import ClubVisit
from ui.shell.sections import Section
from ui.shell.widgets import button, entry, link_button


class _Listed(NamedTuple):
    number: int
    lines: tuple[str, ...]


def _listed(visit: ClubVisit, event: Event) -> _Listed:
    t = visit.t

    def make() -> _Listed:
        day = [t.day(event.day)] if event.day else []
        return _Listed(
            event.number, (event.terms.name, *day, progress.status(t, visit.club, event, visit.now))
        )

    return shared(
        visit.live, ("listed", event.number, t), (visit.club.revision, event.is_over(visit.now)), make
    )


class NextEvents:
    """Where no evening is planned, an organiser can repeat the last."""

    def __init__(self, visit: ClubVisit) -> None:
        self._visit, self._panel = visit, Section(self._show, "panel")

    def update(self, leads: bool) -> None:
        """If it `leads` the page, its first button is the main one."""
        visit, events = self._visit, self._visit.club.events.values()
        coming = [one for one in events if not (one.deleted or has_ended(one, visit.now))]
        coming.sort(key=lambda one: (not one.day, one.day or 0, one.number))
        past = played_evenings(events) if visit.organises and not any(one.day for one in coming) else []
        shown = tuple(_listed(visit, one) for one in coming), _listed(visit, past[-1]) if past else None
        self._panel.show((*shown, leads) if any(shown) else None)

    def _show(self, shown: tuple[tuple[_Listed, ...], _Listed | None, bool]) -> None:
        (coming, last, leads), visit, t = shown, self._visit, self._visit.t
        html.h2(t("Events"))
        if last:
            with entry(last.lines[0], t("The next evening is not planned yet.")):
                repeat = visit.tab.once(partial(planning.repeat, visit, last.number))
                button(t("Repeat"), repeat, "primary" if leads else "")
        for one in coming:
            with entry(*one.lines):
                is_first = leads and not last and one is coming[0]
                link_button(t("Open"), f"{visit.path}?event={one.number}", "primary" if is_first else "")


class EarlierEvents:
    def __init__(self, visit: ClubVisit) -> None:
        self._visit, self._most = visit, 2
        self._panel = Section(self._show, "panel")

    def update(self) -> None:
        visit = self._visit
        over = [one for one in visit.club.events.values() if not one.deleted and has_ended(one, visit.now)]
        listed = tuple(_listed(visit, one) for one in over[::-1][: self._most])
        self._panel.show((listed, len(over) > self._most) if listed else None)

    def _show(self, shown: tuple[tuple[_Listed, ...], bool]) -> None:
        (listed, there_are_more), t = shown, self._visit.t
        html.h2(t("Earlier events"))
        for one in listed:
            with entry(*one.lines):
                link_button(t("Open"), f"{self._visit.path}?event={one.number}")
        if there_are_more:
            button(t("Show more"), self._show_more, "quiet underlined")

    def _show_more(self) -> None:
        self._most *= 5
        self.update()
