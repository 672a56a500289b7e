"""Who is at a table. It follows from heartbeats, and is never saved."""

import math

from gin.core.rules import SEATS, Seat

HEARTBEAT = 3  # seconds
GRACE = 10  # seconds of silence that a reload or a change of network may take


class Presence:
    def __init__(self) -> None:
        self.here: frozenset[Seat] = frozenset()
        self._heard = dict.fromkeys(SEATS, -math.inf)

    def hear(self, seat: Seat, at: float) -> None:
        self._heard[seat] = max(self._heard[seat], at)

    def silence(self, seat: Seat, now: float) -> float:
        return now - self._heard[seat]

    def update(self, now: float) -> bool:
        """Recompute `here`, and say whether it changed."""
        before, self.here = self.here, frozenset(seat for seat in SEATS if self.silence(seat, now) < GRACE)
        return self.here != before
