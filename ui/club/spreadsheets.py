"""A club's members, results and ladder for a spreadsheet."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial

from nicegui import html, ui

from gin.club.club import Club
from gin.club.ladder import LadderRow
from gin.club.member import Role
from gin.club.result import ClubResult
from storage.replays import in_thread
from ui.club import words
from ui.club.sheet_files import WORKBOOK, Cell, Sheet, csv_file, workbook
from ui.club.visit import ClubVisit
from ui.server.workers import Priority
from ui.shell.dialogs import dialog
from ui.shell.widgets import button, small_print
from ui.text import Translator


def members(t: Translator, club: Club) -> Sheet:
    roles = {Role.MEMBER: t("Member"), Role.ORGANISER: t("Organiser"), Role.GUEST: t("Guest")}
    known = (one for one in club.members.values() if not one.merged_into)
    rows = [(one.number, one.name, roles.get(one.role, t("A former member"))) for one in known]
    return Sheet(t("Members"), [t("Number"), t("Name"), t("Role")], rows)


def results(t: Translator, club: Club, found: Iterable[ClubResult]) -> Sheet:
    names = {number: one.name or t("A former member") for number, one in club.members.items()}

    def row(one: ClubResult) -> tuple[Cell, ...]:
        when = datetime.fromtimestamp(int(one.played_at), UTC).replace(tzinfo=None)
        players = [names[number] if one.has_a_winner else "" for number in one.players]
        notes = [*([] if one.has_a_winner else [words.outcome(t, club, one)]), *words.marks(t, club, one)]
        return when, *players, *one.points, one.target, int(one.moves_ratings), ", ".join(notes)

    head = [t("Time (UTC)"), t("Winner"), t("Loser"), t("Winner's points"), t("Loser's points")]
    rows = [row(one) for one in sorted(found, key=lambda one: one.played_at) if one.is_public]
    return Sheet(t("Results"), [*head, t("Played to"), t("Rated"), t("Notes")], rows)


def standings(t: Translator, ladder: Iterable[LadderRow]) -> Sheet:
    rows: list[tuple[Cell, ...]] = [
        (one.place or "", one.name, one.rating, one.wins, one.losses) for one in ladder
    ]
    return Sheet(t("Ladder"), [t("Place"), t("Name"), t("Rating"), t("Won"), t("Lost")], rows)


async def download_a_workbook(visit: ClubVisit, name: str, sheets: Callable[[], list[Sheet]]) -> None:
    file = await visit.tab.workers.run(Priority.WAITED_FOR, workbook, await in_thread(sheets))
    ui.download.content(file, f"gin-rummy-{name}-{visit.tab.site.now.date()}.xlsx", WORKBOOK)


def offer(visit: ClubVisit) -> None:
    tab, t, live = visit.tab, visit.t, visit.live

    def sheets() -> dict[str, Callable[[], Sheet]]:
        visit.club.organiser(visit.key)
        return {
            "ladder": partial(standings, t, live.ladder),
            "results": partial(results, t, visit.club, list(live.book.results.values())),
            "members": partial(members, t, visit.club),
        }

    async def download_all() -> None:
        made = sheets().values()
        await download_a_workbook(visit, "club", lambda: [sheet() for sheet in made])

    async def download(kind: str) -> None:
        sheet, delimiter = sheets()[kind], ";" if "," in t.number(0.5) else ","
        file = await in_thread(lambda: csv_file(sheet(), delimiter))
        ui.download.content(file, f"gin-rummy-{kind}-{tab.site.now.date()}.csv", "text/csv")

    def start(kind: str) -> None:
        tab.spawn(download(kind))

    with dialog(tab, t("Download spreadsheets")):
        html.p(t("One file has the ladder, the results and the members. Any spreadsheet program opens it."))
        button(t("Download the workbook"), lambda: tab.spawn(download_all()), "primary")
        small_print(t("Or as CSV files, for other programs:"))
        with html.div().classes("buttons"):
            for kind, title in (
                ("members", t("Members")),
                ("results", t("Results")),
                ("ladder", t("Ladder")),
            ):
                button(title, partial(start, kind))
