"""All that the game uses of NiceGUI beyond its documented API. connection.js is the page's side."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

from jinja2 import DictLoader
from nicegui import Client, __version__, app, client, core, helpers
from nicegui.elements.mixins.value_element import ValueElement
from nicegui.outbox import Outbox
from starlette.datastructures import Headers
from starlette.requests import Request

SOCKET_PATH = "/_nicegui_ws/"
OWN_PATH = "/_nicegui/"
STATIC_PATH = f"{OWN_PATH}{__version__}/"
CHECK_HEADER = "nicegui-check"  # a page that lost its socket sends it to ask whether the server is up
NONCE = "nonce"  # the key of the request's scope that the page's template reads
_TEMPLATE = "index.html"
_ANSWER = '2["javascript_response"'
log = logging.getLogger("gin")


def forwarded_prefix(request: Request) -> str:
    return helpers.get_forwarded_prefix(request)


def headers_of_the_socket(page: Client) -> Headers:
    return Headers(raw=(page.environ or {}).get("asgi.scope", {}).get("headers", []))


def open_pages() -> int:
    return len(Client.instances)


def forget_pages_without_a_socket(seconds: float) -> None:
    Client.prune_instances(client_age_threshold=seconds)


def forget_handlers(page: Client) -> None:
    """Of a closed page. They lead back to it, and NiceGUI keeps them."""
    for handlers in (page.connect_handlers, page.disconnect_handlers, page.delete_handlers):
        handlers.clear()
    page._exception_handlers.clear()


def let_removed_fields_forget_their_handlers() -> None:
    """As NiceGUI does with every other listener. Most of them lead back to the field."""

    def handle_delete(field: ValueElement[Any]) -> None:
        super(ValueElement, field)._handle_delete()
        field._change_handlers.clear()

    ValueElement._handle_delete = handle_delete  # type: ignore[assignment]


class _SleepingOutbox(Outbox):
    """NiceGUI's wakes every second. Each wait is a task and a timer, which every collection would look at."""

    _is_stopped = False

    @property
    def _should_stop(self) -> bool:
        """So NiceGUI's loop returns when it has nothing to send."""
        return self._is_stopped or not self._enqueue_event.is_set()

    @_should_stop.setter
    def _should_stop(self, is_stopped: bool) -> None:
        self._is_stopped = is_stopped

    async def loop(self) -> None:
        task = asyncio.current_task()
        while task and not (self._is_stopped or task.cancelling()):
            await super().loop()
            await self._enqueue_event.wait()


def let_idle_pages_sleep() -> None:
    client.Outbox = _SleepingOutbox  # type: ignore[attr-defined]


def give_the_templates_scripts_a_nonce() -> None:
    """In the template's source, so that no script which is filled into a page ever gets it."""
    environment = client.templates.env
    assert environment.loader
    source = environment.loader.get_source(environment, _TEMPLATE)[0]
    marked = source.replace("<script", f'<script nonce="{{{{ request.scope.{NONCE} }}}}"')
    environment.loader = DictLoader({_TEMPLATE: marked})


class SocketFilter(Protocol):
    def admit(self, socket: str, address: str) -> str | None:
        """The reason, to refuse a new socket."""

    async def passes(self, socket: str, size: int, is_answer: bool) -> bool:
        """Whether a message goes on to NiceGUI. An answer is one that the server waits for."""

    def closed(self, socket: str) -> None: ...


def filter_sockets(guard: SocketFilter, max_message: int, ping_every: float, ping_timeout: float) -> None:
    """Put the guard between Engine.IO and Socket.IO, where it sees both transports.

    Call after NiceGUI has started, which sets the ping times too.
    """
    engine = core.sio.eio
    inner = dict(engine.handlers)

    async def connect(socket: str, environ: dict[str, Any]) -> object:
        return guard.admit(socket, environ["asgi.scope"]["client"][0]) or await inner["connect"](
            socket, environ
        )

    async def message(socket: str, data: str | bytes) -> None:
        # The game sends nothing binary, and Socket.IO would collect such parts without a limit.
        textual = isinstance(data, str) and not data.startswith(("5", "6"))
        if textual and await guard.passes(socket, len(data), str(data).startswith(_ANSWER)):
            await inner["message"](socket, data)

    async def disconnect(socket: str, reason: str) -> None:
        guard.closed(socket)
        await inner["disconnect"](socket, reason)

    for handler in (connect, message, disconnect):
        engine.on(handler.__name__, handler)
    # Polling first: where a WebSocket hangs instead of failing, the page would wait for it with no cards.
    app.config.socket_io_js_transports = ["polling", "websocket"]
    core.sio.async_handlers = False  # NiceGUI's return at once, so a task for each event buys nothing
    engine.max_http_buffer_size = max_message
    engine.ping_interval, engine.ping_timeout = ping_every, ping_timeout
    engine.cors_allowed_origins = []  # no CORS headers; ui/server/origins.py checks the origin
    engine.logger.setLevel(logging.CRITICAL)  # it reports every stale session as an error
    handlers = core.sio.handlers["/"]
    handlers["log"] = lambda *_: None  # a page must not write to the server's log
    for event in ("connect", "handshake", "event", "javascript_response", "ack"):
        handlers[event] = _ignoring_malformed(handlers[event])


async def send_event(socket: str, name: str) -> None:
    await core.sio.eio.send(socket, f'2["{name}"]')


async def close_socket(socket: str) -> None:
    await core.sio.eio.sockets[socket].close(wait=False)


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
