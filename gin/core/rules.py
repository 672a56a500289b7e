"""The numbers of the rules, and the two seats."""

from typing import Literal, TypeAlias

HAND_SIZE = 10
KNOCK_LIMIT = 10
GIN_BONUS = 25
UNDERCUT_BONUS = 25
TARGET_SCORE = 100
DEAD_STOCK = 2  # a discard that leaves this many cards in the stock makes the hand void
DISCARD_LIMIT = 200  # so does this discard, or two players who only take would never end

Seat: TypeAlias = Literal[1, 2]
SEATS: tuple[Seat, Seat] = (1, 2)
FIRST_DEALER: Seat = 2


def other(seat: Seat) -> Seat:
    return 2 if seat == 1 else 1
