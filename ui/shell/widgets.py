"""Labels and buttons in the game's style."""

from collections.abc import Callable
from typing import Any, TypeVar

from nicegui import html, ui

from ui.text import Translator
from ui.text.contract import MEANINGS

E = TypeVar("E", bound=ui.element)


def label(tag: str, classes: str = "") -> ui.label:
    """For text that changes or is bound, which the elements of `nicegui.html` cannot do."""
    made = ui.label().classes(classes)
    made.tag = tag
    return made


def described(element: E, **attributes: str) -> E:
    """Set attributes, with `aria_label` for `aria-label`. Values are not parsed, unlike a props string."""
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    if not named.items() <= element.props.items():  # or it would be sent again
        element.props.update(named)
    return element


def button(
    words: str, on_click: Callable[[], Any] | None = None, kind: str = "", **attributes: str
) -> ui.button:
    """`kind` holds classes: primary, quiet, or `icon icon-NAME`, which keeps the label for screen readers."""
    made = ui.button(words, on_click=on_click, color=None).classes(kind)
    made.props["ripple"] = False
    described(made, **attributes)
    return made


def with_meaning(t: Translator, made: ui.button) -> ui.button:
    """One of the Contract's buttons keeps its name, and gets a second line in the player's language."""
    if made.text in MEANINGS and (meaning := t.say(MEANINGS[made.text])) != made.text:
        described(made, data_meaning=meaning, aria_label=made.text, aria_description=meaning)
    return made


def link_button(words: str, path: str, kind: str = "", **attributes: str) -> ui.button:
    """Opens another page without waiting for the server."""
    return button(words, None, kind, data_go=path, **attributes)


def subtitled(made: ui.button, about: str) -> ui.button:
    """The button's name is its label alone; the line under it describes it."""
    with made:
        line = html.small(about)
    return described(made, aria_label=made.text, aria_describedby=line.html_id)


def mode_button(t: Translator, made: ui.button, about: str) -> None:
    """One of the Contract's, on the start page."""
    if (meaning := t.say(MEANINGS[made.text])) != made.text:
        with made:
            html.span(meaning).classes("meaning")
    subtitled(made, about)
