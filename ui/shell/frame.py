"""The frame of a page of text."""

from collections.abc import Iterator
from contextlib import contextmanager

from nicegui import html, ui

from ui.shell.tab import Tab
from ui.shell.widgets import link_button


@contextmanager
def page_frame(tab: Tab, title: str, kind: str = "", back: tuple[str, str] | None = None) -> Iterator[None]:
    """A page of text, with the name and address of the way `back`. A "wide" one may have columns."""
    ui.page_title(f"{title} · Gin Rummy")
    with html.div().classes(f"page {kind}"):
        with html.div().classes("page-head"):
            link_button(*back or (tab.t("Start page"), "/"), f"icon icon-{'left' if back else 'home'} quiet")
            html.h1(title)
        yield
