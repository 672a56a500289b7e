"""The history page's figures against each level of the computer, for one set of rules at a time."""

from collections.abc import Mapping
from itertools import count

from nicegui import html, ui

from gin.core.rules import STANDARD, Rules, preset_name
from storage.local.totals import Figures, Statistics
from ui.dialogs.rules import show_rules
from ui.plot import line_plot, thinned
from ui.rule_words import name_of
from ui.text import Translator
from ui.widgets import described, table


class StatisticsPanel:
    def __init__(self, t: Translator) -> None:
        self.root = html.div().classes("stack")
        self._t = t
        self._chosen: Rules | None = None

    def show(self, figures: Figures) -> None:
        t, sets = self._t, list(figures)

        def choose(index: int) -> None:
            self._chosen = sets[index]
            with shown.clear():
                if sets != [STANDARD]:
                    show_rules(t, self._chosen)
                _show_levels(t, figures[self._chosen])

        with self.root.clear():
            if not sets:
                html.p(t("Finish a match against the computer, and your figures appear here."))
                return
            first = sets.index(self._chosen) if self._chosen in figures else 0
            if len(sets) > 1:
                numbers = count(1)
                names = [
                    t.say(name_of(one)) + ("" if preset_name(one) else f" {next(numbers)}") for one in sets
                ]
                radio = ui.radio(dict(enumerate(names)), value=first).props("inline")
                described(radio, aria_label=t("Rules")).on_value_change(lambda event: choose(event.value))
            shown = html.div().classes("stack")
        choose(first)


def _show_levels(t: Translator, by_level: Mapping[str, Statistics]) -> None:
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
            line = thinned(scores)
            ui.html(line_plot(line, top=100, bottom=min(90, min(line) // 10 * 10)), sanitize=False)
