"""Fields for a name, a face, and one of many."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date
from functools import partial

from nicegui import html, ui
from nicegui.events import GenericEventArguments

from gin.core.cards import card
from gin.core.names import FACES, MAX_NAME, clean_name
from gin.core.table import Refusal
from ui.shell.tab import Tab
from ui.shell.widgets import button, described

_FIRST_YEAR, _LAST_YEAR = 1900, 2999


def face(whose: str) -> ui.element:
    """A level's, or by its number one that a person can choose."""
    return described(ui.element("gin-face"), data_face=whose)


def face_chooser(tab: Tab, preference: str) -> None:
    t, chosen = tab.t, getattr(tab.preferences, preference)

    def choose(number: int) -> None:
        tab.prefer(preference, number)
        for other, made in enumerate(choices):
            described(made, aria_pressed=str(other == number).lower())

    choices = []
    with described(html.div(role="group"), aria_label=t("Your face")).classes("faces"):
        for number in range(FACES + 1):
            court = t.card_names[card("JQK"[(number - 1) // 4] + "SHDC"[(number - 1) % 4])]
            name, pressed = court if number else t("No face"), str(number == chosen).lower()
            with button("", partial(choose, number), "quiet", aria_label=name, aria_pressed=pressed) as made:
                face(str(number))
            choices.append(made)


def name_field(title: str, value: object, is_own: bool = True) -> ui.input:
    """The browser may offer the player's own name."""
    field = ui.input(title, value=clean_name(value)).props("outlined stack-label")
    return described(field, maxlength=str(MAX_NAME), autocomplete="nickname" if is_own else "off")


def date_field(title: str, day: date | None) -> ui.input:
    return ui.input(title, value=day.isoformat() if day else "").props("outlined stack-label type=date")


def date_in(field: ui.input) -> date:
    """Raises Refusal."""
    with suppress(ValueError):
        if _FIRST_YEAR <= (day := date.fromisoformat(str(field.value))).year <= _LAST_YEAR:
            return day
    raise Refusal("Please give a whole date under {field}.", field=field.label)


class Choice(ui.element, component="choice.js"):
    """The browser's own list, which a phone shows large."""

    def __init__(
        self,
        title: str,
        options: Mapping[int, str],
        value: int,
        on_change: Callable[[], object] | None = None,
    ) -> None:
        super().__init__()
        self.value = value
        self.props.update(title=title, options=list(options.items()), first=value)

        def take(event: GenericEventArguments) -> None:
            self.value = next((key for key in options if key == event.args), self.value)
            if on_change:
                on_change()

        self.on("chosen", take)
