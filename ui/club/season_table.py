"""A season's table, as the club's page, the projector, paper and a spreadsheet have it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from gin.club import calendar
from gin.club.event import Event
from gin.club.season import EveningScore, Season, SeasonRow, champions, scores_of, season_table
from gin.core.message import Plural
from ui.club import words
from ui.club.cache import shared
from ui.club.grid import cells_of
from ui.club.sheet_files import Cell, Sheet
from ui.club.visit import ClubVisit
from ui.text import Translator


class SeasonTable(NamedTuple):
    season: Season
    evenings: list[Event]
    rows: list[SeasonRow]
    names: list[str]  # of the rows

    def cells(self, t: Translator, shown: Sequence[int], most: int | None = None) -> str:
        """With the columns of those evenings."""
        days = (t.day(day, "MMMd") for index in shown if (day := self.evenings[index].day))
        head = [t("Place"), t("Name"), t("Wins"), t("Margin"), t("Came"), *days]
        rows = (
            [
                *(
                    str(row.place),
                    name,
                    words.wins(row.total.wins),
                    words.margin(row.total.margin),
                    str(row.attended),
                ),
                *(_cell(row.evenings[index], index in row.dropped) for index in shown),
            ]
            for row, name in zip(self.rows[:most], self.names, strict=False)
        )
        return cells_of(head, rows)

    def sheet(self, t: Translator) -> Sheet:
        titles = (f"{one.day} {title}" for one in self.evenings for title in (t("Wins"), t("Margin")))
        rows: list[list[Cell]] = [
            [
                row.place,
                name,
                *row.total,
                row.attended,
                *(cell for one in row.evenings for cell in one or ("", "")),
            ]
            for row, name in zip(self.rows, self.names, strict=True)
        ]
        return Sheet(t("Season"), [t("Place"), t("Name"), t("Wins"), t("Margin"), t("Came"), *titles], rows)

    def champions(self, t: Translator, now: float) -> str:
        """Empty until it is finished."""
        first = champions(self.rows) if self.season.is_finished(now) else []
        names = [name for row, name in zip(self.rows, self.names, strict=True) if row.member in first]
        return (
            t.say(Plural("Champion: {names}", "Champions: {names}", len(names), names=", ".join(names)))
            if names
            else ""
        )


def _cell(score: EveningScore | None, is_dropped: bool) -> str:
    if score is None:
        return "–"
    return (
        f"({words.wins(score.wins)})\n({words.margin(score.margin)})"
        if is_dropped
        else f"{words.wins(score.wins)}\n{words.margin(score.margin)}"
    )


def table_of(visit: ClubVisit, season: Season) -> SeasonTable:
    live, club, t = visit.live, visit.club, visit.t
    evenings = shared(
        live, ("evenings", season.number), (club.revision,), partial(calendar.evenings_of, club, season)
    )
    people = shared(
        live, "people", (club.revision,), lambda: [(one.name, one.role) for one in club.members.values()]
    )

    def make() -> SeasonTable:
        scores = [shared(live, ("scores", one.number), (one,), partial(scores_of, one)) for one in evenings]
        rows = season_table(scores, season.best, calendar.only_guests(club, evenings))
        return SeasonTable(season, evenings, rows, [words.name_of(t, club, row.member) for row in rows])

    return shared(live, ("season", season.number, t), (season, evenings, people), make)


def about(t: Translator, season: Season) -> str:
    said = [
        t("{first} to {last}.", first=t.day(season.first, "yMMMd"), last=t.day(season.last, "yMMMd")),
        t("Places go by wins, then by the margin of points."),
    ]
    if season.best:
        best = Plural(
            "Each member's best evening counts. The others are in brackets.",
            "Each member's best {n} evenings count. The others are in brackets.",
            season.best,
        )
        said.append(t.say(best))
    return " ".join(said)
