"""The element through which the server reaches a browser's storage, files and notices."""

import base64
from collections.abc import Callable
from typing import Any, Literal

from nicegui import ui
from nicegui.events import GenericEventArguments

from gin.core.json_text import MAX_CHARACTERS
from storage.shelf import Item
from storage.store import StoreError

# Giving up would report a failure for something that the page may yet do. Closing the page ends the wait.
_PATIENCE = 24 * 3600  # seconds
_PART = 150_000  # bytes or characters in one message


class Browser(ui.element, component="../browser.js"):
    """Whatever a page answers is untrusted, so each method checks its shape."""

    def __init__(self, words: str) -> None:
        super().__init__()
        self.props["words"] = words
        self._listeners: dict[str, list[Callable[[Any], object]]] = {}
        self.on("news", self._on_news)

    def listen(self, name: str, listener: Callable[[Any], object]) -> None:
        self._listeners.setdefault(name, []).append(listener)

    def _handle_delete(self) -> None:
        super()._handle_delete()
        self._listeners.clear()

    def _on_news(self, event: GenericEventArguments) -> None:
        match event.args:
            case [str(name), value]:
                for listener in self._listeners.get(name, ()):
                    listener(value)

    def tell(self, name: str, *arguments: object) -> None:
        self.run_method("call", name, arguments)

    async def _ask(self, name: str, *arguments: object) -> Any:
        return await self.run_method("call", name, arguments, timeout=_PATIENCE)

    async def in_sight(self) -> None:
        """Returns once the page is on a screen, and so never if it has been closed."""
        await self._ask("whenVisible")

    async def end_of_day(self, date: str) -> int:
        """In the browser's time zone, as Unix time. 0 for what is no date."""
        found = await self._ask("endOfDay", date)
        return found if type(found) is int and 0 < found < 2**40 else 0

    async def read(self, key: str, longest: int = MAX_CHARACTERS) -> Item:
        match await self._ask("read", key, longest):
            case {"text": str() | None as text, "version": int(version), "tooLarge": bool(too_large)}:
                return Item(text, version, too_large)
        raise _no_answer()

    async def swap(
        self, key: str, version: int, keep: int, tail: str
    ) -> Literal["saved", "unsaved", "changed"]:
        outcome: object = await self._ask("swap", key, version, keep, tail)
        for known in ("saved", "unsaved", "changed"):
            if outcome == known:
                return known
        raise _no_answer()

    async def write(self, key: str, text: str) -> None:
        if await self._ask("put", key, text) is not True:
            raise _no_room()

    async def set_aside(self, key: str) -> None:
        """Move a save to another key."""
        if await self._ask("setAside", key) is not True:
            raise _no_room()

    async def discard(self, *keys: str) -> None:
        await self._ask("remove", *keys)

    async def packed(
        self, what: Literal["file", "storage"], most: int, progress: Callable[[float], object]
    ) -> bytes:
        """In gzip: the chosen file, or all of the game's storage as JSON."""
        size, parts = await self._ask("pack", what), []
        try:
            for start in range(0, min(size, most + _PART), _PART):
                parts.append(base64.b64decode(await self._ask("packedPart", what, start, _PART))[:_PART])
                progress(min(1, (start + _PART) / size))
        except (TypeError, ValueError):
            unread = StoreError("The file could not be read. Choose it again.")
            raise unread if what == "file" else _no_room() from None
        return b"".join(parts)


def _no_answer() -> StoreError:
    return StoreError("This browser did not answer as it should. Reload the page.")


def _no_room() -> StoreError:
    return StoreError("This browser's storage is blocked or full.")
