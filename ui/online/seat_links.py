"""The link that gives a friend their seat back."""

import asyncio
import math

from nicegui import html

from gin.rooms import links as seat_links
from ui.online.visit import RoomVisit
from ui.shell.dialogs import confirm, dialog
from ui.shell.sharing import share_link


def give_the_seat_back(visit: RoomVisit) -> None:
    t = visit.tab.t
    question = t(
        "If {name} has lost their seat, send them a new link. "
        "When it is used, a hand in play is dealt again, "
        "so that nobody sees the other's cards, and the old browser is told.",
        name=visit.friends_name,
    )
    title = t("Give my friend their seat back")
    confirm(visit.tab, title, question, t("Make the link"), lambda: visit.tab.spawn(_show(visit)))


async def _show(visit: RoomVisit) -> None:
    tab, t = visit.tab, visit.tab.t
    await visit.change(lambda room, key: seat_links.offered(room, key, visit.now))
    token, until = seat_links.link(visit.room, visit.key_hash)
    with dialog(tab, t("Give my friend their seat back")) as shown:
        hours = math.ceil((until - visit.now) / 3600)
        html.p(t("Send this to {name}. It works for {n} h.", name=visit.friends_name, n=hours))
        # After "#", the token reaches no log and no link preview.
        share_link(tab, f"{visit.path}#{token}", t("Link to the seat"))
    while not shown.is_deleted:
        if not (use := seat_links.use_of(visit.room, token, visit.now)) or use.holder:
            shown.close()
            tab.notify(t("The link has been used or has run out."))
            return
        await asyncio.sleep(1)
