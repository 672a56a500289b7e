"""The dialog in which an organiser makes an event, or changes its terms."""

from functools import partial

from nicegui import html, ui

from gin.club import calendar, running
from gin.club.event import Event, EventTerms, Form, Venue
from gin.core.message import Plural
from gin.core.rules import PRESETS
from gin.rooms.tokens import new_secret
from storage.db.club_rows import Saved
from ui.club.events import progress
from ui.club.visit import ClubVisit
from ui.shell.dialogs import dialog
from ui.shell.fields import Choice, date_field, date_in, name_field
from ui.shell.widgets import button, described
from ui.text import clock_words, rule_words

_VENUES = list(Venue)
_LIMITS = (  # of a round, in minutes and hands
    (0, 0),
    *((minutes, 0) for minutes in (10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 75, 90)),
    *((0, hands) for hands in (*range(1, 13), 15, 20)),
)


def plan(visit: ClubVisit, event: Event | None = None) -> None:
    visit.tab.spawn(_plan(visit, event))


async def repeat(visit: ClubVisit, number: int) -> None:
    token, today = new_secret(), visit.tab.now.date()
    saved = await visit.change(
        partial(calendar.repeated, number=number, token=token, today=today, now=visit.now)
    )
    if following := calendar.next_of(saved.club, saved.club.events[number]):
        visit.tab.go(f"{visit.path}?event={following.number}")


def _number_of(saved: Saved, token: str) -> int:
    return next(number for number, one in saved.club.events.items() if one.token == token)


async def _usual_terms(visit: ClubVisit) -> EventTerms:
    """Where most members have no device, an evening is played with real cards."""
    club = visit.club
    venue = Venue.CARDS if 2 * len(await visit.without_a_device()) > len(club.present) else Venue.BOTH
    return EventTerms("", Form.SWISS, 3, 0, club.rules, club.speed, venue=venue)


async def _plan(visit: ClubVisit, event: Event | None) -> None:
    tab, t, club, token = visit.tab, visit.t, visit.club, new_secret()
    was, today = event.terms if event else await _usual_terms(visit), visit.tab.now.date()
    all_rules = [*dict.fromkeys([was.rules, club.rules, tab.rules, *PRESETS.values()])]
    speeds, limits = list(clock_words.NAMES), [*dict.fromkeys([*_LIMITS, (was.minutes, was.hands)])]

    async def save() -> None:
        chosen, is_a_league = Form(form.value), form.value == Form.LEAGUE
        length = {Form.SWISS: rounds.value, Form.LEAGUE: legs.value, Form.KNOCKOUT: 1}[chosen]
        until = await tab.browser.end_of_day(str(last.value)) if last.value else was.until
        facts = (
            name.value or "",
            chosen,
            length,
            until if is_a_league else 0,
            all_rules[rules.value],
            speeds[clock.value],
        )
        terms = EventTerms(
            *facts, None if is_a_league else date_in(day), _VENUES[venue.value], *limits[limit.value]
        )
        if event:
            await visit.finish(partial(running.under, number=event.number, terms=terms, now=visit.now))
            return
        saved = await visit.change(partial(running.created, token=token, terms=terms, now=visit.now))
        tab.go(f"{visit.path}?event={_number_of(saved, token)}")

    def show_what_applies() -> None:
        is_a_league, where = form.value == Form.LEAGUE, _VENUES[venue.value]
        rounds.visible, legs.visible, last.visible = form.value == Form.SWISS, is_a_league, is_a_league
        day.visible, limit.visible = not is_a_league, not is_a_league and where is not Venue.ONLINE
        clock.visible = where is not Venue.CARDS

    def limit_in_words(minutes: int, hands: int) -> str:
        if hands:
            return t.say(Plural("After {n} hand", "After {n} hands", hands))
        return t("After {n} minutes", n=minutes) if minutes else t("When every match is played out")

    with dialog(tab, t("Change the event") if event else t("New event")):
        name = name_field(t("Name of the event"), was.name, is_own=False)
        forms = {
            Form.SWISS: t("Swiss: a few rounds in one evening, and nobody drops out"),
            Form.KNOCKOUT: t("Knockout: whoever loses is out"),
            Form.LEAGUE: t("League: everyone plays everyone, until a date"),
        }
        with html.div().classes("setting") as choosing:
            form = described(
                ui.radio(forms, value=was.form, on_change=show_what_applies), aria_label=t("Kind of event")
            )
        choosing.visible = not (event and event.rounds)
        day = date_field(t("Date"), event.day or today if event else today)
        venues = {place: progress.venue_name(t, one) for place, one in enumerate(_VENUES)}
        venue = Choice(t("How is it played?"), venues, _VENUES.index(was.venue), show_what_applies)
        counts = {n: str(n) for n in range(1, running.MOST_ROUNDS + 1)}
        rounds = Choice(t("Rounds"), counts, was.length if was.form is Form.SWISS else 3)
        endings = {place: limit_in_words(*one) for place, one in enumerate(limits)}
        limit = Choice(t("A round ends"), endings, limits.index((was.minutes, was.hands)))
        legs = Choice(
            t("Each pair plays"), {1: t("Once"), 2: t("Twice")}, was.length if was.form is Form.LEAGUE else 1
        )
        last = date_field(t("Another last day") if was.until else t("Last day"), None)
        named = {n: t.say(rule_words.name_of(one)) for n, one in enumerate(all_rules)}
        rules = Choice(t("Rules"), named, 0)
        clocks = {n: t.say(clock_words.NAMES[one]) for n, one in enumerate(speeds)}
        clock = Choice(t("Clock"), clocks, speeds.index(was.speed))
        with html.div().classes("dialog-foot"):
            button(t("Done") if event else t("Create the event"), tab.once(save), "primary")
    show_what_applies()
