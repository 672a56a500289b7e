"""What all pages of one server process share."""

from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar

from gin.core.table import Refusal
from storage.db.secrets import mark_of
from storage.live.open_players import OpenPlayers
from storage.live.open_rooms import OpenRooms
from ui.server.limits import OpenCount, RateLimit, household
from ui.server.settings import Settings
from ui.server.workers import Workers

T = TypeVar("T")


class Site:
    def __init__(self, settings: Settings, open_rooms: OpenRooms) -> None:
        self.settings = settings
        self.open_rooms = open_rooms
        self.players = OpenPlayers(open_rooms.instance)
        self.players.space.most_mb = settings.max_database
        self.mark = mark_of(open_rooms.rooms.engine)[:8]  # of its cookies
        self.workers = Workers(settings.limits)
        self.pages = OpenCount(settings.limits.pages)
        self.moves = 0
        self.refusals: Counter[str] = Counter()  # by limit
        self._allowances: dict[str, RateLimit] = {}
        self._shared: dict[object, Any] = {}

    def clock(self) -> float:
        return self.open_rooms.rooms.clock()

    @property
    def now(self) -> datetime:
        return datetime.fromtimestamp(self.clock(), UTC)

    def count(self, limit: str, whose: str, times: int = 1) -> None:
        """Towards one of the hourly `Limits`, for an address or a member. Raises Refusal past it."""
        if limit not in self._allowances:
            self._allowances[limit] = RateLimit(getattr(self.settings.limits, limit))
        if times and not self._allowances[limit].take(household(whose), times):
            self.refusals[limit] += 1
            raise Refusal("That was done too often in the last hour. Try again in a few minutes.")

    def shared(self, make: Callable[["Site"], T]) -> T:
        """This server's one of that kind, which is made when it is first asked for."""
        if make not in self._shared:
            self._shared[make] = make(self)
        found: T = self._shared[make]
        return found
