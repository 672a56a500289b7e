"""How long idle rooms, clubs and players are kept. Every call blocks, so run it in a thread."""

from collections.abc import Callable, Collection

import sqlalchemy as sa
from sqlmodel import col, delete, update

from storage.db import forgetting
from storage.db.database import writing
from storage.db.models import ClubRow, RoomRow, SecretRow
from storage.db.room_columns import ROOM
from storage.db.secrets import secret

LIFETIME_DAYS = 7
CLUB_DAYS = 1000  # without a visit by any member
PLAYER_DAYS = 1100  # without a visit from any device, which is three years
_DAY = 24 * 3600
_SWEPT = "swept"  # among the secrets: when expired rooms were last deleted
# Its parameters come from `Expiry.limits`.
IDLE = ROOM.c.active_at <= sa.case(
    (ROOM.c.relaxed, sa.bindparam("relaxed_since", type_=sa.BigInteger)),
    else_=sa.bindparam("standard_since", type_=sa.BigInteger),
)


class Expiry:
    def __init__(self, engine: sa.Engine, clock: Callable[[], float], relaxed_days: int) -> None:
        self._engine, self._clock, self._relaxed_days = engine, clock, relaxed_days

    def limits(self, now: float) -> dict[str, int]:
        lifetimes = {"relaxed_since": self._relaxed_days, "standard_since": LIFETIME_DAYS}
        return {name: max(0, int(now) - days * _DAY) for name, days in lifetimes.items()}

    def touch(self, room_ids: Collection[str]) -> None:
        """Count these rooms as active now."""
        touch = update(RoomRow).where(col(RoomRow.id) == sa.bindparam("room"), col(RoomRow.active_at) > 0)
        if room_ids:
            with writing(self._engine) as connection:
                now = int(self._clock())
                connection.execute(touch, [{"room": room, "active_at": now} for room in sorted(room_ids)])

    def expire(self) -> int:
        """Delete what had expired by a sweep at least a day ago, and count the rooms.

        A clock that is ahead for less than a day therefore hides rooms, but deletes none.
        """
        now, name = int(self._clock()), col(SecretRow.name) == _SWEPT
        stored = secret(self._engine, _SWEPT, lambda: str(now))
        swept = int(stored) if stored.isdecimal() else now + 1
        with writing(self._engine) as connection:
            if not 0 <= now - swept < _DAY:
                connection.execute(update(SecretRow).where(name).values(value=str(now)))
            certain = swept if now - swept >= _DAY else 0  # which leaves those that everyone has left
            connection.execute(delete(ClubRow).where(col(ClubRow.active_at) < certain - CLUB_DAYS * _DAY))
            forgetting.expire(connection, certain - PLAYER_DAYS * _DAY, now)
            return connection.execute(delete(RoomRow).where(IDLE), self.limits(certain)).rowcount
