"""The one way from a command to what carries it out."""

from collections.abc import Awaitable, Callable
from enum import Enum
from typing import TypeVar

from ui.table.commands import Command

C = TypeVar("C", bound=Command)


class Dispatcher:
    def __init__(self) -> None:
        self._handlers: dict[Command | type[Command], Callable[..., object]] = {}

    def on(self, kind: type[C], handler: Callable[[C], object]) -> None:
        self._handlers[kind] = handler

    def when(self, command: Command, handler: Callable[[], object]) -> None:
        self._handlers[command] = handler

    async def run(self, command: Command) -> None:
        """Raises a Problem for what cannot be done."""
        handlers = self._handlers
        outcome = handlers[command]() if isinstance(command, Enum) else handlers[type(command)](command)
        if isinstance(outcome, Awaitable):
            await outcome
