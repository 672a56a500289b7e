"""Play this deal again: choosing a side, and setting up the table that is not counted."""

from nicegui import html

from gin import Match, dumps
from gin.core.hand import Hand
from gin.core.header import Header, Origin, new_id
from gin.core.rules import Seat, other
from storage.local.saves import AGAIN
from ui.tab import Tab
from ui.widgets import button, dialog


def offer_the_deal(tab: Tab, hand: Hand, bottom: Seat, level: str) -> None:
    t = tab.t

    async def play_as(seat: Seat) -> None:
        # The deal becomes a first hand, so whoever dealt it takes the first dealer's seat.
        side = hand.rules.first_dealer if seat == hand.dealer else other(hand.rules.first_dealer)
        header = Header(new_id(hand.deal), hand.rules, origin=Origin.PRACTICE).against(level or "hard", side)
        await tab.browser.write(AGAIN, dumps(Match.start(hand.deal, header)))
        tab.go("/again")

    with dialog(tab, t("Play this deal again")):
        html.p(t("Against the computer. Your saved match and your statistics stay as they are."))
        with html.div().classes("list"):
            button(t("With the cards at the bottom"), lambda: tab.spawn(play_as(bottom)))
            button(t("With the cards at the top"), lambda: tab.spawn(play_as(other(bottom))))
