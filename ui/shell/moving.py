"""Moving to the player what an earlier version kept in the browser, or in a backup."""

from collections.abc import Callable, Mapping
from functools import partial

from gin.core.message import Plural, Problem
from gin.players.finished import Filing
from gin.rooms.tokens import public_id
from storage.files import unpack
from storage.replays import in_thread
from storage.upgrade import browser
from storage.upgrade.browser import Moved, is_the_players
from ui.server.workers import Priority
from ui.shell.tab import Tab
from ui.text import Translator, as_a_sentence

Progress = Callable[[float], object]  # from 0 to 1
_MOST_BYTES = 24_000_000  # more than any browser's storage
_SHORT = 20_000  # characters, which are not worth a worker


async def read_items(tab: Tab, items: Mapping[str, str], progress: Progress = lambda done: None) -> Moved:
    """Those that are the player's. Raises a Problem."""
    own = {key: text for key, text in items.items() if is_the_players(key)}
    jobs, entries = list(browser.to_replay(own)), dict[str, Filing]()
    for done, job in enumerate(jobs, 1):
        entries |= await tab.workers.run(Priority.WAITED_FOR, browser.replayed, job)
        progress(done / len(jobs))
    work = partial(browser.moved, own, entries)
    is_short = sum(map(len, own.values())) < _SHORT
    return await (in_thread(work) if is_short else tab.workers.run(Priority.WAITED_FOR, work))


def left_behind(tab: Tab) -> list[str]:
    return sorted(filter(is_the_players, tab.stored_keys))


def about_what_is_left(t: Translator, count: int) -> str:
    left = Plural(
        "{n} item in this browser is damaged or from a newer version. It stays here, but is not shown.",
        "{n} items in this browser are damaged or from a newer version. They stay here, but are not shown.",
        count,
    )
    return t.say(left)


async def move_in(tab: Tab) -> None:
    """Before anything else on a page. The browser's copy goes only once the server has committed its own."""
    t, keys = tab.t, left_behind(tab)
    if not (keys and tab.device.has_cookies) or tab.preferences.unread == public_id(" ".join(keys)):
        return
    try:
        packed = await tab.browser.packed("storage", _MOST_BYTES, lambda done: None)
        items = await in_thread(lambda: browser.items_in(unpack(packed, _MOST_BYTES)))
        if any(browser.to_replay(items)):
            tab.notify(t("One moment: your history is moving to the server, where it is safe."))
        belongings, read = await read_items(tab, items)
        if read:
            await tab.ledger.take(belongings)
            await tab.browser.discard(*read)
    except Problem as problem:
        tab.stored_keys = []
        stays = t("What this browser has kept stays in it for now.")
        tab.notify(f"{stays} {as_a_sentence(t.say(problem.message))}")
        return
    tab.stored_keys = sorted(items.keys() - read)
    if left := left_behind(tab):
        tab.prefer("unread", public_id(" ".join(left)))
        tab.notify(about_what_is_left(t, len(left)))
