"""Runs NiceGUI behind the gate until a signal stops it."""

import logging
import signal
import socket
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

import uvicorn
from fastapi import FastAPI
from nicegui import app, ui

from ui.server import assets, daily_copies, memory, nicegui_internals, routes
from ui.server.addresses import base_url
from ui.server.lan import lan_address
from ui.server.layers import with_layers
from ui.server.listening import FILES_LOOK, event_loop, warn_if_out_of_files
from ui.server.nicegui_internals import forget_pages_without_a_socket
from ui.server.site import Site
from ui.server.sockets import MAX_MESSAGE, SocketGuard

log = logging.getLogger("gin")


def serve(site: Site, listener: socket.socket) -> None:
    """Serve the pages that have been registered."""
    waits = site.settings.waits

    @asynccontextmanager
    async def running(_app: FastAPI) -> AsyncIterator[None]:
        SocketGuard(site).install()
        site.open_rooms.start()
        site.players.start()
        app.timer(waits.never_connected / 6, partial(forget_pages_without_a_socket, waits.never_connected))
        app.storage.max_tab_storage_age = 60  # unused here; NiceGUI would keep an entry a tab for 30 days
        app.timer(memory.STEP, (collector := memory.Collector()).collect)
        app.timer(memory.LOOK, collector.collect_all_if_due, immediate=False)
        app.timer(waits.copies, site.shared(daily_copies.DailyCopies).look)
        app.timer(FILES_LOOK, warn_if_out_of_files)
        _announce(site)
        yield
        await site.open_rooms.instance.stop()
        site.workers.close()
        log.info("stopped")

    nicegui_internals.give_the_templates_scripts_a_nonce()
    nicegui_internals.let_idle_pages_sleep()
    nicegui_internals.let_removed_fields_forget_their_handlers()
    routes.register(site)
    outer = FastAPI(lifespan=running, openapi_url=None)
    ui.run_with(
        outer,
        title="Gin Rummy",
        favicon=assets.STATIC / "icon-192.png",
        viewport="width=device-width, initial-scale=1, viewport-fit=cover",
        reconnect_timeout=waits.reconnect,
        gzip_middleware_factory=None,
        tailwind=False,
        show_welcome_message=False,
    )
    config = uvicorn.Config(
        with_layers(outer, site),
        loop=event_loop(),
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE,
        ws_per_message_deflate=False,  # moves are small, and each compressor would hold about 100 kB
        ws_ping_interval=None,  # Engine.IO has its own pings
        proxy_headers=False,  # forwarding.py applies them
        server_header=False,
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=1,
    )
    # A page's poll waits for as long as there is no news, so it is no error that a stop cancels it.
    logging.getLogger("uvicorn.error").addFilter(lambda record: not str(record.msg).startswith("Cancel "))
    # Uvicorn stops cleanly and then raises the signal again; end with status 0 instead.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])


def _announce(site: Site) -> None:
    settings = site.settings
    everywhere = settings.host in ("0.0.0.0", "::", "")
    url = base_url("127.0.0.1" if everywhere else settings.host, settings.port)
    lan = lan_address() if everywhere else None
    shared = settings.public_url or (lan and base_url(lan, settings.port))
    print(f"Gin Rummy is ready at {url}" + (f" and {shared}" if shared else ""), flush=True)
    if settings.open_browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
