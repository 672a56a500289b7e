"""A club's values as rows, and back if those are sound."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from datetime import date
from typing import Any

from pydantic import BaseModel, TypeAdapter

from gin.club.club import Club
from gin.club.event import Event, EventTerms, Form, PadScore, Pairing, Venue
from gin.club.member import Challenge, Member, Role
from gin.club.result import ClubResult
from gin.club.season import Season
from gin.core.rules import parse_rules, rules_text
from gin.rooms.clock import Speed
from storage.db.models import ClubRow, MemberRow
from storage.db.stored_room import Damage, checked, reading

_JSON: dict[str, TypeAdapter[Any]] = {
    "refuses": TypeAdapter(tuple[int, ...]),
    "news": TypeAdapter(tuple[int, ...]),
    "challenges": TypeAdapter(tuple[Challenge, ...]),
}
_MEMBER = [field.name for field in fields(Member)]
RESULT_COLUMNS = (*ClubResult._fields[:-1], "event", "round")
_SEASONS = TypeAdapter(tuple[Season, ...])
_RESULTS = TypeAdapter(list[ClubResult])


class _Plan(BaseModel):
    token: str
    name: str
    form: Form
    length: int
    until: int
    rules: str
    speed: Speed | None
    entrants: tuple[int, ...]
    guests: tuple[int, ...] = ()
    withdrawn: tuple[int, ...]
    rounds: tuple[tuple[Pairing, ...], ...]
    pads: tuple[PadScore, ...]
    closed: bool
    deleted: bool
    day: date | None = None
    venue: Venue = Venue.BOTH
    minutes: int = 0
    hands: int = 0
    round_ends_at: int = 0
    struck: tuple[int, ...] = ()
    has_earlier_places: bool = True  # until its next change, if it has not ended


_OF_AN_EVENT = [name for name in _Plan.model_fields if name not in EventTerms._fields]


def club_columns(club: Club) -> dict[str, object]:
    return {
        "name": club.name,
        "rules": rules_text(club.rules),
        "invitation": club.invitation,
        "speed": str(club.speed or ""),
        "seasons": _SEASONS.dump_json(club.seasons).decode(),
        "notice": club.notice,
    }


def member_columns(club: Club, member: Member) -> dict[str, object]:
    columns = {name: getattr(member, name) for name in _MEMBER}
    texts = {name: adapter.dump_json(columns[name]).decode() for name, adapter in _JSON.items()}
    return columns | texts | {"club_id": club.id, "revision": club.revision, "role": str(member.role)}


def club_from(
    columns: Mapping[str, Any],
    members: Mapping[int, Member],
    events: Mapping[int, Event],
    recent: Mapping[int, ClubResult],
) -> Club:
    """Raises Damage."""
    row = checked(ClubRow, columns)
    with reading("club.rules"):
        rules, speed = parse_rules(row.rules), Speed(row.speed) if row.speed else None
    with reading("club.seasons"):
        seasons = _SEASONS.validate_json(row.seasons)
    if [*members] != [*range(1, len(members) + 1)] or not any(one.organises for one in members.values()):
        raise Damage("member.number")
    return Club(
        row.id,
        row.name,
        rules,
        row.invitation,
        members,
        row.revision,
        speed,
        events,
        recent,
        seasons,
        row.notice,
    )


def member_from(columns: Mapping[str, Any]) -> Member:
    """Raises Damage."""
    row = checked(MemberRow, columns)
    values = {name: getattr(row, name) for name in _MEMBER}
    with reading("member"):
        values |= {name: adapter.validate_json(values[name]) for name, adapter in _JSON.items()}
        values["role"] = Role(row.role)
    return Member(**values)


def check_references(club: Club, members: Iterable[Member], events: Iterable[Event]) -> None:
    """Raises Damage if these name a member whom the club has never had."""
    for one in members:
        if {one.merged_into, *one.refuses, *(its.to for its in one.challenges)} - {0} - club.members.keys():
            raise Damage("member")
    for event in events:
        paired = (number for pairings in event.rounds for one in pairings for number in one.players)
        if {*event.entrants} - club.members.keys() or {*paired, *event.withdrawn, *event.struck} - {
            *event.entrants
        }:
            raise Damage("event.plan")


def plan_of(event: Event) -> str:
    facts = {name: getattr(event, name) for name in _OF_AN_EVENT} | event.terms._asdict()
    return _Plan.model_validate(facts | {"rules": rules_text(event.terms.rules)}).model_dump_json()


def event_from(number: int, text: str, known: Event | None) -> Event:
    """With the results of `known`. Raises Damage."""
    with reading("event.plan"):
        plan = _Plan.model_validate_json(text)
        terms = EventTerms._make(
            parse_rules(plan.rules) if name == "rules" else getattr(plan, name) for name in EventTerms._fields
        )
    facts = {name: getattr(plan, name) for name in _OF_AN_EVENT}
    return Event(number, terms=terms, results=known.results if known else {}, **facts)


def result_columns(result: ClubResult) -> dict[str, object]:
    columns = dict(zip(RESULT_COLUMNS, (*result[:-1], *(result.fixture or (0, 0))), strict=True))
    return columns | {"state": str(result.state), "reason": str(result.reason)}


def results_from(rows: Sequence[Sequence[Any]], members: int, events: int) -> list[ClubResult]:
    """Each row has the `RESULT_COLUMNS`. The club has had so many members and events. Raises Damage."""
    with reading("result"):
        found = _RESULTS.validate_python([(*row[:-2], row[-2:] if row[-2] else None) for row in rows])
    for one in found:
        if not (0 < one.winner <= members and 0 < one.loser <= members and 0 <= one.entered_by <= members):
            raise Damage("result, which names a member who does not exist")
        if one.winner == one.loser or one.target < 0 or (one.fixture and not 0 < one.fixture.event <= events):
            raise Damage("result")
    return found
