"""The page of the player's devices and data."""

from functools import partial

from nicegui import html

from storage.db import devices
from storage.db.players import KnownDevice
from storage.live.device import NO_COOKIES
from ui.me import data
from ui.shell.dialogs import asking_button, confirm
from ui.shell.feature import Features
from ui.shell.other_device import offer_a_link
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, entry, page_frame, small_print


class MePage:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, t = tab, tab.t, tab.t
        with page_frame(tab, t("My devices and data"), "narrow", tab.site.shared(Features).above(t)):
            with html.div().classes("panel") as self._another:
                html.p(t("Have your matches, tables and clubs on your phone, tablet and computer alike."))
                button(t("Use on another device"), partial(offer_a_link, tab), "primary large")
            self._devices = Section(self._show_devices, "panel")
            with html.div().classes("panel") as self._data:
                html.h2(t("My data"))
                html.p(t("This server keeps your name, finished matches, progress, seats and clubs."))
                small_print(t("It knows you by a cookie, which clearing a browser's data removes."))
                button(t("Download my data"), lambda: tab.spawn(data.download(tab)))
                question = t(
                    "Your matches and progress are deleted for good, on all your devices, and you leave your "
                    "tables and clubs. Your opponents' histories and the clubs' results stay."
                )
                delete = tab.once(partial(data.delete, tab))
                asking_button(
                    tab, t("Delete my data"), question, t("Yes, delete it"), delete, "quiet underlined"
                )
        tab.device.watch(self._update)
        tab.when_ready(self._start)

    async def _start(self) -> None:
        await self._tab.device.known()
        self._update()
        if not self._tab.device.has_cookies:
            self._data.visible = False
            with self._another.clear():
                html.p(self._t.say(NO_COOKIES))

    def _update(self) -> None:
        found = self._tab.device.player.devices
        self._devices.show(found if len(found) > 1 else None)

    def _show_devices(self, found: tuple[KnownDevice, ...]) -> None:
        t = self._t
        html.h2(t("My devices"))
        for one in found:
            with entry(one.label or t("A browser")) as about:
                with about:
                    if one.key_hash == self._tab.device.key_hash:
                        html.mark(t("This device"))
                    else:
                        with html.span(t("Last visit:") + " "):
                            described(html.time(), data_time=str(int(one.seen_at)))
                button(t("Remove"), partial(self._remove, one))

    def _remove(self, one: KnownDevice) -> None:
        tab, t = self._tab, self._t
        question = t(
            "{device} loses your matches, tables and clubs. Your other devices keep them.",
            device=one.label or t("A browser"),
        )
        remove = partial(tab.device.change, partial(devices.remove, device=one.key_hash))
        confirm(tab, t("Remove this device?"), question, t("Yes, remove it"), lambda: tab.spawn(remove()))
