"""Downloading and deleting all that the server keeps for a player."""

import hmac
from contextlib import closing, suppress

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from gin import RecordError
from gin.core.message import Problem
from gin.rooms.tokens import derived
from storage import data_file
from storage.browser import pad
from storage.browser.saves import COMPUTER, SAME_DEVICE
from storage.db import devices
from storage.live.device import Device
from storage.store import StoreError
from ui.server.device_cookie import KEYS
from ui.server.site import Site
from ui.shell.feature import Features
from ui.shell.tab import Tab
from ui.text import translator_for

_PATH = "/me/data"


def _token(device: Device) -> str:
    """Only the player's own page has it, so no other site's link starts a download."""
    return derived(device.key_hash, "download")


async def download(tab: Tab) -> None:
    await tab.device.known()
    tab.site.count("files", tab.client.ip)
    ui.download.from_url(f"{_PATH}?token={_token(tab.device)}", f"gin-rummy-data-{tab.site.now.date()}.json")


def serve(site: Site) -> None:
    @app.get(_PATH)
    async def answer(request: Request, token: str = "") -> Response:
        with closing(Device(site.players)) as device:  # it needs no news
            device.open(request.scope[KEYS])
        try:
            await device.known()
        except StoreError as problem:
            return PlainTextResponse(translator_for(request).say(problem.message), 503)
        if not hmac.compare_digest(token.encode(), _token(device).encode()):
            return Response(status_code=403)
        headers = {"Content-Disposition": "attachment", "Cache-Control": "no-store"}
        return StreamingResponse(data_file.written(device), headers=headers, media_type="application/json")


async def delete(tab: Tab) -> None:
    """Raises a Problem."""
    for give_up in filter(None, (feature.give_up for feature in reversed(tab.site.shared(Features).all))):
        await give_up(tab)
    await _clear_this_browser(tab)
    await tab.ledger.delete_the_player()
    tab.browser.tell("replacePage", "/")


async def follow_a_deletion(tab: Tab) -> None:
    """That another device has asked for."""
    await _clear_this_browser(tab)
    await tab.device.change(devices.has_been_told)
    tab.browser.tell("replacePage", "/")


async def _clear_this_browser(tab: Tab) -> None:
    """A name or a finished match would be stored again."""
    for setting, nothing in (("name", ""), ("face", 0), ("firstName", ""), ("secondName", "")):
        tab.prefer(setting, nothing)
    for key in (COMPUTER, SAME_DEVICE):
        with suppress(RecordError):
            if (match := await (await tab.browser.read(key)).match()) and match.winner:
                await tab.browser.discard(key)
    with suppress(Problem):
        if (kept := await pad.DOCUMENT.update(tab.browser)) and kept.winner:
            await tab.browser.discard(pad.DOCUMENT.key)
