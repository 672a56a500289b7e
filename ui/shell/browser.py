"""The element through which the server reaches a browser's storage, files and notices."""

import base64
from collections.abc import Callable
from typing import Any, Literal

from nicegui import ui
from nicegui.events import GenericEventArguments
from pydantic_core import to_jsonable_python

from gin.core.json_text import MAX_CHARACTERS
from gin.rooms.tokens import is_secret
from storage.browser import history
from storage.browser.filing import Eviction, evictions
from storage.browser.saves import Item
from storage.store import StoreError

# Giving up would report a failure for something that the page may yet do. Closing the page ends the wait.
_PATIENCE = 24 * 3600  # seconds
_PART = 150_000  # bytes or characters in one message

KeyState = Literal["stored", "unstored", "none", "damaged"]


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
        match await self._ask("swap", key, version, keep, tail):
            case "saved":
                return "saved"
            case "unsaved":
                return "saved" if await self._with_room("saveAgain", key) else "unsaved"
            case "changed":
                return "changed"
        raise _no_answer()

    async def _with_room(self, name: str, *arguments: object) -> bool:
        """Try a write again. The oldest history gives way, unless even all of it would not be enough."""
        evictable = to_jsonable_python(evictions(await self.history()))
        return bool(evictable) and await self._ask("withRoom", evictable, name, arguments) is True

    async def evict(self, evictions: list[Eviction]) -> None:
        await self._ask("evict", to_jsonable_python(evictions))

    async def write(self, key: str, text: str) -> None:
        if await self._ask("put", key, text) is not True and not await self._with_room("put", key, text):
            raise _no_room()
        self.tell("askToKeepStorage", True)

    async def set_aside(self, key: str) -> None:
        """Move a save to another key, where backups still find it."""
        if await self._ask("setAside", key) is not True and not await self._with_room("setAside", key):
            raise _no_room()

    async def rewrite(self, key: str, text: str) -> None:
        """Write only if the key is still there, and there is room."""
        await self._ask("rewrite", key, text)

    async def seat_key(self, room_id: str, create: bool = False) -> tuple[str | None, KeyState]:
        """This browser's key for a room."""
        match await self._ask("seatKey", room_id, create):
            case [key, "stored" | "unstored" as state] if is_secret(key):
                kept = state == "stored" or (create and await self._with_room("keepSeatKey", room_id))
                return key, "stored" if kept else "unstored"
            case [None, "none" | "damaged" as state] if not create:
                return None, state
        raise _no_answer()

    async def discard(self, key: str) -> None:
        await self._ask("remove", key)

    async def forget_seat(self, room_id: str) -> None:
        await self.discard(f"gin-rummy:room:{room_id}")

    async def seat_keys(self) -> dict[str, str]:
        """By room, the most recently used first."""
        found = await self._ask("seatKeys")
        pairs = found.items() if isinstance(found, dict) else ()
        return {room: key for room, key in pairs if is_secret(room) and is_secret(key)}

    async def history(self) -> dict[str, history.Entry | None]:
        """Every entry without its record; None for one that cannot be read."""
        found = await self._ask("history")
        texts = found.items() if isinstance(found, dict) else ()
        return {key: history.Entry.read(text) for key, text in texts}

    async def packed(self, what: str, most: int, progress: Callable[[float], object]) -> bytes:
        """In gzip: the chosen "file", all of the game's "storage" as JSON, or the text under a key."""
        size, parts = await self._ask("pack", what), []
        try:
            for start in range(0, min(size, most + _PART), _PART):
                parts.append(base64.b64decode(await self._ask("packedPart", what, start, _PART))[:_PART])
                progress(min(1, (start + _PART) / size))
        except (TypeError, ValueError):
            unread = StoreError("The file could not be read. Choose it again.")
            raise unread if what == "file" else _no_room() from None
        return b"".join(parts)

    async def change_all(self, changes: str, progress: Callable[[float], object]) -> bool:
        """Apply a JSON object of texts and nulls as one. False if a key has changed since `packed`."""
        for number, start in enumerate(range(0, len(changes), _PART)):
            await self._ask("stage", number, changes[start : start + _PART])
            progress(min(1, (start + _PART) / len(changes)))
        if (outcome := await self._ask("applyStaged")) not in ("written", "changed"):
            raise _no_room()
        return bool(outcome == "written")


def _no_answer() -> StoreError:
    return StoreError("This browser did not answer as it should. Reload the page.")


def _no_room() -> StoreError:
    return StoreError("This browser's storage is blocked or full.")
