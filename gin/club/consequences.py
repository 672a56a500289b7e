"""What follows from any change of a club for its events, so that no command has to think of it."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from gin.club import bracket
from gin.club.change import Change
from gin.club.club import Club
from gin.club.event import Event, Form, Meeting, Pairing, meeting_of
from gin.club.recording import Entered, Report, Source, recorded
from gin.club.result import ClubResult, Reason, State, result_id
from gin.club.running import without
from gin.club.same_match import entries_of, has_the_same_score
from gin.core.table import Refusal
from gin.rooms.room import Fixture, Room


class EventTable(NamedTuple):
    """One whose match is not over."""

    id: str
    fixture: Fixture
    members: tuple[int, int]


def with_consequences(before: Club, change: Change, tables: Collection[EventTable], now: float) -> Change:
    """Its club has its results, each of which it names once."""
    change = _with(change._replace(results=()), *change.results)
    for spare in [one for one in change.club.recent.values() if _is_spare(change.club, one)]:
        change = _placed_elsewhere(change, change.club.recent[spare.id], now)
    for number, event in change.club.events.items():
        was = before.events.get(number, event)
        if event is not was or event.pads or not event.is_over(now):
            change = _followed(change, was, now)
    club, tables = change.club, [one for one in tables if one.id not in change.unplayed]
    closed = {*change.closed, *(one.id for one in tables if not is_awaited(club, one, now))}
    for one in club.present if closed or change.unplayed else ():
        if one.called_to in closed or one.called_to in change.unplayed:
            club = club.noting(one.number, called_to="", called_until=0)
    opened = tuple(_for_a_free_meeting(club, room, tables) for room in change.tables)
    return change._replace(club=club, tables=opened, closed=tuple(sorted(closed)))


def is_awaited(club: Club, table: EventTable, now: float) -> bool:
    return club.events[table.fixture.event].awaits(table.fixture.round, *table.members, now)


def _with(change: Change, *results: ClubResult) -> Change:
    if not results:
        return change
    latest = {one.id: one for one in (*change.results, *results)}
    return change._replace(club=change.club.with_results(results), results=tuple(latest.values()))


def _is_spare(club: Club, one: ClubResult) -> bool:
    """An entry that waits for a pairing which has been settled otherwise."""
    return bool(one.waits and one.fixture and meeting_of(one) in club.events[one.fixture.event].counted)


def _placed_elsewhere(change: Change, spare: ClubResult, now: float) -> Change:
    club = change.club
    if not (spare.fixture and _is_spare(club, spare)):  # it was the other version of one before it
        return change
    event, entries = club.events[spare.fixture.event], entries_of(club, spare)
    settled = event.counted[meeting_of(spare)]
    if has_the_same_score(settled, spare):
        return _with(change, *(one._replace(state=State.REPEATED, same_as=settled.id) for one in entries))
    if not event.is_over(now) and (leg := event.free_leg(*spare.players)):
        return _with(change, *(one._replace(fixture=Fixture(event.number, leg)) for one in entries))
    gone = [one._replace(state=State.WITHDRAWN, same_as=0) for one in entries]
    return _with(change._replace(club=club.telling_of(gone[0])), *gone)


def _followed(change: Change, was: Event, now: float) -> Change:
    """Whoever leaves the club withdraws, and whoever withdraws forfeits. Each forfeit may bring another."""
    event, has_ended = change.club.events[was.number], was.is_over(now)
    while True:
        moved = bracket.followed(was, event)
        was = event = moved.event
        if not event.is_over(now):
            event = without(event, [one for one in event.active if not change.club.members[one].belongs])
        change = _with(change._replace(club=change.club.with_event(event)), *moved.results)
        if event.is_over(now) or not (forfeits := [*_forfeits(change.club, event, now)]):
            break
        change = _with(change, *forfeits)
        event = change.club.events[event.number]
    if event.has_earlier_places and not (has_ended and event.is_over(now)):
        event = replace(event, has_earlier_places=False)
    return change._replace(club=change.club.with_event(_tidied(event, now)))


def _forfeits(club: Club, event: Event, now: float) -> Iterator[ClubResult]:
    """A result that waits is a played match. Of two who withdraw from one round, neither wins."""
    for one in event.counted.values() if event.withdrawn else ():
        if one.reason is Reason.WITHDREW and one.winner in event.withdrawn and one.fixture == event.fixture:
            yield one._replace(reason=Reason.BOTH_ABSENT)
    for round_, pairing in event.open:
        loser, winner = sorted(pairing.players, key=lambda one: one in event.active)
        if loser in event.withdrawn and Meeting.of(round_, winner, loser) not in event.waiting:
            reason = Reason.WITHDREW if winner in event.active else Reason.BOTH_ABSENT
            facts = Entered(now, winner, loser, forfeit=True, reason=reason)
            new_id = result_id(f"{club.id} {club.revision} {event.number} {round_} {winner} {loser}")
            report = Report(Source.WITHDRAWAL, new_id, facts, loser, Fixture(event.number, round_))
            yield from recorded(club, report, now).results


def _tidied(event: Event, now: float) -> Event:
    """Without the tables and pads of matches that it no longer awaits."""

    def tidied(round_: int, one: Pairing) -> Pairing:
        return one._replace(table="") if one.table and not event.awaits(round_, *one[:2], now) else one

    rounds = tuple(
        tuple(tidied(number, one) for one in pairings) for number, pairings in enumerate(event.rounds, 1)
    )
    pads = tuple(one for one in event.pads if event.awaits(*one.meeting, now))
    return event if (rounds, pads) == (event.rounds, event.pads) else replace(event, rounds=rounds, pads=pads)


def _for_a_free_meeting(club: Club, room: Room, tables: Collection[EventTable]) -> Room:
    """Two players of a league have one table at most for each of their matches."""
    if not room.fixture or (event := club.events[room.fixture.event]).form is not Form.LEAGUE:
        return room
    members = {seat.member for seat in room.seats}
    taken = {one.fixture for one in tables if {*one.members} == members}
    for leg in event.free_legs(*members):
        if Fixture(event.number, leg) not in taken:
            return replace(room, fixture=Fixture(event.number, leg))
    raise Refusal("You two have a table for this match already. It is under Your matches.")
