"""One page's visit to a room: the key that its browser holds, and the changes that it asks for."""

from collections.abc import Callable

from gin.core.rules import Seat, other
from gin.rooms.clock import Time
from gin.rooms.room import Room
from gin.rooms.tokens import digest
from storage.live.open_room import OpenRoom
from ui.online.keys import club_keys, likeliest
from ui.shell.tab import Tab
from ui.table.narration import player_names


class RoomVisit:
    def __init__(self, tab: Tab, room_id: str, changed: Callable[[], None]) -> None:
        self.tab, self.id, self.path = tab, room_id, f"/room/{room_id}"
        self._keys: dict[str, str] = {}  # by hash. A member of a club may have several
        self.key_is_damaged = False
        self.live: OpenRoom | None = None
        self._changed = changed

    @property
    def room(self) -> Room:
        assert self.live
        return self.live.room

    @property
    def key_hash(self) -> str:
        return likeliest(self.room, self._keys) if self.live else ""

    @property
    def key(self) -> str:
        return self._keys.get(self.key_hash, "")

    @property
    def seat(self) -> Seat | None:
        return self.room.seat_of(self.key_hash) if self.live and not self.live.gone else None

    @property
    def friends_name(self) -> str:
        seat = self.seat or 1
        return player_names(self.tab.t, self.room.table.match.header, seat).of(other(seat))

    @property
    def now(self) -> float:
        return self.tab.site.clock()

    @property
    def time(self) -> Time:
        """For clocks."""
        return self.tab.site.open_rooms.rooms.uptime.time

    async def read_key(self, create: bool = False) -> None:
        if self.live and self.room.club:
            self._keys = await club_keys(self.tab.browser, self.room)
        else:
            key, state = await self.tab.browser.seat_key(self.id, create)
            self._keys, self.key_is_damaged = {digest(key): key} if key else {}, state == "damaged"
            if state == "unstored":
                self.tab.notify(
                    self.tab.t("This browser cannot store your seat, so do not reload this page.")
                )
        if self.live:
            self._changed()

    async def change(self, change: Callable[[Room, str], Room]) -> None:
        """`change` gets the latest room and the key's hash. Raises a Problem."""
        if self.live:
            await self.live.change(lambda room: change(room, self.key_hash))

    def ask(self, change: Callable[[Room, str], Room]) -> None:
        """The same without waiting. The player is told if it fails."""
        self.tab.spawn(self.change(change))
