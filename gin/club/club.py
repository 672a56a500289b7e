"""A club as an immutable value, and who is who in it. A `key` is what a member's player holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gin.club.event import Event
from gin.club.member import Challenge, Member
from gin.club.result import ClubResult, State
from gin.club.season import Season
from gin.core.rules import Rules
from gin.core.table import Refusal
from gin.rooms.clock import Speed

MARK = 16  # the digits by which a renewed link's hash is remembered
RECENT = 300  # entries with which a new one is compared
_MOST_NEWS = 10


class NotAllowed(Refusal):
    """For who is asking, whatever the state of the club."""


@dataclass(frozen=True)
class Club:
    id: str
    name: str
    rules: Rules
    invitation: str  # its token; empty while it is closed
    members: Mapping[int, Member]  # by number, with the former ones
    revision: int = 0
    speed: Speed | None = None  # of the clock at its tables
    events: Mapping[int, Event] = field(default_factory=dict)  # by number, with the deleted ones
    recent: Mapping[int, ClubResult] = field(
        default_factory=dict
    )  # by id: the latest entries, and all that wait
    seasons: tuple[Season, ...] = ()  # by their dates
    notice: str = ""

    @cached_property
    def _by_key(self) -> dict[str, Member]:
        return {one.key_hash: one for one in self.members.values()}

    @cached_property
    def present(self) -> tuple[Member, ...]:
        """Those who belong to it now."""
        return tuple(one for one in self.members.values() if one.belongs)

    @cached_property
    def regulars(self) -> tuple[Member, ...]:
        """The same without the guests."""
        return tuple(one for one in self.present if not one.is_guest)

    @cached_property
    def queue(self) -> tuple[Member, ...]:
        """Whoever has looked for a game longest comes first."""
        looking = (one for one in self.present if one.looking_since)
        return tuple(sorted(looking, key=lambda one: one.looking_since))

    @cached_property
    def challenges(self) -> tuple[tuple[Member, Challenge], ...]:
        return tuple((one, challenge) for one in self.present for challenge in one.challenges)

    def holder(self, key: str) -> Member | None:
        """A former member too."""
        return self._by_key.get(key)

    def linked(self, link: str) -> Member | None:
        """By the hash of a personal link's secret."""
        return next((one for one in self.members.values() if one.link == link), None)

    def claimed_by(self, key: str) -> Member | None:
        return next((one for one in self.claimed if one.claim == key), None)

    @cached_property
    def claimed(self) -> tuple[Member, ...]:
        return tuple(one for one in self.present if one.claim)

    def successor(self, number: int) -> int:
        """The member who has that one's results now."""
        return self.members[number].merged_into or number

    def was_renewed(self, key: str) -> bool:
        return any(key[:MARK] in one.former.split() for one in self.members.values() if one.former)

    def member(self, key: str) -> Member:
        if (found := self.holder(key)) and found.belongs:
            return found
        raise NotAllowed("You are not a member of this club.")

    def organiser(self, key: str) -> Member:
        if (found := self.member(key)).organises:
            return found
        raise NotAllowed("Only an organiser can do that.")

    def known(self, number: int) -> Member:
        """A former member too."""
        if number not in self.members:
            raise Refusal("There is no such member.")
        return self.members[number]

    def belonging(self, number: int) -> Member:
        if not (found := self.known(number)).belongs:
            raise Refusal("That member is no longer in the club.")
        return found

    def noting(self, number: int, **facts: Any) -> "Club":
        """About a member."""
        changed = replace(self.members[number], **facts)
        return self if changed == self.members[number] else self.with_members(changed)

    def with_members(self, *members: Member) -> "Club":
        return replace(self, members={**self.members, **{one.number: one for one in members}})

    def event(self, number: int) -> Event:
        if number not in self.events or self.events[number].deleted:
            raise Refusal("There is no such event.")
        return self.events[number]

    def with_event(self, event: Event) -> "Club":
        is_there = event is self.events.get(event.number)
        return self if is_there else replace(self, events={**self.events, event.number: event})

    @cached_property
    def waiting(self) -> tuple[ClubResult, ...]:
        """The results that wait for an agreement, the oldest first. A dispute is there once."""
        found = sorted(
            (one for one in self.recent.values() if one.waits), key=lambda one: (one.played_at, one.id)
        )
        return tuple(one for one in found if one.id > one.same_as)

    def result(self, wanted: int) -> ClubResult | None:
        """If it is recent or an event's."""
        of_events = (event.results.get(wanted) for event in self.events.values())
        return self.recent.get(wanted) or next(filter(None, of_events), None)

    def telling_of(self, result: ClubResult, but: int = 0) -> "Club":
        """Its players hear what has become of it, and organisers too of a dispute."""
        settlers = (one.number for one in self.present if one.organises and result.state is State.DISPUTED)
        told = [self.members[number] for number in {*result.players, *settlers} - {but}]
        news = {one.number: [*(old for old in one.news if old != result.id), result.id] for one in told}
        return self.with_members(
            *(replace(one, news=tuple(news[one.number][-_MOST_NEWS:])) for one in told if one.belongs)
        )

    def with_results(self, results: Iterable[ClubResult]) -> "Club":
        """Each event holds its own."""
        new, events = {one.id: one for one in results}, dict(self.events)
        if not new:
            return self
        by_event: dict[int, dict[int, ClubResult]] = {}
        for one in new.values():
            by_event.setdefault(one.fixture.event if one.fixture else 0, {})[one.id] = one
        for number, event in self.events.items():
            if number in by_event or not event.results.keys().isdisjoint(new.keys()):
                others = {its: one for its, one in event.results.items() if its not in new}
                events[number] = replace(event, results=others | by_event.get(number, {}))
        entries = {one.id: one for one in new.values() if one.entered_by}
        return replace(self, events=events, recent={**self.recent, **entries})

    def without_old_entries(self) -> "Club":
        if len(self.recent) <= RECENT:
            return self
        entries = sorted(self.recent.values(), key=lambda one: (one.revision, one.id))
        kept = (*(one for one in entries[:-RECENT] if one.waits), *entries[-RECENT:])
        return replace(self, recent={one.id: one for one in kept})
