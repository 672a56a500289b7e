"""Something to hand on, by Copy or the share sheet. A link also gets a QR code."""

from collections.abc import Iterable

import segno
from nicegui import html

from ui.server.addresses import Address, site_address
from ui.shell.tab import Tab
from ui.shell.widgets import button, described

_LONGEST_CODE = 300  # characters; a longer one is too fine to scan, and slow to make


def own_address(tab: Tab) -> Address:
    url = tab.client.request.url
    return site_address(tab.site.settings, f"{url.scheme}://{url.netloc}{tab.prefix}")


def _buttons(tab: Tab) -> None:
    with html.div().classes("buttons"):
        button(tab.t("Copy"), kind="primary", data_share="copy")
        button(tab.t("Share"), kind="share-sheet", data_share="sheet")


def share_text(tab: Tab, text: str, label: str) -> None:
    with html.div().classes("share"):
        described(html.textarea(readonly="", rows="4", value=text), aria_label=label).classes("link")
        _buttons(tab)


def qr_codes(links: Iterable[str]) -> list[str]:
    """As the sources of pictures."""
    return [segno.make(link, micro=False).png_data_uri(scale=1, border=3) for link in links]


def share_link(tab: Tab, path: str, label: str) -> None:
    t, link = tab.t, own_address(tab).url + path
    with html.div().classes("share"):
        if len(link) <= _LONGEST_CODE:
            html.img(src=qr_codes([link])[0], alt=t("The link as a QR code")).classes("qr")
        described(html.input_(readonly="", value=link), aria_label=label).classes("link")
        html.p(link).classes("on-paper")  # a field does not wrap
        _buttons(tab)
    warn_if_unreachable(tab)


def warn_if_unreachable(tab: Tab) -> None:
    t = tab.t
    if not own_address(tab).reachable:
        html.p(
            t(
                "This server listens on this computer only, so no other device can open the link. "
                "Start it with {flag} to let your network in.",
                flag="--host 0.0.0.0",
            )
        ).classes("warning")
