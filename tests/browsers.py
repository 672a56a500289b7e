"""Starting Chromium, for the browser tests, the benchmarks and the screenshots."""

import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def system_chromium():
    """None leaves it to Playwright's own download."""
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)


def launch(playwright, *arguments):
    return playwright.chromium.launch(executable_path=system_chromium(), args=["--disable-gpu", *arguments])
