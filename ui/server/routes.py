"""The routes that are not pages."""

import mimetypes
from collections.abc import Callable

from nicegui import app, ui
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, PlainTextResponse, Response
from starlette.staticfiles import StaticFiles

from storage.store import StoreError
from ui.server import assets
from ui.server.daily_copies import DailyCopies
from ui.server.site import Site
from ui.text import translator_for


def register(site: Site) -> None:
    mimetypes.add_type("application/manifest+json", ".webmanifest")
    mimetypes.add_type("text/javascript", ".js")  # Windows' registry may say otherwise
    for name, (text, kind) in assets.JOINED.items():
        app.router.add_route(f"{assets.ROOT}/{name}", _answering(text, kind))
    app.mount(assets.ROOT, StaticFiles(directory=assets.STATIC))

    @app.get("/healthz")
    async def health() -> Response:
        try:
            await site.open_rooms.instance.check()
        except StoreError:
            return JSONResponse({"status": "database unavailable"}, 503)
        match site.shared(DailyCopies).state:
            case "failing":
                return JSONResponse({"status": "the daily copy cannot be written"}, 503)
            case "damaged":
                return JSONResponse({"status": "the daily copy has damaged rows"})
        return JSONResponse({"status": "ok"})

    @app.get("/service-worker.js")
    async def service_worker() -> Response:
        # A worker controls only the paths below its own, so it cannot live with the other static files.
        return FileResponse(assets.STATIC / "service-worker.js", headers={"Cache-Control": "max-age=86400"})

    @app.get("/favicon.ico")
    async def favicon() -> Response:
        return FileResponse(assets.STATIC / "icon-192.png", headers={"Cache-Control": "max-age=2592000"})

    @app.get("/robots.txt")
    async def robots() -> Response:
        return PlainTextResponse("User-agent: *\nDisallow: /room/\nDisallow: /watch/\nDisallow: /join/\n")

    # NiceGUI's own handler logs the address, which may be an invitation, and builds a page for it.
    @app.exception_handler(404)
    async def not_found(request: Request, _error: Exception) -> Response:
        t = translator_for(request)
        return PlainTextResponse(t("There is no page at this address. Part of the link may be missing."), 404)

    @app.on_page_exception
    def failed() -> None:
        request = ui.context.client.request
        t = translator_for(request)
        ui.label(t("This page could not be opened. What was saved is safe."))
        ui.link(t("Start page"), "/")

    if site.settings.metrics:
        from ui.server.metrics import Metrics

        app.get("/metrics")(Metrics(site).respond)


def _answering(text: str, kind: str) -> Callable[[Request], Response]:
    return lambda _: Response(text, media_type=kind)
