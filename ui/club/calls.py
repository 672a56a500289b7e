"""The bar on every page that calls a member to a new table, or brings a challenge."""

from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.club import seating
from gin.club.member import Challenge
from ui.club import notifications, pad_link, words
from ui.club.visit import ClubVisit, Visits
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, described, link_button


class _Call(NamedTuple):
    visit: ClubVisit
    text: str
    table: str = ""
    member: int = 0  # the other one, of a challenge
    challenge: Challenge | None = None
    pad: str = ""  # its address, if the match can be played with real cards


class CallBar:
    def __init__(self, tab: Tab) -> None:
        self._tab, self._t, self._visits = tab, tab.t, tab.shared(Visits)
        self._bar: Section[_Call] | None = None
        self._address = f"/pad?{tab.client.request.url.query}"
        self._put_off: set[_Call] = set()
        if "/event/" not in tab.client.request.url.path:  # a projector is for the whole room
            self._visits.listeners.append(self._update)

    def _update(self) -> None:
        calls = (call for visit in self._visits.own for call in self._calls(visit))
        call = next((call for call in calls if call not in self._put_off), None)
        if call and call.table and (call.table == self._tab.path.get("room_id") or call.pad == self._address):
            return self._answer_later(call)
        if call and self._bar is None:
            with self._tab.client.content:
                self._bar = Section(self._show, "calls panel")
            described(self._bar, role="alert").move(target_index=0)
        return self._bar.show(call) if self._bar else None

    def _calls(self, visit: ClubVisit) -> list[_Call]:
        t, me, club, now = self._t, visit.club.member(visit.key), visit.club, visit.now
        calls = []
        if table := me.new_table(now):
            for found in (one for one in visit.live.tables_of(me.number) if one.id == table):
                if found.fixture and str(found.fixture.event) == self._tab.query.get("event"):
                    continue  # that page leads with it
                first, second = (seat.member for seat in found.seats)
                text = t(
                    "Your table with {name} is ready", name=words.name_of(t, club, first + second - me.number)
                )
                pad = pad_link.address(visit, found.fixture, (first, second)) if found.fixture else ""
                calls.append(_Call(visit, text, table, pad=pad))
        for one, challenge in seating.to_answer(club, me, now):
            calls.append(
                _Call(visit, words.challenge_from(t, club, one.name, challenge), "", one.number, challenge)
            )
        for challenge in me.challenges:
            if challenge.declined and now < challenge.until:
                text = t("{name} declined your challenge.", name=words.name_of(t, club, challenge.to))
                calls.append(_Call(visit, text, "", challenge.to, challenge))
        return calls

    def _show(self, call: _Call) -> None:
        t, visit = self._t, call.visit
        self._tab.browser.tell("ring")
        html.p(call.text)
        with html.div().classes("buttons"):
            if call.challenge and call.challenge.declined:
                button(t("Got it"), partial(visit.ask, partial(seating.withdrawn, to=call.member)), "primary")
                return
            if call.challenge:
                button(
                    t("Accept"),
                    self._tab.once(partial(_accept, visit, call.member, call.challenge)),
                    "primary",
                )
                button(t("Decline"), partial(visit.ask, partial(seating.declined, by=call.member)))
            else:
                link_button(t("Go to the table"), f"/room/{call.table}", "primary")
                if call.pad:
                    link_button(t("Real cards"), call.pad)
            button(t("Later"), partial(self._answer_later, call), "quiet")

    def _answer_later(self, call: _Call) -> None:
        self._put_off.add(call)
        if call.table:
            call.visit.ask(partial(seating.arrived, room_id=call.table))
        self._update()


async def _accept(visit: ClubVisit, by: int, shown: Challenge) -> None:
    terms, here, now = shown.terms, visit.live.presence.connected, visit.now
    saved = await visit.change(lambda club, key: seating.accepted(club, key, by, terms, here, now))
    notifications.of_new_tables(visit, saved)
    visit.tab.go(f"/room/{saved.opened[0].id}")
