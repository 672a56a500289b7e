"""The start page's lists: the tables that this browser can go back to, and its unanswered invitations."""

from functools import partial

from nicegui import html, ui

from ui.shell.feature import Features, Listed
from ui.shell.listed import show_listed
from ui.shell.tab import Tab
from ui.shell.widgets import button

_AT_ONCE = 30


class YourTables:
    def __init__(self, tab: Tab, tables: ui.element, invitations: ui.element) -> None:
        self._tab, self._t = tab, tab.t
        self._tables, self._invitations = tables, invitations
        self._reported: dict[int, list[Listed]] = {}  # by feature
        self._listed: list[Listed] = []
        self._most = _AT_ONCE
        tab.own(self)
        for number, feature in enumerate(tab.site.shared(Features).all):
            self._reported[number] = []
            feature.tables(tab, partial(self._take, number))

    def _take(self, feature: int, reported: list[Listed]) -> None:
        """Those that wait for this player come first."""
        self._reported[feature], before = reported, self._listed
        found = (one for listed in self._reported.values() for one in listed)
        self._listed = sorted(found, key=lambda one: (not one.call, -one.time))
        if self._listed != before:
            self._show()
        if [one.path for one in self._listed] != [one.path for one in before]:
            self._tab.browser.tell("screenChanged", False)  # the buttons below have moved

    def _show(self, more: int = 0) -> None:
        t, self._most = self._t, self._most + more
        for panel, title, invitations in (
            (self._tables, t("Your matches"), False),
            (self._invitations, t("Your invitations"), True),
        ):
            with panel.clear():
                if listed := [one for one in self._listed if one.is_invitation == invitations]:
                    html.h2(title)
                    for one in listed[: self._most]:
                        show_listed(t, one)
                    if len(listed) > self._most:
                        button(t("Show more"), partial(self._show, _AT_ONCE))
