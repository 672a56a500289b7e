"""The one entry to the daily deals, the puzzles and the analysis."""

from nicegui import html, ui

from gin.coach.daily import DEALS
from gin.core.message import Problem
from storage.documents import days
from ui.shell.feature import Features
from ui.shell.tab import Tab
from ui.shell.widgets import entry, label, link_button, page_frame
from ui.study.daily import streak_in_words


def build(tab: Tab) -> None:
    t = tab.t

    def panel(title: str, about: str, words: str, path: str) -> ui.element:
        made: ui.element = html.div().classes("panel")
        with made, entry() as text:
            with text:
                html.h2(title)
                html.span(about)
            link_button(words, path, "primary")
        return made

    with page_frame(tab, t("Study"), back=tab.site.shared(Features).above(t)):
        about = t("The same {n} deals for everyone. Can you beat Expert?", n=DEALS)
        with panel(t("Daily deals"), about, t("Play"), "/daily"):
            daily = label("p", "reason")
        panel(t("Puzzles"), t("One decision at a time, your own mistakes first"), t("Solve"), "/puzzles")
        about = t("Set up any position, and see what each move is worth")
        panel(t("Analysis"), about, t("Set up"), "/analysis")

    async def show_the_day() -> None:
        try:
            results, day = await days.DOCUMENT.update(tab.device), tab.site.now.date()
        except Problem as problem:
            daily.text = t.say(problem.message)
            return
        done = len(results.days[day].results) if day in results.days else 0
        daily.text = " · ".join(
            [t("Today: {n} of {all}", n=done, all=DEALS), *streak_in_words(t, results.streak(day))]
        )

    tab.when_ready(show_the_day)
