"""The one way in for results: which pairing a result settles, and whether it is rated and counts.

`with_consequences` then closes the tables and pads that it has made needless.
"""

from enum import Enum, auto
from typing import NamedTuple

from gin.club.change import Change
from gin.club.club import Club
from gin.club.event import meeting_of, not_to_be_played
from gin.club.result import ClubResult, Reason, State
from gin.club.same_match import agree, earlier_entry, entries_of, has_the_same_score
from gin.core.table import Refusal
from gin.rooms.room import Fixture

MOST_POINTS = 99_999


class Entered(NamedTuple):
    """What is said of a match."""

    played_at: float
    winner: int
    loser: int
    winners_points: int = 0
    losers_points: int = 0
    friendly: bool = False
    target: int = 0  # if it was not played under the club's or the event's rules
    forfeit: bool = False
    reason: Reason = Reason.NONE
    handicapped: bool = False  # by a head start or hints
    is_from_a_pad: bool = False


class Source(Enum):
    TABLE = auto()  # a last move, a resignation or a claim
    MEMBER = auto()  # by a form or a pad
    WITHDRAWAL = auto()  # from an event
    CORRECTION = auto()  # by an organiser. Nothing else changes an event that has ended


class Report(NamedTuple):
    source: Source
    id: int
    facts: Entered
    by: int = 0  # nobody, if it comes from a table
    fixture: Fixture | None = None  # that it is meant for
    about: ClubResult | None = None  # the result that it corrects, or the entry that it contradicts


def recorded(club: Club, report: Report, now: float) -> Change:
    """Raises Refusal if the result cannot be, or its pairing needs none."""
    entry, about = _as_a_result(club, report), report.about
    if about and about.id == entry.id:
        return (
            Change(club)
            if entry == about and about.state is State.COUNTED
            else _corrected(club, about, entry)
        )
    if (known := club.result(entry.id)) and known.state is not State.WITHDRAWN:
        return Change(club)
    if about and any(about.points) and not any(entry.points) and agree(about, entry):
        raise Refusal("Please give the points as you have them.")
    is_typed = report.source in (Source.MEMBER, Source.CORRECTION)
    if earlier := about or (earlier_entry(club, entry) if is_typed else None):
        return _joined(club, earlier, entry, report.source, now)
    if not _has_its_place(club, entry, report.source, now):
        raise not_to_be_played()
    if is_typed and not club.members[report.by].organises:
        return Change(club, results=(entry._replace(state=State.WAITING),))
    return Change(club, results=(entry._replace(corrected=report.source is Source.CORRECTION),))


def counted(club: Club, result: ClubResult, *others: ClubResult) -> Change:
    """It counts, and no other entry of its match does."""
    event = club.events[result.fixture.event] if result.fixture else None
    settled = event and event.entry_for(meeting_of(result))
    if settled and settled.state is State.COUNTED and settled.id != result.id:
        raise has_a_result()
    entries = (one for first in (result, *others) for one in entries_of(club, first))
    repeated = (
        one._replace(state=State.REPEATED, same_as=result.id) for one in entries if one.id != result.id
    )
    return Change(club, results=(result._replace(state=State.COUNTED, same_as=0), *repeated))


def has_a_result() -> Refusal:
    return Refusal("That match of the event has another result already.")


def _as_a_result(club: Club, report: Report) -> ClubResult:
    facts, about = report.facts, report.about
    _check(club, facts)
    was = about if about and about.id == report.id else None
    if about and (about.fixture or not was) and {facts.winner, facts.loser} != {*about.players}:
        raise Refusal("An event's result keeps its two players.")
    fixture = about.fixture if about else report.fixture
    if facts.forfeit and not fixture:
        raise Refusal("Only a match of an event can be forfeited.")
    if was is None:
        was = ClubResult(
            report.id,
            0,
            0,
            0,
            0,
            0,
            0,
            entered_by=report.by,
            is_from_a_pad=facts.is_from_a_pad,
            fixture=fixture,
        )
        if known := club.result(report.id):  # a pad's entry that was withdrawn
            was = was._replace(revision=known.revision)
    terms = club.events[fixture.event].terms if fixture else None
    rules = (terms or club).rules
    if facts.reason is Reason.DRAW and not ((terms and terms.has_draws) or (about and about.is_draw)):
        raise Refusal("This match needs a winner.")
    is_handicapped = facts.handicapped or was.handicapped or bool(about and about.handicapped)
    if not (about or facts.target):
        is_handicapped |= any(rules.head_start)
    is_friendly, target = (
        facts.friendly and not fixture,
        facts.target or (about.target if about else 0) or rules.target,
    )
    said = was._replace(
        played_at=facts.played_at,
        winner=facts.winner,
        loser=facts.loser,
        reason=facts.reason,
        handicapped=is_handicapped,
    )
    if facts.forfeit:
        return said._replace(winners_points=0, losers_points=0, target=0, rated=False)
    return said._replace(
        winners_points=facts.winners_points,
        losers_points=facts.losers_points,
        target=_length(facts, rules.target) if terms and terms.is_limited else target,
        rated=was.may_be_rated and not (is_handicapped or is_friendly),
    )


def _length(facts: Entered, target: int) -> int:
    """A match that its round cut short counts as one to the points that its leader had."""
    points = max(facts.winners_points, facts.losers_points)
    return max(1, min(points, target)) if points or facts.reason is Reason.DRAW else target


def _check(club: Club, facts: Entered) -> None:
    points = facts.winners_points, facts.losers_points
    if club.known(facts.winner) is club.known(facts.loser):
        raise Refusal("Choose two different members.")
    if club.members[facts.winner].merged_into or club.members[facts.loser].merged_into:
        raise Refusal("That member is no longer in the club.")
    if not all(0 <= one <= MOST_POINTS for one in points):
        raise Refusal("Points are a number from 0 to {n}.", n=MOST_POINTS)
    if facts.reason is Reason.DRAW and points[0] != points[1]:
        raise Refusal("In a draw both have the same points.")
    if any(points) and points[0] <= points[1] and not (facts.reason or facts.forfeit):
        raise Refusal(
            "{name} has not got more points. Check them, or say why {name} won.",
            name=club.members[facts.winner].name,
        )


def _has_its_place(club: Club, entry: ClubResult, source: Source, now: float) -> bool:
    if not entry.fixture:
        return True
    event = club.events[entry.fixture.event]
    if source in (Source.WITHDRAWAL, Source.CORRECTION):
        return event.lacks_a_result(entry.fixture.round, *entry.players)
    return event.awaits(entry.fixture.round, *entry.players, now)


def _corrected(club: Club, was: ClubResult, result: ClubResult) -> Change:
    return counted(club, result._replace(corrected=was.is_public))


def _joined(club: Club, earlier: ClubResult, entry: ClubResult, source: Source, now: float) -> Change:
    """A second entry of a match. If only one of the two was meant for an event, the match is the event's."""
    if entry.fixture and not earlier.fixture:
        if not _has_its_place(club, entry, source, now):
            raise not_to_be_played()
        earlier = earlier._replace(fixture=entry.fixture)
    entry = entry._replace(fixture=earlier.fixture)
    is_said_again = earlier.entered_by == entry.entered_by and has_the_same_score(earlier, entry)
    if earlier.state is State.COUNTED or is_said_again:
        if not has_the_same_score(earlier, entry):
            raise has_a_result()
        repeated = entry._replace(state=State.REPEATED, same_as=earlier.id)
        return Change(club, results=(repeated, *([earlier] if earlier != club.result(earlier.id) else [])))
    by, entries = club.members[entry.entered_by], entries_of(club, earlier)
    if agree(earlier, entry):
        return counted(club, earlier, entry) if any(earlier.points) else counted(club, entry, earlier)
    if any(one.entered_by == by.number for one in entries):
        raise Refusal("You have entered this match already. Withdraw that entry first.")
    is_a_referee = by.organises and (by.number not in entry.players or entry.is_forfeit)
    if is_a_referee and (entry.fixture or earlier.same_as):
        return counted(club, entry, earlier)
    if earlier.same_as:
        raise Refusal("That result is disputed. An organiser settles it.")
    versions = (
        earlier._replace(state=State.DISPUTED, same_as=entry.id),
        entry._replace(state=State.DISPUTED, same_as=earlier.id),
    )
    return Change(club.telling_of(versions[0], but=by.number), results=versions)
