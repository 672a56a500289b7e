"""A knockout's later rounds follow from its earlier results, also when one of those is corrected."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from gin.club.change import Change
from gin.club.event import UNKNOWN, Event, Form, Meeting, Pairing, meeting_of
from gin.club.result import ClubResult, State
from gin.core.table import Refusal


class Reopens(Refusal):
    """A correction that takes later matches back, which its organiser has not been asked about."""

    matches: tuple[Meeting, ...] = ()


class Followed(NamedTuple):
    event: Event
    reopened: tuple[Meeting, ...] = ()  # the matches that it no longer has
    results: tuple[ClubResult, ...] = ()  # theirs, which stay on the ladder


def paired(places: list[int]) -> tuple[Pairing, ...]:
    """Each two neighbours meet. 0 is nobody."""
    return tuple(
        Pairing(first, second) if first else Pairing(second)
        for first, second in zip(places[::2], places[1::2], strict=True)
    )


def next_round(event: Event, round_: int) -> tuple[Pairing, ...]:
    """After that one. Whoever has withdrawn gets no place, but keeps the one that they had."""
    placed = {number for pairings in event.rounds[round_:][:1] for one in pairings for number in one.players}
    allowed = {UNKNOWN, *event.active, *placed}
    return paired([one if one in allowed else 0 for one in _winners(event, round_)])


def followed(before: Event, event: Event) -> Followed:
    """With the later rounds that a change of its results gives."""
    reopened: list[Meeting] = []
    results: list[ClubResult] = []
    for round_ in range(1, len(event.rounds)) if event.form is Form.KNOCKOUT else ():
        if _winners(before, round_) == _winners(event, round_):
            continue
        kept = {frozenset(one.players): one for one in event.rounds[round_] if one.is_a_match}
        pairings = tuple(kept.pop(frozenset(one.players), one) for one in next_round(event, round_))
        gone = [Meeting.of(round_ + 1, *one.players) for one in kept.values()]
        theirs = [one for one in event.results.values() if meeting_of(one) in gone]
        event = replace(
            event,
            rounds=(*event.rounds[:round_], pairings, *event.rounds[round_ + 1 :]),
            results={one.id: one for one in event.results.values() if one not in theirs},
        )
        reopened += gone
        results += map(_outside_the_event, theirs)
    return Followed(event, tuple(reopened), tuple(results))


def check_reopening(change: Change, agreed: Collection[Meeting]) -> None:
    """Raises Reopens if the change takes back a match that is not among these."""
    after = change.club.with_results(change.results)
    for number in {one.fixture.event for one in change.results if one.fixture}:
        reopened = followed(change.club.events[number], after.events[number]).reopened
        if {*reopened} - {*agreed} and not after.events[number].deleted:
            refusal = Reopens("That would reopen later matches. Please correct it on the event's page.")
            refusal.matches = reopened
            raise refusal


def _winners(event: Event, round_: int) -> list[int]:
    return [event.winner_of(round_, one) for one in event.rounds[round_ - 1]]


def _outside_the_event(result: ClubResult) -> ClubResult:
    """A forfeit was no match, so nothing of it stays."""
    return result._replace(fixture=None, state=State.WITHDRAWN if result.is_forfeit else result.state)
