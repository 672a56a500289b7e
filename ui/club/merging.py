"""The dialog in which an organiser makes one member of two."""

from nicegui import html, ui

from gin.club import merging
from gin.club.change import Change
from gin.club.club import Club
from gin.club.member import Member
from gin.club.scorekeeping import changed_meanwhile
from gin.core.table import Refusal
from ui.club.lists import member_options
from ui.club.visit import ClubVisit
from ui.shell.dialogs import dialog
from ui.shell.fields import Choice
from ui.shell.widgets import button, described


def merge(visit: ClubVisit, number: int) -> None:
    tab, t = visit.tab, visit.t

    async def go_on() -> None:
        if not other.value:
            raise Refusal("Choose two different members.")
        both = visit.club.belonging(number), visit.club.belonging(other.value)
        without = await visit.without_a_device()
        devices = {one.number: one.number not in without for one in both}
        # Of two with a device, the later has joined again because the earlier's was lost.
        gone, kept = sorted(
            both, key=lambda one: (one.key_hash == visit.key, devices[one.number], one.number)
        )
        _ask(visit, kept, gone, devices[gone.number])

    with dialog(tab, t("Merge with another member")):
        html.p(t("For one person who is in the club twice."))
        other = Choice(t("The same person as"), member_options(t, visit.club, but=number), 0)
        button(t("Continue"), tab.once(go_on), "primary")


def _ask(visit: ClubVisit, kept: Member, gone: Member, both_have_a_device: bool) -> None:
    tab, t, live = visit.tab, visit.t, visit.live
    names = [one.name for one in sorted((kept, gone), key=lambda one: one.number)]

    def command(club: Club, key: str) -> Change:
        if club.revision != live.revision + 1:  # so the book may lack a result
            raise changed_meanwhile()
        return merging.merged(
            club, key, kept.number, gone.number, names[name.value], live.book.results.values()
        )

    async def agree() -> None:
        await visit.finish(command)
        tab.browser.tell("replacePage", f"{visit.path}?member={kept.number}")

    with dialog(tab, t("Merge with another member")):
        html.p(
            t(
                "{first} and {second} become one member, with the results of both. This cannot be undone.",
                first=names[0],
                second=names[1],
            )
        )
        if both_have_a_device:
            html.p(
                t(
                    "The devices of {kept} stay in the club, and those of {gone} do not.",
                    kept=kept.name,
                    gone=gone.name,
                )
            ).classes("warning")
        html.h3(t("Which name stays?"))
        name = described(ui.radio(dict(enumerate(names)), value=0), aria_label=t("Which name stays?"))
        with html.div().classes("dialog-foot"):
            button(t("Yes, merge them"), tab.once(agree), "primary")
