"""Who is at a table or in a club, by seat or by member's number. It is never saved."""

import math
from collections.abc import Collection
from typing import NamedTuple

HEARTBEAT = 3  # seconds
GRACE = 10  # seconds of silence that a reload or a change of network may take
WATCHER = 0  # in place of a seat


def heartbeat_for(grace: float) -> float:
    return HEARTBEAT * grace / GRACE


class _Report(NamedTuple):
    pages: Collection[int]
    at: float


class Presence:
    """Someone is here while a page is held for them, on any instance, and for the grace after each sign."""

    def __init__(self, grace: float) -> None:
        self.here: tuple[int, ...] = ()  # whoever came first is first
        self.watchers = 0
        self._grace = grace
        self._held: dict[object, int] = {}  # this instance's pages
        self._elsewhere: dict[str, _Report] = {}  # by instance
        self._heard: dict[int, float] = {}
        self._looked: dict[int, float] = {}

    def hold(self, page: object, who: int | None) -> None:
        """None lets go of it."""
        if who is None:
            self._held.pop(page, None)
        else:
            self._held[page] = who

    def hear(self, who: int, at: float, looking: bool = True) -> None:
        """A page in the background is connected, but nobody is looking at it."""
        self._heard[who] = max(self._heard.get(who, at), at)
        if looking:
            self._looked[who] = max(self._looked.get(who, at), at)

    def report(self, instance: str, pages: Collection[int], at: float) -> bool:
        """Whom another instance holds pages for. Gives whether that instance is new to this one."""
        is_new = instance not in self._elsewhere
        self._elsewhere[instance] = _Report(pages, at)
        return is_new

    @property
    def own(self) -> Collection[int]:
        return self._held.values()

    @property
    def _pages(self) -> list[int]:
        return [*self.own, *(who for report in self._elsewhere.values() for who in report.pages)]

    @property
    def connected(self) -> set[int]:
        """At this moment, and so those who can be seated."""
        return set(self._pages) - {WATCHER}

    def has(self, who: int) -> bool:
        return who in self.here or who in self.connected

    def silence(self, who: int, now: float) -> float:
        return now - self._heard.get(who, -math.inf)

    def looked_away(self, who: int, now: float) -> float:
        """The seconds since they were known to look at the page."""
        return now - self._looked.get(who, -math.inf)

    def update(self, now: float) -> bool:
        """Work out `here` and `watchers`, and say whether either changed."""
        before, since = (self.here, self.watchers), now - self._grace
        self._elsewhere = {name: report for name, report in self._elsewhere.items() if report.at > since}
        pages = self._pages
        self._heard = {who: at for who, at in self._heard.items() if at > since}
        self._heard.update((who, now) for who in pages if who != WATCHER)
        self.here, self.watchers = tuple(self._heard), pages.count(WATCHER)
        return (self.here, self.watchers) != before
