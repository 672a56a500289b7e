"""What an organiser does at an event."""

from datetime import date
from functools import partial

from nicegui import html, ui

from gin.club import calendar, running
from gin.club.event import Event, Form, Meeting, Pairing, Venue, not_to_be_played
from gin.club.pairings import draw
from gin.club.ratings import NEW
from gin.core.table import Refusal
from gin.rooms.room import Fixture
from ui.club import notifications, pad_link, results, words
from ui.club.events.planning import plan, repeat
from ui.club.events.progress import EventMatch
from ui.club.lists import member_options
from ui.club.result_form import offer_forfeits
from ui.club.visit import ClubVisit, Command
from ui.server.workers import Priority
from ui.shell.dialogs import MenuChoice, ask_for_a_name, asking_button, confirm, dialog, menu
from ui.shell.fields import Choice
from ui.shell.sections import Section
from ui.shell.sharing import share_link
from ui.shell.widgets import button, link_button


async def start_the_round(visit: ClubVisit, number: int, rounds: int, is_dated: bool = False) -> None:
    """`rounds` is how many the organiser saw, so that a second tap starts nothing."""
    today, without_a_device = visit.tab.now.date(), await visit.without_a_device()
    await visit.live.catch_up()  # with the ticks that are still being saved
    club, ratings = visit.club, visit.live.book.ratings
    club.organiser(visit.key)
    if len((event := club.event(number)).rounds) != rounds:
        return
    running.check_the_start(event, visit.now)
    if not (rounds or is_dated) and event.terms.day and event.terms.day < today:
        _ask_for_the_day(visit, event, event.terms.day)
        return
    seeding = sorted(event.active, key=lambda one: (-ratings.get(one, NEW).value, one))
    refusals = {(one, other) for one in seeding for other in club.members[one].refuses}
    earlier = calendar.before(club, running.dated(event, today))
    pairings = await visit.tab.workers.run(Priority.WAITED_FOR, draw, event, seeding, refusals, earlier)
    visit.count("rooms", 0 if event.terms.venue is Venue.CARDS else sum(one.is_a_match for one in pairings))
    await _seating(
        visit,
        lambda club, key: running.started(club, key, event, pairings, visit.now, today, without_a_device),
    )


def _ask_for_the_day(visit: ClubVisit, event: Event, planned: date) -> None:
    """It decides the season. An earlier evening may be being copied from paper."""
    t, tab = visit.t, visit.tab

    async def start(day: date) -> None:
        terms = visit.club.event(event.number).terms._replace(day=day)
        await visit.change(partial(running.under, number=event.number, terms=terms, now=visit.now))
        await start_the_round(visit, event.number, 0, is_dated=True)

    with dialog(tab, t("When is this evening played?")):
        button(t("Today"), tab.once(partial(start, tab.now.date())), "primary")
        button(t.day(planned), tab.once(partial(start, planned)))


async def _seating(visit: ClubVisit, command: Command) -> None:
    notifications.of_new_tables(visit, await visit.finish(command))


async def seat_again(visit: ClubVisit, fixture: Fixture, seen: Pairing) -> None:
    visit.count("rooms")
    await _seating(visit, partial(running.seated_again, fixture=fixture, seen=seen, now=visit.now))


def show_menu(visit: ClubVisit, number: int) -> None:
    t, event = visit.t, visit.club.event(number)
    is_over = event.is_over(visit.now)

    def ending(title: str, icon: str, question: str, for_good: bool) -> MenuChoice:
        close = partial(visit.ask, partial(running.closed, number=number, for_good=for_good))
        return title, icon, partial(confirm, visit.tab, title, question, t("Yes, go ahead"), close)

    players, whole, dangerous = list[MenuChoice](), list[MenuChoice](), list[MenuChoice]()
    if event.rounds and event.takes_entries(visit.now):
        players.append((t("Add players"), "people", partial(_add_a_player, visit, number)))
        players.append((t("Add a guest"), "people", partial(add_a_guest, visit, number)))
    if event.rounds and event.active and not is_over:
        players.append((t("Withdraw a player"), "door", partial(_withdraw, visit, event)))
    if running.may_swap(event, visit.now):
        players.append((t("Swap two players"), "list", partial(_swap, visit, event)))
    if event.rounds and (event.form is Form.LEAGUE or (event.closed and event.open)):
        players.append((t("Enter a result"), "pen", partial(choose_a_match, visit, number)))
    whole.append((t("Projector and printing"), "eye", partial(_projector, visit, event)))
    if event.round_ends_at and event.open and not is_over:
        again = partial(
            visit.finish, lambda club, key: running.clock_started_again(club, key, number, visit.now)
        )
        whole.append((t("Start the round's clock again"), "clock", visit.tab.once(again)))
    if event.day and event.rounds:
        whole.append((t("Repeat"), "undo", visit.tab.once(partial(repeat, visit, number))))
    if not event.closed:
        whole.append((t("Change the event"), "rules", partial(plan, visit, event)))
    if event.rounds and not is_over:
        question = t("The standings stay as they are, and no further match counts for it.")
        dangerous.append(ending(t("End the event now"), "flag", question, for_good=False))
    question = t("Its pairings and standings go. Its results stay on the ladder.")
    dangerous.append(ending(t("Delete the event"), "close", question, for_good=True))
    menu(visit.tab, t("Organise"), [players, whole], dangerous)


def _add_a_player(visit: ClubVisit, number: int) -> None:
    t, active = visit.t, visit.club.event(number).active
    options = {one: name for one, name in member_options(t, visit.club).items() if one not in active}

    async def add() -> None:
        if not choice.value:
            raise Refusal("Choose at least one member.")
        await visit.finish(partial(running.entered, number=number, members=[choice.value], now=visit.now))

    with dialog(visit.tab, t("Add players")):
        if len(options) == 1:
            html.p(t("Every member takes part already."))
            return
        choice = Choice(t("Player"), options, 0)
        button(t("Add them"), visit.tab.once(add), "primary")


def add_a_guest(visit: ClubVisit, number: int) -> None:
    async def add(name: str) -> None:
        visit.count("joins")
        await visit.change(partial(running.with_guest, number=number, name=name, now=visit.now))

    ask_for_a_name(visit.tab, visit.t("Add a guest"), visit.t("Name"), "", add, is_own=False)


def _players(visit: ClubVisit, event: Event) -> dict[int, str]:
    return {
        one: name for one, name in member_options(visit.t, visit.club).items() if one in (0, *event.active)
    }


def _withdraw(visit: ClubVisit, event: Event) -> None:
    t, also = visit.t, dict[int, ui.switch]()

    async def withdraw() -> None:
        if not choice.value:
            raise Refusal("Choose at least one member.")
        members = [choice.value, *(one for one, switch in also.items() if switch.value)]
        await visit.finish(partial(running.withdrawn, number=event.number, members=members, now=visit.now))

    def explain(member: int) -> None:
        also.clear()
        html.p(words.about_withdrawing(t, event, member))
        for round_, pairing in event.open:
            if member in pairing.players and Meeting.of(round_, *pairing.players) not in event.waiting:
                opponent = sum(pairing.players) - member
                also[opponent] = ui.switch(
                    t("{name} is absent too", name=words.name_of(t, visit.club, opponent))
                )

    with dialog(visit.tab, t("Withdraw a player")):
        choice: Choice = Choice(
            t("Player"), _players(visit, event), 0, lambda: about.show(choice.value or None)
        )
        about = Section(explain)
        button(t("Withdraw"), visit.tab.once(withdraw), "primary")


def _swap(visit: ClubVisit, event: Event) -> None:
    t = visit.t

    async def swap() -> None:
        facts = event.fixture, first.value, second.value, visit.now, await visit.without_a_device()
        await _seating(visit, lambda club, key: running.swapped(club, key, *facts))

    with dialog(visit.tab, t("Swap two players")):
        html.p(t("They change places in this round, as long as their matches have not begun."))
        first, second = (
            Choice(title, _players(visit, event), 0) for title in (t("Player"), t("Changes places with"))
        )
        button(t("Swap them"), visit.tab.once(swap), "primary")


def choose_a_match(visit: ClubVisit, number: int) -> None:
    t, event = visit.t, visit.club.event(number)

    async def go_on() -> None:
        rounds = (round_ for round_, one in event.open if {*one.players} == {first.value, second.value})
        if not (round_ := next(rounds, 0) or event.leg_for_cards(first.value, second.value)):
            raise not_to_be_played()
        decide(visit, Fixture(event.number, round_), (first.value, second.value))

    with dialog(visit.tab, t("Enter a result")):
        first, second = (Choice(title, _players(visit, event), 0) for title in (t("Player"), t("Opponent")))
        button(t("Continue"), visit.tab.once(go_on), "primary")


def decide(
    visit: ClubVisit, fixture: Fixture, players: tuple[int, int], line: EventMatch | None = None
) -> None:
    """A match that has no result, however far it has come."""
    t, tab = visit.t, visit.tab
    with dialog(tab, words.against(t, visit.club, *players)):
        button(t("Enter the result"), partial(results.enter, visit, fixture, players), "primary")
        is_awaited = visit.club.events[fixture.event].awaits(fixture.round, *players, visit.now)
        if is_awaited and (address := pad_link.address(visit, fixture, players)):
            link_button(t("Keep score on the pad"), address)
        offer_forfeits(visit, players, results.saving(visit, fixture))
        if (
            line
            and line.table
            and is_awaited
            and visit.club.events[fixture.event].terms.venue is not Venue.CARDS
        ):
            title, question = t("A new table"), t("The match starts again, and its present table is closed.")
            again = tab.once(partial(seat_again, visit, fixture, line.pairing))
            asking_button(tab, title, question, t("Yes, start again"), again)


def _projector(visit: ClubVisit, event: Event) -> None:
    t, path = visit.t, f"{visit.path}/event/{event.token}"
    with dialog(visit.tab, t("Projector and printing")):
        html.p(t("Anyone with this link sees the pairings, the standings and the season, live."))
        share_link(visit.tab, path, t("Link for the projector"))
        link_button(t("Open"), path)
        if event.current:
            link_button(
                t("Print this round, with score slips"), f"{visit.path}?print=round&event={event.number}"
            )
        if event.rounds:
            link_button(t("Print or download all of it"), f"{visit.path}?print=event&event={event.number}")
