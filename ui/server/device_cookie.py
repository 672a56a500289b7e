"""The cookie that holds a device's key. Every page sets or renews it, and that makes no row."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request, cookie_parser
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gin.rooms.tokens import is_secret, new_secret, public_id
from ui.server.nicegui_internals import forwarded_prefix

KEYS = "device keys"  # of a request's scope: those that its browser has, once it has the answer
_SECONDS = 400 * 24 * 3600  # browsers keep none for longer
_MOST = 5
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "Windows": "Windows",
    "Macintosh": "Mac",
}
_SYSTEMS |= {"CrOS": "Chromebook", "Linux": "Linux"}
_BROWSERS = {"Edg": "Edge", "SamsungBrowser": "Samsung Internet", "Firefox|FxiOS": "Firefox"}
_BROWSERS |= {"Chrome|CriOS": "Chrome", "Safari": "Safari"}


def keys_in(headers: Headers, mark: str) -> list[str]:
    """Browsers send a host's cookies to all its ports, so the name has this server's `mark`."""
    cookies = cookie_parser("; ".join(headers.getlist("cookie")))
    return [key for name, key in cookies.items() if is_secret(key) and name == _name(mark, key)][:_MOST]


def _name(mark: str, key: str) -> str:
    """Each key has its own, or of two first pages that load at once, one would replace the other's."""
    return f"gin-device-{mark}-{public_id(key)[:6]}"


def label_of(headers: Mapping[str, str]) -> str:
    """What My devices calls the browser."""
    agent = headers.get("user-agent", "")
    found = (
        next((name for sign, name in names.items() if re.search(sign, agent)), "")
        for names in (_SYSTEMS, _BROWSERS)
    )
    return " · ".join(filter(None, found))


class DeviceCookie:
    def __init__(self, app: ASGIApp, mark: str) -> None:
        self._app, self._mark = app, mark

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        asked = Headers(scope=scope)
        keys = scope[KEYS] = keys_in(asked, self._mark) or [new_secret()]

        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] == 200:
                headers = MutableHeaders(scope=message)
                for key in keys if headers.get("content-type", "").startswith("text/html") else ():
                    headers.append("Set-Cookie", f"{_name(self._mark, key)}={key}; {_attributes(scope)}")
            await send(message)

        await self._app(scope, receive, send_with_cookies)


def _attributes(scope: Scope) -> str:
    """Lax, since an invitation is opened from other sites."""
    path = forwarded_prefix(Request(scope)) or "/"
    secure = "; Secure" if scope["scheme"] == "https" else ""
    return f"Max-Age={_SECONDS}; Path={quote(path, safe='/%')}; HttpOnly; SameSite=Lax{secure}"
