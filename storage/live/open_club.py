"""A club that pages of this process have open: its latest state, its results and its tables."""

import asyncio
import time
from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple

from gin.club.club import Club
from gin.club.ladder import LadderRow, ladder
from gin.club.member import Member
from gin.rooms.glance import Glance
from gin.rooms.room import Fixture
from gin.rooms.seat import TakenSeat
from storage.db.club_reading import AT_ONCE
from storage.db.club_rows import ClubRows, Command, Saved
from storage.live.club_book import ClubBook
from storage.live.open_rooms import OpenRooms
from storage.live.open_thing import OpenThing
from storage.store import DamagedClub, Listener

_NAMED = 12  # of those who are here, and of the tables to watch
_SLICE = 0.001  # seconds of redrawing pages, after which moves get their turn


class Watchable(NamedTuple):
    token: str
    names: tuple[str, str]
    members: tuple[int, ...]


class Overview(NamedTuple):
    """What every member's page shows of the others. A page is told only if this or its own tables change."""

    revision: int = -1
    here: tuple[Member, ...] = ()
    more_are_here: bool = False
    looking: tuple[Member, ...] = ()
    watchable: tuple[Watchable, ...] = ()


class TableScore(NamedTuple):
    fixture: Fixture | None
    members: tuple[int, ...]  # by seat
    scores: tuple[int, int]
    absent: tuple[int, ...]  # they have never opened it
    left: tuple[int, ...]
    has_begun: bool

    @staticmethod
    def at(table: Glance) -> "TableScore":
        seats, (position, first, second, *_) = table.seats, table.summary
        absent = tuple(one.member for one in seats if not one.visited_at)
        left = tuple(one.member for one in seats if one.has_left)
        return TableScore(
            table.fixture, tuple(one.member for one in seats), (first, second), absent, left, position > 0
        )


class OpenClub(OpenThing):
    def __init__(self, club: Club, rows: ClubRows, open_rooms: OpenRooms, grace: float) -> None:
        super().__init__(open_rooms.instance, grace)
        self.club, self.book = club, ClubBook()
        self.ladder: tuple[LadderRow, ...] = ()
        self.overview = Overview()
        self.damaged = False  # its rows could not be read; the next visit tries them again
        self.pages: dict[Listener, Callable[[], int]] = {}  # each with the member that it shows
        self.scores: Mapping[str, TableScore] = {}  # of the events' tables. It is replaced when one changes
        self.following_scores: set[Listener] = set()  # of the pages
        self._rows, self._open_rooms, self._run = rows, open_rooms, open_rooms.instance.database.run
        self._tables: dict[str, Glance | None] = {}
        self._by_member: dict[int, list[Glance]] = {}
        self._booked = -1  # the revision up to which the book has all results
        self._outdated: set[str] = set()  # tables
        self._ranked: tuple[int, int] | None = None  # the revision and the hour of the ladder
        self._to_tell: dict[Listener, None] = {}
        self._is_telling = False

    @property
    def revision(self) -> int:
        return self.club.revision

    def tables_of(self, member: int) -> list[Glance]:
        return self._by_member.get(member, [])

    def has_a_table_too_many(self, now: float) -> bool:
        """A league's last day passes without any change, and the next one closes its tables."""
        tables = (one for one in self._tables.values() if one and not one.summary.winner)
        return any(
            not event.awaits(one.fixture.round, one.seats[0].member, one.seats[-1].member, now)
            for one in tables
            if one.fixture and (event := self.club.events.get(one.fixture.event))
        )

    async def change(self, command: Command) -> Saved:
        """Commit a change of the latest club, then show it. `command` may raise to refuse."""
        async with self._queue:
            saved = await self._commit(partial(self._rows.change, self.club, command))
            for room in saved.changed:
                self._open_rooms.hear_of(room.id, room.revision)
            for room_id in saved.closed:
                self._open_rooms.hear_of(room_id)
            await self._load()
            return saved

    async def delete(self, key: str) -> None:
        async with self._queue:
            await self._commit(partial(self._rows.delete, self.club, key))
            await self._load()

    def close(self) -> None:
        self._open_rooms.follow(self._on_table, ())

    async def _read(self) -> None:
        try:
            await self._read_the_rows()
        except DamagedClub:
            if not self.damaged:
                self.damaged = True
                self.tell(set(), everyone=True)
            raise

    async def _read_the_rows(self) -> None:
        known = self.club
        if not (club := await self._run(partial(self._rows.load, known.id, known))):
            self.gone = True
            self._recheck_tables(lambda seat: True)
            self.tell(set(), everyone=True)
            return
        if club.revision != self._booked:
            await self._load_results()
            self._booked = club.revision
        members = await self._load_tables()
        self.club = club
        if club is not known:  # `gin-rummy club` renews a link without telling any server
            self._recheck_tables(lambda seat: not club.holder(seat.key_hash))
        was_damaged, self.damaged = self.damaged, False
        self.tell(members, everyone=was_damaged)

    async def _load_results(self) -> None:
        while results := await self._run(partial(self._rows.results, self.club.id, self.book.last)):
            self.book.take(results)
            if len(results) < AT_ONCE:
                break
        await self.book.settle()

    async def _load_tables(self) -> set[int]:
        """Gives the members whose tables have changed."""
        ids = await self._run(partial(self._rows.tables, self.club.id))
        before = self._tables
        self._open_rooms.follow(self._on_table, {*ids})
        outdated = {*ids} - (before.keys() - self._outdated)
        self._outdated -= outdated
        try:
            fresh = await self._open_rooms.glances(list(outdated))
        except BaseException:
            self._outdated |= outdated
            raise
        if not (changed := outdated | (before.keys() - ids)):
            return set()
        for room_id in before.keys() - ids:  # another table's last move may have closed it
            self._open_rooms.hear_of(room_id)
        self._tables, self._by_member = (
            {one: (fresh if one in outdated else before).get(one) for one in ids},
            {},
        )
        for table in filter(None, self._tables.values()):
            for seat in table.seats:
                if not seat.has_left:
                    self._by_member.setdefault(seat.member, []).append(table)
        tables = (self._tables.get(one) or before.get(one) for one in changed)
        return {seat.member for table in tables if table for seat in table.seats}

    def _on_table(self, room_id: str) -> None:
        self._outdated.add(room_id)
        self.behind = True

    def _recheck_tables(self, doubtful: Callable[[TakenSeat], bool]) -> None:
        for live in list(self._open_rooms.open.values()):
            room = live.room
            if room.club == self.club.id and any(doubtful(seat) for seat in room.seats if not seat.has_left):
                self._open_rooms.hear_of(room.id)

    def tell(self, members: set[int], everyone: bool = False) -> None:
        """The pages of these members, or all if the overview has changed."""
        club, before, now = self.club, self.overview, self._instance.rooms.clock()
        if (ranked := (club.revision, int(now // 3600))) != self._ranked:
            self._ranked, self.ladder = ranked, ladder(club, self.book.ratings, self.book.played, now)
        self.overview = self._overview()
        everyone = everyone or self.overview != before
        scores = {one.id: TableScore.at(one) for one in self._tables.values() if one and one.fixture}
        if scores != self.scores:
            self.scores = scores
            self._tell_later([*self.following_scores])
        self._tell_later([page for page, member in self.pages.items() if everyone or member() in members])

    def _tell_later(self, pages: list[Listener]) -> None:
        self._to_tell |= dict.fromkeys(pages)
        if self._to_tell and not self._is_telling:
            self._is_telling = True
            self._instance.spawn(self._tell_in_slices())

    def _overview(self) -> Overview:
        club, numbers, now = self.club, self.presence.here, self._instance.rooms.clock()
        known = (club.members.get(number) for number in numbers)
        here = [*islice((one for one in known if one and one.belongs), _NAMED + 1)]
        present = set(numbers)
        looking = tuple(one for one in club.queue if one.number in present and one.is_looking(now))
        watchable = (
            Watchable(table.watch, table.names, members)
            for table in self._tables.values()
            if table and table.watch and not table.summary.winner
            if present.issuperset(members := tuple(seat.member for seat in table.seats))
        )
        return Overview(
            club.revision, tuple(here[:_NAMED]), len(here) > _NAMED, looking, (*islice(watchable, _NAMED),)
        )

    async def _tell_in_slices(self) -> None:
        until = time.perf_counter() + _SLICE
        while self._to_tell:
            del self._to_tell[page := next(iter(self._to_tell))]
            if page in self.pages:
                page()
            if self._to_tell and time.perf_counter() > until:
                await asyncio.sleep(_SLICE)
                until = time.perf_counter() + _SLICE
        self._is_telling = False
