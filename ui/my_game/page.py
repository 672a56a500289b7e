"""The page My game. It shows the grades that the browser has, and adds those that it lacks."""

from functools import partial

from nicegui import html

from gin.core.message import Problem
from storage.browser import grades
from storage.browser.career import milestones_of
from storage.browser.document import Unreadable
from storage.browser.grades import Grades
from storage.browser.history import Entry
from storage.replays import in_thread
from storage.store import StoreError
from ui.my_game.findings import Findings, HabitFindings, Person, by_person, findings_of
from ui.my_game.grading import Grader
from ui.my_game.habits import show_habits
from ui.my_game.milestones import show_milestones
from ui.my_game.statistics import StatisticsPanel
from ui.my_game.strength import show_luck, show_strength
from ui.shell.feature import Features, Kept
from ui.shell.fields import Choice
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import ProgressLine, button, link_button, page_frame
from ui.table import lifetime

_AT_ONCE = 10  # matches between two saves
_MOST_PEOPLE = 30


class MyGamePage:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, self._features, t = tab, tab.t, tab.site.shared(Features), tab.t
        self._entries: dict[str, Entry] = {}
        self._kept: list[Kept] = []
        self._grades: Grades = {}
        self._earlier = b""  # the totals, packed
        self._person = tab.query.get("who", "")
        with page_frame(tab, t("My game"), "wide my-game"):
            with html.nav().classes("buttons"):
                for path, name in (("/study", t("Study")), ("/history", t("History"))):
                    if self._features.serves(path):
                        link_button(name, path)
            self._trouble = Section(self._show_trouble, "panel")
            self._people = Section(self._show_people, "panel")
            with html.div().classes("columns"):
                with html.div():
                    with html.div().classes("panel"):
                        self._strength = Section[tuple[str, Findings]](lambda shown: show_strength(t, *shown))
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
        tab = self._tab
        await self._features.catch_up(tab)
        self._entries = {key: entry for key, entry in (await tab.browser.history()).items() if entry}
        self._earlier = await lifetime.earlier(tab)
        for kept in filter(None, (feature.kept for feature in self._features.all)):
            try:
                self._kept += await kept(tab)
            except StoreError as error:
                tab.complain(error)
        await self._add({})
        jobs, new = Grader(tab, self._entries).jobs(self._grades, self._kept), dict[str, grades.Graded]()
        for done, job in enumerate(jobs, 1):
            self._progress.show((done - 1) / len(jobs))
            try:
                new = {**grades.merged(new, await job())}
            except Problem as problem:  # the next visit tries again
                self._trouble.show((self._t.say(problem.message), False))
            if done % _AT_ONCE == 0 or done in (_AT_ONCE // 2, len(jobs)):
                await self._add(new)
                new = {}
        self._progress.show(None)

    async def _add(self, new: Grades) -> None:
        try:
            self._grades = await grades.DOCUMENT.update(
                self._tab.browser, lambda old: grades.merged(old, new)
            )
        except StoreError as problem:
            self._grades = grades.merged(self._grades, new)
            self._trouble.show((self._t.say(problem.message), isinstance(problem, Unreadable)))
        await self._show()

    async def _show(self) -> None:
        people = await in_thread(partial(by_person, self._grades, self._tab.preferences.name))
        listed = tuple(people)[:_MOST_PEOPLE]
        person = next((one for one in listed if _spelled(one) == self._person), next(iter(listed), None))
        self._people.show((listed, person) if listed and listed != (None,) else None)
        has_history, paths = self._features.serves("/history"), [one.path for one in self._kept]
        reviewable = {*(self._entries if has_history else ()), *paths} if self._features.reviews else ()
        found = await in_thread(partial(findings_of, people.get(person, {}), reviewable))
        self._strength.show((self._name(person), found))
        self._habits.show(found.habits or None)
        self._luck.show(found if found.hands else None)
        self._against_the_computer.visible = person is None
        if person is None:
            career = await lifetime.of(self._tab, self._entries, self._earlier)
            self._statistics.show(career.figures, career.is_whole)
        self._milestones.show(career.milestones if person is None else milestones_of(self._entries, person))

    def _name(self, person: Person) -> str:
        t = self._t
        return t("Player {seat}", seat=person) if isinstance(person, int) else person or t("You")

    def _show_people(self, shown: tuple[tuple[Person, ...], Person]) -> None:
        def choose() -> None:
            self._person = _spelled(people[choice.value])
            self._tab.set_query(who=self._person)
            self._tab.spawn(self._show())

        people, chosen = shown
        names = dict(enumerate(map(self._name, people)))
        choice = Choice(self._t("Whose game"), names, people.index(chosen), choose)

    def _show_habits(self, habits: tuple[HabitFindings, ...]) -> None:
        show_habits(self._t, habits, self._features.serves("/puzzles"))

    def _show_trouble(self, trouble: tuple[str, bool]) -> None:
        async def start_afresh() -> None:
            await self._tab.browser.set_aside(grades.DOCUMENT.key)
            self._tab.go("/my-game")

        html.p(trouble[0], role="alert")
        if trouble[1]:
            html.p(
                self._t("If you start afresh, they are set aside in this browser, and backups include them.")
            )
            button(self._t("Start afresh"), self._tab.once(start_afresh))


def _spelled(person: Person) -> str:
    """For the address. No name begins with a space."""
    return f" {person}" if isinstance(person, int) else person or ""
