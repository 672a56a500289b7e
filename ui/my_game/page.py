"""The page My game. It shows the grades that the player has, and adds those that they lack."""

from contextlib import suppress
from functools import partial

from nicegui import html
from pydantic import TypeAdapter

from gin import RecordError, View
from gin.core.message import Problem
from gin.players.finished import ME, FinishedMatch
from gin.players.people import NAMELESS
from gin.rooms.tokens import public_id
from storage.db.documents import set_aside
from storage.documents import grades
from storage.documents.document import Unreadable
from storage.documents.grades import Grades
from storage.live.device import NO_COOKIES
from storage.replays import in_thread
from ui.my_game.findings import Findings, HabitFindings, Shown
from ui.my_game.grading import grade
from ui.my_game.habits import show_habits
from ui.my_game.milestones import show_milestones
from ui.my_game.reports import PersonsReport, Reports, reports_of
from ui.my_game.statistics import StatisticsPanel
from ui.my_game.strength import show_luck, show_strength
from ui.shell.feature import Features
from ui.shell.fields import Choice
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import ProgressLine, link_button, page_frame
from ui.text import as_a_sentence

_AT_ONCE = 10  # matches between two saves
_REPORTS = TypeAdapter(Reports)


class MyGamePage:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, self._features, t = tab, tab.t, tab.site.shared(Features), tab.t
        self._reports = Reports([], [])
        self._hands: dict[Shown, View] = {}  # of the examples
        self._person = tab.query.get("who", "")
        with page_frame(tab, t("My game"), "wide my-game"):
            with html.nav().classes("buttons"):
                for path, name in (
                    ("/course", t("Course")),
                    ("/history", t("History")),
                    ("/me", t("My devices")),
                ):
                    if self._features.serves(path):
                        link_button(name, path)
            self._trouble = Section[str](lambda text: html.p(text, role="alert"), "panel")
            self._people = Section(self._show_people, "panel")
            with html.div().classes("columns"):
                with html.div():
                    with html.div().classes("panel"):
                        self._strength = Section[tuple[str, Findings]](
                            lambda shown: show_strength(t, *shown, self._features.serves)
                        )
                        self._progress = ProgressLine(t("The coach is going through your matches…"))
                    self._habits = Section(self._show_habits, "panel")
                with html.div():
                    self._luck = Section(partial(show_luck, t), "panel")
                    with html.div().classes("panel") as self._against_the_computer:
                        html.h2(t("Against the computer"))
                        self._statistics = StatisticsPanel(t)
                    self._milestones = Section(partial(show_milestones, t), "panel")
        self._progress.show(0)
        tab.when_ready(self._start)

    async def _start(self) -> None:
        tab, new = self._tab, dict[str, grades.Graded]()
        if not tab.device.has_cookies:
            self._trouble.show(self._t.say(NO_COOKIES))
        await self._load()
        self._statistics.show((await tab.ledger.career()).figures)
        for done, match_id in enumerate(ungraded := self._reports.ungraded, 1):
            self._progress.show((done - 1) / len(ungraded))
            try:
                new |= await grade(tab, match_id)
            except Problem as problem:  # the next visit tries again
                self._trouble.show(as_a_sentence(self._t.say(problem.message)))
            if done % _AT_ONCE == 0 or done in (_AT_ONCE // 2, len(ungraded)):
                await grades.DOCUMENT.update(tab.device, partial(grades.merged, new))
                await self._load()
                new = {}
        self._progress.show(None)

    async def _grades(self) -> Grades:
        """They can be worked out again, so what cannot be read makes way."""
        try:
            return await grades.DOCUMENT.update(self._tab.device)
        except Unreadable:
            await self._tab.device.change(partial(set_aside, name=grades.DOCUMENT.key))
            return {}

    async def _load(self) -> None:
        ledger = self._tab.ledger
        name = (await self._tab.device.known()).name or self._tab.preferences.name

        async def add_up(matches: list[FinishedMatch]) -> Reports:
            return await in_thread(
                partial(reports_of, matches, await ledger.people(), await self._grades(), name)
            )

        self._reports = await ledger.sums(f"my game {public_id(name)}", _REPORTS, add_up)
        await self._show()

    @property
    def _chosen(self) -> PersonsReport:
        people = self._reports.people
        return next((one for one in people if _spelled(one) == self._person), people[0])

    async def _look_up(self, example: Shown) -> None:
        with suppress(RecordError, IndexError):
            _, match = await self._tab.ledger.replay(example.match)
            there = await in_thread(partial(match.rewound, example.example.hand, example.example.step))
            self._hands[example] = there.view(there.hand.turn)

    async def _show(self) -> None:
        people, shown = self._reports.people, self._chosen
        choices = tuple((_spelled(one), self._name(one)) for one in people)
        self._people.show((choices, people.index(shown)) if [one.person for one in people] != [ME] else None)
        self._strength.show((self._name(shown), shown.findings))
        self._luck.show(shown.findings if shown.findings.hands else None)
        self._against_the_computer.visible = shown.person == ME
        self._milestones.show(shown.milestones)
        for example in (one for habit in shown.findings.habits for one in habit.examples):
            if example.match and example not in self._hands:
                await self._look_up(example)
        if shown is self._chosen:
            self._habits.show(shown.findings.habits or None)

    def _name(self, report: PersonsReport) -> str:
        t = self._t
        return (
            t("Player {seat}", seat=report.person) if report.person in NAMELESS else report.name or t("You")
        )

    def _show_people(self, shown: tuple[tuple[tuple[str, str], ...], int]) -> None:
        def choose() -> None:
            self._person = people[choice.value][0]
            self._tab.set_query(who=self._person)
            self._tab.spawn(self._show())

        people, chosen = shown
        choice = Choice(self._t("Whose game"), dict(enumerate(name for _, name in people)), chosen, choose)

    def _show_habits(self, habits: tuple[HabitFindings, ...]) -> None:
        if not (self._features.serves("/history") and self._features.reviews):
            habits = tuple(one._replace(examples=()) for one in habits)
        show_habits(self._t, habits, self._hands, self._features.serves)


def _spelled(report: PersonsReport) -> str:
    """For the address. No name begins with a space."""
    return f" {report.person}" if report.person in NAMELESS else report.name
