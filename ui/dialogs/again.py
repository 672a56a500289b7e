"""Play this deal again: choosing a side, and setting up the table that is not counted."""

from gin import Match, dumps
from gin.core.hand import Hand
from gin.core.rules import FIRST_DEALER, Seat, other
from storage.local.saves import AGAIN
from ui.tab import Tab
from ui.widgets import box, button, dialog, text


def offer_the_deal(tab: Tab, hand: Hand, bottom: Seat, level: str) -> None:
    t = tab.t

    async def play_as(seat: Seat) -> None:
        # The deal becomes a first hand, so whoever dealt it takes the first dealer's seat.
        side = FIRST_DEALER if seat == hand.dealer else other(FIRST_DEALER)
        await tab.browser.write(AGAIN, dumps(Match.start(hand.deal).noting(seat=side, level=level or "hard")))
        tab.go("/again")

    with dialog(tab, t("Play this deal again")):
        text("p", t("Against the computer. Your saved match and your statistics stay as they are."))
        with box("list"):
            button(t("With the cards at the bottom"), lambda: tab.spawn(play_as(bottom)))
            button(t("With the cards at the top"), lambda: tab.spawn(play_as(other(bottom))))
