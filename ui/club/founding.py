"""The page of a player's clubs, where a new one is started."""

from nicegui import html

from gin.club import membership
from gin.core.names import clean_name
from gin.rooms.tokens import new_key, new_secret
from storage.db import holdings
from storage.db.players import Access
from ui.club.hosting import ClubHosting
from ui.club.start_page import club_entries
from ui.shell.fields import name_field
from ui.shell.tab import Tab
from ui.shell.widgets import button, page_frame


def clubs_page(tab: Tab) -> None:
    t = tab.t
    with page_frame(tab, t("Clubs"), "narrow"):
        club_entries(tab)
        with html.div().classes("panel"):
            html.p(
                t(
                    "In a club, people find each other for a game and climb a ladder, "
                    "online or with real cards."
                )
            )
            html.p(t("To join one, open the invitation that its organiser sends you."))
        with html.div().classes("panel"):
            if tab.site.settings.clubs == "anyone":
                _form(tab)
            else:
                html.p(t("Only whoever runs this server can start a club here."))


def _form(tab: Tab) -> None:
    t, rows, club_id, key = tab.t, tab.site.shared(ClubHosting).clubs.rows, new_secret(), new_key()

    async def start() -> None:
        def create(access: Access) -> None:
            rows.insert(access.connection, club)
            holdings.hold(access, club_id, key)

        club = membership.started(club_id, title.value or "", tab.rules, name.value or "", key)
        tab.device.space.check_for_newcomers()
        tab.site.count("clubs", tab.client.ip)
        await tab.device.keep(create)
        if not tab.preferences.name:
            tab.prefer("name", clean_name(name.value))
        tab.browser.tell("replacePage", f"/club/{club_id}")

    async def fill_in() -> None:
        name.value = name.value or clean_name(tab.preferences.name)

    html.h2(t("A new club"))
    title = name_field(t("Club name"), "", is_own=False)
    name, submit = name_field(t("Your name"), ""), tab.once(start)
    name.on("keydown.enter", submit, [])
    button(t("Start a club"), submit, "primary")
    tab.when_ready(fill_in)
