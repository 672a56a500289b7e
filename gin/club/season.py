"""A season, and its table: the sum of the evenings between its two dates."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime
from typing import NamedTuple

from gin.club.event import Event
from gin.club.standings import earned_byes, standings

_LATEST_ZONE = 12 * 3600  # seconds after UTC at which a day ends everywhere


class Season(NamedTuple):
    number: int  # from 1
    name: str
    first: date
    last: date
    best: int = 0  # how many of each member's evenings count, if not all do
    until_event: int | None = None  # if an organiser has ended it, the number of the latest event by then

    def is_finished(self, now: float) -> bool:
        return (
            self.until_event is not None or datetime.fromtimestamp(now - _LATEST_ZONE, UTC).date() > self.last
        )

    def has(self, event: Event) -> bool:
        was_there = self.until_event is None or event.number <= self.until_event
        return bool(was_there and event.day and self.first <= event.day <= self.last)


class EveningScore(NamedTuple):
    wins: float
    margin: int


class SeasonRow(NamedTuple):
    place: int
    member: int
    total: EveningScore
    evenings: tuple[EveningScore | None, ...]  # None where they were absent
    dropped: frozenset[int]  # the places in that list of those that are not among their best

    @property
    def attended(self) -> int:
        return len(self.evenings) - self.evenings.count(None)


def played_evenings(events: Iterable[Event]) -> list[Event]:
    """Those that have started, the earliest first."""
    played = (one for one in events if one.day and one.rounds and not one.deleted)
    return sorted(played, key=lambda one: (one.day, one.number))


def season_of(seasons: Iterable[Season], event: Event) -> Season | None:
    return next((one for one in seasons if one.has(event)), None)


def scores_of(evening: Event) -> dict[int, EveningScore]:
    """By member, for those who were there. Someone who has only forfeited was not."""
    there = {member for _, member in earned_byes(evening)}
    for meeting, pairing in evening.meetings.items():
        result = evening.counted.get(meeting)
        if not (result and result.is_forfeit):
            there.update(pairing.players)
        elif result.has_a_winner:
            there.add(result.winner)
    return {
        one.member: EveningScore(one.wins, one.margin) for one in standings(evening) if one.member in there
    }


def season_table(
    evenings: Sequence[Mapping[int, EveningScore]], best: int = 0, guests: Collection[int] = ()
) -> list[SeasonRow]:
    """By wins, then by margin. Those who are level share a place."""
    rows = []
    for member in sorted({member for one in evenings for member in one}.difference(guests)):
        own = {place: one[member] for place, one in enumerate(evenings) if member in one}
        counted = sorted(own, key=own.__getitem__, reverse=True)[: best or None]
        total = EveningScore(sum(own[one].wins for one in counted), sum(own[one].margin for one in counted))
        rows.append(
            SeasonRow(
                0,
                member,
                total,
                tuple(map(own.get, range(len(evenings)))),
                frozenset(own).difference(counted),
            )
        )
    rows.sort(key=lambda row: row.total, reverse=True)
    places: dict[EveningScore, int] = {}
    return [row._replace(place=places.setdefault(row.total, place)) for place, row in enumerate(rows, 1)]


def champions(table: Iterable[SeasonRow]) -> list[int]:
    return [row.member for row in table if row.place == 1 and row.total.wins]
