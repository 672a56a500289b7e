"""Joining a club: as a new member, or as one whom an organiser has added by name."""

from functools import partial

from nicegui import html

from gin.club import membership
from gin.club.member import Member
from gin.core.names import clean_name
from gin.rooms.tokens import new_key
from ui.club import notifications, words
from ui.club.visit import ClubVisit, Command
from ui.shell import rules
from ui.shell.clocks import show_clock
from ui.shell.dialogs import close_dialogs, dialog
from ui.shell.fields import name_field
from ui.shell.widgets import button, small_print, with_meaning


def show_the_form(visit: ClubVisit, token: str | None) -> None:
    tab, t, key = visit.tab, visit.t, visit.key if visit.club.holder(visit.key) else new_key()

    async def join() -> None:
        namesake = membership.named(visit.club, name := clean_name(field.value))
        if namesake and namesake.number in await visit.without_a_device():
            return _ask_whether_it_is_them(visit, namesake, token)
        return await _enter(visit, key, name, partial(membership.joined, name=name, invitation=token))

    def submit() -> None:
        tab.spawn(join())

    html.p(t("You are invited to join this club. All it takes is your name."))
    field = name_field(t("Your name"), tab.preferences.name)
    field.on("keydown.enter", submit, [])
    with_meaning(t, button("Join", submit, "primary"))
    rules.show_rules(t, visit.club.rules)
    show_clock(t, visit.club.speed)
    small_print(
        t("Already a member? Choose Use on another device where you are one, or open your personal link.")
    )


async def _enter(visit: ClubVisit, key: str, name: str, command: Command) -> None:
    tab = visit.tab
    command(visit.club, key)  # so that no player is made for a name that is refused
    visit.count("joins")
    await visit.hold(key)
    if not tab.preferences.name:
        tab.prefer("name", name)
    await visit.change(lambda club, _: command(club, key))


def _ask_whether_it_is_them(visit: ClubVisit, one: Member, token: str | None) -> None:
    tab, t = visit.tab, visit.t

    async def claim() -> None:
        key = visit.claimed.claim if visit.claimed else new_key()
        await _enter(visit, key, one.name, partial(membership.claimed, number=one.number, invitation=token))
        notifications.of_a_claim(visit, one.name)
        close_dialogs(tab)

    def another() -> None:
        close_dialogs(tab)
        tab.notify(t("Then add a letter to your name, to tell you apart."))

    with dialog(tab, t("Are you {name}?", name=one.name)):
        html.p(t("{name} is a member of this club already, and has no device here yet.", name=one.name))
        with html.div().classes("list"):
            button(t("Yes, that is me"), tab.once(claim), "primary")
            button(t("No, I am someone else"), another)


def show_the_claim(visit: ClubVisit, one: Member) -> None:
    t = visit.t
    html.p(words.about_the_claim(t, one), role="status").classes("warning")
    take_back = partial(visit.ask, lambda club, _: membership.unclaimed(club, one.claim))
    if one.claim_is_declined:
        button(t("Got it"), take_back)
    else:
        small_print(t("You can close this page. The club is on your start page once they have."))
        button(t("No, I am someone else"), take_back)
