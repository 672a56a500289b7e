"""A table that may be wider than the screen. Its names stay in sight while the rest scrolls."""

import json
from collections.abc import Iterable, Sequence

from nicegui import ui


def cells_of(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """The first column has a place, and the second a name. A line break begins a lesser line."""
    return json.dumps([head, *rows], ensure_ascii=False, separators=(",", ":"))


class Grid(ui.element, component="grid.js"):
    def __init__(self, title: str, cells: str, own: int = -1) -> None:
        """`own` is the index of the reader's row."""
        super().__init__()
        self.props.update(title=title, cells=cells, own=own)
