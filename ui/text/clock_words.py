"""The clocks, in a player's words."""

from gin.core.message import Message
from gin.rooms.clock import SPEEDS, Speed

NAMES = {
    None: Message("No clock"),
    Speed.LEISURELY: Message("Leisurely"),
    Speed.STEADY: Message("Steady"),
    Speed.BRISK: Message("Brisk"),
}


def terms(speed: Speed) -> Message:
    turn, reserve = SPEEDS[speed]
    return Message(
        "{seconds} seconds a turn, and {minutes} minutes in reserve", seconds=turn, minutes=reserve // 60
    )


def in_full(speed: Speed | None) -> Message:
    return Message("{setting}: {value}", setting=NAMES[speed], value=terms(speed)) if speed else NAMES[None]
