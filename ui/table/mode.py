"""All that differs between the modes, besides the seating and the store."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from storage.local.history import Kind
from ui.table.opponent import Mind, think


@dataclass(frozen=True, slots=True)
class Mode:
    counts_as: Kind | None = None  # in the history; None for matches that are not counted
    hints: bool = False
    sealed: bool = False  # the page checks each deal
    secret_deck: bool = False  # an export leaves the hand in play out
    menu: Mapping[str, Callable[[], object]] = field(default_factory=dict)  # further entries
    mind: Mind = think  # of a seat that the computer controls
