"""One page's visits to clubs: the keys that its browser holds, and the changes that it asks for."""

import asyncio
from collections.abc import Callable

from gin.club.change import Change
from gin.club.club import Club
from gin.club.member import Member
from gin.rooms.tokens import digest
from storage.browser import memberships
from storage.browser.document import Unreadable
from storage.browser.memberships import Keys
from storage.db.club_rows import Saved
from storage.live.open_club import OpenClub
from storage.store import Listener, StoreError
from ui.club.hosting import ClubHosting
from ui.shell.dialogs import close_dialogs
from ui.shell.tab import Tab

Command = Callable[[Club, str], Club | Change]  # it gets the latest club, and the hash of this browser's key


class ClubVisit:
    def __init__(self, visits: "Visits", live: OpenClub) -> None:
        self.tab, self.t, self.live, self.visits = visits.tab, visits.tab.t, live, visits
        self.path = f"/club/{live.club.id}"
        self.me: Member | None = None  # while this browser is a member
        self.secret = self.key = ""
        self.listeners: list[Listener] = []
        self._listener = self.tab.guarded(self.update)
        live.pages[self._listener] = lambda: self.me.number if self.me else 0
        self.update()

    @property
    def club(self) -> Club:
        return self.live.club

    @property
    def now(self) -> float:
        return self.tab.site.clock()

    @property
    def organises(self) -> bool:
        return bool(self.me and self.me.organises)

    def update(self) -> None:
        club, held = self.club, {digest(one): one for one in self.visits.keys.get(self.club.id, ())}
        self.key = next((key for key in held if club.holder(key)), None) or next(
            filter(club.was_renewed, held), ""
        )
        self.secret, holder = held.get(self.key, ""), club.holder(self.key)
        self.me = holder if holder and holder.belongs and not self.live.gone else None
        self.live.presence.hold(self, self.me.number if self.me and self.visits.sockets > 0 else None)
        for listener in [*self.listeners, *self.visits.listeners]:
            listener()

    def follow_scores(self) -> None:
        """Those at the events' tables."""
        self.live.following_scores.add(self._listener)

    async def change(self, command: Command) -> Saved:
        """Raises a Problem."""
        key = self.key
        saved = await self.live.change(lambda club: command(club, key))
        self.update()
        return saved

    async def finish(self, command: Command) -> Saved:
        """The same for a dialog, which closes unless it is refused."""
        saved = await self.change(command)
        close_dialogs(self.tab)
        return saved

    def ask(self, command: Command) -> None:
        """Without waiting. The member is told if it fails."""
        self.tab.spawn(self.change(command))

    def end(self) -> None:
        self.live.presence.hold(self, None)
        del self.live.pages[self._listener]
        self.live.following_scores.discard(self._listener)


class Visits:
    """Every page visits the clubs of its browser, so that a challenge finds the member anywhere."""

    def __init__(self, tab: Tab) -> None:
        self.tab, self.keys, self.sockets = tab, Keys(), 0
        self.open: dict[str, ClubVisit] = {}
        self.listeners: list[Listener] = []  # of every visit
        self._clubs = tab.site.shared(ClubHosting).clubs
        self._has_read, self._reading = False, asyncio.Lock()
        tab.when_ready(self.all)
        tab.browser.listen("changed", self._on_storage)
        tab.client.on_connect(lambda: self._count_sockets(1))
        tab.client.on_disconnect(lambda: self._count_sockets(-1))
        tab.client.on_delete(self._end)

    async def all(self) -> list[ClubVisit]:
        """Those in which this browser is a member, as far as the database answers."""
        async with self._reading:
            if not self._has_read:
                self._has_read = True
                try:
                    await self._take(await memberships.keys_of(self.tab.browser))
                except StoreError:  # the page goes on without its clubs, and the next call tries again
                    self._has_read = False
                    self.tab.notify(self.tab.t("Your clubs cannot be reached just now."))
        return self.own

    @property
    def own(self) -> list[ClubVisit]:
        return [visit for visit in self.open.values() if visit.me]

    async def to(self, club_id: str) -> ClubVisit | None:
        """None if there is no such club. Raises StoreError."""
        await self.all()
        return await self._enter(club_id)

    async def keep(self, change: Callable[[Keys], Keys]) -> None:
        """Change the browser's keys. Raises StoreError."""
        try:
            keys = await memberships.DOCUMENT.update(self.tab.browser, change)
        except Unreadable:
            await self.tab.browser.set_aside(memberships.DOCUMENT.key)
            keys = await memberships.DOCUMENT.update(self.tab.browser, change)
        self.tab.browser.tell("askToKeepStorage", True)
        await self._take(keys)

    async def _take(self, keys: Keys) -> None:
        self.keys = keys
        for club_id in list(keys)[: memberships.MOST_CLUBS]:
            await self._enter(club_id)
        self._update()

    async def _enter(self, club_id: str) -> ClubVisit | None:
        if (
            club_id not in self.open
            and (live := await self._clubs.open(club_id))
            and club_id not in self.open
        ):
            self.open[club_id] = self.tab.own(ClubVisit(self, live))
        return self.open.get(club_id)

    def _on_storage(self, key: object) -> None:
        if key in (None, memberships.DOCUMENT.key):
            self._has_read = False
            self.tab.spawn(self.all())

    def _count_sockets(self, more: int) -> None:
        self.sockets += more
        self._update()

    def _update(self) -> None:
        for visit in list(self.open.values()):
            visit.update()

    def _end(self) -> None:
        for visit in self.open.values():
            visit.end()
        self.open.clear()
