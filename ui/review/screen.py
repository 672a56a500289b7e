"""A review's panel as plain data."""

from enum import StrEnum
from typing import NamedTuple

from ui.analysis.choice_screen import Bar, ChoiceScreen, ListedMove


class Mistake(NamedTuple):
    step: int
    move: str
    better: str


class Luck(NamedTuple):
    """How a result came about."""

    words: str
    bars: tuple[Bar, ...]


class PlayerVerdict(NamedTuple):
    heading: str
    mistakes: tuple[Mistake, ...]  # the costliest first
    note: str


class Mark(NamedTuple):
    step: int
    verdict: str
    is_far: bool


class ChancePlot(NamedTuple):
    title: str
    points: tuple[tuple[int, float], ...]  # steps, and the near player's chance there
    marks: tuple[Mark, ...]


class MatchScreen(NamedTuple):
    heading: str
    luck: Luck | None  # once every hand is graded
    rows: tuple[tuple[int, str, str, str], ...]  # a hand's number, points, accuracy and mistakes


class Part(StrEnum):
    """Of a review's panel."""

    HAND = "hand"
    MOVE = "move"
    LIST = "list"
    MATCH = "match"


class ReviewScreen(NamedTuple):
    number: int  # of the hand
    hands: int
    step: int
    steps: int
    part: Part
    progress: float | None  # of the grading that this part waits for
    trouble: str
    plot: ChancePlot | None
    luck: Luck | None
    verdicts: tuple[PlayerVerdict, ...]
    choice: ChoiceScreen | None
    is_hinted: bool
    holdings: bool
    stock: str
    analysis: str  # the address of this step's position; empty at the end
    names: tuple[str, str]  # the near player's first
    moves: tuple[ListedMove, ...]
    match: MatchScreen | None
