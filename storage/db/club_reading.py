"""Reading a club's rows. A process that knows one revision catches up by reading only what is newer."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

import sqlalchemy as sa

from gin.club.club import RECENT, Club
from gin.club.result import ClubResult, State
from storage.db.models import table_named
from storage.db.stored_club import (
    RESULT_COLUMNS,
    check_references,
    club_from,
    event_from,
    member_from,
    results_from,
)
from storage.db.stored_room import Damage
from storage.store import DamagedClub

AT_ONCE = 1000  # results in one call, so that moves get their turn in between
CLUB, MEMBER, RESULT, EVENT = map(table_named, ("club", "member", "result", "event"))
_RESULTS = sa.select(*(RESULT.c[name] for name in RESULT_COLUMNS))
log = logging.getLogger("gin")


class ClubReader:
    def __init__(self) -> None:
        self.in_use: WeakValueDictionary[str, Club] = WeakValueDictionary()  # as last loaded
        self._logged: set[tuple[str, str]] = set()

    def latest(self, connection: sa.Connection, club_id: str, known: Club | None) -> Club | None:
        """`known` comes back if it is current. None if there is no such club. Raises DamagedClub."""
        row = connection.execute(CLUB.select().where(CLUB.c.id == club_id)).first()
        if row is None or (known and known.revision == row.revision):
            return known if row else None
        members, events = (dict(known.members), dict(known.events)) if known else ({}, {})

        def newer(table: sa.Table) -> tuple[sa.ColumnElement[bool], ...]:
            return table.c.club_id == club_id, table.c.revision > (known.revision if known else -1)

        with self._explaining_damage(club_id):
            # Results first, then events, since each may name only what is read after it.
            held = sa.true() if known else _held_by_a_club(club_id)
            results = connection.execute(_RESULTS.where(*newer(RESULT), held)).all()
            plans = connection.execute(EVENT.select().where(*newer(EVENT)).order_by(EVENT.c.number)).all()
            rows = connection.execute(MEMBER.select().where(*newer(MEMBER)).order_by(MEMBER.c.number))
            new_members = [member_from(one._asdict()) for one in rows]
            new_events = [event_from(one.number, one.plan, events.get(one.number)) for one in plans]
            members |= {one.number: one for one in new_members}
            events |= {one.number: one for one in new_events}
            club = club_from(row._asdict(), members, events, known.recent if known else {})
            check_references(club, new_members, new_events)
            return club.with_results(results_from(results, len(members), len(events))).without_old_entries()

    def results(self, connection: sa.Connection, club_id: str, after: tuple[int, int]) -> list[ClubResult]:
        """The next few by revision and id. Raises DamagedClub."""
        order = RESULT.c.revision, RESULT.c.id
        later = sa.tuple_(*order) > sa.tuple_(after[0], sa.literal(after[1], sa.BigInteger))
        wanted = _RESULTS.where(RESULT.c.club_id == club_id, later).order_by(*order).limit(AT_ONCE)
        if not (rows := connection.execute(wanted).all()):
            return []
        members, events = (
            connection.scalar(sa.select(sa.func.max(one.c.number)).filter_by(club_id=club_id)) or 0
            for one in (MEMBER, EVENT)
        )
        with self._explaining_damage(club_id):
            return results_from(rows, members, events)

    @contextmanager
    def _explaining_damage(self, club_id: str) -> Iterator[None]:
        try:
            yield
        except Damage as damage:
            if (found := (club_id[:6], str(damage))) not in self._logged:
                self._logged.add(found)
                log.error("database: the club that starts with %s has damage in %s", *found)
            raise DamagedClub from None


def _held_by_a_club(club_id: str) -> sa.ColumnElement[bool]:
    """Of its results, those of its events, those that wait, and the latest entries."""
    entries = sa.select(RESULT.c.id).where(RESULT.c.club_id == club_id, RESULT.c.entered_by > 0)
    latest = entries.order_by(RESULT.c.revision.desc(), RESULT.c.id.desc()).limit(RECENT)
    waits = RESULT.c.state.in_([str(State.WAITING), str(State.DISPUTED)])
    return (RESULT.c.event != 0) | waits | RESULT.c.id.in_(latest.correlate(None))
