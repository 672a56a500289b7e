"""A player's devices: how another one joins them, and how one is removed."""

from dataclasses import replace
from typing import Any, NamedTuple

import sqlalchemy as sa

from gin.core.table import Refusal
from gin.rooms.tokens import digest
from storage.db import ledger, merging
from storage.db.players import DEVICE, HOLDING, LINK, PLAYER, Access, Asking, insert_if_new, locked, of_device
from storage.store import Full

LINK_MINUTES, MOST_DEVICES = 10, 30
_MOST_LINKS = 10  # of one player at once
_AFTER_A_REFUSAL = 60  # seconds until the same browser can ask again


class Offered(NamedTuple):
    """Whose a link is."""

    player: str
    name: str
    label: str  # of the device that made it
    matches: int
    is_asked: bool  # by this browser, which waits for an answer


class Waiting(NamedTuple):
    asking: Asking
    device: str  # one of the player's who is asked


def add(access: Access, player: str, device: str, label: str) -> None:
    connection = access.connection
    connection.execute(DEVICE.delete().filter_by(key_hash=device, removed=True))
    own = sa.select(DEVICE.c.key_hash).filter_by(player_id=player, removed=False)
    if len(connection.scalars(own).all()) >= MOST_DEVICES:
        raise Full("A player can have {n} devices. Remove one under My devices first.", n=MOST_DEVICES)
    times = {"added_at": access.now, "seen_at": access.now}
    insert_if_new(
        connection,
        DEVICE,
        {"key_hash": device, "player_id": player, "label": label, "removed": False, **times},
    )
    access.concerned |= {player, device}


def remove(access: Access, device: str) -> None:
    """Every link ends too, since that device may have made it."""
    connection, own = access.connection, {"player_id": access.player}
    others = sa.select(DEVICE.c.key_hash).filter_by(**own, removed=False).where(DEVICE.c.key_hash != device)
    if connection.scalar(others) is None:
        raise Refusal("This is your only device. To leave nothing behind, choose Delete my data.")
    connection.execute(DEVICE.update().filter_by(**own, key_hash=device), {"removed": True})
    connection.execute(LINK.delete().filter_by(**own))
    access.concerned |= {access.player, device}


def has_been_told(access: Access) -> None:
    access.connection.execute(DEVICE.delete().filter_by(key_hash=access.device, removed=True))
    access.concerned.add(access.device)


def offer(access: Access, token: str, label: str) -> None:
    own = sa.select(LINK.c.token_hash).filter_by(player_id=access.player, asker="")
    oldest = access.connection.scalars(own.order_by(LINK.c.until.desc()).offset(_MOST_LINKS - 1)).all()
    access.connection.execute(LINK.delete().where(LINK.c.token_hash.in_(oldest)))
    _add_link(access, digest(token), access.player, "", label)


def _add_link(access: Access, token_hash: str, player: str, asker: str, label: str) -> Waiting:
    own = sa.select(DEVICE.c.key_hash).filter_by(player_id=player, removed=False).order_by(DEVICE.c.added_at)
    asking = Asking(token_hash, asker, label, access.now + 60 * LINK_MINUTES)
    access.connection.execute(LINK.delete().filter_by(token_hash=token_hash))
    access.connection.execute(LINK.insert(), asking._asdict() | {"player_id": player, "declined": False})
    access.concerned.add(player)
    return Waiting(asking, access.connection.scalar(own) or "")


def _link(access: Access, token_hash: str) -> sa.Row[Any] | None:
    good = LINK.select().filter_by(token_hash=token_hash).where(LINK.c.until > access.now)
    return access.connection.execute(good).first()


def offered(access: Access, token: str) -> Offered | None:
    """None for a link that another browser has used, or that has run out."""
    link = _link(access, digest(token))
    if link is None or link.declined or link.asker not in ("", access.device):
        return None
    name = access.connection.scalar(sa.select(PLAYER.c.name).filter_by(id=link.player_id)) or ""
    matches = ledger.count(replace(access, player=link.player_id))
    return Offered(link.player_id, name, link.label, matches, bool(link.asker))


def dead_link() -> Refusal:
    return Refusal("This link has been used or has run out. Ask for a new one where it was made.")


def join(access: Access, token: str, label: str) -> Waiting | None:
    """A browser with no player joins at once. Any other has to wait for the first device to agree."""
    locked(access.connection, sa.select(LINK.c.player_id).filter_by(token_hash=digest(token)))
    if (link := offered(access, token)) is None:
        raise dead_link()
    if link.player == access.player:
        return None
    if access.player:
        merging.check(replace(access, player=link.player), access)
        return _add_link(access, digest(token), link.player, access.device, label)
    access.connection.execute(LINK.delete().filter_by(token_hash=digest(token)))
    add(access, link.player, access.device, label)
    return None


def ask_the_holder(access: Access, key: str, label: str) -> Waiting:
    """Of a seat or a membership, whose link this browser has."""
    holders = sa.select(HOLDING.c.player_id).filter_by(key_hash=key)
    if not (found := locked(access.connection, holders)):
        raise Refusal("That device has been lost or cleared, so nobody can agree. Choose the other button.")
    token_hash = digest(f"{access.device} {key}")
    if (earlier := _link(access, token_hash)) and earlier.declined:
        raise not_agreed()
    merging.check(replace(access, player=found[0]), access)
    return _add_link(access, token_hash, found[0], access.device, label)


def not_agreed() -> Refusal:
    return Refusal("The other device has not agreed. Nothing was changed.")


def is_waiting(access: Access, asking: Asking) -> bool:
    link = _link(access, asking.token_hash)
    return bool(link and not link.declined)


def has_joined(access: Access, waiting: Waiting) -> bool:
    return access.connection.scalar(of_device(waiting.device)) == access.player != ""


def answer(access: Access, asking: Asking, agrees: bool) -> None:
    """Raises Refusal or Full."""
    link = _link(access, asking.token_hash)
    if not link or link.declined or (link.player_id, link.asker) != (access.player, asking.asker):
        raise Refusal("That device is not waiting any more.")
    access.concerned |= {access.player, link.asker}
    if not agrees:
        refused = {"declined": True, "until": access.now + _AFTER_A_REFUSAL}
        access.connection.execute(LINK.update().filter_by(token_hash=link.token_hash), refused)
        return
    access.connection.execute(LINK.delete().filter_by(token_hash=link.token_hash))
    match locked(access.connection, of_device(link.asker)):
        case []:
            add(access, access.player, link.asker, link.label)
        case [other] if other != access.player:
            merging.merge(access, replace(access, player=other))
