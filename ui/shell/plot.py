"""A small plot as SVG."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from xml.etree.ElementTree import Element, SubElement, tostring

from nicegui import ui

Point = tuple[float, float]
WIDTH = 320
_DIGIT, _MARGIN = 7, 8
_MOST_POINTS = 200


class Plot:
    """Its methods take points in the data's units."""

    def __init__(self, last: float, levels: Mapping[float, str], height: int = 76, kind: str = "") -> None:
        """It runs from 0 to `last`, and from the lowest of the labelled `levels` to the highest."""
        self.height, self._last, self._low, self._high = height, last or 1, min(levels), max(levels)
        self._left = 8 + _DIGIT * max(map(len, levels.values()))
        marks = {"class": f"plot {kind}", "aria-hidden": "true", "data-repeats": ""}
        self._svg = Element("svg", marks, viewBox=f"0 0 {WIDTH} {height}")
        for level, words in levels.items():
            self.line([(0, level), (self._last, level)], "rule")
            self.add("text", x=self._left - 5, y=self.y(level) + 4).text = words

    def x(self, across: float) -> float:
        return round(self._left + (WIDTH - self._left - _MARGIN) * across / self._last, 1)

    def y(self, up: float) -> float:
        return round(_MARGIN + (self.height - 2 * _MARGIN) * (self._high - up) / (self._high - self._low), 1)

    def add(self, tag: str, kind: str = "", **attributes: object) -> Element:
        named = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        return SubElement(self._svg, tag, named | {"class": kind} if kind else named)

    def line(self, points: Iterable[Point], kind: str = "") -> None:
        self.add("polyline", kind, points=" ".join(f"{self.x(x)},{self.y(y)}" for x, y in points))

    def dot(self, point: Point, radius: int = 3, kind: str = "") -> None:
        self.add("circle", kind, cx=self.x(point[0]), cy=self.y(point[1]), r=radius)

    @property
    def svg(self) -> str:
        return tostring(self._svg, encoding="unicode")


def show_course(values: Sequence[float], low: float, high: float) -> None:
    """Values in their order. Many are shown as the means of their stretches."""
    size = -(-len(values) // _MOST_POINTS)
    points = list(enumerate(fmean(values[at : at + size]) for at in range(0, len(values), size)))
    plot = Plot(len(points) - 1, {level: f"{abs(level):.0f}" for level in (low, high)})
    if low < 0 < high:
        plot.line([(0, 0), (len(points) - 1, 0)], "cursor")
    plot.line(points)
    plot.dot(points[-1])
    ui.html(plot.svg, sanitize=False)
