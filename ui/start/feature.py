"""The start page's address, and the page of rules and tips."""

from nicegui import html

from gin.core.rules import STANDARD, Rules
from ui.shell import help
from ui.shell.feature import Feature
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import page_frame
from ui.start import page


def _help(tab: Tab) -> None:
    def explain(chosen: Rules) -> None:
        help.explain(tab.t, chosen, html.h2, "panel")

    async def follow_the_choice() -> None:
        text.show(tab.rules)

    with page_frame(tab, tab.t("Rules and tips"), "wide"):
        text = Section(explain, "flowing")
    text.show(STANDARD)
    tab.when_ready(follow_the_choice)


FEATURE = Feature(pages={"/": page.build, "/help": _help})
