"""The results of the daily deals that players have chosen to show to their friends and clubs."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from gin.players.finished import Kind
from storage.db import ledger
from storage.db.models import table_named
from storage.db.players import BY_LINK, HOLDING, PLAYER, Access

_SHOWN, _MEMBER = map(table_named, ("shown_day", "member"))
_DAYS = 3  # so many can be today at once, somewhere
_MATCHES = 300  # the latest, whose opponents are friends


class ShownDay(NamedTuple):
    name: str
    points: int
    rules: str


def is_shown(access: Access) -> bool:
    return access.connection.scalar(sa.select(_SHOWN.c.day).filter_by(player_id=access.player)) is not None


def show(access: Access, day: date, points: int, rules: str) -> None:
    own, connection = _SHOWN.c.player_id == access.player, access.connection
    connection.execute(_SHOWN.delete().where(own, _SHOWN.c.day == str(day)))
    connection.execute(
        _SHOWN.insert(), {"player_id": access.player, "day": str(day), "points": points, "rules": rules}
    )
    days = list(connection.scalars(sa.select(_SHOWN.c.day).where(own).order_by(_SHOWN.c.day)))
    connection.execute(_SHOWN.delete().where(own, _SHOWN.c.day.in_(days[:-_DAYS])))


def hide(access: Access) -> None:
    access.connection.execute(_SHOWN.delete().filter_by(player_id=access.player))


def of_others(access: Access, day: date) -> list[ShownDay]:
    """The best first, each under the name that this player knows them by."""
    friends = {
        public_id: match.opponent.name
        for match in reversed(ledger.latest(access, 0, _MATCHES))
        if match.kind is Kind.ONLINE and not match.imported
        for public_id in match.opponent.person.split()
    }
    members, found = _fellow_members(access, day), []
    shown = sa.select(PLAYER.c.id, PLAYER.c.known_as, _SHOWN.c.points, _SHOWN.c.rules).join(_SHOWN)
    for player, known_as, points, rules in access.connection.execute(shown.where(_SHOWN.c.day == str(day))):
        names = [members[player]] if player in members else []
        names += [friends[one] for one in known_as.split() if one in friends]
        if names and player != access.player:
            found.append(ShownDay(names[0], points, rules))
    return sorted(found, key=lambda one: (-one.points, one.name))


def _fellow_members(access: Access, day: date) -> dict[str, str]:
    """By player, of those who show that day. A borrowed membership is not the lender's."""
    opens = (_MEMBER.c.club_id == HOLDING.c.club_id) & (_MEMBER.c.key_hash == HOLDING.c.key_hash)
    held = (
        sa.select(HOLDING.c.player_id, _MEMBER.c.name)
        .join(_MEMBER, opens)
        .where(_MEMBER.c.role.in_(["member", "organiser"]), HOLDING.c.device.in_(["", BY_LINK]))
    )
    own = held.with_only_columns(HOLDING.c.club_id).where(HOLDING.c.player_id == access.player)
    clubs = list(access.connection.scalars(own))
    showing = sa.select(_SHOWN.c.player_id).filter_by(day=str(day))
    fellows = held.where(HOLDING.c.club_id.in_(clubs), HOLDING.c.player_id.in_(showing))
    return {row.player_id: row.name for row in access.connection.execute(fellows)}
