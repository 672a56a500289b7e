"""An event's page. A player sees their match, and an organiser what the event is waiting for."""

from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.club import running
from gin.club.event import Event, EventTerms, Form
from gin.rooms.room import Fixture
from ui.club import challenging, pad_link, results, words
from ui.club.events import boards, organising, progress
from ui.club.events.progress import EventMatch, Stage
from ui.club.events.waiting import WaitingList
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
        with (
            page_frame(visit.tab, name, "wide", (t("To the club"), visit.path)),
            html.div().classes("columns"),
        ):
            with html.div():
                with html.div().classes("panel"):
                    self._status = described(label("h2"), aria_live="polite")
                    self._step = Section(self._show_step)
                    self._own = Section(self._show_own)
                self._waiting = WaitingList(visit, number)
                with html.div().classes("panel") as self._matches:
                    self._rounds = Section(self._show_rounds)
                    self._pairings = boards.Pairings(self._tab, linked=True)
            with html.div():
                with html.div().classes("panel") as self._players:
                    self._title = label("h2")
                    self._standings = boards.Standings(self._tab)
                self._terms = Section(self._show_terms, "panel")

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
        if visit.organises:
            may_start = event.has_a_further_round and not (event.open or is_over)
            self._step.show((rounds, may_start, len(event.active) < 2 and event.takes_entries(now)))
        self._waiting.show(lines if visit.organises else ())
        self._own.show(self._own_part(event, lines, me))
        self._rounds.show((rounds, event.terms))
        shown = 0 if event.form is Form.LEAGUE else self._round or rounds
        self._matches.visible = self._pairings.follow(visit, event, shown)
        self._players.visible = bool(event.entrants)
        self._title.text = t("Standings") if rounds else t("Players")
        self._standings.follow(visit, event, me)
        self._standings.table.classes(add=None if rounds else "entries", remove="entries" if rounds else None)
        return self._terms.show((event.terms, me in event.active and not is_over))

    def _own_part(self, event: Event, lines: list[EventMatch], me: int) -> _Own | None:
        own = [one._replace(score="", note="") for one in lines if me in one.pairing.players]
        if self._visit.organises:  # who has those under Waiting for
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

    def _show_step(self, shown: tuple[int, bool, bool]) -> None:
        (rounds, may_start, lacks_players), visit, t = shown, self._visit, self._t
        self._tab.browser.tell("screenChanged", False)
        add = partial(organising.add_players, visit, self._number)
        if may_start and not lacks_players:
            title = (
                t("Start the league")
                if self._event.form is Form.LEAGUE
                else t("Start round {n}", n=rounds + 1)
            )
            button(
                title,
                self._tab.once(partial(organising.start_the_round, visit, self._number, rounds)),
                "primary large",
            )
        with html.div().classes("buttons"):
            if lacks_players or not rounds:
                button(t("Add players"), add, "primary" if lacks_players else "")
            button(t("Organise"), partial(organising.show_menu, visit, self._number))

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
            elif line.table and not table:
                seat = partial(organising.seat_again, visit, Fixture(self._number, line.round), line.pairing)
                button(t("Open a table"), self._tab.once(seat))
            self._with_real_cards(Fixture(self._number, line.round), (first, second))

    def _with_real_cards(self, fixture: Fixture, players: tuple[int, int]) -> None:
        with html.div().classes("buttons"):
            if address := pad_link.address(self._visit, fixture, players):
                link_button(self._t("Keep score on the pad"), address)
            button(self._t("Enter the result"), partial(results.enter, self._visit, fixture, players))

    def _play(self, me: int, other: int) -> None:
        visit, t = self._visit, self._t
        with dialog(self._tab, t("You play {name}", name=words.name_of(t, visit.club, other))):
            button(
                t("Challenge them online"),
                partial(challenging.challenge, visit, other, self._number),
                "primary",
            )
            self._with_real_cards(Fixture(self._number, self._event.free_leg(me, other)), (me, other))

    def _show_rounds(self, _shown: object) -> None:
        t, event, self._round = self._t, self._event, 0

        def choose() -> None:
            self._round = choice.value
            self.update()

        html.h2(t("Matches") if event.form is Form.LEAGUE else t("Pairings"))
        if len(event.rounds) > 1:
            names = {n: progress.round_name(t, event, n) for n in range(1, len(event.rounds) + 1)}
            choice = Choice(t("Round"), names, len(event.rounds), choose)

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
        rules.show_rules(t, event.terms.rules)
        show_clock(t, event.terms.speed)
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
