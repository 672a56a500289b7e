"""Limits on the pages' sockets: their number, the size of a message and the rate of events."""

import asyncio
from dataclasses import dataclass
from datetime import timedelta

from storage.live.presence import heartbeat_for
from ui.server import nicegui_internals
from ui.server.limits import OpenCount, RateLimit
from ui.server.site import Site

MAX_MESSAGE = 1_000_000  # bytes; the largest record fits, escaped
_BURST_SECONDS = 5
_BYTES_PER_EVENT = 5000  # a long message counts as several events
_MOST_REFUSED = 1000  # in a row; then the connection is closed
_PING_TIMEOUT = 12


@dataclass(slots=True)
class _Connection:
    address: str
    refused: int = 0


class SocketGuard:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._open = OpenCount(2 * site.settings.limits.pages)
        rate, second = site.settings.limits.events, timedelta(seconds=1)
        self._events = RateLimit(rate, rate * _BURST_SECONDS, second)
        # Apart, so that what the server asked for never costs the player a tap.
        self._answers = RateLimit(rate, rate * _BURST_SECONDS, second)
        self._connections: dict[str, _Connection] = {}

    def install(self) -> None:
        heartbeat = heartbeat_for(self._site.settings.waits.grace)
        nicegui_internals.filter_sockets(self, MAX_MESSAGE, heartbeat, _PING_TIMEOUT)

    def admit(self, socket: str, address: str) -> str | None:
        if not self._open.has_room(address):
            self._site.refusals["pages"] += 1
            return "Too many connections are open from your network."
        self._open.add(address)
        self._connections[socket] = _Connection(address)
        return None

    async def passes(self, socket: str, size: int, is_answer: bool) -> bool:
        connection, cost = self._connections.get(socket), 1 + size // _BYTES_PER_EVENT
        if connection is None:
            return False
        if is_answer:  # slowed down rather than dropped
            for _ in range(cost):
                while not self._answers.take(socket):
                    await asyncio.sleep(self._answers.wait(socket))
            return True
        if self._events.take(socket, cost):
            connection.refused = 0
            return True
        connection.refused += 1
        self._site.refusals["events"] += 1
        if connection.refused == 1:
            await nicegui_internals.send_event(socket, "too_fast")
        elif connection.refused == _MOST_REFUSED:
            await nicegui_internals.close_socket(socket)
        return False

    def closed(self, socket: str) -> None:
        if connection := self._connections.pop(socket, None):
            self._open.remove(connection.address)
