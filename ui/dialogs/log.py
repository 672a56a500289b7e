"""The public moves of a hand."""

from nicegui import html

from gin.core.hand import Hand
from ui.tab import Tab
from ui.table import narration
from ui.table.narration import PlayerNames
from ui.widgets import dialog


def show_log(tab: Tab, title: str, hand: Hand, names: PlayerNames) -> None:
    t = tab.t
    with dialog(tab, title):
        if not hand.log:
            html.p(t("No moves yet."))
            return
        with html.ol().classes("log"):
            for event in hand.log:
                html.li(narration.event(t, names, event))
        if hand.result:
            html.p(narration.stock(t, hand))
