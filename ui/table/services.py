"""As much of a `Tab` as the controller needs. A test supplies its own."""

import asyncio
from collections.abc import Coroutine
from typing import Any, Protocol

from gin.core.message import Problem
from storage.browser.filing import HistoryStorage
from storage.browser.preferences import Preferences
from ui.server.workers import Workers


class Services(Protocol):
    preferences: Preferences
    workers: Workers

    @property
    def browser(self) -> HistoryStorage: ...

    def spawn(self, work: Coroutine[Any, Any, object]) -> asyncio.Task[Any]: ...

    def complain(self, problem: Problem) -> None: ...

    def stop(self, problem: Problem) -> None: ...
