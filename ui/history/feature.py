"""The history's addresses: its page, and the review of one of its matches."""

from gin import RecordError
from gin.core.table import Table
from storage.browser import history, past
from storage.store import MemoryStore
from ui.history.page import HistoryPage
from ui.shell.feature import Feature
from ui.shell.tab import Tab
from ui.shell.widgets import dead_end
from ui.table.mode import Mode
from ui.table.page import TablePage


def _review(tab: Tab) -> None:
    t, entry_id = tab.t, tab.path["entry_id"]
    page = TablePage(tab, f"/history/{entry_id}")

    async def start() -> None:
        try:
            entry, match = await past.load(tab.browser, history.PREFIX + entry_id)
            if not match.finished_hands:
                raise RecordError("this match was resigned before any hand had ended")
        except RecordError as error:
            page.components.root.delete()
            dead_end(tab, t("Review"), t("There is nothing to show: {cause}.", cause=error.message))
            return
        back = "/my-game" if tab.query.get("from") == "my-game" else "/history"
        page.open(MemoryStore(Table(match), past.own_seat(entry)), Mode(after_review=back))

    tab.when_ready(start)


FEATURE = Feature(pages={"/history": HistoryPage, "/history/{entry_id}": _review})
