"""Deleting a player, at their wish or after years without a visit."""

import sqlalchemy as sa

from storage.db import ledger
from storage.db.ledger import LEDGER
from storage.db.players import DELETED, DEVICE, LINK, PLAYER, Access, add_player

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


def delete_on_request(access: Access) -> None:
    """Its other devices are told at their next visit, since they have finished matches to discard."""
    connection = access.connection
    others = (DEVICE.c.player_id == access.player) & ~DEVICE.c.removed & (DEVICE.c.key_hash != access.device)
    if connection.scalar(sa.select(DEVICE.c.key_hash).where(others)):
        add_player(connection, DELETED, access.now)
        connection.execute(PLAYER.update().filter_by(id=DELETED), {"active_at": int(access.now)})
        connection.execute(DEVICE.update().where(others).values(player_id=DELETED, removed=True, label=""))
    delete(access)


def expire(connection: sa.Connection, idle_since: float, now: float) -> None:
    idle = sa.select(PLAYER.c.id).where(PLAYER.c.active_at < int(idle_since)).limit(_PLAYERS_AT_ONCE)
    for player in connection.scalars(idle).all():
        delete(Access(connection, player))
    connection.execute(DEVICE.delete().where(DEVICE.c.removed, DEVICE.c.seen_at < idle_since))
    connection.execute(LINK.delete().where(LINK.c.until < now))
