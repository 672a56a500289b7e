"""Playing on from a step of a review: choosing a side, and setting up the table that is not counted."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import urlencode

from nicegui import html

from gin import Match, dumps
from gin.core.header import Header, Origin, new_id
from gin.core.rules import Seat, other
from storage.browser.saves import AGAIN
from storage.replays import in_thread
from ui.shell.dialogs import dialog
from ui.shell.tab import Tab
from ui.shell.widgets import button


def offer_practice(
    tab: Tab, match: Match, bottom: Seat, way_back: str, elsewhere: Callable[[Match, Seat], str] | None
) -> None:
    t = tab.t

    async def play_as(seat: Seat) -> None:
        if elsewhere:
            tab.go(elsewhere(match, seat))
            return
        header = Header(new_id(match.hand.deal), match.rules, origin=Origin.PRACTICE)
        practice = replace(match, header=header.against(match.header.level or "hard", seat))
        await tab.browser.write(AGAIN, await in_thread(lambda: dumps(practice)))
        tab.go("/again?" + urlencode({"from": way_back}))

    with dialog(tab, t("Play from here") if match.hand.moves else t("Play this deal again")):
        html.p(t("Against the computer, with undo. Your saved match and your statistics stay as they are."))
        with html.div().classes("list"):
            button(t("With the cards at the bottom"), lambda: tab.spawn(play_as(bottom)))
            button(t("With the cards at the top"), lambda: tab.spawn(play_as(other(bottom))))
