"""Making one member of two, who are the same person."""

from collections.abc import Iterable
from dataclasses import replace

from gin.club.change import Change
from gin.club.club import Club
from gin.club.event import Event, Form, meeting_of
from gin.club.member import Member, Role
from gin.club.result import ClubResult, State
from gin.core.table import Refusal


def merged(club: Club, key: str, kept: int, gone: int, name: str, results: Iterable[ClubResult]) -> Change:
    """The one that is `kept` has the devices. `name` is either's, and `results` are all of the club's."""
    own, first, second = club.organiser(key), club.belonging(kept), club.belonging(gone)
    if first is second or name not in (first.name, second.name):
        raise Refusal("Choose two different members.")
    if second is own:
        raise Refusal("Your own membership has to be the one that stays.")
    theirs = [one for one in results if gone in (*one.players, one.entered_by)]
    between_them = [one for one in theirs if {*one.players} == {kept, gone}]
    if any(one.waits or one.state is State.COUNTED for one in between_them):
        raise Refusal("These two have played each other. If that is a mistake, make the result void first.")

    def instead(number: int) -> int:
        return kept if number == gone else number

    for event in club.events.values():
        if gone in event.entrants:
            club = club.with_event(_with_one_of_them(event, kept, gone))
    earlier = (replace(one, merged_into=kept) for one in club.members.values() if one.merged_into == gone)
    club = club.with_members(
        replace(first, name=name, role=second.role if second.organises or first.is_guest else first.role),
        Member(gone, "", second.key_hash, Role.MERGED, second.former, merged_into=kept),
        *earlier,
    )
    moved = (
        one._replace(winner=instead(one.winner), loser=instead(one.loser), entered_by=instead(one.entered_by))
        for one in theirs
        if one not in between_them
    )
    return Change(club, results=tuple(moved))


def _with_one_of_them(event: Event, kept: int, gone: int) -> Event:
    """If both were entered, one must not have played in it."""
    took_part = {one for pairings in event.rounds for pairing in pairings for one in pairing.players}
    took_part |= {
        one for result in event.results.values() if _stands(result) for one in meeting_of(result)[1:]
    }
    if {kept, gone} <= took_part and not event.deleted:
        raise Refusal("Both have played in {event}, so they cannot be one member.", event=event.terms.name)
    idle = (kept if gone in took_part else gone) if kept in event.entrants else 0

    def instead(numbers: Iterable[int]) -> tuple[int, ...]:
        return tuple(kept if one == gone else one for one in numbers if one != idle)

    is_in = any(one in event.active for one in (kept, gone)) and event.form is Form.LEAGUE

    def unless_in(numbers: Iterable[int]) -> tuple[int, ...]:
        """Whoever withdrew from a league as one of the two goes on as the other."""
        return tuple(one for one in instead(numbers) if not (is_in and one == kept))

    rounds = tuple(
        tuple(
            one._replace(first=kept, table="")
            if one.first == gone
            else one._replace(second=kept, table="")
            if one.second == gone
            else one
            for one in pairings
        )
        for pairings in event.rounds
    )
    return replace(
        event,
        entrants=instead(event.entrants),
        withdrawn=unless_in(event.withdrawn),
        struck=unless_in(event.struck),
        rounds=() if event.deleted else rounds,
    )


def _stands(result: ClubResult) -> bool:
    return result.waits or result.is_public
