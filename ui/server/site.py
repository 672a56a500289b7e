"""What all pages of one server process share."""

from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar

from storage.live.open_rooms import OpenRooms
from ui.server.limits import OpenCount
from ui.server.settings import Settings
from ui.server.workers import Workers

T = TypeVar("T")


class Site:
    def __init__(self, settings: Settings, open_rooms: OpenRooms) -> None:
        self.settings = settings
        self.open_rooms = open_rooms
        self.workers = Workers(settings.limits)
        self.pages = OpenCount(settings.limits.pages)
        self.moves = 0
        self.refusals: Counter[str] = Counter()  # by limit
        self._shared: dict[object, Any] = {}

    def clock(self) -> float:
        return self.open_rooms.rooms.clock()

    @property
    def now(self) -> datetime:
        return datetime.fromtimestamp(self.clock(), UTC)

    def shared(self, make: Callable[["Site"], T]) -> T:
        """This server's one of that kind, which is made when it is first asked for."""
        if make not in self._shared:
            self._shared[make] = make(self)
        found: T = self._shared[make]
        return found
