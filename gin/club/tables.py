"""A club's table is a room whose seats belong to members, and follow them."""

from dataclasses import replace

from gin.club.club import Club
from gin.club.member import Member, Role
from gin.rooms.clock import Clock
from gin.rooms.room import Fixture, Room
from gin.rooms.seat import Loss, TakenSeat
from gin.rooms.tokens import new_secret


def new_table(
    club: Club,
    first: Member,
    second: Member,
    now: float,
    relaxed: bool = False,
    friendly: bool = False,
    fixture: Fixture | None = None,
) -> Room:
    terms = club.event(fixture.event).terms if fixture else club
    room = Room.open(new_secret(), first.key_hash, first.name, terms.rules, now)
    return replace(
        room.joined(second.key_hash, second.name),
        seats=tuple(TakenSeat(one.key_hash, push=one.push, member=one.number) for one in (first, second)),
        relaxed=relaxed,
        watch=new_secret() if first.watchable and second.watchable else "",
        club=club.id,
        friendly=friendly,
        fixture=fixture,
        clock=Clock(terms.speed) if terms.speed and not relaxed else None,
    )


def concerns_tables(before: Member, after: Member) -> bool:
    was, now = ((one.name, one.key_hash, one.belongs, one.watchable, one.push) for one in (before, after))
    return was != now


def following(room: Room, before: Member, after: Member) -> Room:
    """The table after a change of one of its two members."""
    if not (seat := room.seat_of(before.key_hash)):  # they have left it
        return room
    if after.name != before.name and after.role is not Role.MERGED:
        room = room.renamed(before.key_hash, after.name)
    if not after.belongs:
        return room.left(before.key_hash) if after.role is Role.LEFT else room.vacated(seat)
    if before.watchable and not after.watchable:
        room = room.unwatched(before.key_hash)
    if after.key_hash != before.key_hash:
        is_first_use = after.used_link and not before.used_link  # so nobody has seen the hand
        was_seen = (before.link_by_another or after.link_by_another) and not is_first_use
        room = room.handed_over(seat, after.key_hash, Loss.GIVEN if was_seen else Loss.MOVED)
    elif after.push == before.push:
        return room
    return room.noting(seat, push=after.push)
