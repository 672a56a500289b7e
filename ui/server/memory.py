"""Collects garbage in small steps. A collection stops every table, for as long as it has objects to look at.

So it runs often, and freezes what survives, which no later step looks at. A frozen object is still freed when
nothing refers to it, so a closed page breaks its cycles: see `Tab.own`. The libraries leave a few with each
socket, and a full collection is the safety net for those.
"""

import gc
import sys
import time

STEP, LOOK = 0.5, 10  # seconds between two steps, and between two looks at the heap
_MOST_GROWTH = 2  # since the last full collection; then it runs, however busy the server is
_WORTH_IT = 0.1  # the share by which the heap must have changed, for one in a quiet moment
_QUIET = 0.05  # of a core


class Collector:
    def __init__(self) -> None:
        gc.disable()
        gc.freeze()
        self._blocks = sys.getallocatedblocks()  # after the last full collection
        self._cpu = time.process_time()  # at the last look

    def collect(self) -> None:
        gc.collect()
        gc.freeze()

    def collect_all_if_due(self) -> None:
        """A heap that has shrunk counts too, since pages have closed then."""
        growth, cpu = sys.getallocatedblocks() / self._blocks, time.process_time()
        is_quiet = cpu - self._cpu < _QUIET * LOOK
        if growth > _MOST_GROWTH or (is_quiet and abs(growth - 1) > _WORTH_IT):
            gc.unfreeze()
            self.collect()
            self._blocks = sys.getallocatedblocks()
        self._cpu = time.process_time()
