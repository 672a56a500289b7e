"""The time that a round has left. The browser counts it down."""

import asyncio
from typing import Any

from nicegui import html, ui

from gin.club.event import Event
from ui.club.visit import ClubVisit
from ui.shell.sections import Section
from ui.shell.widgets import described


class RoundClock:
    def __init__(self, visit: ClubVisit) -> None:
        self._visit, self._face = visit, Section(self._show, "round-clock")
        self._alarm: asyncio.Task[Any] | None = None

    def update(self, event: Event) -> None:
        runs = (
            event.round_ends_at
            and any(round_ == len(event.rounds) for round_, _ in event.open)
            and not event.closed
        )
        self._face.show((event.round_ends_at, event.round_ends_at <= self._visit.now) if runs else None)

    def _show(self, shown: tuple[int, bool]) -> None:
        (ends_at, is_up), tab, t = shown, self._visit.tab, self._visit.t
        if self._alarm:
            self._alarm.cancel()
        if is_up:
            html.p(t("Time is up. The scores stand."), role="status")
            return
        left = ends_at - self._visit.now
        described(
            ui.element("gin-clock"),
            role="timer",
            aria_label=t("Time left in this round"),
            data_left=f"0 {left:.1f} 1",
        )
        self._alarm = tab.spawn(self._ring_in(left))

    async def _ring_in(self, seconds: float) -> None:
        await asyncio.sleep(seconds + 0.05)
        self._alarm = None
        self._visit.tab.browser.tell("ring")
        self._visit.update()
