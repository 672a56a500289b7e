"""What a player can ask for in a review."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from ui.review.screen import Part
from ui.table.commands import Command
from ui.table.screen import Commands


@dataclass(frozen=True)
class GoToStep(Command):
    step: int | None  # None for the end
    part: Part | None = None  # of the panel, to turn to


@dataclass(frozen=True)
class StepBy(Command):
    steps: int


@dataclass(frozen=True)
class ShowPart(Command):
    part: Part


@dataclass(frozen=True)
class ShowHoldings(Command):
    shown: bool


@dataclass(frozen=True)
class GoToMistake(Command):
    step: int


class Do(Command, Enum):
    CLOSE = auto()
    GRADE_AGAIN = auto()
    GIVE_UP = auto()  # and see the answer
    PRACTISE = auto()
    SHARE = auto()


@lru_cache(maxsize=64)
def commands_for(steps: int) -> Commands:
    """Of the keys, the panel and the plot, for a hand with this many moves."""
    return {
        "back": StepBy(-1),
        "forward": StepBy(1),
        "first": GoToStep(0),
        "last": GoToStep(None),
        **{f"show {part}": ShowPart(part) for part in Part},
        **{f"step {step}": GoToStep(step) for step in range(steps + 1)},
        **{f"mark {step}": GoToStep(step, Part.MOVE) for step in range(steps + 1)},
    }
