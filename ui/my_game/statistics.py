"""The figures against each level of the computer, for one set of rules at a time."""

from itertools import count

from nicegui import html, ui

from gin.core.rules import STANDARD, Rules, preset_name
from gin.players.career import Figures, Statistics
from ui.shell.fields import face
from ui.shell.rules import show_rules
from ui.shell.widgets import described
from ui.text import Translator
from ui.text.contract import level_name
from ui.text.rule_words import name_of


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
                    show_rules(t, self._chosen, (t("You"), t("Computer")))
                with html.div().classes("levels"):
                    for level, found in figures[self._chosen].items():
                        _show_level(t, level, found)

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


def _show_level(t: Translator, level: str, found: Statistics) -> None:
    rows = {
        t("Matches"): t.number(found.matches, decimals=0),
        t("Won"): t.percent(found.win_rate),
        t("Net points per hand"): t.signed(found.points_per_hand),
        t("Your gins"): t.number(found.gins, decimals=0),
        t("Your undercuts"): t.number(found.undercuts, decimals=0),
    }
    with html.div().classes("level"):
        with html.h3(t.say(level_name(level))):
            face(level)
        with html.dl():
            for name, figure in rows.items():
                html.dt(name)
                html.dd(figure)
