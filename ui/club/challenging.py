"""The dialog that sends a challenge."""

from nicegui import html, ui

from gin.club import seating
from ui.club import notifications, words
from ui.club.hosting import ClubHosting
from ui.club.visit import ClubVisit
from ui.online.menu import about_relaxed
from ui.shell.dialogs import dialog
from ui.shell.widgets import button, small_print


def challenge(visit: ClubVisit, to: int, event: int = 0) -> None:
    """To a match of that league, if one is given."""
    tab, t, name = visit.tab, visit.t, words.name_of(visit.t, visit.club, to)

    async def send() -> None:
        tab.site.shared(ClubHosting).count("challenges", visit.key)
        terms = (
            to,
            bool(relaxed.value),
            bool(friendly.value),
            visit.live.presence.connected,
            visit.now,
            event,
        )
        saved = await visit.change(lambda club, key: seating.challenged(club, key, *terms))
        notifications.of_a_challenge(visit, saved, to)
        notifications.of_new_tables(visit, saved)
        tab.go(f"/room/{saved.opened[0].id}" if saved.opened else visit.path)

    with dialog(tab, t("Challenge {name}", name=name)):
        if is_away := not visit.live.presence.has(to):
            html.p(t("{name} is not here at the moment.", name=name)).classes("warning")
        with html.div().classes("setting"):
            relaxed = ui.switch(t("Relaxed table"), value=is_away)
            small_print(about_relaxed(tab))
        friendly = ui.switch(t("Friendly match, not rated"))
        friendly.visible = not event
        button(t("Send the challenge"), tab.once(send), "primary")
