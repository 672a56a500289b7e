"""Regenerates docs/screenshot.png from the running game: .venv/bin/python -m scripts.screenshot"""

import base64
import tempfile

from playwright.sync_api import Browser, sync_playwright

import gin
from tests.browsers import launch
from tests.e2e.player import DESKTOP, PHONE, Player
from tests.matches import whole_match
from tests.servers import ROOT, Server


def _picture(browser: Browser, url: str, size: tuple[int, int], match: gin.Match, select: bool) -> str:
    page = browser.new_page(viewport={"width": size[0], "height": size[1]}, reduced_motion="reduce")
    player = Player(page, url).sit("/computer", match.with_header(match.header.against("expert")))
    if select:
        after = gin.deadwood_after_discards(match.view(1).hand)
        player.select(min(after, key=after.__getitem__))
    return f'<img src="data:image/png;base64,{base64.b64encode(page.screenshot()).decode()}">'


def main() -> None:
    match = whole_match()
    earlier, hand, before = match.hands[:6], match.hands[6], match.standings()[6]
    playing = [position for position in hand.positions() if position.turn == 1 and position.drawn][-1]
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as playwright:
        browser = launch(playwright)
        desktop = _picture(
            browser, server.url, DESKTOP, gin.Match(match.header, earlier, playing, *before), select=True
        )
        phone = _picture(
            browser, server.url, PHONE, gin.Match(match.header, earlier, hand, *before), select=False
        )
        page = browser.new_page(viewport={"width": 1256, "height": 600})
        look = "body { margin: 0; display: flex; gap: 16px } img { height: 600px; border-radius: 14px }"
        page.set_content(f"<style>{look}</style>{desktop}{phone}")
        page.screenshot(path=ROOT / "docs" / "screenshot.png", omit_background=True)


if __name__ == "__main__":
    main()
