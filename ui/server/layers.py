"""The order in which a request passes the layers around NiceGUI."""

import asyncio
from contextlib import closing

from starlette.middleware.gzip import GZipMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.server.admission import Admission
from ui.server.device_cookie import DeviceCookie
from ui.server.forwarding import behind
from ui.server.nicegui_internals import SOCKET_PATH
from ui.server.origins import OwnOriginOnly
from ui.server.security_headers import SecurityHeaders
from ui.server.site import Site


def with_layers(app: ASGIApp, site: Site) -> ASGIApp:
    sockets = OwnOriginOnly(_unless_abandoned(app), site.settings.public_url)
    pages = SecurityHeaders(GZipMiddleware(Admission(DeviceCookie(app, site.mark), site), compresslevel=5))

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket" or scope["path"].startswith(SOCKET_PATH):
            return await sockets(scope, receive, send)
        if scope["method"] == "HEAD":  # from monitors and link previews; the server leaves the body out
            scope = {**scope, "method": "GET"}
        return await pages(scope, receive, send)

    requests = behind(site.settings.trusted_proxies, route)

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        await (app if scope["type"] == "lifespan" else requests)(scope, receive, send)

    return serve


def _unless_abandoned(app: ASGIApp) -> ASGIApp:
    """Engine.IO raises KeyError for a request whose sender has left before it is read, as on a reload."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        first = await receive()
        if not first["type"].endswith(".disconnect"):
            try:
                with closing(_Connection(first, receive, send)) as connection:
                    await app(scope, connection.receive, connection.send)
            except asyncio.CancelledError:  # a poll was still waiting when the server stopped
                await Response(status_code=503)(scope, receive, send)

    return serve


class _Connection:
    """Engine.IO leaves cycles that hold a request's two functions. Through this, they hold no buffers."""

    def __init__(self, first: Message, receive: Receive, send: Send) -> None:
        self._unread, self._receive, self._send = [first], receive, send

    async def receive(self) -> Message:
        return self._unread.pop() if self._unread else await self._receive()

    async def send(self, message: Message) -> None:
        await self._send(message)

    def close(self) -> None:
        del self._receive, self._send
