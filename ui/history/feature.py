"""The history's addresses: its page, and the review of one of its matches."""

from gin import Match
from gin.core.rules import Seat
from storage.browser import history, past
from ui.history.page import HistoryPage
from ui.shell.feature import Feature
from ui.shell.tab import Tab
from ui.table.page import TablePage


def _review(tab: Tab) -> None:
    async def load() -> tuple[Match, Seat | None]:
        entry, match = await past.load(tab.browser, history.PREFIX + tab.path["entry_id"])
        return match, past.own_seat(entry)

    TablePage(tab, f"/history/{tab.path['entry_id']}").review(load, "/history")


FEATURE = Feature(pages={"/history": HistoryPage, "/history/{entry_id}": _review})
