"""A live room as the Store of the player who holds one of its seats."""

from gin.core.message import Message
from gin.core.result import Result
from gin.core.rules import Seat, other
from gin.core.table import Refusal, Table
from gin.rooms.room import Room
from storage.live.open_room import OpenRoom
from storage.live.open_rooms import OpenRooms
from storage.store import DamagedRoom, Pause, Watched

CUT_OFF = Message("The server has lost its database. Nothing is lost, and play resumes by itself.")


class SeatStore(Watched):
    """The page that owns it watches the room, and calls `notify` for as long as the key holds the seat."""

    def __init__(
        self, open_rooms: OpenRooms, live: OpenRoom, seat: Seat, key_hash: str, files: bool = True
    ) -> None:
        """On a borrowed device it `files` no result."""
        super().__init__()
        self.seat = seat
        self._open_rooms = open_rooms
        self._live, self._files = live, files
        self.key_hash = key_hash
        self._taken = ""  # the id of the last match whose result was

    @property
    def table(self) -> Table:
        return self._live.room.table

    @property
    def seats(self) -> tuple[Seat, ...]:
        return (self.seat,)

    @property
    def pause(self) -> Pause | None:
        room, friend = self._live.room, other(self.seat)
        if not room.waits_for(friend, self._live.presence.here):
            return None
        return Pause(friend, room.full and room.seats[friend - 1].has_left)

    def take_results(self) -> list[Result]:
        """The last move has filed it, but only for those who held the seat then."""
        room = self._live.room
        if not (self._files and room.table.match.winner) or self._taken == room.table.match.header.id:
            return []
        self._taken = room.table.match.header.id
        return list(filter(None, [room.result_for(self.seat, self._open_rooms.rooms.clock())]))

    @property
    def warning(self) -> Message | None:
        if not self._open_rooms.instance.available:
            return CUT_OFF
        return DamagedRoom.message if self._live.damaged else None

    async def save(self, before: Table, after: Table) -> bool:
        unchanged = False

        def put(room: Room) -> Room:
            nonlocal unchanged
            if room.seat_of(self.key_hash) != self.seat:
                raise Refusal("You have no seat at this table.")
            if self.pause:
                raise Refusal("The game is paused until both players are here.")
            unchanged = room.table is before
            return room.with_table(after) if unchanged else room

        await self._live.change(put)
        return unchanged
