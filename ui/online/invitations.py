"""Opening an invitation by pasting it. A home-screen app has no address bar, and on iPhones gets no links."""

import re

from nicegui import html, ui

from ui.shell.dialogs import dialog
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, label

_ROOM = re.compile(r"/room/([0-9a-f]{32})\b(#[0-9a-f]{32})?")
_OTHER = re.compile(r"/((club|join)/[0-9a-f]{32}|me/device)\b(#[0-9a-f]{32})?")


def ask_for_link(tab: Tab) -> None:
    t = tab.t

    async def follow() -> None:
        found = _ROOM.search(str(field.value or ""))
        if other := _OTHER.search(str(field.value or "")):
            tab.go(other[0])
        elif found is None:
            problem.text = t("That is not an invitation. Copy the whole link, and paste it here.")
        elif await tab.site.open_rooms.peek(found[1]) is None:
            problem.text = t("This invitation has expired, or it is for another server.")
        else:
            tab.go(found[0])

    with dialog(tab, t("Open an invitation")):
        html.p(t("Copy the link that you were sent, and paste it here."))
        field = ui.input(t("Invitation")).props("outlined stack-label autofocus")
        described(field, maxlength="2000", inputmode="url", autocapitalize="off")
        field.on("keydown.enter", lambda: tab.spawn(follow()), [])
        problem = described(label("p"), role="alert")
        button(t("Open"), lambda: tab.spawn(follow()), "primary")
