"""Starting Chromium, for the browser tests, the benchmarks and the screenshots."""

from tests.programs import system_chromium


def launch(playwright, *arguments):
    return playwright.chromium.launch(executable_path=system_chromium(), args=["--disable-gpu", *arguments])
