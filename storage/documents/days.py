"""A player's results with the deals of each day, and the latest day's moves. The decks stay on the server."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from gin import Match, Move
from gin.coach.daily import DEALS, points_of
from gin.core.message import Message, Problem
from gin.core.rules import rules_text
from gin.core.table import Stale, Table
from storage.documents.document import Document, NoRoom
from storage.documents.fields import RulesText
from storage.shelf import Shelf
from storage.store import MemoryStore

MOST_DAYS = 1500
_NOT_KEPT = Message("This browser blocks cookies, so your progress is not kept.")
_GRACE = timedelta(hours=2)  # after midnight
_Points = Annotated[int, Field(ge=-10_000, le=10_000)]


def earliest_open(now: datetime) -> date:
    return (now - _GRACE).date()


class Played(BaseModel):
    """One day."""

    model_config = ConfigDict(frozen=True)

    rules: RulesText
    results: tuple[tuple[_Points, _Points], ...] = Field(default=(), max_length=DEALS)  # own, and Expert's
    # By the id of each deal's match, joined with commas.
    moves: dict[Annotated[str, Field(max_length=20)], Annotated[str, Field(max_length=4000)]] = Field(
        default={}, max_length=2 * DEALS
    )

    @property
    def is_complete(self) -> bool:
        return len(self.results) == DEALS

    def resumed(self, dealt: Match) -> Match:
        """As dealt, if the moves do not fit it."""
        match = dealt
        try:
            for move in filter(None, self.moves.get(dealt.header.id, "").split(",")):
                match = match.play(Move.parse(move))
        except Problem:
            return dealt
        return match


class Days(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1]
    days: dict[date, Played] = Field(default={}, max_length=MOST_DAYS)

    def to_play(self, now: datetime, asked: str) -> date:
        """Today, unless the day that has just ended is asked for, and was begun."""
        earlier = earliest_open(now)
        return earlier if asked == str(earlier) and earlier in self.days else now.date()

    def streak(self, today: date) -> int:
        """Of complete days. One that is not over yet does not break it."""
        complete = {day for day, played in self.days.items() if played.is_complete}
        last, length = today if today in complete else today - timedelta(1), 0
        while last - timedelta(length) in complete:
            length += 1
        return length

    def with_day(self, day: date, played: Played) -> "Days":
        return _tidied(self.days | {day: played}, day)

    def merged(self, other: "Days") -> "Days":
        """Of two tries at one day, the one with more deals finished stands."""
        further = {
            day: played
            for day, played in other.days.items()
            if day not in self.days or len(played.results) > len(self.days[day].results)
        }
        return _tidied(self.days | further, max(further)) if further else self


def _tidied(days: dict[date, Played], changed: date) -> Days:
    """A page that was opened before midnight still needs the moves of the day before."""
    kept = sorted(days)[-MOST_DAYS:]
    past = [day for day in kept[:-2] if days[day].moves and day != changed]
    earlier = {day: days[day].model_copy(update={"moves": {}}) for day in past}
    return Days.model_construct(format=1, days={day: earlier.get(day, days[day]) for day in kept})


DOCUMENT = Document(
    "gin-rummy:daily",
    800_000,
    lambda text: Days(format=1) if text is None else Days.model_validate_json(text),
    lambda days: days.model_dump_json(exclude_defaults=True),
    Days.merged,
    Message("Your daily results are damaged or from a newer version. They are kept, but not used."),
    _NOT_KEPT,
)


class DailyStore(MemoryStore):
    """One deal of one day."""

    def __init__(
        self,
        storage: Shelf,
        day: date,
        number: int,
        dealt: Match,
        experts: int,
        now: Callable[[], datetime],
    ) -> None:
        """`experts` is what Expert makes of the deal."""
        super().__init__(Table(dealt))
        self.is_over = False  # the day, as a move has found
        self._storage, self._day, self._number = storage, day, number
        self._dealt, self._experts, self._now = dealt, experts, now

    async def load(self) -> None:
        self._catch_up(self._played(await DOCUMENT.update(self._storage)).resumed(self._dealt))

    def _played(self, days: Days) -> Played:
        return days.days.get(self._day) or Played(rules=rules_text(self._dealt.rules))

    def _catch_up(self, match: Match) -> None:
        if match.hand.moves != self.table.match.hand.moves:
            self._show(Table(match, self.table.position + 1))

    async def save(self, before: Table, after: Table) -> bool:
        def changed(days: Days) -> Days:
            played, match = self._played(days), after.match
            stored = played.resumed(self._dealt)
            if stored is not self._dealt and stored.hand.moves != before.match.hand.moves:
                return days
            counts = match.turn is None and len(played.results) == self._number - 1
            results = (*played.results, *[(points_of(match), self._experts)] * counts)
            moves = played.moves | {match.header.id: ",".join(map(str, match.hand.moves))}
            latest = dict(list(moves.items())[-2 * DEALS :])
            return days.with_day(self._day, Played(rules=played.rules, results=results, moves=latest))

        if self._day < earliest_open(self._now()):
            self.is_over = True
            self.notify()
            raise Stale("The table has moved on.")
        try:
            saved, self.warning = (
                self._played(await DOCUMENT.update(self._storage, changed)).resumed(self._dealt),
                None,
            )
        except NoRoom:
            saved, self.warning = after.match, _NOT_KEPT
        self._catch_up(saved)
        return saved.hand.moves == after.match.hand.moves
