"""One page's visit to a room: the key that its player holds, and the changes that it asks for."""

from collections.abc import Callable, Sequence

from gin.core.rules import Seat, other
from gin.rooms.clock import Time
from gin.rooms.room import Room
from gin.rooms.tokens import new_key
from storage.live.open_room import OpenRoom
from ui.shell.tab import Tab
from ui.table.narration import player_names


def likeliest(room: Room, keys: Sequence[str]) -> str:
    if len(keys) < 2:
        return keys[0] if keys else ""
    return max(keys, key=lambda key: (bool(room.seat_of(key)), bool(room.loss_of(key))))


class RoomVisit:
    def __init__(self, tab: Tab, room_id: str) -> None:
        self.tab, self.id, self.path = tab, room_id, f"/room/{room_id}"
        self.live: OpenRoom | None = None
        self._new_key = new_key()

    @property
    def room(self) -> Room:
        assert self.live
        return self.live.room

    @property
    def key_hash(self) -> str:
        """Of the player's keys to this room, the one that has a seat, or else one that had."""
        return likeliest(self.room, self.tab.device.keys_to(self.room.club or self.id)) if self.live else ""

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

    async def sit_down(self, change: Callable[[Room, str], Room]) -> None:
        """`change` gives a new key a seat, unless the player has one. Raises a Problem."""
        if not self.seat:
            change(self.room, self._new_key)  # so that no player is made for a refusal
            await self.tab.device.hold_a_seat(self.id, self._new_key)
            await self.change(lambda room, key: room if room.seat_of(key) else change(room, self._new_key))
            if not self.tab.device.has_cookies:
                self.tab.notify(
                    self.tab.t("This browser cannot store your seat, so do not reload this page.")
                )

    async def change(self, change: Callable[[Room, str], Room]) -> None:
        """`change` gets the latest room and the key's hash. Raises a Problem."""
        if self.live:
            await self.live.change(lambda room: change(room, self.key_hash))

    def ask(self, change: Callable[[Room, str], Room]) -> None:
        """The same without waiting. The player is told if it fails."""
        self.tab.spawn(self.change(change))
