"""The addresses of the tables that a browser keeps, and their places on the start page."""

import re
from dataclasses import replace
from functools import partial

from gin import Match
from gin.computer import LEVELS
from gin.core.header import Origin
from storage.browser.saves import AGAIN, COMPUTER
from ui.local import levels, modes
from ui.local.listing import SavedMatches
from ui.local.saved_table import Change, SavedTable
from ui.local.shared_table import SharedTable
from ui.shell.feature import Feature
from ui.shell.tab import Tab
from ui.shell.widgets import link_button, mode_button

_OWN_PAGE = re.compile(r"/[a-z-]{1,20}(/[0-9a-f-]{1,40})?(\?[a-z0-9=&-]{1,60})?")


def _against(tab: Tab, level: str, choice: Change | None = None) -> None:
    """`level` plays a save that names none."""
    SavedTable(tab, COMPUTER, modes.computer(tab.t), partial(levels.against_computer, default=level), choice)


def _computer(tab: Tab) -> None:
    def after_the_lesson(match: Match) -> Match:
        """The easiest level, unless a match is under way: nobody has asked to change that."""
        return levels.at_level(match, LEVELS[0], tab.rules) if match.winner else match

    if tab.query.get("after") == "lesson":
        _against(tab, LEVELS[0], after_the_lesson)
    else:
        _against(tab, levels.DEFAULT)


def _computer_at(level: str, tab: Tab) -> None:
    _against(tab, level, lambda match: levels.at_level(match, level, tab.rules))


def _again(tab: Tab) -> None:
    def practice(match: Match) -> Match:
        match = levels.against_computer(match, levels.DEFAULT)
        return match.with_header(replace(match.header, origin=Origin.PRACTICE))

    came_from = tab.query.get("from", "")
    SavedTable(
        tab, AGAIN, modes.practice(tab.t, came_from if _OWN_PAGE.fullmatch(came_from) else "/"), practice
    )


def _mode(tab: Tab) -> None:
    mode_button(tab.t, link_button("Same device", "/same-device", "mode"), tab.t("Pass it back and forth"))


FEATURE = Feature(
    pages={
        "/same-device": SharedTable,
        "/computer": _computer,
        **{f"/computer/{level}": partial(_computer_at, level) for level in LEVELS},
        "/again": _again,
    },
    modes=_mode,
    tables=SavedMatches,
)
