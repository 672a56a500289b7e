"""Everything that the table's page shows at one moment, as plain data."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ui.board.state import BoardState


class Mistake(NamedTuple):
    step: int
    move: str
    better: str


class PlayerVerdict(NamedTuple):
    heading: str
    lines: tuple[str, ...]
    mistakes: tuple[Mistake, ...]  # the costliest first


class ReviewScreen(NamedTuple):
    number: int  # of the hand
    hands: int
    step: int
    steps: int
    lines: tuple[list[int], ...]  # each player's deadwood at each step, the near one's first
    legends: tuple[str, ...]
    stock: str
    progress: float  # of the grading, until there are verdicts or trouble
    verdicts: tuple[PlayerVerdict, ...]
    trouble: str


@dataclass(slots=True)
class Screen:
    board: BoardState = field(default_factory=BoardState)
    buttons: frozenset[str] = frozenset()
    plates: tuple[str, str, str, str] = ("", "", "", "")  # name and score, on the left and then the right
    terms: str = ""  # the target, and Hollywood's games
    stakes: str = ""  # what is special about this hand
    status: str = ""
    news: str = ""
    headline: str = ""
    detail: str = ""
    notice: str = ""  # a standing offer, the greeting of a continued match, or trouble with saving
    answers: tuple[str, ...] = ()  # the actions that answer it
    review: ReviewScreen | None = None
