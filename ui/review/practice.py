"""Playing on from a step of a review: choosing a side, and setting up the table that is not counted."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlencode

from nicegui import html, ui

from gin import Match, dumps
from gin.core.header import Header, Origin, new_id
from gin.core.rules import Seat, other
from storage.browser.saves import AGAIN
from storage.replays import in_thread
from ui.review.review import Review
from ui.shell.dialogs import dialog
from ui.shell.tab import Tab
from ui.shell.widgets import button


def offer_practice(
    tab: Tab, review: Review, way_back: str, elsewhere: Callable[[Match, Seat], str] | None
) -> None:
    t, own = tab.t, review.seat_on_screen if review.retry else review.bottom

    async def play_from(step: int) -> None:
        match, seat = review.match.rewound(review.number, step), other(own) if swapped.value else own
        if elsewhere:
            tab.go(elsewhere(match, seat))
            return
        header = Header(new_id(match.hand.deal), match.rules, origin=Origin.PRACTICE)
        practice = replace(match, header=header.against(match.header.level or "hard", seat))
        await tab.browser.write(AGAIN, await in_thread(lambda: dumps(practice)))
        tab.go("/again?" + urlencode({"from": way_back}))

    with dialog(tab, t("Play it again")):
        html.p(t("Against the computer, with undo. Your saved match and your statistics stay as they are."))
        swapped = ui.switch(t("With the other player's cards"))
        with html.div().classes("list"):
            if 0 < (step := review.step) < len(review.hand.moves):
                button(t("From this move"), lambda: tab.spawn(play_from(step)), "primary")
            button(t("From the deal"), lambda: tab.spawn(play_from(0)))
