"""Finding a game: the queue, challenges, and an organiser's seating. `here` has the members' numbers."""

from collections.abc import Collection
from dataclasses import replace
from itertools import combinations

from gin.club.change import Change
from gin.club.club import Club
from gin.club.event import Venue, not_to_be_played, with_real_cards
from gin.club.member import Challenge, Member
from gin.club.tables import new_table
from gin.core.table import Refusal
from gin.rooms.room import Fixture

CHALLENGE_MINUTES, RELAXED_CHALLENGE_DAYS = 15, 7
CALL_MINUTES = 5  # for which a new table that a member has not opened keeps them from another
MOST_CHALLENGES = 20  # open at once, by one member


def looking(club: Club, key: str, here: Collection[int], now: float) -> Change:
    own = club.member(key)
    if own.new_table(now):
        return Change(club)
    if not own.is_looking(now):
        club = club.noting(own.number, looking_since=now)
    return matched(club, here, now)


def not_looking(club: Club, key: str) -> Club:
    return club.noting(club.member(key).number, looking_since=0)


def without_the_gone(club: Club, gone: Collection[int]) -> Club:
    for one in club.queue:
        club = club.noting(one.number, looking_since=0) if one.number in gone else club
    return club


def next_pair(club: Club, here: Collection[int], now: float) -> tuple[Member, Member] | None:
    ready = [one for one in club.queue if one.number in here and one.is_looking(now)]
    return next(
        ((first, second) for first, second in combinations(ready, 2) if first.plays_with(second)), None
    )


def matched(club: Club, here: Collection[int], now: float) -> Change:
    pair = next_pair(club, here, now)
    return _seated(club, *pair, now) if pair else Change(club)


def challenged(
    club: Club,
    key: str,
    to: int,
    relaxed: bool,
    friendly: bool,
    here: Collection[int],
    now: float,
    event: int = 0,
) -> Change:
    """To someone who refuses games with the challenger it looks the same, but is never shown."""
    own, other = club.member(key), club.belonging(to)
    if own is other or to in own.refuses:
        raise Refusal("You cannot challenge that member.")
    lasts = 24 * 3600 * RELAXED_CHALLENGE_DAYS if relaxed else 60 * CHALLENGE_MINUTES
    made = Challenge(to, int(now) + lasts, relaxed, friendly and not event, event=event)
    _fixture(club, own, other, event, now)
    if any(one is other and its.terms == made.terms for one, its in to_answer(club, own, now)):
        return accepted(club, key, to, made.terms, here, now)
    kept = [one for one in own.challenges if one.to != to and now < one.until]
    if len(kept) >= MOST_CHALLENGES:
        raise Refusal("You have {n} open challenges. Withdraw one first.", n=MOST_CHALLENGES)
    return Change(club.noting(own.number, challenges=(*kept, made)))


def to_answer(club: Club, own: Member, now: float) -> list[tuple[Member, Challenge]]:
    return [
        (one, challenge)
        for one, challenge in club.challenges
        if challenge.to == own.number
        and not challenge.declined
        and now < challenge.until
        and own.plays_with(one)
    ]


def accepted(
    club: Club, key: str, by: int, terms: tuple[bool, bool, int], here: Collection[int], now: float
) -> Change:
    """`terms` is what the member was shown."""
    own = club.member(key)
    for one, challenge in to_answer(club, own, now):
        if one.number == by and challenge.terms == terms:
            if not challenge.relaxed and by not in here:
                raise Refusal("{name} is not here at the moment.", name=one.name)
            fixture = _fixture(club, one, own, challenge.event, now)
            return _seated(club, one, own, now, challenge.relaxed, challenge.friendly, fixture)
    raise Refusal("That challenge is no longer open.")


def declined(club: Club, key: str, by: int) -> Club:
    own, made = club.member(key).number, club.known(by).challenges
    return club.noting(
        by, challenges=tuple(one._replace(declined=True) if one.to == own else one for one in made)
    )


def withdrawn(club: Club, key: str, to: int) -> Club:
    own = club.member(key)
    return club.noting(own.number, challenges=tuple(one for one in own.challenges if one.to != to))


def refusing(club: Club, key: str, number: int, refuses: bool) -> Club:
    own = club.member(key)
    others = {*own.refuses, club.known(number).number} - {own.number if refuses else number}
    club = club.noting(own.number, refuses=tuple(sorted(others)))
    return withdrawn(club, key, number) if refuses else club


def seated_by_organiser(club: Club, key: str, first: int, second: int, relaxed: bool, now: float) -> Change:
    club.organiser(key)
    if first == second:
        raise Refusal("Choose two different members.")
    return _seated(club, club.belonging(first), club.belonging(second), now, relaxed)


def arrived(club: Club, key: str, room_id: str) -> Club:
    """At the new table, or the member has put it off."""
    own = club.member(key)
    return club.noting(own.number, called_to="", called_until=0) if own.called_to == room_id else club


def _fixture(club: Club, first: Member, second: Member, number: int, now: float) -> Fixture | None:
    if not number:
        return None
    if (event := club.event(number)).terms.venue is Venue.CARDS:
        raise with_real_cards()
    if event.is_over(now) or not (leg := event.free_leg(first.number, second.number)):
        raise not_to_be_played()
    return Fixture(number, leg)


def _seated(
    club: Club,
    first: Member,
    second: Member,
    now: float,
    relaxed: bool = False,
    friendly: bool = False,
    fixture: Fixture | None = None,
) -> Change:
    """A relaxed table can wait, so it calls nobody away from another game."""
    room, seated = new_table(club, first, second, now, relaxed, friendly, fixture), []
    for one, other in ((first, second), (second, first)):
        kept = tuple(its for its in one.challenges if its.to != other.number and (relaxed or its.relaxed))
        if relaxed:
            seated.append(replace(one, challenges=kept))
        elif one.new_table(now):
            raise Refusal("{name} has just been seated at another table.", name=one.name)
        else:
            until = int(now) + 60 * CALL_MINUTES
            seated.append(
                replace(one, challenges=kept, looking_since=0, called_to=room.id, called_until=until)
            )
    return Change(club.with_members(*seated), (room,))
