"""A score pad in a club: whose match it is, and where its score and its result go."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from nicegui import html

from gin.club import running, scorekeeping
from gin.club.club import Club
from gin.club.event import Meeting, not_to_be_played
from gin.club.result import ClubResult, State, result_id
from gin.core.pad import Link, Pad
from gin.core.table import Refusal
from gin.rooms.room import Fixture
from gin.rooms.tokens import new_secret
from ui.club import notifications, results, words
from ui.club.hosting import ClubHosting
from ui.club.lists import member_options
from ui.club.visit import ClubVisit, Visits
from ui.shell.dialogs import close_dialogs, confirm, dialog
from ui.shell.feature import Features
from ui.shell.fields import Choice
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import button, link_button

_MATCH = re.compile("-".join(["([0-9]{1,6})"] * 4))


class _Book(Protocol):
    """As much of the pad's feature as a club needs."""

    pad: Pad
    listeners: list[Callable[[bool], object]]

    async def change(self, seen: Pad, change: Callable[[Pad], Pad]) -> None: ...


def address(visit: ClubVisit, fixture: Fixture, players: tuple[int, int]) -> str:
    """Empty if this server has no pad."""
    if not visit.tab.site.shared(Features).serves("/pad"):
        return ""
    return f"/pad?club={visit.club.id}&match={'-'.join(map(str, (*fixture, *players)))}"


class _Standing(NamedTuple):
    """Of a pad that counts for a club."""

    said: str
    way_back: str
    path: str
    may_end_early: bool  # with its round


def _has_something_to_say(club: Club, key: str, pad: Pad, seen: ClubResult | None, now: float) -> bool:
    """The pad's panel says why the club would not take a new result, so that needs no message."""
    try:
        return bool(scorekeeping.from_a_pad(club, key, pad, seen, now).results)
    except Refusal:
        return seen is not None


def _standing_of(visit: ClubVisit, pad: Pad, link: Link) -> str:
    t, club, known, now = visit.t, visit.club, visit.live.book.results, visit.now
    own, facts, event = (
        known.get(result_id(pad.id)),
        scorekeeping.on_the_pad(pad, now),
        club.events.get(link.event),
    )
    result = known.get(own.same_as) if own and own.state is State.REPEATED else own
    if result and result.state is State.COUNTED:
        if not (facts and scorekeeping.fits(result, facts)):
            return t(
                "The club has another result, which only an organiser can change: {result}",
                result=words.outcome(t, club, result),
            )
        counts_for = club.events[result.fixture.event].terms.name if result.fixture else club.name
        return t("The result counts for {name}.", name=counts_for)
    if result and result.waits:
        asked = words.name_of(t, club, result.loser if result.entered_by == result.winner else result.winner)
        return (
            t("Waiting for {name} to agree.", name=asked)
            if result.state is State.WAITING
            else t("{name} says that it is wrong", name=asked)
        )
    if (
        event
        and event.terms.is_limited
        and not pad.winner
        and (sent := event.entry_for(Meeting.of(link.round, *link.members)))
    ):
        return t("The event has this result: {result}", result=words.outcome(t, club, sent))
    if event and not event.awaits(link.round, *link.members, now):
        return t(
            "This pad no longer counts for {name}. The event's page says how the match stands.",
            name=event.terms.name,
        )
    if pad.winner or not all(one in club.members and club.members[one].belongs for one in link.members):
        return t("The club does not count this result.")
    if event and running.is_kept_elsewhere(event, pad):
        return t("Another device keeps the score of this match already.")
    said = t("This match counts for {name}.", name=event.terms.name if event else club.name)
    return f"{said} {t('This match is not rated.')}" if any(pad.rules.head_start) else said


class PadLink:
    def __init__(self, tab: Tab, book: _Book) -> None:
        self._tab, self._t, self._book, self._visits = tab, tab.t, book, tab.shared(Visits)
        self._panel = Section(self._show, "panel")
        self._is_new, self._sending = True, asyncio.Lock()
        book.listeners.append(lambda own: tab.spawn(self._on_pad(own)))
        self._visits.listeners.append(self._update)

    def _visit(self, club_id: str) -> ClubVisit | None:
        return next((one for one in self._visits.own if one.club.id == club_id), None)

    async def _on_pad(self, own: bool) -> None:
        await self._visits.all()
        was_new, self._is_new, link = self._is_new, False, self._book.pad.link
        self._update()
        try:
            if link and (visit := self._visit(link.club)) and (own or was_new):
                async with self._sending:
                    await self._send(visit, self._book.pad, own)
        finally:
            if was_new and (asked := self._visit(self._tab.query.get("club", ""))):
                self._tab.set_query(club="", match="")
                self._take_up(asked, _MATCH.fullmatch(self._tab.query.get("match", "")))

    async def _send(self, visit: ClubVisit, pad: Pad, is_changed: bool) -> None:
        """A pad that is only opened again leaves a result as the club has it."""
        pad = scorekeeping.after_merges(visit.club, pad)
        club, now, seen = visit.club, visit.now, visit.live.book.results.get(result_id(pad.id))
        if (is_changed if seen else pad.winner) and _has_something_to_say(club, visit.key, pad, seen, now):
            self._tab.site.shared(ClubHosting).count("results", visit.key)
            saved = await visit.change(partial(scorekeeping.from_a_pad, pad=pad, seen=seen, now=now))
            notifications.of_news(visit, saved)
        if pad.link and pad.link.event and not pad.winner:
            await visit.change(partial(running.scored, pad=pad, now=now))

    def _take_up(self, visit: ClubVisit, found: re.Match[str] | None) -> None:
        t, pad = self._t, self._book.pad
        if found is None:
            return None if pad.link and not pad.winner else self._choose(visit, asked=True)
        event, round_, first, second = map(int, found.groups())
        if (link := Link(visit.club.id, (first, second), event, round_)) == pad.link:
            return None
        if not visit.club.event(event).awaits(round_, first, second, visit.now):
            raise not_to_be_played()
        start = self._tab.once(partial(self._link, visit, link, afresh=True))
        if pad.winner or not pad.entries:
            return start()
        question = t("This match is not finished, and is not counted.")
        return confirm(self._tab, t("New match"), question, t("Yes, start again"), start)

    async def _link(self, visit: ClubVisit, link: Link, afresh: bool) -> None:
        club = visit.club
        if club.member(visit.key).number not in link.members:
            club.organiser(visit.key)
        first, second = (club.belonging(number).name for number in link.members)
        rules = club.event(link.event).terms.rules if link.event else club.rules
        await self._book.change(
            self._book.pad,
            lambda pad: replace(
                Pad(new_secret(), rules) if afresh else pad, names=(first, second), link=link
            ),
        )
        close_dialogs(self._tab)

    def _choose(self, visit: ClubVisit, asked: bool = False) -> None:
        """If the club's page has `asked` for a pad, a finished one is not meant."""
        t, pad, me = self._t, self._book.pad, visit.club.member(visit.key)
        afresh, options = (
            not pad.entries or bool(pad.winner and (pad.link or asked)),
            member_options(t, visit.club),
        )
        names = [
            t("Player {seat}", seat=seat) if afresh or not name else name
            for seat, name in enumerate(pad.names, 1)
        ]

        async def link() -> None:
            if not (first.value and second.value) or first.value == second.value:
                raise Refusal("Choose two different members.")
            await self._link(visit, Link(visit.club.id, (first.value, second.value)), afresh)

        with dialog(self._tab, t("Who is playing?")):
            first, second = Choice(names[0], options, me.number), Choice(names[1], options, 0)
            button(t("Done"), self._tab.once(link), "primary")

    def _update(self) -> None:
        t, pad = self._t, self._book.pad
        if pad.link and (visit := self._visit(pad.link.club)):
            pad = scorekeeping.after_merges(visit.club, pad)
        if not (pad.link and (visit := self._visit(pad.link.club))):
            clubs = tuple((one, one.club.name) for one in self._visits.own)
            return self._panel.show(clubs if clubs and not (self._is_new or pad.link) else None)
        event = visit.club.events.get(pad.link.event)
        link = pad.link
        is_awaited = (
            event
            and event.awaits(link.round, *link.members, visit.now)
            and Meeting.of(link.round, *link.members) not in event.waiting
        )
        may_end_early = bool(event and event.terms.is_limited and is_awaited and pad.lines and not pad.winner)
        back = (
            (t("To the event"), f"{visit.path}?event={event.number}")
            if event
            else (t("To the club"), visit.path)
        )
        return self._panel.show(_Standing(_standing_of(visit, pad, pad.link), *back, may_end_early))

    def _send_the_score(self) -> None:
        if (link := self._book.pad.link) and (visit := self._visit(link.club)):
            results.enter(
                visit, Fixture(link.event, link.round), link.members, self._book.pad.standing.scores
            )

    def _show(self, shown: _Standing | tuple[tuple[ClubVisit, str], ...]) -> None:
        if isinstance(shown, _Standing):
            html.p(shown.said, role="status")
            if shown.may_end_early:
                button(self._t("The round is over: send the score"), self._send_the_score)
            link_button(shown.way_back, shown.path)
            return
        for visit, name in shown:
            button(self._t("Count this match for {name}", name=name), partial(self._choose, visit))
