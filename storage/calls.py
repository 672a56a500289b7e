"""What a room waits for from one of its players."""

from enum import Enum, auto

from gin.core.rules import Seat, other
from gin.core.table import Offer
from storage.holder import Wish
from storage.room import Room


class Call(Enum):
    TURN = auto()
    RESULT = auto()  # of a hand or the match, to be seen before it goes on
    OFFER = auto()


def call_for(room: Room, seat: Seat) -> Call | None:
    if not room.full or any(holder.has_left for holder in room.holders):
        return None
    table, friend = room.table, other(seat)
    if table.offers[friend - 1] is Offer.NEW_ROUND or room.holders[friend - 1].wish not in (
        None,
        Wish.DECLINED,
    ):
        return Call.OFFER
    if table.match.turn:
        return Call.TURN if table.match.turn == seat else None
    return None if table.offers[seat - 1] in (Offer.NEXT_HAND, Offer.NEW_ROUND) else Call.RESULT
