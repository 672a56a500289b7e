"""The page that shows a sheet as it will be printed."""

from collections.abc import Callable
from functools import partial

from nicegui import html

from storage.store import Listener
from ui.club import seasons, spreadsheets
from ui.club.paper import sheets
from ui.club.paper.cards import Cards
from ui.club.sheet_files import Sheet
from ui.club.visit import ClubVisit
from ui.shell.sections import Section
from ui.shell.widgets import button, page_frame


def paper_page(visit: ClubVisit, kind: str, event: int, season: int) -> Listener:
    tab, t = visit.tab, visit.t

    def contents() -> tuple[Callable[[], None], Callable[[], list[Sheet]] | None] | None:
        """What shows it, and what gives its download."""
        found, chosen = visit.club.events.get(event), seasons.numbered(visit, season)
        if found and not found.deleted and kind == "round" and found.current:
            return partial(sheets.show_round, visit, found), None
        if found and not found.deleted and kind == "event":
            return partial(sheets.show_event, visit, found), partial(sheets.event_sheets, visit, found)
        if chosen and kind == "season":
            return partial(sheets.show_season, visit, chosen), partial(sheets.season_sheets, visit, chosen)
        return (partial(sheets.show_ladder, visit), None) if kind == "ladder" else None

    def show(_revision: int) -> None:
        if not (found := contents()):
            with html.div().classes("panel"):
                html.p(t("There is nothing to print here."))
            return
        build, download = found
        with html.div().classes("panel screen-only"), html.div().classes("buttons"):
            button(t("Print"), kind="primary", data_print_it="")
            if download and visit.organises:
                start = partial(spreadsheets.download_a_workbook, visit, kind, download)
                button(t("Download the workbook"), lambda: tab.spawn(start()))
        with html.div().classes("paper-sheet"):
            build()

    back = (t("To the event"), f"{visit.path}?event={event}") if event else (t("To the club"), visit.path)
    with page_frame(tab, t("Print"), "for-paper", back):
        if kind == "cards" and visit.organises:
            tab.own(Cards(visit))
            return lambda: None
        panel = Section(show)
    return lambda: panel.show(visit.club.revision)
