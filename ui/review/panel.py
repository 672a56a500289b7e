"""The components of a review beside the board: one mistake or the whole hand, and the ways on."""

from collections.abc import Callable
from functools import partial

from nicegui import html

from ui.analysis.reason import show_question, show_reason
from ui.review.commands import Do
from ui.review.hand_panel import HandPanel
from ui.review.screen import RetryScreen, ReviewScreen
from ui.shell.feature import Features
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import ProgressLine, button, described, label, link_button
from ui.table.commands import Command


class ReviewPanel:
    """For one hand."""

    def __init__(self, tab: Tab, number: int, send: Callable[[Command], None]) -> None:
        self.number, self._tab, self._send, t = number, tab, send, tab.t
        self._serves = tab.site.shared(Features).serves
        self._subject: object = None  # with another, the body starts from its top
        self._hand: HandPanel | None = None  # made when it is first needed
        with described(html.section(), aria_label=t("Review")).classes("review panel") as self.root:
            with html.div().classes("stepper") as self._head:
                self._heading = label("h2")
                self._onward = button("", kind="primary")
                button(t("Close the review"), kind="icon icon-close", data_action="close")
            with html.div().classes("review-body") as self._body:
                self._progress = ProgressLine(t("The coach is going through the moves…"))
                self._trouble = Section(self._show_trouble)
                self._retry = Section(self._show_retry)
                self._whole = html.div().classes("whole-hand")
                with html.div().classes("buttons ways"):
                    self._back = button("")
                    self._to_the_hand = button(t("The whole hand"), data_action="whole hand")
                    button(t("Play it again"), partial(send, Do.PRACTISE)).visible = self._serves("/again")
                    button(t("Share"), partial(send, Do.SHARE))
                    self._analysis = link_button(t("Analyse"), "/analysis")

    def show(self, review: ReviewScreen) -> None:
        shown, (action, words) = review.shown, review.onward or ("", "")
        retry, whole = (shown, None) if isinstance(shown, RetryScreen) else (None, shown)
        teaches = retry is not None and bool(retry.question or retry.reason)
        self.root.classes(**{"add" if teaches else "remove": "teaching"})
        self._heading.text, self._heading.visible = review.title, whole is None
        for made, is_for_the_hand in ((self._onward, False), (self._back, True)):
            described(made, data_action=action).text = words
            made.visible = bool(action) and is_for_the_hand == (whole is not None)
        self._onward.classes(**{"remove" if retry and retry.question else "add": "primary"})
        self._progress.show(review.progress)
        self._trouble.show(review.trouble or None)
        self._retry.show(retry)
        self._to_the_hand.visible = whole is None
        self._analysis.visible = bool(review.analysis) and self._serves("/analysis")
        described(self._analysis, data_go=review.analysis if self._analysis.visible else "/")
        if whole and not self._hand:
            self._hand = HandPanel(self._tab, review, self._head, self._whole, self._send)
        if self._hand:
            self._hand.show(whole)
        if (subject := (review.title, whole and whole.part, retry and bool(retry.question))) != self._subject:
            self._subject = subject
            self._body.run_method("scrollTo", 0, 0)

    def _show_retry(self, retry: RetryScreen) -> None:
        if retry.question:
            show_question(self._tab, retry.question)
            button(self._tab.t("Show the answer"), data_action="show the answer")
        if retry.praise:
            html.p(retry.praise).classes("praise")
        if retry.reason:
            show_reason(self._tab, retry.reason)
        if retry.note:
            html.p(retry.note).classes("" if retry.reason else "praise")

    def _show_trouble(self, trouble: str) -> None:
        html.p(trouble, role="alert")
        button(self._tab.t("Try again"), partial(self._send, Do.GRADE_AGAIN))
