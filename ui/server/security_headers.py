"""The headers that every answer gets, and the nonce of the page's own inline scripts."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui.server import assets
from ui.server.nicegui_internals import NONCE, STATIC_PATH

_HEADERS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(), geolocation=(), microphone=(), payment=(), usb=()",
}
# NiceGUI compiles templates and runs the server's calls with eval, and it sets styles inline.
_POLICY = (
    "default-src 'self'; script-src 'self' 'nonce-{nonce}' 'unsafe-eval'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class SecurityHeaders:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope[NONCE] = secrets.token_hex(16)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_headers(scope, message["status"]))
            await send(message)

        await self._app(scope, receive, send_with_headers)


def _headers(scope: Scope, status: int) -> dict[str, str]:
    headers = {**_HEADERS, "Content-Security-Policy": _POLICY.format(nonce=scope[NONCE])}
    if scope["scheme"] == "https":
        headers["Strict-Transport-Security"] = "max-age=31536000"
    elif not Headers(scope=scope).get("host", "").startswith(("localhost", "127.", "[::1]")):
        del headers["Cross-Origin-Opener-Policy"]  # browsers ignore it on plain http, and log an error
    if scope["path"] not in ("/", "/help"):
        headers["X-Robots-Tag"] = "noindex, nofollow"
    if scope["path"].startswith((assets.ROOT, STATIC_PATH)):  # their addresses change with their content
        headers["Cache-Control"] = "public, max-age=31536000, immutable" if status < 400 else "no-store"
    return headers
