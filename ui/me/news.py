"""What any page says about the player's devices: that another wants to join, or that this one was removed."""

from functools import partial

from nicegui import html, ui

from storage.db import devices
from storage.db.players import Asking
from ui.me.data import follow_a_deletion
from ui.shell.dialogs import dialog
from ui.shell.tab import Tab
from ui.shell.widgets import button, small_print


class DeviceNews:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, self._device = tab, tab.t, tab.device
        self._had_a_player = False
        self._shown: Asking | bool = False  # or that it was removed
        self._dialog: ui.dialog | None = None
        self._follow_the_deletion = tab.once(partial(follow_a_deletion, tab))
        tab.device.watch(tab.guarded(self._update))

    def _update(self) -> None:
        player = self._device.player
        if player.was_deleted:
            return self._follow_the_deletion()
        if self._had_a_player and not player.id:  # nothing of theirs stays on the screen
            return self._tab.browser.tell("replacePage", "/")
        self._had_a_player = bool(player.id)
        news = player.askings[-1] if player.askings else player.was_removed
        if news != self._shown:
            self._shown = news
            if self._dialog and not self._dialog.is_deleted:
                self._dialog.close()
            if isinstance(news, Asking):
                self._ask(news)
            elif news:
                self._say_that_it_was_removed()
        return None

    def _ask(self, asking: Asking) -> None:
        tab, t = self._tab, self._t

        async def answer(agrees: bool) -> None:
            await self._device.change(partial(devices.answer, asking=asking, agrees=agrees))
            if agrees:
                tab.notify(t("Your other device is ready."))

        with dialog(tab, t("Is this your device?")) as self._dialog:
            html.p(
                t(
                    "{device} wants to play as you. Its screen shows this number:",
                    device=asking.label or t("A browser"),
                )
            )
            html.p(asking.code).classes("code")
            small_print(t("Say yes only if you hold that device yourself. It will see your cards."))
            with html.div().classes("buttons"):
                button(t("No"), tab.once(partial(answer, False)))
                button(t("Yes, it is mine"), tab.once(partial(answer, True)), "primary")

    def _say_that_it_was_removed(self) -> None:
        t = self._t
        with dialog(self._tab, t("This device was removed"), closable=False) as self._dialog:
            html.p(
                t(
                    "Your matches, tables and clubs are safe on your other device. "
                    "To have them here again, choose Use on another device there."
                )
            )

            async def agree() -> None:
                await self._device.change(devices.has_been_told)

            button(t("Got it"), self._tab.once(agree), "primary")
