"""Limits on NiceGUI's sockets: their number, the size of a message and the rate of events."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from nicegui import app, core

from storage.rooms.presence import HEARTBEAT
from ui.limits import Bucket, OpenCount
from ui.site import Site

MAX_MESSAGE = 1_000_000  # bytes; the largest record fits, escaped
_BURST_SECONDS = 5
_BYTES_PER_EVENT = 5000  # a long message counts as several events
_MOST_REFUSED = 1000  # in a row; then the connection is closed
_PING_TIMEOUT = 12
_ANSWER = '2["javascript_response"'
log = logging.getLogger("gin")


@dataclass(slots=True)
class _Connection:
    address: str
    allowance: Bucket
    answers: Bucket  # apart, so that what the server asked for never costs the player a tap
    refused: int = 0


class SocketGuard:
    """Stands between Engine.IO and Socket.IO, where it sees both transports."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._open = OpenCount(2 * site.settings.limits.pages)
        self._connections: dict[str, _Connection] = {}
        self._engine = core.sio.eio
        self._inner = dict(self._engine.handlers)

    def install(self) -> None:
        """Call after NiceGUI has started, which sets the ping times too."""
        # Polling first: where a WebSocket hangs instead of failing, the page would wait for it with no cards.
        app.config.socket_io_js_transports = ["polling", "websocket"]
        self._engine.max_http_buffer_size = MAX_MESSAGE
        self._engine.ping_interval, self._engine.ping_timeout = HEARTBEAT, _PING_TIMEOUT
        self._engine.cors_allowed_origins = []  # no CORS headers; the gate checks the origin
        self._engine.logger.setLevel(logging.CRITICAL)  # it reports every stale session as an error
        self._engine.on("connect", self._connect)
        self._engine.on("message", self._message)
        self._engine.on("disconnect", self._disconnect)
        handlers = core.sio.handlers["/"]
        handlers["log"] = lambda *_: None  # a page must not write to the server's log
        for event in ("connect", "handshake", "event", "javascript_response", "ack"):
            handlers[event] = _ignoring_malformed(handlers[event])

    async def _connect(self, sid: str, environ: dict[str, Any]) -> object:
        address = environ["asgi.scope"]["client"][0]
        if not self._open.has_room(address):
            self._site.refusals["pages"] += 1
            return "Too many connections are open from your network."
        rate = self._site.settings.limits.events
        burst = rate * _BURST_SECONDS
        self._open.add(address)
        self._connections[sid] = _Connection(address, Bucket(burst, rate), Bucket(burst, rate))
        return await self._inner["connect"](sid, environ)

    async def _message(self, sid: str, data: str | bytes) -> None:
        connection = self._connections.get(sid)
        # The game sends nothing binary, and Socket.IO would collect such parts without a limit.
        if connection is None or not isinstance(data, str) or data.startswith(("5", "6")):
            return
        cost = 1 + len(data) // _BYTES_PER_EVENT
        if data.startswith(_ANSWER):  # the server waits for these, so slow them down rather than drop them
            if delay := connection.answers.debt(cost):
                await asyncio.sleep(delay)
        elif not connection.allowance.take(cost):
            await self._refuse(sid, connection)
            return
        connection.refused = 0
        await self._inner["message"](sid, data)

    async def _refuse(self, sid: str, connection: _Connection) -> None:
        connection.refused += 1
        self._site.refusals["events"] += 1
        if connection.refused == 1:
            await self._engine.send(sid, '2["too_fast"]')
        elif connection.refused == _MOST_REFUSED:
            await self._engine.sockets[sid].close(wait=False)

    async def _disconnect(self, sid: str, reason: str) -> None:
        if connection := self._connections.pop(sid, None):
            self._open.remove(connection.address)
        await self._inner["disconnect"](sid, reason)


def _ignoring_malformed(handler: Callable[..., Any]) -> Callable[..., Awaitable[object]]:
    # NiceGUI reports errors of the game's handlers itself; what reaches here is a message of the wrong shape.
    async def guarded(*arguments: object) -> object:
        try:
            result = handler(*arguments)
            return await result if asyncio.iscoroutine(result) else result
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            log.debug("ignored a malformed socket message: %s", type(error).__name__)
            return False

    return guarded
