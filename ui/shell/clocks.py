"""Choosing a clock, and reading which one there is."""

from nicegui import html, ui

from gin.rooms.clock import WISHED, Speed, wish_for
from ui.shell.widgets import described
from ui.text import Translator, clock_words


def clock_choice(t: Translator, speed: Speed | None) -> ui.radio:
    """Its value is the wish for that clock."""
    options = {wish: t.say(clock_words.in_full(one)) for wish, one in WISHED.items()}
    with html.div().classes("setting"):
        return described(ui.radio(options, value=wish_for(speed)), aria_label=t("Clock"))


def chosen(choice: ui.radio) -> Speed | None:
    return WISHED.get(choice.value)


def about_clocks(t: Translator) -> str:
    return t("Once a player's reserve is gone, the other may claim the win, or wait.")


def show_clock(t: Translator, speed: Speed | None) -> None:
    if speed:
        with html.div().classes("rules-summary"):
            html.b(t("Clock: {name}", name=clock_words.NAMES[speed]))
            html.p(f"{t.say(clock_words.terms(speed))}. {about_clocks(t)}")
