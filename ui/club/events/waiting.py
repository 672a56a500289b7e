"""The matches that the evening is waiting for."""

from collections.abc import Sequence
from functools import partial

from nicegui import html

from gin.rooms.room import Fixture
from ui.club.events import organising
from ui.club.events.progress import EventMatch, Stage
from ui.club.unsettled import show_unsettled
from ui.club.visit import ClubVisit
from ui.shell.sections import Paged
from ui.shell.widgets import button, entry

_AT_ONCE = 30


class WaitingList:
    def __init__(self, visit: ClubVisit, event: int) -> None:
        self._visit, self._event = visit, event
        with html.div().classes("panel") as self._root:
            html.h2(visit.t("Waiting for"))
            self._list = Paged(visit.tab, "waiting", html.ul().classes("stack"), self._show_line, _AT_ONCE)

    def show(self, lines: Sequence[EventMatch]) -> None:
        waiting = sorted((one for one in lines if one.stage is not Stage.DONE), key=lambda one: one.stage)
        self._list.fill(waiting)
        self._root.visible = bool(waiting)

    def _show_line(self, line: EventMatch) -> None:
        visit, t = self._visit, self._visit.t
        if line.versions:
            show_unsettled(visit, line.versions)
            return
        names = t("{first} against {second}", first=line.names[0], second=line.names[1])
        with entry(f"{line.table}. {names}" if line.table else names) as about:
            with about:
                state = html.span if line.stage is Stage.PLAYING else html.mark
                state(" · ".join(filter(None, (line.score, line.note))))
            fixture, players = Fixture(self._event, line.round), (line.pairing.first, line.pairing.second)
            button(t("Decide"), partial(organising.decide, visit, fixture, players, line))
