"""Look deeper: a decision's best moves are played out while the player watches."""

import asyncio
from typing import Any

from nicegui import html

from gin.coach.deeper import MOST_DEALS, Playouts
from ui.analysis.move_words import name_of_move
from ui.server.workers import Priority
from ui.shell.sections import Section, table
from ui.shell.tab import Tab
from ui.shell.widgets import ProgressLine, button, small_print
from ui.text import Translator, as_a_sentence

_SHOWN_EVERY = 128  # deals


def verdict(t: Translator, playouts: Playouts) -> str:
    leads = playouts.leads
    best = max(leads, key=lambda one: one.points)
    if best.points > best.margin:
        return t("Played out, “{move}” beats the coach's move.", move=name_of_move(t, best.move))
    if all(one.points + one.margin < 0 for one in leads):
        return t("Played out, the coach's move is best.")
    return t("Played out, no move is clearly best.")


class DeeperPanel:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, t = tab, tab.t, tab.t
        self._wanted: Playouts | None = None
        self._done: Playouts | None = None
        self._work: asyncio.Task[Any] | None = None
        self._progress = ProgressLine(t("Expert is playing the best moves out…"))
        self._start, self._stop = button(t("Look deeper"), self._begin), button(t("Stop"), self._end)
        self._results = Section(self._show_results)  # last, so that Stop stays where it is

    def show(self, wanted: Playouts | None) -> None:
        """Another position ends the work."""
        if not (wanted and self._wanted and wanted.view == self._wanted.view):
            self._cancel()
            self._done = None
        self._wanted = wanted
        self._draw()

    def _begin(self) -> None:
        if self._wanted and not self._work:
            goes_on = self._done and self._done.moves == self._wanted.moves
            self._done = self._done if goes_on else self._wanted
            self._work = self._tab.spawn(self._play_out())
            self._draw()

    def _end(self) -> None:
        self._cancel()
        self._draw()

    def _cancel(self) -> None:
        if self._work:
            self._work.cancel()
        self._work = None

    async def _play_out(self) -> None:
        try:
            while self._done and self._done.deals < MOST_DEALS:
                self._done = await self._tab.workers.run(Priority.BACKGROUND, self._done.further)
                if self._done.deals % _SHOWN_EVERY == 0:
                    self._draw()
        finally:
            if self._work is asyncio.current_task():
                self._work = None
                if not self._start.is_deleted:
                    self._draw()

    def _draw(self) -> None:
        wanted, done = self._wanted, self._done
        is_complete = done and wanted and done.deals >= MOST_DEALS and set(wanted.moves) <= set(done.moves)
        self._start.visible = bool(wanted and len(wanted.moves) > 1 and not (self._work or is_complete))
        self._stop.visible = bool(self._work)
        self._progress.show(done.deals / MOST_DEALS if done and self._work else None)
        self._results.show(done if done and done.deals else None)

    def _show_results(self, playouts: Playouts) -> None:
        t = self._t
        html.p(verdict(t, playouts)).classes("reason")
        rows = [[as_a_sentence(name_of_move(t, playouts.moves[0])), "✓"]]
        rows += [
            [as_a_sentence(name_of_move(t, move)), f"{t.signed(points)}\xa0±\xa0{t.number(margin)}"]
            for move, points, margin in playouts.leads
        ]
        table([t("Move"), t("Points")], rows).classes("deeper")
        note = t(
            "Beside the coach's move, over {n} ways in which the hidden cards could lie.", n=playouts.deals
        )
        small_print(note)
