"""An online match goes to the ledgers of whoever holds its seats, in the transaction of its last move."""

from contextlib import suppress

import sqlalchemy as sa

from gin.core.rules import SEATS
from gin.players.finished import Filing, filing_of
from gin.rooms.room import Room
from gin.rooms.tokens import digest
from storage.db import ledger
from storage.db.players import BY_LINK, HOLDING, Access, add_player, locked
from storage.store import Full


def stand_in_for(via: str) -> str:
    """A player with no device, who keeps the matches of a seat or a membership that nobody holds."""
    return digest(f"stand-in {via}")[:32]


def file(connection: sa.Connection, room: Room, now: float) -> None:
    holders = sa.select(HOLDING.c.player_id).where(HOLDING.c.device.in_(["", BY_LINK]))  # no lender
    locked(connection, holders.where(HOLDING.c.key_hash.in_([seat.key_hash for seat in room.seats])))
    for seat, taken in zip(SEATS, room.seats, strict=True):
        result = room.result_for(seat, now)
        assert result
        filing = filing_of(result.match, now, result.online)
        players = connection.scalars(holders.where(HOLDING.c.key_hash == taken.key_hash)).all()
        for player in players:
            _file(Access(connection, player), filing)
        if not players:
            keep_for_later(connection, filing)


def keep_for_later(connection: sa.Connection, filing: Filing) -> None:
    add_player(connection, player := stand_in_for(filing.via), filing.match.finished)
    _file(Access(connection, player), filing)


def _file(access: Access, filing: Filing) -> None:
    """The move counts in any case. The table files it again, and tells a player who has no room."""
    with suppress(Full), access.connection.begin_nested():
        ledger.file(access, [filing])
