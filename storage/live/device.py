"""One page's way to the player whose device it is."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Literal, TypeVar

from gin.core.json_text import MAX_CHARACTERS
from gin.core.message import Message
from gin.core.table import Refusal
from gin.rooms.tokens import digest, new_secret
from storage.db import devices, documents, holdings, notices, players
from storage.db.database import writing
from storage.db.players import Access, Holding, Player
from storage.live.open_players import OpenPlayers
from storage.shelf import Item
from storage.store import StoreError, Watched

T = TypeVar("T")
Work = Callable[[Access], T]
_A_VISIT = 12 * 3600  # seconds after which another is noted
_RETRY = 2  # seconds


NO_COOKIES = Message("This browser blocks cookies, so no history is kept.")


class Device(Watched):
    """Every call asks the database whose the device is, so a removed one gets nothing. It is a Shelf too.

    Its listeners hear each time that `player` has been read.
    """

    def __init__(
        self, site: OpenPlayers, label: str = "", admit: Callable[[], object] = lambda: None
    ) -> None:
        """`admit` may raise a Problem, to refuse a new player."""
        super().__init__()
        self.key_hash, self.label = "", label
        self.player = Player()
        self.space = site.space
        self._site, self._admit, self._rooms = site, admit, site.instance.rooms
        self._keys: Sequence[str] = ()
        self._held: dict[str, list[str]] = {}
        self._followed: set[str] = set()
        self._is_known = self._is_closed = False
        self._turn = asyncio.Lock()

    def open(self, secrets: Sequence[str]) -> None:
        """Those of its cookies."""
        self._keys = [digest(secret) for secret in secrets]
        self._follow()

    def close(self) -> None:
        self._is_closed = True
        self._listeners.clear()
        self._follow()

    @property
    def has_cookies(self) -> bool:
        return bool(self._keys)

    def keys_to(self, subject: str) -> Sequence[str]:
        """To a room or a club. That of whoever has borrowed this device comes first."""
        return self._held.get(subject, ())

    def holding(self, key: str) -> Holding:
        return next((one for one in self.player.holdings if one.key == key), Holding(key, None, None, ""))

    async def known(self) -> Player:
        """Raises StoreError."""
        if not self._is_known:
            async with self._turn:
                if not self._is_known:
                    await self._load()
        return self.player

    async def _load(self) -> None:
        def look_up() -> tuple[str, Player]:
            with self._rooms.engine.connect() as connection:
                return players.look_up(connection, self._keys, self._rooms.clock())

        if self._keys:
            self.key_hash, player = await self._site.instance.database.run(look_up)
            self._show(player)
        self._is_known = True

    def _show(self, player: Player) -> None:
        self.player, self._held = player, {}
        for holding in player.holdings:
            keys = self._held.setdefault(holding.room or holding.club or "", [])
            keys.insert(0 if holding.is_borrowed else len(keys), holding.key)
        self._follow()
        self.notify()

    def _follow(self) -> None:
        names = set() if self._is_closed else {*self._keys, self.player.id} - {""}
        self._site.follow(self._on_news, self._followed, names)
        self._followed = names

    def _on_news(self) -> None:
        async def catch_up() -> None:
            while not self._is_closed:
                with suppress(StoreError):
                    async with self._turn:
                        return await self._load()
                await asyncio.sleep(_RETRY)
            return None

        self._site.instance.spawn(catch_up())

    async def ask(self, work: Work[T]) -> T:
        """A browser with no player finds nothing. Raises StoreError."""

        def read() -> T:
            with self._rooms.engine.connect() as connection:
                player = connection.scalar(players.of_device(self.key_hash)) or ""
                return work(Access(connection, player, self.key_hash, self._rooms.clock()))

        await self.known()
        return await self._site.instance.database.run(read)

    async def keep(self, work: Work[T]) -> T:
        """Something worth keeping, for which the player is made if there is none. Raises a Problem."""

        def as_a_player(access: Access) -> T:
            if not access.player:
                self.space.check_for_newcomers()
                players.add_player(access.connection, new := new_secret(), access.now)
                devices.add(access, new, access.device, self.label)
                # Of two pages that do this at once, the first one's player stands.
                [access.player] = players.locked(access.connection, players.of_device(access.device))
            return work(access)

        self.space.check()
        if (await self.known()).was_deleted:
            raise StoreError("Your data was deleted on your other device.")
        if self._keys and not self.player.id:
            self._admit()
        return await self.change(as_a_player)

    async def change(self, work: Work[T]) -> T:
        """In one transaction. Raises a Problem."""

        def write() -> tuple[T, set[str]]:
            with writing(self._rooms.engine) as connection:
                found = players.locked(connection, players.of_device(self.key_hash))
                access = Access(connection, "".join(found), self.key_hash, self._rooms.clock())
                outcome = work(access)
                if access.concerned:
                    notices.announce(connection, {"players": sorted(access.concerned)})
            return outcome, access.concerned

        async def write_and_tell() -> tuple[T, set[str]]:
            outcome, concerned = await self._site.instance.database.run(write)
            self._site.tell(concerned, but=self._on_news)
            return outcome, concerned

        if not self._keys:
            raise Refusal(
                "This needs cookies, and this browser blocks them. Allow them, and reload the page."
            )
        await self.known()
        # The other pages must hear of it, even if this one closes meanwhile.
        outcome, concerned = await asyncio.shield(write_and_tell())
        if concerned:
            async with self._turn:
                await self._load()
        return outcome

    async def note_the_visit(self) -> None:
        seen = (one.seen_at for one in (await self.known()).devices if one.key_hash == self.key_hash)
        if self._rooms.clock() - next(seen, self._rooms.clock()) > _A_VISIT:
            await self.change(players.note_a_visit)

    async def hold_a_seat(self, room_id: str, key: str) -> None:
        """Without cookies, it lasts as long as the page."""
        if self._keys:
            await self.keep(partial(holdings.hold, subject=room_id, key=key))
        else:
            self._show(Player(holdings=(Holding(key, room_id, None, ""),)))

    async def read(self, key: str, longest: int = MAX_CHARACTERS) -> Item:
        return await self.ask(partial(documents.read, name=key))

    async def swap(
        self, key: str, version: int, keep: int, tail: str
    ) -> Literal["saved", "unsaved", "changed"]:
        """A document is written whole."""
        if not self._keys:
            return "unsaved"
        is_saved = await self.keep(partial(documents.write, name=key, text=tail, version=version))
        return "saved" if is_saved else "changed"
