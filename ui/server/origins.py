"""Refusing the sockets of other sites' pages."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, QueryParams
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ui.server.nicegui_internals import SOCKET_PATH


class OwnOriginOnly:
    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        self._public_host = urlsplit(public_url).netloc if public_url else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_a_script = "j" in QueryParams(scope["query_string"])  # JSONP, which any site's page can read
        if self._is_own(Headers(scope=scope)) and scope["path"].startswith(SOCKET_PATH) and not is_a_script:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await PlainTextResponse("Sockets from another origin are refused.", 403)(scope, receive, send)

    def _is_own(self, headers: Headers) -> bool:
        """Browsers name a foreign page's origin whenever it could read the answer, or sends anything."""
        if headers.get("sec-fetch-site") in ("same-site", "cross-site"):
            return False
        origin = headers.get("origin")
        own = [host.lower() for host in (headers.get("host"), self._public_host) if host]
        return origin is None or origin.partition("://")[2].lower() in own
