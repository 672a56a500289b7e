"""Bringing in another device: the link for it, and the wait for the first one's consent."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import html

from gin.rooms.tokens import new_secret
from storage.db import devices
from storage.db.devices import Waiting
from ui.shell.dialogs import confirm, dialog
from ui.shell.feature import Features
from ui.shell.sharing import share_link
from ui.shell.tab import Tab
from ui.shell.widgets import button, small_print

PATH = "/me/device"
_LOOK = 0.25  # seconds between two looks at a dialog


def is_offered(tab: Tab) -> bool:
    return tab.site.shared(Features).serves(PATH) and tab.device.has_cookies


def offer_a_link(tab: Tab) -> None:
    tab.spawn(_show_the_link(tab))


async def _show_the_link(tab: Tab) -> None:
    t, device, token = tab.t, tab.device, new_secret()
    await device.keep(partial(devices.offer, token=token, label=device.label))
    before, until = len(device.player.devices), tab.site.clock() + 60 * devices.LINK_MINUTES
    with dialog(tab, t("Use on another device")) as shown:
        html.p(t("Scan this with your other device, or open the link there."))
        # After "#", the token reaches no log and no link preview.
        share_link(tab, f"{PATH}#{token}", t("Link for your other device"))
        small_print(
            t(
                "It works once, within {n} minutes. Whoever uses it sees your cards, so keep it private.",
                n=devices.LINK_MINUTES,
            )
        )
    while shown.value and not shown.is_deleted:
        await asyncio.sleep(_LOOK)
        if (has_joined := len(device.player.devices) > before) or tab.site.clock() > until:
            shown.close()
            tab.notify(
                t("Your other device is ready.")
                if has_joined
                else t("The link has been used or has run out.")
            )


async def has_agreed(tab: Tab, waiting: Waiting) -> bool:
    """False if the player closes the dialog. Raises Refusal if the other device does not agree."""
    t, news, asking = tab.t, asyncio.Event(), waiting.asking
    with dialog(tab, t("Agree on your other device")) as shown:
        html.p(
            t("Open the game on your other device. It asks whether this one is yours, and shows this number:")
        )
        html.p(asking.code).classes("code")
    tab.device.watch(news.set)
    try:
        news.set()
        while shown.value and not shown.is_deleted:
            if news.is_set() or tab.site.clock() > asking.until:
                news.clear()
                if not await tab.device.ask(partial(devices.is_waiting, asking=asking)):
                    shown.close()
                    if await tab.device.ask(partial(devices.has_joined, waiting=waiting)):
                        return True
                    raise devices.not_agreed()
            await asyncio.sleep(_LOOK)
    finally:
        tab.device.unwatch(news.set)
    return False


def show_the_two_ways(tab: Tab, holder: str, consequence: str, take: Callable[[], Awaitable[object]]) -> None:
    """For a link to a seat or a membership that another browser has used. `holder` is that one's key."""
    t = tab.t

    async def ask() -> None:
        waiting = await tab.device.change(partial(devices.ask_the_holder, key=holder, label=tab.device.label))
        if await has_agreed(tab, waiting):
            tab.notify(t("This device is yours now, with all your matches."))

    async def take_it() -> None:
        await take()

    def ask_if_lost() -> None:
        confirm(tab, t("Play here instead?"), consequence, t("Yes, play here"), lambda: tab.spawn(take_it()))

    html.p(t("This link has been used in another browser already."))
    with html.div().classes("list"):
        if is_offered(tab):
            button(t("I have that device too"), lambda: tab.spawn(ask()), "primary")
        button(t("It is lost, or not mine"), ask_if_lost)
