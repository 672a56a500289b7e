"""The table's stock components around the board, each bound to the screen. Every tap leaves as a command."""

from collections.abc import Callable

from nicegui import binding, html, ui

from gin.core.message import Problem
from gin.core.rules import SEATS
from gin.core.table import Stale
from ui.shell import help, preferences
from ui.shell.dialogs import has_a_dialog
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label, link_button, with_meaning
from ui.table.board.element import Board
from ui.table.commands import Act, Command, Leave, Reveal, Show
from ui.table.dispatcher import Dispatcher
from ui.table.plate import PlateView
from ui.table.screen import Button, Notice, Screen
from ui.text import Translator


def _made(t: Translator, one: Button) -> ui.button:
    """The board sends its `data-action` with the position, and knows the selected card."""
    made = with_meaning(t, button(one.label, kind=one.look, data_action=one.action))
    return described(made, data_outlasts="") if one.outlasts_a_break else made


class _Row:
    """Each button is made when it is first needed, and hidden rather than removed."""

    def __init__(self, t: Translator, classes: str) -> None:
        self._t, self._root = t, html.div().classes(classes)
        self._made: dict[Button, ui.button] = {}
        self._shown: tuple[Button, ...] = ()

    def show(self, buttons: tuple[Button, ...]) -> None:
        if buttons == self._shown:
            return
        self._shown = buttons
        with self._root:
            self._made |= {one: _made(self._t, one) for one in buttons if one not in self._made}
        for one, made in self._made.items():
            made.visible = one in buttons
        wanted = [self._made[one] for one in buttons]
        if wanted != [child for child in self._root.default_slot.children if child.visible]:
            for made in wanted:
                made.move()


class TableComponents:
    screen = binding.BindableProperty(on_change=lambda components, _: components._draw())

    def __init__(self, tab: Tab, naming: bool = False) -> None:
        """With `naming`, the plates are buttons."""
        self._tab, t = tab, tab.t
        self.dispatcher = tab.own(Dispatcher())
        tab.own(self)
        self.panels: list[Callable[[Screen], None]] = []  # each keeps up what a feature has put into `root`
        self.screen = Screen()
        with html.div().classes("table") as self.root:
            html.h1("Gin Rummy").classes("unseen")
            with html.div().classes("bar") as self.bar:
                link_button(t("Start page"), "/", "icon icon-home quiet")
                with html.div().classes("plates"):
                    self._plates = [PlateView(t, seat if naming else None) for seat in SEATS]
                self._bar = _Row(t, "bar-buttons")
                with html.p().classes("terms"):
                    self._label("span", "", lambda screen: screen.heading.terms)
                    self._label("b", "", lambda screen: screen.heading.stakes)
            self._notice = Section(self._show_notice, "notice")
            described(self._notice, role="status")
            with html.div().classes("result"):
                self._label("h2", "headline", lambda screen: screen.ending.headline)
                self._label("p", "detail", lambda screen: screen.ending.detail)
                self._label("p", "summary", lambda screen: screen.ending.summary)
            with html.div().classes("caption"):
                self._label("p", "news", lambda screen: screen.news)
                described(self._label("p", "status", lambda screen: screen.status), tabindex="-1")
                self._label("p", "chances", lambda screen: screen.chances)
            self._board = Board(self._on_action)
            self._actions = _Row(t, "actions")
        self.dispatcher.on(Leave, lambda command: tab.go(command.path))
        self.dispatcher.when(Show.SETTINGS, lambda: preferences.show(tab))
        self.dispatcher.when(Show.KEYS, lambda: help.show_shortcuts(tab))

    def show(self, screen: Screen) -> None:
        self.screen = screen

    def send(self, command: Command) -> None:
        self._tab.spawn(self._run(command))

    def _on_action(self, position: int, action: str) -> None:
        command = self.screen.command(position, action)
        # A Reveal that meets a dialog was aimed at the screen before it, and both players may be reading now.
        if command is None or (isinstance(command, Reveal) and has_a_dialog(self._tab)):
            self._board.take_back(position)
        else:
            self.send(command)

    async def _run(self, command: Command) -> None:
        try:
            await self.dispatcher.run(command)
            self._tab.site.moves += isinstance(command, Act)
        except Problem as problem:
            if isinstance(command, Act):
                self._board.take_back(command.position)
            if not isinstance(problem, Stale):
                self._tab.complain(problem, passing=isinstance(command, Act))

    def _label(self, tag: str, classes: str, content: Callable[[Screen], str]) -> ui.label:
        return label(tag, classes).bind_text_from(self, "screen", content)

    def _draw(self) -> None:
        screen: Screen = self.screen
        self._board.show(screen.board)
        for view, plate in zip(self._plates, screen.heading.plates, strict=True):
            view.show(plate)
        self._bar.show(screen.bar)
        self._actions.show(screen.buttons)
        self._notice.show(screen.notice)
        for panel in self.panels:
            panel(screen)

    def _show_notice(self, notice: Notice) -> None:
        html.p(notice.text)
        with html.div().classes("answers"):
            for answer in notice.answers:
                _made(self._tab.t, answer)
