"""The few kinds of stock component that the pages are made of, in the game's style."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from nicegui import ui
from nicegui.elements.mixins.text_element import TextElement

from ui.tab import Tab


def text(tag: str, content: str = "", classes: str = "") -> TextElement:
    """Text in any tag. It is never read as HTML."""
    return TextElement(tag=tag, text=content).classes(classes)


def box(classes: str = "", tag: str = "div", **attributes: str) -> ui.element:
    return described(ui.element(tag).classes(classes), **attributes)


def described(element: ui.element, **attributes: str) -> ui.element:
    """Set attributes, with `aria_label` for `aria-label`. Values are not parsed, unlike a props string."""
    element.props.update({name.replace("_", "-"): value for name, value in attributes.items()})
    return element


def button(
    label: str, on_click: Callable[[], Any] | None = None, kind: str = "", **attributes: str
) -> ui.button:
    """`kind` holds classes: primary, quiet, or `icon icon-NAME`, which keeps the label for screen readers."""
    made = ui.button(label, on_click=on_click, color=None).classes(kind)
    made.props["ripple"] = False
    described(made, **attributes)
    return made


def link_button(label: str, path: str, kind: str = "", **attributes: str) -> ui.button:
    """Opens another page without waiting for the server."""
    return button(label, None, kind, data_go=path, **attributes)


def table(head: Sequence[str], rows: Sequence[Sequence[str | Callable[[], object]]]) -> None:
    """The first cell names its row. A cell that is callable builds its own content."""
    with box("sheet", "table"):
        with box(tag="thead"), box(tag="tr"):
            for name in head:
                described(text("th" if name else "td", name), **({"scope": "col"} if name else {}))
        with box(tag="tbody"):
            for first, *others in rows:
                with box(tag="tr"):
                    described(text("th", str(first)), scope="row")
                    for cell in others:
                        with text("td", cell if isinstance(cell, str) else ""):
                            if callable(cell):
                                cell()


def close_dialogs(tab: Tab) -> None:
    for element in list(tab.client.layout.default_slot.children):
        if isinstance(element, ui.dialog):
            element.delete()


@contextmanager
def dialog(tab: Tab, title: str, closable: bool = True) -> Iterator[ui.dialog]:
    """An open dialog to fill. It is built when needed and deleted when closed; a page shows one at a time."""
    close_dialogs(tab)
    with tab.client.layout, ui.dialog(value=True) as made:
        described(made, aria_label=title, transition_duration="120")
        made.props["persistent"] = not closable
        made.on("hide", lambda: None if made.is_deleted else made.delete())
        with box("panel dialog"):
            with box("dialog-head"):
                text("h2", title)
                if closable:
                    button(tab.t("Close"), made.close, "icon icon-close quiet")
            with box("dialog-body", tabindex="0", role="group", aria_label=title):
                yield made


def confirm(tab: Tab, title: str, question: str, yes: str, then: Callable[[], object]) -> None:
    with dialog(tab, title) as asking:

        def agree() -> None:
            if asking.value:  # a double tap agrees once
                asking.close()
                then()

        text("p", question)
        with box("buttons"):
            button(tab.t("Cancel"), asking.close)
            button(yes, agree, "primary")


@contextmanager
def page_frame(tab: Tab, title: str) -> Iterator[None]:
    """A page of text, with a way back."""
    ui.page_title(f"{title} · Gin Rummy")
    with box("page"):
        with box("page-head"):
            link_button(tab.t("Start page"), "/", "icon icon-home quiet")
            text("h1", title)
        yield
