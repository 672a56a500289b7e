"""Today: what the features suggest to someone who has played."""

from contextlib import suppress

from nicegui import html

from storage.db import documents, ledger
from storage.db.players import Access
from storage.documents.belongings import PROGRESS
from storage.store import StoreError
from ui.shell.feature import Features, Suggestion
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import link_button, subtitled


def _has_played(access: Access) -> bool:
    return bool(ledger.latest(access, 0, 1)) or any(documents.read(access, key).text for key in PROGRESS)


def show_today(tab: Tab) -> None:
    t, features = tab.t, tab.site.shared(Features)

    def show(suggestions: list[Suggestion]) -> None:
        tab.browser.tell("screenChanged", False)  # the buttons below have moved
        with html.div().classes("today-head"):
            html.h2(t("Today"))
            if features.serves("/my-game"):
                link_button(t("My game"), "/my-game", "quiet underlined")
        with html.div().classes("modes"):
            for title, about, path in suggestions:
                subtitled(link_button(title, path, "mode"), about)

    async def gather() -> None:
        with suppress(StoreError):  # the computer can be played without the database
            is_known = bool((await tab.device.known()).id)
            if is_known and await tab.device.ask(_has_played):
                hooks = [feature.today for feature in features.all if feature.today]
                section.show([one for today in hooks for one in await today(tab)] or None)

    section = Section(show, "panel today")
    tab.when_ready(gather)
