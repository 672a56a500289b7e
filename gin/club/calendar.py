"""What an organiser plans for a club: its seasons, its next evening, and its notice."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from datetime import date, timedelta

from gin.club import running
from gin.club.club import Club
from gin.club.event import Event, Venue
from gin.club.pairings import EarlierEvenings
from gin.club.result import ClubResult
from gin.club.season import Season, played_evenings, season_of
from gin.club.standings import byes
from gin.core.names import clean_name
from gin.core.table import Refusal

MOST_SEASONS, LONGEST_NOTICE, MOST_COUNTED = 100, 500, 99
_USUAL = 4  # evenings, at one of which a member must have been to be expected at the next
_WITHOUT_A_SEASON = 20  # evenings, across which the byes rotate


def with_season(club: Club, key: str, season: Season, now: float) -> Club:
    """A new one, which may have the number 0, or in place of the one with its number.

    A new one ends the one that runs. One that was ended goes on if its last day moves later.
    """
    club.organiser(key)
    if not (name := clean_name(season.name)):
        raise Refusal("Please give the season a name.")
    if season.last < season.first:
        raise Refusal("The last day cannot be before the first.")
    if not 0 <= season.best <= MOST_COUNTED:
        raise Refusal("Give a number from {low} to {high}.", low=1, high=MOST_COUNTED)
    if not season.number:
        if any((one.name, one.first) == (name, season.first) for one in club.seasons):
            return club
        season = season._replace(number=1 + max((one.number for one in club.seasons), default=0))
    if any(one.number == season.number and one.last < season.last for one in club.seasons):
        season = season._replace(until_event=None)
    others = [one for one in club.seasons if one.number != season.number]
    if len(others) >= MOST_SEASONS:
        raise Refusal("A club can have {n} seasons at most.", n=MOST_SEASONS)
    if len(others) == len(club.seasons):
        others = [one if one.is_finished(now) else _making_way(club, one, season.first) for one in others]
    for one in others:
        earlier, later = sorted((one, season), key=lambda its: (its.first, its.number))
        has_made_way = earlier.until_event is not None and earlier.last == later.first
        if one.first <= season.last and season.first <= one.last and not has_made_way:
            raise Refusal("These dates overlap with {name}. Change or end that season first.", name=one.name)
    seasons = sorted([*others, season._replace(name=name)], key=lambda one: (one.first, one.number))
    return replace(club, seasons=tuple(seasons))


def _making_way(club: Club, season: Season, day: date) -> Season:
    """It keeps an evening that has started on the next one's first day."""
    evenings = evenings_of(club, season)
    if any(one.day == day for one in evenings):
        return season._replace(last=day, until_event=max(one.number for one in evenings))
    return season._replace(last=day - timedelta(1)) if season.first < day <= season.last else season


def season_ended(club: Club, key: str, number: int, today: date) -> Club:
    """It keeps the evenings that have started."""
    club.organiser(key)
    latest = max((one.number for one in played_evenings(club.events.values())), default=0)

    def ended(one: Season) -> Season:
        return one._replace(last=max(one.first, min(one.last, today)), until_event=latest)

    return replace(club, seasons=tuple(ended(one) if one.number == number else one for one in club.seasons))


def season_deleted(club: Club, key: str, number: int) -> Club:
    club.organiser(key)
    return replace(club, seasons=tuple(one for one in club.seasons if one.number != number))


def current_season(club: Club, now: float) -> Season | None:
    """The one that runs, or else the next."""
    return next((one for one in club.seasons if not one.is_finished(now)), None)


def evenings_of(club: Club, season: Season) -> list[Event]:
    return [one for one in played_evenings(club.events.values()) if season_of(club.seasons, one) == season]


def only_guests(club: Club, evenings: Collection[Event]) -> set[int]:
    """Those who have no row in a season of these evenings, also after they have been removed."""
    as_members = {one for evening in evenings for one in evening.entrants if one not in evening.guests}
    as_guests = {one for evening in evenings for one in evening.guests}
    return as_guests - as_members - {one.number for one in club.regulars}


def plays_online(club: Club, latest: Collection[ClubResult]) -> bool:
    """By its latest results, or else by its latest event. A new club is taken to."""
    if played := [one for one in latest if not one.is_forfeit]:
        return any(not one.entered_by for one in played)
    venues = [one.terms.venue for one in club.events.values() if not one.deleted]
    return venues[-1:] != [Venue.CARDS]


def with_notice(club: Club, key: str, text: str) -> Club:
    club.organiser(key)
    if len(text) > LONGEST_NOTICE:
        raise Refusal("A notice can have {n} characters.", n=LONGEST_NOTICE)
    return replace(
        club, notice="\n".join(clean_name(line, LONGEST_NOTICE) for line in text.splitlines()).strip()
    )


def next_of(club: Club, event: Event) -> Event | None:
    """The evening of that name that has not started yet."""
    later = (one for one in club.events.values() if not (one.rounds or one.closed))
    return next((one for one in later if one.day and one.terms.name == event.terms.name), None)


def repeated(club: Club, key: str, number: int, token: str, today: date, now: float) -> Club:
    """A week later, or today if that is past. Unless it is online, those who usually come are entered."""
    club.organiser(key)
    if next_of(club, last := club.event(number)):
        return club
    day = max(today, last.day + timedelta(7)) if last.day else today
    club = running.created(club, key, token, last.terms._replace(day=day), now)
    alike = [one for one in played_evenings(club.events.values()) if one.terms.name == last.terms.name]
    usual = {member for one in (last, *alike[-_USUAL:]) for member in one.entrants}
    expected = [one.number for one in club.regulars if one.number in usual][: running.MOST_PLAYERS]
    if last.terms.venue is Venue.ONLINE:
        return club
    return running.entered(club, key, len(club.events), expected, now)


def before(club: Club, event: Event) -> EarlierEvenings:
    others = [one for one in played_evenings(club.events.values()) if one.number != event.number]
    earlier = [one for one in others if one.day and one.day <= (event.day or one.day)]
    season = season_of(club.seasons, event)
    rotating = (
        [one for one in others if season_of(club.seasons, one) == season]
        if season
        else earlier[-_WITHOUT_A_SEASON:]
    )
    pairs = frozenset(frozenset(one.players) for last in earlier[-1:] for one in last.meetings.values())
    return EarlierEvenings(sum(map(byes, rotating), Counter[int]()), pairs)
