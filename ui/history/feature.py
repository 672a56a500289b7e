"""The history's addresses: its page, the review of one of its matches, and the sheet of a pad."""

from nicegui import html

from gin import Match, RecordError
from gin.core.rules import Seat
from gin.players.finished import Kind
from storage.browser import pad as saved
from ui.history.page import HistoryPage
from ui.shell.feature import Feature
from ui.shell.tab import Tab
from ui.shell.widgets import described, page_frame
from ui.table.page import TablePage
from ui.table.sheet import pad_sheet
from ui.table.sheet_dialog import show_sheet
from ui.text import as_a_sentence


def _review(tab: Tab) -> None:
    async def load() -> tuple[Match, Seat | None]:
        finished, match = await tab.ledger.replay(tab.path["match_id"])
        return match, finished.own_seat

    TablePage(tab, f"/history/{tab.path['match_id']}").review(load, "/history")


def _sheet(tab: Tab) -> None:
    t = tab.t

    async def show() -> None:
        try:
            finished, text, _ = await tab.ledger.one(tab.path["match_id"])
            if not (
                finished.kind is Kind.PAD
                and saved.DOCUMENT.is_sound(text)
                and (pad := saved.DOCUMENT.read(text))
            ):
                raise RecordError("this match is not in your history")
        except RecordError as error:
            with panel:
                html.p(as_a_sentence(t.say(error.message)))
            return
        first, second = (name or t("Player {seat}", seat=seat) for seat, name in enumerate(finished.names, 1))
        with panel:
            described(html.time(), data_time=str(int(finished.finished)))
            sheet = pad_sheet(t, pad, (first, second))
            show_sheet(t, pad.rules, sheet, lambda _, row: row.title, range(len(pad.lines)))

    with page_frame(tab, t("Score sheet"), "narrow", (t("History"), "/history")):
        panel = html.div().classes("panel")
    tab.when_ready(show)


FEATURE = Feature(
    pages={"/history": HistoryPage, "/history/{match_id}": _review, "/history/pad/{match_id}": _sheet}
)
