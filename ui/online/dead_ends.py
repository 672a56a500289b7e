"""Why a room's page shows no table."""

from functools import cache
from typing import NamedTuple

from gin.core.message import Message
from gin.rooms.links import dead_link
from gin.rooms.seat import Loss
from storage.db.expiry import LIFETIME_DAYS
from storage.live.seat import CUT_OFF


class DeadEnd(NamedTuple):
    title: Message
    reason: Message


@cache
def expired(relaxed_days: int) -> DeadEnd:
    reason = Message(
        "A room is deleted when its players have left it, or after {n} days without a visit; "
        "a relaxed one after {relaxed}. A table of an event goes once its match is decided. "
        "Or the link is not whole.",
        n=LIFETIME_DAYS,
        relaxed=relaxed_days,
    )
    return DeadEnd(Message("This room has expired"), reason)


UNAVAILABLE = DeadEnd(Message("One moment"), CUT_OFF)
DEAD_LINK = DeadEnd(Message("This link no longer works"), dead_link().message)
DAMAGED = DeadEnd(
    Message("This room is damaged"),
    Message("Its saved game cannot be read. Whoever runs this server may have a backup."),
)
FULL = DeadEnd(
    Message("This room is full"),
    Message(
        "If a seat is yours, open the game on the device that has it, and choose Use on another device. "
        "If you have lost it, your friend can give it back from their menu."
    ),
)
_LEFT, _CLUBS = Message("You have left this table"), Message("A club's table")
LOST = {
    Loss.MOVED: DeadEnd(Message("Your seat has moved"), Message("The game goes on in the other browser.")),
    Loss.LEFT: DeadEnd(_LEFT, Message("Your friend can give you the seat back from their menu.")),
    Loss.GIVEN: DeadEnd(
        Message("Your seat went to another browser"),
        Message(
            "Your friend made a link to it, and it was used. Nobody saw your cards. "
            "If that was not you, ask them for a new link."
        ),
    ),
}
CLOSED = DeadEnd(
    _CLUBS,
    Message("This table has been closed, and counts for nothing more. The club's page says what comes next."),
)
RENEWED = DeadEnd(_CLUBS, Message("Your membership has gone to another browser, or its link was renewed."))
AT_A_CLUB = {
    None: DeadEnd(
        _CLUBS, Message("It belongs to two members. If you are one, open your personal link in this browser.")
    ),
    Loss.LEFT: DeadEnd(_CLUBS, _LEFT),
}
