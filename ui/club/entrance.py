"""What stands before a club's pages: the personal link, joining, and why a browser is no member."""

from collections.abc import Awaitable, Callable
from functools import partial

from nicegui import html

from gin.club import membership
from gin.club.member import Member, Role
from gin.core.message import Problem
from gin.rooms.tokens import digest, is_secret
from storage.db import holdings
from storage.db.players import BY_LINK
from storage.store import DamagedClub, Listener
from ui.club import joining
from ui.club.hosting import ClubHosting
from ui.club.lists import Ladder
from ui.club.visit import ClubVisit, Visits
from ui.shell import rules
from ui.shell.dialogs import asking_button, close_dialogs, confirm, dialog
from ui.shell.other_device import show_the_two_ways
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, dead_end, page_frame

Build = Callable[[ClubVisit], Listener]  # it makes a page, and gives what keeps that current


def for_members(tab: Tab, build: Build) -> None:
    async def start() -> None:
        try:
            visit = await tab.shared(Visits).to(tab.path["club_id"])
        except DamagedClub as damage:
            return dead_end(tab, tab.t("A club"), tab.t.say(damage.message))
        if not visit:
            return _nothing(tab)
        link = digest(tab.fragment) if is_secret(tab.fragment) else ""
        try:
            if link:
                await _use_link(visit, link)
        except Problem as problem:
            tab.complain(problem)
        return _follow(visit, lambda: build(visit) if visit.me else _outside(visit, None, link))

    tab.when_ready(start)


def invitation(tab: Tab) -> None:
    async def start() -> None:
        club_id = await tab.site.shared(ClubHosting).clubs.invited_by(token := tab.path["token"])
        if not (visit := club_id and await tab.shared(Visits).to(club_id)):
            return _dead_invitation(tab)
        return _follow(visit, partial(page, visit, token))

    def page(visit: ClubVisit, token: str) -> Listener:
        if visit.me:
            tab.browser.tell("replacePage", visit.path)
            return _stays
        return _outside(visit, token)

    tab.when_ready(start)


def _follow(visit: ClubVisit, build: Callable[[], Listener]) -> None:
    """The page is built anew when what this browser may see changes."""
    update: Listener = _stays

    def rebuild(_facts: object) -> None:
        nonlocal update
        update = _stays
        if visit.live.gone:
            _nothing(visit.tab)
        elif visit.live.damaged:
            dead_end(visit.tab, visit.club.name, visit.t.say(DamagedClub.message))
        else:
            update = build()

    def follow() -> None:
        club, holder = visit.club, visit.club.holder(visit.key)
        who = visit.live.gone, visit.live.damaged, holder and (holder.number, holder.role), bool(visit.key)
        if seen and who != seen[0]:
            close_dialogs(visit.tab)
        seen[:] = [who]
        page.show((who, club.name, club.rules, holder and bool(holder.name), visit.claimed))
        update()

    seen: list[object] = []
    page = Section[object](rebuild, "club")
    visit.listeners.append(follow)
    follow()


def _stays() -> None:
    pass


def _nothing(tab: Tab) -> None:
    dead_end(tab, tab.t("No such club"), tab.t("This club has been deleted, or part of the link is missing."))


def _dead_invitation(tab: Tab) -> None:
    dead_end(
        tab,
        tab.t("This link no longer works"),
        tab.t("This invitation no longer works. Ask an organiser for a new one."),
    )


async def _use_link(visit: ClubVisit, link: str) -> None:
    """The address keeps a link that another browser holds, until the player has chosen what to do."""
    tab, t, one = visit.tab, visit.t, visit.club.linked(link)
    is_own = one and one.key_hash in tab.device.keys_to(visit.club.id)
    is_unused = one and one.number in await visit.without_a_device()  # as a printed card may be
    if one and one.used_link and not (is_own or is_unused):
        if visit.me:
            with dialog(tab, one.name):
                _show_the_two_ways(visit, one)
        return None
    tab.browser.tell("replacePath", visit.path)
    if not one:
        raise membership.dead_link()

    async def become(device: str) -> None:
        if one.link_by_another and not is_own:
            await visit.take(link, device, lost=one.key_hash if is_unused else "")
        else:
            await visit.hold(one.key_hash, device)
        welcome()

    def welcome() -> None:
        if one.belongs:
            tab.notify(t("Welcome, {name}.", name=one.name))

    if visit.key == one.key_hash:
        return welcome()
    return await _on_whose_device(visit, one, become)


async def _on_whose_device(visit: ClubVisit, one: Member, become: Callable[[str], Awaitable[None]]) -> None:
    """A borrowed device keeps the membership to itself, or its owner's others would show the cards."""
    tab, t = visit.tab, visit.t
    title = t("Continue as {name}?", name=one.name or t("A former member"))

    async def answer(device: str) -> None:
        await become(device)
        close_dialogs(tab)

    borrow = tab.once(partial(answer, tab.device.key_hash))
    if visit.me and visit.me.number != one.number:
        question = t(
            "This device is {own} now, and is {own} again once you choose Forget me on this device.",
            own=visit.me.name,
        )
        confirm(tab, title, question, t("Yes, change"), borrow)
    elif len(tab.device.player.devices) > 1:
        with dialog(tab, title):
            html.p(t("Is this device your own?"))
            with html.div().classes("list"):
                button(t("Yes, it is mine"), tab.once(partial(answer, BY_LINK)), "primary")
                button(t("No, I have borrowed it"), borrow)
    else:
        await become(BY_LINK)


def _show_the_two_ways(visit: ClubVisit, one: Member) -> None:
    tab, t = visit.tab, visit.t

    async def take(device: str) -> None:
        saved = await visit.take(one.link, device, lost=visit.club.members[one.number].key_hash)
        tab.browser.tell("replacePath", visit.path)
        again = (
            [t("Any hand that you had in play was dealt again.")]
            if any(room.table.match.turn for room in saved.changed)
            else []
        )
        tab.notify(" ".join([t("Welcome, {name}.", name=one.name), *again]))

    consequence = t(
        "This browser becomes {name}, and the other one is told that it no longer is. "
        "Any hand in play is dealt again.",
        name=one.name,
    )
    show_the_two_ways(tab, one.key_hash, consequence, partial(_on_whose_device, visit, one, take))


def _outside(visit: ClubVisit, token: str | None, link: str = "") -> Listener:
    """It shows the name and the rules, and a public club's ladder."""
    t, club, holder = visit.t, visit.club, visit.club.holder(visit.key)
    is_public, is_removed = (
        club.id == visit.tab.site.settings.public_club,
        holder and holder.role is Role.REMOVED,
    )
    contested = club.linked(link or visit.key) if not holder else None
    with page_frame(visit.tab, club.name, "narrow"):
        if contested and contested.used_link:
            with html.div().classes("panel"):
                html.h2(contested.name)
                _show_the_two_ways(visit, contested)
            return _stays
        with html.div().classes("panel"):
            if visit.claimed:
                joining.show_the_claim(visit, visit.claimed)
            elif holder:
                _about_a_former_member(visit, holder)
            elif visit.key:
                html.p(
                    t(
                        "Your membership has gone to another browser, or its link was renewed. "
                        "Open your personal link, or ask an organiser for a new one."
                    )
                ).classes("warning")
                button(t("Got it"), visit.tab.once(partial(_let_go, visit)))
            is_waiting = visit.claimed and not visit.claimed.claim_is_declined
            if (token is not None or is_public) and not (is_removed or is_waiting):
                joining.show_the_form(visit, token)
            else:
                if not (visit.key or visit.claimed):
                    html.p(
                        t(
                            "This page is for members. "
                            "Open your personal link, or ask an organiser for an invitation."
                        )
                    )
                rules.show_rules(t, club.rules)
        if not is_public:
            return _stays
        with html.div().classes("panel"):
            return Ladder(visit, linked=False).update


async def _let_go(visit: ClubVisit) -> None:
    await visit.tab.device.change(partial(holdings.let_go, subject=visit.club.id))


def _about_a_former_member(visit: ClubVisit, one: Member) -> None:
    t = visit.t
    said = {
        Role.LEFT: t("You have left this club."),
        Role.MERGED: t(
            "You were in this club twice. Your membership goes on in another browser. "
            "If that is not yours, ask an organiser for a link."
        ),
    }
    html.p(said.get(one.role) or t("An organiser has removed you from this club.")).classes("warning")
    if one.name:
        question = t("The results stay, with “A former member” in place of {name}.", name=one.name)
        take_off = partial(visit.ask, partial(membership.unnamed, number=one.number))
        title = t("Take my name off the results")
        asking_button(visit.tab, title, question, t("Yes, take it off"), take_off)
