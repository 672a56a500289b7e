"""Adding up a browser's finished matches, where it stalls nobody."""

from collections.abc import Mapping
from functools import partial

from storage.browser import totals
from storage.browser.career import Career, career_of
from storage.browser.history import Entry
from storage.browser.imports import MAX_FILE_BYTES
from storage.replays import in_thread
from storage.store import StoreError
from ui.server.workers import Priority
from ui.table.services import Services

_SHORT_TOTALS = 200_000  # bytes, or 3,000 matches


async def earlier(tab: Services) -> bytes:
    """The totals of the matches that have left the history, packed."""
    try:
        return await tab.browser.packed(totals.KEY, MAX_FILE_BYTES, lambda done: None)
    except StoreError:
        return b""  # blocked storage holds none


async def so_far(tab: Services) -> Career:
    entries = {key: entry for key, entry in (await tab.browser.history()).items() if entry}
    return await of(tab, entries, await earlier(tab))


async def of(tab: Services, entries: Mapping[str, Entry], packed: bytes) -> Career:
    work = partial(career_of, dict(entries), packed, tab.preferences.name)
    # Parsing keeps the interpreter to itself, so a thread will do only for a short text.
    long = int.from_bytes(packed[-4:], "little") > _SHORT_TOTALS  # gzip ends with the text's size
    return await (tab.workers.run(Priority.WAITED_FOR, work) if long else in_thread(work))
