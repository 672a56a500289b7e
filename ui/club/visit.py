"""One page's visits to clubs: the keys that its player holds, and the changes that it asks for."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Literal

from gin.club import membership
from gin.club.change import Change
from gin.club.club import Club
from gin.club.member import Member
from gin.core.table import Refusal
from gin.rooms.tokens import new_key
from storage.db import holdings
from storage.db.club_rows import Saved
from storage.live.open_club import OpenClub
from storage.store import DamagedClub, Listener, StoreError
from ui.club.hosting import ClubHosting
from ui.shell.dialogs import close_dialogs
from ui.shell.tab import Tab

Command = Callable[[Club, str], Club | Change]  # it gets the latest club, and the player's key
_MOST_CLUBS = 30


class ClubVisit:
    def __init__(self, visits: "Visits", live: OpenClub) -> None:
        self.tab, self.t, self.live, self.visits = visits.tab, visits.tab.t, live, visits
        self.path = f"/club/{live.club.id}"
        self.me: Member | None = None  # while the player is a member
        self.claimed: Member | None = None  # whom the player says that they are, until that is confirmed
        self.key = ""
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
        club, held = self.club, self.tab.device.keys_to(self.club.id)
        holders = [one for key in held if (one := club.holder(key))]
        holder = max(holders, key=lambda one: one.belongs, default=None)
        self.key = holder.key_hash if holder else next(filter(club.was_renewed, held), "")
        self.claimed = next(filter(None, map(club.claimed_by, held)), None)
        self.me = holder if holder and holder.belongs and not (self.live.gone or self.live.damaged) else None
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

    async def hold(self, key: str, device: str = "") -> None:
        """Before the club knows the key, so that no crash loses the membership. Raises a Problem."""
        await self.tab.device.keep(partial(holdings.hold, subject=self.club.id, key=key, device=device))

    async def take(self, link: str, device: str, lost: str = "") -> Saved:
        """A personal link that another has seen. Raises a Problem."""
        command = partial(membership.taken, link=link, key=(key := new_key()), lost=lost)
        command(self.club)
        await self.hold(key, device)
        saved = await self.change(lambda club, _: command(club))
        await self.tab.device.keep(partial(holdings.fetch_its_matches, subject=self.club.id, key=key))
        return saved

    def count(self, limit: Literal["rooms", "joins"], times: int = 1) -> None:
        """What this page is about to make, for its address. Raises a Problem past the limit."""
        self.tab.site.shared(ClubHosting).count(limit, self.tab.client.ip, times)

    async def without_a_device(self) -> set[int]:
        """The numbers of those members."""
        clubs = self.tab.site.shared(ClubHosting).clubs
        held = await clubs.run(partial(clubs.rows.held_keys, self.club.id))
        return {one.number for one in self.club.present if one.key_hash not in held}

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
    """Every page visits the clubs of its player, so that a challenge finds the member anywhere."""

    def __init__(self, tab: Tab) -> None:
        self.tab, self.sockets = tab, 0
        self.open: dict[str, ClubVisit] = {}
        self.damaged: set[str] = set()  # the player's clubs that cannot be read
        self.listeners: list[Listener] = []  # of every visit
        self._clubs = tab.site.shared(ClubHosting).clubs
        self._has_begun = False
        self._has_read, self._reading = False, asyncio.Lock()
        tab.when_ready(self.all)
        tab.device.watch(self._on_keys)
        tab.client.on_connect(lambda: self._count_sockets(1))
        tab.client.on_disconnect(lambda: self._count_sockets(-1))
        tab.client.on_delete(self._end)

    async def all(self) -> list[ClubVisit]:
        """Those in which the player is a member, as far as the database answers."""
        async with self._reading:
            if not self._has_read:
                self._has_read = self._has_begun = True
                try:
                    await self._enter_all()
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

    async def _enter_all(self) -> None:
        held = (await self.tab.device.known()).holdings
        for club_id in list(dict.fromkeys(one.club for one in reversed(held) if one.club))[:_MOST_CLUBS]:
            try:
                visit = await self._enter(club_id)
            except DamagedClub:
                self.damaged.add(club_id)
                for listener in self.listeners:
                    listener()
                continue
            if visit:
                visit.update()
                # An earlier version let any number of browsers keep an organiser's link. The first gets it.
                if (me := visit.me) and me.link_by_another and not me.used_link:
                    with suppress(Refusal):
                        await visit.take(me.link, device="")

    async def _enter(self, club_id: str) -> ClubVisit | None:
        if (
            club_id not in self.open
            and (live := await self._clubs.open(club_id))
            and club_id not in self.open
        ):
            self.open[club_id] = self.tab.own(ClubVisit(self, live))
        return self.open.get(club_id)

    def _on_keys(self) -> None:
        self._update()
        if self._has_begun:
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
