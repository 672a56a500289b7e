"""A club as an immutable value, and who is who in it. A `key` is what a member's player holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from gin.club.event import Event
from gin.club.member import Challenge, Member
from gin.club.result import ClubResult
from gin.core.rules import Rules
from gin.core.table import Refusal
from gin.rooms.clock import Speed

MARK = 16  # the digits by which a renewed link's hash is remembered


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

    @cached_property
    def _by_key(self) -> dict[str, Member]:
        return {one.key_hash: one for one in self.members.values()}

    @cached_property
    def present(self) -> tuple[Member, ...]:
        """Those who belong to it now."""
        return tuple(one for one in self.members.values() if one.belongs)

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
        return replace(self, events={**self.events, event.number: event})

    def with_results(self, results: Iterable[ClubResult]) -> "Club":
        """Each event holds its own."""
        by_event: dict[int, dict[int, ClubResult]] = {}
        for one in results:
            if one.fixture and one.fixture.event in self.events:
                by_event.setdefault(one.fixture.event, {})[one.id] = one
        changed = {
            number: replace(self.events[number], results={**self.events[number].results, **new})
            for number, new in by_event.items()
        }
        return replace(self, events={**self.events, **changed}) if changed else self
