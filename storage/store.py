"""What every place that keeps a match offers, and the one path that a move takes through it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from gin.core.message import Message, Problem
from gin.core.result import Result
from gin.core.rules import Seat
from gin.core.table import Table

Listener = Callable[[], None]
TRIES = 20  # at a change that others keep getting ahead of


class DatabaseError(Exception):
    """The database cannot be used. The message is for whoever runs the server."""


class StoreError(Problem):
    """The store could not do its work. The table that it shows is still a saved one."""


def kept_changing() -> StoreError:
    return StoreError("That could not be saved, because the saved state kept changing. Please try again.")


class Full(StoreError):
    """A stated limit has been reached, so trying again will not help."""


class Damaged(StoreError):
    """The rows of one thing cannot be read. The database and the others are not affected."""

    message: Message

    def __init__(self) -> None:
        super().__init__(self.message.template)


class DamagedRoom(Damaged):
    message = Message("This room's saved game is damaged, so it cannot be opened.")


class DamagedClub(Damaged):
    message = Message("This club's data is damaged. Whoever runs this server may have a backup.")


class Pause(NamedTuple):
    seat: Seat  # whose player is missing
    for_good: bool = False


class Store(Protocol):
    @property
    def table(self) -> Table:
        """The table as last loaded or saved."""

    @property
    def seats(self) -> tuple[Seat, ...]:
        """Those that are played from this page."""

    @property
    def pause(self) -> Pause | None: ...

    def take_results(self) -> Sequence[Result]:
        """Of the matches that have ended here, which the ledger may lack."""

    @property
    def warning(self) -> Message | None:
        """What is wrong with saving, for as long as it lasts."""

    async def save(self, before: Table, after: Table) -> bool:
        """Save `after` if `before` is still the saved table. If not, catch up and return False."""

    def watch(self, listener: Listener) -> None:
        """Call the listener after every change."""

    def unwatch(self, listener: Listener) -> None: ...


async def commit(store: Store, change: Callable[[Table], Table]) -> None:
    """Apply a change to the latest table. It is tried again after a lost race, where it may refuse."""
    for _ in range(TRIES):
        before = store.table
        after = change(before)
        if after is before or await store.save(before, after):
            return
    raise kept_changing()


class Watched:
    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def watch(self, listener: Listener) -> None:
        self._listeners.append(listener)

    def unwatch(self, listener: Listener) -> None:
        if listener in self._listeners:
            self._listeners.remove(listener)

    def notify(self) -> None:
        for listener in list(self._listeners):
            if listener in self._listeners:  # an earlier one may have removed it
                listener()

    @property
    def watched(self) -> bool:
        return bool(self._listeners)


class MemoryStore(Watched):
    """A match that lasts as long as its page."""

    pause: Pause | None = None
    warning: Message | None = None

    def __init__(self, table: Table, seat: Seat | None = None) -> None:
        """Without a `seat`, every seat but the computer's is played here."""
        super().__init__()
        self.table, self._seat = table, seat
        self.results: list[Result] = []

    @property
    def seats(self) -> tuple[Seat, ...]:
        return (self._seat,) if self._seat else self.table.people

    def take_results(self) -> Sequence[Result]:
        taken, self.results = self.results, []
        return taken

    async def save(self, before: Table, after: Table) -> bool:
        if before is not self.table:
            return False
        self._show(after)
        return True

    def _show(self, table: Table) -> None:
        self.table = table
        self.notify()
