"""The seats and memberships that a player holds, and the matches that come and go with a membership."""

import sqlalchemy as sa

from gin.rooms.room import via_membership
from storage.db import documents, forgetting, ledger
from storage.db.ledger import LEDGER
from storage.db.models import table_named
from storage.db.online_results import stand_in_for
from storage.db.players import BY_LINK, HOLDING, Access, add_player, of_device
from storage.documents import grades
from storage.store import Full

MOST = 5000
_ROOM, _SEAT, _CLUB, _MEMBER = map(table_named, ("room", "seat", "club", "member"))


def hold(access: Access, subject: str, key: str, device: str = "") -> None:
    """`subject` is the id of a room or a club, which may be gone. `device` is as of a Holding."""
    connection, own = access.connection, {"player_id": access.player, "key_hash": key}
    room, club = (connection.scalar(sa.select(one.c.id).filter_by(id=subject)) for one in (_ROOM, _CLUB))
    if not (room or club):
        return
    if (
        connection.scalar(sa.select(sa.func.count()).where(HOLDING.c.player_id == access.player)) or 0
    ) >= MOST:
        raise Full("You have {n} tables and clubs, which is the limit. Old tables go by themselves.", n=MOST)
    if not connection.scalar(sa.select(HOLDING.c.key_hash).filter_by(**own)):
        connection.execute(
            HOLDING.insert(), own | {"room_id": room, "club_id": club, "device": "", "since": access.now}
        )
    if device:
        connection.execute(HOLDING.update().filter_by(**own), {"device": device, "since": access.now})
    access.concerned.add(access.player)
    fetch_its_matches(access, subject, key)


def _via(access: Access, subject: str, key: str) -> str:
    member = access.connection.scalar(sa.select(_MEMBER.c.number).filter_by(club_id=subject, key_hash=key))
    return via_membership(subject, member) if member else key


def fetch_its_matches(access: Access, subject: str, key: str) -> None:
    """Those of a membership, or of a seat under this key. No other match of a former holder comes along."""
    held = sa.select(HOLDING.c.device).filter_by(player_id=access.player, key_hash=key)
    if access.connection.scalar(held) not in ("", BY_LINK):  # a lender's history gets nothing
        return
    via = _via(access, subject, key)
    ledger.copy(access, LEDGER.c.via == via, lambda match: match)
    forgetting.delete(Access(access.connection, stand_in_for(via)))


def let_go(access: Access, subject: str) -> None:
    """Of a room or a club, whatever the keys."""
    its = (HOLDING.c.room_id == subject) | (HOLDING.c.club_id == subject)
    access.connection.execute(HOLDING.delete().where(HOLDING.c.player_id == access.player, its))
    access.concerned.add(access.player)


def give_back(access: Access, club: str, member: int, key: str) -> None:
    """A membership, with its matches, which wait for whoever holds it next."""
    via, connection = via_membership(club, member), access.connection
    add_player(connection, stand_in := stand_in_for(via), access.now)
    own = (LEDGER.c.via == via) & (LEDGER.c.player_id == access.player)
    ledger.copy(Access(connection, stand_in), own, lambda match: match)
    gone, graded = set(ledger.drop(access, own)), documents.value_of(access, grades.DOCUMENT)
    if gone:
        documents.put(
            access, grades.DOCUMENT, {key: one for key, one in graded.items() if key[:-2] not in gone}
        )
    connection.execute(HOLDING.delete().filter_by(player_id=access.player, key_hash=key))
    access.concerned.add(access.player)


def places(access: Access) -> dict[str, set[str]]:
    """By room and by club, the player's keys that open a seat or a membership now."""
    own = sa.select(HOLDING.c.room_id, HOLDING.c.club_id, HOLDING.c.key_hash).filter_by(
        player_id=access.player
    )
    seated = sa.exists().where(_SEAT.c.room_id == HOLDING.c.room_id, _SEAT.c.key_hash == HOLDING.c.key_hash)
    belongs = sa.exists().where(
        _MEMBER.c.club_id == HOLDING.c.club_id,
        _MEMBER.c.key_hash == HOLDING.c.key_hash,
        _MEMBER.c.role.in_(["member", "organiser"]),
    )
    found: dict[str, set[str]] = {}
    for room, club, key in access.connection.execute(own.where(seated | belongs)):
        found.setdefault(room or club, set()).add(key)
    return found


def is_held_from(connection: sa.Connection, device: str, key: str) -> bool:
    """Whether that device's player has this key."""
    held = sa.select(HOLDING.c.key_hash).filter_by(key_hash=key)
    return connection.scalar(held.where(HOLDING.c.player_id.in_(of_device(device)))) is not None
