"""Parts of a page that follow their data: a section, a table, and a list that shows a page at a time."""

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Generic, TypeVar

from nicegui import html, ui

from ui.shell.tab import Tab
from ui.shell.widgets import button, described, small_print

T = TypeVar("T")
PAGE = 50  # rows
_Cell = str | Callable[[], object]
_Rows = Sequence[Sequence[_Cell]]


class Section(ui.element, Generic[T]):
    """Built again only when its data changes, which keeps the focus and spares the connection."""

    def __init__(self, build: Callable[[T], object], classes: str = "stack", tag: str = "div") -> None:
        super().__init__(tag)
        self.classes(classes)
        self._build: Callable[[T], object] | None = build
        self._data: T | None = None

    def show(self, data: T | None) -> None:
        if self._build and data != self._data:
            self._data = data
            with self.clear():
                if data is not None:
                    self._build(data)

    def _handle_delete(self) -> None:
        super()._handle_delete()
        self._build = self._data = None  # which lead back to whatever holds this section


class _Pages(dict[str, int]):
    """The one that each of a page's lists shows, counted from 0. The address has them too."""

    def __init__(self, tab: Tab) -> None:
        for key, text in tab.query.items():
            if key.endswith("-page") and re.fullmatch("[1-9][0-9]{0,4}", text):
                self[key.removesuffix("-page")] = int(text) - 1


class Paged(Section[tuple[int, int]], Generic[T]):
    """The buttons that turn the pages of a list. A row stays for as long as its item does."""

    def __init__(
        self, tab: Tab, name: str, parent: ui.element, build: Callable[[T], object], size: int = PAGE
    ) -> None:
        """The `parent` is a `tbody` or a `ul`."""
        super().__init__(self._show_buttons, "buttons pager")
        self._tab, self._name, self._size, self._pages = tab, name, size, tab.shared(_Pages)
        self._list = described(parent, tabindex="-1").classes("paged")
        self._build_row = build
        self._rows: dict[T, ui.element] = {}
        self._refill: Callable[[], object] = lambda: None

    def fill(self, items: Sequence[T], own: T | None = None) -> None:
        """The reader's `own` row ends a page that would not have it."""
        self._refill = partial(self.fill, items, own)
        page = [*items[self._start(len(items)) :][: self._size]]
        self._show_page([*page, own] if own is not None and own not in page else page, len(items))

    async def fill_from(self, count: int, fetch: Callable[[int, int], Awaitable[Sequence[T]]]) -> None:
        """For a list that is too long to hold. `fetch` gets the place of the first item, and how many."""
        self._refill = lambda: self._tab.spawn(self.fill_from(count, fetch))
        page = await fetch(start := self._start(count), self._size)
        if start == self._start(count):
            self._show_page(page, count)

    def _start(self, count: int) -> int:
        return self._size * min(self._pages.get(self._name, 0), max(0, count - 1) // self._size)

    def _show_page(self, page: Sequence[T], count: int) -> None:
        for item in self._rows.keys() - set(page):
            self._rows.pop(item).delete()
        for place, item in enumerate(dict.fromkeys(page)):
            if item not in self._rows:
                with self._list, html.tr() if self._list.tag == "tbody" else html.li() as self._rows[item]:
                    self._build_row(item)
            if self._list.default_slot.children[place] is not self._rows[item]:
                self._rows[item].move(target_index=place)
        self.show((self._start(count), count) if count > self._size else None)

    def _show_buttons(self, shown: tuple[int, int]) -> None:
        (start, count), t = shown, self._tab.t
        end = min(start + self._size, count)
        small_print(t("{first} to {last} of {all}", first=start + 1, last=end, all=count))
        if start:
            button(t("Previous page"), partial(self._turn_to, start - self._size))
        if end < count:
            button(t("Next page"), partial(self._turn_to, end))

    def _turn_to(self, start: int) -> None:
        page = self._pages[self._name] = start // self._size
        self._tab.set_query(**{f"{self._name}-page": str(page + 1) if page else ""})
        self._refill()
        self._list.run_method("focus", {"preventScroll": True})
        self._list.run_method("scrollIntoView")

    def _handle_delete(self) -> None:
        super()._handle_delete()
        del self._build_row, self._rows, self._refill


def table(head: Sequence[str], rows: _Rows, sums: _Rows = ()) -> ui.element:
    """The first cell names its row. A cell that is callable builds its own content."""
    made: ui.element = html.table().classes("sheet")
    with made:
        with html.thead(), html.tr():
            for name in head:
                html.th(name, scope="col") if name else html.td()
        for part, lines in ((html.tbody, rows), (html.tfoot, sums)):
            with part() if lines else nullcontext():
                for line in lines:
                    _row(line)
    return made


def _row(cells: Sequence[_Cell]) -> None:
    with html.tr():
        for column, cell in enumerate(cells):
            text = cell if isinstance(cell, str) else ""
            with html.td(text) if column else html.th(text, scope="row"):
                if callable(cell):
                    cell()
