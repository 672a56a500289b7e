"""An event's pairings and standings for a wall or for paper. Its link needs no membership."""

import hmac

from nicegui import html

from gin.club import calendar
from gin.club.event import Event, Form
from gin.club.membership import MOST_MEMBERS
from gin.club.season import season_of
from ui.club import season_table
from ui.club.events import boards, progress
from ui.club.events.round_clock import RoundClock
from ui.club.grid import Grid
from ui.club.visit import ClubVisit, Visits
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, dead_end, label, page_frame

_OF_THE_SEASON = 20  # rows


class Projector:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t = tab, tab.t
        self._page = Section(self._build, "club")
        tab.when_ready(self._open)

    async def _open(self) -> None:
        if visit := await self._tab.shared(Visits).to(self._tab.path["club_id"]):
            visit.follow_scores()
            visit.listeners.append(lambda: self._update(visit))
            self._update(visit)
        else:
            self._page.show("")

    def _update(self, visit: ClubVisit) -> None:
        event = None if visit.live.gone else _with_token(visit, self._tab.path["token"])
        self._page.show((visit, event.terms.name) if event else "")
        if event:
            self._status.text = progress.status(self._t, visit.club, event, visit.now)
            shown = 0 if event.form is Form.LEAGUE else len(event.rounds)
            self._matches.visible = self._pairings.follow(visit, event, shown)
            self._standings.follow(visit, event)
            self._clock.update(event)
            self._limit.text = progress.limit_of(self._t, event) if event.terms.hands and event.open else ""
            season = season_of(visit.club.seasons, event) or calendar.current_season(visit.club, visit.now)
            table = season_table.table_of(visit, season) if season else None
            self._season.show(
                (table.season.name, table.cells(self._t, (), _OF_THE_SEASON))
                if table and table.rows
                else None
            )
            self._page.style(
                f"--rows: {max(len(event.entrants), min(len(table.rows), _OF_THE_SEASON) if table else 0)}"
            )

    def _show_the_season(self, shown: tuple[str, str]) -> None:
        name, cells = shown
        html.h2(name)
        Grid(self._t("Season"), cells)

    def _build(self, shown: tuple[ClubVisit, str] | str) -> None:
        t = self._t
        if isinstance(shown, str):
            dead_end(self._tab, t("This link no longer works"), t("There is no such event."))
            return
        visit, name = shown
        with page_frame(self._tab, name, "projector"):
            with html.div().classes("round-head"):
                self._status, self._limit = label("p", "reason"), label("p")
                self._clock = RoundClock(visit)
            with html.div().classes("boards"):
                with html.div().classes("panel") as self._matches:
                    html.h2(t("Pairings"))
                    self._pairings = boards.Pairings(self._tab, linked=False, size=MOST_MEMBERS)
                with html.div().classes("panel"):
                    html.h2(t("Standings"))
                    self._standings = boards.Standings(
                        self._tab, size=MOST_MEMBERS
                    )  # nobody turns a wall's pages
                self._season = Section(self._show_the_season, "panel")
            button(t("Print"), kind="quiet", data_print_it="")


def _with_token(visit: ClubVisit, token: str) -> Event | None:
    events = (one for one in visit.club.events.values() if not one.deleted)
    return next((one for one in events if hmac.compare_digest(one.token.encode(), token.encode())), None)
