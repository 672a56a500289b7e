"""A round, an event, a season and the ladder, as they are printed and downloaded."""

from collections.abc import Sequence

from nicegui import html

from gin.club.event import Event, Form
from gin.club.season import Season
from gin.club.standings import standings
from ui.club import season_table, spreadsheets, words
from ui.club.events import boards, progress
from ui.club.events.progress import EventMatch, Stage
from ui.club.grid import Grid, cells_of
from ui.club.sheet_files import Cell, Sheet
from ui.club.visit import ClubVisit
from ui.shell.sections import table
from ui.text import Translator

_EVENINGS_ACROSS = 5  # columns that fit a page beside the names and the sums
_HANDS_ON_A_SLIP, _HANDS_IN_A_ROW = 8, 10


def _heading(visit: ClubVisit, title: str, *lines: str) -> None:
    html.h2(title)
    html.p(" · ".join(filter(None, (visit.club.name, *lines))))


def _day(t: Translator, event: Event) -> str:
    return t.day(event.day) if event.day else ""


def show_round(visit: ClubVisit, event: Event) -> None:
    t, number = visit.t, min((round_ for round_, _ in event.open), default=len(event.rounds))
    lines = [one for one in boards.matches(visit, event) if one.round == number]
    name = progress.round_name(t, event, number)
    _heading(visit, f"{event.terms.name}: {name}", _day(t, event))
    rows = [
        [str(one.table), *one.names] if one.pairing.is_a_match else ["", ", ".join(one.names), one.note]
        for one in lines
    ]
    table([t("Table"), t("Player"), t("Opponent")], rows).classes("pairs")
    html.p(progress.limit_of(t, event))
    with html.div().classes("slips"):
        for line in lines:
            if line.pairing.is_a_match:
                _show_slip(t, event, name, line)


def _show_slip(t: Translator, event: Event, round_name: str, line: EventMatch) -> None:
    hands = range(1, (event.terms.hands or _HANDS_ON_A_SLIP) + 1)
    with html.div().classes("slip"):
        html.h3(f"{t('Table {n}', n=line.table)} · {round_name}")
        for start in range(0, len(hands), _HANDS_IN_A_ROW):
            some = hands[start : start + _HANDS_IN_A_ROW]
            rows = [[name, *[""] * (len(some) + 1)] for name in line.names]
            table([t("Name"), *map(str, some), t("Total")], rows)


def _standings(visit: ClubVisit, event: Event) -> Sheet:
    t = visit.t
    rows: list[tuple[Cell, ...]] = [
        (one.place or "", words.name_of(t, visit.club, one.member), one.wins, one.margin)
        for one in standings(event)
    ]
    return Sheet(t("Standings"), [t("Place"), t("Name"), t("Wins"), t("Margin")], rows)


def _all_matches(visit: ClubVisit, event: Event) -> list[EventMatch]:
    return progress.matches(visit.t, visit.club, event, visit.live.scores, visit.now, latest=None)


def event_sheets(visit: ClubVisit, event: Event) -> list[Sheet]:
    t = visit.t

    def row(line: EventMatch) -> Sequence[Cell]:
        first, second = [*line.names, "", ""][:2]
        is_counted = line.result and line.result.is_public and line.score
        points: list[Cell] = [*map(int, line.score.split("–"))] if is_counted else ["", ""]
        return line.round, line.table or "", first, second, *points, line.note

    head = [
        t("Round"),
        t("Table"),
        t("Player"),
        t("Opponent"),
        t("Points"),
        t("Opponent's points"),
        t("Notes"),
    ]
    return [_standings(visit, event), Sheet(t("Matches"), head, [*map(row, _all_matches(visit, event))])]


def _in_print(line: EventMatch) -> str:
    """With its note, unless the points tell it all."""
    is_plain = line.stage is Stage.DONE and line.result and not line.result.reason
    return line.score if line.score and is_plain else " · ".join(filter(None, (line.score, line.note)))


def show_event(visit: ClubVisit, event: Event) -> None:
    t, lines = visit.t, _all_matches(visit, event)
    _heading(visit, event.terms.name, _day(t, event), progress.status(t, visit.club, event, visit.now))
    rows = (
        [
            str(one.place or ""),
            words.name_of(t, visit.club, one.member),
            words.wins(one.wins),
            words.margin(one.margin),
        ]
        for one in standings(event)
    )
    Grid(t("Standings"), cells_of([t("Place"), t("Name"), t("Wins"), t("Margin")], rows))
    for number in sorted({one.round for one in lines}):
        with html.div().classes("part"):
            html.h3(t("Matches") if event.form is Form.LEAGUE else progress.round_name(t, event, number))
            matches = [
                [*[*one.names, ""][:2], _in_print(one)] for one in lines if one.round == number and one.names
            ]
            table([t("Player"), t("Opponent"), t("Result")], matches).classes("pairs results-of-a-round")


def season_sheets(visit: ClubVisit, season: Season) -> list[Sheet]:
    """With every match of its evenings."""
    t, found = visit.t, season_table.table_of(visit, season)
    evenings = [(one, event_sheets(visit, one)[1]) for one in found.evenings]
    rows = [(str(one.day), *row) for one, sheet in evenings for row in sheet.rows]
    return [
        found.sheet(t),
        *(Sheet(sheet.title, [t("Date"), *sheet.head], rows) for _, sheet in evenings[:1]),
    ]


def show_season(visit: ClubVisit, season: Season) -> None:
    t, found = visit.t, season_table.table_of(visit, season)
    _heading(visit, season.name, found.champions(t, visit.now))
    html.p(season_table.about(t, season))
    for start in range(0, len(found.evenings), _EVENINGS_ACROSS):
        with html.div().classes("part season"):
            Grid(t("Season"), found.cells(t, range(len(found.evenings))[start:][:_EVENINGS_ACROSS]))


def show_ladder(visit: ClubVisit) -> None:
    t, sheet = visit.t, spreadsheets.standings(visit.t, visit.live.ladder)
    _heading(visit, t("Ladder"), t.day(visit.tab.now.date()))
    Grid(t("Ladder"), cells_of(sheet.head, ([*map(str, row)] for row in sheet.rows)))
