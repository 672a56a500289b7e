"""Labels, buttons and the frame of a page, in the game's style."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from nicegui import html, ui

from gin.core.cards import card
from ui.shell.tab import Tab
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


def small_print(text: str) -> ui.element:
    """A lesser line."""
    made: ui.element = html.p(text)
    return made.classes("small")


@contextmanager
def entry(*lines: str, kind: str = "") -> Iterator[ui.element]:
    """A title over further lines, with the buttons that are built within. Gives the words, to add to."""
    with html.div().classes(f"entry {kind}") as row:
        with html.div() as about:
            for place, line in enumerate(lines):
                (html.span if place else html.b)(line)
        yield about
    for made in list(row)[1:]:
        described(made, aria_describedby=about.html_id)


def progress_bar(name: str) -> ui.element:
    """Where the words beside it say what it waits for."""
    bar: ui.element = html.progress(value="0")
    return described(bar, aria_label=name)


class ProgressLine:
    """A bar, under words that say what it waits for."""

    def __init__(self, waits_for: str) -> None:
        with html.div().classes("stack") as self._root:
            html.p(waits_for).classes("small")
            self._bar = progress_bar(waits_for)
        self.show(None)

    def show(self, done: float | None) -> None:
        """None hides it."""
        self._root.visible = done is not None
        described(self._bar, value=f"{done or 0:.2f}")


@contextmanager
def page_frame(tab: Tab, title: str, kind: str = "", back: tuple[str, str] | None = None) -> Iterator[None]:
    """A page of text, with the name and address of the way `back`. A "wide" one may have columns."""
    ui.page_title(f"{title} · Gin Rummy")
    with html.div().classes(f"page {kind}"):
        with html.div().classes("page-head"):
            link_button(*back or (tab.t("Start page"), "/"), f"icon icon-{'left' if back else 'home'} quiet")
            html.h1(title)
        yield


def dead_end(tab: Tab, title: str, reason: str) -> None:
    with page_frame(tab, title), html.div().classes("panel"):
        html.p(reason)


def card_picture(t: Translator, *groups: str) -> ui.element:
    """Groups such as "run 5H 6H 7H +8H". A plus sets a card off, as for a layoff."""
    names = [t.card_names[card(one.lstrip("+"))] for group in groups for one in group.split()[1:]]
    return described(
        ui.element("gin-cards"), data_groups=",".join(groups), role="img", aria_label=", ".join(names)
    )
