"""An organiser's dialogs for the club as a whole."""

from functools import partial

from nicegui import html, ui

from gin.club import calendar, membership, seating
from gin.core.names import clean_name, folded
from gin.core.rules import Rules
from gin.core.table import Refusal
from gin.rooms.tokens import new_secret
from ui.club import notifications, seasons, spreadsheets
from ui.club.adding import add_members
from ui.club.events.planning import plan
from ui.club.lists import member_options
from ui.club.visit import ClubVisit
from ui.shell import clocks, rules
from ui.shell.dialogs import ask_for_a_name, asking_button, dialog, menu
from ui.shell.fields import Choice, name_field
from ui.shell.sharing import share_link
from ui.shell.widgets import button, link_button, small_print


def show_menu(visit: ClubVisit) -> None:
    t = visit.t
    menu(
        visit.tab,
        t("Organise"),
        [
            [
                (t("New event"), "flag", partial(plan, visit)),
                (t("New season"), "cup", partial(seasons.plan, visit)),
                (t("Notice"), "bell", partial(_write_the_notice, visit)),
                (t("Add members by name"), "list", partial(add_members, visit)),
                (t("Print"), "sheet", partial(_printing, visit)),
                (t("Seat two members"), "people", partial(_seat, visit)),
            ],
            [
                (t("Change the rules"), "rules", partial(_choose_rules, visit)),
                (t("Clock"), "clock", partial(_choose_a_clock, visit)),
                (t("Change the club's name"), "pen", partial(_rename, visit)),
                (t("Download spreadsheets"), "export", partial(spreadsheets.offer, visit)),
            ],
        ],
        [(t("Delete the club"), "close", partial(_delete, visit))],
    )


def _printing(visit: ClubVisit) -> None:
    t, path = visit.t, f"{visit.path}?print"
    with dialog(visit.tab, t("Print")), html.div().classes("list"):
        for season in visit.club.seasons[::-1][:2]:
            link_button(season.name, f"{path}=season&season={season.number}")
        link_button(t("Ladder"), f"{path}=ladder")
        link_button(t("Every member's card"), f"{path}=cards")
        small_print(t("An evening is printed from its own page."))


def invite(visit: ClubVisit) -> None:
    tab, t = visit.tab, visit.t

    async def change(token: str) -> None:
        await visit.change(partial(membership.with_invitation, token=token))
        invite(visit)

    with dialog(tab, t("Invite")):
        renew = tab.once(partial(change, new_secret()))
        if not visit.club.invitation:
            html.p(t("The invitation is closed, so nobody can join by a link."))
            button(t("Make a new invitation"), renew, "primary")
            return
        html.p(t("Anyone with this link can join. You can send it to a whole group."))
        share_link(tab, f"/join/{visit.club.invitation}", t("Invitation"))
        with html.div().classes("buttons"):
            question = t("The present link stops working. Those who have joined stay members.")
            for title, then in (
                (t("Renew the invitation"), renew),
                (t("Close the invitation"), tab.once(partial(change, ""))),
            ):
                asking_button(tab, title, question, t("Yes, change"), then)


def _write_the_notice(visit: ClubVisit) -> None:
    t = visit.t

    async def save() -> None:
        await visit.finish(partial(calendar.with_notice, text=str(field.value or "")))

    with dialog(visit.tab, t("Notice")):
        html.p(t("It stands at the top of the club's page. An empty one is taken down."))
        field = ui.textarea(t("Text of the notice"), value=visit.club.notice)
        field.props(f"outlined stack-label autofocus maxlength={calendar.LONGEST_NOTICE}")
        button(t("Done"), visit.tab.once(save), "primary")


def _seat(visit: ClubVisit) -> None:
    t, options = visit.t, member_options(visit.t, visit.club)

    async def seat() -> None:
        if not (first.value and second.value):
            raise Refusal("Choose two different members.")
        facts = first.value, second.value, bool(relaxed.value), visit.now
        visit.count("rooms")
        saved = await visit.finish(lambda club, key: seating.seated_by_organiser(club, key, *facts))
        notifications.of_new_tables(visit, saved)
        names = saved.opened[0].names
        visit.tab.notify(t("The table for {first} and {second} is ready.", first=names[0], second=names[1]))

    with dialog(visit.tab, t("Seat two members")):
        first, second = Choice(t("Player"), options, 0), Choice(t("Opponent"), options, 0)
        relaxed = ui.switch(t("Relaxed table"))
        button(t("Seat them"), visit.tab.once(seat), "primary")


def _choose_rules(visit: ClubVisit) -> None:
    def keep(chosen: Rules) -> None:
        visit.ask(partial(membership.under, rules=chosen))

    note = visit.t("These rules hold for every new table of the club.")
    rules.choose_rules(
        visit.tab, visit.club.rules, note, finish=(visit.t("Use these rules"), keep), remembered=False
    )


def _choose_a_clock(visit: ClubVisit) -> None:
    async def done() -> None:
        await visit.finish(partial(membership.timed, speed=clocks.chosen(choice)))

    with dialog(visit.tab, visit.t("Clock")):
        choice = clocks.clock_choice(visit.t, visit.club.speed)
        small_print(clocks.about_clocks(visit.t))
        button(visit.t("Done"), visit.tab.once(done), "primary")


def _rename(visit: ClubVisit) -> None:
    async def keep(name: str) -> None:
        await visit.change(partial(membership.called, name=name))

    t = visit.t
    ask_for_a_name(
        visit.tab, t("Change the club's name"), t("Club name"), visit.club.name, keep, is_own=False
    )


def _delete(visit: ClubVisit) -> None:
    t, name = visit.t, visit.club.name

    async def delete() -> None:
        if folded(clean_name(field.value)) != folded(name):
            raise Refusal("That is not the club's name, so nothing was deleted.")
        await visit.live.delete(visit.key)
        visit.tab.go("/")

    with dialog(visit.tab, t("Delete the club")):
        html.p(
            t(
                "All its members, tables and results are deleted for good. To go on, type its name: {name}",
                name=name,
            )
        )
        field = name_field(t("Club name"), "", is_own=False)
        button(t("Delete it for good"), visit.tab.once(delete))
