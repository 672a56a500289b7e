"""A real server and a real Chromium. Every test fails on a console error or a server traceback."""

import json
import os
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browsers import launch
from tests.e2e.player import PHONE, Player
from tests.e2e.tabs import Tabs

PATIENCE = int(os.environ.get("PATIENCE", 60_000))  # milliseconds; only a failing test waits this long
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


@pytest.fixture(scope="session")
def tabs(chromium, server):
    return Tabs(chromium, server.url, PATIENCE)


@pytest.fixture
def visit(tabs, server, own_server):  # asking for own_server closes the browsers before the servers
    """Makes a Player with a browser of their own or, given `beside`, with a second tab in another's.

    The options are those of a Playwright context. A test that sets routes or the clock asks for `fresh`,
    and one about stray taps for the `shield` against them.
    """
    errors, logged = [], len(server.log)

    def new_player(
        url=server.url,
        by="mouse",
        size=PHONE,
        settings=None,
        beside=None,
        outages=False,
        shield=False,
        **options,
    ):
        if beside:
            page = opened.enter_context(beside.page.context.new_page())
            page.set_viewport_size(beside.page.viewport_size)
        else:
            page = opened.enter_context(tabs.lend(size, touch=by == "touch", **options))
            chosen = json.dumps(json.dumps({"pace": "instant", "sound": False, **(settings or {})}))
            script = f"try {{ localStorage['gin-rummy:settings'] ??= {chosen} }} catch {{}}"
            opened.enter_context(page.context.add_init_script(script))

        if not shield:  # 0 would still catch a tap during which the screen changes
            page.add_init_script("window.ginStrayTimes = { double: -Infinity, reaction: -Infinity }")

        def on_console(message):
            if message.type == "error" and not (outages and _WHILE_DOWN.search(message.text)):
                errors.append(message.text)

        page.on("console", on_console)
        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        return Player(page, beside.url if beside else url, by)

    with ExitStack() as opened:
        yield new_player
    assert errors == []
    assert "Traceback" not in server.log[logged:], server.log[logged:]
