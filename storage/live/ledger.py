"""One page's way to its player's finished matches, and to what they add up to."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from gin import Match, RecordError
from gin.core.result import without_secrets
from gin.players.career import Career, career_of
from gin.players.finished import Filing, FinishedMatch
from gin.players.people import Naming, People, as_guests
from storage.db import documents, forgetting, ledger, merging
from storage.db.players import Access
from storage.documents import people
from storage.documents.belongings import Belongings, filings_in
from storage.live.device import Device
from storage.replays import in_thread, replayed
from storage.store import StoreError

T = TypeVar("T")
_WORTH_KEEPING = 200  # matches, from which their sums are stored
_CAREER = TypeAdapter(Career)


class Ledger:
    """Every call raises StoreError if the database is away."""

    def __init__(self, device: Device) -> None:
        self._device = device

    async def file(self, filing: Filing, corrects: bool = False) -> FinishedMatch:
        """Gives the match as the ledger has it. A second time, nothing is written."""

        def as_it_stands(access: Access) -> FinishedMatch | None:
            before, after = ledger.place(access, filing.match, corrects)
            kept = ledger.one(access, after.id) if corrects else filing
            return after if before == after and kept and kept.record == filing.record else None

        if unchanged := await self._device.ask(as_it_stands):
            return unchanged
        return (await self._device.keep(partial(ledger.file, filings=[filing], corrects=corrects)))[0].after

    async def drop(self, match_id: str) -> None:
        await self._device.change(partial(ledger.drop, rows=ledger.LEDGER.c.id == match_id))

    async def latest(self, start: int, most: int) -> list[FinishedMatch]:
        return await self._device.ask(partial(ledger.latest, start=start, most=most))

    async def count(self) -> int:
        return await self._device.ask(ledger.count)

    async def one(self, match_id: str) -> Filing:
        """With its record. Raises RecordError if there is none."""
        found = (
            await self._device.ask(partial(ledger.one, match_id=match_id)) if match_id.isprintable() else None
        )
        if not (found and found.record):
            raise RecordError("this match is not in your history")
        return found

    async def replay(self, match_id: str, waited_for: bool = True) -> tuple[FinishedMatch, Match]:
        """Raises RecordError."""
        finished, record, _ = await self.one(match_id)
        match = await replayed(record, waited_for)
        return finished, without_secrets(match).with_header(finished.seated(match.header))

    async def in_parts(
        self, size: int = ledger.AT_ONCE, records: bool = False
    ) -> AsyncIterator[list[Filing]]:
        """All of it, the oldest first."""
        last = None
        while part := await self._device.ask(partial(ledger.after, last=last, most=size, records=records)):
            yield part
            last = part[-1].match

    async def matches(self) -> list[FinishedMatch]:
        return [filing.match async for part in self.in_parts() for filing in part]

    async def people(self, change: Callable[[People], People] = lambda same: same) -> People:
        return await people.DOCUMENT.update(self._device, change)

    async def rename(self, naming: Naming) -> None:
        def rename(access: Access) -> None:
            renamed = naming.in_people(documents.value_of(access, people.DOCUMENT))
            documents.put(access, people.DOCUMENT, renamed)
            ledger.rewrite_guests(access, partial(naming.in_match, renamed))

        await self._device.keep(rename)

    async def note_the_accuracy(self, match_id: str, accuracy: float) -> None:
        await self._device.change(partial(ledger.note_the_accuracy, match_id=match_id, accuracy=accuracy))

    async def career(self) -> Career:
        async def add_up(matches: list[FinishedMatch]) -> Career:
            return await in_thread(partial(career_of, matches, await self.people()))

        return await self.sums("career", _CAREER, add_up)

    async def sums(
        self, name: str, form: TypeAdapter[T], add_up: Callable[[list[FinishedMatch]], Awaitable[T]]
    ) -> T:
        """Of the matches, the people and the grades. Those of a long ledger are kept until one changes."""
        revision, kept = await self._device.ask(
            lambda access: (documents.revision(access), documents.read(access, documents.SUMS + name).text)
        )
        with suppress(ValidationError):  # as after an upgrade
            if kept:
                return await in_thread(partial(form.validate_json, kept))
        found = await add_up(matches := await self.matches())
        if len(matches) >= _WORTH_KEEPING:
            text = (await in_thread(partial(form.dump_json, found))).decode()
            with suppress(StoreError):
                await self._device.change(
                    partial(documents.keep_sums, name=name, text=text, read_at=revision)
                )
        return found

    async def take(self, brought: Belongings, progress: Callable[[float], object] = lambda done: None) -> int:
        """Counts the matches that were new. It can be interrupted, and repeated. Raises a Problem."""
        guests, new = await self._device.keep(partial(merging.take, brought=brought)), 0
        for done, batch in enumerate(brought.batches, 1):
            filings = [one._replace(match=as_guests(guests, one.match)) for one in filings_in(batch)]
            places = await self._device.keep(partial(ledger.file, filings=filings))
            new += sum(place.before is None for place in places)
            progress(done / len(brought.batches))
        return new

    async def delete_the_player(self) -> None:
        while await self._device.change(forgetting.drop_some_matches):
            pass
        await self._device.change(forgetting.delete_on_request)
