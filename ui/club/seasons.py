"""The season on a club's page, the page of any season, and an organiser's dialog for one."""

from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.club import calendar
from gin.club.season import Season
from ui.club import season_table
from ui.club.cache import shared
from ui.club.grid import Grid
from ui.club.visit import ClubVisit, Command
from ui.shell.dialogs import asking_button, dialog
from ui.shell.fields import Choice, date_field, date_in, name_field
from ui.shell.sections import Section
from ui.shell.widgets import button, entry, link_button, page_frame, small_print

_MOST_OFFERED = 52  # as the number of evenings that count


class _Shown(NamedTuple):
    season: Season
    cells: str
    own: int
    champions: str
    has_rows: bool


class SeasonPanel:
    def __init__(self, visit: ClubVisit) -> None:
        self._visit, self._panel = visit, Section(self._show, "panel season")

    def update(self, season: Season | None) -> None:
        visit, t = self._visit, self._visit.t
        if season is None:
            return self._panel.show(None)
        table = season_table.table_of(visit, season)
        make = partial(table.cells, t, range(len(table.evenings))[::-1])
        cells = shared(visit.live, ("season's cells", season.number, t), (table,), make)
        own = next(
            (index for index, row in enumerate(table.rows) if visit.me and row.member == visit.me.number), -1
        )
        return self._panel.show(_Shown(season, cells, own, table.champions(t, visit.now), bool(table.rows)))

    def _show(self, shown: _Shown) -> None:
        visit, t, season = self._visit, self._visit.t, shown.season
        html.h2(season.name)
        if shown.champions:
            html.p(shown.champions).classes("warning")
        Grid(t("Season"), shown.cells, shown.own)
        if not shown.has_rows:
            html.p(t("No evening has been played in it yet."))
        small_print(f"{season_table.about(t, season)} {t('The latest evening comes first.')}")
        with html.div().classes("buttons"):
            if shown.has_rows:
                link_button(t("Print"), f"{visit.path}?print=season&season={season.number}")
            if visit.organises:
                button(t("Change the season"), partial(plan, visit, season))


class PastSeasons:
    def __init__(self, visit: ClubVisit) -> None:
        self._visit, self._panel = visit, Section(self._show, "panel")

    def update(self, leading: Season | None) -> None:
        visit = self._visit
        others = [one for one in reversed(visit.club.seasons) if one != leading]
        listed = ((one, season_table.table_of(visit, one).champions(visit.t, visit.now)) for one in others)
        self._panel.show(tuple(listed) or None)

    def _show(self, listed: tuple[tuple[Season, str], ...]) -> None:
        t = self._visit.t
        html.h2(t("Other seasons"))
        for season, champions in listed:
            with entry(season.name, champions or t.day(season.first, "yMMMd")):
                link_button(t("Open"), f"{self._visit.path}?season={season.number}")


def numbered(visit: ClubVisit, number: int) -> Season | None:
    return next((one for one in visit.club.seasons if one.number == number), None)


class SeasonPage:
    def __init__(self, visit: ClubVisit, number: int) -> None:
        self._visit, self._number = visit, number
        with page_frame(visit.tab, visit.club.name, "wide", (visit.t("To the club"), visit.path)):
            self._panel = SeasonPanel(visit)

    def update(self) -> None:
        self._panel.update(season := numbered(self._visit, self._number))
        if season is None:
            self._visit.tab.browser.tell("replacePage", self._visit.path)


def plan(visit: ClubVisit, season: Season | None = None) -> None:
    visit.tab.spawn(_plan(visit, season))


def _a_year_on(day: date) -> date:
    return day.replace(year=day.year + 1) if (day.month, day.day) != (2, 29) else day + timedelta(365)


async def _plan(visit: ClubVisit, season: Season | None) -> None:
    tab, t, today = visit.tab, visit.t, visit.tab.now.date()
    was, running = (
        season or Season(0, "", today, _a_year_on(today)),
        calendar.current_season(visit.club, visit.now),
    )

    async def save() -> None:
        chosen = was._replace(
            name=name.value or "", first=date_in(first), last=date_in(last), best=best.value
        )
        await visit.finish(partial(calendar.with_season, season=chosen, now=visit.now))

    def asking(title: str, question: str, command: Command) -> None:
        asking_button(
            tab, title, question, t("Yes, go ahead"), partial(visit.ask, command), "quiet underlined"
        )

    with dialog(tab, t("Change the season") if season else t("New season")):
        name = name_field(t("Name of the season"), was.name, is_own=False)
        first, last = date_field(t("First day"), was.first), date_field(t("Last day"), was.last)
        counts = {0: t("All of them")} | {n: t("The best {n}", n=n) for n in range(1, _MOST_OFFERED + 1)}
        best = Choice(t("Evenings that count for each member"), counts, was.best)
        if running and not season:
            small_print(t("{name} ends when this one begins.", name=running.name))
        if season and not season.is_finished(visit.now):
            ending = partial(calendar.season_ended, number=season.number, today=today)
            asking(t("End the season now"), t("Its table stays as it is, and names its champion."), ending)
        if season:
            deleting = partial(calendar.season_deleted, number=season.number)
            asking(t("Delete the season"), t("Its table goes. Its evenings stay."), deleting)
        with html.div().classes("dialog-foot"):
            button(t("Done") if season else t("Start the season"), tab.once(save), "primary")
