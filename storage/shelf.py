"""A place that keeps texts by name, and that several pages may write: a browser, or a player's rows."""

from dataclasses import dataclass
from typing import Literal, Protocol

from gin import Match
from gin.core.json_text import MAX_CHARACTERS, too_large
from storage.replays import replayed


@dataclass(frozen=True, slots=True)
class Item:
    """A key's text as the shelf has it. `text` is None if there is none, or too much to send."""

    text: str | None
    version: int
    too_large: bool = False

    async def match(self) -> Match | None:
        """Raises RecordError."""
        if self.too_large:
            raise too_large()
        return None if self.text is None else await replayed(self.text)


class Shelf(Protocol):
    """Both calls raise StoreError if it does not answer."""

    async def read(self, key: str, longest: int = MAX_CHARACTERS) -> Item: ...

    async def swap(
        self, key: str, version: int, keep: int, tail: str
    ) -> Literal["saved", "unsaved", "changed"]:
        """If the key is still at `version`, keep the start of its text, add `tail`, and count a version."""
