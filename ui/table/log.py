"""The public moves of a hand."""

from collections.abc import Sequence

from nicegui import html

from gin.core.hand import Event
from ui.shell.dialogs import dialog
from ui.shell.tab import Tab
from ui.table import narration
from ui.table.narration import PlayerNames


def show_log(tab: Tab, title: str, log: Sequence[Event], names: PlayerNames, note: str = "") -> None:
    t = tab.t
    with dialog(tab, title):
        if not log:
            html.p(t("No moves yet."))
            return
        with html.ol().classes("log"):
            for event in log:
                html.li(narration.event(t, names, event))
        if note:
            html.p(note)
