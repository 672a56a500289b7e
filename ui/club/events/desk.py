"""An organiser's part of an event's page: one list, and under it the next step."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial

from gin.club import calendar
from gin.club.event import Event, Form
from gin.club.standings import has_ended
from ui.club.events import organising, planning
from ui.club.events.check_in import CheckIn
from ui.club.events.progress import EventMatch
from ui.club.events.round_sheet import RoundSheet
from ui.club.visit import ClubVisit
from ui.shell.sections import Section
from ui.shell.widgets import button, link_button


class Step(Enum):
    START = auto()
    SAVE = auto()
    ENTER = auto()  # a league's result
    REPEAT = auto()
    GO_ON = auto()  # to the evening that repeats this one


class Desk:
    def __init__(self, visit: ClubVisit, number: int) -> None:
        self._visit, self._number, self._is_saving = visit, number, False
        self._check_in = visit.tab.own(CheckIn(visit, number))
        self._sheet = visit.tab.own(RoundSheet(visit, number, self._offer_the_step))
        self._step = Section(self._show_step, "next-step")

    @property
    def _event(self) -> Event:
        return self._visit.club.events[self._number]

    @property
    def has_unsaved_points(self) -> bool:
        return self._sheet.is_changed

    def update(self, lines: Sequence[EventMatch]) -> None:
        event = self._event
        self._check_in.root.visible = not event.rounds and event.takes_entries(self._visit.now)
        if self._check_in.root.visible:
            self._check_in.update(event)
        self._sheet.show(event, lines)
        self._offer_the_step()

    def _offer_the_step(self) -> None:
        step = self._next_step()
        self._step.show((step, len(self._event.rounds)) if step else None)

    def _next_step(self) -> Step | None:
        event, now = self._event, self._visit.now
        if self._sheet.is_changed:
            return Step.SAVE
        if event.is_over(now):
            if not (event.day and event.rounds and has_ended(event, now)):
                return None
            return Step.GO_ON if calendar.next_of(self._visit.club, event) else Step.REPEAT
        if event.open:
            return Step.SAVE if self._sheet.has_fields and len(event.open) > len(event.waiting) else None
        if event.has_a_further_round:
            return Step.START
        return Step.ENTER if event.form is Form.LEAGUE else None

    def _show_step(self, shown: tuple[Step, int]) -> None:
        (step, rounds), visit, t, number = shown, self._visit, self._visit.t, self._number
        visit.tab.browser.tell("screenChanged", False)
        match step:
            case Step.SAVE:
                button(t("Save the results"), lambda: visit.tab.spawn(self._save()), "primary large")
            case Step.START:
                title = (
                    t("Start the league")
                    if self._event.form is Form.LEAGUE
                    else t("Start round {n}", n=rounds + 1)
                )
                button(
                    title,
                    visit.tab.once(partial(organising.start_the_round, visit, number, rounds)),
                    "primary large",
                )
            case Step.ENTER:
                button(
                    t("Enter a result"), partial(organising.choose_a_match, visit, number), "primary large"
                )
            case Step.REPEAT | Step.GO_ON:
                link_button(t("Print"), f"{visit.path}?print=event&event={number}")
                title = t("Repeat") if step is Step.REPEAT else t("To the next evening")
                button(title, visit.tab.once(partial(planning.repeat, visit, number)), "primary large")

    async def _save(self) -> None:
        if not self._is_saving:  # a second tap
            self._is_saving = True
            try:
                await self._sheet.save()
            finally:
                self._is_saving = False
