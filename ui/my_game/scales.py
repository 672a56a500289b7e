"""Figures as places on one scale, and strength over dates."""

from collections.abc import Sequence
from typing import NamedTuple

from nicegui import html, ui

from gin.coach.strength import LEVEL_POINTS, Strength
from ui.shell.plot import Plot, Point
from ui.shell.widgets import described
from ui.text import Translator


class Place(NamedTuple):
    name: str
    figure: str
    value: float | None  # None for a range alone
    low: float = 0
    high: float = 0
    is_own: bool = False


def show_scale(places: Sequence[Place], reach: float = 0) -> None:
    """It goes at least as far as `reach` on both sides of zero."""
    values = [value for one in places for value in (one.value or 0, one.low, one.high, reach, -reach)]
    least, width = min(values), max(values) - min(values) or 1
    with html.div().classes("bars scale"):
        for name, figure, value, low, high, is_own in places:
            html.span(name).classes("own" if is_own else "")
            shares = {"at": (value or 0) - least, "from": low - least, "size": high - low}
            style = "; ".join(f"--{key}: {part / width:.3f}" for key, part in shares.items())
            html.i().classes("own" if is_own else "").classes("" if value is None else "dotted").style(style)
            html.b(figure)


def show_line(t: Translator, line: Sequence[tuple[int, Strength]]) -> None:
    (start, _), (end, _) = line[0], line[-1]
    bottom = min(LEVEL_POINTS["medium"], *(one.points - one.margin for _, one in line)) // 5 * 5
    places = [when - start for when, _ in line] if end > start else list(range(len(line)))

    def through(margins: int) -> list[Point]:
        heights = (min(0, one.points + margins * one.margin) for _, one in line)
        return list(zip(places, heights, strict=True))

    levels = {level: t.points(int(level)) for level in (0, bottom // 10 * 5, bottom)}
    plot = Plot(places[-1], levels, height=110, kind="strength")
    plot.line([*through(1), *reversed(through(-1))], "area")
    plot.line(through(0))
    for point in through(0):
        plot.dot(point)
    ui.html(plot.svg, sanitize=False)
    with html.p().classes("small span"):
        for when in (start, end):
            described(html.time(), data_time=str(when))
