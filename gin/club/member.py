"""One member of a club, present or former."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

LOOKING_MINUTES = 30


class Role(StrEnum):
    MEMBER = "member"
    ORGANISER = "organiser"
    GUEST = "guest"  # at an evening. They are not on the ladder or in a season
    LEFT = "left"
    REMOVED = "removed"
    MERGED = "merged"  # with another member, who has their results


class Challenge(NamedTuple):
    to: int
    until: int
    relaxed: bool = False
    friendly: bool = False
    declined: bool = False  # it is kept until its maker has been told
    event: int = 0  # the league that it is for

    @property
    def terms(self) -> tuple[bool, bool, int]:
        return self.relaxed, self.friendly, self.event


@dataclass(frozen=True, slots=True)
class Member:
    """Times are Unix time. The fields are the columns of a member's row."""

    number: int  # from 1, and never used again
    name: str  # empty once it has been taken off a former member's results
    key_hash: str  # which its holders have. It is the personal link's hash, unless there is a `used_link`
    role: Role = Role.MEMBER
    former: str = ""  # the beginnings of earlier keys
    link_by_another: bool = False  # an organiser made the link, and so has seen it
    watchable: bool = True
    refuses: tuple[int, ...] = ()
    looking_since: float = 0
    challenges: tuple[Challenge, ...] = ()  # those that this member has made
    called_to: str = ""  # a new table that they have not opened yet
    called_until: int = 0
    push: str = ""  # as at a seat
    used_link: str = ""  # the hash of a link by another, once someone has used it
    news: tuple[int, ...] = ()  # the results that were disputed or withdrawn, until they have seen that
    claim: str = ""  # the key of someone who says that they are this member
    claim_is_declined: bool = False
    merged_into: int = 0

    @property
    def link(self) -> str:
        return self.used_link or self.key_hash

    @property
    def belongs(self) -> bool:
        return self.role in (Role.MEMBER, Role.ORGANISER, Role.GUEST)

    @property
    def is_guest(self) -> bool:
        return self.role is Role.GUEST

    @property
    def organises(self) -> bool:
        return self.role is Role.ORGANISER

    def is_looking(self, now: float) -> bool:
        return now - self.looking_since < 60 * LOOKING_MINUTES

    def new_table(self, now: float) -> str:
        return self.called_to if now < self.called_until else ""

    def plays_with(self, other: "Member") -> bool:
        return not (self is other or other.number in self.refuses or self.number in other.refuses)
