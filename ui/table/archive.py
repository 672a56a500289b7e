"""Putting a finished match into the browser's history."""

import time

from gin import Match
from gin.core.header import Origin
from gin.core.table import Refusal
from storage.local.history import Kind, filing_of
from storage.replays import in_thread
from ui.table.levels import counted_level
from ui.table.services import Services


async def archive(services: Services, match: Match, played_as: Kind) -> None:
    """A match that came from elsewhere is listed, but is in no statistics. Practice is not kept."""
    if match.header.origin is Origin.PRACTICE:
        return
    kind = "imported" if match.header.origin is Origin.IMPORTED else played_as
    filing = await in_thread(lambda: filing_of(match, kind, counted_level(match), time.time()))
    if not await services.archive(filing):
        raise Refusal("There is no room to add this match to the history.")
