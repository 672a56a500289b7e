"""The numbers of the rules as one value, and the two seats."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

Seat: TypeAlias = Literal[1, 2]
SEATS: tuple[Seat, Seat] = (1, 2)


@dataclass(frozen=True, slots=True)
class Rules:
    """A match carries these to its hands and views. Whoever needs a number of the rules asks them."""

    target: int = 100  # the points that win the match
    gin_bonus: int = 25
    undercut_bonus: int = 25
    knock_limit: int = 10  # the most deadwood that may knock

    hand_size: ClassVar[int] = 10
    dead_stock: ClassVar[int] = 2  # a discard that leaves this many cards in the stock makes the hand void
    discard_limit: ClassVar[int] = 200  # so does this discard, or two players who only take would never end
    first_dealer: ClassVar[Seat] = 2


STANDARD = Rules()


def other(seat: Seat) -> Seat:
    return 2 if seat == 1 else 1
