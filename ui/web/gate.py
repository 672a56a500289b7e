"""The outermost layer: proxies, origins, the limit on pages, security headers and compression."""

import asyncio
import gzip
import secrets
from dataclasses import dataclass

from nicegui import __version__ as nicegui_version
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ui import assets
from ui.site import Site
from ui.text import translator_for
from ui.web import forwarding

_SOCKETS = "/_nicegui_ws/"
_STATIC = (f"{assets.ROOT}/", f"/_nicegui/{nicegui_version}/")
_NOT_PAGES = (
    "/static/",
    "/_nicegui/",
    "/healthz",
    "/metrics",
    "/favicon.ico",
    "/robots.txt",
    "/service-worker.js",
)
_MOST_CACHED = 200  # files; a page uses about thirty, but a path has many spellings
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


@dataclass(slots=True)
class _Answer:
    status: int
    headers: MutableHeaders
    body: bytes


class Gate:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._static: dict[tuple[str, bool], _Answer] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        forwarding.resolve(scope, self._site.settings.trusted_proxies)
        headers = Headers(scope=scope)
        if scope["type"] == "websocket" or scope["path"].startswith(_SOCKETS):
            own = forwarding.is_own_origin(headers, self._site.settings.public_url)
            if own and scope["path"].startswith(_SOCKETS):
                return await self._app(scope, receive, send)
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": 1008})
            return await PlainTextResponse("Sockets from another origin are refused.", 403)(
                scope, receive, send
            )
        answer = await self._answer(scope, receive, headers)
        await send({"type": "http.response.start", "status": answer.status, "headers": answer.headers.raw})
        return await send({"type": "http.response.body", "body": answer.body})

    async def _answer(self, scope: Scope, receive: Receive, headers: Headers) -> _Answer:
        path, zipped = scope["path"], "gzip" in headers.get("accept-encoding", "")
        static = path.startswith(_STATIC) and scope["method"] == "GET"
        if static and (path, zipped) in self._static:
            return self._static[path, zipped]
        if scope["method"] == "HEAD":  # monitors and link previews ask this; the server leaves the body out
            scope = {**scope, "method": "GET"}
        answer = await _collect(self._responder(scope, headers), scope, receive)
        _protect(answer, path, secure=scope["scheme"] == "https", local=_is_local(headers))
        if (
            zipped
            and len(answer.body) > 500
            and answer.status != 206
            and not path.endswith((".png", ".woff2"))
        ):
            body = answer.body
            answer.body = await asyncio.to_thread(gzip.compress, body) if static else gzip.compress(body, 5)
            answer.headers["Content-Encoding"] = "gzip"
        if answer.status not in (204, 304):
            answer.headers["Content-Length"] = str(len(answer.body))
        answer.headers["Vary"] = "Accept-Encoding"
        if static and answer.status == 200:
            answer.headers["Cache-Control"] = "public, max-age=31536000, immutable"
            if len(self._static) < _MOST_CACHED:
                self._static[path, zipped] = answer
        elif static and answer.status >= 400:
            answer.headers["Cache-Control"] = "no-store"
        return answer

    def _responder(self, scope: Scope, headers: Headers) -> ASGIApp:
        if "nicegui-check" in headers:  # a page that lost its socket only asks whether the server is up
            return Response(status_code=204)
        if scope["path"].startswith(_NOT_PAGES) or self._site.pages.has_room(scope["client"][0]):
            return self._app
        self._site.refusals["pages"] += 1
        t = translator_for(Request(scope))
        text = t("Too many pages are open from your network. Close some; this one tries again in a moment.")
        return PlainTextResponse(text, 429, {"Retry-After": "20", "Refresh": "20"})


def _is_local(headers: Headers) -> bool:
    return headers.get("host", "").startswith(("localhost", "127.", "[::1]"))


async def _collect(app: ASGIApp, scope: Scope, receive: Receive) -> _Answer:
    answer = _Answer(500, MutableHeaders(), b"")

    async def keep(message: Message) -> None:
        if message["type"] == "http.response.start":
            answer.status, answer.headers = message["status"], MutableHeaders(raw=list(message["headers"]))
        else:
            answer.body += message.get("body", b"")

    await app(scope, receive, keep)
    return answer


def _protect(answer: _Answer, path: str, secure: bool, local: bool) -> None:
    nonce = secrets.token_hex(16)
    if answer.headers.get("content-type", "").startswith("text/html"):
        # NiceGUI escapes "<" in the elements' data, so only its template's own tags match.
        answer.body = answer.body.replace(b"<script", f'<script nonce="{nonce}"'.encode())
    answer.headers.update({**_HEADERS, "Content-Security-Policy": _POLICY.format(nonce=nonce)})
    if secure:
        answer.headers["Strict-Transport-Security"] = "max-age=31536000"
    elif not local:  # browsers ignore it on plain http, and log an error about it
        del answer.headers["Cross-Origin-Opener-Policy"]
    if path not in ("/", "/help"):
        answer.headers["X-Robots-Tag"] = "noindex, nofollow"
