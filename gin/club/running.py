"""Running an event: its entries, its rounds and their tables."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from datetime import date

from gin.club import membership
from gin.club.change import Change
from gin.club.club import Club
from gin.club.event import (
    Event,
    EventTerms,
    Form,
    Meeting,
    PadScore,
    Pairing,
    Venue,
    in_order,
    meeting_of,
    not_to_be_played,
    with_real_cards,
)
from gin.club.result import State, result_id
from gin.club.tables import new_table
from gin.core.names import clean_name
from gin.core.pad import Pad
from gin.core.table import Refusal
from gin.rooms.room import Fixture

MOST_PLAYERS, MOST_ROUNDS = 256, 15
MOST_MINUTES, MOST_HANDS = 240, 30  # of a round
MOST_EVENTS, MOST_RUNNING = 2000, 20
_CALL_MINUTES = 30  # for which a bar calls a player to a table that they have not opened


def created(club: Club, key: str, token: str, terms: EventTerms, now: float) -> Club:
    """Nothing happens if the token has its event already."""
    club.organiser(key)
    if any(one.token == token for one in club.events.values()):
        return club
    if sum(not one.is_over(now) for one in club.events.values()) >= MOST_RUNNING:
        raise Refusal("A club can run {n} events at once. End or delete one first.", n=MOST_RUNNING)
    if len(club.events) >= MOST_EVENTS:
        raise Refusal("A club can have {n} events at most.", n=MOST_EVENTS)
    return club.with_event(Event(len(club.events) + 1, token, _checked(terms, now)))


def under(club: Club, key: str, number: int, terms: EventTerms, now: float) -> Club:
    """Tables that are there keep their rules and their clock."""
    club.organiser(key)
    event, terms = club.event(number), _checked(terms, now)
    played = max((one.round for one in (*event.counted, *event.waiting)), default=0)
    if event.rounds and (
        terms.form is not event.form
        or (event.form is not Form.KNOCKOUT and terms.length < max(played, len(event.rounds)))
    ):
        raise Refusal("An event that has started keeps its form, and the rounds that it has had.")
    after = replace(event, terms=terms)
    return club.with_event(after if terms.minutes == event.terms.minutes else _with_its_clock(after, now))


def clock_started_again(club: Club, key: str, number: int, now: float) -> Club:
    club.organiser(key)
    return club.with_event(_with_its_clock(club.event(number), now))


def _with_its_clock(event: Event, now: float) -> Event:
    return replace(event, round_ends_at=int(now) + 60 * event.terms.minutes if event.terms.minutes else 0)


def with_guest(club: Club, key: str, number: int, name: str, now: float) -> Club:
    """Someone whom the club knows by that name is entered as they are."""
    club = membership.with_guest(club, key, name)
    one = membership.named(club, name)
    return entered(club, key, number, [one.number] if one else [], now)


def entered(club: Club, key: str, number: int, members: Collection[int], now: float) -> Club:
    """Whoever had withdrawn comes back."""
    if {*members} != {club.member(key).number}:
        club.organiser(key)
    event = club.event(number)
    if not event.takes_entries(now):
        raise Refusal("It is too late to join this event.")
    entrants = tuple(dict.fromkeys([*event.entrants, *(club.belonging(one).number for one in members)]))
    if len(entrants) > MOST_PLAYERS:
        raise Refusal("An event can have {n} players at most.", n=MOST_PLAYERS)
    withdrawn, struck = (
        tuple(one for one in gone if one not in members) for gone in (event.withdrawn, event.struck)
    )
    guests = tuple(dict.fromkeys([*event.guests, *(one for one in members if club.members[one].is_guest)]))
    return club.with_event(
        replace(event, entrants=entrants, guests=guests, withdrawn=withdrawn, struck=struck)
    )


def withdrawn(club: Club, key: str, number: int, members: Collection[int], now: float) -> Club:
    if {*members} != {club.member(key).number}:
        club.organiser(key)
    if (event := club.event(number)).is_over(now):
        raise Refusal("This event has ended.")
    return club.with_event(without(event, members))


def without(event: Event, members: Collection[int]) -> Event:
    """Before the start, nothing is left of an entry."""
    if not (gone := [one for one in event.active if one in members]):
        return event
    if not event.rounds:
        return replace(event, entrants=tuple(one for one in event.entrants if one not in gone))
    struck = (one for one in gone if has_played_less_than_half(event, one))
    return replace(event, withdrawn=(*event.withdrawn, *gone), struck=(*event.struck, *struck))


def has_played_less_than_half(event: Event, member: int) -> bool:
    """Of their matches in a league."""
    played = sum(member in (one.low, one.high) for one in (*event.counted, *event.waiting))
    return played < sum(len(event.free_legs(member, other)) for other in event.active)


def check_the_start(event: Event, now: float) -> None:
    """Raises Refusal unless the next round can be drawn."""
    if event.is_over(now) or not event.has_a_further_round:
        raise Refusal("This event has no further round.")
    if event.open:
        raise Refusal("Every match needs its result before the next round.")
    if len(event.active) < 2 and not (event.rounds and event.form is Form.KNOCKOUT):
        raise Refusal("It takes at least two players.")


def started(
    club: Club,
    key: str,
    seen: Event,
    pairings: tuple[Pairing, ...],
    now: float,
    today: date = date.max,
    without_a_device: Collection[int] = (),
) -> Change:
    """The round that was drawn from `seen`. Nothing happens if it has started meanwhile.

    An evening that starts before its date takes today's.
    """
    club.organiser(key)
    event = club.event(seen.number)
    if len(event.rounds) > len(seen.rounds):
        return Change(club)
    if (event.terms, event.active, event.rounds, event.counted) != (
        seen.terms,
        seen.active,
        seen.rounds,
        seen.counted,
    ):
        raise Refusal("The event has just changed. Please look at it again.")
    check_the_start(event, now)
    event = _with_its_clock(replace(dated(event, today), rounds=(*event.rounds, pairings)), now)
    places = _online(event, range(len(pairings)), without_a_device)
    return _with_tables(club, event, len(event.rounds), places, now)


def dated(event: Event, today: date) -> Event:
    day = event.terms.day
    return (
        replace(event, terms=event.terms._replace(day=today))
        if day and day > today and not event.rounds
        else event
    )


def _online(event: Event, places: Iterable[int], without_a_device: Collection[int]) -> list[int]:
    """Those of its latest round that get a table."""
    if event.terms.venue is Venue.BOTH:
        return [
            one
            for one in places
            if not any(member in without_a_device for member in event.current[one].players)
        ]
    return list(places) if event.terms.venue is Venue.ONLINE else []


def swapped(
    club: Club,
    key: str,
    fixture: Fixture,
    first: int,
    second: int,
    now: float,
    without_a_device: Collection[int] = (),
) -> Change:
    """Two players change places. One of them may have had none, and the other then has none."""
    club.organiser(key)
    event, exchange = club.event(fixture.event), {first: second, second: first}
    places = [index for index, one in enumerate(event.current) if exchange.keys() & one.players]
    if not may_swap(event, now):
        raise Refusal("These pairings can no longer be changed.")
    if fixture != event.fixture or not places or {first, second} - {*event.active}:
        raise Refusal("Choose two players of this event, one of them from this round.")
    if first == second or any({*event.current[index].players} == {first, second} for index in places):
        raise Refusal("Choose two players who do not play each other.")
    pairings = list(event.current)
    for index in places:
        one = pairings[index]
        if _has_begun(event, Meeting.of(fixture.round, one.first, one.second)):
            raise begun()
        pairings[index] = Pairing(exchange.get(one.first, one.first), exchange.get(one.second, one.second))
    after = replace(event, rounds=(*event.rounds[:-1], tuple(pairings)))
    change = _with_tables(club, after, fixture.round, _online(after, places, without_a_device), now)
    return change._replace(unplayed=tuple(filter(None, (event.current[index].table for index in places))))


def may_swap(event: Event, now: float) -> bool:
    """A knockout's later rounds follow from its results."""
    return bool(event.open) and not (event.is_over(now) or (event.form is Form.KNOCKOUT and event.rounds[1:]))


def begun() -> Refusal:
    return Refusal("One of these matches has begun, so its players stay.")


def seated_again(club: Club, key: str, fixture: Fixture, seen: Pairing, now: float) -> Change:
    """At a new table. Its players can open one, and an organiser can replace one."""
    if club.member(key).number not in seen.players or seen.table:
        club.organiser(key)
    event = club.event(fixture.event)
    if (fixture.round, seen) not in event.open or not event.awaits(fixture.round, *seen[:2], now):
        raise not_to_be_played()
    if event.terms.venue is Venue.CARDS:
        raise with_real_cards()
    change = _with_tables(club, event, fixture.round, [event.rounds[fixture.round - 1].index(seen)], now)
    return change._replace(closed=(seen.table,) if seen.table else ())


def scored(club: Club, key: str, pad: Pad, now: float) -> Club:
    """How an event's match stands on a pad. Of two pads, the one with more hands is shown."""
    link = pad.link
    assert link
    if club.member(key).number not in link.members:
        club.organiser(key)
    event, scores = club.events.get(link.event), in_order(*link.members, pad.standing.scores)
    new = PadScore(Meeting.of(link.round, *link.members), scores, len(pad.lines), result_id(pad.id))
    if not (event and event.awaits(*new.meeting, now)) or is_kept_elsewhere(event, pad):
        return club
    others = (one for one in event.pads if one.meeting != new.meeting)
    return club if new in event.pads else club.with_event(replace(event, pads=(*others, new)))


def is_kept_elsewhere(event: Event, pad: Pad) -> bool:
    """Whether another pad has come further with the same match."""
    shown = pad.link and event.pad_of(pad.link.round, *pad.link.members)
    if not (shown and shown.has_begun) or shown.pad == result_id(pad.id):
        return False
    return not pad.lines or len(pad.lines) < shown.hands


def closed(club: Club, key: str, number: int, for_good: bool = False) -> Club:
    """The standings stay as they are. An event that is closed `for_good` is deleted, but for its results."""
    club.organiser(key)
    event = club.event(number)
    return club.with_event(replace(event, closed=True, deleted=for_good))


def _has_begun(event: Event, meeting: Meeting) -> bool:
    pad = event.pad_of(*meeting)
    return bool(pad and pad.has_begun) or any(
        meeting_of(one) == meeting and one.state is not State.WITHDRAWN for one in event.results.values()
    )


def _with_tables(club: Club, event: Event, round_: int, places: Iterable[int], now: float) -> Change:
    pairings, tables, called = list(event.rounds[round_ - 1]), [], []
    for index in places:
        if pairings[index].is_a_match:
            first, second = (club.belonging(number) for number in pairings[index].players)
            tables.append(room := new_table(club, first, second, now, fixture=Fixture(event.number, round_)))
            pairings[index] = pairings[index]._replace(table=room.id)
            until = int(now) + 60 * _CALL_MINUTES
            called += [
                replace(one, looking_since=0, called_to=room.id, called_until=until)
                for one in (first, second)
            ]
    event = replace(event, rounds=(*event.rounds[: round_ - 1], tuple(pairings), *event.rounds[round_:]))
    return Change(club.with_event(event).with_members(*called), tuple(tables))


def _checked(terms: EventTerms, now: float) -> EventTerms:
    most = {Form.LEAGUE: 2, Form.SWISS: MOST_ROUNDS, Form.KNOCKOUT: 1}[terms.form]
    if not (name := clean_name(terms.name)):
        raise Refusal("Please give the event a name.")
    if not 1 <= terms.length <= most:
        raise Refusal("Give a number from {low} to {high}.", low=1, high=most)
    if terms.form is Form.LEAGUE and terms.until <= now:
        raise Refusal("Choose a last day that is not past.")
    if not (0 <= terms.minutes <= MOST_MINUTES and 0 <= terms.hands <= MOST_HANDS):
        raise Refusal(
            "A round can have {minutes} minutes or {hands} hands at most.",
            minutes=MOST_MINUTES,
            hands=MOST_HANDS,
        )
    if terms.form is Form.LEAGUE or terms.venue is Venue.ONLINE:  # a table plays to its target
        terms = terms._replace(minutes=0, hands=0)
    return terms._replace(name=name, day=None if terms.form is Form.LEAGUE else terms.day)
