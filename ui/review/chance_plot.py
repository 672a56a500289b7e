"""The chance to win through a hand, as SVG. A tap goes to a mistake nearby, or else to a step."""

from itertools import pairwise

import numpy as np

from ui.review.screen import ChancePlot
from ui.shell.plot import WIDTH, Plot

_REACH = 22  # of a mark, to each side
_MOST_STRIPS = 60


def chance_plot(chances: ChancePlot, steps: int, cursor: int) -> str:
    plot = Plot(steps, {chance: f"{chance:.0%}" for chance in (0, 0.5, 1)})

    def tapped(action: str, left: float, right: float) -> None:
        plot.add("rect", data_action=action, x=f"{left:.1f}", width=f"{right - left:.1f}", height=plot.height)

    plot.line([(0, 0), *chances.points, (steps, 0)], "area")
    plot.line([(cursor, 0), (cursor, 1)], "cursor")
    plot.line(chances.points)
    graded_steps, graded_chances = zip(*chances.points, strict=True)
    for step, verdict, is_far in chances.marks:
        chance = float(np.interp(step, graded_steps, graded_chances))
        plot.dot((step, chance), 4 if is_far else 6, f"{verdict} far" if is_far else verdict)
    stride = steps // _MOST_STRIPS + 1
    for step in range(0, steps + 1, stride):
        tapped(f"step {step}", plot.x(step - stride / 2), plot.x(step + stride / 2))
    places = [plot.x(mark.step) for mark in chances.marks]
    edges = [0, *((left + right) / 2 for left, right in pairwise(places)), WIDTH]
    for mark, place, (left, right) in zip(chances.marks, places, pairwise(edges), strict=False):
        tapped(f"mark {mark.step}", max(left, place - _REACH), min(right, place + _REACH))
    return plot.svg
