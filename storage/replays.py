"""Work on a long match, kept off the event loop so that it stalls no other table."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from gin import Match
from gin.core.record import load_stored

T = TypeVar("T")
_SHORT = 4000  # characters of a record, which take about as long as one move does
# A busy thread keeps the interpreter this long each time the loop wants it, which is dozens of times a move.
_SWITCH_SECONDS = 0.0002

# By whether a player is waiting, who then never queues behind work that nobody waits for.
_threads = {
    waited_for: ThreadPoolExecutor(1, "replay", lambda: sys.setswitchinterval(_SWITCH_SECONDS))
    for waited_for in (True, False)
}


async def in_thread(work: Callable[[], T], waited_for: bool = True) -> T:
    """A thread, not a process: unpickling a long match would stall the loop too."""
    return await asyncio.get_running_loop().run_in_executor(_threads[waited_for], work)


async def replayed(record: str, waited_for: bool = True) -> Match:
    """One that the game has kept. Raises RecordError."""
    if len(record) <= _SHORT:
        return load_stored(record)
    return await in_thread(lambda: load_stored(record), waited_for)
