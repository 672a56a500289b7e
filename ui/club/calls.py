"""The bar on every page that calls a member to a new table, brings a challenge, or tells of a result."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from nicegui import html

from gin.club import membership, scorekeeping, seating
from gin.club.event import Venue
from gin.club.member import Challenge, Member
from gin.club.result import State
from ui.club import notifications, pad_link, words
from ui.club.visit import ClubVisit, Visits
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, link_button


@dataclass(frozen=True)
class _Call:
    text: str
    about: object  # which tells it from another with the same words
    answers: Callable[[], object] = field(compare=False)  # builds the buttons
    later: Callable[[], object] | None = field(compare=False, default=lambda: None)  # None if it cannot wait


class CallBar:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, self._visits = tab, tab.t, tab.shared(Visits)
        self._bar: Section[_Call] | None = None
        self._address = f"/pad?{tab.client.request.url.query}"
        self._put_off: set[object] = set()
        if "/event/" not in tab.client.request.url.path:  # a projector is for the whole room
            self._visits.listeners.append(self._update)

    def _update(self) -> None:
        calls = (call for visit in self._visits.own for call in self._calls(visit))
        call = next((call for call in calls if call.about not in self._put_off), None)
        if call and self._bar is None:
            with self._tab.client.content:
                self._bar = Section(self._show, "calls panel")
            described(self._bar, role="alert").move(target_index=0)
        if self._bar:
            self._bar.show(call)

    def _calls(self, visit: ClubVisit) -> Iterator[_Call]:
        me = visit.club.member(visit.key)
        yield from self._to_a_table(visit, me)
        yield from _challenges(visit, me)
        if "room_id" not in self._tab.path:  # these can wait until the match is over
            yield from _news(visit, me)
            yield from _claims(visit) if me.organises else ()

    def _to_a_table(self, visit: ClubVisit, me: Member) -> Iterator[_Call]:
        t, table = self._t, me.new_table(visit.now)
        found = next((one for one in visit.live.tables_of(me.number) if one.id == table), None)
        if not found or (found.fixture and str(found.fixture.event) == self._tab.query.get("event")):
            return  # that page leads with it
        first, second = (seat.member for seat in found.seats)
        pad = (
            pad_link.address(visit, found.fixture, (first, second))
            if found.fixture and visit.club.events[found.fixture.event].terms.venue is Venue.BOTH
            else ""
        )
        arrive = partial(visit.ask, partial(seating.arrived, room_id=table))
        if table not in self._put_off and (table == self._tab.path.get("room_id") or pad == self._address):
            self._put_off.add(table)
            arrive()

        def answers() -> None:
            link_button(t("Go to the table"), f"/room/{table}", "primary")
            if pad:
                link_button(t("Real cards"), pad)

        def later() -> None:
            key = visit.key
            self._tab.spawn(self._tab.site.open_rooms.change(table, lambda room: room.put_off(key)))
            arrive()

        name = words.name_of(t, visit.club, first + second - me.number)
        yield _Call(t("Your table with {name} is ready", name=name), table, answers, later)

    def _show(self, call: _Call) -> None:
        self._tab.browser.tell("ring")
        html.p(call.text)
        with html.div().classes("buttons"):
            call.answers()
            if call.later:
                button(self._t("Later"), partial(self._answer_later, call.about, call.later), "quiet")

    def _answer_later(self, about: object, later: Callable[[], object]) -> None:
        self._put_off.add(about)
        later()
        self._update()


def _challenges(visit: ClubVisit, me: Member) -> Iterator[_Call]:
    t, club = visit.t, visit.club

    def answers(by: int, challenge: Challenge) -> None:
        button(t("Accept"), visit.tab.once(partial(_accept, visit, by, challenge)), "primary")
        button(t("Decline"), partial(visit.ask, partial(seating.declined, by=by)))

    for one, challenge in seating.to_answer(club, me, visit.now):
        text = words.challenge_from(t, club, one.name, challenge)
        yield _Call(text, (club.id, one.number, challenge), partial(answers, one.number, challenge))
    for challenge in me.challenges:
        if challenge.declined and visit.now < challenge.until:
            text = t("{name} declined your challenge.", name=words.name_of(t, club, challenge.to))
            got_it = partial(visit.ask, partial(seating.withdrawn, to=challenge.to))
            yield _Call(text, (club.id, challenge), partial(button, t("Got it"), got_it, "primary"), None)


async def _accept(visit: ClubVisit, by: int, shown: Challenge) -> None:
    terms, here, now = shown.terms, visit.live.presence.connected, visit.now
    saved = await visit.change(lambda club, key: seating.accepted(club, key, by, terms, here, now))
    notifications.of_new_tables(visit, saved)
    visit.tab.go(f"/room/{saved.opened[0].id}")


def _news(visit: ClubVisit, me: Member) -> Iterator[_Call]:
    t, is_at_the_club = visit.t, visit.tab.path.get("club_id") == visit.club.id

    def answers(news: int, leads_on: bool) -> None:
        if leads_on:
            link_button(t("To the club"), visit.path, "primary")
        button(t("Got it"), partial(visit.ask, partial(scorekeeping.heard, news=news)))

    for result in filter(None, map(visit.live.book.results.get, me.news)):
        if text := words.news(t, visit.club, result):
            leads_on = result.state is State.DISPUTED and not is_at_the_club
            yield _Call(text, result.id, partial(answers, result.id, leads_on), None)


def _claims(visit: ClubVisit) -> Iterator[_Call]:
    t = visit.t

    def answers(one: Member) -> None:
        answer = partial(membership.claim_answered, number=one.number, claim=one.claim)
        button(
            t("Yes, that is {name}", name=one.name),
            partial(visit.ask, partial(answer, agrees=True)),
            "primary",
        )
        button(t("No"), partial(visit.ask, partial(answer, agrees=False)))

    for one in visit.club.claimed:
        if not one.claim_is_declined:
            yield _Call(words.claim(t, one.name), one.claim, partial(answers, one))
