"""One entry of a list of tables."""

from nicegui import html

from ui.shell.feature import Listed
from ui.shell.widgets import button, described, entry, link_button
from ui.text import Translator


def show_listed(t: Translator, listed: Listed) -> None:
    with entry(listed.title) as about:
        with about:
            if listed.call:
                html.mark(listed.call)
            html.span(listed.state)
            if listed.time:
                with html.span(t("Made:") + " " if listed.is_invitation else t("Last visit:") + " "):
                    described(html.time(), data_time=str(listed.time), data_clock="")
        link_button(t("Continue"), listed.path, "primary")
        button(t("Remove"), listed.remove, "icon icon-close quiet")
