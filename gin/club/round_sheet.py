"""A round's sheet: two numbers for each match, which are saved together or not at all."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from gin.club.bracket import check_reopening
from gin.club.change import Change
from gin.club.club import Club
from gin.club.event import Event, Meeting
from gin.club.recording import Entered, Report, Source, recorded
from gin.club.result import ClubResult, Reason
from gin.club.scorekeeping import changed_meanwhile
from gin.core.score_sheet import Scores
from gin.core.table import Refusal
from gin.rooms.room import Fixture


class SheetLine(NamedTuple):
    new_id: int
    players: tuple[int, int]
    points: Scores
    seen: ClubResult | None = None  # the result that it had


def saved(
    club: Club,
    key: str,
    fixture: Fixture,
    lines: Iterable[SheetLine],
    now: float,
    reopening: Collection[Meeting] = (),
) -> Change:
    """Raises Reopens, as any correction does."""
    own, after, results = club.organiser(key).number, club, list[ClubResult]()
    for line in lines:
        facts, seen = _facts(club, club.event(fixture.event), line, now), line.seen
        if seen and club.result(seen.id) != seen:
            raise changed_meanwhile()
        source, result_id = (Source.CORRECTION, seen.id) if seen else (Source.MEMBER, line.new_id)
        change = recorded(after, Report(source, result_id, facts, own, fixture, seen), now)
        after = change.club.with_results(change.results)
        results += change.results
    check_reopening(Change(club, results=tuple(results)), reopening)
    return Change(after, results=tuple(results))


def _facts(club: Club, event: Event, line: SheetLine, now: float) -> Entered:
    """The points choose the winner."""
    (won, winner), (lost, loser) = sorted(zip(line.points, line.players, strict=True), reverse=True)
    if won == lost and not event.terms.has_draws:
        first, second = (club.known(one).name for one in line.players)
        raise Refusal(
            "{first} and {second} have the same points. Press Decide to say who won.",
            first=first,
            second=second,
        )
    reason = Reason.DRAW if won == lost else Reason.NONE
    return Entered(line.seen.played_at if line.seen else now, winner, loser, won, lost, reason=reason)
