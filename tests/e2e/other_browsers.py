"""Starting Firefox and WebKit through Selenium, which can drive the builds that people really use.

Each driver is named by its path, so Selenium Manager, which downloads drivers and sends statistics, never
runs. Anything that a browser asks of another host goes to a proxy port on which nothing listens.
"""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager

from selenium import webdriver

from tests.programs import find, firefox

_QUIET_FIREFOX = {
    "browser.region.network.url": "",
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "network.trr.mode": 5,
}


def _needed(name, path):
    assert path, f"{name} was not found; scripts/test installs it, or says how to"
    return path


def _own_folders(folder):
    names = ("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME")
    return os.environ | dict.fromkeys(names, str(folder))


@contextmanager
def _refusing_proxy():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        yield webdriver.Proxy(
            {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}
        )


@contextmanager
def start_firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = _needed("Firefox", firefox())
    options.add_argument("-headless")
    for name, value in _QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(_needed("geckodriver", find("geckodriver")), env=_own_folders(folder))
    with _refusing_proxy() as options.proxy, webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def _virtual_display():
    command = [
        _needed("Xvfb", find("Xvfb")),
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "1280x960x24",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{int(xvfb.stdout.readline())}"
        finally:
            xvfb.terminate()


@contextmanager
def start_webkit(folder):
    if sys.platform == "darwin":  # needs `safaridriver --enable`, once
        with webdriver.Safari(service=webdriver.SafariService("/usr/bin/safaridriver")) as driver:
            yield driver
        return
    program, options = _needed("WebKitWebDriver", find("WebKitWebDriver")), webdriver.WebKitGTKOptions()
    with _virtual_display() as display, _refusing_proxy() as options.proxy:
        environment = _own_folders(folder) | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # or GTK may start a bus that outlives the test
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card, and emulating one is slow
        }
        with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program, env=environment)) as driver:
            yield driver
