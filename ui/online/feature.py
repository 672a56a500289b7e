"""The addresses of rooms, and their places on the start page."""

from functools import partial

from ui.online.hosting import Hosting
from ui.online.invitations import ask_for_link
from ui.online.listing import OnlineTables, leave_all
from ui.online.opening import friend_button
from ui.online.page import RoomPage
from ui.online.watch import WatchPage
from ui.shell.feature import Feature
from ui.shell.tab import Tab
from ui.shell.widgets import button, mode_button


def _modes(tab: Tab) -> None:
    mode_button(tab.t, friend_button(tab, "mode"), tab.t("Send an invitation"))
    button(tab.t("Open an invitation"), partial(ask_for_link, tab), "if-installed")


def _watch(tab: Tab) -> None:
    tab.when_ready(WatchPage(tab, admits=lambda room: not room.club).open)


FEATURE = Feature(
    pages={"/room/{room_id}": RoomPage, "/watch/{token}": _watch},
    set_up=lambda site: site.shared(Hosting),
    modes=_modes,
    tables=OnlineTables,
    give_up=leave_all,
)
