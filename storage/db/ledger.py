"""A player's finished matches as rows."""

import json
import logging
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import sqlalchemy as sa
from pydantic import TypeAdapter

from gin.players.finished import MOST_MATCHES, MOST_MB, Filing, FinishedMatch, Kind, mark_of
from gin.players.placing import Place, placed
from gin.rooms.tokens import digest
from storage.db import documents
from storage.db.models import table_named
from storage.db.players import PLAYER, Access, insert_if_new
from storage.documents import people
from storage.store import Full

AT_ONCE = 500  # rows in one call, so that moves get their turn in between
LEDGER, RECORD = table_named("ledger"), table_named("ledger_record")
_FACTS = [LEDGER.c[name] for name in FinishedMatch._fields]
_SIDES = FinishedMatch._fields.index("sides")
_MATCH = TypeAdapter(FinishedMatch)
_IN_TIME = LEDGER.c.finished, LEDGER.c.id
log = logging.getLogger("gin")


def _match_in(row: Sequence[Any]) -> FinishedMatch | None:
    """None for a damaged one, which stays where it is."""
    try:
        return _MATCH.validate_python(
            (*row[:_SIDES], json.loads(row[_SIDES]), *row[_SIDES + 1 : len(_FACTS)])
        )
    except (ValueError, TypeError):
        log.error("database: a row of the ledger is damaged")
        return None


def _matches(access: Access, query: sa.Select[Any]) -> list[FinishedMatch]:
    return list(filter(None, map(_match_in, access.connection.execute(query))))


def is_sound(connection: sa.Connection) -> bool:
    return all(map(_match_in, connection.execute(sa.select(*_FACTS))))


def _own(access: Access, *further: sa.ColumnElement[Any]) -> sa.Select[Any]:
    return sa.select(*_FACTS, *further).where(LEDGER.c.player_id == access.player)


def _place_of(access: Access, match_id: str) -> dict[str, str]:
    return {"player_id": access.player, "mark": mark_of(match_id), "id": match_id}


def _columns(match: FinishedMatch) -> dict[str, object]:
    return match._asdict() | {
        "kind": str(match.kind),
        "ending": str(match.ending),
        "sides": json.dumps(match.sides),
    }


def count(access: Access) -> int:
    return (
        access.connection.scalar(sa.select(sa.func.count()).where(LEDGER.c.player_id == access.player)) or 0
    )


def latest(access: Access, start: int, most: int) -> list[FinishedMatch]:
    order = (column.desc() for column in _IN_TIME)
    return _matches(access, _own(access).order_by(*order).offset(start).limit(most))


def after(
    access: Access, last: FinishedMatch | None, most: int = AT_ONCE, records: bool = False
) -> list[Filing]:
    """The next few, the oldest first."""
    query = _own(access, RECORD.c.text).outerjoin(RECORD) if records else _own(access, sa.null())
    if last:
        query = query.where(sa.tuple_(*_IN_TIME) > (last.finished, last.id))
    rows = access.connection.execute(query.order_by(*_IN_TIME).limit(most))
    return [Filing(match, row[-1] or "") for row in rows if (match := _match_in(row))]


def one(access: Access, match_id: str) -> Filing | None:
    query = _own(access, RECORD.c.text).outerjoin(RECORD)
    row = access.connection.execute(
        query.where(LEDGER.c.mark == mark_of(match_id), LEDGER.c.id == match_id)
    ).first()
    return Filing(match, row[-1] or "") if row and (match := _match_in(row)) else None


def place(access: Access, match: FinishedMatch, corrects: bool = False) -> Place:
    return placed(match, _matches(access, _own(access).where(LEDGER.c.mark == match.mark)), corrects)


def file(access: Access, filings: Iterable[Filing], corrects: bool = False) -> list[Place]:
    """It can be repeated. Raises Full."""
    places = []
    for match, record, via in filings:
        before, after = place(access, match, corrects)
        if not any(after.persons):
            known = documents.value_of(access, people.DOCUMENT)
            seated, after = known.seating(after)
            if seated != known:
                documents.put(access, people.DOCUMENT, seated)
        is_new_record = record and (corrects or not (before and before.fingerprint))
        if after != before or is_new_record or via:
            links = {"record": _kept(access, record)} if is_new_record else {}
            write(access, Place(before, after), links | ({"via": via} if via else {}))
        places.append(Place(before, after))
    if any(before is None for before, _ in places):
        check_the_limits(access)
    return places


def write(access: Access, place: Place, links: dict[str, Any]) -> None:
    """`links` has the columns `record` and `via`, where they change."""
    columns = _columns(place.after) | _place_of(access, place.after.id) | links
    if place.before:
        own = _place_of(access, place.before.id)
        outdated = access.connection.scalar(sa.select(LEDGER.c.record).filter_by(**own))
        access.connection.execute(LEDGER.update().filter_by(**own).values(columns))
        _drop_unused(access.connection, [outdated])
    else:
        access.connection.execute(LEDGER.insert(), columns)
    documents.drop_the_sums(access)


def _kept(access: Access, record: str) -> str:
    insert_if_new(access.connection, RECORD, {"digest": (key := digest(record)), "text": record})
    access.connection.execute(
        PLAYER.update().filter_by(id=access.player).values(size=PLAYER.c.size + len(record))
    )
    return key


def check_the_limits(access: Access) -> None:
    size = access.connection.execute(sa.select(PLAYER.c.size).filter_by(id=access.player)).scalar_one()
    if count(access) > MOST_MATCHES or size > MOST_MB * 1_000_000:
        raise Full(
            "A history holds {n} matches or {mb} MB, and yours has no room for more. "
            "To begin a new one, download your data and then delete it.",
            n=MOST_MATCHES,
            mb=MOST_MB,
        )


def copy(
    access: Access, rows: sa.ColumnElement[bool], change: Callable[[FinishedMatch], FinishedMatch]
) -> None:
    """Of other players. Their records are shared, and not copied."""
    wanted = sa.select(*_FACTS, LEDGER.c.record, LEDGER.c.via).where(
        rows, LEDGER.c.player_id != access.player
    )
    for row in access.connection.execute(wanted).all():
        if (match := _match_in(row)) and (found := place(access, change(match))).after != found.before:
            has_its_record = found.before and found.before.fingerprint
            write(access, found, {} if has_its_record else {"record": row.record, "via": row.via})


def rewrite_guests(access: Access, change: Callable[[FinishedMatch], FinishedMatch]) -> None:
    with_guests = LEDGER.c.kind.in_([str(Kind.SAME_DEVICE), str(Kind.PAD)])
    for match in _matches(access, _own(access).where(with_guests)):
        if (changed := change(match)) != match:
            write(access, Place(match, changed), {})


def note_the_accuracy(access: Access, match_id: str, accuracy: float) -> None:
    access.connection.execute(
        LEDGER.update().filter_by(**_place_of(access, match_id)), {"accuracy": accuracy}
    )
    documents.drop_the_sums(access)


def drop(access: Access, rows: sa.ColumnElement[bool]) -> list[str]:
    """Gives their ids."""
    gone = LEDGER.delete().where(LEDGER.c.player_id == access.player, rows)
    found = access.connection.execute(gone.returning(LEDGER.c.id, LEDGER.c.record)).all()
    _drop_unused(access.connection, [row.record for row in found])
    documents.drop_the_sums(access)
    return [row.id for row in found]


def _drop_unused(connection: sa.Connection, records: Sequence[str | None]) -> None:
    unused = ~sa.exists().where(LEDGER.c.record == RECORD.c.digest)
    if keys := [{"key": key} for key in records if key]:
        connection.execute(RECORD.delete().where(RECORD.c.digest == sa.bindparam("key"), unused), keys)
