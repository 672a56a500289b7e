"""A link to hand on: as text, by Copy, by the share sheet, and as a QR code."""

import segno
from nicegui import html

from ui.addresses import site_address
from ui.tab import Tab
from ui.widgets import button, described


def share_link(tab: Tab, path: str, label: str) -> None:
    t, url = tab.t, tab.client.request.url
    address = site_address(tab.site.settings, f"{url.scheme}://{url.netloc}{tab.prefix}")
    link = address.url + path
    with html.div().classes("share"):
        code = segno.make(link, micro=False).png_data_uri(scale=1, border=3)
        html.img(src=code, alt=t("The link as a QR code")).classes("qr")
        described(html.input_(readonly="", value=link), aria_label=label).classes("link")
        with html.div().classes("buttons"):
            button(t("Copy"), kind="primary", data_share="copy")
            button(t("Share"), kind="share-sheet", data_share="sheet")
    if not address.reachable:
        html.p(
            t(
                "This server listens on this computer only, so no other device can open the link. "
                "Start it with {flag} to let your network in.",
                flag="--host 0.0.0.0",
            )
        ).classes("warning")
