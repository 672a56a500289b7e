"""Deleting a player, at their wish or after years without a visit."""

import sqlalchemy as sa

from storage.db import ledger
from storage.db.ledger import LEDGER
from storage.db.players import LINK, PLAYER, Access

_PLAYERS_AT_ONCE = 100  # in an hour


def drop_some_matches(access: Access) -> bool:
    """Gives whether there were any. A long ledger goes in parts, so that moves get their turn in between."""
    marks = sa.select(LEDGER.c.mark).where(LEDGER.c.player_id == access.player).limit(ledger.AT_ONCE)
    return bool(ledger.drop(access, LEDGER.c.mark.in_(access.connection.scalars(marks).all())))


def delete(access: Access) -> None:
    while drop_some_matches(access):
        pass
    if access.connection.execute(PLAYER.delete().filter_by(id=access.player)).rowcount:
        access.concerned.add(access.player)


def expire(connection: sa.Connection, idle_since: float, now: float) -> None:
    idle = sa.select(PLAYER.c.id).where(PLAYER.c.active_at < int(idle_since)).limit(_PLAYERS_AT_ONCE)
    for player in connection.scalars(idle).all():
        delete(Access(connection, player))
    connection.execute(LINK.delete().where(LINK.c.until < now))
