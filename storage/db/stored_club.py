"""A club's values as rows, and back if those are sound."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any

from pydantic import BaseModel, TypeAdapter

from gin.club.club import Club
from gin.club.event import Event, EventTerms, Form, PadScore, Pairing
from gin.club.member import Challenge, Member, Role
from gin.club.result import ClubResult, State
from gin.core.rules import parse_rules, rules_text
from gin.rooms.clock import Speed
from gin.rooms.room import Fixture
from storage.db.models import ClubRow, MemberRow
from storage.db.stored_room import checked, reading

_JSON: dict[str, TypeAdapter[Any]] = {
    "refuses": TypeAdapter(tuple[int, ...]),
    "challenges": TypeAdapter(tuple[Challenge, ...]),
}
_MEMBER = [field.name for field in fields(Member)]
RESULT_COLUMNS = (*ClubResult._fields[:-1], "event", "round")


class _Plan(BaseModel):
    token: str
    name: str
    form: Form
    length: int
    until: int
    rules: str
    speed: Speed | None
    entrants: tuple[int, ...]
    withdrawn: tuple[int, ...]
    rounds: tuple[tuple[Pairing, ...], ...]
    pads: tuple[PadScore, ...]
    closed: bool
    deleted: bool


_OF_AN_EVENT = [name for name in _Plan.model_fields if name not in EventTerms._fields]


def club_columns(club: Club) -> dict[str, object]:
    return {
        "name": club.name,
        "rules": rules_text(club.rules),
        "invitation": club.invitation,
        "speed": str(club.speed or ""),
    }


def member_columns(club: Club, member: Member) -> dict[str, object]:
    columns = {name: getattr(member, name) for name in _MEMBER}
    texts = {name: adapter.dump_json(columns[name]).decode() for name, adapter in _JSON.items()}
    return columns | texts | {"club_id": club.id, "revision": club.revision, "role": str(member.role)}


def club_from(columns: Mapping[str, Any], members: Mapping[int, Member], events: Mapping[int, Event]) -> Club:
    """Raises Damage."""
    row = checked(ClubRow, columns)
    with reading("club.rules"):
        rules, speed = parse_rules(row.rules), Speed(row.speed) if row.speed else None
    return Club(row.id, row.name, rules, row.invitation, members, row.revision, speed, events)


def member_from(columns: Mapping[str, Any]) -> Member:
    """Raises Damage."""
    row = checked(MemberRow, columns)
    values = {name: getattr(row, name) for name in _MEMBER}
    with reading("member"):
        values |= {name: adapter.validate_json(values[name]) for name, adapter in _JSON.items()}
        values["role"] = Role(row.role)
    return Member(**values)


def plan_of(event: Event) -> str:
    facts = {name: getattr(event, name) for name in _OF_AN_EVENT} | event.terms._asdict()
    return _Plan.model_validate(facts | {"rules": rules_text(event.terms.rules)}).model_dump_json()


def event_from(number: int, text: str, known: Event | None) -> Event:
    """With the results of `known`. Raises Damage."""
    with reading("event.plan"):
        plan = _Plan.model_validate_json(text)
        terms = EventTerms(plan.name, plan.form, plan.length, plan.until, parse_rules(plan.rules), plan.speed)
    facts = {name: getattr(plan, name) for name in _OF_AN_EVENT}
    return Event(number, terms=terms, results=known.results if known else {}, **facts)


def result_columns(result: ClubResult) -> dict[str, object]:
    columns = dict(zip(RESULT_COLUMNS, (*result[:-1], *(result.fixture or (0, 0))), strict=True))
    return columns | {"state": str(result.state)}


def results_from(rows: Sequence[Sequence[Any]]) -> list[ClubResult]:
    """Each row has the `RESULT_COLUMNS`. Raises Damage."""
    with reading("result"):
        return [_result(*row) for row in rows]


def _result(*columns: Any) -> ClubResult:
    *facts, state, corrected, revision, event, round_ = columns
    fixture = Fixture(event, round_) if event else None
    return ClubResult._make((*facts, State(state), corrected, revision, fixture))
