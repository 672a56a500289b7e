"""Grading the hands that a player has played, for the mistakes in them."""

from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import partial

from gin import Match, RecordError
from gin.coach import decisions
from gin.core.header import Origin
from gin.core.rules import SEATS, Seat
from storage.browser.saves import COMPUTER, SAME_DEVICE
from storage.documents.mistakes import short_id
from storage.documents.study import DOCUMENT, Study
from storage.replays import in_thread
from ui.table.services import Services

_MATCHES, _HANDS = 12, 20  # the latest of the history, and of each of them


async def collect(services: Services, progress: Callable[[float], object]) -> AsyncIterator[Study]:
    """The progress after each hand that it lacked, the latest first. Raises a Problem."""
    study, latest = await DOCUMENT.update(services.device), await services.ledger.latest(0, 10 * _MATCHES)
    played = [one.id for one in latest if one.has_cards and not one.imported][:_MATCHES]
    keys = [COMPUTER, SAME_DEVICE, *(key for key in played if short_id(key) not in study.matches)]
    for done, key in enumerate(keys):
        progress(done / len(keys))
        if found := await _load(services, key):
            async for graded in _grade(services, study, *found):
                yield graded
        if key in played:
            study = await DOCUMENT.update(services.device, partial(Study.with_match, key=key))


async def _load(services: Services, key: str) -> tuple[Match, tuple[Seat, ...]] | None:
    """A save or a finished match, with the seats that were played here."""
    with suppress(RecordError):
        if key not in (COMPUTER, SAME_DEVICE):
            finished, replayed = await services.ledger.replay(key)
            return replayed, (finished.own_seat,) if finished.own_seat else SEATS
        match = await (await services.browser.read(key)).match()
        if match and match.header.origin is Origin.PLAYED:
            return match, (match.header.seat,) if key == COMPUTER else SEATS
    return None


async def _grade(
    services: Services, study: Study, match: Match, seats: tuple[Seat, ...]
) -> AsyncIterator[Study]:
    hands = list(zip(match.finished_hands, match.standings(), strict=False))[-_HANDS:]
    for hand, before in reversed(hands):
        for seat in (seat for seat in seats if not study.has(hand, seat)):
            made = await in_thread(partial(decisions, hand, *before))
            grades = await services.workers.grade([one for one in made if one.view.seat == seat])
            change = partial(Study.with_hand, hand=hand, before=before, seat=seat, grades=grades)
            yield await DOCUMENT.update(services.device, change)
