"""An event's page. A player sees their match, and an organiser the round's sheet."""

from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.club import running
from gin.club.event import Event, EventTerms, Form, Venue
from gin.rooms.room import Fixture
from ui.club import challenging, pad_link, results, words
from ui.club.events import boards, organising, progress
from ui.club.events.desk import Desk
from ui.club.events.progress import EventMatch, Stage
from ui.club.events.round_clock import RoundClock
from ui.club.grid import Grid
from ui.club.unsettled import show_unsettled
from ui.club.visit import ClubVisit
from ui.shell import rules
from ui.shell.clocks import show_clock
from ui.shell.dialogs import confirm, dialog
from ui.shell.fields import Choice
from ui.shell.sections import Section
from ui.shell.widgets import button, described, label, link_button, page_frame, small_print


class _Own(NamedTuple):
    """What the event has for this member now."""

    may_sign_up: bool = False
    matches: tuple[EventMatch, ...] = ()  # without their running scores, so that the buttons stay
    still_to_play: tuple[int, ...] = ()  # in a league
    note: str = ""


class EventPage:
    def __init__(self, visit: ClubVisit, number: int) -> None:
        self._visit, self._tab, self._t, self._number, t = visit, visit.tab, visit.t, number, visit.t
        self._round = 0  # that was chosen; otherwise the latest is shown
        visit.follow_scores()
        name = visit.club.event(number).terms.name
        with page_frame(visit.tab, name, "wide", (t("To the club"), visit.path)):
            with html.div().classes("columns"):
                with html.div():
                    with html.div().classes("panel"):
                        self._status, self._day = (
                            described(label("h2"), aria_live="polite"),
                            label("p", "small"),
                        )
                        self._clock = RoundClock(visit)
                        self._own = Section(self._show_own)
                        self._tools = Section(self._show_tools, "buttons")
                    with html.div().classes("panel") as self._matches:
                        self._rounds = Section(self._show_rounds)
                        self._list = (
                            visit.tab.own(Desk(visit, number))
                            if visit.organises
                            else boards.Pairings(self._tab, linked=True)
                        )
                with html.div():
                    with html.div().classes("panel") as self._players:
                        self._title = label("h2")
                        self._standings = boards.Standings(self._tab)
                    self._terms = Section(self._show_terms, "panel")
            self._grid = Section(self._show_grid, "panel")

    @property
    def _event(self) -> Event:
        return self._visit.club.event(self._number)

    def update(self) -> None:
        visit, t, now = self._visit, self._t, self._visit.now
        if visit.club.events[self._number].deleted:
            return self._tab.browser.tell("replacePage", visit.path)
        event, me = self._event, visit.club.member(visit.key).number
        lines, is_over, rounds = boards.matches(visit, event), event.is_over(now), len(event.rounds)
        self._status.text = progress.status(t, visit.club, event, now)
        self._day.text = " · ".join(
            [*([t.day(event.day)] if event.day else []), progress.venue_name(t, event.terms.venue)]
        )
        self._clock.update(event)
        self._own.show(self._own_part(event, lines, me))
        self._tools.show(bool(event.current and not is_over) if visit.organises else None)
        self._rounds.show(
            (rounds, event.form, min((number for number, _ in event.open), default=rounds))
            if rounds
            else None
        )
        shown = 0 if event.form is Form.LEAGUE else self._round
        if isinstance(self._list, Desk):
            self._list.update([one for one in lines if shown in (0, one.round)])
        else:
            self._matches.visible = self._list.follow(visit, event, shown)
        self._players.visible = bool(rounds or (event.entrants and not visit.organises))
        self._title.text = t("Standings") if rounds else t("Players")
        self._standings.follow(visit, event, me)
        self._standings.table.classes(add=None if rounds else "entries", remove="entries" if rounds else None)
        self._grid.show(boards.who_has_played_whom(visit, event))
        return self._terms.show((event.terms, me in event.active and not is_over))

    def _own_part(self, event: Event, lines: list[EventMatch], me: int) -> _Own | None:
        own = [one._replace(score="", note="") for one in lines if me in one.pairing.players]
        if self._visit.organises:  # whose list has all but the way to a table
            if not event.rounds or (event.terms.venue is Venue.CARDS and event.form is not Form.LEAGUE):
                return None
            own = [one._replace(versions=()) for one in own]
        if me not in event.active or event.is_over(self._visit.now):
            unsettled = tuple(one for one in own if one.versions)
            return _Own(event.takes_entries(self._visit.now), unsettled)
        if not event.rounds:
            return _Own(note=self._t("You are signed up."))
        if event.form is Form.LEAGUE:
            return _Own(
                matches=tuple(one for one in own if one.stage is not Stage.DONE),
                still_to_play=tuple(one for one in event.active if event.free_leg(me, one)),
            )
        current = tuple(one for one in own if one.round == len(event.rounds) or one.stage is not Stage.DONE)
        if current or event.form is Form.KNOCKOUT:
            return _Own(matches=current)
        return _Own(note=self._t("You play from the next round on."))

    def _show_tools(self, has_a_round: bool) -> None:
        visit, t = self._visit, self._t
        button(t("Organise"), partial(organising.show_menu, visit, self._number))
        if has_a_round:
            link_button(t("Print this round"), f"{visit.path}?print=round&event={self._number}")

    def _show_grid(self, cells: str) -> None:
        html.h2(title := self._t("Who has played whom"))
        Grid(title, cells)
        small_print(self._t("In each row, 1 is a win and 0 a loss. The columns have the players' numbers."))

    def _show_own(self, own: _Own) -> None:
        visit, t, me = self._visit, self._t, self._visit.club.member(self._visit.key).number
        if own.may_sign_up:
            enter = partial(
                visit.ask, lambda club, key: running.entered(club, key, self._number, [me], visit.now)
            )
            button(t("Sign up"), enter, "" if visit.organises else "primary large")
        if own.note:
            html.p(own.note)
        for match in own.matches:
            self._show_match(match, me)
        if own.still_to_play:
            html.h3(t("Still to play"))
        for other in own.still_to_play:
            button(words.name_of(t, visit.club, other), partial(self._play, me, other))

    def _show_match(self, line: EventMatch, me: int) -> None:
        visit, t, (first, second, table) = self._visit, self._t, line.pairing
        if line.pairing.is_a_bye:
            html.p(t("You have a bye in this round, which counts as a win."))
        elif line.versions:
            show_unsettled(visit, line.versions)
        elif line.stage not in (Stage.DONE, Stage.UNSETTLED):
            name = line.names[first == me]
            html.h3(
                t("Table {n}: you play {name}", n=line.table, name=name)
                if line.table
                else t("You play {name}", name=name)
            )
            if table and line.stage is not Stage.STUCK:
                link_button(t("Go to the table"), f"/room/{table}", "primary")
            elif line.table and not table and self._event.terms.venue is not Venue.CARDS:
                seat = partial(organising.seat_again, visit, Fixture(self._number, line.round), line.pairing)
                button(t("Open a table"), self._tab.once(seat))
            self._with_real_cards(Fixture(self._number, line.round), (first, second))

    def _with_real_cards(self, fixture: Fixture, players: tuple[int, int]) -> None:
        if self._event.terms.venue is Venue.ONLINE:
            return
        with html.div().classes("buttons"):
            if address := pad_link.address(self._visit, fixture, players):
                link_button(self._t("Keep score on the pad"), address)
            button(self._t("Enter the result"), partial(results.enter, self._visit, fixture, players))

    def _play(self, me: int, other: int) -> None:
        visit, t = self._visit, self._t
        with dialog(self._tab, t("You play {name}", name=words.name_of(t, visit.club, other))):
            if self._event.terms.venue is not Venue.CARDS:
                button(
                    t("Challenge them online"),
                    partial(challenging.challenge, visit, other, self._number),
                    "primary",
                )
            self._with_real_cards(Fixture(self._number, self._event.leg_for_cards(me, other)), (me, other))

    def _show_rounds(self, shown: tuple[int, Form, int]) -> None:
        """It begins with the earliest round that has an open match."""
        (rounds, form, self._round), t = shown, self._t

        def choose() -> None:
            if isinstance(self._list, Desk) and self._list.has_unsaved_points:
                self._tab.notify(t("The points that were not saved are gone."))
            self._round = choice.value
            self.update()

        html.h2(t("Matches") if form is Form.LEAGUE else t("Pairings"))
        if rounds > 1:
            names = {n: progress.round_name(t, self._event, n) for n in range(1, rounds + 1)}
            choice = Choice(t("Round"), names, self._round, choose)

    def _show_terms(self, shown: tuple[EventTerms, bool]) -> None:
        (_, may_withdraw), visit, t, event = shown, self._visit, self._t, self._event
        html.h2(progress.form_name(t, event.form))
        if event.terms.until:
            with html.p(t("Last day") + ": "):
                described(html.time(), data_time=str(event.terms.until))
        if event.form is Form.KNOCKOUT and not event.has_earlier_places:
            small_print(t("Those who lose in the same round share a place."))
        else:
            small_print(
                t("Places go by wins, then by the margin of points, then by the match between the two.")
            )
        if limit := progress.limit_of(t, event):
            html.p(limit)
        rules.show_rules(t, event.terms.rules)
        show_clock(t, event.terms.speed if event.terms.venue is not Venue.CARDS else None)
        if may_withdraw:
            title, me = t("Withdraw from the event"), visit.club.member(visit.key).number
            withdraw = partial(
                visit.ask, lambda club, key: running.withdrawn(club, key, self._number, [me], visit.now)
            )

            def ask() -> None:
                confirm(
                    self._tab,
                    title,
                    words.about_withdrawing(t, self._event, me),
                    t("Yes, go ahead"),
                    withdraw,
                )

            button(title, ask, "quiet underlined")
