"""An organiser's dialogs for the club as a whole."""

from functools import partial

from nicegui import html, ui

from gin.club import membership, seating
from gin.club.membership import MOST_MEMBERS
from gin.core.message import Plural
from gin.core.names import clean_name, folded
from gin.core.rules import Rules
from gin.core.table import Refusal
from gin.rooms.tokens import new_secret
from storage.replays import in_thread
from ui.club import notifications, spreadsheets
from ui.club.events.planning import plan
from ui.club.lists import member_options
from ui.club.visit import ClubVisit
from ui.shell import clocks, rules
from ui.shell.dialogs import ask_for_a_name, asking_button, dialog, menu
from ui.shell.fields import Choice, name_field
from ui.shell.sharing import share_link
from ui.shell.widgets import button, small_print

_LONGEST_LIST = 50 * MOST_MEMBERS  # characters


def show_menu(visit: ClubVisit) -> None:
    t = visit.t
    menu(
        visit.tab,
        t("Organise"),
        [
            [
                (t("New event"), "flag", partial(plan, visit)),
                (t("Seat two members"), "people", partial(_seat, visit)),
                (t("Add members by name"), "list", partial(_add, visit)),
            ],
            [
                (t("Change the rules"), "rules", partial(_choose_rules, visit)),
                (t("Clock"), "clock", partial(_choose_a_clock, visit)),
                (t("Change the club's name"), "pen", partial(_rename, visit)),
                (t("Download spreadsheets"), "export", partial(_downloads, visit)),
            ],
        ],
        [(t("Delete the club"), "close", partial(_delete, visit))],
    )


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


def _seat(visit: ClubVisit) -> None:
    t, options = visit.t, member_options(visit.t, visit.club)

    async def seat() -> None:
        if not (first.value and second.value):
            raise Refusal("Choose two different members.")
        facts = first.value, second.value, bool(relaxed.value), visit.now
        saved = await visit.finish(lambda club, key: seating.seated_by_organiser(club, key, *facts))
        notifications.of_new_tables(visit, saved)
        names = saved.opened[0].names
        visit.tab.notify(t("The table for {first} and {second} is ready.", first=names[0], second=names[1]))

    with dialog(visit.tab, t("Seat two members")):
        first, second = Choice(t("Player"), options, 0), Choice(t("Opponent"), options, 0)
        relaxed = ui.switch(t("Relaxed table"))
        button(t("Seat them"), visit.tab.once(seat), "primary")


def _add(visit: ClubVisit) -> None:
    t = visit.t

    async def add() -> None:
        lines = [line for line in (field.value or "")[: _LONGEST_LIST + 1].splitlines() if line.strip()]
        if len(lines) > MOST_MEMBERS or len(field.value or "") > _LONGEST_LIST:
            raise Refusal("A club can have {n} members at most.", n=MOST_MEMBERS)
        new = len(await in_thread(partial(membership.new_names, visit.club, lines)))
        await visit.finish(partial(membership.added, lines=lines))
        said = [Plural("{n} member was added.", "{n} members were added.", new)]
        if known := len(lines) - new:
            said.append(Plural("{n} name was there already.", "{n} names were there already.", known))
        visit.tab.notify(" ".join(map(t.say, said)))

    with dialog(visit.tab, t("Add members by name")):
        html.p(
            t(
                "They need no device. "
                "When one of them wants to play online, make a personal link on their page."
            )
        )
        field = ui.textarea(t("Names, one on each line")).props("outlined stack-label autofocus")
        button(t("Add them"), visit.tab.once(add), "primary")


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


def _downloads(visit: ClubVisit) -> None:
    t, live = visit.t, visit.live

    async def download(kind: str) -> None:
        visit.club.organiser(visit.key)
        sheets = {
            "members": partial(spreadsheets.members, t, visit.club),
            "results": partial(spreadsheets.results, t, visit.club, list(live.book.results.values())),
            "ladder": partial(spreadsheets.standings, t, live.ladder),
        }
        ui.download.content(
            await in_thread(sheets[kind]), f"gin-rummy-{kind}-{visit.tab.site.now.date()}.csv", "text/csv"
        )

    def start(kind: str) -> None:
        visit.tab.spawn(download(kind))

    with dialog(visit.tab, t("Download spreadsheets")):
        for kind, title in (("members", t("Members")), ("results", t("Results")), ("ladder", t("Ladder"))):
            button(title, partial(start, kind))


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
