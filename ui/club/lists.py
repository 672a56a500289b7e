"""A club's members and results as lists."""

from collections.abc import Iterable
from typing import NamedTuple

from nicegui import html

from gin.club.club import Club
from gin.club.ladder import LadderRow
from gin.club.ratings import RANKED_FROM
from gin.club.result import ClubResult, State
from gin.core.names import folded
from ui.club import words
from ui.club.visit import ClubVisit
from ui.shell.sections import Paged
from ui.shell.widgets import described, label
from ui.text import Translator


def member_link(number: int, name: str) -> None:
    html.a(name, href=f"?member={number}")


def headings(t: Translator, *names: str) -> None:
    """Of a table whose first column has the place."""
    with html.thead(), html.tr():
        with html.th(scope="col"):
            html.span(t("Place")).classes("unseen")
        for name in names:
            html.th(name, scope="col")


class ListedResult(NamedTuple):
    id: int
    outcome: str
    is_void: bool
    played_at: int
    marks: str

    @staticmethod
    def of(t: Translator, club: Club, result: ClubResult) -> "ListedResult":
        outcome, marks = words.outcome(t, club, result), " · ".join(words.marks(t, club, result))
        return ListedResult(result.id, outcome, result.state is State.VOID, int(result.played_at), marks)

    def show(self) -> None:
        with html.a(href=f"?result={self.id}"):
            html.b(self.outcome).classes("void" if self.is_void else "")
            with html.span():
                described(html.time(), data_time=str(self.played_at))
                html.span(f" · {self.marks}")


class Ladder:
    def __init__(self, visit: ClubVisit, linked: bool) -> None:
        """Only for members are the names `linked` to their pages."""
        self._live, self._linked, self._own, t = visit.live, linked, 0, visit.t
        html.h2(t("Ladder"))
        with described(html.table(), aria_label=t("Ladder")).classes("sheet ladder"):
            headings(t, t("Name"), t("Rating"), t("Won–lost"))
            body = html.tbody()
        self._rows = Paged(visit.tab, "ladder", body, self._show_row)
        self._note = label("p", "small")
        self._note.text = t(
            "Everyone starts at 1500, and has a place after {n} rated matches.", n=RANKED_FROM
        )
        self._resting = label("p", "small")
        self._resting.text = t("Whoever has not played for a year keeps their rating, but has no place.")

    def update(self, own: int = 0) -> None:
        rows, self._own = self._live.ladder, own
        self._rows.fill(rows, next((row for row in rows if row.member == own), None))
        self._note.visible = any(not (row.place or row.is_resting) for row in rows)
        self._resting.visible = any(row.is_resting for row in rows)

    def _show_row(self, row: LadderRow) -> None:
        html.td(str(row.place or ""))
        with html.th("" if self._linked else row.name, scope="row") as name:
            if self._linked:
                member_link(row.member, row.name)
        if row.member == self._own:
            name.classes("own")
        html.td(str(row.rating)).classes("" if row.place or row.is_resting else "unranked")
        html.td(f"{row.wins}–{row.losses}")


def member_options(t: Translator, club: Club, but: int = 0, also: Iterable[int] = ()) -> dict[int, str]:
    """By name, after one for nobody."""
    numbers = {*(one.number for one in club.present), *also} - {0, but}
    names = {number: words.name_of(t, club, number) for number in numbers}
    return {0: t("Choose…")} | {one: names[one] for one in sorted(names, key=lambda one: folded(names[one]))}
