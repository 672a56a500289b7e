"""A real server and a real Chromium. Every test fails on a console error or a server traceback."""

import json
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browsers import launch
from tests.e2e.player import PHONE, Player

PATIENCE = 60_000  # milliseconds; only a failing test waits this long
PLAIN_HOST = "club.test"  # Chromium maps it to loopback, but does not treat it as a secure context
expect.set_options(timeout=PATIENCE)
_WHILE_DOWN = re.compile(r"net::ERR_|WebSocket (connection|is)|status of (400|50[23])")


@pytest.fixture(scope="session")
def chromium():
    with sync_playwright() as playwright:
        plain = f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1", "--no-proxy-server"
        yield launch(
            playwright, *plain, "--js-flags=--no-opt --no-maglev"
        )  # no page lives long enough to gain


@pytest.fixture
def visit(chromium, server, own_server):  # asking for own_server closes the browsers before the servers
    """Makes a Player with a browser of their own or, given `beside`, with a second tab in another's."""
    contexts, errors = [], []
    logged = len(server.log)

    def new_context(size, by, settings, options):
        options = {"reduced_motion": "reduce", "locale": "en-GB", "service_workers": "block"} | options
        viewport = {"width": size[0], "height": size[1]}
        context = chromium.new_context(
            viewport=viewport, has_touch=by == "touch", is_mobile=by == "touch", **options
        )
        context.set_default_timeout(PATIENCE)
        chosen = json.dumps(json.dumps({"pace": "instant", "sound": False, **settings}))
        context.add_init_script(f"try {{ localStorage['gin-rummy:settings'] ??= {chosen} }} catch {{}}")
        contexts.append(context)
        return context

    def new_player(
        url=server.url, by="mouse", size=PHONE, settings=None, beside=None, outages=False, **options
    ):
        context = beside.page.context if beside else new_context(size, by, settings or {}, options)
        page = context.new_page()

        def on_console(message):
            if message.type == "error" and not (outages and _WHILE_DOWN.search(message.text)):
                errors.append(message.text)

        page.on("console", on_console)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        return Player(page, beside.url if beside else url, by)

    yield new_player
    for context in contexts:
        context.close()
    assert errors == []
    assert "Traceback" not in server.log[logged:], server.log[logged:]
