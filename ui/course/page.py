"""The list of the lessons, and the ways to practise."""

from nicegui import html

from gin.coach.course import Rule
from gin.core.rules import STANDARD
from storage.documents.course import Course
from ui.course.progress import progress
from ui.shell.feature import Features, Suggestion
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import link_button, page_frame, subtitled
from ui.text.course_words import TITLES, rules_under


def course_page(tab: Tab) -> None:
    t, serves = tab.t, tab.site.shared(Features).serves
    others = {
        "/course/memory": (t("Remember the cards"), t("The discards, and what your opponent took")),
        "/puzzles": (t("Puzzles"), t("One decision at a time, your own mistakes first")),
        "/daily": (t("Daily deals"), t("The same deals for everyone. Can you beat Expert?")),
        "/analysis": (t("Analysis"), t("Set up any position, and see what each move is worth")),
        "/learn": (t("Learn to play"), t("One guided hand, for a first game")),
    }

    def show(course: Course) -> None:
        html.h2(t("Five rules of thumb"))
        for number, (rule, words) in enumerate(rules_under(STANDARD).items(), 1):
            look = "primary" if rule is course.next_lesson else ""
            made = link_button(f"{number}. {t.say(TITLES[rule])}", f"/course/{rule}", f"mode row {look}")
            subtitled(made, f"✓ {t('Finished')}" if rule in course.done else t.say(words))

    async def start() -> None:
        lessons.show(await progress(tab))

    with page_frame(tab, t("Course"), "wide"), html.div().classes("columns"):
        lessons = Section(show, "panel")
        with html.div().classes("panel"):
            html.h2(t("Practice"))
            for path, (name, about) in others.items():
                if serves(path):
                    subtitled(link_button(name, path, "mode row"), about)
    lessons.show(Course(format=1))
    tab.when_ready(start)


async def next_lesson(tab: Tab) -> list[Suggestion]:
    t, rule = tab.t, (await progress(tab)).next_lesson
    if rule is None:
        return [Suggestion(t("Remember the cards"), t("A short drill"), "/course/memory")]
    return [Suggestion(t("Lesson {n}", n=list(Rule).index(rule) + 1), t.say(TITLES[rule]), f"/course/{rule}")]
