"""One decision of a shared hand. The page gets only what the player knew."""

from contextlib import suppress

from nicegui import html, ui

from gin import IllegalMove, Move
from gin.coach import assess
from gin.core.hand_link import SharedHand
from ui.analysis.choice import Choice
from ui.analysis.choice_panel import ChoicePanel
from ui.analysis.position_screen import names_at, position_screen, question_screen, take_questions
from ui.shell.tab import Tab
from ui.shell.widgets import described, label, link_button
from ui.table.commands import KEYS, Act, Show
from ui.table.components import TableComponents
from ui.table.log import show_log
from ui.table.screen import Additions


class QuestionPage:
    def __init__(self, tab: Tab, shared: SharedHand, home: str, player: str) -> None:
        self._tab, self._player, t = tab, player, tab.t
        self._match, self._played = shared.match.rewound(1, shared.step), shared.match.hand.moves[shared.step]
        self._view = view = self._match.view(self._match.hand.turn)
        self._choice: Choice | None = None
        self._is_answered = False
        self._table = table = TableComponents(tab)
        ui.page_title(f"{t('What would you do here?')} · Gin Rummy")
        table.dispatcher.on(Act, lambda command: self._answer(command.action))
        take_questions(table.dispatcher, lambda: self._choice, self._refresh)
        table.dispatcher.when(Show.LOG, lambda: show_log(tab, t("Moves so far"), view.log, names_at(t, view)))
        with (
            table.root.classes("memory alone puzzle"),
            described(html.section(), aria_label=t("The answer")).classes("review panel"),
        ):
            with html.div().classes("buttons"):
                link_button(t("See how it went on"), f"{home}?do=review&review=1-{shared.step}", "primary")
                link_button(t("Go back"), home)
            with html.div().classes("review-body"):
                self._theirs, self._panel = label("p", "warning"), ChoicePanel(tab)
        table.panels.append(lambda screen: self._panel.show(screen.panel))
        tab.when_ready(self._start)

    async def _start(self) -> None:
        with suppress(IllegalMove):
            return await self._answer(Move.parse(self._tab.query.get("move", "")))
        t = self._tab.t
        return self._table.show(question_screen(t, self._view, t("What would you do here?"))._replace(bar=()))

    async def _answer(self, move: object) -> None:
        if self._is_answered or not isinstance(move, Move):
            return
        self._match.play(move)
        self._is_answered = True
        try:
            self._choice = Choice(self._view, await self._tab.workers.think(assess, self._view, move))
        finally:
            self._is_answered = bool(self._choice)
        self._tab.set_query(move=str(move))
        theirs = self._choice.described(self._tab.t, self._played)
        self._theirs.text = self._tab.t("{name} chose: {move}", name=self._player, move=theirs)
        self._refresh()

    def _refresh(self) -> None:
        if self._choice:
            self._table.show(position_screen(self._tab.t, self._choice, -1, Additions(commands=KEYS)))
