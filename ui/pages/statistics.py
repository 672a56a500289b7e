"""The history page's figures against each level of the computer."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from nicegui import html, ui

from storage.local.totals import Statistics
from ui.plot import line_plot
from ui.text import Translator
from ui.widgets import table

_MOST_POINTS = 200  # in a plot


def show_statistics(t: Translator, by_level: Mapping[str, Statistics]) -> None:
    if not by_level:
        html.p(t("Finish a match against the computer, and your figures appear here."))
        return
    figures = by_level.values()
    rows = [
        [t("Matches"), *(t.number(s.matches, decimals=0) for s in figures)],
        [t("Won"), *(t.percent(s.win_rate) for s in figures)],
        [t("Net points per hand"), *(t.signed(s.points_per_hand) for s in figures)],
        [t("Your gins"), *(t.number(s.gins, decimals=0) for s in figures)],
        [t("Your undercuts"), *(t.number(s.undercuts, decimals=0) for s in figures)],
    ]
    table(["", *map(str.title, by_level)], rows)
    for level, found in by_level.items():
        if scores := found.accuracies:
            facts = {"level": level.title(), "first": round(scores[0]), "last": round(scores[-1])}
            html.h3(t("Accuracy against {level}: first {first}%, latest {last}%", **facts))
            line = _averaged(scores)
            ui.html(line_plot([line], top=100, bottom=min(90, min(line) // 10 * 10)), sanitize=False)


def _averaged(scores: Sequence[float]) -> list[float]:
    size = -(-len(scores) // _MOST_POINTS)
    return [fmean(scores[start : start + size]) for start in range(0, len(scores), size)]
