"""Players as rows: whose a device is, and all that a page needs to know of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from gin.rooms.tokens import public_id
from storage.db.models import table_named
from storage.store import TRIES, kept_changing

PLAYER, DEVICE, LINK, HOLDING, DOCUMENT = (
    table_named(name) for name in ("player", "device", "device_link", "holding", "document")
)
BY_LINK = "link"  # in place of a device: it came by a personal link, so the only device may be a borrowed one
DELETED = "deleted"  # a player who has the devices of deleted ones, until those have been told
_MOST_IDS = 16


@dataclass
class Access:
    """One device at its player's rows, within a transaction. A write has locked them."""

    connection: sa.Connection
    player: str  # empty if it has none
    device: str = ""  # the hash of its key
    now: float = 0
    concerned: set[str] = field(default_factory=set)  # the players and devices whose pages must look again


class Holding(NamedTuple):
    key: str
    room: str | None
    club: str | None
    device: str  # the borrowed one that alone has it; or else BY_LINK, or empty

    @property
    def is_borrowed(self) -> bool:
        return self.device not in ("", BY_LINK)


class KnownDevice(NamedTuple):
    key_hash: str
    label: str
    seen_at: float


class Asking(NamedTuple):
    """A browser that wants to become one of the player's."""

    token_hash: str
    asker: str
    label: str
    until: float

    @property
    def code(self) -> str:
        """Both screens show it."""
        return f"{int(public_id(self.token_hash + self.asker), 16) % 10_000:04}"


class Player(NamedTuple):
    id: str = ""  # empty for a browser that has none
    name: str = ""
    face: int = 0
    known_as: str = ""
    holdings: tuple[Holding, ...] = ()  # the oldest first
    devices: tuple[KnownDevice, ...] = ()
    askings: tuple[Asking, ...] = ()
    was_removed: bool = False  # this device, which has not been told yet
    was_deleted: bool = False  # its player, on another device


def insert_if_new(connection: sa.Connection, table: sa.Table, row: dict[str, Any]) -> None:
    dialect = sqlite if connection.dialect.name == "sqlite" else postgresql
    connection.execute(dialect.insert(table).on_conflict_do_nothing(), row)


def add_player(connection: sa.Connection, player: str, now: float) -> None:
    facts = {"revision": 0, "name": "", "face": 0, "known_as": public_id(player), "size": 0}
    insert_if_new(connection, PLAYER, {"id": player, "active_at": int(now), **facts})


def of_device(device: str) -> sa.Select[Any]:
    return sa.select(DEVICE.c.player_id).where(DEVICE.c.key_hash == device, ~DEVICE.c.removed)


def locked(connection: sa.Connection, players: sa.Select[Any]) -> list[str]:
    """Those that the query finds, until the commit. It asks again, since a merge may have come first."""
    done: set[str] = set()
    for _ in range(TRIES):
        found = sorted(set(connection.scalars(players)))
        if done.issuperset(found):
            return found
        for player in found:
            connection.execute(PLAYER.update().filter_by(id=player).values(revision=PLAYER.c.revision + 1))
        done.update(found)
    raise kept_changing()


def look_up(connection: sa.Connection, keys: Sequence[str], now: float) -> tuple[str, Player]:
    """A browser may have several keys, if its first pages were opened at once. Gives the one that counts."""
    own = sa.select(DEVICE).where(DEVICE.c.key_hash.in_(keys)).order_by(DEVICE.c.removed, DEVICE.c.added_at)
    if (device := connection.execute(own).first()) is None:
        return min(keys), Player()
    if device.removed:
        return device.key_hash, Player(was_removed=True, was_deleted=device.player_id == DELETED)

    def rows(table: sa.Table, *columns: str) -> sa.Select[Any]:
        return sa.select(*(table.c[name] for name in columns)).where(table.c.player_id == device.player_id)

    facts = sa.select(PLAYER.c.id, PLAYER.c.name, PLAYER.c.face, PLAYER.c.known_as)
    if (player := connection.execute(facts.where(PLAYER.c.id == device.player_id)).first()) is None:
        return device.key_hash, Player()
    holdings = rows(HOLDING, "key_hash", "room_id", "club_id", "device").order_by(HOLDING.c.since)
    holdings = holdings.where(HOLDING.c.device.in_(["", BY_LINK, device.key_hash]))
    devices = rows(DEVICE, *KnownDevice._fields).where(~DEVICE.c.removed).order_by(DEVICE.c.added_at)
    askings = rows(LINK, *Asking._fields).where(LINK.c.asker != "", ~LINK.c.declined, LINK.c.until > now)
    return device.key_hash, Player._make(
        [
            *player,
            tuple(map(Holding._make, connection.execute(holdings))),
            tuple(map(KnownDevice._make, connection.execute(devices))),
            tuple(map(Asking._make, connection.execute(askings.order_by(LINK.c.until)))),
            False,
            False,
        ]
    )


def note(access: Access, **facts: object) -> None:
    """Of the player's own row."""
    access.connection.execute(PLAYER.update().filter_by(id=access.player), facts)
    access.concerned.add(access.player)


def also_known_as(access: Access, ids: str) -> None:
    own = access.connection.execute(sa.select(PLAYER.c.known_as).filter_by(id=access.player)).scalar_one()
    note(access, known_as=" ".join(list(dict.fromkeys([*own.split(), *ids.split()]))[:_MOST_IDS]))


def note_a_visit(access: Access) -> None:
    access.connection.execute(DEVICE.update().filter_by(key_hash=access.device), {"seen_at": access.now})
    note(access, active_at=int(access.now))
