"""The game's addresses."""

from collections.abc import Callable

from nicegui import ui

from gin.computer import LEVELS
from ui.dialogs import help
from ui.pages import history, local, start
from ui.pages.room import RoomPage
from ui.site import Site
from ui.tab import Tab
from ui.table.components import TableComponents
from ui.table.lesson import Lesson
from ui.widgets import box, page_frame, text


def register(site: Site) -> None:
    @ui.page("/")
    def start_page() -> None:
        start.build(Tab(site))

    @ui.page("/same-device")
    def same_device() -> None:
        local.same_device(Tab(site))

    @ui.page("/computer")
    def computer() -> None:
        local.computer(Tab(site), None)

    for level in LEVELS:
        ui.page(f"/computer/{level}")(_computer_page(site, level))

    @ui.page("/again")
    def again() -> None:
        local.again(Tab(site))

    @ui.page("/learn")
    def learn() -> None:
        tab = Tab(site)
        components = TableComponents(tab)
        components.root.classes("lesson")
        tab.when_ready(Lesson(tab, components).begin)

    @ui.page("/room/{room_id}")
    def room(room_id: str) -> None:
        RoomPage(Tab(site), room_id)

    @ui.page("/history")
    def history_page() -> None:
        history.HistoryPage(Tab(site))

    @ui.page("/history/{entry_id}")
    def history_review(entry_id: str) -> None:
        history.review(Tab(site), entry_id)

    @ui.page("/help")
    def help_page() -> None:
        tab = Tab(site)
        with page_frame(tab, tab.t("Rules and tips")), box("panel"):
            help.rules(tab.t, "h2")
            text("h2", tab.t("Keyboard shortcuts"))
            help.shortcuts(tab.t)


def _computer_page(site: Site, level: str) -> Callable[[], None]:
    return lambda: local.computer(Tab(site), level)
