"""An event's pairings and standings, on its page and on the projector."""

from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.club.event import Event, Form, Meeting
from gin.club.standings import standings
from gin.core.names import folded
from ui.club import words
from ui.club.cache import shared
from ui.club.events import progress
from ui.club.events.progress import EventMatch
from ui.club.grid import cells_of
from ui.club.lists import headings
from ui.club.visit import ClubVisit
from ui.shell.sections import PAGE, Paged
from ui.shell.tab import Tab
from ui.shell.widgets import described

_MOST_IN_A_GRID = 60


def matches(visit: ClubVisit, event: Event) -> list[EventMatch]:
    live, t = visit.live, visit.t
    make = partial(progress.matches, t, live.club, event, live.scores, visit.now)
    return shared(
        live, ("matches", event.number, t), (live.revision, live.scores, event.is_over(visit.now)), make
    )


class Pairings(Paged[EventMatch]):
    def __init__(self, tab: Tab, linked: bool, size: int = PAGE) -> None:
        """A result may be `linked` to its page."""
        super().__init__(tab, "pairings", html.ul().classes("pairings"), partial(_show_pairing, linked), size)

    def follow(self, visit: ClubVisit, event: Event, round_: int) -> bool:
        """Round 0 is a league's. Gives whether there are any."""
        self.fill(found := [one for one in matches(visit, event) if round_ in (0, one.round)])
        return bool(found)


def _show_pairing(linked: bool, match: EventMatch) -> None:
    result = match.result
    with html.a(href=f"?result={result.id}") if linked and result and result.is_public else html.div():
        html.i("" if not match.table else str(match.table) if match.pairing.is_a_match else "–")
        with html.div():
            with html.b():
                for place, name in enumerate(match.names):
                    if place:
                        html.span(" – ")
                    html.bdi(name)
            html.small(match.note)
        html.em(match.score)


def who_has_played_whom(visit: ClubVisit, league: Event) -> str | None:
    """The cells of its grid. The columns have the numbers of the rows. None if it would be too large."""
    t, club = visit.t, visit.club
    players = sorted(league.entrants, key=lambda one: folded(club.members[one].name))

    def cell(own: int, other: int) -> str:
        results = (
            league.counted.get(Meeting.of(leg, own, other)) for leg in range(1, league.terms.length + 1)
        )
        marks = [str(int(one.has_a_winner and one.winner == own)) for one in results if one]
        return "×" if own == other else ", ".join(marks)

    def make() -> str:
        rows = (
            [str(number), words.name_of(t, club, own), *(cell(own, other) for other in players)]
            for number, own in enumerate(players, 1)
        )
        return cells_of([t("Number"), t("Name"), *map(str, range(1, len(players) + 1))], rows)

    is_shown = league.form is Form.LEAGUE and league.rounds and len(players) <= _MOST_IN_A_GRID
    return shared(visit.live, ("grid", league.number, t), (club.revision,), make) if is_shown else None


class _Standing(NamedTuple):
    member: int
    place: int
    name: str
    note: str
    wins: float
    margin: int


class Standings(Paged[_Standing]):
    def __init__(self, tab: Tab, size: int = PAGE) -> None:
        t = tab.t
        with described(html.table(), aria_label=t("Standings")).classes("sheet standings") as table:
            headings(t, t("Name"), t("Wins"), t("Margin"))
            body = html.tbody()
        super().__init__(tab, "standings", body, _show_standing, size)
        self.table = table

    def follow(self, visit: ClubVisit, event: Event, own: int = 0) -> None:
        t, club = visit.t, visit.club

        def make() -> list[_Standing]:
            return [
                _Standing(
                    one.member,
                    one.place,
                    words.name_of(t, club, one.member),
                    t("withdrawn") if one.member in event.withdrawn else "",
                    one.wins,
                    one.margin,
                )
                for one in standings(event)
            ]

        rows = shared(visit.live, ("standings", event.number, t), (club.revision,), make)
        self.fill(rows, next((row for row in rows if row.member == own), None))


def _show_standing(row: _Standing) -> None:
    html.td(str(row.place or ""))
    with html.th(scope="row"):
        html.bdi(row.name)
        if row.note:
            html.small(f" {row.note}")
    html.td(words.wins(row.wins))
    html.td(words.margin(row.margin))
