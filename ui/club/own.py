"""A member's own affairs: the personal link, the name, and leaving. An organiser uses some for others."""

from functools import partial

from nicegui import html, ui

from gin.club import membership
from gin.club.club import Club
from gin.rooms.tokens import digest, new_secret
from storage.db import holdings
from ui.club.notifications import of_club
from ui.club.visit import ClubVisit, Visits
from ui.shell import other_device, preferences
from ui.shell.dialogs import MenuChoice, ask_for_a_name, confirm, dialog, menu
from ui.shell.sharing import share_link
from ui.shell.tab import Tab
from ui.shell.widgets import button


def show_menu(visit: ClubVisit) -> None:
    tab, t, me = visit.tab, visit.t, visit.club.member(visit.key)
    watching = t("Let nobody watch my tables") if me.watchable else t("Let members watch my tables")
    device = tab.device
    links: list[MenuChoice] = [(t("New personal link"), "sheet", partial(renew, visit, me.number))]
    if other_device.is_offered(tab) and not device.holding(visit.key).is_borrowed:
        links.insert(0, (t("Use on another device"), "phone", partial(other_device.offer_a_link, tab)))
    endings: list[MenuChoice] = [(t("Leave the club"), "door", partial(_leave, visit, me.number))]
    if (
        device.holding(visit.key).is_borrowed or len(device.player.devices) == 1
    ):  # or else all would forget it
        endings.insert(0, (t("Forget me on this device"), "close", partial(_forget, visit)))
    own: list[MenuChoice] = [
        (t("Notifications"), "bell", of_club(visit).show),
        (t("Change my name"), "pen", partial(rename, visit, me.number)),
        (watching, "eye", tab.once(partial(_allow_watching, visit, not me.watchable))),
        (t("Settings"), "settings", partial(preferences.show, tab)),
    ]
    menu(tab, me.name, [links, own], endings)


def _show_link(visit: ClubVisit, number: int, secret: str, is_own: bool) -> None:
    tab, t, one = visit.tab, visit.t, visit.club.members[number]
    with dialog(tab, t("Personal link")):
        with html.div().classes("stack printed"):
            html.h3(f"{one.name} · {visit.club.name}")
            html.p(t("Open this link on any device to play as {name}. Keep it to yourself.", name=one.name))
            # After "#", the secret reaches no log and no link preview.
            share_link(tab, f"{visit.path}#{secret}", t("Personal link"))
        button(t("Print a card"), data_print_it="")
        html.p(
            t("It is shown only this once. Print it or write it down, in case you lose your devices.")
            if is_own
            else t(
                "It is shown only this once. Hand it to {name}, and do not open it yourself.", name=one.name
            )
        )


def renew(visit: ClubVisit, number: int) -> None:
    tab, t, secret, one = visit.tab, visit.t, new_secret(), visit.club.members[number]
    is_own = one.key_hash == visit.key

    async def go_ahead() -> None:
        if is_own:
            await visit.hold(digest(secret), tab.device.holding(visit.key).device)
        await visit.change(partial(membership.renewed, number=number, link=digest(secret)))
        _show_link(visit, number, secret, is_own)

    if not is_own:
        question = t(
            "Any old link of {name} stops working, and any hand that they have in play is dealt again.",
            name=one.name,
        )
    elif one.link_by_another:
        question = t("The organiser's link stops working, and any hand that you have in play is dealt again.")
    else:
        question = t(
            "It brings you back on any device, even a borrowed one. Any old link of yours stops working."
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
    t = visit.t
    question = t(
        "You stay a member, and your matches in the club leave this device. "
        "To come back you need your personal link. Have you kept it?"
    )
    forget = visit.tab.once(partial(_give_back, visit))
    confirm(visit.tab, t("Forget me on this device"), question, t("Yes, forget me"), forget)


async def _give_back(visit: ClubVisit) -> None:
    key, number = visit.key, visit.club.member(visit.key).number
    await visit.tab.device.change(partial(holdings.give_back, club=visit.club.id, member=number, key=key))
    await visit.change(lambda club, _: membership.released(club, key))


async def leave_all(tab: Tab) -> None:
    """Whoever has borrowed this device stays a member. Raises a Problem."""
    visits, device = await tab.shared(Visits).all(), tab.device
    for visit in visits:  # first, so that a refusal leaves everything as it was
        for key in device.keys_to(visit.club.id):
            one = visit.club.holder(key)
            if one and one.belongs and not device.holding(key).is_borrowed and len(visit.club.present) > 1:
                _left(visit.club, key)
    for visit in visits:
        while visit.me and device.holding(visit.key).is_borrowed:
            await _give_back(visit)
        if visit.me and len(visit.club.present) > 1:
            await visit.change(_left)
        elif visit.me:
            await visit.live.delete(visit.key)


def _left(club: Club, key: str) -> Club:
    return membership.left(club, key, club.member(key).number)


def _leave(visit: ClubVisit, number: int) -> None:
    t, switch = visit.t, list[ui.switch]()

    def leave(club: Club, key: str, nameless: bool) -> Club:
        club = membership.left(club, key, number)
        return membership.unnamed(club, key, number) if nameless else club

    confirm(
        visit.tab,
        t("Leave the club"),
        t(
            "Your tables end, and your results stay. "
            "A rated match that is past its first hand counts as resigned."
        ),
        t("Yes, leave"),
        lambda: visit.ask(partial(leave, nameless=bool(switch[0].value))),
        lambda: switch.append(ui.switch(t("Take my name off the results"))),
    )
