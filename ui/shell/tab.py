"""One open page: its language, its browser, its player, and the work that ends with it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from datetime import UTC, datetime, timedelta, timezone
from functools import partial
from typing import Any, TypeVar

from nicegui import background_tasks, ui

from gin.core.message import Problem
from gin.core.rules import STANDARD, Rules
from storage.browser.preferences import Preferences
from storage.live.device import Device
from storage.live.ledger import Ledger
from ui.server import assets
from ui.server.device_cookie import KEYS, keys_in, label_of
from ui.server.nicegui_internals import forget_handlers, forwarded_prefix, headers_of_the_socket
from ui.server.site import Site
from ui.shell.browser import Browser
from ui.shell.page_words import page_words
from ui.text import as_a_sentence, translator_for

T = TypeVar("T")
_DEFAULTS = Preferences()
_ZONES = range(-12 * 60, 14 * 60 + 1)  # minutes from UTC
log = logging.getLogger("gin")


class Tab:
    def __init__(self, site: Site) -> None:
        self.site, self.workers = site, site.workers
        self.client = ui.context.client
        request = self.client.request
        self.t = translator_for(request)
        self.prefix: str = forwarded_prefix(request)
        self.query: Mapping[str, str] = request.query_params  # as the page was opened
        self.path: Mapping[str, str] = request.path_params
        self.preferences = _DEFAULTS
        self.fragment = ""  # the address after "#", which no request carries
        self.stored_keys: list[str] = []  # of its localStorage, when the page was opened
        self.device = Device(
            site.players, label_of(request.headers), partial(site.count, "players", self.client.ip)
        )
        self.ledger = Ledger(self.device)
        self.first: Callable[[], Awaitable[object]] | None = None  # what `when_ready` waits for
        self._greeted = False
        self._zone = UTC
        self.on_prefer: list[Callable[[str], object]] = []
        self._shared: dict[object, Any] = {}
        self._parts: list[object] = []
        self._tasks: set[asyncio.Task[Any]] = set()
        self._when_ready: list[Callable[[], Coroutine[Any, Any, object]]] = []
        too_old = self.t(
            "This browser is too old for the game. Please update it: "
            "the game needs Safari or iOS 16.4, Firefox 121, or Chrome or Edge 108."
        )
        ui.add_head_html(assets.head(self.prefix, too_old, self.t.courts))
        self.browser = Browser(page_words(self.t))
        self.browser.listen("hello", self._on_hello)
        self.browser.listen("preferences", self._on_preferences)
        ui.on_exception(self._say_that_it_failed)  # in a handler of an event; NiceGUI logs it
        site.pages.add(self.client.ip)
        self.client.on_delete(self._close)

    @property
    def rules(self) -> Rules:
        """What this browser has chosen for new matches."""
        return self.preferences.chosen_rules or STANDARD

    @property
    def now(self) -> datetime:
        """Where the player is, once the page is ready."""
        return self.site.now.astimezone(self._zone)

    def shared(self, make: Callable[["Tab"], T]) -> T:
        """This page's one of that kind, which is made when it is first asked for."""
        if make not in self._shared:
            self._shared[make] = self.own(make(self))
        found: T = self._shared[make]
        return found

    def own(self, part: T) -> T:
        """For an object in a cycle, as through a callback. It is emptied once the page has closed."""
        if part is not None:
            self._parts.append(part)
        return part

    def once(self, work: Callable[[], Coroutine[Any, Any, object]]) -> Callable[[], None]:
        """For a button whose work a second tap must not repeat, unless the first has failed."""
        begun = False

        async def attempt() -> None:
            nonlocal begun
            try:
                await work()
            except Problem:
                begun = False
                raise

        def tap() -> None:
            nonlocal begun
            if not begun:
                begun = True
                self.spawn(attempt())

        return tap

    def when_ready(self, start: Callable[[], Coroutine[Any, Any, object]]) -> None:
        """Run this once the page has a socket. A link preview never gets that far."""

        async def or_stop() -> None:
            try:
                await start()
            except Problem as problem:
                self.stop(problem)

        self._when_ready.append(or_stop)

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]:
        """Run work until it ends or the page closes. A Problem that it raises is shown to the player."""
        task = background_tasks.create(self._attempt(work), name="tab", context=self.client)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        task.add_done_callback(lambda _: work.close())  # it may be cancelled before it starts
        return task

    async def _attempt(self, work: Awaitable[object]) -> None:
        try:
            await work
        except Problem as problem:
            self.complain(problem)
        except Exception as error:
            self._fail(error)

    def guarded(self, listener: Callable[[], None]) -> Callable[[], None]:
        """For what other pages' work calls: a fault in it is this page's alone."""

        def call() -> None:
            try:
                listener()
            except Exception as error:
                self._fail(error)

        return call

    def _fail(self, error: Exception) -> None:
        log.error("a page failed", exc_info=error)
        self._say_that_it_failed()

    def _say_that_it_failed(self) -> None:
        self.browser.tell("showFailure")

    def stop(self, problem: Problem) -> None:
        """Say why the page cannot go on, and offer to load it again."""
        self.browser.tell("showFailure", as_a_sentence(self.t.say(problem.message)))

    def complain(self, problem: Problem, passing: bool = False) -> None:
        """A `passing` one is about the table as it is, and goes when that changes."""
        self.browser.tell("notify", as_a_sentence(self.t.say(problem.message)), passing)

    def notify(self, text: str) -> None:
        self.browser.tell("notify", text)

    def prefer(self, name: str, value: object) -> None:
        """Change one of the browser's settings."""
        self.preferences = self.preferences.model_copy(update={name: value})
        self.browser.tell("prefer", name, value)
        for listener in self.on_prefer:
            listener(name)

    def set_query(self, **parameters: str) -> None:
        """Keep a place in the address, for a reload and for Back. An empty value is left out."""
        self.browser.tell("setQuery", parameters)

    def go(self, path: str) -> None:
        self.client.open(path)

    def _on_hello(self, hello: object) -> None:
        match hello:
            case {"preferences": chosen, "fragment": str(fragment), "keys": list(keys), **rest} if (
                not self._greeted
            ):
                self._greeted, self.fragment, self.stored_keys = True, fragment, list(map(str, keys))
                self._on_preferences(chosen)
                if type(minutes := rest.get("minutesFromUtc")) is int and minutes in _ZONES:
                    self._zone = timezone(timedelta(minutes=minutes))
                # The socket shows whether the browser has taken the cookie. It must be the page's own.
                secrets = keys_in(headers_of_the_socket(self.client), self.site.mark)
                self.device.open(secrets if set(secrets) & set(self.client.request.scope[KEYS]) else [])
                self.spawn(self._begin())

    async def _begin(self) -> None:
        if self.first:
            await self._attempt(self.first())
        for start in self._when_ready:
            self.spawn(start())

    def _on_preferences(self, preferences: object) -> None:
        self.preferences = Preferences.read(preferences)

    def _close(self) -> None:
        self.site.pages.remove(self.client.ip)
        self.device.close()
        for task in self._tasks:
            task.cancel()
        background_tasks.create(self._let_go([*self._tasks]), name="closed tab")

    async def _let_go(self, cancelled: list[asyncio.Task[Any]]) -> None:
        while cancelled:
            await asyncio.gather(*cancelled, return_exceptions=True)
            cancelled = [task for task in self._tasks if task.cancel()]  # which those started as they ended
        forget_handlers(self.client)
        for part in self._parts:
            vars(part).clear()
        self.first = None
        for held in (self._parts, self._shared, self._when_ready, self.on_prefer):
            held.clear()
