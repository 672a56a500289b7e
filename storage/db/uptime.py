"""When the server or its database was down, so that clocks can give that time back.

While a clock may be running, each instance notes the time every few seconds. A gap is an outage.
"""

from collections.abc import Callable
from contextlib import suppress

import sqlalchemy as sa
from pydantic import BaseModel, ValidationError
from sqlmodel import col, select, update

from gin.rooms.clock import Time
from storage.db.database import writing
from storage.db.models import RoomRow, SecretRow
from storage.db.secrets import secret

EVERY = 3  # seconds
_GAP = 2 * EVERY + 1
_NAME, _KEPT = "uptime", 20


class _Notes(BaseModel):
    last: float = 0
    outages: tuple[tuple[float, float], ...] = ()

    def until(self, now: float, was_down: bool) -> tuple[tuple[float, float], ...]:
        return (
            (*self.outages, (self.last, now))
            if now - self.last > (_GAP if not was_down else 0)
            else self.outages
        )


class Uptime:
    def __init__(self, engine: sa.Engine, clock: Callable[[], float]) -> None:
        self._engine, self._clock = engine, clock
        self._notes = _Notes()
        self._was_down = True  # until a note has been saved

    @property
    def time(self) -> Time:
        """Time that no note vouches for counts against nobody."""
        return Time(now := self._clock(), self._notes.until(now, False))

    @property
    def is_due(self) -> bool:
        return abs(self._clock() - self._notes.last) >= EVERY

    def is_needed(self) -> bool:
        """Whether any room has a clock. It blocks."""
        with self._engine.connect() as connection:
            return connection.scalar(select(RoomRow.id).where(RoomRow.clock != "").limit(1)) is not None

    def note(self) -> None:
        """It blocks."""
        was_down, self._was_down, own = self._was_down, True, col(SecretRow.name) == _NAME
        if was_down:
            secret(self._engine, _NAME, lambda: "{}")
        with writing(self._engine) as connection:
            text, notes = connection.scalar(select(SecretRow.value).where(own).with_for_update()), _Notes()
            with suppress(ValidationError):
                notes = _Notes.model_validate_json(text or "")
            now = self._clock()
            # The clock may have been set back.
            earlier = [(start, end) for start, end in notes.until(now, was_down) if end <= now + _GAP]
            notes = _Notes(last=now, outages=tuple(earlier[-_KEPT:]))
            connection.execute(update(SecretRow).where(own).values(value=notes.model_dump_json()))
        self._notes, self._was_down = notes, False
