"""A member's own affairs: the personal link, the name, and leaving. An organiser uses some for others."""

from functools import partial

from nicegui import html, ui

from gin.club import membership
from gin.club.club import Club
from gin.rooms.tokens import digest, new_secret
from storage.browser import memberships
from ui.club.notifications import of_club
from ui.club.visit import ClubVisit
from ui.shell import preferences
from ui.shell.dialogs import ask_for_a_name, confirm, dialog, menu
from ui.shell.sharing import share_link
from ui.shell.widgets import button, small_print


def show_menu(visit: ClubVisit) -> None:
    tab, t, me = visit.tab, visit.t, visit.club.member(visit.key)
    watching = t("Let nobody watch my tables") if me.watchable else t("Let members watch my tables")
    menu(
        tab,
        me.name,
        [
            [
                (t("My personal link"), "phone", partial(_show_link, visit, me.number, visit.secret)),
                (t("Notifications"), "bell", of_club(visit).show),
            ],
            [
                (t("Change my name"), "pen", partial(rename, visit, me.number)),
                (watching, "eye", tab.once(partial(_allow_watching, visit, not me.watchable))),
                (t("Settings"), "settings", partial(preferences.show, tab)),
            ],
        ],
        [
            (t("Forget me on this device"), "close", partial(_forget, visit)),
            (t("Leave the club"), "door", partial(_leave, visit, me.number)),
        ],
    )


def _show_link(visit: ClubVisit, number: int, secret: str) -> None:
    tab, t, one = visit.tab, visit.t, visit.club.members[number]
    with dialog(tab, t("Personal link")):
        with html.div().classes("stack printed"):
            html.h3(f"{one.name} · {visit.club.name}")
            html.p(t("Open this link on any device to play as {name}. Keep it to yourself.", name=one.name))
            # After "#", the secret reaches no log and no link preview.
            share_link(tab, f"{visit.path}#{secret}", t("Personal link"))
        button(t("Print a card"), data_print_it="")
        if secret != visit.secret:
            html.p(
                t(
                    "It is shown only this once. Hand it to {name}, and do not open it yourself.",
                    name=one.name,
                )
            )
            return
        if one.link_by_another:
            small_print(t("An organiser made this link. Renew it, and nobody but you has seen it."))
        button(t("Renew the link"), partial(renew, visit, number), "quiet underlined")


def renew(visit: ClubVisit, number: int) -> None:
    tab, t, secret, one = visit.tab, visit.t, new_secret(), visit.club.members[number]
    is_own = one.key_hash == visit.key

    async def go_ahead() -> None:
        if is_own:
            await visit.visits.keep(partial(memberships.adding, visit.club.id, secret))
        await visit.change(partial(membership.renewed, number=number, new_key=digest(secret)))
        _show_link(visit, number, secret)

    question = (
        t("The old link stops working, and so do your other devices until they open the new one.")
        if is_own
        else t(
            "Any old link of {name} stops working, and any hand that they have in play is dealt again.",
            name=one.name,
        )
    )
    confirm(tab, t("New personal link"), question, t("Make the link"), tab.once(go_ahead))


def rename(visit: ClubVisit, number: int) -> None:
    async def keep(name: str) -> None:
        await visit.change(partial(membership.renamed, number=number, name=name))

    ask_for_a_name(
        visit.tab, visit.t("Change the name"), visit.t("Name"), visit.club.members[number].name, keep
    )


async def _allow_watching(visit: ClubVisit, allowed: bool) -> None:
    t = visit.t
    await visit.finish(partial(membership.watchable, allowed=allowed))
    visit.tab.notify(
        t("Members can watch your new tables.") if allowed else t("Nobody can watch your tables.")
    )


def _forget(visit: ClubVisit) -> None:
    t, forget = visit.t, partial(visit.visits.keep, partial(memberships.without, visit.club.id))
    question = t("You stay a member, but this device needs your personal link again. Have you kept it?")
    confirm(visit.tab, t("Forget me on this device"), question, t("Yes, forget me"), visit.tab.once(forget))


def _leave(visit: ClubVisit, number: int) -> None:
    t, switch = visit.t, list[ui.switch]()

    def leave(club: Club, key: str, nameless: bool) -> Club:
        club = membership.left(club, key, number)
        return membership.unnamed(club, key, number) if nameless else club

    confirm(
        visit.tab,
        t("Leave the club"),
        t("Your tables end, and your results stay."),
        t("Yes, leave"),
        lambda: visit.ask(partial(leave, nameless=bool(switch[0].value))),
        lambda: switch.append(ui.switch(t("Take my name off the results"))),
    )
