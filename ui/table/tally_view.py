"""A pair's tally as a table and a plot."""

from gin.players.tallies import Tally
from ui.shell.plot import show_course
from ui.shell.sections import table
from ui.shell.widgets import small_print
from ui.table.narration import streak
from ui.text import Translator


def show_tally(t: Translator, names: tuple[str, str], tally: Tally) -> None:
    figures = zip(names, tally.wins, tally.points, tally.gins, strict=True)
    rows = [[name, *(t.number(n, decimals=0) for n in own)] for name, *own in figures]
    table(["", t("Wins"), t("Points"), t("Gins")], rows).classes("tally")
    small_print(streak(t, names, tally.streak))
    leads = tally.leads
    small_print(t("The lead in matches: up is {first}, down is {second}", first=names[0], second=names[1]))
    show_course(leads, min(-1, *leads), max(1, *leads))
