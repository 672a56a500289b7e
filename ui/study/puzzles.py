"""The puzzles' page: it joins a drill to the table's components."""

from functools import partial

from nicegui import html, ui

from gin.coach.position import Typed
from gin.coach.puzzles import Theme
from ui.analysis.choice import analysis_address
from ui.analysis.choice_panel import ChoicePanel
from ui.analysis.position_screen import names_at
from ui.server.site import Site
from ui.shell import preferences
from ui.shell.dialogs import dialog
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, link_button, progress_bar
from ui.study.drill import Drill, Explaining, Searching
from ui.study.puzzle_book import PuzzleBook
from ui.study.themes import show_themes
from ui.table.commands import Show
from ui.table.components import TableComponents
from ui.table.log import show_log
from ui.table.screen import Screen


def _puzzle_book(site: Site) -> PuzzleBook:
    return PuzzleBook(site.workers)


class PuzzlesPage:
    def __init__(self, tab: Tab) -> None:
        self._tab, t = tab, tab.t
        ui.page_title(f"{t('Puzzles')} · Gin Rummy")
        theme = next((theme for theme in Theme if theme == tab.query.get("theme")), None)
        self._table = table = TableComponents(tab)
        book = tab.site.shared(_puzzle_book)
        self._drill = tab.own(Drill(t, tab, book, theme, table.dispatcher, table.show))
        table.dispatcher.when(Show.MENU, self._menu)
        table.dispatcher.when(Show.LOG, self._log)
        with self._table.root.classes("memory alone puzzle"):
            with html.div().classes("searching stack") as self._searching:
                self._progress = progress_bar(t("Finding a puzzle, and playing it out…"))
                with html.div().classes("buttons") as self._ways_out:
                    button(t("Try again"), data_action="next hand")
                    button(t("Themes"), self._menu)
            with described(html.section(), aria_label=t("The answer")).classes(
                "review panel"
            ) as self._answer:
                with html.div().classes("buttons"):
                    button(t("Next puzzle"), kind="primary", data_action="next hand")
                    self._analysis = link_button(t("Analyse"), "/analysis")
                with html.div().classes("review-body"):
                    self._choice = ChoicePanel(tab)
                    html.h2(t("Themes"))
                    self._themes = Section(partial(show_themes, t))
        table.panels.append(self._show)
        self._drill.refresh()
        tab.when_ready(partial(self._drill.go_on, self._drill.position))

    def _show(self, screen: Screen) -> None:
        state = self._drill.state
        self._searching.visible, self._answer.visible = (
            isinstance(state, Searching),
            isinstance(state, Explaining),
        )
        self._choice.show(screen.panel)
        if isinstance(state, Searching):
            self._progress.visible, self._ways_out.visible = not state.trouble, bool(state.trouble)
            described(self._progress, value=f"{state.progress:.2f}")
        elif isinstance(state, Explaining):
            self._themes.show(self._drill.study)
            described(self._analysis, data_go=analysis_address(Typed.of(state.puzzle.view)))

    def _menu(self) -> None:
        tab, t = self._tab, self._tab.t
        with dialog(tab, t("Puzzles")):
            link_button(t("All themes"), "/puzzles")
            show_themes(t, self._drill.study)
            if not isinstance(self._drill.state, Searching):
                button(t("Moves so far"), self._log)
            button(t("Settings"), partial(preferences.show, tab))

    def _log(self) -> None:
        if not isinstance(state := self._drill.state, Searching):
            show_log(
                self._tab,
                self._tab.t("Moves so far"),
                state.puzzle.hand.log,
                names_at(self._tab.t, state.puzzle.view),
            )
