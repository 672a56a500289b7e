"""A lesson's page: its words, its table, and its end. The address keeps the step."""

import asyncio
from typing import Any

from nicegui import html, ui

from gin.coach.course import Rule
from gin.coach.lessons import QUESTIONS
from gin.core.rules import STANDARD
from storage.documents.course import Course
from ui.analysis.reason import show_question, show_reason
from ui.course import words
from ui.course.lesson import Lesson, LessonScreen
from ui.course.progress import note
from ui.shell.feature import Features
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label, link_button, page_frame
from ui.table.components import TableComponents
from ui.text.course_words import TITLES, rules_under


def lesson_page(rule: Rule, tab: Tab) -> object:
    step = tab.query.get("step", "")
    if step in map(str, range(QUESTIONS + 1)):
        return _Table(tab, rule, int(step))
    t = tab.t
    with (
        page_frame(tab, t.say(TITLES[rule]), "lesson-words", (t("Course"), "/course")),
        html.div().classes("panel"),
    ):
        if step == "done":
            _show_the_end(tab, rule)
        else:
            _show_the_words(tab, rule)
    return None


def _show_the_words(tab: Tab, rule: Rule) -> None:
    t = tab.t

    async def follow_the_rules() -> None:
        if words.differs(rule, tab.rules):
            own = rules_under(tab.rules).get(rule)
            house.text = (
                t("Under your house rules: {rule}", rule=own)
                if own
                else t("Under your house rules only gin ends a hand.")
            )
            house.visible = True

    for point in words.explanation(t, rule):
        html.p(point) if isinstance(point, str) else point.show(t)
    html.p(words.worth(t, rule)).classes("warning")
    house = label("p", "warning")
    house.visible = False
    if (step := tab.query.get("from", "")) in map(str, range(1, QUESTIONS + 1)):
        link_button(t("Back to question {n}", n=step), f"/course/{rule}?step={step}", "primary large")
    else:
        link_button(t("See an example"), f"/course/{rule}?step=0", "primary large")
    tab.when_ready(follow_the_rules)


def _show_the_end(tab: Tab, rule: Rule) -> None:
    t, later = tab.t, list(Rule)[list(Rule).index(rule) + 1 :]
    html.h2(t("Lesson finished"))
    html.p(t.say(rules_under(STANDARD)[rule])).classes("reason")
    if tab.site.shared(Features).serves("/computer"):
        link_button(t("Try it against the computer"), "/computer", "primary large")
    if later:
        link_button(t("Next lesson: {title}", title=TITLES[later[0]]), f"/course/{later[0]}")


class _Table:
    def __init__(self, tab: Tab, rule: Rule, step: int) -> None:
        self._tab, t = tab, tab.t
        ui.page_title(f"{t.say(TITLES[rule])} · Gin Rummy")
        self._table = table = TableComponents(tab)
        self._lesson = tab.own(Lesson(t, rule, step, table.dispatcher, self._refresh))
        self._noting: asyncio.Task[Any] | None = None
        with (
            table.root,
            described(html.section(), aria_label=t.say(TITLES[rule])).classes("review panel teaching"),
        ):
            with html.div().classes("stepper"):
                self._title = label("h2")
                self._onward = button(t("Continue"), kind="primary")
                self._to_the_rule = link_button(t("Back to the rule"), f"/course/{rule}", "icon icon-help")
            with html.div().classes("review-body") as self._body:
                self._section = Section(self._show)
        tab.when_ready(self._start)

    async def _start(self) -> None:
        self._refresh()

    def _refresh(self) -> None:
        tab, lesson = self._tab, self._lesson
        if lesson.step > QUESTIONS:
            tab.spawn(self._leave())
            return
        if lesson.is_done:
            self._noting = tab.spawn(note(tab, Course(format=1, done=(lesson.rule,))))
        tab.set_query(step=str(lesson.step))
        described(self._to_the_rule, data_go=f"/course/{lesson.rule}?from={lesson.step}")
        self._table.show(screen := lesson.screen())
        if isinstance(shown := screen.panel, LessonScreen):
            self._title.text, self._onward.visible = shown.title, bool(shown.onward)
            described(self._onward, data_action=shown.onward)
            self._section.show(shown)
            self._body.run_method("scrollTo", 0, 0)

    async def _leave(self) -> None:
        if self._noting:
            await self._noting  # which the page's end would cancel
        self._tab.browser.tell("replacePage", f"/course/{self._lesson.rule}?step=done")

    def _show(self, shown: LessonScreen) -> None:
        if shown.question:
            show_question(self._tab, shown.question)
        if shown.verdict:
            html.p(shown.verdict).classes("praise" if shown.is_right else "praise wrong")
        if shown.reason:
            show_reason(self._tab, shown.reason)
