"""The page that the link for another device leads to."""

from functools import partial

from nicegui import html

from gin.core.message import Plural
from gin.rooms.tokens import is_secret
from storage.db import devices
from storage.db.devices import Offered
from storage.live.device import NO_COOKIES
from ui.shell.other_device import PATH, has_agreed
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, link_button, page_frame, small_print


def joining_page(tab: Tab) -> None:
    t, device = tab.t, tab.device

    def show(state: Offered | str) -> None:
        if isinstance(state, str):
            html.p(state, role="status")
            link_button(t("Go on"), "/", "primary")
            return
        html.h2(state.name or t("A player without a name"))
        matches = t.say(Plural("{n} finished match", "{n} finished matches", state.matches))
        html.p(" · ".join(filter(None, (state.label, matches))))
        html.p(t("This device joins them, and keeps what it has."))
        button(t("This is me"), tab.once(join), "primary large")
        small_print(t("Only if you made this link yourself. Both devices then see the same cards."))

    def finish() -> None:
        tab.browser.tell("replacePath", PATH)
        panel.show(t("This device is yours now, with all your matches."))

    async def join() -> None:
        waiting = await device.change(partial(devices.join, token=tab.fragment, label=device.label))
        if waiting is None or await has_agreed(tab, waiting):
            finish()
        else:
            panel.show(None)
            await start()

    async def start() -> Offered | None:
        token = tab.fragment if is_secret(tab.fragment) else ""
        link = await device.ask(partial(devices.offered, token=token))
        if not device.has_cookies:
            panel.show(t.say(NO_COOKIES))
        elif link and link.player == device.player.id:
            panel.show(t("This device is yours already. Open the link on the other one."))
        elif link or tab.fragment or len(device.player.devices) < 2:
            panel.show(link or t.say(devices.dead_link().message))
        else:
            finish()
        return link

    async def arrive() -> None:
        if (link := await start()) and link.is_asked:  # after a reload
            tab.spawn(join())

    with page_frame(tab, t("Your other device"), "narrow"):
        panel = Section(show, "panel")
    tab.when_ready(arrive)
