"""A seat of a room that a player has taken, and what the room remembers of them."""

import hmac
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from gin.core.rules import SEATS, Seat

_FORMER_KEYS, _MARK = 8, 16  # how many are remembered, and by how many digits of their hash


class Reaction(StrEnum):
    HELLO = "hello"
    GOOD_LUCK = "good luck"
    WELL_PLAYED = "well played"
    THANKS = "thanks"
    OUCH = "ouch"
    LUCKY = "lucky"
    TOO_EASY = "too easy"
    BACK_SOON = "back soon"


class Loss(StrEnum):
    """How a key lost its seat."""

    MOVED = "m"  # by a link that only its holder had seen
    GIVEN = "g"  # by one that another had
    LEFT = "l"


@dataclass(frozen=True, slots=True)
class TakenSeat:
    """Times are Unix time. The fields are the columns of a seat's row."""

    key_hash: str
    known_as: str = ""  # the public ids of its player, for the opponent's tally
    gift_hash: str = ""  # of a link to it that the other player made
    gift_until: int = 0
    gift_is_used: bool = False
    dealt_again_at: int = 0  # the position at which it last changed hands
    former: str = ""  # the keys that have lost it
    has_left: bool = False
    visited_at: int = 0
    seen: int = 0  # the position at that visit
    reaction: Reaction | None = None  # the latest
    reacted_at: int = 0
    face: int = 0
    push: str = ""  # where to send notifications: a line of JSON for each browser
    member: int = 0  # whose it is at a club's table. The key is then that member's
    put_off: bool = False  # they were called to it, and have said that they come later

    def followed_by(self, key_hash: str, loss: Loss) -> "TakenSeat":
        """The links and the notifications were the old browser's, and end."""
        former = [
            one for one in [*self.former.split(), loss + self.key_hash[:_MARK]] if one[1:] != key_hash[:_MARK]
        ]
        return TakenSeat(
            key_hash,
            known_as=self.known_as,
            former=" ".join(former[-_FORMER_KEYS:]),
            has_left=loss is Loss.LEFT,
            visited_at=self.visited_at,
            seen=self.seen,
            member=self.member,
        )

    def loss_of(self, key_hash: str) -> Loss | None:
        return next((loss for loss in Loss if loss + key_hash[:_MARK] in self.former.split()), None)


def seat_among(seats: Sequence[TakenSeat], key_hash: str) -> Seat | None:
    for seat, taken in zip(SEATS, seats, strict=False):
        if hmac.compare_digest(taken.key_hash, key_hash):
            return seat
    return None
