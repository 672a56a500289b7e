"""What an import would add to the player and to the browser, and making those changes."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from gin.core.json_text import MAX_CHARACTERS
from gin.rooms.tokens import public_id
from storage.browser import bringing, preferences
from storage.browser.saves import AGAIN, COMPUTER
from storage.documents.belongings import Belongings
from storage.files import PlayersData
from storage.store import StoreError
from storage.upgrade.backup import Backup
from ui.server.workers import Priority
from ui.shell.moving import Progress, read_items
from ui.shell.tab import Tab

_SEALS = "gin-rummy:seals"


class Plan(NamedTuple):
    belongings: Belongings | None = None
    missing: Mapping[str, str] = {}  # in the browser, by key
    differing: Mapping[str, str] = {}
    unreadable: int = 0
    own: Mapping[str, str] = {}  # what the browser had


async def plan_for(tab: Tab, found: PlayersData | Backup, progress: Progress) -> Plan:
    """Raises a Problem."""
    if isinstance(found, PlayersData):
        return Plan(found.belongings, unreadable=found.unreadable)
    belongings, read = await read_items(tab, found.items, progress)
    rest = {key: found.items[key] for key in found.items.keys() - read}
    plan = await for_the_browser(tab, rest)
    return plan._replace(
        belongings=belongings if read else None, unreadable=plan.unreadable + found.unreadable
    )


async def for_the_browser(tab: Tab, items: Mapping[str, str]) -> Plan:
    meanings = partial(tab.workers.run, Priority.WAITED_FOR, bringing.meanings)
    theirs = await meanings({key: text for key, text in items.items() if len(text) <= MAX_CHARACTERS})
    own = {key: text for key in theirs if (text := (await tab.browser.read(key)).text) is not None}
    ours, missing, differing = await meanings(own), {}, {}
    for key in (key for key in theirs if theirs[key] != ours.get(key)):
        if key not in ours:
            missing[key] = items[key]
        elif bringing.SET_ASIDE in key:
            missing[f"{key}:{public_id(items[key])}"] = items[key]
        else:
            differing[key] = items[key]
    return Plan(None, missing, differing, len(items) - len(theirs), own)


async def carry_out(tab: Tab, plan: Plan, replacing: bool, progress: Progress) -> int:
    """Counts the new matches. It can be repeated. Raises a Problem."""
    new, texts = 0, {**plan.missing, **(plan.differing if replacing else {})}
    for key in texts.keys() & bringing.SAVES:
        if (await tab.browser.read(key)).text != plan.own.get(key):
            raise StoreError("A game in another tab has moved on. Choose the file again.")
    if plan.belongings:
        tab.device.space.check_for_newcomers()
        new = await tab.ledger.take(plan.belongings, progress)
        if plan.belongings.name and not tab.preferences.name:
            tab.prefer("name", plan.belongings.name)
    if texts.keys() & {COMPUTER, AGAIN}:  # first, or another tab would check the new match against them
        await tab.browser.discard(_SEALS)
    for key, text in texts.items():
        if key in plan.missing and key in bringing.SAVES:
            await tab.browser.set_aside(key)  # one that cannot be read
        await tab.browser.write(key, text)
    if preferences.KEY in texts:
        tab.browser.tell("loadPreferences")
    return new
