"""The components of a question, and of a reason with the cards that it counts and its lesson."""

from nicegui import html

from ui.analysis.asking import Question
from ui.analysis.choice_screen import Reason
from ui.shell.feature import Features
from ui.shell.tab import Tab
from ui.shell.widgets import button, card_picture, link_button
from ui.text.course_words import TITLES


def show_reason(tab: Tab, reason: Reason) -> None:
    t = tab.t
    html.p(reason.words).classes("reason")
    _show_clues(tab, reason)
    if reason.rule and tab.site.shared(Features).serves("/course"):
        link_button(
            t("Lesson: {title}", title=TITLES[reason.rule]), f"/course/{reason.rule}", "quiet underlined"
        )


def show_question(tab: Tab, question: Question) -> None:
    html.p(question.reason.words).classes("reason")
    if question.taps_a_card:
        html.p(tab.t("Tap the card that you would discard."))
    with html.div().classes("buttons"):
        for action, words in question.buttons:
            button(words, data_action=action)
    _show_clues(tab, question.reason)


def _show_clues(tab: Tab, reason: Reason) -> None:
    for about, cards in reason.clues:
        with html.figure().classes("clue"):
            html.figcaption(about)
            card_picture(tab.t, *(f"loose {card}" for card in cards))
