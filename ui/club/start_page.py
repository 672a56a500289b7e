"""A player's clubs and their tables in them, for the start page."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from nicegui import html

from gin.club.result import State
from gin.core.message import Plural
from gin.core.rules import Seat
from gin.core.table import Refusal
from gin.rooms.glance import Glance
from gin.rooms.room import Room
from gin.rooms.seat import seat_among
from storage.store import DamagedClub, StoreError
from ui.club import words
from ui.club.visit import ClubVisit, Visits
from ui.online.listing import listed_table
from ui.shell.feature import Listed
from ui.shell.sections import Section
from ui.shell.tab import Tab
from ui.shell.widgets import link_button


class _Entry(NamedTuple):
    name: str
    path: str
    about: str
    call: str = ""


def club_entries(tab: Tab) -> None:
    """A member's own, or else the public one."""
    t, visits, public = tab.t, tab.shared(Visits), tab.site.settings.public_club

    def show(entries: tuple[_Entry, ...]) -> None:
        tab.browser.tell("screenChanged", False)  # the buttons below have moved
        for one in entries:
            with html.div().classes("entry"):
                with html.div() as about:
                    html.h2(one.name)
                    if one.call:
                        html.mark(one.call)
                    html.span(one.about)
                link_button(t("To the club"), one.path, "primary", aria_describedby=about.html_id)

    def update() -> None:
        there = (one for one in visits.open.values() if not one.live.gone)
        shown = [one for one in there if one.me or one.claimed or _is_lost(one) or one.club.id == public]
        damaged = {*visits.damaged, *(one.club.id for one in visits.open.values() if one.live.damaged)}
        sound = (_entry(one) for one in shown if one.club.id not in damaged)
        unread = (_Entry(t("A club"), f"/club/{one}", t.say(DamagedClub.message)) for one in sorted(damaged))
        panel.show((*sound, *unread) or None)

    async def open_the_public_one() -> None:
        with suppress(StoreError):
            await visits.to(public)
        update()

    panel = Section(show, "panel clubs")
    visits.listeners.append(update)
    if public:
        tab.when_ready(open_the_public_one)


def _is_lost(visit: ClubVisit) -> bool:
    return bool(visit.key) and not visit.club.holder(visit.key)


def _entry(visit: ClubVisit) -> _Entry:
    t, club, me = visit.t, visit.club, visit.me
    if visit.claimed and not me:
        return _Entry(club.name, visit.path, words.about_the_claim(t, visit.claimed))
    if _is_lost(visit):
        return _Entry(
            club.name, visit.path, t("Your membership has gone to another browser, or its link was renewed.")
        )
    if me is None:
        return _Entry(club.name, visit.path, t("Anyone can join, find a game and climb the ladder."))
    waiting = (one for one in club.waiting if one.state is State.WAITING)
    if any(me.number in one.players and one.entered_by != me.number for one in waiting):
        call = t("Please confirm a result")
    else:
        call = (
            t("Someone is looking for a game") if any(map(me.plays_with, visit.live.overview.looking)) else ""
        )
    return _Entry(club.name, visit.path, t.say(Plural("{n} member", "{n} members", len(club.regulars))), call)


def _seats(visit: ClubVisit) -> list[tuple[Glance, Seat]]:
    tables = visit.live.tables_of(visit.me.number) if visit.me else []
    return [(table, seat) for table in tables if (seat := seat_among(table.seats, visit.key))]


def tables_at(visit: ClubVisit) -> list[Listed]:
    """Without the finished matches that this member has seen. Those that wait for them come first."""
    tab, key = visit.tab, visit.key

    def left(room: Room) -> Room:
        if room.is_fixed and not any(seat.has_left for seat in room.seats):
            raise Refusal("An event's match is played to its end.")
        return room.left(key)

    def leave(room_id: str) -> None:
        tab.spawn(tab.site.open_rooms.change(room_id, left))

    listed = [
        (table, listed_table(tab, table, seat, partial(leave, table.id))) for table, seat in _seats(visit)
    ]
    shown = (one for table, one in listed if one.call or not table.summary.winner)
    return sorted(shown, key=lambda one: (not one.call, -one.time, one.path))


def report_tables(tab: Tab, report: Callable[[list[Listed]], None]) -> None:
    visits = tab.shared(Visits)
    visits.listeners.append(lambda: report([one for visit in visits.own for one in tables_at(visit)]))
