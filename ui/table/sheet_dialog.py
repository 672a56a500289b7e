"""The score sheet, with the pair's tally at the end of a match."""

from collections.abc import Callable
from functools import partial

from nicegui import html

from gin.core.rules import STANDARD, Rules
from storage.replays import in_thread
from ui.shell.dialogs import dialog
from ui.shell.sections import table
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, small_print
from ui.table.commands import Command, OpenReview
from ui.table.controller import Controller
from ui.table.sheet import Row, Sheet, score_sheet
from ui.table.tally_view import show_tally
from ui.text import Translator
from ui.text.rule_words import name_of

_Title = str | Callable[[], object]
_HANDS_AT_ONCE = 50  # a match may have hundreds, and building their rows would stall other tables


def show_sheet(
    t: Translator, rules: Rules, sheet: Sheet, opener: Callable[[int, Row], _Title], shown: range
) -> None:
    """`opener` gives the title of the hand with that number."""
    if rules != STANDARD:
        small_print(t("Rules: {name}", name=name_of(rules)))
    if sheet.legend:
        small_print(sheet.legend)
    hands: list[list[_Title]] = [
        [opener(index + 1, row), *row.cells] for index, row in enumerate(sheet.hands) if index in shown
    ]
    hands[:0] = [[row.title, *row.cells] for row in sheet.opening if not shown.start]
    made = table([t("Hand"), *sheet.columns], hands, [[row.title, *row.cells] for row in sheet.sums])
    described(made, aria_label=t("Score sheet")).classes("scores hollywood" if rules.hollywood else "scores")
    if sheet.note:
        small_print(sheet.note)


async def show_score_sheet(
    tab: Tab, controller: Controller, send: Callable[[Command], None], start: int = 0
) -> None:
    t, match, names, end = tab.t, controller.match, controller.names, start + _HANDS_AT_ONCE
    sheet = await in_thread(lambda: score_sheet(t, names, match))
    with dialog(tab, t("Score sheet")) as shown:

        def review(number: int) -> None:
            shown.close()
            send(OpenReview(number))

        def opener(number: int, row: Row) -> _Title:
            if not controller.has_reviews:
                return row.title
            name = f"{row.title}: {t('Review hand {n}', n=number)}"
            return partial(button, row.title, partial(review, number), "quiet hand", aria_label=name)

        show_sheet(t, match.rules, sheet, opener, range(start, end))
        with html.div().classes("buttons"):
            for words, first in ((t("Earlier hands"), start - _HANDS_AT_ONCE), (t("Later hands"), end)):
                if 0 <= first < len(sheet.hands):
                    button(words, partial(show_score_sheet, tab, controller, send, first))
        if tally := controller.filer.tally:
            html.h3(t("All your matches"))
            show_tally(t, names.as_shown, tally)
