"""The two clocks above a table. scripts/clock.js counts down, so the server is idle between moves."""

from nicegui import html, ui

from gin.core.rules import SEATS
from gin.rooms.clock import Time
from gin.rooms.room import Room
from ui.shell.widgets import described
from ui.table.components import TableComponents
from ui.table.screen import ClockFace, Screen
from ui.text import Translator


def faces(room: Room, time: Time) -> tuple[ClockFace, ...]:
    if room.clock is None or room.table.match.winner:
        return ()
    return tuple(ClockFace(*room.clock.left(seat, time)) for seat in SEATS)


class Clocks:
    """Its elements are made when a table first has a clock."""

    def __init__(self, t: Translator, table: TableComponents, warns: bool) -> None:
        """If it `warns`, the left clock is this player's."""
        self._t, self._bar, self._warns = t, table.bar, warns
        self._row: ui.element | None = None
        table.panels.append(self._show)

    def _show(self, screen: Screen) -> None:
        if self._row is None and screen.clocks:
            self._row = self._made()
        if self._row is not None:
            self._row.visible = bool(screen.clocks)
            for made, face, plate in zip(self._row, screen.clocks, screen.heading.plates, strict=False):
                left = f"{face.turn:.1f} {face.reserve:.1f} {face.is_running:d}"
                described(made, data_left=left, aria_label=self._t("Clock: {name}", name=plate.name))

    def _made(self) -> ui.element:
        row: ui.element
        with self._bar, html.div().classes("clocks") as row:
            own, _ = (described(ui.element("gin-clock"), role="timer") for _ in SEATS)
        if self._warns:
            warnings = self._t("You have one minute left."), self._t("You have 15 seconds left.")
            described(own, data_warning=warnings[0], data_last_warning=warnings[1], data_own_clock="")
        return row
