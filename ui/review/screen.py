"""A review's panel as plain data."""

from enum import StrEnum
from typing import NamedTuple

from ui.analysis.asking import Question
from ui.analysis.choice_screen import Bar, ChoiceScreen, ListedMove, Reason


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


class RetryScreen(NamedTuple):
    """A mistake as a question, or its answer. With neither, there is none."""

    question: Question | None = None
    praise: str = ""
    reason: Reason | None = None
    note: str = ""


class WholeHand(NamedTuple):
    step: int
    steps: int
    part: Part
    plot: ChancePlot | None
    luck: Luck | None
    verdicts: tuple[PlayerVerdict, ...]
    choice: ChoiceScreen | None
    is_hinted: bool
    holdings: bool
    stock: str
    names: tuple[str, str]  # the near player's first
    moves: tuple[ListedMove, ...]
    match: MatchScreen | None


class ReviewScreen(NamedTuple):
    number: int  # of the hand
    hands: int
    title: str
    onward: tuple[str, str] | None  # the action and the label of the main button
    progress: float | None  # of the grading that it waits for
    trouble: str
    analysis: str  # the address of the position; empty at the end of the hand, and before an answer
    shown: RetryScreen | WholeHand
