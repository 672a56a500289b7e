"""Counting what each address has open or has done lately."""

from collections import Counter
from datetime import timedelta
from ipaddress import IPv6Address, ip_address, ip_network

from throttled import MemoryStore, Throttled, per_duration

_MOST_NAMES = 20_000  # beyond these, the one that has been idle longest is forgotten


def household(address: str) -> str:
    """What limits are counted by. One IPv6 customer has a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False))
    return address


class RateLimit:
    """For each household, socket, seat or member: `limit` in a period, and so many `at_once`."""

    def __init__(
        self, limit: int, at_once: int | None = None, period: timedelta = timedelta(hours=1)
    ) -> None:
        quota, store = per_duration(period, limit, at_once), MemoryStore(options={"MAX_SIZE": _MOST_NAMES})
        self._limiter = Throttled(using="gcra", quota=quota, store=store)
        self._all_but_one = ((at_once or limit) - 1) * period.total_seconds() / limit

    def take(self, name: str, cost: int = 1) -> bool:
        """Only if there is enough."""
        return not self._limiter.limit(name, cost).limited

    def wait(self, name: str) -> float:
        """The seconds until there is enough for one."""
        # From when it is full again, since the library's `retry_after` counts the wrong way in a peek.
        return max(0, self._limiter.peek(name).reset_after - self._all_but_one)


class OpenCount:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._open: Counter[str] = Counter()

    def has_room(self, address: str) -> bool:
        return self._open[household(address)] < self._limit

    def add(self, address: str) -> None:
        self._open[household(address)] += 1

    def remove(self, address: str) -> None:
        key = household(address)
        self._open[key] -= 1
        if self._open[key] <= 0:
            del self._open[key]
