"""The part of a page that is a match's table: it joins a controller to the components and the dialogs."""

from collections.abc import Awaitable, Callable

from gin import Match, RecordError
from gin.core.message import Message
from gin.core.rules import Seat
from gin.core.table import Refusal, Table
from storage.store import MemoryStore, Store
from ui.shell.feature import Features
from ui.shell.tab import Tab
from ui.shell.widgets import dead_end
from ui.table.components import TableComponents
from ui.table.controller import Controller
from ui.table.menu import MatchDialogs
from ui.table.mode import Mode
from ui.table.new_round import NewRoundDialogs
from ui.table.screen import Screen
from ui.text import as_a_sentence


class TablePage:
    def __init__(self, tab: Tab, address: str, naming: bool = False) -> None:
        """`address` leads back here. With `naming`, the names are buttons."""
        self.tab, self.address = tab, address
        tab.own(self)
        self.controller: Controller | None = None
        self.components = TableComponents(tab, naming)
        self.components.show(Screen(status=tab.t("Getting the table ready…")))
        self.on_open: list[Callable[[Controller], None]] = []
        tab.browser.listen("preferences", lambda _: self.controller.redraw() if self.controller else None)
        for feature in tab.site.shared(Features).all:
            feature.at_table(self)

    def open(self, store: Store, mode: Mode, greeting: Message | None = None) -> None:
        tab, components = self.tab, self.components
        self.controller = Controller(tab.t, tab, store, mode, components.dispatcher, components.show)
        for part in (self.controller, store):
            tab.own(part)
        MatchDialogs(tab, self.controller, components.send)
        NewRoundDialogs(tab, self.controller, components.send)
        for opened in self.on_open:
            opened(self.controller)
        self.controller.start(greeting)

    def review(self, load: Callable[[], Awaitable[tuple[Match, Seat | None]]], back: str) -> None:
        """A finished match in place of a game. `load` gives it, with the reader's seat."""
        tab = self.tab

        async def start() -> None:
            try:
                match, seat = await load()
                if not match.finished_hands:
                    raise Refusal("This match was resigned before any hand had ended.")
            except (Refusal, RecordError) as problem:
                self.components.root.delete()
                return dead_end(tab, tab.t("Review"), as_a_sentence(tab.t.say(problem.message)))
            way_back = "/my-game" if tab.query.get("from") == "my-game" else back
            return self.open(MemoryStore(Table(match), seat), Mode(after_review=way_back))

        tab.when_ready(start)

    def close(self) -> None:
        if self.controller:
            self.controller.close()
            self.controller = None
