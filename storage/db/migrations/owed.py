"""Under schemas 0005 and 0006, a room kept a result until both browsers had it. Those go to the ledger."""

import json
import logging
from collections.abc import Iterator

import sqlalchemy as sa

from gin.core.message import Problem
from gin.core.record import load_stored
from gin.core.result import OnlineSeat
from gin.core.rules import other
from gin.players.finished import Filing, filing_of
from gin.rooms.room import via_membership
from gin.rooms.tokens import public_id
from storage.db import online_results

log = logging.getLogger("gin")


def read(connection: sa.Connection) -> list[Filing]:
    """Before the migrations."""
    tables = sa.inspect(connection)
    if not (tables.has_table("room") and any(one["name"] == "owed" for one in tables.get_columns("room"))):
        return []
    found: list[Filing] = []
    for row in connection.exec_driver_sql(
        "SELECT * FROM room JOIN seat ON room_id = id WHERE owed != ''"
    ).all():
        try:
            found += _filings(row)
        except (Problem, ValueError, TypeError, LookupError):
            log.error("database: the room that starts with %s has damage in room.owed", row.id[:6])
    return found


def _filings(row: sa.Row[tuple[object, ...]]) -> Iterator[Filing]:
    club = row._mapping.get("club")
    via = via_membership(club, row.member) if club else row.key_hash
    for record, finished, ids, seats in json.loads(row.owed):
        if row.number in seats:
            friend = ids[other(row.number) - 1] or public_id(f"{row.id} {other(row.number)}")
            yield filing_of(load_stored(record), finished, OnlineSeat(row.number, friend, via))


def file(connection: sa.Connection, filings: list[Filing]) -> None:
    """After them. Each waits until its browser brings the key."""
    for filing in filings:
        online_results.keep_for_later(connection, filing)
