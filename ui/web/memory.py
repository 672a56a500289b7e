"""When to collect garbage. A full collection stops every table, for longer the more pages are open."""

import ctypes
import gc
import sys

from nicegui import app

from ui.nicegui_internals import open_pages

_YOUNG = (
    50_000  # allocations; the default of 700 promotes every pending timer, and so forces full collections
)
_CLOSED_PAGES = 20


class Collector:
    def __init__(self) -> None:
        self._most = 0  # pages open at once since the last collection
        app.storage.max_tab_storage_age = 60  # unused here; NiceGUI would keep an entry a tab for 30 days
        gc.freeze()  # the libraries stay, so no collection needs to look at them again
        gc.set_threshold(_YOUNG, 10, 10)
        gc.enable()

    def after_visitors_left(self) -> None:
        """Closed pages are cycles. Free them once half have gone, when there is least to look through."""
        now = open_pages()
        self._most = max(self._most, now)
        if self._most - now >= max(now, _CLOSED_PAGES):
            self._most = now
            gc.collect()
            if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
                trim(0)  # glibc keeps freed memory until it is asked
