"""A value that a shelf keeps under one key, and that any page may change."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from pydantic import ValidationError

from gin.core.message import Message
from storage.replays import in_thread
from storage.shelf import Shelf
from storage.store import TRIES, StoreError, kept_changing

T = TypeVar("T")


class NoRoom(StoreError):
    """The shelf did not keep the change."""


class Unreadable(StoreError):
    """What is kept is damaged, or from a newer version."""


@dataclass(frozen=True, slots=True)
class Document(Generic[T]):
    key: str
    longest: int  # characters
    read: Callable[[str | None], T]  # raises ValidationError
    write: Callable[[T], str]
    merged: Callable[[T, T], T]  # with what another adds to it
    unreadable: Message
    no_room: Message

    def is_sound(self, text: str) -> bool:
        try:
            self.read(text)
        except ValueError:
            return False
        return len(text) <= self.longest

    async def update(self, storage: Shelf, change: Callable[[T], T] = lambda same: same) -> T:
        """Apply a change to the latest value. Raises StoreError, and leaves an unreadable text as it is."""

        def changed(text: str | None) -> tuple[T, str | None]:
            before = self.read(text)
            after = change(before)
            return after, None if after == before else self.write(after)

        for _ in range(TRIES):
            item = await storage.read(self.key, self.longest)
            if item.too_large:
                raise Unreadable(self.unreadable.template)
            try:
                value, text = await in_thread(partial(changed, item.text))
            except ValidationError:
                raise Unreadable(self.unreadable.template) from None
            outcome = "saved" if text is None else await storage.swap(self.key, item.version, 0, text)
            if outcome == "unsaved":
                raise NoRoom(self.no_room.template)
            if outcome == "saved":
                return value
        raise kept_changing()
