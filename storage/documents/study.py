"""A player's progress with the puzzles: their mistakes, what each theme costs them, and their answers."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from gin.coach import Grade
from gin.coach.puzzles import Puzzle, Theme
from gin.core.hand import Hand
from gin.core.message import Message
from gin.core.rules import Seat
from gin.core.score_sheet import Standing
from storage.documents.document import Document
from storage.documents.mistakes import LAST_INSTANT, Mistake, errors_in, short_id

T = TypeVar("T")
MOST_MISTAKES, MOST_HANDS, MOST_ANSWERS = 100, 300, 2000
RETURNS_AFTER = 3  # other puzzles
RECENT = 20  # answers to a theme
_THEMES = (Theme.PILE, Theme.DISCARD, Theme.SAFETY, Theme.KNOCK)  # as stored: never change the order
_Id = Annotated[str, Field(pattern=r"^[0-9a-f]{10}$")]
_MOST = 1_000_000
_Number = Annotated[int, Field(ge=0, le=_MOST)]
# 8 × Unix milliseconds + 2 × the theme + 1 if it was right
_Answer = Annotated[int, Field(ge=0, lt=8 * (LAST_INSTANT + 1))]


class Progress(NamedTuple):
    """At one theme."""

    solved: int
    recent: tuple[bool, ...]  # the latest answers, the oldest first
    waiting: int  # of their own mistakes


class Study(BaseModel):
    """Every list has its oldest entries first, and loses those past its limit."""

    model_config = ConfigDict(frozen=True)

    format: Literal[1]
    mistakes: tuple[Mistake, ...] = Field(default=(), max_length=MOST_MISTAKES)
    closed: tuple[_Id, ...] = Field(default=(), max_length=MOST_ANSWERS)  # mistakes that do not return
    # For each seat of a graded hand, the tenths of points that it lost at each theme.
    hands: dict[_Id, tuple[_Number, _Number, _Number, _Number]] = Field(default={}, max_length=MOST_HANDS)
    matches: tuple[_Id, ...] = Field(default=(), max_length=MOST_HANDS)  # of the history, that were graded
    answers: tuple[_Answer, ...] = Field(default=(), max_length=MOST_ANSWERS)
    served: dict[Theme, _Number] = {}  # how many generated puzzles were answered

    def progress(self, theme: Theme) -> Progress:
        index = _THEMES.index(theme)
        answers = [bool(one % 2) for one in self.answers if one % 8 // 2 == index]
        return Progress(
            sum(answers), tuple(answers[-RECENT:]), sum(one.theme is theme for one in self.mistakes)
        )

    def due(self, theme: Theme | None, now: float = 0) -> Mistake | None:
        """One that was missed comes back after a few others, or an hour. Otherwise the latest is first."""
        since = self.answers[-RETURNS_AFTER] // 8 if len(self.answers) >= RETURNS_AFTER else 1
        since = max(since, int(1000 * (now - 3600)))
        ready = [one for one in reversed(self.mistakes) if theme in (None, one.theme) and one.missed < since]
        return next((one for one in ready if one.missed), ready[0]) if ready else None

    def has(self, hand: Hand, seat: Seat) -> bool:
        return _hand_id(hand, seat) in self.hands

    def with_hand(self, hand: Hand, before: Standing, seat: Seat, grades: Iterable[Grade]) -> "Study":
        if self.has(hand, seat):
            return self
        costs, mistakes = errors_in(hand, before, [one for one in grades if one.seat == seat])
        tenths = tuple(round(10 * costs[theme]) for theme in _THEMES)
        return self.merged(_with(hands={_hand_id(hand, seat): tenths}, mistakes=mistakes[::-1]))

    def with_match(self, key: str) -> "Study":
        return self.merged(_with(matches=[short_id(key)]))

    def without(self, mistake: Mistake) -> "Study":
        return self.merged(_with(closed=[mistake.id]))

    def answered(self, puzzle: Puzzle, number: int | None, right: bool, now: float) -> "Study":
        """`number` is that of a generated puzzle. A wrong answer makes it one of the player's mistakes."""
        moment = min(LAST_INSTANT, max(int(1000 * now), max(self.answers, default=0) // 8 + 1))
        mistake = Mistake.of(puzzle, moment)
        return self.merged(
            _with(
                answers=[8 * moment + 2 * _THEMES.index(puzzle.theme) + right],
                served={} if number is None else {puzzle.theme: min(_MOST, number + 1)},
                mistakes=[] if right else [mistake],
                closed=[mistake.id] if right and number is None else [],
            )
        )

    def merged(self, other: "Study") -> "Study":
        closed = _latest([*self.closed, *other.closed], MOST_ANSWERS)
        mistakes = {one.id: one for one in self.mistakes}
        for one in other.mistakes:
            mistakes[one.id] = max(mistakes.get(one.id, one), one, key=lambda one: one.missed)
        for solved in closed:
            mistakes.pop(solved, None)
        return Study.model_construct(
            format=1,
            mistakes=tuple(mistakes.values())[-MOST_MISTAKES:],
            closed=closed,
            hands=dict(list((self.hands | other.hands).items())[-MOST_HANDS:]),
            matches=_latest([*self.matches, *other.matches], MOST_HANDS),
            answers=_latest(sorted([*self.answers, *other.answers]), MOST_ANSWERS),
            served=self.served
            | {theme: max(n, self.served.get(theme, 0)) for theme, n in other.served.items()},
        )


def _with(**parts: Iterable[object] | Mapping[object, object]) -> Study:
    return Study.model_validate({"format": 1, **parts})


def _latest(items: Iterable[T], most: int) -> tuple[T, ...]:
    return tuple(dict.fromkeys(items))[-most:]


def _hand_id(hand: Hand, seat: Seat) -> str:
    return short_id(f"{hand.deal.text} {seat}")


DOCUMENT = Document(
    "gin-rummy:study",
    700_000,
    lambda text: _with() if text is None else Study.model_validate_json(text),
    Study.model_dump_json,
    Study.merged,
    Message("Your puzzle progress is damaged or from a newer version. It is kept, but not used."),
    Message("This browser blocks cookies, so your progress is not kept."),
)
