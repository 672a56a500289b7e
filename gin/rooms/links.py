"""The link that gives a friend their seat back. It is held by one player at a time."""

import hmac
from typing import NamedTuple

from gin.core.rules import SEATS, Seat, other
from gin.core.table import Refusal
from gin.rooms.room import Room
from gin.rooms.seat import Loss
from gin.rooms.tokens import derived, digest

GIFT_DAYS = 3
_ENOUGH = 60  # seconds that a link must have left to be shown again


class Link(NamedTuple):
    token: str
    until: int


class Use(NamedTuple):
    seat: Seat
    holder: str  # the key of whoever has used the link, if anyone has


def link(room: Room, key: str) -> Link:
    """The latest that this key made. It follows from the key, so it can be shown again."""
    target = room.seats[other(room.own_seat(key)) - 1]
    return Link(derived(key, f"{room.id} {target.key_hash} {target.gift_until}"), target.gift_until)


def offered(room: Room, key: str, now: float) -> Room:
    """With a link that nobody has used, which is the one from before if there is one."""
    seat = other(room.own_seat(key))
    if room.club:
        raise Refusal("At a club's table, your personal link opens your seat.")
    if not room.full:
        raise Refusal("Your friend has not joined yet.")
    if use_of(room, link(room, key).token, now + _ENOUGH):
        return room
    room = room.noting(seat, gift_until=int(now) + GIFT_DAYS * 24 * 3600, gift_is_used=False)
    return room.noting(seat, gift_hash=digest(link(room, key).token))


def use_of(room: Room, token: str, now: float) -> Use | None:
    """None for a link that has been replaced or has run out."""
    for seat, taken in zip(SEATS, room.seats, strict=False):
        if hmac.compare_digest(taken.gift_hash, digest(token)) and now <= taken.gift_until:
            return Use(seat, taken.key_hash if taken.gift_is_used else "")
    return None


def dead_link() -> Refusal:
    return Refusal("This link has been used or has run out. Ask for a new one where it was made.")


def used(room: Room, token: str, key: str, now: float, lost: str = "") -> Room:
    """The seat passes to this key. `lost` is the key of a holder whose device is said to be lost."""
    if (use := use_of(room, token, now)) is None:
        raise dead_link()
    if use.holder != lost:
        raise just_used()
    before = room.seats[use.seat - 1]
    room = room.handed_over(use.seat, key, Loss.GIVEN)
    return room.noting(use.seat, gift_hash=before.gift_hash, gift_until=before.gift_until, gift_is_used=True)


def just_used() -> Refusal:
    return Refusal("Another browser has just used this link.")
