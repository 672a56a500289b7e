"""What a feature adds to the game. To link to another, it asks `Features` what there is."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ui.server.settings import Settings
from ui.server.site import Site
from ui.shell.tab import Tab
from ui.text import Translator


@dataclass(frozen=True)
class Listed:
    """A table that a browser can go back to, as the start page lists it."""

    path: str
    title: str
    state: str
    remove: Callable[[], object] = field(compare=False)  # it asks first
    call: str = ""  # what it waits for from this player
    time: int = 0  # of the last visit, or of the invitation
    is_invitation: bool = False


class Suggestion(NamedTuple):
    """Under Today on the start page."""

    title: str
    about: str
    path: str


def _nothing(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Feature:
    pages: Mapping[str, Callable[[Tab], object]] = field(default_factory=dict)  # by address
    is_on: Callable[[Settings], bool] = lambda settings: True
    set_up: Callable[[Site], object] = _nothing  # before the server starts
    on_every_page: Callable[[Tab], object] = _nothing
    leads: Callable[[Tab], object] = _nothing  # builds what comes first on the start page
    modes: Callable[[Tab], object] = _nothing  # builds its buttons under the start page's Two players
    tables: Callable[[Tab, Callable[[list[Listed]], None]], object] = _nothing  # reports them as they change
    today: Callable[[Tab], Awaitable[list[Suggestion]]] | None = None
    give_up: Callable[[Tab], Awaitable[None]] | None = None  # what a player holds, before they are deleted
    at_table: Callable[[Any], object] = _nothing  # joins each TablePage
    at_pad: Callable[[Tab, Any], object] = _nothing  # builds a panel for each PadBook
    reviews: bool = False  # it takes `OpenReview` there


class Features:
    """Those of one server."""

    def __init__(self, _site: Site) -> None:
        self.all: list[Feature] = []

    def serves(self, address: str) -> bool:
        return any(address in feature.pages for feature in self.all)

    def above(self, t: Translator) -> tuple[str, str] | None:
        """The way back from the pages for the history and the devices, if it is not to the start page."""
        return (t("My game"), "/my-game") if self.serves("/my-game") else None

    @property
    def reviews(self) -> bool:
        return any(feature.reviews for feature in self.all)
