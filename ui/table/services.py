"""As much of a `Tab` as the controller needs. A test supplies its own."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Protocol

from gin.core.message import Problem
from storage.browser.preferences import Preferences
from storage.live.device import Device
from storage.live.ledger import Ledger
from storage.shelf import Shelf
from ui.server.workers import Workers


class BrowserShelf(Shelf, Protocol):
    async def write(self, key: str, text: str) -> None:
        """Raises StoreError if there is no room."""


class Services(Protocol):
    preferences: Preferences
    workers: Workers
    device: Device
    ledger: Ledger

    @property
    def browser(self) -> BrowserShelf: ...

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]: ...

    def complain(self, problem: Problem) -> None: ...

    def stop(self, problem: Problem) -> None: ...
