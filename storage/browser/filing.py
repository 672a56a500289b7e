"""Filing a match's result in a browser: once in its history, and once in its pair's tally."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, Protocol

from gin import Match, RecordError
from gin.core.header import Origin
from gin.core.result import Result
from gin.core.rules import Seat, other
from storage.browser import history, past, tallies, totals
from storage.browser.history import Entry, Kind
from storage.browser.saves import BrowserStorage
from storage.browser.tally import played
from storage.replays import in_thread

Listing = Mapping[str, Entry | None]  # by key, without the records. None is an entry that cannot be read


class Eviction(NamedTuple):
    """A key that may go, and what the page then merges into the JSON under another."""

    key: str
    into: str
    patch: dict[str, Any] | None


class HistoryStorage(BrowserStorage, Protocol):
    async def history(self) -> Listing: ...

    async def write(self, key: str, text: str) -> None:
        """Raises StoreError if there is no room."""

    async def evict(self, evictions: list[Eviction]) -> None: ...

    async def packed(self, what: str, most: int, progress: Callable[[float], object]) -> bytes: ...


def evictions(listed: Listing) -> list[Eviction]:
    """The oldest match first, each leaving its line in the totals. Damaged and newer entries never go."""
    entries = sorted((entry.finished, key, entry) for key, entry in listed.items() if entry)
    return [Eviction(key, totals.KEY, totals.patch_for(key, entry)) for _, key, entry in entries]


def pair_at(names: tuple[str, str], you: Seat | None, player_ids: tuple[str, str] = ("", "")) -> tallies.Pair:
    """`names` and `player_ids` are by seat, and `you` is None on one device."""
    if you is None:
        return tallies.Pair(names)
    return tallies.Pair((names[you - 1], names[other(you) - 1]), True, player_ids[other(you) - 1])


async def file_result(storage: HistoryStorage, result: Result, kind: Kind, you: Seat | None) -> None:
    """It can be repeated. A match from elsewhere is listed, but counts nowhere. Raises StoreError."""
    header = result.match.header
    own_side = result.match.with_header(header.against(header.level, you))
    if header.origin is Origin.PLAYED and kind != "computer":
        pair, outcome = pair_at(header.names, you, result.player_ids), played(result)
        count = partial(tallies.counted, pair=pair, match=outcome.turned() if you == 2 else outcome)
        try:
            await tallies.update(storage, count)
        finally:
            await _add(storage, own_side, kind, result.finished)
    elif header.origin is not Origin.PRACTICE:
        await _add(storage, own_side, kind if header.origin is Origin.PLAYED else "imported", result.finished)


async def _add(storage: HistoryStorage, match: Match, kind: Kind, finished: int) -> None:
    """Matches can share an id, as when one save is played on in two ways. The later ones get longer keys."""
    listed, key = dict(await storage.history()), history.PREFIX + match.header.id
    fingerprint = await in_thread(partial(history.fingerprint, match))
    if key in listed:
        with suppress(RecordError):
            if history.fingerprint((await past.load(storage, key))[1]) == fingerprint:
                return
        if (key := f"{key}-{fingerprint}") in listed:
            return
    entry = await in_thread(partial(history.entry_of, match, kind, finished))
    await storage.write(key, text := entry.text)
    listed[key] = entry.model_copy(update={"size": len(text)})
    if surplus := _surplus(listed):
        await storage.evict(surplus)


def _surplus(listed: Listing) -> list[Eviction]:
    sizes = {key: entry.size for key, entry in listed.items() if entry}
    found = []
    for eviction in evictions(listed):
        if len(sizes) > history.MAX_MATCHES or sum(sizes.values()) > history.MAX_CHARACTERS:
            found.append(eviction)
            del sizes[eviction.key]
    return found
