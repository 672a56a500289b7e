"""A score pad in a club: whose match it is, and where its score and its result go."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from nicegui import html

from gin.club import running, scorekeeping
from gin.club.event import not_to_be_played
from gin.club.result import State, result_id
from gin.club.scorekeeping import Entered
from gin.core.pad import Link, Pad
from gin.core.rules import other
from gin.core.table import Refusal
from gin.rooms.room import Fixture
from gin.rooms.tokens import new_secret
from ui.club import words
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
        if not (link := pad.link):
            return
        fixture, facts = Fixture(link.event, link.round) if link.event else None, None
        seen = visit.live.book.results.get(own_id := result_id(pad.id))
        if pad.winner:
            seats = pad.winner - 1, other(pad.winner) - 1
            (winner, loser), (won, lost) = (
                [one[seat] for seat in seats] for one in (link.members, pad.totals)
            )
            facts = Entered(min(pad.finished, visit.now), winner, loser, won, lost, target=pad.rules.target)
        if (seen and is_changed) or (facts and not seen):
            self._tab.site.shared(ClubHosting).count("results", visit.key)
            await visit.change(
                lambda club, key: scorekeeping.from_a_pad(club, key, own_id, facts, fixture, seen)
            )
        if fixture and not pad.winner:
            await visit.change(
                partial(running.scored, fixture=fixture, players=link.members, scores=pad.standing.scores)
            )

    def _take_up(self, visit: ClubVisit, found: re.Match[str] | None) -> None:
        t, pad = self._t, self._book.pad
        if found is None:
            return None if pad.link and not pad.winner else self._choose(visit, asked=True)
        event, round_, first, second = map(int, found.groups())
        if (link := Link(visit.club.id, (first, second), event, round_)) == pad.link:
            return None
        if visit.club.event(event).next_meeting(first, second) != round_:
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
        if not (pad.link and (visit := self._visit(pad.link.club))):
            clubs = tuple((one, one.club.name) for one in self._visits.own)
            return self._panel.show(clubs if clubs and not (self._is_new or pad.link) else None)
        result, event = visit.live.book.results.get(result_id(pad.id)), visit.club.events.get(pad.link.event)
        name = event.terms.name if event else visit.club.name
        if result and result.state in (State.WAITING, State.DISPUTED):
            asked = words.name_of(t, visit.club, sum(result.players) - result.entered_by)
            waits = t("Waiting for {name} to agree.", name=asked)
            said = t("{name} says that it is wrong", name=asked) if result.state is State.DISPUTED else waits
        elif result and result.state is State.COUNTED:
            said = t("The result counts for {name}.", name=name)
        else:
            said = (
                t("The club does not count this result.")
                if pad.winner
                else t("This match counts for {name}.", name=name)
            )
        back = (
            (t("To the event"), f"{visit.path}?event={event.number}")
            if event
            else (t("To the club"), visit.path)
        )
        return self._panel.show(_Standing(said, *back))

    def _show(self, shown: _Standing | tuple[tuple[ClubVisit, str], ...]) -> None:
        if isinstance(shown, _Standing):
            html.p(shown.said, role="status")
            link_button(shown.way_back, shown.path)
            return
        for visit, name in shown:
            button(self._t("Count this match for {name}", name=name), partial(self._choose, visit))
