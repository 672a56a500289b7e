"""Asking for notifications from one table or club, or learning what would make them work."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from nicegui import html, ui
from pydantic import ValidationError

from gin.core.message import Problem
from gin.core.table import Refusal
from ui.online.hosting import Hosting
from ui.online.push.sender import Sender
from ui.online.push.subscription import Subscription
from ui.online.push.switch import RoomSwitch, Switch
from ui.online.visit import RoomVisit
from ui.shell.dialogs import close_dialogs, dialog
from ui.shell.sections import Section
from ui.shell.sharing import own_address
from ui.shell.tab import Tab
from ui.shell.widgets import button, described
from ui.text import Translator

_State = Subscription | Literal["off"]


class Words(NamedTuple):
    about: str
    on: str
    off: str


class Notifications:
    def __init__(self, tab: Tab, switch: Switch, words: Words, are_on_anywhere: Callable[[], bool]) -> None:
        self._tab, self._switch, self._words, self._are_on_anywhere = tab, switch, words, are_on_anywhere
        self._sender = tab.site.shared(Hosting).sender

    def follow(self) -> None:
        """Listen to what the page says about them."""
        if sender := self._sender:
            self._tab.browser.listen("push", lambda answer: self._tab.spawn(self._turn_on(sender, answer)))
            self._ask_the_browser(sender)

    def show(self) -> None:
        t = self._tab.t
        with dialog(self._tab, t("Notifications")):
            if self._sender is None:
                html.p(t("Whoever runs this server has turned notifications off."))
                return
            html.p(self._words.about)
            choice = Section[_State](partial(self._choice, self._sender))
            if not self._are_on_anywhere():
                choice.show("off")
            self._ask_the_browser(
                self._sender, lambda state: None if choice.is_deleted else choice.show(state)
            )

    def _ask_the_browser(self, sender: Sender, then: Callable[[_State], object] = lambda _: None) -> None:
        """scripts/push.js answers when the element appears, and whenever the answer may have changed."""

        async def settle(answer: object) -> None:
            state: _State = "off"
            to = None
            with suppress(Refusal):
                to = _subscription(self._tab, sender, answer)
            with suppress(Problem):  # the player has asked for nothing, and the next answer tries again
                if await self._switch.follow(to) and to:
                    state = to
            then(state)

        question = described(ui.element("gin-push"), data_key=sender.public_key, hidden="")
        question.on("answer", lambda event: self._tab.spawn(settle(event.args.get("detail"))), ["detail"])

    def _choice(self, sender: Sender, state: _State) -> None:
        if state == "off":
            _offer(self._tab.t, sender)
        else:
            html.p(self._words.on).classes("reason")
            button(self._tab.t("Turn them off"), lambda: self._tab.spawn(self._turn_off(state)))

    async def _turn_on(self, sender: Sender, answer: object) -> None:
        if not await self._switch.turn_on(_subscription(self._tab, sender, answer)):
            raise Refusal("You have no seat at this table.")
        close_dialogs(self._tab)
        self._tab.notify(self._words.on)

    async def _turn_off(self, to: Subscription) -> None:
        await self._switch.turn_off(to)
        close_dialogs(self._tab)
        self._tab.notify(self._words.off)


def of_room(visit: RoomVisit) -> Notifications:
    tab, t = visit.tab, visit.tab.t
    words = Words(
        t("Be told of your turn, of an offer, and when your friend sits down, even with the game closed."),
        t("Notifications are on for this table."),
        t("Notifications are off for this table."),
    )
    switch = RoomSwitch(tab.site.open_rooms, visit.id, tab.browser, tab.device)
    return Notifications(
        tab, switch, words, lambda: bool(visit.seat and visit.room.seats[visit.seat - 1].push)
    )


def _offer(t: Translator, sender: Sender) -> None:
    # scripts/push.js says which of these applies.
    for obstacle, words in {
        "insecure": t(
            "Browsers allow them only over HTTPS. Ask whoever runs this server for an https address."
        ),
        "install": t(
            "On an iPhone or iPad they work only in the home-screen app. "
            "Tap Share, then Add to Home Screen. "
            "Then choose Use on another device in the menu here, copy the link, "
            "and choose Open an invitation in the app."
        ),
        "unsupported": t("This browser has none, or not in a private window. Try another one."),
        "denied": t(
            "You have blocked them for this site. Allow them in the browser's settings, and come back."
        ),
    }.items():
        html.p(words).classes(f"warning if-push-{obstacle}")
    button(t("Turn them on"), kind="primary if-push-possible", data_push_key=sender.public_key)


def _subscription(tab: Tab, sender: Sender, answer: object) -> Subscription:
    """`answer` is the browser's subscription, or None if it has none. Raises Refusal."""
    try:
        site = urlsplit(own_address(tab).url).hostname
        ours = {"language": tab.t.language, "site": site, "device": tab.device.key_hash}
        to = Subscription.model_validate({**answer, **ours} if isinstance(answer, dict) else None)
    except ValidationError:
        raise Refusal(
            "The browser did not set notifications up. Allow them when it asks, and check your connection."
        ) from None
    if not to.is_allowed(sender.further_services):
        raise Refusal("This server does not know your browser's push service, {origin}.", origin=to.origin)
    return to
