"""Reviews at every table, with their panel, and their place in the address; and a hand that was shared."""

import re

from ui.review.commands import Do
from ui.review.panel import ReviewPanel
from ui.review.practice import offer_practice
from ui.review.reviewer import Reviewer
from ui.review.screen import ReviewScreen
from ui.review.shared import shared_hand
from ui.review.sharing import offer_link
from ui.shell.feature import Feature
from ui.table.commands import OpenReview
from ui.table.controller import Controller
from ui.table.page import TablePage
from ui.table.screen import Screen

_PLACE = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4})(?:-(try|answer))?)?")  # the hand, a step and a stage


class _Reviews:
    def __init__(self, page: TablePage) -> None:
        self._page, self._tab, self._send = page, page.tab, page.components.send
        self._reviewer: Reviewer | None = None
        self._panel: ReviewPanel | None = None
        page.on_open.append(self._join)
        page.components.panels.append(self._show)
        page.components.dispatcher.when(Do.PRACTISE, self._practise)
        page.components.dispatcher.when(Do.SHARE, self._share)
        page.tab.browser.listen("uncover", lambda _: self._reviewer and self._send(Do.CLOSE))

    def _join(self, table: Controller) -> None:
        place = None if self._reviewer else _PLACE.fullmatch(self._tab.query.get("review", ""))
        self._reviewer = self._tab.own(Reviewer(table))
        self._tab.own(self._reviewer.remarks)
        if place:
            number, step = min(int(place[1]), table.match.number) or 1, int(place[2]) if place[2] else None
            self._send(OpenReview(number, step, place[3] or ""))
        elif table.mode.after_review:
            self._send(OpenReview(1))

    def _show(self, screen: Screen) -> None:
        review = screen.panel if isinstance(screen.panel, ReviewScreen) else None
        if self._panel and (review is None or review.number != self._panel.number):
            self._panel.root.delete()
            self._panel = None
        if review:
            with self._page.components.root:
                self._panel = self._panel or ReviewPanel(self._tab, review.number, self._send)
            self._panel.show(review)

    def _practise(self) -> None:
        table, address = self._page.controller, self._page.address
        if table and self._reviewer and (review := self._reviewer.review):
            here = f"{address}{'&' if '?' in address else '?'}review={review.place}"
            offer_practice(self._tab, review, table.mode.practice_from or here, table.mode.practice_at)

    def _share(self) -> None:
        if self._page.controller and self._reviewer and (review := self._reviewer.review):
            offer_link(self._tab, review, self._page.controller.names)


FEATURE = Feature(pages={"/hand/{text}": shared_hand}, at_table=_Reviews, reviews=True)
