"""What tables, members and organisers say of a result. Every new or changed one goes through `recorded`."""

from collections.abc import Collection
from dataclasses import replace

from gin.club.bracket import check_reopening
from gin.club.change import Change
from gin.club.club import Club, NotAllowed
from gin.club.event import Meeting
from gin.club.recording import Entered, Report, Source, counted, recorded
from gin.club.result import ClubResult, Reason, State, result_id
from gin.club.same_match import entries_of
from gin.core.pad import Pad
from gin.core.result import Result
from gin.core.rules import Seat, other
from gin.core.score_sheet import Scores
from gin.core.table import Refusal
from gin.rooms.room import Fixture, Room


def from_a_table(club: Club, room: Room, now: float) -> Change:
    """Its match has just ended. If the event no longer awaits that match, the table is closed."""
    ended, header = Result.of(room.table.match, now), room.table.match.header
    assert ended
    members = room.seats[0].member, room.seats[1].member
    if room.fixture and not club.events[room.fixture.event].awaits(room.fixture.round, *members, now):
        return Change(club, closed=(room.id,))
    if room.fixture and header.resigned and _was_played_with_cards(club, room.fixture, members):
        return Change(club, closed=(room.id,))
    facts = _won_by(ended.winner, members, ended.points, now)._replace(
        friendly=room.friendly, target=ended.match.rules.target, handicapped=ended.match.is_handicapped
    )
    if header.resigned:
        facts = facts._replace(reason=Reason.TIME if header.timeout else Reason.RESIGNED)
    return recorded(club, Report(Source.TABLE, id_at(room), facts, fixture=room.fixture), now)


def _was_played_with_cards(club: Club, fixture: Fixture, members: tuple[int, int]) -> bool:
    """Its result waits, so the table was only left behind."""
    event = club.events[fixture.event]
    return Meeting.of(fixture.round, *members) in event.waiting and not event.free_leg(*members)


def id_at(room: Room) -> int:
    """Of the result of its match."""
    return result_id(room.id + room.table.match.header.id)


def entered(
    club: Club, key: str, new_id: int, facts: Entered, now: float, fixture: Fixture | None = None
) -> Change:
    own = club.member(key)
    if own.number not in (facts.winner, facts.loser) or facts.forfeit:
        club.organiser(key)
    if fixture:
        club.event(fixture.event)
    else:
        club.belonging(facts.winner), club.belonging(facts.loser)
    return recorded(club, Report(Source.MEMBER, new_id, facts, own.number, fixture), now)


def entered_late(club: Club, key: str, new_id: int, facts: Entered, now: float, fixture: Fixture) -> Change:
    """For an event that has ended."""
    own = club.organiser(key)
    club.event(fixture.event)
    return recorded(club, Report(Source.CORRECTION, new_id, facts, own.number, fixture), now)


def after_merges(club: Club, pad: Pad) -> Pad:
    """With its two members as the club has them now."""
    if not pad.link or {*pad.link.members} - club.members.keys():
        return pad
    first, second = map(club.successor, pad.link.members)
    return replace(pad, link=pad.link._replace(members=(first, second)))


def on_the_pad(pad: Pad, now: float) -> Entered | None:
    """None while its match goes on."""
    if not (pad.link and pad.winner):
        return None
    facts = _won_by(pad.winner, pad.link.members, pad.totals, min(pad.finished, now))
    return facts._replace(target=pad.rules.target, handicapped=any(pad.rules.head_start), is_from_a_pad=True)


def from_a_pad(club: Club, key: str, pad: Pad, seen: ClubResult | None, now: float) -> Change:
    """After the match has ended there, or a hand was corrected. `seen` is what the club has of that pad."""
    own, facts, link = club.member(key), on_the_pad(after_merges(club, pad), now), pad.link
    assert link
    if seen is None or seen.state is State.WITHDRAWN:
        fixture, known = Fixture(link.event, link.round) if link.event else None, filter(None, [seen])
        return (
            entered(club.with_results(known), key, result_id(pad.id), facts, now, fixture)
            if facts
            else Change(club)
        )
    if facts and fits(seen, facts) and any(seen.points):
        return Change(club)
    first = club.result(seen.same_as) if seen.state is State.REPEATED else None
    if first and (first.is_public or (first.waits and first.entered_by == own.number)):
        seen = first
    if seen.is_public and not own.organises:
        raise _has_counted()
    if seen.is_public:
        facts = facts and facts._replace(friendly=not seen.rated)
        return corrected(club, key, seen, facts, now) if facts else voided(club, key, seen)
    taken_back = withdrawn(club, key, seen)
    if facts is None:
        return taken_back
    # The match was played in time, whatever has happened since.
    report = Report(Source.CORRECTION, seen.id, facts, own.number, seen.fixture)
    again = recorded(club.with_results(taken_back.results), report, now)
    return again._replace(results=(*taken_back.results, *again.results))


def fits(result: ClubResult, facts: Entered) -> bool:
    """Whether it says what a pad does. It may have no points."""
    has_the_points = result.points in ((0, 0), (facts.winners_points, facts.losers_points))
    return result.winner == facts.winner and has_the_points and not result.is_forfeit


def agreed(club: Club, key: str, seen: ClubResult) -> Change:
    """By the other player, or by an organiser for them. Of a dispute, this is the version that counts."""
    own = _other_player_or_organiser(club, key, seen)
    return counted(club, seen._replace(agreed_by=own))


def disputed(
    club: Club, key: str, seen: ClubResult, new_id: int, facts: Entered | None, now: float
) -> Change:
    """With no `facts`, the player says that there was no such match."""
    own = _other_player_or_organiser(club, key, seen)
    if facts:
        if facts.forfeit:
            club.organiser(key)
        return recorded(club, Report(Source.MEMBER, new_id, facts, own, about=seen), now)
    result = seen._replace(state=State.DISPUTED)
    return Change(club.telling_of(result, but=own), results=(result,))


def as_two_matches(club: Club, key: str, seen: ClubResult) -> Change:
    """The two versions of a dispute were of different matches, and each waits for its own agreement."""
    own = club.member(key)
    if own.number not in seen.players:
        club.organiser(key)
    _check_that_it_waits(club, seen)
    if not (second := second_match(club, seen)):
        raise Refusal("These two have no match left to play in this event.")
    return Change(club, results=tuple(one._replace(state=State.WAITING, same_as=0) for one in (seen, second)))


def second_match(club: Club, result: ClubResult) -> ClubResult | None:
    """The other version of a dispute, as a match of its own. None if there can be no such match."""
    if not (second := club.recent.get(result.same_as)) or not result.fixture:
        return second
    leg = club.events[result.fixture.event].free_leg(*result.players)
    return second._replace(fixture=result.fixture._replace(round=leg)) if leg else None


def withdrawn(club: Club, key: str, seen: ClubResult) -> Change:
    """The other version of a dispute then waits by itself."""
    own = club.member(key)
    if own.number != seen.entered_by:
        club.organiser(key)
    if seen.is_public or seen.state is State.REPEATED:
        raise _has_counted()
    _check_that_it_waits(club, seen)
    gone, *others = (
        one._replace(state=State.WAITING, same_as=0) for one in entries_of(club, seen) if one.waits
    )
    gone = gone._replace(state=State.WITHDRAWN)
    return Change(club.telling_of(gone, but=own.number), results=(gone, *others))


def corrected(
    club: Club, key: str, seen: ClubResult, facts: Entered, now: float, reopening: Collection[Meeting] = ()
) -> Change:
    """A void result counts again. Raises Reopens, unless `reopening` has the matches that it takes back."""
    own = club.organiser(key)
    _check_that_it_stands(club, seen)
    change = recorded(club, Report(Source.CORRECTION, seen.id, facts, own.number, about=seen), now)
    check_reopening(change, reopening)
    return change


def voided(club: Club, key: str, seen: ClubResult, reopening: Collection[Meeting] = ()) -> Change:
    """Raises Reopens, as a correction does."""
    if not club.member(key).organises:
        raise _has_counted()
    _check_that_it_stands(club, seen)
    if not seen.is_public:
        raise changed_meanwhile()
    change = Change(club, results=(seen._replace(state=State.VOID),))
    check_reopening(change, reopening)
    return change


def heard(club: Club, key: str, news: int) -> Club:
    """The member has seen what became of that result."""
    own = club.member(key)
    return club.noting(own.number, news=tuple(one for one in own.news if one != news))


def changed_meanwhile() -> Refusal:
    return Refusal("That result has just been changed. Please look at it again.")


def _has_counted() -> Refusal:
    return NotAllowed("Only an organiser can change a result that has counted.")


def _won_by(winner: Seat, members: tuple[int, int], points: Scores, when: float) -> Entered:
    won, lost = winner - 1, other(winner) - 1
    reason = Reason.NONE if points[won] > points[lost] else Reason.BONUSES
    return Entered(when, members[won], members[lost], points[won], points[lost], reason=reason)


def _other_player_or_organiser(club: Club, key: str, seen: ClubResult) -> int:
    own = club.member(key).number
    if own not in seen.players or own == seen.entered_by:
        club.organiser(key)
    _check_that_it_waits(club, seen)
    return own


def _check_that_it_waits(club: Club, seen: ClubResult) -> None:
    if not seen.waits or club.recent.get(seen.id) != seen:
        raise changed_meanwhile()


def _check_that_it_stands(club: Club, seen: ClubResult) -> None:
    """A result that is too old for the club's value is checked when it is saved."""
    if not (seen.waits or seen.is_public) or club.result(seen.id) not in (seen, None):
        raise changed_meanwhile()
