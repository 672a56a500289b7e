"""The clubs that this process has open. It keeps them current, and seats those who are looking for a game."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from gin.club import seating
from gin.rooms.tokens import is_secret
from storage.db.club_rows import ClubRows
from storage.live.instance import News
from storage.live.open_club import OpenClub
from storage.live.open_rooms import OpenRooms
from storage.live.presence import heartbeat_for
from storage.store import StoreError

_TICK = 0.2  # seconds
_KEPT_OPEN = 300  # seconds after its last page, since a large club takes a while to load
_EXPIRIES = 3  # graces between two looks at what has run out
_TOUCH = 3600  # seconds between two notes that a member has been here


@dataclass
class _Keeping:
    """When each chore was last done for one club."""

    used: float
    expiries: float
    touched: float = -_TOUCH
    announced: float = 0
    members: str = "0"  # as last announced


class OpenClubs:
    def __init__(self, open_rooms: OpenRooms, grace: float) -> None:
        self.rows = ClubRows(open_rooms.rooms)
        self.run = open_rooms.instance.database.run
        self._open_rooms, self._grace = open_rooms, grace
        self._open: dict[str, tuple[OpenClub, _Keeping]] = {}
        self._instance = open_rooms.instance
        self._instance.keepers.append(self)

    async def invited_by(self, token: str) -> str | None:
        return await self.run(partial(self.rows.invited_by, token)) if is_secret(token) else None

    async def open(self, club_id: str) -> OpenClub | None:
        """As it is now. It stays open while it has pages. None if there is none. Raises StoreError."""
        if club_id not in self._open:
            club = await self.run(partial(self.rows.load, club_id)) if is_secret(club_id) else None
            if club is None:
                return None
            if club_id not in self._open:
                now = time.monotonic()
                self._open[club_id] = (
                    OpenClub(club, self.rows, self._open_rooms, self._grace),
                    _Keeping(now, now),
                )
                self._instance.spawn(self._keep(*self._open[club_id]))
        live, keeping = self._open[club_id]
        keeping.used = time.monotonic()
        await live.catch_up()
        return None if live.gone else live

    async def _keep(self, live: OpenClub, keeping: _Keeping) -> None:
        try:
            while not live.gone and (live.pages or time.monotonic() - keeping.used < _KEPT_OPEN):
                await asyncio.sleep(_TICK)
                if live.pages:
                    keeping.used = time.monotonic()
                with suppress(StoreError):  # it has been logged, and is tried again
                    await self._chores(live, keeping, time.monotonic())
        finally:
            live.close()
            del self._open[live.club.id]

    async def _chores(self, live: OpenClub, keeping: _Keeping, now: float) -> None:
        presence, clock = live.presence, self._instance.rooms.clock
        before, has_changed = presence.here, presence.update(now)
        gone = {*before} - {*presence.here}
        members = f"{sum(1 << member for member in {*presence.own}):x}"  # a bit for each fits one notice
        if members != keeping.members or (
            presence.own and now - keeping.announced > heartbeat_for(self._grace)
        ):
            keeping.members, keeping.announced = members, now
            self._instance.announce({"club": live.club.id, "here": members})
        if expiries := bool(live.pages) and now - keeping.expiries > _EXPIRIES * self._grace:
            keeping.expiries = now
        if live.behind or expiries:
            await live.catch_up()
        if expiries or has_changed:
            live.tell(set(), everyone=expiries)
        if live.damaged:
            return
        if expiries and live.has_a_table_too_many(clock()):
            await live.change(lambda club: club)
        if any(one.number in gone for one in live.club.queue):
            await live.change(lambda club: seating.without_the_gone(club, gone))
        if seating.next_pair(live.club, connected := presence.connected, clock()):
            await live.change(lambda club: seating.matched(club, connected, clock()))
        if presence.own and now - keeping.touched > _TOUCH:
            await self.run(partial(self.rows.touch, live.club.id))
            keeping.touched = now

    def hear(self, news: News) -> None:
        if found := self._open.get(news.get("club", "")):
            live, keeping = found
            if "here" not in news:
                live.behind = True
                return
            bits = reversed(f"{int(news['here'], 16):b}")
            members = [member for member, bit in enumerate(bits) if bit == "1"]
            if live.presence.report(news["from"], members, time.monotonic()):
                keeping.announced = 0

    def fall_behind(self) -> None:
        for live, _ in self._open.values():
            live.behind = True
