"""A position that is typed or tapped in, with the value of every move. Its address is the position."""

from nicegui import html, ui

from gin.coach import assess
from gin.coach.position import PositionError, Typed
from gin.core.message import Message, Problem
from gin.core.rules import STANDARD, rules_text
from ui.analysis.choice import Choice, analysis_address
from ui.analysis.choice_panel import ChoicePanel
from ui.analysis.choice_screen import ChoiceScreen
from ui.analysis.position_screen import position_screen, take_questions
from ui.shell.dialogs import dialog
from ui.shell.sharing import share_link
from ui.shell.tab import Tab
from ui.shell.widgets import button, described
from ui.study.deeper_panel import DeeperPanel
from ui.study.editing import for_editing
from ui.study.position_editor import PositionEditor
from ui.table.components import TableComponents
from ui.table.screen import Additions, Notice, Priority, Screen

_LONGEST = 2000  # characters of a parameter that are looked at; each has a lower limit of its own


class AnalysisPage:
    def __init__(self, tab: Tab) -> None:
        t = tab.t
        ui.page_title(f"{t('Analysis')} · Gin Rummy")
        self._tab = tab
        self._typed = Typed._make(tab.query.get(name, "")[:_LONGEST] for name in Typed._fields)
        self._choice: Choice | None = None
        self._editor: PositionEditor | None = None
        self._caveat: Message | None = None
        self._position = 0
        self._table = TableComponents(tab)
        take_questions(self._table.dispatcher, lambda: self._choice, self._refresh)
        with (
            self._table.root.classes("memory alone"),
            described(html.section(), aria_label=t("Analysis")).classes("review panel"),
        ):
            with html.div().classes("buttons"):
                button(t("Change the position"), self._edit)
                button(t("Share"), self._share)
            with html.div().classes("review-body"):
                self._panel = ChoicePanel(tab)
                self._deeper = DeeperPanel(tab)
        self._table.panels.append(self._show)
        self._frame = html.div()
        self._table.root.visible = False
        tab.when_ready(self._start)

    def _show(self, screen: Screen) -> None:
        self._panel.show(screen.panel)
        self._deeper.show(screen.panel.playouts if isinstance(screen.panel, ChoiceScreen) else None)

    async def _start(self) -> None:
        if not any(self._typed) and (chosen := self._tab.rules) != STANDARD:
            self._typed = Typed(rules=rules_text(chosen))
        await self._analyse()

    async def _analyse(self) -> None:
        try:
            found = self._typed.position()
            view, self._caveat = found.view, found.caveat
            self._keep(self._typed if found.is_told else self._typed._replace(log=""))
            self._frame.clear()
            self._editor, self._table.root.visible = None, True
            self._table.show(Screen(status=self._tab.t("The coach is looking at the position…")))
            self._choice = Choice(view, await self._tab.workers.think(assess, view), shows_all=True)
        except Problem as problem:
            if not isinstance(problem, PositionError):
                self._tab.complain(problem)
            self._edit()
        else:
            self._position -= 1
            self._refresh()

    def _edit(self) -> None:
        if self._editor is None:
            self._choice, self._table.root.visible = None, False
            self._table.show(Screen())
            self._typed = for_editing(self._typed)
            with self._frame:
                self._editor = PositionEditor(
                    self._tab, self._typed, self._keep, lambda: self._tab.spawn(self._analyse())
                )
            self._tab.browser.tell("screenChanged", True)

    def _keep(self, typed: Typed) -> None:
        self._typed = typed
        self._tab.set_query(**typed._asdict())

    def _share(self) -> None:
        with dialog(self._tab, self._tab.t("Share the position")):
            share_link(self._tab, analysis_address(self._typed), self._tab.t("The position's address"))

    def _refresh(self) -> None:
        if self._choice:
            t = self._tab.t
            notices = (Notice(Priority.NEWS, t.say(self._caveat)),) if self._caveat else ()
            self._table.show(position_screen(t, self._choice, self._position, Additions(notices)))
